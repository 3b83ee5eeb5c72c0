#include "assets/rig/facing.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "assets/rig/matrices.hpp"
#include "assets/rig/names.hpp"
#include "assets/rig/playback.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

/// Unit, or zero if it is shorter than `least`.
Vec3 if_clear(Vec3 way, float least) { return length(level(way)) > least ? normalized(level(way)) : Vec3{}; }

/// From the bones that are named left and right, or else head and tail.
Vec3 front_by_names(const Body& body) {
    const auto middle_of = [&](std::string_view words) {
        std::vector<Patch> skin = body.patches;
        std::vector<bool> named(body.flesh.size());
        for (const int node : body.model->scene) {
            named[node] = mentions(body.name(node), words);
        }
        std::erase_if(skin, [&](const Patch& patch) { return !named[patch.bone]; });
        return skin.empty() ? std::nullopt : std::optional(centroid(skin));
    };
    if (const auto left = middle_of("l left"), right = middle_of("r right"); left && right) {
        return if_clear(cross(*left - *right, up), 0.03f);
    }
    const Vec3 middle = centroid(body.patches);
    return if_clear(middle_of("head jaw nose").value_or(middle) - middle_of("tail").value_or(middle), 0.2f);
}

/// A foot goes forwards while it is lifted, and backwards or nowhere while it is down.
Vec3 front_by_walk(const Body& body, const glm::mat4& from_model) {
    constexpr int samples = 24;
    Rig rig{std::shared_ptr<const Model>(std::shared_ptr<const Model>(), body.model), from_model};
    rig.clips.fill(-1);
    rig.clips[static_cast<std::size_t>(Motion::walk)] = find_clip(*body.model, Motion::walk, false);
    std::vector<Transform> locals(body.joints.size());
    std::vector<std::vector<glm::mat4>> worlds(samples, std::vector<glm::mat4>(locals.size()));
    for (int i = 0; i < samples; ++i) {
        sample_motion(rig, Motion::walk, duration_of(rig, Motion::walk) * i / samples, Extent::everything, locals);
        place_nodes(rig, Extent::everything, locals, worlds[i]);
    }
    const Box bounds = body.skin_bounds();
    std::vector<Vec3> soles(locals.size(), up * endless);
    for (const Patch& patch : body.patches) {
        soles[patch.bone] = patch.position.y < soles[patch.bone].y ? patch.position : soles[patch.bone];
    }
    Vec3 sum;
    for (const int node : body.model->scene) {
        if (soles[node].y > bounds.min.y + 0.15f * (bounds.max.y - bounds.min.y)) {
            continue;
        }
        const Vec3 sole = moved_by(glm::inverse(from_model * body.model->nodes[node].world), soles[node]);
        float mean = 0;
        for (const std::vector<glm::mat4>& pose : worlds) {
            mean += moved_by(pose[node], sole).y / samples;
        }
        for (int i = 1; i < samples; ++i) {
            const Vec3 from = moved_by(worlds[i - 1][node], sole), to = moved_by(worlds[i][node], sole);
            sum += (to - from) * ((from.y + to.y) / 2 - mean);
        }
    }
    return if_clear(sum, 0.005f);
}

}  // namespace

Facing guess_facing(const Body& body, const glm::mat4& from_model, std::span<const Vec3> ways) {
    // The convention settles it when the other two disagree.
    const std::array<Facing, 3> votes{{{front_by_names(body), "its bones' names"},
                                       {front_by_walk(body, from_model), "its walk clip"},
                                       {if_clear(normalized(xyz(from_model[2])), 0.7f) * 0.6f, "glTF's convention"}}};
    const Vec3 sum = votes[0].front + votes[1].front + votes[2].front;
    Facing facing{std::ranges::max(ways, {}, [&](Vec3 way) { return dot(way, sum); })};
    for (const Facing& vote : votes) {
        if (dot(vote.front, facing.front) > 0.4f) {
            facing.reason += (facing.reason.empty() ? "" : " and ") + vote.reason;
        }
    }
    return facing;
}

std::string describe(const Facing& facing, const glm::mat4& from_model) {
    const auto share = [&](int axis) { return dot(facing.front, xyz(from_model[axis])); };
    const int axis = std::ranges::max(std::array{2, 0, 1}, {}, [&](int index) { return std::abs(share(index)); });
    return std::string{share(axis) < 0 ? '-' : '+', static_cast<char>('X' + axis)} + ", by " + facing.reason;
}

}  // namespace spinneret::rigging
