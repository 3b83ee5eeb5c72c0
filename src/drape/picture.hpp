// Narrows down which stalks are near a point or a triangle.
#pragma once

#include "drape/stalks.hpp"

namespace spinneret {

/// How much higher than for scenery a stalk looks for what the web has caught, m.
inline constexpr float headroom = 0.8f;

/// The stalks as they appear from the apex, on a grid of cells. Most of them appear as one point.
class Picture {
public:
    static constexpr std::size_t wide = 64, deep = 32, cells = wide * deep;
    /// Its first and last cell each way.
    struct Patch {
        std::size_t left, right, top, bottom;
    };

    /// `reach` is how far to the side of a stalk things count. It uses the stalks' work space.
    Picture(const Stalks& stalks, float apex, float reach) : stalks_(stalks) {
        Four3 low = Four3::each(empty_box.min), high = Four3::each(empty_box.max);
        for (std::size_t i = 0; i < stalks_.count; i += 4) {
            const Four3 foot = stalks_.foot.at(i), way = stalks_.way.at(i);
            for (const Four3& end : {foot - way * look_below, foot + way * (Four::at(stalks_.above + i) + headroom)}) {
                low = {lesser(end.x, low.x), lesser(end.y, low.y), lesser(end.z, low.z)};
                high = {greater(end.x, high.x), greater(end.y, high.y), greater(end.z, high.z)};
            }
        }
        for (std::size_t lane = 0; lane < 4; ++lane) {
            bounds = grown(bounds, padded({low[lane], high[lane]}, reach));
        }
        apex_ = std::max(apex, bounds.max.y + 0.3f);
        scale_ = Four(wide, wide, deep, deep) / (across(bounds.max) - across(bounds.min));
        corner_ = across(bounds.min);
    }

    /// Finds the outline of the stretch of each stalk that is in a box, and no more than `lift` under `known`. It is
    /// empty if there is no such stretch.
    void trace(const Box& box, const float* known, float lift) const {
        for (std::size_t i = 0; i < stalks_.count; i += 4) {
            const Four3 foot = stalks_.foot.at(i), way = stalks_.way.at(i);
            Four from = greater(Four::at(known + i) - lift, -look_below), to = Four::at(stalks_.above + i) + headroom;
            const auto clip = [&](Four start, Four rate, float least, float most) {
                const Four a = (least - start) / rate, b = (most - start) / rate;
                from = greater(lesser(a, b), from);
                to = lesser(greater(a, b), to);
            };
            clip(foot.x, way.x, box.min.x, box.max.x);
            clip(foot.y, way.y, box.min.y, box.max.y);
            clip(foot.z, way.z, box.min.z, box.max.z);
            const Four3 bottom = foot + way * from, top = foot + way * to;
            const Four3 a = bottom * (apex_ / (apex_ - bottom.y)), b = top * (apex_ / (apex_ - top.y));
            const std::array edges{lesser(a.x, b.x), greater(a.x, b.x), lesser(a.z, b.z), greater(a.z, b.z)};
            for (std::size_t k = 0; k < edges.size(); ++k) {
                if_less(from, to, edges[k], k % 2 == 0 ? endless : -endless).put(stalks_.work[k] + i);
            }
        }
    }

    /// The point must be no higher than `bounds`.
    [[nodiscard]] float zoom(float height) const { return apex_ / (apex_ - height); }
    /// An outline has the least x, the most x, the least z and the most z.
    [[nodiscard]] Four outline(Vec3 point) const { return across(point) * zoom(point.y); }
    [[nodiscard]] Four outline(std::size_t stalk) const {
        return {stalks_.work[0][stalk], stalks_.work[1][stalk], stalks_.work[2][stalk], stalks_.work[3][stalk]};
    }
    [[nodiscard]] Four outline(const std::array<Vec3, 3>& corners) const {
        if (std::max({corners[0].y, corners[1].y, corners[2].y}) > bounds.max.y) {
            return Four(-1, 1, -1, 1) * endless;
        }
        const Four a = outline(corners[0]), b = outline(corners[1]), c = outline(corners[2]);
        return if_less(Four(0, 1, 0, 1), 0.5f, lesser(lesser(a, b), c), greater(greater(a, b), c));
    }
    /// What lies outside the grid counts as in its outermost cells.
    [[nodiscard]] Patch patch(Four outline) const {
        const Four at = lesser(greater((outline - corner_) * scale_, 0), Four(wide - 1, wide - 1, deep - 1, deep - 1));
        const auto cell = [&](std::size_t lane) { return static_cast<std::size_t>(static_cast<int>(at[lane])); };
        return {cell(0), cell(1), cell(2), cell(3)};
    }

    Box bounds = empty_box;  ///< Of all that a stalk can meet.

private:
    static Four across(Vec3 point) { return {point.x, point.x, point.z, point.z}; }

    const Stalks& stalks_;
    float apex_ = 0;
    Four corner_, scale_;
};

/// Which of the sheet's rows and columns may appear in a patch of the picture, as it was last traced.
class Lookup {
public:
    Lookup(const Stalks& stalks, const Picture& picture) {
        first_.fill({max_sheet_side, max_sheet_side});
        for (std::size_t row = 0; row < stalks.side; ++row) {
            for (std::size_t column = 0, i = row * stalks.stride; column < stalks.stride; column += 4, i += 4) {
                const auto edge = [&](std::size_t side) { return Four::at(stalks.work[side] + i); };
                const Picture::Patch patch =
                    picture.patch({least_of(edge(0)), most_of(edge(1)), least_of(edge(2)), most_of(edge(3))});
                add(0, column, patch.left, patch.right);
                add(1, row, patch.top, patch.bottom);
            }
        }
        for (std::size_t i = 1, j = first_.size() - 1; j > 0; ++i, --j) {
            first_[j - 1] = {std::min(first_[j - 1][0], first_[j][0]), std::min(first_[j - 1][1], first_[j][1])};
            end_[i] = {std::max(end_[i][0], end_[i - 1][0]), std::max(end_[i][1], end_[i - 1][1])};
        }
    }

    /// The first column and one past the last, and the same for rows.
    [[nodiscard]] Picture::Patch stalks_in(const Picture::Patch& patch) const {
        return {first_[patch.left][0], end_[patch.right][0], first_[patch.top][1], end_[patch.bottom][1]};
    }

private:
    void add(std::size_t axis, std::size_t index, std::size_t from, std::size_t to) {
        if (from <= to) {
            first_[to][axis] = std::min(first_[to][axis], index);
            end_[from][axis] = std::max(end_[from][axis], index + 1);
        }
    }

    std::array<std::array<std::size_t, 2>, Picture::wide> first_{}, end_{};
};

}  // namespace spinneret
