#include "mechanics/carry/carry.hpp"

#include "control/aim.hpp"
#include "control/drive.hpp"
#include "mechanics/weave/targeting.hpp"

namespace spinneret {
namespace {

/// Between the item and its carrier, m.
constexpr float gap = 0.15f;
constexpr float handling_speed = 8;
constexpr float lowering_time = 0.5f;
/// An item that is left further behind than this, for `patience`, is lost.
constexpr float leash = 2.5f;
constexpr float patience = 0.5f;

void pick_up(Context& context, PlayerRecord& player) {
    const CharacterState& body = context.body_of(player);
    const float reach = context.tuning.character.carry_reach;
    const Box spine{body.feet, body.feet + up * body.height};
    const auto collectible = context.only([&](PartId id) { return context.kind(id) == PartKind::collectible; });
    PartId best;
    Reason refusal = Reason::no_target;
    float least = endless;
    for (const PartId id : context.near(padded(spine, reach), collectible)) {
        const Placed item = context.place(id);
        const Vec3 hand = nearest_in(spine, item.middle());
        const float apart = distance(item.nearest(hand), hand);
        if (apart > reach || apart >= least || !context.loose(id)) {
            continue;
        }
        const auto carries = [&](const PlayerRecord& other) { return other.carry.part == id; };
        if (claimant(context, id) != nullptr || std::ranges::any_of(context.state.players, carries)) {
            refusal = Reason::taken;
        } else if (!in_sight(context, player, item)) {
            refusal = Reason::out_of_sight;
        } else {
            least = apart;
            best = id;
        }
    }
    player.carry = {best};
    context.emit(best ? EventType::carry_picked_up : EventType::carry_refused, player, best,
                 best ? Reason::none : refusal);
}

/// Where the item goes next: the way between the ground and overhead leads round the carrier.
Vec3 next_place(const PlayerRecord& player, const CharacterState& body, const Placed& item) {
    const Vec3 offset = item.middle() - body.feet;
    const float overhead = body.height + item.reach(up);
    if (player.carry.lowering_ticks > 0) {
        const float out = body.radius + item.reach(player.heading) + gap;
        const bool clear = dot(offset, player.heading) > out - gap;
        return body.feet + player.heading * out + up * (clear ? item.reach(up) : offset.y);
    }
    const Vec3 side = normalized(level(offset), player.heading);
    if (offset.y < overhead) {
        return body.feet + side * (body.radius + item.reach(side) + gap) + up * (overhead + gap);
    }
    return body.feet + up * (overhead + gap);
}

void move_carried(Context& context, PlayerRecord& player) {
    Carry& carry = player.carry;
    const CharacterRecord& carrier = *context.character(player.body);
    const CharacterState& body = carrier.state;
    const Placed item = context.place(carry.part);
    const Vec3 place = next_place(player, body, item);
    const float behind = distance(item.middle(), place);
    carry.behind_ticks = behind > leash ? carry.behind_ticks + 1 : 0;
    if (carry.behind_ticks > context.ticks(patience)) {
        drop_carried(context, player, Reason::blocked);
        return;
    }
    if (carry.lowering_ticks > 0 && (behind < 0.05f || ++carry.lowering_ticks > context.ticks(lowering_time))) {
        drop_carried(context, player, Reason::let_go);
        return;
    }
    // It keeps up with a pull, and rides ahead of the carrier's head rather than being struck by it.
    const Vec3 pulled = carrier.driven ? carrier.velocity : Vec3{};
    const float top_speed = context.tuning.character.walk_speed + handling_speed;
    const auto head_for = [&](Vec3 goal) {
        return drive(context, {.part = item,
                               .velocity = pulled + capped((goal - item.middle()) / context.dt, top_speed),
                               .ignore = carrier.driven ? player.body : PartId{}});
    };
    // Stopped by a lintel, it ducks and follows the carrier through.
    if (length(level(head_for(place))) > 0.7f &&
        length(level(item.middle() - body.feet)) > body.radius + item.reach(up) + gap) {
        head_for(body.chest);
    }
}

}  // namespace

void update_carry(Context& context, PlayerRecord& player, Reason refusal) {
    Carry& carry = player.carry;
    if (player.intent.pressed(Button::grab)) {
        if (refusal != Reason::none) {
            context.emit(EventType::carry_refused, player, carry.part, refusal);
        } else if (!carry.part) {
            pick_up(context, player);
        } else if (carry.lowering_ticks == 0) {
            carry.lowering_ticks = 1;
        }
    }
    if (carry.part) {
        move_carried(context, player);
    }
}

void drop_carried(Context& context, PlayerRecord& player, Reason reason) {
    if (const PartId part = player.carry.part) {
        player.carry = {};
        context.bodies.set_velocity(part, {}, {});
        context.emit(EventType::carry_dropped, player, part, reason);
    }
}

}  // namespace spinneret
