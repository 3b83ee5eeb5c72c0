#include "runtime/interrupt.hpp"

#include "base/sort.hpp"
#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"
#include "structure/joints.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

/// The part's home, or the first free place above it if something has come to lie there.
Pose free_home(const Context& context, const PartRecord& part) {
    const auto newcomers = context.only([&](PartId id) {
        const PartRecord* other = context.find(id);
        return context.is_character(id) || context.dynamic(id) ||
               (other != nullptr && other->anchored && !context.type(*other).fixed);
    });
    constexpr float step = 0.25f;
    constexpr int most_steps = 40;
    for (int i = 0; i < most_steps && context.dynamic(part.id); ++i) {
        const Pose pose{part.home.position + up * (step * static_cast<float>(i)), part.home.rotation};
        if (context.bodies.overlap(part.id, pose, i == 0 ? newcomers : context.anything()) <=
            context.tunings.shared().weave.snap_overlap) {
            return pose;
        }
    }
    return part.home;
}

/// How far above its home a contraption must go to be clear of what has come to lie there. `parts` is sorted, and has
/// all that go home. They do so in the order of their contraptions.
Vec3 clear_lift(const Context& context, PartId whole, std::span<const PartId> parts) {
    constexpr float step = 0.25f;
    constexpr int most_steps = 40;
    const auto newcomers = context.only([&](PartId id) {
        const bool yet_to_go = std::ranges::binary_search(parts, id) && context.contraption(id) >= whole;
        return (context.dynamic(id) || context.kind(id) != PartKind::surface) && !yet_to_go;
    });
    for (int i = 0; i < most_steps && context.loose_mass(whole) > 0; ++i) {
        const Vec3 lift = up * (step * static_cast<float>(i));
        float depth = 0;
        context.for_clusters(whole, [&](PartId id) {
            const Pose& home = context.find(id)->home;
            depth = std::max(depth, context.bodies.overlap(id, {home.position + lift, home.rotation}, newcomers));
        });
        if (depth <= context.tunings.shared().weave.snap_overlap) {
            return lift;
        }
    }
    return {};
}

/// Ends the lines that actors have tied to the part's contraption, or to what the level has tied to that,
///  which are no part of how it started.
void untie(Context& context, PartId part, Reason reason) {
    const auto end_those = [&](auto whole_of) {
        for (std::size_t i = context.lines.size(); i-- > 0;) {
            Line& line = context.lines[i];
            const auto is_on_it = [&](std::size_t side) {
                return whole_of(line.route.end(side).part) == whole_of(part);
            };
            if (line.joint != 0 && line.shot && (is_on_it(0) || is_on_it(1))) {
                end_line(context, line, {}, reason);
            }
        }
    };
    // Its own first, so that what they led to keeps its other lines.
    end_those([&](PartId id) { return context.contraption(id); });
    end_those([&](PartId id) { return context.tied_whole(id); });
}

/// After these parts, which are sorted, have gone home: their lines are laid as at first, or end if they do not reach.
void lay_again(Context& context, std::span<const PartId> parts, Reason reason) {
    const auto has_moved = [&](const RouteNode& end) { return std::ranges::binary_search(parts, end.part); };
    for (std::size_t i = context.lines.size(); i-- > 0;) {
        if (Line& line = context.lines[i];
            line.joint != 0 && (has_moved(line.route.end(0)) || has_moved(line.route.end(1)))) {
            lay(context, line);
            stretch_of(context, line) > 0.1f ? end_line(context, line, {}, reason) : void();
        }
    }
}

void send_contraption_home(Runtime& runtime, PartId any, Reason reason) {
    Context& context = runtime.context;
    Table<PartId>& parts = context.scratch.stack;
    parts.clear();
    for_tied_parts(context, any, [&](const PartRecord& part) { parts.push(part.id); });
    sort_by(parts);
    for (const PartId part : parts) {
        interrupt(runtime, part, reason, Involved::Scope::part);
        runtime.power.stop_thrust(part);
        if (context.contraption(part) == part) {
            for_joints(context, part, [](JointRecord& record) {
                record.running = record.joint.settings.motor_on != 0 && record.joint.settings.motor_force > 0;
            });
        }
    }
    keep_links_of_home(context, parts, reason);

    for (const PartId whole : parts) {
        if (context.contraption(whole) != whole) {
            continue;
        }
        const Vec3 lift = clear_lift(context, whole, parts);
        context.for_clusters(whole, [&](PartId id) {
            const Pose& home = context.find(id)->home;
            context.bodies.set_pose(id, {home.position + lift, home.rotation});
            context.bodies.set_velocity(id, {}, {});
        });
    }
    for (std::size_t slot = 0; slot < context.joints.size(); ++slot) {
        const PartJoint joint = context.joints[slot].joint;
        const PartId own = context.weaveable_end(joint.a, joint.b), other = own == joint.a ? joint.b : joint.a;
        if (other && context.kind(other) != PartKind::weaveable && std::ranges::binary_search(parts, own)) {
            bring_along(context, other, true);
        }
    }
    lay_again(context, parts, reason);
    for (const PartId part : parts) {
        context.emit({}, EventType::weave_reset, part, reason);
        context.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_reset(part); });
    }
}

/// Whether it is dropping with nothing near or below that could stop it.
bool is_falling_away(const Context& context, PartId part) {
    constexpr float around = 30, overhead = 10, deepest = 1e7f;
    if (context.bodies.body(part).velocity.y > -1 || context.claim_on(part, Claim::moving) != nullptr) {
        return false;
    }
    const Vec3 at = context.pose(part).position;
    const auto ground = context.only([&](PartId id) { return !context.dynamic(id) && !context.is_character(id); });
    PartId found;
    return context.bodies.parts_in({at - Vec3{around, deepest, around}, at + Vec3{around, overhead, around}}, ground,
                                   {&found, 1}) == 0;
}

PartId first_vanished(Runtime& runtime) {
    PartId gone;
    const auto check = [&](PartId id) { gone = !gone && id && !runtime.context.queries.pose(id) ? id : gone; };
    runtime.for_mechanics([&](const auto& mechanic) { mechanic.for_parts(check); });
    for (const JointRecord& record : runtime.context.joints) {
        check(record.rigid ? PartId{} : record.joint.a);
        check(record.rigid ? PartId{} : record.joint.b);
    }
    for (const Claim& claim : runtime.context.claims()) {
        check(!claim.actor.player && claim.bodied ? claim.actor.part : PartId{});
    }
    return gone;
}

}  // namespace

void interrupt(Runtime& runtime, PartId part, Reason reason, Involved::Scope scope) {
    Context& context = runtime.context;
    const Involved involved(context, part, scope);
    runtime.for_mechanics([&](auto& mechanic) { mechanic.interrupt(involved, reason); });
    if (CharacterRecord* character = context.character(context.leader(part))) {
        character->placed = false;
        character->footing = {};
    }
}

void forget(Runtime& runtime, PartId part, Reason reason) {
    Context& context = runtime.context;
    interrupt(runtime, part, reason, Involved::Scope::part);
    detach(context, part, {}, reason);
    for (LinkRecord& link : context.links) {
        link.undoable = link.undoable && link.maker != context.name_of(part);
    }
    for (Line& line : context.lines) {
        line.actor = line.actor.part == context.name_of(part) ? ActorId{} : line.actor;
    }
    runtime.abilities.forget(part);
    runtime.power.stop_thrust(part);
    context.erase(part);
}

void send_home(Runtime& runtime, PartId part, Reason reason) {
    Context& context = runtime.context;
    thaw(context, part);
    untie(context, part, reason);
    if (context.find(part)->contraption || context.find(part)->tied) {
        send_contraption_home(runtime, part, reason);
        return;
    }
    runtime.power.stop_thrust(part);
    interrupt(runtime, part, reason, Involved::Scope::part);
    detach(context, part, {}, reason);
    const Pose home = free_home(context, *context.find(part));
    context.bodies.set_pose(part, home);
    context.bodies.set_velocity(part, {}, {});
    context.emit({}, {.type = EventType::weave_reset, .reason = reason, .part = part, .pose = home});
    context.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_reset(part); });
}

void forget_vanished(Runtime& runtime) {
    Links* links = runtime.context.joiner;
    for (PartId part, last; links != nullptr && (part = links->catch_up()) && part != last; last = part) {
        forget(runtime, part, Reason::removed);
    }
    while (const PartId part = first_vanished(runtime)) {
        forget(runtime, part, Reason::removed);
    }
}

void recover_fallen(Runtime& runtime) {
    Context& context = runtime.context;
    const float tuned = context.tunings.shared().character.fall_limit;
    const float limit = tuned + context.shifted;
    constexpr float far = 1e7f;
    const auto fallen = context.only([&](PartId id) {
        const PartKind kind = context.kind(id);
        return (kind == PartKind::weaveable || kind == PartKind::collectible) && context.pose(id).position.y < limit;
    });
    for (const PartId id : context.near({{-far, -far, -far}, {far, limit, far}}, fallen)) {
        // The default limit is a guess, and a limit says nothing about a part that belongs below it.
        const bool certain = tuned != CharacterTuning{}.fall_limit && context.find(id)->home.position.y >= limit;
        if (!fallen.accepts(id) || !(certain || is_falling_away(context, id))) {
            continue;
        }
        if (context.find(id)->contraption || context.find(id)->tied) {
            send_home(runtime, id, Reason::fell);
        } else {
            // The whole cluster goes, since the rest of it is about to follow.
            Table<PartId>& members = context.scratch.stack;
            members.clear();
            context.for_members(id, [&](const PartRecord& member) { members.push(member.id); });
            dissolve(context, id, Reason::fell);
            for (const PartId member : members) {
                send_home(runtime, member, Reason::fell);
            }
        }
    }
}

}  // namespace spinneret
