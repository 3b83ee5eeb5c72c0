// Eight numbers at a time: one AVX register where Jolt is built for those, and else two of its own vectors.
// Both give the same bits.
#pragma once

#include "physics/jolt/convert.hpp"

namespace spinneret {

inline constexpr std::size_t lane_count = 8;

#ifdef JPH_USE_AVX2

/// As a mask, only the top bit of each lane counts.
struct Lanes {
    __m256 value;

    static JPH_INLINE Lanes of(JPH::Vec4 low, JPH::Vec4 high) { return {_mm256_set_m128(high.mValue, low.mValue)}; }
    [[nodiscard]] JPH_INLINE JPH::Vec4 low() const { return _mm256_castps256_ps128(value); }
    [[nodiscard]] JPH_INLINE JPH::Vec4 high() const { return _mm256_extractf128_ps(value, 1); }
};

JPH_INLINE Lanes all(float value) { return {_mm256_set1_ps(value)}; }
JPH_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator/(Lanes a, Lanes b) { return {_mm256_div_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm256_or_ps(a.value, b.value)}; }
JPH_INLINE Lanes operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ)}; }
JPH_INLINE Lanes operator<=(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LE_OQ)}; }
JPH_INLINE Lanes least(Lanes a, Lanes b) { return {_mm256_min_ps(a.value, b.value)}; }
JPH_INLINE Lanes greatest(Lanes a, Lanes b) { return {_mm256_max_ps(a.value, b.value)}; }
JPH_INLINE Lanes root(Lanes a) { return {_mm256_sqrt_ps(a.value)}; }
JPH_INLINE Lanes where(Lanes mask, Lanes then, Lanes otherwise) {
    return {_mm256_blendv_ps(otherwise.value, then.value, mask.value)};
}
/// Bit N is for lane N.
JPH_INLINE std::uint32_t bits(Lanes mask) { return static_cast<std::uint32_t>(_mm256_movemask_ps(mask.value)); }

#else

struct Lanes {
    JPH::Vec4 first, second;

    static JPH_INLINE Lanes of(JPH::Vec4 low, JPH::Vec4 high) { return {low, high}; }
    [[nodiscard]] JPH_INLINE JPH::Vec4 low() const { return first; }
    [[nodiscard]] JPH_INLINE JPH::Vec4 high() const { return second; }
};

JPH_INLINE Lanes all(float value) { return {JPH::Vec4::sReplicate(value), JPH::Vec4::sReplicate(value)}; }
JPH_INLINE Lanes operator+(Lanes a, Lanes b) { return {a.first + b.first, a.second + b.second}; }
JPH_INLINE Lanes operator-(Lanes a, Lanes b) { return {a.first - b.first, a.second - b.second}; }
JPH_INLINE Lanes operator*(Lanes a, Lanes b) { return {a.first * b.first, a.second * b.second}; }
JPH_INLINE Lanes operator/(Lanes a, Lanes b) { return {a.first / b.first, a.second / b.second}; }
JPH_INLINE Lanes operator&(Lanes a, Lanes b) {
    return {JPH::Vec4::sAnd(a.first, b.first), JPH::Vec4::sAnd(a.second, b.second)};
}
JPH_INLINE Lanes operator|(Lanes a, Lanes b) {
    return {JPH::Vec4::sOr(a.first, b.first), JPH::Vec4::sOr(a.second, b.second)};
}
JPH_INLINE Lanes operator<(Lanes a, Lanes b) {
    return {JPH::Vec4::sLess(a.first, b.first).ReinterpretAsFloat(),
            JPH::Vec4::sLess(a.second, b.second).ReinterpretAsFloat()};
}
JPH_INLINE Lanes operator<=(Lanes a, Lanes b) {
    return {JPH::Vec4::sLessOrEqual(a.first, b.first).ReinterpretAsFloat(),
            JPH::Vec4::sLessOrEqual(a.second, b.second).ReinterpretAsFloat()};
}
JPH_INLINE Lanes least(Lanes a, Lanes b) {
    return {JPH::Vec4::sMin(a.first, b.first), JPH::Vec4::sMin(a.second, b.second)};
}
JPH_INLINE Lanes greatest(Lanes a, Lanes b) {
    return {JPH::Vec4::sMax(a.first, b.first), JPH::Vec4::sMax(a.second, b.second)};
}
JPH_INLINE Lanes root(Lanes a) { return {a.first.Sqrt(), a.second.Sqrt()}; }
JPH_INLINE Lanes where(Lanes mask, Lanes then, Lanes otherwise) {
    return {JPH::Vec4::sSelect(otherwise.first, then.first, mask.first.ReinterpretAsInt()),
            JPH::Vec4::sSelect(otherwise.second, then.second, mask.second.ReinterpretAsInt())};
}
JPH_INLINE std::uint32_t bits(Lanes mask) {
    return static_cast<std::uint32_t>(mask.first.GetSignBits() | mask.second.GetSignBits() << 4);
}

#endif

JPH_INLINE float lane_of(const Lanes& lanes, std::size_t lane) {
    float value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(&lanes) + lane * sizeof value, sizeof value);
    return value;
}

}  // namespace spinneret
