#include "mechanics/takedown/takedown.hpp"

#include "control/aim.hpp"

namespace spinneret {
namespace {

Reason victim_refusal(const Context& context, const Actor& actor, const CharacterRecord* enemy) {
    if (enemy == nullptr || !enemy->chest_limb || enemy->body == actor.part) {
        return Reason::no_target;
    }
    if (context.dynamic(enemy->body)) {
        return Reason::not_standing;
    }
    const TakedownTuning& tuning = actor.tuning.takedown;
    const Vec3 offset = enemy->state.feet - actor.body->feet;
    if (!enemy->placed || length(level(offset)) > tuning.reach) {
        return Reason::out_of_reach;
    }
    if (std::abs(offset.y) > tuning.max_height + 0.01f) {
        return Reason::height_difference;
    }
    if (context.claim_on(enemy->body, Claim::takedown) != nullptr) {
        return Reason::taken;
    }
    return in_sight(context, actor, context.place(enemy->chest_limb)) ? Reason::none : Reason::out_of_sight;
}

}  // namespace

Verdict Takedowns::aimed(const Actor& actor) const {
    const auto standing = [&](const CharacterRecord& c) { return c.chest_limb && !context_.dynamic(c.body); };
    if (const CharacterRecord* enemy = aimed_character(context_, actor, standing)) {
        return {victim_refusal(context_, actor, enemy), enemy->body};
    }
    const auto limbs = context_.only([&](PartId id) { return context_.kind(id) == PartKind::limb; });
    const bool fallen =
        assisted_target(context_, actor, limbs, actor.tuning.takedown.reach, actor.tuning.weave.stick_cone).has_value();
    return {fallen ? Reason::not_standing : Reason::no_target};
}

Reason Takedowns::start(const Actor& actor, PartId victim) {
    const CharacterRecord* enemy = context_.character(victim);
    if (const Reason refusal = victim_refusal(context_, actor, enemy); refusal != Reason::none) {
        return refusal;
    }
    const Takedown move{.actor = actor,
                        .victim = victim,
                        .attacker_feet = actor.body->feet,
                        .victim_feet = enemy->state.feet,
                        .kind = choose_move(context_, kinds_, actor.body->feet, enemy->state)};
    if (moves_.start(move) == nullptr) {
        return Reason::over_capacity;
    }
    context_.claim(actor, Claim::takedown, victim);
    context_.emit(actor, EventType::takedown_started, victim);
    return Reason::none;
}

std::optional<TakedownStatus> Takedowns::status(PartId actor) const {
    const Takedown* move = moves_.of(actor);
    if (move == nullptr) {
        return std::nullopt;
    }
    const TakedownMove kind = timed(kinds_[move->kind], context_.tuning_of(actor).takedown);
    return TakedownStatus{move->victim,         context_.character(move->victim)->chest_limb,
                          move->time.seconds(), move->attacker_feet,
                          move->victim_feet,    move->kind,
                          kind.sync_time,       kind.release_time,
                          kind.duration};
}

void Takedowns::finish(const Actor& actor, const Takedown& move, Vec3 toward) {
    // Degrees. It is enough to miss the attacker.
    constexpr float past = 145;
    const CharacterRecord& victim = *context_.character(move.victim);
    const TakedownFinish how = kinds_[move.kind].finish;
    if (const std::optional<Hang> hang =
            how == TakedownFinish::hoisted ? find_hang(context_, move.attacker_feet, victim.state) : std::nullopt) {
        effects_.hoist_victim(victim.chest_limb, *hang, actor);
    } else {
        effects_.throw_victim(victim.chest_limb,
                              how == TakedownFinish::pulled ? rotation_about(up, past) * toward : toward, actor);
    }
}

/// Plays one tick. Returns why the move is over, or `none`.
Reason Takedowns::play(const Actor& actor, Takedown& move) {
    const TakedownTuning& tuning = actor.tuning.takedown;
    const TakedownMove kind = timed(kinds_[move.kind], tuning);
    const float dt = context_.dt;
    CharacterRecord& victim = *context_.character(move.victim);
    const Vec3 toward = normalized(level(move.victim_feet - move.attacker_feet), actor.aim.heading);
    if (!move.released && context_.dynamic(move.victim)) {
        return Reason::not_standing;
    }
    // One of them has fallen, or been carried off.
    if (!move.released && distance(victim.state.feet, actor.body->feet) > 2 * (tuning.reach + tuning.max_height)) {
        return Reason::out_of_reach;
    }
    if (!move.released && !in_sight(context_, actor, context_.place(victim.chest_limb)) &&
        !in_sight(context_, actor, place_character(victim))) {
        return Reason::out_of_sight;
    }

    move.attacker_feet = carried(actor.footing, move.attacker_feet, dt);
    move.victim_feet = carried(move.released ? actor.footing : victim.footing, move.victim_feet, dt);
    move.time.add_while(std::exchange(move.begun, true), dt);
    if (!move.synced && move.time.reached(kind.sync_time, dt)) {
        move.synced = true;
        context_.emit(actor, EventType::takedown_sync, victim.chest_limb);
    } else if (move.synced && !move.released && move.time.reached(kind.release_time, dt)) {
        move.released = true;
        context_.emit(actor, EventType::takedown_released, victim.chest_limb);
        finish(actor, move, toward);
    } else if (move.released && move.time.reached(kind.duration, dt)) {
        return Reason::finished;
    }
    Demands& attacker = context_.character(actor.part)->demands;
    attacker.locked = true;
    attacker.facing = toward;
    if (!move.released) {
        victim.demands.locked = true;
        victim.demands.facing = -toward;
    }
    return Reason::none;
}

void Takedowns::end(Takedown& move, Reason reason) {
    const Takedown ended = std::exchange(move, {});
    context_.claim(ended.actor, Claim::takedown, {});
    context_.emit(ended.actor, EventType::takedown_ended, ended.victim, reason);
}

void Takedowns::before_physics() {
    moves_.for_active([&](Takedown& move) {
        if (const Reason ended = play(context_.actor(move.actor.part), move); ended != Reason::none) {
            end(move, ended);
        }
    });
}

void Takedowns::interrupt(const Involved& involved, Reason reason) {
    moves_.for_active([&](Takedown& move) {
        if (involved(move.actor) || involved(move.victim)) {
            end(move, reason);
        }
    });
}

bool Takedowns::is_valid() const {
    return moves_.all_valid(context_, [&](const Takedown& move) {
        return move.kind < kinds_.size() && context_.is_character(move.actor.part) &&
               context_.kind(move.victim) == PartKind::limb && context_.leader(move.victim) == move.victim;
    });
}

}  // namespace spinneret
