#include "mechanics/carry/carry.hpp"

#include "control/aim.hpp"
#include "control/drive.hpp"

namespace spinneret {
namespace {

/// Between the item and its carrier, m.
constexpr float gap = 0.15f;
constexpr float handling_speed = 8;
constexpr float lowering_time = 0.5f;
/// An item that is left further behind than this, for `patience`, is lost.
constexpr float leash = 2.5f;
constexpr float patience = 0.5f;

Box spine_of(const CharacterState& body) { return {body.feet, body.feet + up * body.height}; }

float distance_to(const Actor& actor, const Placed& item) {
    const Vec3 hand = nearest_in(spine_of(*actor.body), item.middle());
    return distance(item.nearest(hand), hand);
}

Reason pick_up_refusal(const Context& context, const Actor& actor, const Placed& item) {
    if (distance_to(actor, item) > actor.tuning.character.carry_reach) {
        return Reason::out_of_reach;
    }
    if (!context.dynamic(item.id)) {
        return Reason::fixed;
    }
    if (context.claim_on(item.id, Claim::moving) != nullptr) {
        return Reason::taken;
    }
    return in_sight(context, actor, item) ? Reason::none : Reason::out_of_sight;
}

/// Where the item goes next: the way between the ground and overhead leads round the carrier.
Vec3 next_place(const Actor& actor, const Carry& carry, const Placed& item) {
    const CharacterState& body = *actor.body;
    const Vec3 offset = item.middle() - body.feet;
    const float overhead = body.height + item.extent(up);
    if (carry.lowering) {
        const float out = body.radius + item.extent(actor.aim.heading) + gap;
        const bool clear = dot(offset, actor.aim.heading) > out - gap;
        return body.feet + actor.aim.heading * out + up * (clear ? item.extent(up) : offset.y);
    }
    const Vec3 side = normalized(level(offset), actor.aim.heading);
    if (offset.y < overhead) {
        return body.feet + side * (body.radius + item.extent(side) + gap) + up * (overhead + gap);
    }
    return body.feet + up * (overhead + gap);
}

/// Returns why the carry is over, or `none`.
Reason move_carried(Context& context, const Actor& actor, Carry& carry) {
    const Demands& carrier = context.character(actor.part)->demands;
    const CharacterState& body = *actor.body;
    const Placed item = context.place(carry.part);
    const Vec3 place = next_place(actor, carry, item);
    const float behind = distance(item.middle(), place);
    carry.behind.add_while(behind > leash, context.dt);
    if (carry.behind.passed(patience, context.dt)) {
        return Reason::blocked;
    }
    carry.lowered.add_while(carry.lowering, context.dt);
    if (carry.lowering && (behind < 0.05f || carry.lowered.reached(lowering_time, context.dt))) {
        return Reason::let_go;
    }
    // It keeps up with a pull, and rides ahead of the carrier's head rather than being struck by it.
    const Vec3 pulled = carrier.driven ? carrier.velocity : velocity_at(actor.footing, place);
    const float top_speed = actor.tuning.character.walk_speed + handling_speed;
    const auto head_for = [&](Vec3 goal) {
        return drive(context, {.part = item,
                               .velocity = pulled + capped((goal - item.middle()) / context.dt, top_speed),
                               .spin = actor.footing.spin,
                               .ignore = carrier.driven ? actor.part : PartId{},
                               .frame = actor.footing});
    };
    // Stopped by a lintel, it ducks and follows the carrier through.
    if (length(level(head_for(place))) > 0.7f &&
        length(level(item.middle() - body.feet)) > body.radius + item.extent(up) + gap) {
        head_for(body.chest);
    }
    return Reason::none;
}

}  // namespace

Verdict Carrying::nearest(const Actor& actor) const {
    const auto collectible = context_.only([&](PartId id) { return context_.kind(id) == PartKind::collectible; });
    PartId best;
    Reason refusal = Reason::no_target;
    float least = endless;
    for (const PartId id :
         context_.near(padded(spine_of(*actor.body), actor.tuning.character.carry_reach), collectible)) {
        const Placed item = context_.place(id);
        const float apart = distance_to(actor, item);
        const Reason reason = apart < least ? pick_up_refusal(context_, actor, item) : Reason::out_of_reach;
        if (reason == Reason::none) {
            least = apart;
            best = id;
        } else if (reason == Reason::taken || reason == Reason::out_of_sight) {
            refusal = reason;
        }
    }
    return {best ? Reason::none : refusal, best};
}

Reason Carrying::pick_up(const Actor& actor, PartId item) {
    const Reason refusal = context_.kind(item) == PartKind::collectible
                               ? pick_up_refusal(context_, actor, context_.place(item))
                               : Reason::no_target;
    if (refusal != Reason::none) {
        return refusal;
    }
    if (carries_.start({actor, item}) == nullptr) {
        return Reason::over_capacity;
    }
    context_.claim(actor, Claim::carry, item);
    context_.emit(actor, EventType::carry_picked_up, item);
    return Reason::none;
}

void Carrying::put_down(PartId actor) {
    if (Carry* carry = carries_.of(actor)) {
        carry->lowering = true;
    }
}

void Carrying::drop(PartId actor, Reason reason) {
    if (Carry* carry = carries_.of(actor)) {
        const Carry ended = std::exchange(*carry, {});
        context_.claim(ended.actor, Claim::carry, {});
        set_down(context_, context_.actor(actor), ended.part);
        context_.emit(ended.actor, EventType::carry_dropped, ended.part, reason);
    }
}

void Carrying::before_physics() {
    carries_.for_active([&](Carry& carry) {
        const Asking asking(context_, carry.actor.part, Purpose::carry);
        if (const Reason ended = move_carried(context_, context_.actor(carry.actor.part), carry);
            ended != Reason::none) {
            drop(carry.actor.part, ended);
        }
    });
}

void Carrying::interrupt(const Involved& involved, Reason reason) {
    carries_.for_active([&](const Carry& carry) {
        if (involved(carry.actor) || involved(carry.part)) {
            drop(carry.actor.part, reason);
        }
    });
}

bool Carrying::is_valid() const {
    return carries_.all_valid(context_, [&](const Carry& carry) { return context_.is_character(carry.actor.part); });
}

}  // namespace spinneret
