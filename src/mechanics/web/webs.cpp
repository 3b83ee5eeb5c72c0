#include "mechanics/web/webs.hpp"

#include "mechanics/web/restraint.hpp"
#include "mechanics/web/web_frame.hpp"

namespace spinneret {
namespace {

void emit_web(Context& context, EventType type, const WebRecord& web, Reason reason, PlayerId player) {
    const PartId target = context.kind(web.target) == PartKind::limb ? context.leader(web.target) : web.target;
    context.emit({type, reason, player, target, web.surface, context.state.blankets[web.slot].frame, web.id.value});
}

void make_room(Context& context, std::size_t wanted) {
    Table<WebRecord>& webs = context.state.webs;
    const std::size_t capacity = std::min(webs.capacity(), static_cast<std::size_t>(context.tuning.web.capacity));
    while (webs.size() + wanted > capacity) {
        release_web(context, webs[0], Reason::over_capacity);
    }
}

std::uint32_t free_slot(const Context& context) {
    std::uint32_t slot = 0;
    while (std::ranges::count(context.state.webs, slot, &WebRecord::slot) > 0) {
        ++slot;
    }
    return slot;
}

/// Counts how long a hold has been pulling on something that the web ties down, and returns whose it is.
PlayerId strain(const Context& context, WebRecord& web) {
    for (const PlayerRecord& player : context.state.players) {
        const Hold& hold = player.hold;
        if (hold.part && ties_down(context, web, hold.part) &&
            distance(hold.goal, context.place(hold.part).middle()) > context.tuning.web.tear_distance) {
            ++web.strained_ticks;
            return player.id;
        }
    }
    web.strained_ticks = 0;
    return {};
}

void update_web(Context& context, WebRecord& web) {
    Blanket& blanket = context.state.blankets[web.slot];
    const bool settling = blanket.locked == 0;
    if (settling && web.carrier) {
        blanket.frame = context.pose(web.carrier) * web.frame;
    } else if (settling) {
        // It turns with a tumbling body, but not as sharply.
        const Pose ideal = frame_over_ragdoll(context, web);
        const float share = context.dt / (context.tuning.web.ease_time + context.dt);
        blanket.frame = {ideal.position, lerp(blanket.frame.rotation, ideal.rotation, share)};
    }
    WebTuning tuning = context.tuning.web;
    tuning.depth = std::max(tuning.depth, web.depth);
    // On someone who walks away, a joint that lay on the ground would be left behind.
    const WebFilter any(context);
    const FilterBy filter([&](PartId id) {
        return any.accepts(id) &&
               (web.prey != Prey::standing_enemy || context.leader(id) == context.leader(web.target));
    });
    update_blanket(blanket, context.queries, filter, tuning, context.dt);
    if (web.prey == Prey::prop && web.ticks == 0) {
        tie_prop(context, web);
    }
    if (settling && blanket.locked != 0) {
        tie_what_lies_under(context, web);
        emit_web(context, EventType::web_locked, web, Reason::none, web.shooter);
    }
    ++web.ticks;
}

}  // namespace

void attach_web(Context& context, const PlayerRecord& shooter, const Hit& hit, Vec3 direction, float throw_speed) {
    make_room(context, 1);
    WebRecord web{.id = {++context.state.counters.webs},
                  .shooter = shooter.id,
                  .slot = free_slot(context),
                  .target = hit.part,
                  .surface = hit.part,
                  .shot_from = context.body_of(shooter).chest};
    const bool enemy = context.kind(hit.part) == PartKind::limb;
    const bool thrown = enemy && !context.loose(hit.part) && throw_speed >= 0 && context.ragdolls != nullptr;
    if (thrown) {
        context.ragdolls->knock_down(context.leader(hit.part));
    }
    const Pose frame = place_web(context, web, hit, direction, thrown);
    if (thrown) {
        throw_ragdoll(context, web, direction, throw_speed);
    }
    context.state.blankets[web.slot] = make_blanket(frame, context.tuning.web);
    emit_web(context, EventType::web_attached, *context.state.webs.push(web), Reason::none, shooter.id);
}

void webs_before_physics(Context& context) {
    make_room(context, 0);
    for (WebRecord& web : context.state.webs) {
        if (web.pressing_ticks > 0) {
            press_to_wall(context, web);
        } else if (web.prey == Prey::ragdoll && web.tie_count > 0) {
            struggle(context, web);
        }
    }
}

void webs_after_physics(Context& context) {
    const WebTuning& tuning = context.tuning.web;
    for (std::size_t i = 0; i < context.state.webs.size();) {
        WebRecord& web = context.state.webs[i];
        const PlayerId puller = web.tie_count > 0 ? strain(context, web) : PlayerId{};
        if (web.ticks >= context.ticks(tuning.lifetime)) {
            release_web(context, web, Reason::expired);
        } else if (web.strained_ticks > context.ticks(tuning.tear_time)) {
            release_web(context, web, Reason::torn, puller);
        } else {
            update_web(context, web);
            ++i;
        }
    }
}

void release_web(Context& context, WebRecord& web, Reason reason, PlayerId by) {
    untie_if(context, web, [](Link) { return true; });
    emit_web(context, EventType::web_released, web, reason, by ? by : web.shooter);
    context.state.webs.erase(&web);
}

void tear_webs_holding(Context& context, PartId part, PlayerId by) {
    release_webs(context, by,
                 [&](const WebRecord& web) { return ties_down(context, web, part) ? Reason::torn : Reason::none; });
}

void tear_webs_at(Context& context, PartId part, Vec3 point, PlayerId by) {
    const WebTuning& tuning = context.tuning.web;
    const float spacing = tuning.size / static_cast<float>(tuning.lattice - 1);
    release_webs(context, by, [&](const WebRecord& web) {
        const auto near = [&](const BlanketJoint& joint) { return distance(joint.pose.position, point) < spacing; };
        const bool caught = web.prey != Prey::surface && context.leader(web.target) == context.leader(part);
        const bool torn = caught || ties_down(context, web, part) ||
                          std::ranges::any_of(context.state.blankets[web.slot].joints(), near);
        return torn ? Reason::torn : Reason::none;
    });
}

}  // namespace spinneret
