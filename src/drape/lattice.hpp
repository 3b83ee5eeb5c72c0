// What the stages of a blanket share.
#pragma once

#include "base/geometry.hpp"
#include "spinneret/blanket.hpp"

namespace spinneret {

inline constexpr std::size_t max_joints = std::size_t{Blanket::max_side} * Blanket::max_side;

constexpr Vec3 flat(Vec2 rest) { return {rest.x, 0, rest.y}; }

/// A blanket's joints lie on a few parts, so each is looked up once.
class PoseCache {
public:
    explicit PoseCache(const Queries& queries) : queries_(queries) {}

    std::optional<Pose> of(PartId part) {
        for (std::size_t i = 0; i < std::min(count_, parts_.size()); ++i) {
            if (parts_[i] == part) {
                return poses_[i];
            }
        }
        const std::size_t slot = count_++ % parts_.size();
        parts_[slot] = part;
        return poses_[slot] = part ? queries_.pose(part) : std::nullopt;
    }

private:
    const Queries& queries_;
    std::array<PartId, 12> parts_{};
    std::array<std::optional<Pose>, 12> poses_{};
    std::size_t count_ = 0;
};

}  // namespace spinneret
