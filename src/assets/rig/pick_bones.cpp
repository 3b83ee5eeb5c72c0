// Proportions decide which bone is which; a name only tips a close call.
#include <algorithm>

#include "assets/input_error.hpp"
#include "assets/rig/names.hpp"
#include "assets/rig/skeleton.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

/// The first of the cheapest, or -1 if each costs `endless`.
template <class Cost>
int cheapest(std::span<const int> nodes, Cost cost) {
    int best = -1;
    float least = endless;
    for (const int node : nodes) {
        if (const float price = cost(node); price < least - 1e-4f) {
            least = price;
            best = node;
        }
    }
    return best;
}

class Picker {
public:
    Picker(const Body& body, Skeleton& skeleton) : body_(body), bones_(skeleton.bones), branches_(skeleton.branches) {}

    void pick_arm(int side) {
        const int slot = arm_slots[side];
        Chain& chain = branches_.arms[side];
        // The shorter arm's, because the other may hold something.
        const float reach = std::min(reach_of(body_, branches_.arms[0][0]), reach_of(body_, branches_.arms[1][0]));
        std::size_t first = 0;
        while (first + 2 < chain.size() && is_collarbone(at(chain[first]), at(chain[first + 1]), reach)) {
            ++first;
        }
        const int shoulder = settle(slot, chain[first]);
        const float arm = std::max(0.01f, reach - 0.9f * distance(at(chain[0]), at(shoulder)));
        settle(slot + 1, cheapest(below(shoulder), [&](int node) {
                   const float share = distance(at(node), at(shoulder)) / arm;
                   return std::abs(share - 0.42f) - hint(node, "forearm lowerarm elbow");
               }));
    }

    void pick_leg(int side) {
        const int slot = leg_slots[side];
        const Chain& chain = branches_.legs[side];
        std::size_t first = 0;
        while (first + 2 < chain.size() && is_hipbone(at(chain[first]), at(chain[first + 1]))) {
            ++first;
        }
        const int hip = settle(slot, chain[first]);
        Chain rest = below(hip);
        const int ankle = settle(slot + 2, find_ankle(hip, rest));
        rest.erase(std::ranges::find(rest, ankle), rest.end());
        const float knee = (at(hip).y + (ankle >= 0 ? at(ankle).y : 0.1f)) / 2;
        settle(slot + 1, cheapest(rest, [&](int node) {
                   return std::abs(at(node).y - knee) / at(hip).y - hint(node, "shin calf knee lowerleg");
               }));
    }

    void pick_trunk() {
        const Vec3 hips = lerp(at(bones_[leg_slots[0]]), at(bones_[leg_slots[1]]), 0.5f);
        const float shoulders = (at(bones_[arm_slots[0]]).y + at(bones_[arm_slots[1]]).y) / 2;
        const int head = settle(head_slot, find_head(shoulders));
        const int pelvis = settle(pelvis_slot, find_pelvis(hips, shoulders - hips.y));
        Chain spine = body_.ancestry(head);
        std::erase_if(spine, [&](int node) { return node == head || body_.under(pelvis, node); });
        const auto share = [&](int node) { return (at(node).y - hips.y) / std::max(0.01f, shoulders - hips.y); };
        const int chest = settle(chest_slot, cheapest(spine, [&](int node) {
                                     const bool spare = node != bones_[belly_slot];
                                     return spare ? std::abs(share(node) - 0.62f) - hint(node, "chest") : endless;
                                 }));
        spine.erase(std::ranges::find(spine, chest), spine.end());
        settle(belly_slot, cheapest(spine, [&](int node) {
                   const bool useful = share(node) > -0.1f && share(chest) - share(node) > 0.15f;
                   return useful ? std::abs(share(node) - share(chest) / 2) : endless;
               }));
    }

private:
    [[nodiscard]] Vec3 at(int node) const { return body_.joints[node]; }
    [[nodiscard]] float hint(int node, std::string_view words) const {
        return mentions(body_.name(node), words) ? 0.06f : 0;
    }

    [[nodiscard]] Chain below(int node) const {
        const Chain chain = chain_from(body_, node);
        return {chain.begin() + 1, chain.end()};
    }

    /// Short, and starting near the spine.
    static bool is_collarbone(Vec3 from, Vec3 to, float reach) {
        const float share = distance(from, to) / reach;
        return share < 0.06f || (share < 0.28f && std::abs(from.x) < 0.5f * std::abs(to.x));
    }

    /// Going out rather than down.
    static bool is_hipbone(Vec3 from, Vec3 to) { return from.y - to.y < std::max(0.04f, std::abs(to.x - from.x)); }

    /// The first low bone that turns away from the line of the leg.
    [[nodiscard]] int find_ankle(int hip, const Chain& rest) const {
        for (std::size_t i = 1; i < rest.size(); ++i) {
            const Vec3 joint = at(rest[i]);
            const bool last = i + 1 == rest.size();
            const Vec3 onward = (last ? body_.middle(rest[i]) : at(rest[i + 1])) - joint;
            const bool turns = degrees_between(joint - at(hip), onward) > 25;
            if (joint.y < 0.4f * at(hip).y && (turns || joint.y < 0.15f * at(hip).y)) {
                return rest[i];
            }
        }
        // Some rigs hang the feet from the root, as targets for the legs.
        return cheapest(body_.model->scene, [&](int node) {
            const bool low = at(node).y < 0.2f * at(hip).y && at(node).x * at(hip).x > 1e-3f;
            const bool loose = low && body_.flesh[node] > 30 && !body_.under(node, hip) && !body_.under(hip, node);
            return loose ? -at(node).y : endless;
        });
    }

    /// The first bone with a good part of what is above the shoulders. Hair and hats hang from it.
    [[nodiscard]] int find_head(float shoulders) const {
        std::vector<int> above(body_.flesh.size());
        std::vector<int> beneath(body_.flesh.size());
        for (const Patch& patch : body_.patches) {
            const bool central = std::abs(at(patch.bone).x) < 0.05f;
            const bool of_arm = body_.under(patch.bone, branches_.arms[0][0]) ||
                                body_.under(patch.bone, branches_.arms[1][0]) ||
                                body_.under(branches_.arms[0][0], patch.bone);
            ++(patch.position.y > shoulders && central && !of_arm ? above : beneath)[patch.bone];
        }
        const int most = cheapest(body_.model->scene, [&](int node) {
            return above[node] > beneath[node] ? static_cast<float>(-above[node]) : endless;
        });
        for (const int node : body_.ancestry(most)) {
            if (above[node] > beneath[node] && 5 * above[node] > 2 * above[most]) {
                return node;
            }
        }
        return most;
    }

    [[nodiscard]] int find_pelvis(Vec3 hips, float trunk) const {
        const int fork = body_.fork(bones_[leg_slots[0]], bones_[leg_slots[1]]);
        if (fork >= 0 && distance(at(fork), hips) < 0.6f * trunk &&
            (body_.flesh[fork] > 0 || body_.under(bones_[head_slot], fork))) {
            return fork;
        }
        return cheapest(body_.ancestry(body_.parent(bones_[head_slot])),
                        [&](int node) { return distance(body_.middle(node), hips); });
    }

    /// The bone that was given for the slot, or else the guess.
    int settle(int slot, int guess) {
        int& bone = bones_[slot];
        bone = bone >= 0 ? bone : guess;
        const std::string limb(slots[slot].name);
        if (bone < 0 && slots[slot].kind != Kind::belly && slots[slot].kind != Kind::foot) {
            throw InputError(body_.model->file, "", "no bone looks like the " + limb + ": name one in a bone map");
        }
        for (std::size_t other = 0; other < slots.size(); ++other) {
            if (bone >= 0 && bones_[other] == bone && other != static_cast<std::size_t>(slot)) {
                throw InputError(body_.model->file, "node \"" + body_.name(bone) + "\"",
                                 "it cannot be both the " + limb + " and the " + std::string(slots[other].name) +
                                     ": give each its own in a bone map");
            }
        }
        return bone;
    }

    const Body& body_;
    Bones& bones_;
    Branches& branches_;
};

}  // namespace

void pick_bones(const Body& body, Skeleton& skeleton) {
    Picker picker(body, skeleton);
    for (const int side : {0, 1}) {
        picker.pick_arm(side);
        picker.pick_leg(side);
    }
    picker.pick_trunk();
}

}  // namespace spinneret::rigging
