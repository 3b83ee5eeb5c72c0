// One ray in each lane, with its nearest hit so far.
#pragma once

#include "physics/jolt/lane_geometry.hpp"

#include <bit>

namespace spinneret {

/// Boxes that only cull are this much larger, so that rounding loses no hit, m.
inline constexpr float culling_margin = 1e-3f;

template <class Visit>
JPH_INLINE void for_bits(std::uint64_t set, Visit visit) {
    for (; set != 0; set &= set - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(set)));
    }
}

/// How far along each ray is inside a box: nowhere if `from` is past `to`.
struct Crossing {
    Vec3Lanes entry;  ///< Into the space between each pair of faces.
    Lanes from, to;

    static JPH_INLINE Crossing of(const BoxLanes& box, const Vec3Lanes& origin, const Vec3Lanes& inverse, Lanes reach) {
        const Vec3Lanes low = (box.min - origin) * inverse;
        const Vec3Lanes high = (box.max - origin) * inverse;
        const Vec3Lanes in = least(low, high);
        const Vec3Lanes out = greatest(low, high);
        return {in, greatest(greatest(in.x, in.y), greatest(in.z, all(0))),
                least(least(out.x, out.y), least(out.z, reach))};
    }
};

struct RayPacket {
    Vec3Lanes origin, direction, inverse;
    Lanes reach;       ///< Negative in a lane that has no ray.
    Vec3Lanes normal;  ///< Of any length, and to either side.
    Lanes part;        ///< The bits of its id, or `no_part`.

    /// Above every id.
    static constexpr std::uint32_t no_part = 1U << 31U;

    /// The bounds of the pieces of the rays that lie in the box. False if there are none.
    [[nodiscard]] JPH_INLINE bool clip(const BoxLanes& box, JPH::AABox& pieces) const {
        const Crossing crossing = Crossing::of(box, origin, inverse, reach);
        const Lanes inside = crossing.from <= crossing.to;
        if (bits(inside) == 0) {
            return false;
        }
        const Vec3Lanes a = origin + direction * crossing.from;
        const Vec3Lanes b = origin + direction * crossing.to;
        pieces = BoxLanes{where(inside, least(a, b), box.max), where(inside, greatest(a, b), box.min)}.whole();
        return true;
    }

    /// Keeps the hits that are nearer, or as near and on a lower id.
    JPH_INLINE void offer(Lanes hit, Lanes distance, const Vec3Lanes& outward, PartId what) {
        const JPH::UVec4 id = JPH::UVec4::sReplicate(what.value);
        const Lanes lower = Lanes::of((id - part.low().ReinterpretAsInt()).ReinterpretAsFloat(),
                                      (id - part.high().ReinterpretAsInt()).ReinterpretAsFloat());
        const Lanes nearer = hit & ((distance < reach) | ((distance <= reach) & lower));
        reach = where(nearer, distance, reach);
        normal = where(nearer, outward, normal);
        part = where(nearer, Lanes::of(id.ReinterpretAsFloat(), id.ReinterpretAsFloat()), part);
    }
};

}  // namespace spinneret
