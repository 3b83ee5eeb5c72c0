#include "assets/track.hpp"

#include <algorithm>
#include <cmath>

#include "assets/transform.hpp"
#include "base/geometry.hpp"
#include "base/snapshot.hpp"

namespace spinneret {
namespace {

constexpr float longest_track = 1e6f;  // s.

bool changes(const Channel& channel) {
    return std::ranges::any_of(channel.values, [&](const glm::vec4& value) {
        const glm::vec4 apart = value - channel.values.front();
        return glm::dot(apart, apart) > 1e-8f;
    });
}

/// In metres, with a degree as 2 cm.
float apart(const Pose& a, const Pose& b) {
    return std::max(distance(a.position, b.position), degrees_between(a.rotation, b.rotation) / 50);
}
constexpr float same_place = 0.02f;

}  // namespace

Track::Channels Track::moving_channels(const Model& model) {
    Channels all(model.nodes.size());
    std::vector<const Clip*> owners(model.nodes.size());
    for (const Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            if ((owners[channel.node] == nullptr || owners[channel.node] == &clip) && changes(channel)) {
                owners[channel.node] = &clip;
                all[channel.node].push_back(&channel);
            }
        }
    }
    return all;
}

std::shared_ptr<const Track> Track::of(std::shared_ptr<const Model> model, const Channels& channels, int node) {
    Track track;
    for (; node >= 0; node = model->nodes[node].parent) {
        Level& level = track.chain_.emplace_back(Level{model->nodes[node].local});
        float start = endless, end = 0;
        for (const Channel* channel : channels[node]) {
            if (channel->path != Channel::Path::scale) {
                level.channels.push_back(channel);
                start = std::min(start, channel->times.front());
                end = std::max(end, channel->times.back());
            }
        }
        if (start < end) {
            level.start = start;
            level.seconds = std::min(end - start, longest_track);
            const Transform first = level.at(0), last = level.at(level.seconds);
            level.loops = apart({first.translation, first.rotation}, {last.translation, last.rotation}) < same_place;
            track.seconds_ = std::max(track.seconds_, level.seconds);
        }
    }
    if (track.seconds_ <= 0) {
        return nullptr;
    }
    track.model_ = std::move(model);
    track.seconds_to_open_ = track.find_opening();
    return std::make_shared<const Track>(std::move(track));
}

Transform Track::Level::at(float time) const {
    Transform local = rest;
    for (const Channel* channel : channels) {
        sample(*channel, start + time, local);
    }
    return local;
}

Pose Track::pose(double seconds) const {
    glm::mat4 world(1);
    for (const Level& level : chain_) {
        const double span = level.seconds, phase = span > 0 ? std::fmod(seconds, level.loops ? span : 2 * span) : 0;
        world = matrix_of(level.at(static_cast<float>(std::min(phase, 2 * span - phase)))) * world;
    }
    const Transform parts = transform_of(world);
    return {parts.translation, parts.rotation};
}

float Track::find_opening() const {
    constexpr int samples = 120;
    const Pose shut = pose(0);
    float open = seconds_, furthest = apart(shut, pose(seconds_));
    if (furthest >= same_place) {
        return open;
    }
    for (int i = 1; i < samples; ++i) {
        const float time = seconds_ * static_cast<float>(i) / samples, away = apart(shut, pose(time));
        open = away > furthest ? time : open;
        furthest = std::max(furthest, away);
    }
    return open;
}

bool Track::jumps() const {
    return std::ranges::any_of(chain_,
                               [](const Level& level) { return std::ranges::any_of(level.channels, &Channel::step); });
}

std::uint64_t Track::digest() const {
    Hasher hasher;
    for (const Level& level : chain_) {
        hasher.value(level.rest);
        for (const Channel* channel : level.channels) {
            hasher.values(std::span(channel->times));
            hasher.values(std::span(channel->values));
        }
    }
    return hasher.result();
}

}  // namespace spinneret
