#include "assets/rig/cover.hpp"

#include <algorithm>

#include "assets/rig/names.hpp"
#include "base/geometry.hpp"
#include "base/sort.hpp"

namespace spinneret::rigging {
namespace {

constexpr int finger_flesh = 60;  ///< Patches. A bone with fewer under it hardly changes the body's outline.

int node_of(const Patch& patch) { return patch.skinned() ? patch.bone : patch.attachment; }

/// The line of each limb's bone, as a capsule without a radius.
std::array<Capsule, slots.size()> bone_lines(const Body& body, const Bones& bones, const std::vector<bool>& core) {
    std::array<Capsule, slots.size()> lines{};
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (bones[slot] < 0) {
            continue;
        }
        const Vec3 joint = body.joints[bones[slot]];
        const std::size_t next = slot + (slot == pelvis_slot && bones[belly_slot] < 0 ? 2 : 1);
        std::vector<Patch> skin = body.skin_under(bones[slot]);
        std::erase_if(skin, [&](const Patch& patch) { return !core[patch.bone]; });
        if (next < slots.size() && bones[next] >= 0 && (next <= head_slot || slots[next].parent == int(slot))) {
            lines[slot] = {joint, body.joints[bones[next]]};
        } else {
            lines[slot] = {joint, skin.empty() ? joint + up * 0.1f : lerp(joint, centroid(skin), 1.8f)};
        }
    }
    return lines;
}

/// Which nodes are certainly the body itself: the spine, and the arms and legs out to their tips.
std::vector<bool> core_nodes(const Body& body, const Skeleton& skeleton) {
    std::vector<bool> core(body.flesh.size());
    const auto mark = [&](int tip) {
        for (const int node : body.ancestry(tip)) {
            core[node] = true;
        }
    };
    std::ranges::for_each(skeleton.bones, mark);
    for (const std::array<Chain, 2>& pair : {skeleton.branches.arms, skeleton.branches.legs}) {
        const float reach = std::min(reach_of(body, pair[0][0]), reach_of(body, pair[1][0]));
        for (const Chain& chain : pair) {
            const bool holds_something = reach_of(body, chain[0]) > 1.1f * reach;
            mark(holds_something || names_an_accessory(body.name(chain.back())) ? body.parent(chain.back())
                                                                                : chain.back());
        }
    }
    return core;
}

class Sharing {
public:
    Sharing(const Body& body, const Skeleton& skeleton)
        : body_(body),
          bones_(skeleton.bones),
          core_(core_nodes(body, skeleton)),
          lines_(bone_lines(body, bones_, core_)),
          owners_(core_.size(), pelvis_slot),
          covered_(core_) {
        find_owners();
        admit_extras();
    }

    [[nodiscard]] Cover cover() const {
        Cover cover;
        cover.bottom = endless;
        for (const Patch& corner : body_.corners) {
            if (covered_[node_of(corner)]) {
                cover.bottom = std::min(cover.bottom, corner.position.y);
                cover.top = std::max(cover.top, corner.position.y);
            }
        }
        for (int slot = 0; slot < int(slots.size()); ++slot) {
            if (bones_[slot] >= 0) {
                cover.directions[slot] = normalized(lines_[slot].b - lines_[slot].a, up);
                cover.capsules[slot] = fit(slot, cover.directions[slot], up * cover.bottom);
            }
        }
        const std::vector<int> flesh = body_.summed(body_.flesh);
        for (int node = 0; node < int(owners_.size()); ++node) {
            const int parent = body_.parent(node);
            const bool with_parent = parent >= 0 && owners_[parent] == owners_[node];
            const bool in_limb = std::ranges::any_of(bones_, [&](int bone) { return body_.under(bone, node); });
            const bool free = with_parent && !in_limb && (!covered_[node] || flesh[node] < finger_flesh);
            cover.carriers.push_back(free ? -1 : owners_[node]);
        }
        return cover;
    }

private:
    [[nodiscard]] int nearest_slot(Vec3 point) const {
        int best = pelvis_slot;
        for (int slot = 1; slot < int(slots.size()); ++slot) {
            best = bones_[slot] >= 0 && lines_[slot].clearance(point) < lines_[best].clearance(point) ? slot : best;
        }
        return best;
    }

    /// A node goes with the limb above it. Rigs that are driven by constraints have bones under no limb at all.
    void find_owners() {
        std::vector<bool> placed(owners_.size());
        for (const int node : body_.model->scene) {
            const int parent = body_.parent(node);
            if (const auto limb = std::ranges::find(bones_, node); limb != bones_.end()) {
                owners_[node] = static_cast<int>(limb - bones_.begin());
                placed[node] = true;
            } else if (parent >= 0 && placed[parent]) {
                owners_[node] = owners_[parent];
                placed[node] = true;
            } else if (body_.flesh[node] > 0 || (body_.model->nodes[node].mesh >= 0 && parent >= 0)) {
                owners_[node] = nearest_slot(body_.joints[node] * 0.5f + body_.middle(node) * 0.5f);
                placed[node] = !core_[node];
            }
        }
    }

    /// How far the limb's own skin lies from its bone.
    [[nodiscard]] float girth(int slot) const {
        std::vector<float> distances;
        for (const Patch& patch : body_.patches) {
            if (patch.skinned() && core_[patch.bone] && owners_[patch.bone] == slot) {
                distances.push_back(lines_[slot].clearance(patch.position));
            }
        }
        sort_by(distances);
        const float usual = slot <= head_slot ? 0.25f : 0.08f;
        return distances.size() < finger_flesh ? usual : distances[distances.size() * 9 / 10];
    }

    /// Twist bones, fingers, armour and helmets hug their limb. Capes, tails and weapons do not.
    void admit_extras() {
        std::array<float, slots.size()> margins{};
        for (int slot = 0; slot < int(slots.size()); ++slot) {
            girths_[slot] = girth(slot);
            margins[slot] = slot == head_slot ? 1.5f * girths_[slot] + 0.05f : girths_[slot] + 0.06f;
        }
        std::vector<std::vector<Patch>> own(owners_.size());
        for (const Patch& patch : body_.patches) {
            own[node_of(patch)].push_back(patch);
        }
        std::vector<bool> refused(owners_.size());
        for (const int node : body_.model->scene) {
            if (core_[node]) {
                continue;
            }
            const int slot = owners_[node];
            const auto near = std::ranges::count_if(
                own[node], [&](const Patch& patch) { return lines_[slot].clearance(patch.position) < margins[slot]; });
            const bool hugs = 4 * static_cast<std::size_t>(near) >= 3 * own[node].size();
            const bool sheet = own[node].size() > finger_flesh && flatness(own[node]) > 0.75f;
            const bool inherited = body_.parent(node) >= 0 && refused[body_.parent(node)];
            refused[node] = inherited || !hugs || sheet || names_an_accessory(body_.name(node));
            covered_[node] = !refused[node] && !own[node].empty();
        }
    }

    [[nodiscard]] float gap(int slot, const Patch& patch) const {
        return lines_[slot].clearance(patch.position) - 0.5f * girths_[slot];
    }

    [[nodiscard]] int covering_slot(const Patch& patch) const {
        int slot = owners_[node_of(patch)];
        // Weights fade slowly across a coarse mesh, so shared skin goes to the nearer limb.
        const int other = patch.rival >= 0 ? owners_[patch.rival] : slot;
        slot = gap(other, patch) < gap(slot, patch) ? other : slot;
        if (slots[slot].kind == Kind::foot && patch.position.y > lines_[slot].a.y + 0.03f) {
            return slots[slot].parent;  // A boot's shaft.
        }
        if (slot == chest_slot && bones_[belly_slot] >= 0 && patch.position.y < lines_[slot].a.y) {
            return belly_slot;
        }
        // The neck turns with the chest, but it is the head's capsule that can cover it.
        const float shoulders = body_.joints[bones_[arm_slots[0]]].y;
        const bool neck = slot == chest_slot && body_.under(bones_[head_slot], patch.bone) &&
                          body_.joints[patch.bone].y > shoulders + 0.02f;
        return neck ? head_slot : slot;
    }

    [[nodiscard]] Capsule fit(int slot, Vec3 direction, Vec3 ground) const {
        std::vector<Vec3> points;
        for (const Patch& patch : body_.patches) {
            if (covered_[node_of(patch)] && covering_slot(patch) == slot) {
                points.push_back(patch.position - ground);
            }
        }
        // Reaching for its joints closes the gaps between the parts of a robot.
        const std::size_t pull = 1 + points.size() / 50;
        points.insert(points.end(), pull, lines_[slot].a - ground);
        const Kind kind = slots[slot].kind;
        if (points.size() < finger_flesh || kind == Kind::upper_arm || kind == Kind::upper_leg) {
            points.insert(points.end(), pull, lines_[slot].b - ground);
        }
        const bool stubby = slot <= head_slot || kind == Kind::foot;
        return fit_capsule(points, stubby ? std::span<const Vec3>(unit_axes) : std::span<const Vec3>(&direction, 1));
    }

    const Body& body_;
    const Bones& bones_;
    std::vector<bool> core_;
    std::array<Capsule, slots.size()> lines_;
    std::vector<int> owners_;  ///< A slot for each node.
    std::vector<bool> covered_;
    std::array<float, slots.size()> girths_{};
};

}  // namespace

Cover cover_body(const Body& body, const Skeleton& skeleton) { return Sharing(body, skeleton).cover(); }

}  // namespace spinneret::rigging
