#include "assets/rig/playback.hpp"

#include <algorithm>

#include "assets/rig/matrices.hpp"

namespace spinneret::rigging {
float duration_of(const Rig& rig, Motion motion) {
    const auto index = static_cast<std::size_t>(motion);
    const int clip = rig.clips[index];
    return clip < 0 ? 0 : rig.model->clips[clip].duration - rig.playback[index].first_key;
}

Vec3 sample_motion(const Rig& rig, Motion motion, float time, Extent extent, std::span<Transform> locals) {
    for (const int node : nodes_in(rig, extent)) {
        locals[node] = rig.model->nodes[node].local;
    }
    const auto index = static_cast<std::size_t>(motion);
    if (rig.clips[index] < 0) {
        return {};
    }
    const Clip& clip = rig.model->clips[rig.clips[index]];
    const Playback& playback = rig.playback[index];
    const float duration = std::max(duration_of(rig, motion), 1e-6f);
    const float played = playback.loops ? std::fmod(time, duration) : std::min(time, duration);
    const float now = playback.first_key + played;
    if (extent == Extent::limbs) {
        for (const std::size_t channel : playback.limb_channels) {
            sample(clip.channels[channel], now, locals[clip.channels[channel].node]);
        }
    } else {
        for (const Channel& channel : clip.channels) {
            sample(channel, now, locals[channel.node]);
        }
    }
    return playback.start + playback.travel * (played / duration);
}

void place_nodes(const Rig& rig, Extent extent, std::span<const Transform> locals, std::span<glm::mat4> worlds) {
    for (const int node : nodes_in(rig, extent)) {
        const int parent = rig.model->nodes[node].parent;
        worlds[node] = (parent < 0 ? rig.to_character : worlds[parent]) * matrix_of(locals[node]);
    }
}

Pose limb_pose(const Rig& rig, std::size_t limb, std::span<const glm::mat4> worlds) {
    return pose_of(worlds[rig.limb_nodes[limb]] * rig.limb_offsets[limb]);
}

}  // namespace spinneret::rigging
