// Four floats at a time. Each lane rounds as a lone float does, so the results are the same on every processor.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "spinneret/math.hpp"

namespace spinneret {

struct Four {
#ifdef __GNUC__
    using Lanes = float __attribute__((vector_size(16)));
#else
    using Lanes = std::array<float, 4>;
#endif
    Lanes lanes;

    Four() = default;
    Four(Lanes all) : lanes(all) {}
    Four(float a, float b, float c, float d) : lanes{a, b, c, d} {}
    Four(float each) : Four(each, each, each, each) {}

    static Four at(const float* first) {
        Four four;
        std::memcpy(&four.lanes, first, sizeof four.lanes);
        return four;
    }
    void put(float* first) const { std::memcpy(first, &lanes, sizeof lanes); }
    float operator[](std::size_t lane) const { return lanes[lane]; }
};

template <class Operation, class... Fours>
Four lanewise(Operation operation, Fours... fours) {
#ifdef __GNUC__
    return operation(fours.lanes...);
#else
    return {operation(fours[0]...), operation(fours[1]...), operation(fours[2]...), operation(fours[3]...)};
#endif
}

// clang-format off
inline Four operator+(Four a, Four b) { return lanewise([](auto x, auto y) { return x + y; }, a, b); }
inline Four operator-(Four a, Four b) { return lanewise([](auto x, auto y) { return x - y; }, a, b); }
inline Four operator*(Four a, Four b) { return lanewise([](auto x, auto y) { return x * y; }, a, b); }
inline Four operator/(Four a, Four b) { return lanewise([](auto x, auto y) { return x / y; }, a, b); }
/// `a < b ? yes : no`, so a NaN gives `no`.
inline Four if_less(Four a, Four b, Four yes, Four no) {
    return lanewise([](auto x, auto y, auto p, auto q) { return x < y ? p : q; }, a, b, yes, no);
}
// clang-format on
inline Four lesser(Four a, Four b) { return if_less(a, b, a, b); }
inline Four greater(Four a, Four b) { return if_less(b, a, a, b); }
inline Four square_root(Four a) { return {std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])}; }
inline float least_of(Four a) { return std::min(std::min(a[0], a[2]), std::min(a[1], a[3])); }
inline float most_of(Four a) { return std::max(std::max(a[0], a[2]), std::max(a[1], a[3])); }

inline Four lanes_of(Vec3 point) { return {point.x, point.y, point.z, 0}; }
inline Vec3 point_in(Four lanes) { return {lanes[0], lanes[1], lanes[2]}; }

/// Four vectors.
struct Four3 {
    Four x, y, z;

    static Four3 each(Vec3 v) { return {v.x, v.y, v.z}; }
    Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

inline Four3 operator+(const Four3& a, const Four3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Four3 operator-(const Four3& a, const Four3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Four3 operator*(const Four3& a, Four b) { return {a.x * b, a.y * b, a.z * b}; }
inline Four dots(const Four3& a, const Four3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Four3 crosses(const Four3& a, const Four3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Four3 if_less(Four a, Four b, const Four3& yes, const Four3& no) {
    return {if_less(a, b, yes.x, no.x), if_less(a, b, yes.y, no.y), if_less(a, b, yes.z, no.z)};
}

/// Vectors that are stored as three lists of numbers.
struct Columns3 {
    float *x = nullptr, *y = nullptr, *z = nullptr;

    [[nodiscard]] Four3 at(std::size_t i) const { return {Four::at(x + i), Four::at(y + i), Four::at(z + i)}; }
    void put(std::size_t i, const Four3& four) const {
        four.x.put(x + i);
        four.y.put(y + i);
        four.z.put(z + i);
    }
    Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
};

}  // namespace spinneret
