// The nearest free snap points between a held cluster and another, against a k-d tree of the other's.
#include "stage.hpp"

#include <nanoflann.hpp>

#include "base/geometry.hpp"

namespace spinneret::bench {
namespace {

constexpr Block block{8, 8, 4};

/// The middles of the block's faces that no link has taken, in its own frame.
struct FreePoints {
    FreePoints() {
        for (int i = 0; i < block.count(); ++i) {
            for (const Vec3 axis : unit_axes) {
                points.insert(points.end(), {block.place(i) + axis * 0.5f, block.place(i) - axis * 0.5f});
            }
        }
        for (int i = 1; i < block.count(); ++i) {
            std::erase(points, lerp(block.place(i), block.place(block.parent(i)), 0.5f));
        }
    }
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const {
        return axis == 0 ? points[i].x : axis == 1 ? points[i].y : points[i].z;
    }
    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const {
        return false;
    }

    std::vector<Vec3> points;
};

/// The tree is built once, in its cluster's frame. The best pair so far bounds each search, and a point that is
/// further than that from the cluster's box is not searched for.
class TreeSearch {
public:
    TreeSearch() {
        for (const Vec3 point : free_.points) {
            bounds_ = grown(bounds_, point);
        }
    }

    [[nodiscard]] float nearest_gap(const Pose& held_in_other, float reach) const {
        const Vec3 x = held_in_other.rotation * unit_axes[0], y = held_in_other.rotation * unit_axes[1],
                   z = held_in_other.rotation * unit_axes[2];
        std::uint32_t index = 0;
        float best = reach * reach;
        for (const Vec3 own : free_.points) {
            const Vec3 point = held_in_other.position + x * own.x + y * own.y + z * own.z;
            if (const Vec3 gap = point - nearest_in(bounds_, point); dot(gap, gap) < best) {
                float squared = 0;
                nanoflann::KNNResultSet<float, std::uint32_t> result(1);
                result.init(&index, &squared);
                squared = best;
                tree_.findNeighbors(result, &point.x, {});
                best = squared;
            }
        }
        return std::sqrt(best);
    }

private:
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, FreePoints>, FreePoints, 3>;

    FreePoints free_;
    Tree tree_{3, free_};
    Box bounds_ = empty_box;
};

}  // namespace

Times snap_search() {
    Scene scene = scene_of("", R"(, "tuning": {"weave": {"max_parts": 512, "max_mass": 20000}})");
    block.add_to(scene, {});
    const std::size_t held = block.add_to(scene, {9, 0, 0});
    const Stage stage(scene);
    require(static_cast<bool>(stage.mechanics().grab({}, stage.part(held))), "the cluster is held");
    const TreeSearch tree;
    const float reach = WeaveTuning{}.snap_distance;
    float degrees = 0;
    return median_of(101, [&] {
        const Vec2 circle = unit_circle(degrees += 7);
        const Pose pose{{8.4f + 0.1f * circle.x, 0.3f * circle.y, 1.3f * circle.x},
                        rotation_about(normalized(Vec3{0.1f, 1, 0.05f}), 2 * circle.y)};
        stage.simulation->bodies().set_pose(stage.part(held), pose);
        std::optional<Ghost> ghost;
        float gap = 0;
        const Times times{time_of_a_tick([&] { ghost = stage.mechanics().nearest_pair({}, reach); }),
                          time_of_a_tick([&] { gap = tree.nearest_gap(pose, reach); })};
        require(ghost && std::abs(distance(ghost->from, ghost->to) - gap) < 1e-3f, "both find the same pair");
        return times;
    });
}

}  // namespace spinneret::bench
