#include "assets/shape/space.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

struct Crossing {
    float at = 0;
    int facing = 0;  ///< 1 if the triangle faces along the line, -1 if against it.
};

/// Where the line along `axis` through `point` meets the triangle; `facing` is 0 if it does not.
Crossing crossing(const Corners& triangle, std::size_t axis, Vec3 point) {
    const auto share = [&](std::size_t corner) {
        return coordinate(cross(triangle[(corner + 1) % 3] - point, triangle[(corner + 2) % 3] - point), axis);
    };
    const Vec3 shares{share(0), share(1), share(2)};
    const float sum = shares.x + shares.y + shares.z;
    if (sum == 0 || shares.x / sum < 0 || shares.y / sum < 0 || shares.z / sum < 0) {
        return {};
    }
    const Vec3 hit = (triangle[0] * shares.x + triangle[1] * shares.y + triangle[2] * shares.z) / sum;
    return {coordinate(hit, axis), sum > 0 ? 1 : -1};
}

}  // namespace

void Space::Sample::offer(Vec3 surface) {
    if (const float offered = dot(surface - point, surface - point); offered < gap) {
        gap = offered;
        nearest = surface;
    }
}

Space::Space(std::span<const Corners> triangles, const Box& bounds) {
    const Vec3 size = bounds.max - bounds.min;
    const float cell = std::max({size.x, size.y, size.z}) / samples_along_longest_side;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        counts_[axis] = std::max(3, static_cast<int>(std::lround(coordinate(size, axis) / cell)));
    }
    step_ = {size.x / counts_[0], size.y / counts_[1], size.z / counts_[2]};
    // Off the cells' centres, so that the lines through the samples miss the edges of tidy models.
    first_ = bounds.min + Vec3{step_.x * 0.4871f, step_.y * 0.5139f, step_.z * 0.5307f};
    for (int z = 0; z < counts_[2]; ++z) {
        for (int y = 0; y < counts_[1]; ++y) {
            for (int x = 0; x < counts_[0]; ++x) {
                samples_.push_back({first_ + Vec3{step_.x * x, step_.y * y, step_.z * z}, {}, endless});
            }
        }
    }
    for (const Corners& triangle : triangles) {
        mark_surface(triangle);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        spread_nearest(axis);
        look_along(axis, triangles);
    }
}

Vec3 Space::on_grid(Vec3 point) const {
    const Vec3 offset = point - first_;
    return {offset.x / step_.x, offset.y / step_.y, offset.z / step_.z};
}

std::size_t Space::index(std::size_t axis, int along, int u, int v) const {
    Cell cell{};
    cell[axis] = along;
    cell[(axis + 1) % 3] = u;
    cell[(axis + 2) % 3] = v;
    return index(cell);
}

void Space::mark_surface(const Corners& triangle) {
    const Corners grid{on_grid(triangle[0]), on_grid(triangle[1]), on_grid(triangle[2])};
    const int rows = 1 + static_cast<int>(1.5f * std::max(distance(grid[0], grid[1]), distance(grid[0], grid[2])));
    for (int row = 0; row <= rows; ++row) {
        const float down = static_cast<float>(row) / rows;
        const Vec3 left = lerp(triangle[0], triangle[1], down);
        const Vec3 right = lerp(triangle[0], triangle[2], down);
        const int columns = 1 + static_cast<int>(1.5f * down * distance(grid[1], grid[2]));
        for (int column = 0; column <= columns; ++column) {
            const Vec3 point = lerp(left, right, static_cast<float>(column) / columns);
            const Vec3 at = on_grid(point) + Vec3{0.5f, 0.5f, 0.5f};
            const auto cell = [&](std::size_t axis) {
                return std::clamp(static_cast<int>(coordinate(at, axis)), 0, counts_[axis] - 1);
            };
            samples_[index({cell(0), cell(1), cell(2)})].offer(point);
        }
    }
}

void Space::spread_nearest(std::size_t axis) {
    const auto pass_on = [&](std::size_t from, std::size_t to) {
        if (samples_[from].gap < endless) {
            samples_[to].offer(samples_[from].nearest);
        }
    };
    for (int v = 0; v < counts_[(axis + 2) % 3]; ++v) {
        for (int u = 0; u < counts_[(axis + 1) % 3]; ++u) {
            for (int i = 1; i < counts_[axis]; ++i) {
                pass_on(index(axis, i - 1, u, v), index(axis, i, u, v));
            }
            for (int i = counts_[axis] - 1; i > 0; --i) {
                pass_on(index(axis, i, u, v), index(axis, i - 1, u, v));
            }
        }
    }
}

void Space::look_along(std::size_t axis, std::span<const Corners> triangles) {
    struct Line {
        std::array<int, samples_along_longest_side + 1> facing{};  ///< Summed between each sample and the one before.
        int first = samples_along_longest_side + 1, last = -1;     ///< The gaps with the outermost crossings.
        int total = 0;
    };
    const std::size_t u_axis = (axis + 1) % 3;
    const std::size_t v_axis = (axis + 2) % 3;
    std::vector<Line> lines(counts_[u_axis] * counts_[v_axis]);
    for (const Corners& triangle : triangles) {
        const Corners grid{on_grid(triangle[0]), on_grid(triangle[1]), on_grid(triangle[2])};
        const Box box = bounds_of(grid);
        const auto from = [&](std::size_t a) {
            return std::max(0, static_cast<int>(std::ceil(coordinate(box.min, a))));
        };
        const auto to = [&](std::size_t a) {
            return std::min(counts_[a] - 1, static_cast<int>(coordinate(box.max, a)));
        };
        for (int v = from(v_axis); v <= to(v_axis); ++v) {
            for (int u = from(u_axis); u <= to(u_axis); ++u) {
                if (const Crossing hit = crossing(grid, axis, unit_axes[u_axis] * u + unit_axes[v_axis] * v);
                    hit.facing != 0) {
                    Line& line = lines[v * counts_[u_axis] + u];
                    const int gap = std::clamp(static_cast<int>(std::ceil(hit.at)), 0, counts_[axis]);
                    line.facing[gap] += hit.facing;
                    line.total += hit.facing;
                    line.first = std::min(line.first, gap);
                    line.last = std::max(line.last, gap);
                }
            }
        }
    }
    for (int number = 0; number < static_cast<int>(lines.size()); ++number) {
        const Line& line = lines[number];
        for (int i = 0, before = 0; i < counts_[axis]; ++i) {
            before += line.facing[i];
            Sample& sample = samples_[index(axis, i, number % counts_[u_axis], number / counts_[u_axis])];
            sample.backs += static_cast<int>(before < 0) + static_cast<int>(line.total - before > 0);
            sample.blocked += static_cast<int>(line.first <= i) + static_cast<int>(line.last > i);
        }
    }
}

std::vector<Space::Air> Space::air(float clearance) const {
    std::vector<Air> air;
    for (const Sample& sample : samples_) {
        if (!sample.is_solid() && sample.gap >= clearance * clearance) {
            air.push_back({sample.point, std::sqrt(sample.gap)});
        }
    }
    return air;
}

bool Space::is_buried(Vec3 point) const {
    const Vec3 at = on_grid(point);
    for (unsigned corner = 0; corner < 8; ++corner) {
        Cell cell{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            cell[axis] = static_cast<int>(std::floor(coordinate(at, axis))) + static_cast<int>(corner >> axis & 1U);
            if (cell[axis] < 0 || cell[axis] >= counts_[axis]) {
                return false;
            }
        }
        if (!samples_[index(cell)].is_solid()) {
            return false;
        }
    }
    return true;
}

}  // namespace spinneret
