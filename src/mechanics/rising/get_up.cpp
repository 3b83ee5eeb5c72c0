#include "spinneret/get_up.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr std::size_t most_limbs = 64;

float bottom_of(std::span<const GetUpLimb> limbs, std::span<const Pose> poses) {
    float bottom = endless;
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        const float reach = std::abs((poses[i].rotation * up).y) * limbs[i].half_length + limbs[i].radius;
        bottom = std::min(bottom, poses[i].position.y - reach);
    }
    return bottom;
}

}  // namespace

bool GetUpJob::run() const {
    const std::size_t count = limbs.size();
    if (count > most_limbs || lying.size() != count || animated.size() != count || out.size() != count) {
        return false;
    }
    const float t = std::clamp(share, 0.0f, 1.0f);
    std::array<Pose, most_limbs> blended;
    for (std::size_t i = 0; i < count; ++i) {
        const GetUpLimb& limb = limbs[i];
        if (limb.parent >= static_cast<int>(i) || (limb.parent < 0 && i > 0)) {
            return false;
        }
        const Pose joint{i == 0 ? Vec3{} : limb.joint};
        const auto of_parent = [&](std::span<const Pose> poses) { return i == 0 ? Pose{} : poses[limb.parent]; };
        const auto relative = [&](std::span<const Pose> poses) { return inverse(of_parent(poses)) * poses[i] * joint; };
        blended[i] = of_parent(blended) * lerp(relative(lying), relative(animated), t) * inverse(joint);
    }
    const float bottom = bottom_of(limbs, lying) * (1 - t) + bottom_of(limbs, animated) * t;
    const Vec3 lift = up * (bottom - bottom_of(limbs, blended));
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = {blended[i].position + lift, normalized(blended[i].rotation)};
    }
    return true;
}

}  // namespace spinneret
