#include <algorithm>

#include "assets/input_error.hpp"
#include "assets/rig/facing.hpp"
#include "assets/rig/matrices.hpp"
#include "assets/rig/skeleton.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

Vec3 between_roots(const Body& body, const std::array<Chain, 2>& pair) {
    return lerp(body.joints[pair[0][0]], body.joints[pair[1][0]], 0.5f);
}

/// Artists model along the axes, so a direction that is nearly one of them is meant to be it.
Vec3 snapped(Vec3 direction, float least_cosine) {
    for (const Vec3 axis : unit_axes) {
        if (const float cosine = dot(direction, axis); std::abs(cosine) > least_cosine) {
            return cosine > 0 ? axis : -axis;
        }
    }
    return direction;
}

/// With glTF's up, its back is about level, and both pairs of limbs reach down to the ground.
bool is_on_all_fours(const Body& body, const Branches& branches) {
    const Box whole = body.skin_bounds();
    const auto stands_on = [&](const Chain& limb) {
        const float lowest = std::ranges::min(body.skin_under(limb[0]), {}, [](const Patch& patch) {
                                 return patch.position.y;
                             }).position.y;
        return lowest < whole.min.y + 0.15f * (whole.max.y - whole.min.y) &&
               body.joints[limb[0]].y - lowest > 0.2f * reach_of(body, limb[0]);
    };
    const Vec3 spine = normalized(between_roots(body, branches.arms) - between_roots(body, branches.legs));
    return std::abs(spine.y) < 0.6f && stands_on(branches.arms[0]) && stands_on(branches.legs[0]);
}

Branches branches_of(const Body& body, const Bones& given) {
    const std::optional<Branches> found = find_branches(body);
    Branches branches = found.value_or(Branches{});
    for (const auto& [pair, upper] : {std::pair{&branches.arms, arm_slots}, std::pair{&branches.legs, leg_slots}}) {
        if (given[upper[0]] >= 0 && given[upper[1]] >= 0) {
            *pair = {chain_from(body, given[upper[0]]), chain_from(body, given[upper[1]])};
        } else if (!found && std::ranges::max(given) < 0) {
            throw NoHumanoid("it does not have two arms and two legs, each of two bones or more");
        } else if (!found) {
            throw InputError(body.model->file, "",
                             "the skeleton is no humanoid: it needs two arms and two legs, each of two bones or more. "
                             "If it has them, name the upper arms and upper legs in a bone map");
        } else if (std::ranges::max(given) < 0 && is_on_all_fours(body, *found)) {
            throw NoHumanoid("it stands on four legs or more");
        }
    }
    return branches;
}

/// Upright, and facing either +Z or -Z.
Quat upright(const Body& body, const Branches& branches) {
    const std::array<Vec3, 2> legs{centroid(body.skin_under(branches.legs[0][0])),
                                   centroid(body.skin_under(branches.legs[1][0]))};
    const Vec3 rise = snapped(normalized(between_roots(body, branches.arms) - lerp(legs[0], legs[1], 0.5f), up), 0.9f);
    const Vec3 hips = body.joints[branches.legs[0][0]] - body.joints[branches.legs[1][0]];
    const Vec3 across = normalized(length(hips) > 0.02f ? hips : legs[0] - legs[1]);
    return inverse(rotation_from_axes(rise, snapped(across, 0.995f)));
}

/// Heights, for an upright body with its hips at 0. A tail may hang lower, and a sword be held higher.
std::pair<float, float> soles_and_crown(const Body& body, const Branches& branches) {
    float soles = 0;
    float crown = 0;
    for (const Patch& patch : body.patches) {
        const auto in = [&](const std::array<Chain, 2>& pair) {
            return body.under(patch.bone, pair[0][0]) || body.under(patch.bone, pair[1][0]);
        };
        soles = patch.skinned() && in(branches.legs) ? std::min(soles, patch.position.y) : soles;
        crown = patch.skinned() && !in(branches.arms) ? std::max(crown, patch.position.y) : crown;
    }
    return {soles, crown};
}

/// How far the soles lie towards +Z of the shins, m: toes point forwards.
float toes_ahead(const Body& body, const Chain& leg) {
    const std::vector<Patch> skin = body.skin_under(leg[0]);
    const float hip = body.joints[leg[0]].y;
    const auto band = [&](float from, float to) {
        std::vector<Patch> part = skin;
        std::erase_if(part, [&](const Patch& p) { return p.position.y < from * hip || p.position.y > to * hip; });
        return part;
    };
    const std::vector<Patch> sole = band(0, 0.07f);
    const std::vector<Patch> shin = band(0.2f, 0.35f);
    return sole.empty() || shin.empty() ? 0 : centroid(sole).z - centroid(shin).z;
}

Facing facing_of(const Body& body, const Skeleton& skeleton) {
    constexpr Vec3 ahead{0, 0, 1};
    // Of both feet together, m. Round feet can be this far off the shins either way.
    constexpr float telling = 0.07f;
    float named_left = 0;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        named_left += skeleton.bones[slot] >= 0 ? slots[slot].side * body.joints[skeleton.bones[slot]].x : 0;
    }
    if (named_left != 0) {
        return {named_left < 0 ? -ahead : ahead, "the bone map"};
    }
    const float toes = toes_ahead(body, skeleton.branches.legs[0]) + toes_ahead(body, skeleton.branches.legs[1]);
    const Facing guess = guess_facing(body, skeleton.to_character, std::array{ahead, -ahead});
    return std::abs(toes) > telling || guess.reason.empty() ? Facing{toes < 0 ? -ahead : ahead, "its toes"} : guess;
}

int slot_named(const Model& model, const std::string& name) {
    std::string known;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (slots[slot].name == name) {
            return static_cast<int>(slot);
        }
        known.append(slot == 0 ? "" : ", ").append(slots[slot].name);
    }
    throw InputError(model.file, "bone map", "there is no limb \"" + name + "\"; the limbs are " + known);
}

int node_named(const Model& model, const std::string& name, const std::string& limb) {
    // A mesh often has the name of the bone that moves it.
    for (const bool with_mesh : {false, true}) {
        for (const int node : model.scene) {
            if (model.nodes[node].name == name && (model.nodes[node].mesh >= 0) == with_mesh) {
                return node;
            }
        }
    }
    throw InputError(model.file, "bone map", "there is no node \"" + name + "\" to be the " + limb);
}

}  // namespace

Bones read_bone_map(const Model& model, const BoneMap& map) {
    Bones bones{};
    bones.fill(-1);
    // In the order of the slots. A VRM need not have a chest, and then its spine is that.
    const bool has_chest = model.humanoid.contains("chest");
    const std::array<const char*, slots.size()> vrm_names{"hips",
                                                          has_chest ? "spine" : "",
                                                          has_chest ? "chest" : "spine",
                                                          "head",
                                                          "leftUpperArm",
                                                          "leftLowerArm",
                                                          "rightUpperArm",
                                                          "rightLowerArm",
                                                          "leftUpperLeg",
                                                          "leftLowerLeg",
                                                          "leftFoot",
                                                          "rightUpperLeg",
                                                          "rightLowerLeg",
                                                          "rightFoot"};
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        const auto found = model.humanoid.find(vrm_names[slot]);
        if (found != model.humanoid.end() && std::ranges::count(model.scene, found->second) > 0) {
            bones[slot] = found->second;
        }
    }
    for (const auto& [limb, name] : map) {
        const int slot = slot_named(model, limb), node = node_named(model, name, limb);
        const auto is_only_the_files = [&](const Slot& other) {
            return bones[&other - slots.data()] == node && !map.contains(std::string(other.name));
        };
        if (const auto taken = std::ranges::find_if(slots, is_only_the_files); taken != slots.end()) {
            bones[taken - slots.begin()] = -1;
        }
        bones[slot] = node;
    }
    return bones;
}

Skeleton stand_up(Body& body, const Bones& given) {
    Skeleton skeleton{given};
    const auto move = [&](Vec3 origin, Quat turn, float scale) {
        const glm::mat4 matrix = matrix_of(Transform{turn * origin * -scale, turn, {scale, scale, scale}});
        body.move(matrix);
        skeleton.to_character = matrix * skeleton.to_character;
    };
    const Vec3 half = half_size(body.skin_bounds());
    move(center(body.skin_bounds()), {}, fitting_height / (2 * std::max({half.x, half.y, half.z})));
    Branches& branches = skeleton.branches = branches_of(body, given);
    move(between_roots(body, branches.legs), upright(body, branches), 1);

    const auto [soles, crown] = soles_and_crown(body, branches);
    move({0, soles, 0}, {}, fitting_height / std::max(0.01f, crown - soles));
    const Facing facing = facing_of(body, skeleton);
    skeleton.facing = describe(facing, skeleton.to_character);
    if (facing.front.z < 0) {
        move({}, rotation_about(up, 180), 1);
    }
    for (std::array<Chain, 2>* pair : {&branches.arms, &branches.legs}) {
        if (centroid(body.skin_under((*pair)[0][0])).x < centroid(body.skin_under((*pair)[1][0])).x) {
            std::swap((*pair)[0], (*pair)[1]);
        }
    }
    return skeleton;
}

}  // namespace spinneret::rigging
