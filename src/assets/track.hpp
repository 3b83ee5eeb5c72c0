// The way that a glTF file's animations move one of its nodes.
#pragma once

#include "assets/model.hpp"

namespace spinneret {

class Track {
public:
    /// For each node, the channels that change something, from the first clip that has any for it.
    using Channels = std::vector<std::vector<const Channel*>>;
    static Channels moving_channels(const Model& model);

    /// Null if neither the node nor one above it is moved or turned.
    static std::shared_ptr<const Track> of(std::shared_ptr<const Model> model, const Channels& channels, int node);

    /// In the model's frame. Each node of the chain plays its own keys over and over, from the first. One that does not
    /// end where it began plays there and back, since a jump would fling what stands on it.
    [[nodiscard]] Pose pose(double seconds) const;
    /// Those of the longest of them.
    [[nodiscard]] float seconds() const { return seconds_; }
    /// When a door is open: at the end, or if that is where it began, when it is furthest from there.
    [[nodiscard]] float seconds_to_open() const { return seconds_to_open_; }
    /// Whether it has keys with nothing between them.
    [[nodiscard]] bool jumps() const;
    /// Equal for equal keys.
    [[nodiscard]] std::uint64_t digest() const;

private:
    struct Level {
        Transform rest;
        std::vector<const Channel*> channels;
        float start = 0, seconds = 0;
        bool loops = false;

        [[nodiscard]] Transform at(float time) const;
    };

    [[nodiscard]] float find_opening() const;

    std::shared_ptr<const Model> model_;
    std::vector<Level> chain_;  ///< From the node up.
    float seconds_ = 0, seconds_to_open_ = 0;
};

}  // namespace spinneret
