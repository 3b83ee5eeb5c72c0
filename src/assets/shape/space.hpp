// Which parts of a prop's bounding box are solid and which are open air, even if its mesh has holes and overlaps.
#pragma once

#include <array>

#include "assets/shape/hull.hpp"

namespace spinneret {

using Corners = std::array<Vec3, 3>;

constexpr float coordinate(Vec3 v, std::size_t axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
constexpr Vec3 with_coordinate(Vec3 v, std::size_t axis, float value) {
    return {axis == 0 ? value : v.x, axis == 1 ? value : v.y, axis == 2 ? value : v.z};
}

/// A grid of samples.
class Space {
public:
    struct Air {
        Vec3 point;
        float clearance = 0;  ///< To the nearest triangle, m.
    };

    static constexpr int samples_along_longest_side = 40;

    Space(std::span<const Corners> triangles, const Box& bounds);

    /// The samples that are not solid and at least `clearance` from any triangle.
    [[nodiscard]] std::vector<Air> air(float clearance) const;
    /// Whether all the samples around the point are solid.
    [[nodiscard]] bool is_buried(Vec3 point) const;
    [[nodiscard]] float sample_volume() const { return step_.x * step_.y * step_.z; }

private:
    using Cell = std::array<int, 3>;

    struct Sample {
        Vec3 point, nearest;
        float gap = 0;    ///< From `point` to `nearest`, squared.
        int backs = 0;    ///< In how many of the six directions it sees surfaces from behind.
        int blocked = 0;  ///< In how many it sees any.
        [[nodiscard]] bool is_solid() const { return backs >= 4 || blocked == 6; }
        void offer(Vec3 surface);
    };

    /// In steps, with the samples at whole numbers.
    [[nodiscard]] Vec3 on_grid(Vec3 point) const;
    [[nodiscard]] std::size_t index(Cell cell) const { return (cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0]; }
    [[nodiscard]] std::size_t index(std::size_t axis, int along, int u, int v) const;
    void mark_surface(const Corners& triangle);
    void spread_nearest(std::size_t axis);
    void look_along(std::size_t axis, std::span<const Corners> triangles);

    Cell counts_{};
    Vec3 first_, step_;
    std::vector<Sample> samples_;
};

}  // namespace spinneret
