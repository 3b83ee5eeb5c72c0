// Vectors and boxes, one in each lane.
#pragma once

#include "physics/jolt/lanes.hpp"

#include <array>
#include <cfloat>

namespace spinneret {

/// The four numbers of `row(N)` become lane N of the four results.
template <class RowOf>
JPH_INLINE std::array<Lanes, 4> transposed(RowOf row) {
    const JPH::Mat44 low = JPH::Mat44(row(0), row(1), row(2), row(3)).Transposed();
    const JPH::Mat44 high = JPH::Mat44(row(4), row(5), row(6), row(7)).Transposed();
    return {Lanes::of(low.GetColumn4(0), high.GetColumn4(0)), Lanes::of(low.GetColumn4(1), high.GetColumn4(1)),
            Lanes::of(low.GetColumn4(2), high.GetColumn4(2)), Lanes::of(low.GetColumn4(3), high.GetColumn4(3))};
}

struct Vec3Lanes {
    Lanes x, y, z;

    static JPH_INLINE Vec3Lanes of(const std::array<Lanes, 4>& lanes) { return {lanes[0], lanes[1], lanes[2]}; }
    /// One lane's vector in all.
    [[nodiscard]] JPH_INLINE Vec3Lanes spread(std::size_t lane) const {
        return {all(lane_of(x, lane)), all(lane_of(y, lane)), all(lane_of(z, lane))};
    }
};

JPH_INLINE Vec3Lanes all(JPH::Vec3 v) { return {all(v.GetX()), all(v.GetY()), all(v.GetZ())}; }
JPH_INLINE Vec3Lanes operator+(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
JPH_INLINE Vec3Lanes operator-(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
JPH_INLINE Vec3Lanes operator*(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
JPH_INLINE Vec3Lanes operator*(const Vec3Lanes& a, Lanes b) { return {a.x * b, a.y * b, a.z * b}; }
JPH_INLINE Vec3Lanes least(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)};
}
JPH_INLINE Vec3Lanes greatest(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {greatest(a.x, b.x), greatest(a.y, b.y), greatest(a.z, b.z)};
}
JPH_INLINE Vec3Lanes where(Lanes mask, const Vec3Lanes& then, const Vec3Lanes& otherwise) {
    return {where(mask, then.x, otherwise.x), where(mask, then.y, otherwise.y), where(mask, then.z, otherwise.z)};
}
JPH_INLINE Lanes dot(const Vec3Lanes& a, const Vec3Lanes& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
JPH_INLINE Vec3Lanes cross(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// Finite also where a component is zero.
JPH_INLINE Vec3Lanes reciprocal(const Vec3Lanes& v) {
    const Vec3Lanes squares = v * v;
    const Lanes tiny = all(1e-18f);
    return {all(1) / where(squares.x < tiny * tiny, tiny, v.x), all(1) / where(squares.y < tiny * tiny, tiny, v.y),
            all(1) / where(squares.z < tiny * tiny, tiny, v.z)};
}

struct BoxLanes {
    Vec3Lanes min, max;

    /// Of all lanes.
    [[nodiscard]] JPH_INLINE JPH::AABox whole() const {
        return {fold(min, [](JPH::Vec4 a, JPH::Vec4 b) { return JPH::Vec4::sMin(a, b); }),
                fold(max, [](JPH::Vec4 a, JPH::Vec4 b) { return JPH::Vec4::sMax(a, b); })};
    }
    [[nodiscard]] JPH_INLINE BoxLanes with(const BoxLanes& other) const {
        return {least(min, other.min), greatest(max, other.max)};
    }
    /// Bit N is for lane N.
    [[nodiscard]] JPH_INLINE std::uint32_t touching(const BoxLanes& other) const {
        const Vec3Lanes gap = greatest(min, other.min) - least(max, other.max);
        return bits(greatest(greatest(gap.x, gap.y), gap.z) <= all(0));
    }

private:
    template <class Pick>
    static JPH_INLINE JPH::Vec3 fold(const Vec3Lanes& v, Pick pick) {
        const JPH::Vec4 z = pick(v.z.low(), v.z.high());
        const JPH::Mat44 four = JPH::Mat44(pick(v.x.low(), v.x.high()), pick(v.y.low(), v.y.high()), z, z).Transposed();
        return JPH::Vec3(
            pick(pick(four.GetColumn4(0), four.GetColumn4(1)), pick(four.GetColumn4(2), four.GetColumn4(3))));
    }
};

JPH_INLINE BoxLanes all(const JPH::AABox& box) { return {all(box.mMin), all(box.mMax)}; }

}  // namespace spinneret
