#include "mechanics/weave/targeting.hpp"

#include "control/aim.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

constexpr std::size_t tallest_stack = 64;

Reason grab_refusal(const Context& context, const PlayerRecord& player, const Placed& thing) {
    const WeaveTuning& tuning = context.tuning.weave;
    const PartRecord& part = *context.find(thing.id);
    const Vec3 chest = context.body_of(player).chest;
    if (context.type(part).fixed || (!part.anchored && !context.loose(part.id))) {
        return Reason::fixed;
    }
    if (distance(thing.nearest(chest), chest) > tuning.reach) {
        return Reason::out_of_reach;
    }
    if (claimant(context, part.id) != nullptr) {
        return Reason::taken;
    }
    if (context.bodies.body(part.id).mass > tuning.max_mass) {
        return Reason::too_heavy;
    }
    if (!tuning.allow_riding && !part.anchored && stands_on(context, player, part.id)) {
        return Reason::riding;
    }
    if (!in_sight(context, player, thing)) {
        return Reason::out_of_sight;
    }
    return allowed(context, WeaveAction::grab, player.id, part.id) ? Reason::none : Reason::vetoed;
}

void set_target(Context& context, PlayerRecord& player, PartId target, Reason refusal) {
    player.target_refusal = refusal;
    if (target == player.target) {
        return;
    }
    call_hooks(context, player.target, [&](WeaveHooks& hooks) { hooks.on_hover(player.target, player.id, false); });
    player.target = target;
    call_hooks(context, target, [&](WeaveHooks& hooks) { hooks.on_hover(target, player.id, true); });
    context.emit(EventType::weave_hovered, player, target, target ? refusal : Reason::none);
}

Box search_box(const Context& context, const PlayerRecord& player) {
    const WeaveTuning& tuning = context.tuning.weave;
    if (player.intent.steering == Steering::pointer) {
        return box_around(player.intent.aim, tuning.pointer_radius);
    }
    const Vec3 chest = context.body_of(player).chest;
    const Box fan =
        grown(Box{chest - up * tuning.reach, chest + up * tuning.reach}, chest + player.heading * tuning.reach);
    return padded(fan, std::max(tuning.stick_width / 2, tuning.reach * unit_circle(tuning.stick_cone).y));
}

}  // namespace

void update_target(Context& context, PlayerRecord& player) {
    const auto weaveable = context.only([&](PartId id) {
        const PartRecord* part = context.find(id);
        return part != nullptr && part->kind == PartKind::weaveable && !part->no_weave;
    });
    const bool pointer = player.intent.steering == Steering::pointer;
    // A pointer means the thing under it, even if that is refused. A stick means the first that can be had.
    constexpr float last_resort = 1e4f;
    PartId best;
    Reason refusal = Reason::no_target;
    float least = endless;
    for (const PartId id : context.near(search_box(context, player), weaveable)) {
        const Placed thing = context.place(id);
        float score = aim_score(context, player, thing).value_or(endless);
        if (score >= least) {
            continue;
        }
        const Reason reason = grab_refusal(context, player, thing);
        if (!pointer && (reason == Reason::out_of_reach || reason == Reason::out_of_sight)) {
            continue;
        }
        score += reason == Reason::fixed || (!pointer && reason != Reason::none) ? last_resort : 0;
        if (score < least) {
            least = score;
            best = id;
            refusal = reason;
        }
    }
    set_target(context, player, best, refusal);
}

void clear_target(Context& context, PlayerRecord& player) { set_target(context, player, {}, Reason::no_target); }

const PlayerRecord* claimant(const Context& context, PartId part, PlayerId besides) {
    const PartId leader = context.leader(part);
    const auto same = [&](PartId other) { return other && context.leader(other) == leader; };
    for (const PlayerRecord& player : context.state.players) {
        const Hold& hold = player.hold;
        const bool fetching = player.claw.phase == ClawPhase::fetching && same(player.claw.anchor.part);
        if (player.id != besides && (same(hold.part) || (hold.snapping && same(hold.pairing.other)) || fetching)) {
            return &player;
        }
    }
    return nullptr;
}

bool stands_on(const Context& context, const PlayerRecord& player, PartId part) {
    Table<PartId>& stack = context.scratch.stack;
    stack.clear();
    const auto add = [&](PartId below) {
        const PartId leader = context.kind(below) == PartKind::limb ? below : context.leader(below);
        if (below && stack.size() < tallest_stack && std::ranges::find(stack, leader) == stack.end()) {
            stack.push(leader);
        }
    };
    add(context.body_of(player).ground);
    for (const PartId* thing = stack.begin(); thing < stack.end();
         ++thing) {  // NOLINT(modernize-loop-convert): it grows.
        if (*thing == context.leader(part)) {
            return true;
        }
        if (context.loose(*thing)) {
            std::array<PartId, 16> room{};
            const std::span<PartId> below = std::span(room).first(context.bodies.supports(*thing, room));
            std::ranges::sort(below);
            std::ranges::for_each(below, add);
            const PlayerRecord* holder = claimant(context, *thing);
            add(holder != nullptr ? context.body_of(*holder).ground : PartId{});
        } else if (const CharacterRecord* character = context.character(*thing)) {
            add(character->state.ground);
        }
    }
    return false;
}

}  // namespace spinneret
