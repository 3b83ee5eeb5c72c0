#include "mechanics/power/power.hpp"

#include "control/aim.hpp"
#include "mechanics/power/vehicle.hpp"
#include "structure/inertia.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

/// A rider who is off the vehicle for this long has left it, s.
constexpr float longest_bounce = 0.5f;

bool has_power(const Context& context, PartId part) {
    if (context.kind(part) != PartKind::weaveable) {
        return false;
    }
    bool found = false;
    for_joints(context, part,
               [&](const JointRecord& record) { found = found || record.joint.settings.motor_force > 0; });
    for_parts_of(context, part,
                 [&](const PartRecord& member) { found = found || context.type(member).thrust != Vec3{}; });
    return found;
}

bool stands_on(const Context& context, const Actor& actor, PartId part) {
    return actor.body != nullptr && actor.body->ground &&
           context.contraption(actor.body->ground) == context.contraption(part);
}

Reason power_refusal(const Context& context, const Actor& actor, const Placed& thing) {
    if (!has_power(context, thing.id)) {
        return Reason::no_motor;
    }
    if (actor.body == nullptr || stands_on(context, actor, thing.id) ||
        context.claimed(actor.part, Claim::hold) == thing.id) {
        return Reason::none;
    }
    if (distance(thing.nearest(actor.origin), actor.origin) > actor.tuning.weave.reach) {
        return Reason::out_of_reach;
    }
    return in_sight(context, actor, thing) ? Reason::none : Reason::out_of_sight;
}

void push(Context& context, PartId part, float throttle) {
    const BodyState body = context.bodies.body(part);
    if (body.mass > 0 && context.claim_on(part, Claim::lifting) == nullptr) {
        const Placed placed = context.place(part);
        const Vec3 impulse = placed.pose.rotation * context.type(*context.find(part)).thrust * (throttle * context.dt);
        const Vec3 at = context.has_joints() ? context.joiner->part_body(part).center : placed.middle();
        const Vec3 turn = Inertia(context, part).turning_by(cross(at - body.center, impulse));
        context.bodies.set_velocity(part, body.velocity + impulse / body.mass, body.spin + turn);
    }
}

}  // namespace

Verdict Power::aimed(const Actor& actor) const {
    const PartId held = context_.claimed(actor.part, Claim::hold);
    const PartId ground = actor.body != nullptr ? actor.body->ground : PartId{};
    if (held || has_power(context_, ground)) {
        return {held && !has_power(context_, held) ? Reason::no_motor : Reason::none, held ? held : ground};
    }
    const auto weaveable = context_.only([&](PartId id) { return context_.kind(id) == PartKind::weaveable; });
    return aimed_part(context_, actor, weaveable, actor.tuning.weave.reach, power_refusal);
}

bool Power::is_on(PartId part) const {
    bool on = std::ranges::any_of(thrusting_,
                                  [&](PartId id) { return context_.contraption(id) == context_.contraption(part); });
    for_joints(context_, part, [&](const JointRecord& record) { on = on || record.running; });
    return on;
}

void Power::set(ActorId actor, PartId part, bool on, Reason reason) {
    const bool was_on = is_on(part);
    for_joints(context_, part,
               [&](JointRecord& record) { record.running = on && record.joint.settings.motor_force > 0; });
    for_parts_of(context_, part, [&](const PartRecord& member) {
        stop_thrust(member.id);
        if (on && context_.type(member).thrust != Vec3{}) {
            thrusting_.push(member.id);
        }
    });
    rides_.for_active([&](Ride& ride) {
        ride = !on && context_.contraption(ride.part) == context_.contraption(part) ? Ride{} : ride;
    });
    if (on != was_on) {
        context_.emit(actor, on ? EventType::power_on : EventType::power_off, part, reason);
    }
}

const Ride* Power::ride_on(PartId part) const {
    return rides_.find_if([&](const Ride& ride) {
        return ride.active() && context_.contraption(ride.part) == context_.contraption(part);
    });
}

Verdict Power::switch_to(const Actor& actor, PartId part, bool on) {
    const Ride* rider = ride_on(part);
    const Reason refusal = rider != nullptr && rider->actor.part != actor.part
                               ? Reason::taken
                               : power_refusal(context_, actor, context_.place(part));
    if (refusal == Reason::none) {
        set(actor, part, on, Reason::none);
    }
    if (refusal == Reason::none && on && stands_on(context_, actor, part) && forward_of(context_, part) != Vec3{}) {
        rides_.start({actor, actor.body->ground});
    }
    return {refusal, part};
}

void Power::steer(PartId actor, Vec3 wish) {
    if (Ride* ride = rides_.of(actor)) {
        ride->wish = capped(level(wish), 1);
    }
}

void Power::end_ride(PartId actor, Reason reason) {
    if (const Ride* ride = rides_.of(actor)) {
        set(ride->actor, ride->part, false, reason);
    }
}

void Power::set_thrusting(std::span<const PartId> parts) {
    thrusting_.clear();
    for (const PartId part : parts) {
        thrusting_.push(part);
    }
}

void Power::stop_thrust(PartId part) {
    thrusting_.erase_if([&](PartId id) { return id == part; });
}

void Power::check_ride(Ride& ride) {
    const Actor actor = context_.actor(ride.actor.part);
    ride.off_board.add_while(!stands_on(context_, actor, ride.part), context_.dt);
    if (ride.off_board.passed(longest_bounce, context_.dt) || !is_on(ride.part) ||
        context_.mount(ride.part) != Mount::loose) {
        end_ride(actor.part, Reason::cancelled);
    } else if (CharacterRecord* rider = context_.character(actor.part)) {
        rider->demands.locked = true;
        rider->demands.facing = forward_of(context_, ride.part);
    }
}

void Power::before_physics() {
    rides_.for_active([&](Ride& ride) { check_ride(ride); });
    const auto course_of = [&](PartId part) {
        const Ride* ride = ride_on(part);
        return ride != nullptr ? course_for(context_, ride->part, ride->wish, context_.tuning_of(ride->actor.part))
                               : Course{};
    };

    for (std::size_t slot = 0; slot < context_.joints.size(); ++slot) {
        const JointRecord& record = context_.joints[slot];
        const PartJoint& joint = record.joint;
        if (record.running) {
            const PartId part = context_.weaveable_end(joint.a, joint.b);
            drive_joint(context_, slot, motor_speed(context_, joint, course_of(part)), joint.settings.motor_force,
                        false);
        } else if (joint.settings.kind != JointKind::weld && !record.line) {
            const PartId part = context_.weaveable_end(joint.a, joint.b);
            const Mount mount = context_.mount(part);
            const bool stiff =
                mount == Mount::frozen || (mount == Mount::loose && context_.claim_on(part, Claim::lifting) != nullptr);
            drive_joint(context_, slot, 0, joint.settings.motor_force * context_.tunings.shared().weave.motor_drag,
                        stiff);
        }
    }
    for (const PartId part : thrusting_) {
        push(context_, part, std::max(course_of(part).throttle, 0.0f));
    }
    rides_.for_active([&](const Ride& ride) { help_turn(context_, ride.part, course_of(ride.part)); });
}

void Power::interrupt(const Involved& involved, Reason reason) {
    rides_.for_active([&](const Ride& ride) {
        if (involved(ride.actor) || involved(ride.part)) {
            end_ride(ride.actor.part, reason);
        }
    });
}

bool Power::is_valid() const {
    const auto is_weaveable = [&](PartId id) { return context_.kind(id) == PartKind::weaveable; };
    return std::ranges::all_of(thrusting_, is_weaveable) &&
           rides_.all_valid(context_, [&](const Ride& ride) { return is_weaveable(ride.part); });
}

}  // namespace spinneret
