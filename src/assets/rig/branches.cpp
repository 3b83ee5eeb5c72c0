#include "assets/rig/branches.hpp"

#include <algorithm>
#include <numeric>

#include "assets/rig/names.hpp"
#include "base/geometry.hpp"
#include "base/sort.hpp"

namespace spinneret::rigging {
namespace {

struct Mirror {
    Vec3 point, normal;

    [[nodiscard]] float side_of(Vec3 p) const { return dot(p - point, normal); }
    [[nodiscard]] Vec3 reflect(Vec3 p) const { return p - normal * (2 * side_of(p)); }
};

/// Two chains that mirror each other.
struct Pair {
    std::array<Chain, 2> chains;
    Vec3 root, middle;  ///< Between their first joints, and of their skin.
    float worth = 0;    ///< Long and round like a limb, not flat like a wing or a coat's tails.
};

/// The fleshiest bones, two by two where they are alike in flesh and in depth.
std::vector<std::pair<int, int>> possible_twins(const Body& body) {
    std::vector<int> bones = body.model->scene;
    std::erase_if(bones, [&](int bone) { return body.flesh[bone] == 0; });
    stable_sort_by(bones, [&](int bone) { return -body.flesh[bone]; });
    bones.resize(std::min<std::size_t>(bones.size(), 48));
    std::vector<std::pair<int, int>> twins;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        for (std::size_t j = i + 1; j < bones.size(); ++j) {
            const int a = bones[i];
            const int b = bones[j];
            if (3 * body.flesh[b] > body.flesh[a] && body.ancestry(a).size() == body.ancestry(b).size() &&
                distance(body.joints[a], body.joints[b]) > 0.03f) {
                twins.emplace_back(a, b);
            }
        }
    }
    return twins;
}

/// The plane that takes the most flesh onto a twin.
std::optional<Mirror> find_mirror(const Body& body) {
    const std::vector<std::pair<int, int>> twins = possible_twins(body);
    std::optional<Mirror> best;
    float most = 0;
    for (const auto& [first, second] : twins) {
        const Vec3 a = body.joints[first];
        const Vec3 b = body.joints[second];
        const Mirror mirror{lerp(a, b, 0.5f), normalized(a - b)};
        float matched = 0;
        for (const auto& [c, d] : twins) {
            const float miss = distance(mirror.reflect(body.joints[c]), body.joints[d]);
            matched += static_cast<float>(body.flesh[d]) * std::max(0.0f, 1 - miss / 0.05f);
        }
        if (matched > most) {
            most = matched;
            best = mirror;
        }
    }
    return best;
}

/// The chains of the largest parts of the hierarchy that keep to the side that the mirror faces.
std::vector<Chain> chains_beside(const Body& body, const Mirror& mirror) {
    std::vector<int> beside(body.flesh.size());
    for (const Patch& patch : body.patches) {
        beside[patch.bone] += patch.skinned() && mirror.side_of(patch.position) > 0 ? 1 : 0;
    }
    beside = body.summed(beside);
    const std::vector<int> all = body.summed(body.flesh);
    const int least = std::accumulate(body.flesh.begin(), body.flesh.end(), 0) / 100;
    std::vector<Chain> chains;
    std::vector<bool> taken(all.size());
    for (const int node : body.model->scene) {
        taken[node] = body.parent(node) >= 0 && taken[body.parent(node)];
        if (!taken[node] && all[node] > least && 100 * beside[node] > 85 * all[node]) {
            taken[node] = true;
            chains.push_back(chain_from(body, node));
        }
    }
    std::erase_if(chains, [](const Chain& chain) { return chain.size() < 2; });
    return chains;
}

float worth_of(const Body& body, const Chain& chain) {
    const float named = names_an_accessory(body.name(chain[0])) ? 0.5f : 1.0f;
    return named * reach_of(body, chain[0]) * std::min(0.45f, 1.02f - flatness(body.skin_under(chain[0])));
}

std::vector<Pair> find_pairs(const Body& body, const Mirror& mirror) {
    std::vector<Pair> pairs;
    const std::vector<Chain> others = chains_beside(body, {mirror.point, -mirror.normal});
    for (const Chain& one : chains_beside(body, mirror)) {
        for (const Chain& other : others) {
            const Vec3 a = body.joints[one[0]];
            const Vec3 b = body.joints[other[0]];
            if (const float miss = distance(mirror.reflect(a), b); miss < 0.15f) {
                const Vec3 middle = lerp(centroid(body.skin_under(one[0])), centroid(body.skin_under(other[0])), 0.5f);
                const float worth = std::min(worth_of(body, one), worth_of(body, other)) * (1 - miss);
                pairs.push_back({{one, other}, lerp(a, b, 0.5f), middle, worth});
            }
        }
    }
    return pairs;
}

/// Legs point away from the shoulders, whichever way arms point. glTF's up settles it for arms held overhead.
float score_as_limbs(const Pair& arms, const Pair& legs) {
    if (distance(arms.root, legs.root) < 0.1f) {
        return 0;
    }
    const Vec3 rise = normalized(arms.root - legs.root);
    const float away = dot(normalized(legs.root - legs.middle), rise);
    return away < 0.3f ? 0 : arms.worth * legs.worth * (away + 0.2f * rise.y);
}

}  // namespace

Chain chain_from(const Body& body, int root) {
    int tip = root;
    float furthest = 0;
    for (const Patch& patch : body.skin_under(root)) {
        if (const float away = distance(patch.position, body.joints[root]); away > furthest) {
            furthest = away;
            tip = patch.bone;
        }
    }
    Chain chain = body.ancestry(tip);
    chain.erase(chain.begin(), std::ranges::find(chain, root));
    return chain;
}

float reach_of(const Body& body, int root) {
    float reach = 0;
    for (const Patch& patch : body.skin_under(root)) {
        reach = std::max(reach, distance(patch.position, body.joints[root]));
    }
    return reach;
}

std::optional<Branches> find_branches(const Body& body) {
    const std::optional<Mirror> mirror = find_mirror(body);
    const std::vector<Pair> pairs = mirror ? find_pairs(body, *mirror) : std::vector<Pair>{};
    std::optional<Branches> best;
    float best_score = 0;
    for (const Pair& arms : pairs) {
        for (const Pair& legs : pairs) {
            if (const float score = score_as_limbs(arms, legs); score > best_score) {
                best_score = score;
                best = Branches{arms.chains, legs.chains};
            }
        }
    }
    return best;
}

}  // namespace spinneret::rigging
