#include "mechanics/claw/claw.hpp"

#include "control/drive.hpp"
#include "mechanics/claw/claw_aim.hpp"
#include "mechanics/claw/reel.hpp"

namespace spinneret {
namespace {

void emit_claw(Context& context, EventType type, const Cast& cast, Reason reason = Reason::none) {
    context.emit(cast.actor, {.type = type,
                              .reason = reason,
                              .part = context.name_of(cast.anchor.part),
                              .pose = {cast.head, rotation_between(up, cast.direction)}});
}

void retract(Cast& cast, Reason reason) {
    cast.phase = ClawPhase::retracting;
    cast.anchor = {};
    cast.reason = reason;
}

void miss(Context& context, Cast& cast, Reason reason) {
    emit_claw(context, EventType::claw_missed, cast, reason);
    retract(cast, reason);
}

/// Leaves what the head touched in `anchor`. Whether it grips is decided once every claw has moved.
void extend(Context& context, const Actor& actor, Cast& cast) {
    const ClawTuning& tuning = actor.tuning.claw;
    const Ray ray{cast.head, cast.direction, std::clamp(tuning.reach - cast.extended, 0.0f, tuning.speed * context.dt)};
    const Hit hit = sweep_head(context, actor, ray);
    cast.extended += ray.length;
    cast.head = hit ? hit.point : along(ray, ray.length);
    if (hit) {
        const Pose into_part = inverse(context.pose(hit.part));
        cast.anchor = {hit.part, into_part * hit.point};
        cast.normal = into_part.rotation * hit.normal;
    } else if (cast.extended >= tuning.reach - 1e-4f) {
        miss(context, cast, Reason::no_target);
    }
}

/// Whether a cast is to go in the frame of the caster's ground: not if it is aimed at something off that ground.
bool stays_aboard(const Context& context, const Actor& actor, Vec3 from, Vec3 direction) {
    if (velocity_at(actor.footing, from) == Vec3{}) {
        return false;
    }
    const Hit hit = sweep_head(context, actor, {from, direction, actor.tuning.claw.reach});
    return !hit || context.is_aboard(hit.part, actor.footing, hit.point);
}

void carry_head(const Actor& actor, Cast& cast, float dt) {
    if (cast.rides && !cast.anchor.part) {
        cast.head = carried(actor.footing, cast.head, dt);
        cast.direction = carried(actor.footing, Quat{}, dt) * cast.direction;
    }
}

bool has_touched(const Cast& cast) { return cast.phase == ClawPhase::extending && cast.anchor.part; }

void drop_catch(Context& context, const Cast& cast) {
    if (cast.phase == ClawPhase::fetching) {
        context.claim(cast.actor, Claim::fetch, {});
        set_down(context, context.actor(cast.actor.part), cast.anchor.part);
    }
}

void make_demands(const Cast& cast, Demands& demands) {
    if (cast.is_out()) {
        demands.locked = true;
        demands.facing = normalized(level(cast.direction));
    }
    if (cast.is_pulling() || cast.letting_go) {
        demands.driven = true;
        demands.gravity_off = cast.is_pulling();
        demands.velocity = cast.velocity;
    }
}

}  // namespace

bool Claws::cast(const Actor& actor, Vec3 from, Vec3 direction) {
    const Cast* cast = casts_.start({.actor = actor,
                                     .phase = ClawPhase::extending,
                                     .head = from,
                                     .direction = direction,
                                     .source = inverse(context_.pose(actor.part)) * from,
                                     .bodied = !actor.player && context_.queries.pose(actor.part),
                                     .rides = stays_aboard(context_, actor, from, direction)});
    if (cast != nullptr) {
        emit_claw(context_, EventType::claw_cast, *cast);
    }
    return cast != nullptr;
}

void Claws::end(PartId actor, Reason reason) {
    if (Cast* cast = casts_.of(actor)) {
        end(*cast, reason);
    }
}

void Claws::end(Cast& cast, Reason reason) {
    if (!cast.is_out()) {
        return;
    }
    const Tuning& tuning = context_.tuning_of(cast.actor.part);
    drop_catch(context_, cast);
    emit_claw(context_, EventType::claw_ended, cast, reason);
    if (const PlayerId player = cast.actor.player; player && abilities_.slot(player).ability == claw_ability &&
                                                   abilities_.slot(player).phase == AbilityPhase::active) {
        abilities_.finish(player, cast.gripped || !tuning.claw.keep_on_miss);
    }
    cast = {
        .actor = cast.actor,
        .velocity = cast.anchor_velocity + capped(cast.velocity - cast.anchor_velocity, tuning.character.walk_speed),
        .letting_go = cast.is_pulling()};
}

const Cast* Claws::cast_of(PartId actor) const {
    const Cast* cast = casts_.of(actor);
    return cast != nullptr && cast->is_out() ? cast : nullptr;
}

Vec3 Claws::head_of(const Cast& cast) const {
    return cast.anchor.part ? context_.pose(cast.anchor.part) * cast.anchor.local : cast.head;
}

/// Claws that reach one item in the same tick draw lots for it. One that has it already keeps it.
void Claws::settle_contests() {
    const auto lot = [&](const Cast& cast) {
        Hasher hasher;
        hasher.mix(context_.tick);
        hasher.mix(contests_);
        hasher.mix(cast.actor.player.value);
        hasher.mix(cast.actor.player ? 0 : cast.actor.part.value);
        return hasher.result();
    };
    const auto would_fetch = [&](const Cast& cast) {
        return has_touched(cast) &&
               outcome_of(context_, context_.actor(cast.actor.part), cast.anchor.part) == ClawOutcome::fetch;
    };
    bool contested = false;
    for (Cast& cast : casts_) {
        const auto beats = [&](const Cast& rival) {
            return context_.assembly(rival.anchor.part) == context_.assembly(cast.anchor.part) &&
                   (rival.phase == ClawPhase::fetching || (would_fetch(rival) && lot(rival) > lot(cast)));
        };
        if (would_fetch(cast) && std::ranges::any_of(casts_, beats)) {
            miss(context_, cast, Reason::taken);
            contested = true;
        }
    }
    contests_ += contested ? 1 : 0;
}

void Claws::grip(const Actor& actor, Cast& cast) {
    const ClawOutcome outcome = outcome_of(context_, actor, cast.anchor.part);
    if (outcome == ClawOutcome::miss || (outcome == ClawOutcome::pull && actor.body == nullptr)) {
        miss(context_, cast, outcome == ClawOutcome::miss ? Reason::no_claw : Reason::no_character);
        return;
    }
    const bool fetching = outcome == ClawOutcome::fetch;
    cast.gripped = true;
    cast.phase = fetching ? ClawPhase::fetching : ClawPhase::pulling;
    emit_claw(context_, fetching ? EventType::claw_caught : EventType::claw_latched, cast);
    effects_.gripped(cast.anchor.part, cast.head, fetching, actor);
    if (fetching) {
        context_.claim(actor, Claim::fetch, cast.anchor.part);
    }
    start_reel(context_, actor, cast);
}

void Claws::advance(const Actor& actor, Cast& cast) {
    const float dt = context_.dt;
    if (cast.phase == ClawPhase::retracting) {
        // It gains speed, so that it catches up even with a caster who is falling.
        const float stride = actor.tuning.claw.speed * dt * (1 + 1.2f * cast.retracted.seconds());
        const Vec3 way = home_of(context_, actor, cast) - cast.head;
        cast.retracted.add(dt);
        cast.head += capped(way, stride);
        if (length(way) <= stride) {
            end(cast, cast.reason);
        }
    } else if (cast.gripped) {
        const Reason ended = reel(context_, actor, cast);
        if (ended == Reason::blocked && cast.phase == ClawPhase::fetching) {
            drop_catch(context_, cast);
            retract(cast, ended);
        } else if (ended != Reason::none) {
            end(cast, ended);
        }
    }
}

void Claws::before_physics() {
    for (Cast& cast : casts_) {
        if (cast.phase == ClawPhase::extending) {
            const Asking asking(context_, cast.actor.part, Purpose::claw);
            extend(context_, context_.actor(cast.actor.part), cast);
        }
    }
    settle_contests();
    casts_.for_active([&](Cast& cast) {
        const Asking asking(context_, cast.actor.part, Purpose::claw);
        // A grip can take what the caster carries, so the actor is looked up again after it.
        if (has_touched(cast)) {
            grip(context_.actor(cast.actor.part), cast);
        }
        advance(context_.actor(cast.actor.part), cast);
        carry_head(context_.actor(cast.actor.part), cast, context_.dt);
        if (CharacterRecord* caster = context_.character(cast.actor.part)) {
            make_demands(cast, caster->demands);
        }
        if (!cast.is_out()) {
            cast = {};
        }
    });
}

void Claws::interrupt(const Involved& involved, Reason reason) {
    casts_.for_active([&](Cast& cast) {
        if (involved(cast.actor) || involved(cast.anchor.part)) {
            end(cast, reason);
        }
        // A caster who has been moved or removed has no speed left from a pull to be taken away.
        if (involved(cast.actor.part)) {
            cast = {};
        }
    });
}

bool Claws::is_valid() const {
    return casts_.all_valid(context_, [&](const Cast& cast) {
        const bool reeling = cast.phase == ClawPhase::fetching || cast.is_pulling();
        return cast.phase <= ClawPhase::mantling && (!cast.is_pulling() || context_.is_character(cast.actor.part)) &&
               (cast.gripped == reeling || cast.phase == ClawPhase::retracting);
    });
}

}  // namespace spinneret
