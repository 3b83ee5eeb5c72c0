// What the stages of a blanket share.
#pragma once

#include "base/geometry.hpp"
#include "spinneret/blanket.hpp"

namespace spinneret {

inline constexpr std::size_t max_joints = std::size_t{Blanket::max_side} * Blanket::max_side;

constexpr Vec3 flat(Vec2 rest) { return {rest.x, 0, rest.y}; }

/// A square grid of points, row by row, between its four nearest. `uv` is from 0 to 1.
inline Vec3 sample_grid(std::span<const Vec3> grid, std::size_t side, Vec2 uv) {
    const auto cells = static_cast<float>(side - 1);
    const std::size_t column = std::min(static_cast<std::size_t>(uv.x * cells), side - 2);
    const std::size_t row = std::min(static_cast<std::size_t>(uv.y * cells), side - 2), i = row * side + column;
    const float s = uv.x * cells - static_cast<float>(column), t = uv.y * cells - static_cast<float>(row);
    return lerp(lerp(grid[i], grid[i + 1], s), lerp(grid[i + side], grid[i + side + 1], s), t);
}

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
