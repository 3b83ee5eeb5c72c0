#include "assets/rig/creature.hpp"

#include <algorithm>
#include <numeric>

#include "assets/input_error.hpp"
#include "assets/rig/capsule.hpp"
#include "assets/rig/facing.hpp"
#include "assets/rig/joints.hpp"
#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"
#include "base/sort.hpp"

namespace spinneret::rigging {
namespace {

constexpr std::size_t most_limbs = 24;
/// A bone with a smaller share of the skin is part of its parent's limb.
constexpr float least_share = 0.012f;
/// A limb whose joint is further than this from its parent hangs from that by an unseen arm, m.
constexpr float widest_gap = 0.1f;

/// Up is glTF's. It is turned to face +Z, and stands on the origin.
void place(Rig& rig, Body& body) {
    const auto move = [&](Quat turn, float scale) {
        Box bounds = empty_box;
        for (const Patch& corner : body.corners) {
            bounds = corner.skinned() ? grown(bounds, corner.position) : bounds;
        }
        const Vec3 base = level(center(bounds)) + up * bounds.min.y;
        const glm::mat4 matrix = matrix_of(Transform{turn * base * -scale, turn, {scale, scale, scale}});
        body.move(matrix);
        rig.to_character = matrix * rig.to_character;
        rig.height = (bounds.max.y - bounds.min.y) * scale;
    };
    const Vec3 half = half_size(body.skin_bounds());
    move({}, fitting_height / (2 * std::max({half.x, half.y, half.z})));
    const Facing facing =
        guess_facing(body, rig.to_character, std::array{unit_axes[2], -unit_axes[2], unit_axes[0], -unit_axes[0]});
    rig.facing = describe(facing, rig.to_character);
    move(inverse(rotation_from_axes(up, cross(up, facing.front))), 1);
    // A flat thing must still have a capsule to stand in.
    rig.height = std::max(rig.height, 0.15f * fitting_height);
}

/// Bones that move as one, named by the topmost.
struct Group {
    int node = 0;
    int parent = -1;  ///< An earlier group.
    int flesh = 0;
};

/// One for each bone that has skin. The first is the root with most under it. Any other root, such as a hand with no
/// arm, hangs from the skin that is nearest to it.
std::vector<Group> group_bones(const Body& body, std::vector<int>& group_of) {
    const std::vector<int> under = body.summed(body.flesh);
    const auto fleshy_above = [&](int node) {
        do {
            node = body.parent(node);
        } while (node >= 0 && body.flesh[node] == 0);
        return node;
    };
    std::vector<int> roots = body.model->scene;
    std::erase_if(roots, [&](int node) { return body.flesh[node] == 0 || fleshy_above(node) >= 0; });
    stable_sort_by(roots, [&](int root) { return -under[root]; });
    std::vector<Group> groups;
    for (const int root : roots) {
        const auto away = [&](const Patch& patch) {
            return patch.skinned() && group_of[patch.bone] >= 0 ? distance(patch.position, body.joints[root]) : endless;
        };
        const int nearest = groups.empty() ? -1 : group_of[std::ranges::min(body.patches, {}, away).bone];
        for (const int node : body.model->scene) {
            if (body.flesh[node] > 0 && body.under(node, root)) {
                group_of[node] = static_cast<int>(groups.size());
                groups.push_back({node, node == root ? nearest : group_of[fleshy_above(node)], body.flesh[node]});
            }
        }
    }
    return groups;
}

/// Gives the smallest to its parent, until all are large enough and there are few enough.
void merge_small(std::vector<Group>& groups, std::vector<int>& group_of) {
    const int all =
        std::accumulate(groups.begin(), groups.end(), 0, [](int sum, const Group& group) { return sum + group.flesh; });
    while (groups.size() > 1) {
        const auto smallest = std::ranges::min_element(groups.begin() + 1, groups.end(), {}, &Group::flesh);
        if (groups.size() <= most_limbs &&
            static_cast<float>(smallest->flesh) >= least_share * static_cast<float>(all)) {
            return;
        }
        const int gone = static_cast<int>(smallest - groups.begin()), heir = smallest->parent;
        groups[heir].flesh += smallest->flesh;
        groups.erase(smallest);
        const auto renumber = [&](int& index) { index = index == gone ? heir : index - (index > gone ? 1 : 0); };
        std::ranges::for_each(group_of, renumber);
        std::ranges::for_each(groups, renumber, &Group::parent);
    }
}

void add_limbs(Rig& rig, const Body& body, std::span<const Group> groups, const std::vector<int>& group_of) {
    std::vector<std::vector<Patch>> skins(groups.size());
    for (const Patch& patch : body.patches) {
        if (patch.skinned() && group_of[patch.bone] >= 0) {
            skins[group_of[patch.bone]].push_back(patch);
        }
    }
    std::vector<Capsule> capsules;
    for (const Group& group : groups) {
        const std::vector<Patch>& skin = skins[capsules.size()];
        std::vector<Vec3> points(skin.size());
        std::ranges::transform(skin, points.begin(), &Patch::position);
        Vec3 pivot = body.joints[group.node];
        const Vec3 bone = normalized(centroid(skin) - pivot, up);
        const Capsule capsule = fit_capsule(points, std::array{bone, unit_axes[0], unit_axes[1], unit_axes[2]});
        if (const float gap = group.parent < 0 ? 0 : capsules[group.parent].clearance(pivot); gap > widest_gap) {
            pivot += normalized(rig.limbs[group.parent].rest.position - pivot) * gap;
        }
        LimbDef limb = limb_of(capsule, pivot, normalized(centroid(skin) - pivot, up));
        limb.parent = group.parent;
        // More even than the skin's shares, so that joints hold in a hard landing.
        limb.mass = std::sqrt(static_cast<float>(group.flesh));
        set_plain_range(limb);
        capsules.push_back(capsule);
        rig.limbs.push_back(limb);
        rig.limb_names.push_back("limb_" + std::to_string(rig.limb_nodes.size()));
        rig.limb_nodes.push_back(group.node);
    }
}

/// The chest carries most and is furthest from the first limb. What would be the hands is what is foremost and highest.
void name_ends(Rig& rig, std::vector<Group> groups) {
    for (std::size_t i = groups.size(); i-- > 1;) {
        groups[groups[i].parent].flesh += groups[i].flesh;
    }
    const auto at = [&](std::size_t limb) { return rig.limbs[limb].rest.position; };
    const auto leverage = [&](std::size_t limb) {
        return static_cast<float>(groups[limb].flesh) * distance(at(limb), at(0));
    };
    std::size_t foremost = 0;
    for (std::size_t i = 1; i < groups.size(); ++i) {
        rig.chest = leverage(i) > leverage(rig.chest) ? i : rig.chest;
        foremost = at(i).y + at(i).z > at(foremost).y + at(foremost).z ? i : foremost;
    }
    rig.forearms = {foremost, foremost};
}

void find_carriers(Rig& rig, const Body& body, std::vector<int> group_of) {
    rig.carriers.assign(group_of.size(), 0);
    for (const int node : body.model->scene) {
        const int parent = body.parent(node), above = parent >= 0 ? group_of[parent] : 0;
        group_of[node] = group_of[node] >= 0 ? group_of[node] : above;
        const bool holds_a_limb = std::ranges::any_of(rig.limb_nodes, [&](int limb) { return body.under(limb, node); });
        const bool in_a_limb = std::ranges::any_of(rig.limb_nodes, [&](int limb) { return body.under(node, limb); });
        rig.carriers[node] = in_a_limb && !holds_a_limb && group_of[node] == above ? -1 : group_of[node];
    }
}

}  // namespace

void fit_creature(Rig& rig, Body body) {
    rig.humanoid = false;
    place(rig, body);
    std::vector<int> group_of(body.flesh.size(), -1);
    std::vector<Group> groups = group_bones(body, group_of);
    if (groups.empty()) {
        throw InputError(rig.model->file, "", "none of the bones that move the skin is in the scene");
    }
    merge_small(groups, group_of);
    add_limbs(rig, body, groups, group_of);
    name_ends(rig, groups);
    find_carriers(rig, body, group_of);
}

}  // namespace spinneret::rigging
