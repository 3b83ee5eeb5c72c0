// The state of one web, apart from its blanket.
#pragma once

#include "base/timer.hpp"
#include "control/context.hpp"

namespace spinneret {

/// What a web was shot at. A familiar counts as a player.
enum class Prey : std::uint32_t { surface, prop, standing_enemy, ragdoll, player, hung_ragdoll };

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
struct Web {
    WebId id;
    ActorId shooter;
    std::uint32_t blanket = 0;  ///< An index into the blankets.
    Prey prey = Prey::surface;
    PartId target, surface;
    Pose backing;    ///< In the surface's frame: a point of it, with +Y out of it.
    PartId carrier;  ///< What the frame moves with while it settles; null if it is worked out anew each tick.
    Pose frame;      ///< In the carrier's frame.
    Vec3 shot_from;
    /// Of a thrown enemy, in its pelvis's frame; zero if the host did not say. Of a hung one, the way from the
    /// backing to where its pelvis is hoisted.
    Vec3 front;
    float depth = 0;  ///< Replaces `WebTuning::depth` if it is greater: a thick target needs more.
    Timer age;
    float lifetime = 0;   ///< Set when its shooter is removed, whose tuning goes with it, s.
    float pressing = 0;   ///< Time left of throwing a ragdoll against its wall, or of hoisting it, s.
    Timer grounded;       ///< Since a ragdoll that is not tied yet touched down.
    Timer strained;       ///< How long a hold has been pulling on it.
    float struggled = 0;  ///< How much a player has taken off the time that it holds them, s.
    std::uint32_t tie_count = 0;
    std::array<TieId, ties_per_web> ties{};  ///< Each from what is held down to what holds it. Null once untied.
};
#pragma GCC diagnostic pop

/// A web goes by its shooter's tuning.
inline const WebTuning& tuning_of(const Context& context, const Web& web) {
    return context.tuning_of(web.shooter.part).web;
}

/// It lies on its target alone. On one that walks or swings away, a joint that lay on the ground would be left behind.
inline bool wraps_its_target(const Web& web) { return web.prey >= Prey::standing_enemy && web.prey != Prey::ragdoll; }

inline bool is_player_or_familiar(const Context& context, PartId part) {
    const PartKind kind = context.kind(part);
    return kind == PartKind::player || kind == PartKind::familiar;
}

}  // namespace spinneret
