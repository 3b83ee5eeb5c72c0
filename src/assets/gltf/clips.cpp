#include <algorithm>
#include <cmath>

#include "assets/gltf/reader.hpp"

namespace spinneret::gltf {
namespace {

glm::vec4 element(const Numbers& numbers, std::size_t index) {
    const float* at = &numbers.values[index * numbers.width];
    return {at[0], at[1], at[2], numbers.width == 4 ? at[3] : 0};
}

/// A key that is no later than the one before it is dropped.
void add_key(Channel& channel, float time, glm::vec4 value) {
    if (channel.path == Channel::Path::rotation) {
        const Quat unit = normalized(Quat{value.x, value.y, value.z, value.w});
        value = {unit.x, unit.y, unit.z, unit.w};
    }
    if (channel.times.empty() || time > channel.times.back()) {
        channel.times.push_back(time);
        channel.values.push_back(value);
    }
}

constexpr float samples_per_second = 30;
constexpr float most_samples_per_span = 8;

/// Each key is an in-tangent, a value and an out-tangent.
void resample_cubic(Channel& channel, const std::vector<float>& times, const Numbers& keys) {
    add_key(channel, times[0], element(keys, 1));
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const float span = times[i + 1] - times[i];
        const int steps =
            static_cast<int>(std::clamp(std::round(span * samples_per_second), 1.0f, most_samples_per_span));
        for (int step = 1; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            const float u = 1 - t;
            add_key(channel, step == steps ? times[i + 1] : times[i] + span * t,
                    u * u * (1 + 2 * t) * element(keys, 3 * i + 1) + span * t * u * u * element(keys, 3 * i + 2) +
                        t * t * (1 + 2 * u) * element(keys, 3 * i + 4) - span * t * t * u * element(keys, 3 * i + 3));
        }
    }
}

void read_keys(Reader& reader, const Field& sampler, Channel& channel) {
    const std::size_t width = channel.path == Channel::Path::rotation ? 4 : 3;
    const std::vector<float> times = reader.numbers(sampler["input"], 1, 1).values;
    const Numbers keys = reader.numbers(sampler["output"], width, width);
    const std::string curve = sampler["interpolation"].text_or("LINEAR");
    const bool is_cubic = curve == "CUBICSPLINE";
    if (times.empty() || keys.count() != times.size() * (is_cubic ? 3 : 1)) {
        sampler.fail("its " + std::to_string(keys.count()) + " values do not match its " +
                     std::to_string(times.size()) + " times");
    }
    channel.step = curve == "STEP";
    if (is_cubic) {
        reader.reserve(sampler, keys.values.size() * sizeof(float) * 4);
        resample_cubic(channel, times, keys);
        return;
    }
    for (std::size_t i = 0; i < times.size(); ++i) {
        add_key(channel, times[i], element(keys, i));
    }
}

}  // namespace

void read_clips(Reader& reader, Model& model) {
    const Words paths{"translation", "rotation", "scale"};
    for (const Field& animation : reader.root()["animations"].items()) {
        Clip& clip = model.clips.emplace_back();
        clip.name = animation["name"].text_or("");
        for (const Field& field : animation["channels"].items()) {
            const Field target = field["target"];
            const auto path = std::ranges::find(paths, target["path"].text());
            if (path == paths.end() || !target["node"]) {
                reader.warn("only the positions, rotations and scales of nodes are animated");
                continue;
            }
            Channel& channel = clip.channels.emplace_back();
            channel.node = static_cast<int>(target["node"].index_into(reader.root()["nodes"]));
            channel.path = static_cast<Channel::Path>(path - paths.begin());
            read_keys(reader, field["sampler"].item_of(animation["samplers"]), channel);
            clip.duration = std::max(clip.duration, channel.times.back());
        }
    }
}

}  // namespace spinneret::gltf
