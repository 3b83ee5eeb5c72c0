// The commands of `Mechanics`: they check the host's arguments, and pass them on.
#include "runtime/commands.hpp"

namespace spinneret {
namespace {

Result result_of(Reason refusal) { return {refusal == Reason::none ? Status::ok : Status::refused, refusal}; }

bool is_sane(Vec3 v) { return length(v) < 1e7f; }

/// Calls `run` with the start and the direction of a cast.
template <class Run>
Result aimed(const Runtime& runtime, PartId id, Vec3 target, std::optional<Vec3> from, Run run) {
    const Actor actor = runtime.context.actor(id);
    if (!from && actor.body == nullptr && !runtime.context.queries.pose(id)) {
        return {Status::unknown};
    }
    const Vec3 start = from.value_or(actor.origin);
    const Vec3 direction = normalized(target - start);
    return is_sane(target) && is_sane(start) && direction != Vec3{} ? result_of(run(actor, start, direction))
                                                                    : Result{Status::invalid};
}

}  // namespace

Result Mechanics::grab(PartId actor, PartId part) {
    const Context& context = impl_->context;
    return context.queries.pose(part) ? result_of(command::grab(*impl_, context.actor(actor), part))
                                      : Result{Status::unknown};
}

Result Mechanics::set_goal(PartId actor, const std::optional<Pose>& goal) {
    std::optional<Pose> wanted = goal;
    if (wanted) {
        const Quat turn = wanted->rotation;
        if (!is_sane(wanted->position) || !is_sane({turn.x, turn.y, turn.z}) || !is_sane({turn.w})) {
            return {Status::invalid};
        }
        wanted->rotation = normalized(turn);
    }
    return result_of(command::set_goal(*impl_, impl_->context.actor(actor), wanted));
}

Result Mechanics::release(PartId actor, std::optional<Vec3> velocity) {
    return is_sane(velocity.value_or(Vec3{}))
               ? result_of(command::release(*impl_, impl_->context.actor(actor), velocity))
               : Result{Status::invalid};
}

Result Mechanics::combine(PartId actor, const std::optional<SnapPair>& pair) {
    const Context& context = impl_->context;
    const auto exists = [&](PartId part, std::uint32_t point) {
        return context.queries.pose(part) && (point == SnapPair::any_point || context.has_point(part, point));
    };
    if (pair && !(exists(pair->held, pair->held_point) && exists(pair->other, pair->other_point))) {
        return {Status::unknown};
    }
    return result_of(command::combine(*impl_, context.actor(actor), pair));
}

Result Mechanics::uncombine(PartId actor) { return result_of(command::uncombine(*impl_, impl_->context.actor(actor))); }
Result Mechanics::undo(PartId actor) { return result_of(command::undo(*impl_, impl_->context.actor(actor))); }

Result Mechanics::freeze(PartId actor) { return result_of(command::freeze(*impl_, impl_->context.actor(actor))); }

Result Mechanics::power(PartId actor, PartId part, bool on) {
    const Context& context = impl_->context;
    return context.queries.pose(part)
               ? result_of(command::power(*impl_, context.actor(actor), {Reason::none, part}, on))
               : Result{Status::unknown};
}

Result Mechanics::steer(PartId actor, Vec3 direction) {
    return is_sane(direction) ? result_of(command::steer(*impl_, impl_->context.actor(actor), direction))
                              : Result{Status::invalid};
}

Result Mechanics::cast(PartId actor, Vec3 target, std::optional<Vec3> from) {
    return aimed(*impl_, actor, target, from, [&](const Actor& caster, Vec3 start, Vec3 direction) {
        return command::cast(*impl_, caster, start, direction);
    });
}

Result Mechanics::cancel_cast(PartId actor) {
    return result_of(command::cancel_cast(*impl_, impl_->context.actor(actor)));
}

Result Mechanics::use_ability(PlayerId player) {
    const PartId body = impl_->context.body_of(player);
    return body ? result_of(command::use_ability(*impl_, impl_->context.actor(body))) : Result{Status::unknown};
}

Result Mechanics::carry(PartId actor, PartId collectible) {
    const Actor carrier = impl_->context.actor(actor);
    if (collectible && !impl_->context.queries.pose(collectible)) {
        return {Status::unknown};
    }
    return result_of(collectible ? command::pick_up(*impl_, carrier, {Reason::none, collectible})
                                 : command::put_down(*impl_, carrier));
}

Result Mechanics::possess(PlayerId player, PartId familiar) {
    const Context& context = impl_->context;
    const PartId body = context.body_of(player);
    if (!body || (familiar && !context.is_character(familiar))) {
        return {Status::unknown};
    }
    const Actor actor = context.actor(body);
    return result_of(familiar ? command::possess(*impl_, actor, familiar) : command::end_possession(*impl_, actor));
}

Result Mechanics::shoot_web(PartId actor, Vec3 target, std::optional<Vec3> from) {
    return aimed(*impl_, actor, target, from, [&](const Actor& shooter, Vec3 start, Vec3 direction) {
        return command::shoot_web(*impl_, shooter, start, direction);
    });
}

Result Mechanics::shoot_line(PartId actor, Vec3 target) {
    return aimed(*impl_, actor, target, {}, [&](const Actor& shooter, Vec3 /*start*/, Vec3 direction) {
        return command::shoot_line(*impl_, shooter, direction);
    });
}

Result Mechanics::reel(PartId actor, float rate) {
    return std::isfinite(rate) ? result_of(command::reel(*impl_, impl_->context.actor(actor), rate))
                               : Result{Status::invalid};
}

Result Mechanics::fasten(PartId actor, Vec3 target) {
    return aimed(*impl_, actor, target, {}, [&](const Actor& holder, Vec3 /*start*/, Vec3 direction) {
        return command::fasten(*impl_, holder, direction);
    });
}

Result Mechanics::release_line(LineId line) {
    const Line* found = impl_->context.lines.find(line);
    const bool held = found != nullptr && found->joint == 0;
    return {impl_->lines.end(line, {}, held ? Reason::let_go : Reason::cut) ? Status::ok : Status::unknown};
}

Result Mechanics::release_web(WebId web) { return {impl_->webs.release(web) ? Status::ok : Status::unknown}; }

Result Mechanics::struggle(PartId character) {
    const Context& context = impl_->context;
    return context.is_character(character) ? result_of(command::struggle(*impl_, context.actor(character)))
                                           : Result{Status::unknown};
}

Result Mechanics::start_takedown(PartId actor, PartId victim) {
    const Context& context = impl_->context;
    if (!context.queries.pose(victim)) {
        return {Status::unknown};
    }
    return result_of(command::start_takedown(*impl_, context.actor(actor), {Reason::none, context.name_of(victim)}));
}

}  // namespace spinneret
