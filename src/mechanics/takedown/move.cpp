#include "mechanics/takedown/move.hpp"

#include "control/aim.hpp"
#include "mechanics/web/webs.hpp"

namespace spinneret {
namespace {

Reason victim_refusal(const Context& context, const PlayerRecord& player, const CharacterRecord& enemy) {
    const TakedownTuning& tuning = context.tuning.takedown;
    const Vec3 offset = enemy.state.feet - context.body_of(player).feet;
    if (length(level(offset)) > tuning.reach) {
        return Reason::out_of_reach;
    }
    if (std::abs(offset.y) > tuning.max_height + 0.01f) {
        return Reason::height_difference;
    }
    if (std::ranges::any_of(context.state.players,
                            [&](const PlayerRecord& p) { return p.takedown.victim == enemy.body; })) {
        return Reason::taken;
    }
    return in_sight(context, player, context.place(enemy.chest_limb)) ? Reason::none : Reason::out_of_sight;
}

void start(Context& context, PlayerRecord& player, Reason refusal) {
    const auto standing = [&](const CharacterRecord& c) { return c.chest_limb && !context.loose(c.body); };
    const CharacterRecord* enemy = aimed_character(context, player, standing);
    if (refusal == Reason::none && enemy != nullptr) {
        refusal = victim_refusal(context, player, *enemy);
    } else if (refusal == Reason::none) {
        const auto limbs = context.only([&](PartId id) { return context.kind(id) == PartKind::limb; });
        const bool fallen =
            assisted_target(context, player, limbs, context.tuning.takedown.reach, context.tuning.weave.stick_cone)
                .has_value();
        refusal = fallen ? Reason::not_standing : Reason::no_target;
    }
    if (refusal != Reason::none || enemy == nullptr) {
        context.emit(EventType::takedown_refused, player, enemy != nullptr ? enemy->body : PartId{}, refusal);
        return;
    }
    player.takedown = {
        .victim = enemy->body, .attacker_feet = context.body_of(player).feet, .victim_feet = enemy->state.feet};
    context.emit(EventType::takedown_started, player, enemy->body);
}

void play(Context& context, PlayerRecord& player) {
    const TakedownTuning& tuning = context.tuning.takedown;
    Takedown& move = player.takedown;
    CharacterRecord& victim = *context.character(move.victim);
    CharacterRecord& attacker = *context.character(player.body);
    const Vec3 toward = normalized(level(move.victim_feet - move.attacker_feet), player.heading);
    if (!move.released && context.loose(move.victim)) {
        end_takedown(context, player, Reason::not_standing);
        return;
    }
    // One of them has fallen, or been carried off.
    if (!move.released && distance(victim.state.feet, attacker.state.feet) > 2 * (tuning.reach + tuning.max_height)) {
        end_takedown(context, player, Reason::out_of_reach);
        return;
    }
    const std::uint32_t now = move.ticks++;
    if (!move.synced && now >= context.ticks(tuning.sync_time)) {
        move.synced = true;
        context.emit(EventType::takedown_sync, player, victim.chest_limb);
    } else if (move.synced && !move.released && now >= context.ticks(tuning.release_time)) {
        move.released = true;
        context.emit(EventType::takedown_released, player, victim.chest_limb);
        const Hit hit{victim.chest_limb, 0, context.pose(victim.chest_limb).position, -toward};
        attach_web(context, player, hit, toward, 2 * tuning.throw_speed);
    } else if (move.released && now >= context.ticks(tuning.duration)) {
        end_takedown(context, player, Reason::finished);
        return;
    }
    attacker.locked = true;
    attacker.facing = toward;
    if (!move.released) {
        victim.locked = true;
        victim.facing = -toward;
    }
}

}  // namespace

void update_takedown(Context& context, PlayerRecord& player, Reason refusal) {
    if (player.intent.pressed(Button::takedown)) {
        start(context, player, refusal);
    }
    if (player.takedown.victim) {
        play(context, player);
    }
}

void end_takedown(Context& context, PlayerRecord& player, Reason reason) {
    if (const PartId victim = player.takedown.victim) {
        player.takedown = {};
        context.emit(EventType::takedown_ended, player, victim, reason);
    }
}

}  // namespace spinneret
