#include "mechanics/claw/claw.hpp"

#include "mechanics/carry/carry.hpp"
#include "mechanics/claw/claw_aim.hpp"
#include "mechanics/claw/reel.hpp"
#include "mechanics/claw/slot.hpp"
#include "mechanics/weave/hold.hpp"
#include "mechanics/web/webs.hpp"

namespace spinneret {
namespace {

void emit_claw(Context& context, EventType type, const PlayerRecord& player, Reason reason = Reason::none) {
    const PartId part = player.claw.anchor.part;
    const PartId named = context.kind(part) == PartKind::limb ? context.leader(part) : part;
    context.emit({type, reason, player.id, named, {}, {player.claw.head, rotation_between(up, player.claw.direction)}});
}

void retract(Claw& claw, Reason reason) {
    claw.phase = ClawPhase::retracting;
    claw.anchor = {};
    claw.reason = reason;
}

void miss(Context& context, PlayerRecord& player, Reason reason) {
    emit_claw(context, EventType::claw_missed, player, reason);
    retract(player.claw, reason);
}

/// Leaves what the head touched in `anchor`, to be settled once every claw has moved.
void extend(Context& context, PlayerRecord& player) {
    const ClawTuning& tuning = context.tuning.claw;
    Claw& claw = player.claw;
    const Ray ray{claw.head, claw.direction, std::clamp(tuning.reach - claw.extended, 0.0f, tuning.speed * context.dt)};
    const Hit hit = sweep_head(context, player, ray);
    claw.extended += ray.length;
    claw.head = hit ? hit.point : along(ray, ray.length);
    if (hit) {
        const Pose into_part = inverse(context.pose(hit.part));
        claw.anchor = {hit.part, into_part * hit.point};
        claw.normal = into_part.rotation * hit.normal;
    } else if (claw.extended >= tuning.reach - 1e-4f) {
        miss(context, player, Reason::no_target);
    }
}

bool has_touched(const PlayerRecord& player) {
    return player.claw.phase == ClawPhase::extending && player.claw.anchor.part;
}

std::uint64_t lot(const Context& context, const PlayerRecord& player) {
    Hasher hasher;
    hasher.mix(context.state.counters.tick);
    hasher.mix(context.state.counters.contests);
    hasher.mix(player.id.value);
    hasher.mix(0);
    return hasher.result();
}

/// Of claws that reach one item in the same tick, lots are drawn; one that has it already keeps it.
void settle_contests(Context& context) {
    bool contested = false;
    for (PlayerRecord& player : context.state.players) {
        if (!has_touched(player) || outcome_of(context, player.claw.anchor.part) != ClawOutcome::fetch) {
            continue;
        }
        const auto beats = [&](const PlayerRecord& rival) {
            return context.leader(rival.claw.anchor.part) == context.leader(player.claw.anchor.part) &&
                   (rival.claw.phase == ClawPhase::fetching ||
                    (has_touched(rival) && lot(context, rival) > lot(context, player)));
        };
        if (std::ranges::any_of(context.state.players, beats)) {
            miss(context, player, Reason::taken);
            contested = true;
        }
    }
    context.state.counters.contests += contested ? 1 : 0;
}

void take_from_others(Context& context, PartId part) {
    const PartId leader = context.leader(part);
    for (PlayerRecord& other : context.state.players) {
        if (other.carry.part == part) {
            drop_carried(context, other, Reason::stolen);
        }
        if (context.leader(other.hold.part) == leader) {
            release(context, other, Reason::stolen);
        }
    }
}

void grip(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    const ClawOutcome outcome = outcome_of(context, claw.anchor.part);
    if (outcome == ClawOutcome::miss) {
        miss(context, player, Reason::no_claw);
        return;
    }
    claw.gripped = true;
    claw.phase = outcome == ClawOutcome::fetch ? ClawPhase::fetching : ClawPhase::pulling;
    emit_claw(context, outcome == ClawOutcome::fetch ? EventType::claw_caught : EventType::claw_latched, player);
    tear_webs_at(context, claw.anchor.part, claw.head, player.id);
    if (outcome == ClawOutcome::fetch) {
        take_from_others(context, claw.anchor.part);
    }
    start_reel(context, player);
}

void drop_catch(Context& context, const Claw& claw) {
    if (claw.phase == ClawPhase::fetching) {
        context.bodies.set_velocity(claw.anchor.part, {}, {});
    }
}

void advance(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    if (claw.phase == ClawPhase::retracting) {
        const Vec3 chest = context.body_of(player).chest;
        // It gains speed, so that it catches up even with a player who is falling.
        const float stride = context.tuning.claw.speed * context.dt * (1 + 0.02f * static_cast<float>(claw.ticks++));
        const bool home = distance(claw.head, chest) <= stride;
        claw.head += capped(chest - claw.head, stride);
        if (home) {
            end_claw(context, player, claw.reason);
        }
    } else if (claw.gripped) {
        const Reason ended = reel(context, player);
        if (ended == Reason::blocked && claw.phase == ClawPhase::fetching) {
            drop_catch(context, claw);
            retract(claw, ended);
        } else if (ended != Reason::none) {
            end_claw(context, player, ended);
        }
    }
}

void control_character(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    CharacterRecord& character = *context.character(player.body);
    if (claw.phase != ClawPhase::idle) {
        character.locked = true;
        character.facing = normalized(level(claw.direction));
    }
    const bool pulled = claw.phase == ClawPhase::pulling || claw.phase == ClawPhase::mantling;
    if (pulled || claw.letting_go) {
        character.driven = true;
        character.gravity_off = pulled;
        character.velocity = claw.velocity;
    }
    if (claw.phase == ClawPhase::idle) {
        claw = {};
    }
}

}  // namespace

void cast_claw(Context& context, PlayerRecord& player) {
    player.claw = {.phase = ClawPhase::extending,
                   .head = context.body_of(player).chest,
                   .direction = claw_direction(context, player)};
    emit_claw(context, EventType::claw_cast, player);
}

void update_claws(Context& context) {
    for (PlayerRecord& player : context.state.players) {
        if (player.claw.phase == ClawPhase::extending) {
            extend(context, player);
        }
    }
    settle_contests(context);
    for (PlayerRecord& player : context.state.players) {
        if (has_touched(player)) {
            grip(context, player);
        }
        if (player.body) {
            advance(context, player);
            control_character(context, player);
        }
    }
}

void end_claw(Context& context, PlayerRecord& player, Reason reason) {
    Claw& claw = player.claw;
    if (claw.phase == ClawPhase::idle) {
        return;
    }
    drop_catch(context, claw);
    emit_claw(context, EventType::claw_ended, player, reason);
    finish_ability(player, claw.gripped || !context.tuning.claw.keep_on_miss);
    const bool pulled = claw.phase == ClawPhase::pulling || claw.phase == ClawPhase::mantling;
    claw = {.velocity = capped(claw.velocity, context.tuning.character.walk_speed), .letting_go = pulled};
}

}  // namespace spinneret
