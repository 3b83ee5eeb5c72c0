#include <algorithm>
#include <glm/matrix.hpp>

#include "assets/input_error.hpp"
#include "assets/rig/cover.hpp"
#include "assets/rig/creature.hpp"
#include "assets/rig/figure.hpp"
#include "assets/rig/joints.hpp"
#include "assets/rig/matrices.hpp"
#include "assets/rig/playback.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

using namespace rigging;

/// So that a standing ragdoll neither drops nor is pushed out of the floor.
void put_feet_down(Cover& cover, const Bones& bones) {
    for (const int leg : leg_slots) {
        Capsule& lowest = cover.capsules[leg + (bones[leg + 2] >= 0 ? 2 : 1)];
        Vec3& end = lowest.a.y < lowest.b.y ? lowest.a : lowest.b;
        end.y = end.y - lowest.radius < 0.05f ? lowest.radius : end.y;
    }
}

/// So that no shot slips between the capsules at a thin neck or waist.
void close_trunk(Cover& cover, const Body& body, const Bones& bones) {
    Capsule* lower = &cover.capsules[pelvis_slot];
    for (const int slot : {belly_slot, chest_slot, head_slot}) {
        if (bones[slot] >= 0) {
            Capsule& upper = cover.capsules[slot];
            const Vec3 joint = body.joints[bones[slot]] - up * cover.bottom;
            const float gap = lower->clearance(joint) + upper.clearance(joint);
            const float growth = std::clamp(gap / 2 + 0.005f, 0.0f, 0.03f);
            lower->radius += growth;
            upper.radius += growth;
            lower = &upper;
        }
    }
}

void add_limbs(Rig& rig, const Body& body, const Bones& bones, const Cover& cover) {
    std::array<int, slots.size()> limb_in{};  // An empty slot stands for its parent.
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const Slot& slot = slots[index];
        const int parent = slot.parent < 0 ? -1 : limb_in[slot.parent];
        limb_in[index] = bones[index] < 0 ? parent : static_cast<int>(rig.limbs.size());
        if (bones[index] < 0) {
            rig.limbs[parent].mass += slot.mass / 2;
            continue;
        }
        const Vec3 direction = index <= head_slot ? up : cover.directions[index];
        LimbDef limb = limb_of(cover.capsules[index], body.joints[bones[index]] - up * cover.bottom, direction);
        limb.parent = parent;
        limb.mass = slot.mass;
        set_range(limb, parent < 0 ? limb : rig.limbs[parent], slot);
        rig.limbs.push_back(limb);
        rig.limb_names.emplace_back(slot.name);
        rig.limb_nodes.push_back(bones[index]);
    }
    rig.chest = limb_in[chest_slot];
    for (const int side : {0, 1}) {
        rig.forearms[side] = limb_in[arm_slots[side] + 1];
    }
    for (const int slot : cover.carriers) {
        rig.carriers.push_back(slot < 0 ? -1 : limb_in[slot]);
    }
}

void find_offsets(Rig& rig) {
    rig.limb_offsets.clear();
    for (std::size_t i = 0; i < rig.limbs.size(); ++i) {
        const Node& node = rig.model->nodes[rig.limb_nodes[i]];
        const glm::mat4 offset = glm::inverse(rig.to_character * node.world) * matrix_of(rig.limbs[i].rest);
        if (!finite(moved_by(offset, {1, 1, 1}))) {
            throw InputError(rig.model->file, "node \"" + node.name + "\"", "a limb's bone cannot have zero scale");
        }
        rig.limb_offsets.push_back(offset);
    }
}

void fit_humanoid(Rig& rig, Body body, const Bones& given) {
    Skeleton skeleton = stand_up(body, given);
    try {
        pick_bones(body, skeleton);
    } catch (const InputError&) {
        if (std::ranges::max(given) >= 0) {
            throw;
        }
        throw NoHumanoid("its bones do not make a spine with a head");
    }
    Cover cover = cover_body(body, skeleton);
    put_feet_down(cover, skeleton.bones);
    close_trunk(cover, body, skeleton.bones);

    rig.height = cover.top - cover.bottom;
    if (!(rig.height > 0.1f * fitting_height)) {
        throw InputError(rig.model->file, "", "the limbs' bones move next to nothing of the mesh");
    }
    rig.to_character = matrix_of(Pose{up * -cover.bottom, {}}) * skeleton.to_character;
    add_limbs(rig, body, skeleton.bones, cover);
    rig.build = "a humanoid: it has two arms and two legs";
    rig.facing = skeleton.facing;
}

/// At about `fitting_height`, with masses as shares.
Rig fitted(std::shared_ptr<const Model> model, const BoneMap& map) {
    Rig rig{std::move(model)};
    const Body body = sample_body(*rig.model);
    try {
        fit_humanoid(rig, body, read_bone_map(*rig.model, map));
    } catch (const NoHumanoid& cause) {
        fit_creature(rig, body);
        rig.build = std::string("a creature, with limbs from its skin: ") + cause.what();
    }
    for (const int node : rig.model->scene) {
        if (std::ranges::any_of(rig.limb_nodes, [&](int limb) { return body.under(limb, node); })) {
            rig.limb_ancestry.push_back(node);
        }
    }
    find_offsets(rig);
    choose_clips(rig);
    admit_poses(rig);
    return rig;
}

std::shared_ptr<const Rig> sized(Rig rig, float height, float mass) {
    const float scale = height / (rig.humanoid ? rig.height : fitting_height);
    float shares = 0;
    for (const LimbDef& limb : rig.limbs) {
        shares += limb.mass;
    }
    for (LimbDef& limb : rig.limbs) {
        limb.rest.position = limb.rest.position * scale;
        limb.pivot = limb.pivot * scale;
        limb.radius *= scale;
        limb.half_length *= scale;
        limb.mass *= mass / shares;
    }
    for (Playback& playback : rig.playback) {
        playback.start = playback.start * scale;
        playback.travel = playback.travel * scale;
    }
    rig.height = rig.humanoid ? height : rig.height * scale;
    rig.to_character = matrix_of(Transform{{}, {}, {scale, scale, scale}}) * rig.to_character;
    find_offsets(rig);
    return std::make_shared<const Rig>(std::move(rig));
}

}  // namespace

std::shared_ptr<const Rig> fit_rig(std::shared_ptr<const Model> model, float height, float mass, const BoneMap& bones) {
    return sized(fitted(std::move(model), bones), height, mass);
}

std::shared_ptr<const Rig> builtin_figure(float height, float mass) {
    static const Rig figure = fitted(std::make_shared<const Model>(figure_model()), {});
    return sized(figure, height, mass);
}

}  // namespace spinneret
