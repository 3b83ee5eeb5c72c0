#include "mechanics/line/line.hpp"

#include "mechanics/line/line_aim.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

/// A line that is stretched by this much, and by 2% more, is being asked for the impossible, m.
constexpr float overstretch = 0.15f;
/// It parts after this long, s, unless it is being taken in at this speed, m/s.
constexpr float parting_time = 0.1f, recovery = 0.5f;

/// Whether scenery keeps the holder of a line on a fixed anchor from going where the line pulls.
bool is_wedged(const Context& context, const Line& line, float stretch) {
    constexpr float noticeable = 0.005f;
    const auto is_still = [&](const RouteNode& node) {
        const BodyState body = context.motion_of(node.part);
        return body.mass == 0 && body.velocity == Vec3{} && body.spin == Vec3{} && !context.is_character(node.part);
    };
    return line.joint == 0 && line.stretch > noticeable * line.length && stretch >= line.stretch &&
           line.length + stretch <= context.tuning_of(line.actor.part).line.range &&
           std::ranges::all_of(line.route.nodes().subspan(1), is_still);
}

/// The route that the line would have with its first end tied there.
Reason route_to(const Context& context, const Actor& actor, const Hit& hit, Route& route) {
    if (route.count == route.storage.size()) {
        return Reason::tangled;
    }
    std::shift_right(route.storage.begin(), route.storage.begin() + ++route.count, 1);
    route.storage[0] = knot_at(context, hit);
    route.storage[1] = {.at = actor.origin};
    return Router(context, route, actor.tuning.line.resolution).tighten() == Reason::none ? Reason::none
                                                                                          : Reason::blocked;
}

}  // namespace

const Grip* Lines::grip_of(PartId actor) const {
    const Grip* grip = grips_.of(actor);
    return grip != nullptr && grip->line ? grip : nullptr;
}

Preview Lines::preview_shot(const Actor& actor, Vec3 direction) const {
    const Hit hit = trace_line(context_, actor, direction);
    const Reason refusal = !hit ? Reason::no_target : takes_lines(context_, hit.part) ? Reason::none : Reason::no_claw;
    return {refusal, context_.name_of(hit.part), hit ? hit.point : actor.origin + direction * actor.tuning.line.range};
}

Preview Lines::preview_fasten(const Actor& actor, Vec3 direction) const {
    Preview preview = preview_shot(actor, direction);
    const PartId far = context_.lines.find(grip_of(actor.part)->line)->route.end(1).part;
    if (preview.refusal == Reason::none) {
        preview.refusal = context_.leader(preview.part) == context_.leader(far)
                              ? Reason::no_target
                              : tie_refusal(context_, static_cast<bool>(actor.player));
    }
    if (preview.refusal == Reason::none && !context_.allows(WeaveAction::combine, actor.player, preview.part, far)) {
        preview.refusal = Reason::vetoed;
    }
    if (preview.refusal == Reason::none && !context_.allows(WeaveAction::combine, actor.player, far, preview.part)) {
        preview.refusal = Reason::vetoed;
    }
    return preview;
}

Reason Lines::cut_refusal(const Actor& actor, const Line& line) const {
    const PartId a = line.route.end(0).part, b = line.route.end(1).part;
    return context_.allows(WeaveAction::uncombine, actor.player, a, b) &&
                   context_.allows(WeaveAction::uncombine, actor.player, b, a)
               ? Reason::none
               : Reason::vetoed;
}

Reason Lines::shoot(const Actor& actor, Vec3 direction) {
    if (const Preview shot = preview_shot(actor, direction); shot.refusal != Reason::none) {
        context_.emit(
            actor, {.type = EventType::line_missed, .reason = shot.refusal, .part = shot.part, .pose = {shot.point}});
        return shot.refusal;
    }
    const Grip* last = grips_.of(actor.part);
    // A line that is shot in the very tick of letting go takes over the speed.
    const Grip before = last != nullptr ? *last : Grip{};
    Grip* grip = grips_.start({.actor = actor, .hanging = before.hanging, .velocity = before.velocity});
    if (grip == nullptr) {
        return Reason::over_capacity;
    }
    Line& line = context_.lines.add(actor);
    line.course = Line::Course::wrapping;
    line.route.end(0) = {.at = actor.origin};
    line.route.end(1) = knot_at(context_, trace_line(context_, actor, direction));
    line.length = line.route.length();
    grip->line = line.id;
    emit_line(context_, EventType::line_attached, line, actor);
    return Reason::none;
}

Verdict Lines::fasten(const Actor& actor, Vec3 direction) {
    const Preview preview = preview_fasten(actor, direction);
    Grip& grip = *grips_.of(actor.part);
    Line& line = *context_.lines.find(grip.line);
    Route route = line.route;
    const Reason refusal = preview.refusal != Reason::none
                               ? preview.refusal
                               : route_to(context_, actor, trace_line(context_, actor, direction), route);
    if (refusal == Reason::none) {
        release(grip, 0);
        line.route = route;
        tie_off(context_, line, actor.tuning.line.strength);
        emit_line(context_, EventType::line_fastened, line, actor);
    }
    return {refusal, preview.part};
}

void Lines::release(Grip& grip, float jump) {
    const Vec3 velocity = velocity_of(context_, *context_.character(grip.actor.part), grip);
    grip = {.actor = grip.actor, .hanging = grip.hanging, .velocity = velocity + up * jump};
}

void Lines::let_go(PartId actor, float jump) {
    Grip& grip = *grips_.of(actor);
    end_line(context_, *context_.lines.find(grip.line), {}, Reason::let_go);
    release(grip, jump);
}

void Lines::reel(PartId actor, float rate) {
    if (Grip* grip = grips_.of(actor)) {
        grip->reel = std::clamp(rate, -1.0f, 1.0f);
    }
}

void Lines::steer(PartId actor, Vec3 wish) {
    if (Grip* grip = grips_.of(actor)) {
        grip->wish = capped(level(wish), 1);
    }
}

void Lines::jump(const Actor& actor) {
    if (const Grip* grip = grip_of(actor.part); grip != nullptr && grip->hanging) {
        let_go(actor.part, actor.tuning.line.jump_speed);
    } else if (grip != nullptr) {
        grips_.of(actor.part)->jumping = true;
    }
}

bool Lines::end(LineId id, ActorId by, Reason reason) {
    Line* line = context_.lines.find(id);
    if (line == nullptr) {
        return false;
    }
    if (line->joint == 0) {
        release(*grips_.of(line->actor.part), 0);
    }
    end_line(context_, *line, by, reason);
    return true;
}

template <class Why>
void Lines::end_if(Why why) {
    for (std::size_t i = 0; i < context_.lines.size();) {
        Line& line = context_.lines[i];
        const Asking asking(context_, line.actor.part, Purpose::line);
        if (const Reason reason = why(line); reason != Reason::none) {
            end(line.id, {}, reason);
        } else {
            ++i;
        }
    }
}

Reason Lines::update(Grip& grip, Line& line) {
    const CharacterRecord& character = *context_.character(grip.actor.part);
    if (character.demands.driven) {
        // A claw's pull has taken over.
        grip.hanging = false;
        return Reason::cancelled;
    }
    // A host need not say where its character has got to until the next tick.
    if (line.route.end(0).at != character.state.chest) {
        if (const Reason trouble = follow(context_, line, 0); trouble != Reason::none) {
            return trouble;
        }
    }
    // The reel has taken in as much as the ends have really come.
    line.length =
        std::clamp(line.route.length(), line.length - std::max(grip.winding, 0.0f) * context_.last_dt, line.length);
    haul(context_, grip, line);
    grip.jumping = false;

    const PartId held = context_.claimed(grip.actor.part, Claim::hold);
    const auto is_held = [&](const RouteNode& node) {
        return node.part && context_.assembly(node.part) == context_.assembly(held);
    };
    if (grip.hanging && held && !context_.tuning_of(grip.actor.part).weave.allow_riding &&
        std::ranges::any_of(line.route.nodes(), is_held)) {
        effects_.hangs_from_hold(grip.actor.part);
    }
    const float strength = context_.tuning_of(grip.actor.part).line.strength;
    return strength > 0 && line.tension > strength ? Reason::overloaded : Reason::none;
}

void Lines::before_physics() {
    end_if([&](Line& line) {
        if (line.joint == 0) {
            return context_.character(line.actor.part)->placed ? update(*grips_.of(line.actor.part), line)
                                                               : Reason::none;
        }
        // Ends may have been combined or moved since the step.
        const auto has_moved = [&](const RouteNode& node) {
            return !node.part || context_.pose(node.part) * node.local != node.at;
        };
        const bool stale =
            line.course == Line::Course::unlaid || std::ranges::any_of(line.route.nodes().subspan(1), has_moved);
        return stale ? follow(context_, line, 0) : Reason::none;
    });
    grips_.for_active([&](Grip& grip) {
        if (!grip.line) {
            Demands& demands = context_.character(grip.actor.part)->demands;
            const Vec3 fall = up * (context_.tuning_of(grip.actor.part).line.gravity * context_.dt);
            demands =
                demands.driven ? demands : Demands{demands.locked, true, true, grip.velocity - fall, demands.facing};
            grip = {};
        }
    });
}

/// Pulls over the guards at its ends, and parts it if it cannot hold.
Reason Lines::check_load(Line& line) {
    float stretch = stretch_of(context_, line);
    if (is_wedged(context_, line, stretch)) {
        line.length += std::exchange(stretch, 0.0f);
    }
    bool toppled = false;
    for (const PartId end : {line.route.end(0).part, line.route.end(1).part}) {
        if (context_.kind(end) == PartKind::limb && !context_.dynamic(end) && context_.ragdolls != nullptr &&
            (stretch > overstretch || line.tension > context_.tuning_of(context_.leader(end)).line.trip_force)) {
            context_.emit(line.actor, EventType::enemy_knocked_down, end);
            context_.ragdolls->knock_down(context_.leader(end));
            toppled = true;
        }
    }
    const bool recovering = stretch < std::exchange(line.stretch, stretch) - recovery * context_.dt;
    line.overstretched.add_while(!toppled && !recovering && stretch > overstretch + 0.02f * line.length, context_.dt);
    return line.overstretched.passed(parting_time, context_.dt) ? Reason::overloaded : Reason::none;
}

void Lines::after_physics() {
    end_if([&](Line& line) {
        if (line.joint != 0) {
            line.tension = length(context_.joiner->joint_load(line.joint - 1).force);
        }
        const Reason trouble = follow(context_, line, context_.dt);
        return trouble != Reason::none ? trouble : check_load(line);
    });
}

void Lines::interrupt(const Involved& involved, Reason reason) {
    end_if([&](Line& line) {
        const bool goes_along =
            reason == Reason::teleported && involved(line.route.end(0).part) && involved(line.route.end(1).part);
        for (RouteNode& bend : line.route.nodes().subspan(1, line.route.count - 2)) {
            bend = involved(bend.part) && !goes_along ? RouteNode{.at = bend.at} : bend;
        }
        // What becomes of a link to a weaveable is decided with the rest of its links.
        const auto ends = [&](PartId part) {
            return involved(part) && (line.joint == 0 || context_.kind(part) != PartKind::weaveable);
        };
        const bool over =
            (line.joint == 0 && involved(line.actor)) || ends(line.route.end(0).part) || ends(line.route.end(1).part);

        return over ? reason : Reason::none;
    });
    grips_.for_active([&](Grip& grip) { grip = involved(grip.actor) ? Grip{} : grip; });
}

void Lines::shift(Vec3 move) {
    for (Line& line : context_.lines) {
        for (RouteNode& node : line.route.nodes()) {
            node.at += move;
            node.local += node.part ? Vec3{} : move;
        }
        for (Vec3& point : std::span(line.over).first(line.over_count)) {
            point += move;
        }
        line.joint != 0 ? send_bends(context_, line) : void();
    }
}

bool Lines::is_valid() const {
    const auto has_grip = [&](const Line& line) {
        const Grip* grip = grips_.of(line.actor.part);
        return line.joint != 0 || (grip != nullptr && grip->line == line.id && line.course == Line::Course::wrapping);
    };
    return std::ranges::all_of(context_.lines, has_grip) && grips_.all_valid(context_, [&](const Grip& grip) {
        const Line* line = context_.lines.find(grip.line);
        return context_.character(grip.actor.part) != nullptr &&
               (!grip.line || (line != nullptr && line->joint == 0 && line->actor.part == grip.actor.part));
    });
}

}  // namespace spinneret
