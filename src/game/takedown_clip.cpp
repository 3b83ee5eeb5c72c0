#include "game/takedown_clip.hpp"

#include "base/geometry.hpp"

namespace spinneret {

Pose takedown_frame(const TakedownStatus& move) {
    const Vec3 toward = normalized(level(move.victim_feet - move.attacker_feet), unit_axes[2]);
    return {move.attacker_feet, rotation_from_axes(up, cross(up, toward))};
}

std::array<CameraPose, 16> takedown_track(const Pose& frame, float apart, float field_of_view) {
    constexpr float animated_for = 35;  // Degrees.
    std::array<CameraPose, 16> track{};
    for (std::size_t i = 0; i < track.size(); ++i) {
        // From the side, drifting forward with the throw.
        const float share = i / (track.size() - 1.0f);
        const Vec3 target{0, 1.15f, apart * (0.45f + 0.2f * eased(share))};
        const Vec3 boom = rotation_about(up, -112 + 10 * share) * Vec3{0, 1.1f, 5.5f} * (animated_for / field_of_view);
        track[i] = {frame * (target + boom), frame * target};
    }
    return track;
}

AnimatedStrand takedown_strand(const TakedownTuning& tuning, const Pose& frame, float side, float time) {
    constexpr float flight = 0.25f;
    constexpr Vec3 victim_chest{0, 1.3f, 2};
    AnimatedStrand strand;
    // It arrives a moment early, so that it has arrived at the sync point whatever the tick's length.
    strand.reach = time < tuning.release_time + 0.15f
                       ? std::clamp((time - tuning.sync_time + flight + 0.02f) / flight, 0.0f, 1.0f)
                       : 0;
    const Vec3 hand{0.2f * side, 1.3f, 0.55f};
    const Vec3 tip = lerp(hand, victim_chest, strand.reach);
    // It whips as it flies, and is hauled taut by the release.
    const float slack =
        1 - 0.85f * eased((time - tuning.sync_time) / std::max(tuning.release_time - tuning.sync_time, 0.1f));
    for (std::size_t i = 0; i < strand_joints; ++i) {
        const float share = i / (strand_joints - 1.0f);
        const float belly = unit_circle(180 * share).y * slack * strand.reach;
        const Vec2 ripple = unit_circle(540 * share - 900 * time);
        const Vec3 curve{side * (0.14f + 0.04f * ripple.x), 0.06f * ripple.y - 0.05f, 0};
        strand.joints[i] = frame * Pose{lerp(hand, tip, share) + curve * belly};
    }
    return strand;
}

}  // namespace spinneret
