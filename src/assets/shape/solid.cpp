// Colliders and snap points from a shape.
#include <stdexcept>

#include "assets/limits.hpp"
#include "assets/shape/shape.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

void check_range(std::span<const Vec3> points) {
    const auto is_near = [](Vec3 p) {
        return finite(p) && nearest_in(box_around({}, file_limits::coordinate), p) == p;
    };
    if (!std::ranges::all_of(points, is_near)) {
        throw std::range_error("its shape reaches further than 100 km");
    }
}

/// A cone, or with `has_caps` a capsule, along Y.
std::vector<Vec3> round_points(const NodeCollider& shape, bool has_caps) {
    constexpr int sides = 16;
    std::vector<Vec3> points;
    for (const float end : {-1.0f, 1.0f}) {
        const float radius = end < 0 ? shape.bottom_radius : shape.top_radius;
        for (int ring = 0; ring <= (has_caps ? 4 : 0); ++ring) {
            const Vec2 rise = unit_circle(22.5f * ring);
            for (int side = 0; side < sides; ++side) {
                const Vec2 round = unit_circle(360.0f * side / sides);
                points.push_back(Vec3{round.x * rise.x, end * rise.y, round.y * rise.x} * radius +
                                 up * (end * shape.height / 2));
            }
        }
    }
    return points;
}

class SolidBuilder {
public:
    /// `thinnest` is the least size of a box or a sphere.
    SolidBuilder(float thinnest, bool is_terrain) : thinnest_(thinnest), is_terrain_(is_terrain) {}

    void add(const GivenCollider& given) {
        using Kind = NodeCollider::Kind;
        const Kind kind = given.collider.kind;
        if (kind == Kind::hull || kind == Kind::mesh) {
            const Triangles triangles = triangles_of(given.meshes);
            check_range(triangles.points);
            if (kind == Kind::mesh && is_terrain_) {
                solid.geometry.colliders.push_back(
                    {.kind = Collider::Kind::mesh, .points = triangles.points, .indices = triangles.indices});
                points_.insert(points_.end(), triangles.points.begin(), triangles.points.end());
            } else {
                add(kind == Kind::hull ? std::vector{solid_hull(triangles.points)} : decompose(triangles));
            }
            return;
        }
        std::vector<Vec3> points = kind == Kind::box ? unit_cube()->meshes[0].primitives[0].positions
                                                     : round_points(given.collider, kind != Kind::cylinder);
        const glm::mat4 transform = given.transform * matrix_of(Pose{}, given.collider.size);
        for (Vec3& point : points) {
            point = moved_by(transform, point);
        }
        check_range(points);
        if (add_exactly(given.collider, transform, given.is_round)) {
            points_.insert(points_.end(), points.begin(), points.end());
        } else {
            add(std::vector{solid_hull(points)});
        }
    }

    void add(const std::vector<Hull>& hulls) {
        for (const Hull& hull : hulls) {
            if (!hull.points.empty()) {
                solid.geometry.colliders.push_back({.kind = Collider::Kind::hull, .points = hull.points});
                solid.volume += hull.volume;
                points_.insert(points_.end(), hull.points.begin(), hull.points.end());
            }
        }
    }

    /// Points on the outside of the colliders so far.
    [[nodiscard]] const std::vector<Vec3>& points() const { return points_; }

    Solid solid;

private:
    /// False where the transform or the sizes leave no plain box, sphere, capsule or cylinder.
    bool add_exactly(const NodeCollider& shape, const glm::mat4& matrix, bool is_round) {
        const Transform parts = transform_of(matrix);
        const Vec3 size{std::abs(parts.scale.x), parts.scale.y, parts.scale.z};
        Collider collider{.pose = {parts.translation, parts.rotation}};
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 column = column_of(matrix, axis);
            if (length(without(column, parts.rotation * unit_axes[axis])) > 1e-4f * length(column)) {
                return false;
            }
        }
        if (shape.kind == NodeCollider::Kind::box) {
            collider.half_size = highest(size, {thinnest_, thinnest_, thinnest_}) / 2;
            solid.volume += 8 * collider.half_size.x * collider.half_size.y * collider.half_size.z;
        } else if (shape.kind != NodeCollider::Kind::cylinder && shape.top_radius == shape.bottom_radius &&
                   distance(size, {size.x, size.x, size.x}) < 1e-4f * size.x) {
            collider.kind = shape.height > 0 ? Collider::Kind::capsule : Collider::Kind::sphere;
            collider.radius = std::max(shape.top_radius * size.x, thinnest_ / 2);
            collider.half_length = shape.height * size.x / 2;
            solid.volume +=
                pi * collider.radius * collider.radius * (collider.radius * 4 / 3 + 2 * collider.half_length);
        } else if (is_round && shape.kind == NodeCollider::Kind::cylinder && shape.top_radius == shape.bottom_radius &&
                   std::abs(size.x - size.z) < 1e-4f * size.x) {
            collider.kind = Collider::Kind::cylinder;
            collider.radius = std::max(shape.top_radius * size.x, thinnest_ / 2);
            collider.half_length = std::max(shape.height * size.y, thinnest_) / 2;
            solid.volume += pi * collider.radius * collider.radius * 2 * collider.half_length;
        } else {
            return false;
        }
        solid.geometry.colliders.push_back(collider);
        return true;
    }

    float thinnest_;
    bool is_terrain_;
    std::vector<Vec3> points_;
};

/// Where the file's colliders are not the size of what is drawn, faces must still meet at the colliders.
void move_onto(std::vector<SnapPoint>& snap_points, std::span<const Vec3> outside) {
    for (SnapPoint& point : snap_points) {
        const Vec3 furthest = std::ranges::max(outside, {}, [&](Vec3 p) { return dot(p, point.normal); });
        point.position += point.normal * dot(furthest - point.position, point.normal);
    }
}

std::vector<SnapPoint> generated_snap_points(const Shape& shape, const Triangles& look, std::span<const Vec3> outside) {
    if (look.points.empty()) {
        const Box box = bounds_of(outside);
        const Triangles stand_in = triangles_of({{unit_cube(), 0, matrix_of(Pose{center(box)}, box.max - box.min)}});
        return SnapPointJob{stand_in.points, stand_in.indices}.run();
    }
    std::vector<SnapPoint> points = SnapPointJob{look.points, look.indices}.run();
    if (!shape.colliders.empty() && !shape.visuals[0].model->file.empty()) {
        move_onto(points, outside);
    }
    return points;
}

}  // namespace

Solid make_solid(const Shape& shape, Role role) {
    Triangles look = triangles_of(shape.visuals);
    check_range(look.points);
    SolidBuilder builder(role == Role::weaveable || role == Role::collectible ? min_thickness : 0.001f,
                         role == Role::terrain);
    Geometry& geometry = builder.solid.geometry;
    const bool is_mesh = role == Role::terrain && !look.points.empty() && !shape.visuals[0].model->file.empty();
    if (is_solid(role) && !is_mesh) {
        for (const GivenCollider& collider : shape.colliders) {
            builder.add(collider);
        }
        if (geometry.colliders.empty() && !look.points.empty()) {
            builder.add(decompose(look));
        }
    }
    geometry.bounds = grown(bounds_of(look.points), bounds_of(builder.points()));
    if (geometry.bounds.min.x > geometry.bounds.max.x) {
        geometry.bounds = box_around({}, 1);
    } else if (is_mesh) {
        geometry.colliders.push_back(
            {.kind = Collider::Kind::mesh, .points = std::move(look.points), .indices = std::move(look.indices)});
    } else if (role == Role::weaveable && !geometry.colliders.empty()) {
        geometry.snap_points =
            shape.snap_points ? *shape.snap_points : generated_snap_points(shape, look, builder.points());
        if (std::ranges::any_of(shape.snap_joints,
                                [](const JointSettings& joint) { return joint != JointSettings{}; })) {
            geometry.snap_joints = shape.snap_joints;
        }
        const Vec3 half = highest(half_size(geometry.bounds), Vec3{1, 1, 1} * (min_thickness / 2));
        geometry.bounds = grown(geometry.bounds, Box{center(geometry.bounds) - half, center(geometry.bounds) + half});
    }
    return std::move(builder.solid);
}

}  // namespace spinneret
