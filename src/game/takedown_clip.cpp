#include "game/takedown_clip.hpp"

#include "base/geometry.hpp"

namespace spinneret {

namespace {

/// What differs between the moves.
struct Style {
    float yaw, drift;    ///< Of the camera, degrees.
    float height;        ///< Of the camera over its target, m.
    float follow;        ///< How far the target goes with the victim, as a share of their distance.
    float spread, arch;  ///< Of the strands, m.
};
constexpr std::array<Style, takedown_moves.size()> styles{{{-112, 10, 1.1f, 0.2f, 0.14f, -0.05f},
                                                           {-62, -8, 0.5f, -0.1f, 0.06f, 0.12f},
                                                           {-125, 14, 0.2f, -0.15f, 0.2f, 0.2f}}};

}  // namespace

Pose takedown_frame(const TakedownStatus& move) {
    const Vec3 toward = normalized(level(move.victim_feet - move.attacker_feet), unit_axes[2]);
    return {move.attacker_feet, rotation_from_axes(up, cross(up, toward))};
}

std::array<CameraPose, 16> takedown_track(const TakedownStatus& move, float field_of_view) {
    const Style& style = styles[move.move];
    const Pose frame = takedown_frame(move);
    const float apart = length(level(move.victim_feet - move.attacker_feet));
    constexpr float animated_for = 35;  // Degrees.
    std::array<CameraPose, 16> track{};
    for (std::size_t i = 0; i < track.size(); ++i) {
        // From the side, drifting with the victim.
        const float share = i / (track.size() - 1.0f);
        const Vec3 target{0, 1.15f, apart * (0.45f + style.follow * eased(share))};
        const Vec3 boom = rotation_about(up, style.yaw + style.drift * share) * Vec3{0, style.height, 5.5f} *
                          (animated_for / field_of_view);
        track[i] = {frame * (target + boom), frame * target};
    }
    return track;
}

AnimatedStrand takedown_strand(const TakedownStatus& move, float side) {
    const Style& style = styles[move.move];
    const Pose frame = takedown_frame(move);
    const float time = move.time;
    constexpr float flight = 0.25f;
    constexpr Vec3 victim_chest{0, 1.3f, 2};
    AnimatedStrand strand;
    // It arrives a moment early, so that it has arrived at the sync point whatever the tick's length.
    strand.reach = time < move.release_time + 0.15f
                       ? std::clamp((time - move.sync_time + flight + 0.02f) / flight, 0.0f, 1.0f)
                       : 0;
    const Vec3 hand{0.2f * side, 1.3f, 0.55f};
    const Vec3 tip = lerp(hand, victim_chest, strand.reach);
    // It whips as it flies, and is hauled taut by the release.
    const float slack = 1 - 0.85f * eased((time - move.sync_time) / std::max(move.release_time - move.sync_time, 0.1f));
    for (std::size_t i = 0; i < strand_joints; ++i) {
        const float share = i / (strand_joints - 1.0f);
        const float belly = unit_circle(180 * share).y * slack * strand.reach;
        const Vec2 ripple = unit_circle(540 * share - 900 * time);
        const Vec3 curve{side * (style.spread + 0.04f * ripple.x), 0.06f * ripple.y + style.arch, 0};
        strand.joints[i] = frame * Pose{lerp(hand, tip, share) + curve * belly};
    }
    return strand;
}

}  // namespace spinneret
