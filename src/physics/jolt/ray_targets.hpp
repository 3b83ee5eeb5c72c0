// The shapes that a packet of rays is cast at all at once. Like Jolt, they are solid, and triangles have two sides.
#pragma once

#include "physics/jolt/ray_packet.hpp"

namespace spinneret {

class BoxTarget {
public:
    BoxTarget(const JPH::Mat44& frame, JPH::Vec3 half_size)
        : middle_(all(frame.GetTranslation())),
          x_(all(frame.GetAxisX())),
          y_(all(frame.GetAxisY())),
          z_(all(frame.GetAxisZ())),
          box_(all(JPH::AABox(-half_size, half_size))) {}

    JPH_INLINE void meet(RayPacket& rays, PartId part) const {
        const auto [entry, from, to] =
            Crossing::of(box_, local(rays.origin - middle_), reciprocal(local(rays.direction)), rays.reach);
        rays.offer(from <= to, from, where(from <= entry.x, x_, where(from <= entry.y, y_, z_)), part);
    }

private:
    [[nodiscard]] JPH_INLINE Vec3Lanes local(const Vec3Lanes& v) const { return {dot(v, x_), dot(v, y_), dot(v, z_)}; }

    Vec3Lanes middle_, x_, y_, z_;
    BoxLanes box_;
};

/// With no length, a sphere.
class CapsuleTarget {
public:
    CapsuleTarget(const JPH::Mat44& frame, float half_length, float radius)
        : middle_(all(frame.GetTranslation())),
          axis_(all(frame.GetAxisY())),
          bottom_(all(-half_length)),
          top_(all(half_length)),
          squared_(all(radius * radius)) {}

    JPH_INLINE void meet(RayPacket& rays, PartId part) const {
        const Lanes zero = all(0);
        const Vec3Lanes start = rays.origin - middle_;
        const Lanes height = dot(start, axis_);
        const Lanes climb = dot(rays.direction, axis_);
        const Vec3Lanes aside = start - axis_ * height;
        const Vec3Lanes across = rays.direction - axis_ * climb;
        const Lanes a = greatest(dot(across, across), all(1e-12f));
        const Lanes b = dot(aside, across);
        const Lanes in_tube = b * b - a * (dot(aside, aside) - squared_);
        // A ray first meets the capsule on the ball that is nearest to where it enters the endless tube.
        const Vec3Lanes from_ball = start - core(height - climb * (b + root(greatest(in_tube, zero))) / a);
        const Lanes ahead = zero - dot(from_ball, rays.direction);
        const Lanes in_ball = ahead * ahead - dot(from_ball, from_ball) + squared_;
        const Lanes distance = ahead - root(greatest(in_ball, zero));
        const Vec3Lanes from_core = start - core(height);
        const Lanes inside = dot(from_core, from_core) <= squared_;
        rays.offer(inside | (zero <= least(in_ball, distance)), where(inside, zero, distance),
                   from_ball + rays.direction * distance, part);
    }

private:
    [[nodiscard]] JPH_INLINE Vec3Lanes core(Lanes height) const {
        return axis_ * least(greatest(height, bottom_), top_);
    }

    Vec3Lanes middle_, axis_;
    Lanes bottom_, top_, squared_;
};

/// As many triangles as Jolt hands over at once. They lie close together.
class TrianglesTarget {
public:
    static constexpr int capacity = 64;
    /// One is spare, because a corner is read as four numbers.
    using Corners = std::array<JPH::Float3, 3 * capacity + 1>;

    TrianglesTarget(Corners& corners, std::size_t count) : used_((count + lane_count - 1) / lane_count) {
        std::fill_n(&corners[3 * count], 3 * (lane_count * used_ - count) + 1, corners[0]);
        const Vec3Lanes margin = all(JPH::Vec3::sReplicate(culling_margin));
        BoxLanes whole = all(JPH::AABox());
        for (std::size_t i = 0; i < used_; ++i) {
            const Vec3Lanes a = every_third(&corners[3 * lane_count * i]);
            const Vec3Lanes b = every_third(&corners[3 * lane_count * i + 1]);
            const Vec3Lanes c = every_third(&corners[3 * lane_count * i + 2]);
            batches_[i] = {a,
                           b - a,
                           a - c,
                           cross(b - a, a - c),
                           {least(least(a, b), c) - margin, greatest(greatest(a, b), c) + margin}};
            whole = whole.with(batches_[i].bounds);
        }
        bounds = whole.whole();
        box_ = all(bounds);
    }

    JPH_INLINE void meet(RayPacket& rays, PartId part) const {
        JPH::AABox pieces;
        if (!rays.clip(box_, pieces)) {
            return;
        }
        const BoxLanes reached = all(pieces);
        std::uint64_t near = 0;
        for (std::size_t i = 0; i < used_; ++i) {
            near |= std::uint64_t{batches_[i].bounds.touching(reached)} << i * lane_count;
        }
        Lanes nearest = all(FLT_MAX);
        Vec3Lanes outward = rays.normal;
        for (; near != 0; near &= near - 1) {
            const auto index = static_cast<std::size_t>(std::countr_zero(near));
            const Batch& batch = batches_[index / lane_count];
            const std::size_t lane = index % lane_count;
            const Vec3Lanes normal = batch.normal.spread(lane);
            const Vec3Lanes to_corner = batch.corner.spread(lane) - rays.origin;
            const Vec3Lanes turn = cross(to_corner, rays.direction);
            const Lanes scale = all(1) / dot(normal, rays.direction);
            const Lanes u = dot(turn, batch.last_edge.spread(lane)) * scale;
            const Lanes v = dot(turn, batch.first_edge.spread(lane)) * scale;
            const Lanes distance = dot(normal, to_corner) * scale;
            // Triangles overlap by a hair, so that no ray slips through a seam. One along the plane has no distance.
            const Lanes hit =
                (all(-1e-5f) <= least(least(u, v), all(1) - u - v)) & (all(0) <= distance) & (distance < nearest);
            nearest = where(hit, distance, nearest);
            outward = where(hit, normal, outward);
        }
        rays.offer(nearest < all(FLT_MAX), nearest, outward, part);
    }

    JPH::AABox bounds;

private:
    struct Batch {
        Vec3Lanes corner, first_edge, last_edge, normal;
        BoxLanes bounds;
    };

    static JPH_INLINE Vec3Lanes every_third(const JPH::Float3* first) {
        return Vec3Lanes::of(transposed([&](std::size_t lane) {
            return JPH::Vec4::sLoadFloat4(reinterpret_cast<const JPH::Float4*>(first + 3 * lane));
        }));
    }

    std::size_t used_;
    BoxLanes box_;
    std::array<Batch, capacity / lane_count> batches_;
};

}  // namespace spinneret
