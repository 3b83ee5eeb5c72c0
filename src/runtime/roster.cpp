// The calls of `Mechanics` that make it, and that say what is in the world.
#include "runtime/interrupt.hpp"
#include "structure/blueprints.hpp"
#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"
#include "structure/lines.hpp"

namespace spinneret {

std::string_view Mechanics::problem_with(const MechanicsDef& def) {
    const Limits& limits = def.limits;
    constexpr std::uint32_t many = 1U << 20U;
    const auto is_sound = [](const TakedownMove& move) {
        return move.least_rise <= move.most_rise && move.room >= 0 && move.room < 1e3f &&
               move.finish <= TakedownFinish::pulled && move.sync_time >= 0 && move.sync_time <= move.release_time &&
               move.release_time <= move.duration && move.duration < 1e3f;
    };
    const std::array<std::pair<bool, std::string_view>, 13> rules{{
        {def.queries != nullptr, "queries is null"},
        {def.bodies != nullptr, "bodies is null"},
        {def.tick_seconds >= 0.001f && def.tick_seconds <= longest_tick, "the tick must be from 0.001 to 0.1 s long"},
        {limits.players <= 1024, "the limit of players must be at most 1024"},
        {limits.characters <= many, "the limit of characters must be at most 2^20"},
        {limits.parts > 0 && limits.parts <= many, "the limit of parts must be from 1 to 2^20"},
        {limits.links <= many, "the limit of links must be at most 2^20"},
        {limits.joints <= many, "the limit of joints must be at most 2^20"},
        {limits.lines <= 1U << 16U, "the limit of lines must be at most 2^16"},
        {limits.pickups <= many, "the limit of pickups must be at most 2^20"},
        {limits.webs > 0 && limits.webs <= 1024, "the limit of webs must be from 1 to 1024"},
        {def.takedowns.size() <= 16, "there can be at most 16 takedowns"},
        {std::ranges::all_of(def.takedowns, is_sound),
         "a takedown has its heights or its times out of order, or a wrong room or finish"},
    }};
    const auto broken = std::ranges::find_if(rules, [](const auto& rule) { return !rule.first; });
    return broken != rules.end() ? broken->second : "";
}

std::unique_ptr<Mechanics> Mechanics::create(const MechanicsDef& def) {
    return std::unique_ptr<Mechanics>(problem_with(def).empty() ? new Mechanics(std::make_unique<Impl>(def)) : nullptr);
}

Mechanics::Mechanics(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Mechanics::~Mechanics() = default;

const Tuning& Mechanics::tuning() const { return impl_->context.tunings.shared(); }
void Mechanics::set_tuning(const Tuning& tuning) { impl_->context.tunings.set_shared(tuning); }
const Tuning& Mechanics::tuning_of(PartId actor) const {
    return impl_->context.tuning_of(impl_->context.name_of(actor));
}
Status Mechanics::tune(PartId actor, const Tunable& tunable, std::optional<double> value) {
    return impl_->context.tunings.set(impl_->context.name_of(actor), tunable, value);
}
void Mechanics::set_profiler(Profiler* profiler) { impl_->profiler = profiler; }

WeaveableType Mechanics::add_weaveable_type(const WeaveableDef& def) { return impl_->context.add_type(def); }
Status Mechanics::add_weaveable(PartId part, WeaveableType type) { return impl_->context.add_weaveable(part, type); }
Status Mechanics::add_collectible(PartId part) { return impl_->context.add_part(part, PartKind::collectible); }
Status Mechanics::add_pickup(PartId part, const PickupDef& def) { return impl_->abilities.add_pickup(part, def); }
Status Mechanics::add_familiar(PartId body) { return impl_->context.add_character(body, PartKind::familiar); }

Status Mechanics::add_enemy(const EnemyDef& def) {
    const Status status = impl_->context.add_enemy(def);
    if (status == Status::ok) {
        impl_->stop(def.limbs[0], Reason::cancelled);
    }
    return status;
}

Status Mechanics::add_player(PlayerId player, PartId body) {
    Context& context = impl_->context;
    if (!player || player.value > context.seats.size()) {
        return player ? Status::full : Status::invalid;
    }
    const Status status =
        context.body_of(player) ? Status::duplicate : context.add_character(body, PartKind::player, player);
    if (status == Status::ok) {
        // As for an enemy, what the part began as an actor of another kind cannot go on.
        impl_->stop(body, Reason::cancelled);
        context.aims[player.value - 1] = {};
        impl_->held_buttons[player.value - 1] = {};
    }
    return status;
}

Status Mechanics::set_user_data(PartId part, std::uint64_t data) {
    return impl_->context.events.set_user_data(part, data);
}
std::uint64_t Mechanics::user_data(PartId part) const { return impl_->context.events.user_data(part); }

Status Mechanics::set_surface(PartId part, Surface surface) {
    PartRecord* record = part ? impl_->context.record(part) : nullptr;
    if (record == nullptr) {
        return part ? Status::full : Status::unknown;
    }
    record->no_weave = surface.no_weave;
    record->no_claw = surface.no_claw;
    return Status::ok;
}

Status Mechanics::set_character(PartId body, const CharacterState& state) {
    Context& context = impl_->context;
    CharacterRecord* character = context.character(body);
    if (character == nullptr) {
        return Status::unknown;
    }
    if (!finite(state.feet) || !finite(state.chest) || !finite(state.facing) ||
        !(state.radius > 0 && state.height > 0 && state.radius + state.height < 1e3f)) {
        return Status::invalid;
    }
    if (!character->placed) {
        character->last_feet = state.feet;
    } else if (context.is_teleport(*character, state.feet)) {
        interrupt(*impl_, body, Reason::teleported, Involved::Scope::part);
    }
    character->state = state;
    if (!std::exchange(character->placed, true) && character->chest_limb) {
        context.find_capsule(*character);
    }
    return Status::ok;
}

Status Mechanics::set_reset_pose(PartId part, const Pose& pose) {
    const PartKind kind = impl_->context.kind(part);
    if (kind != PartKind::weaveable && kind != PartKind::collectible) {
        return Status::unknown;
    }
    const Quat& turn = pose.rotation;
    if (!finite(pose.position) || !finite({turn.x, turn.y, turn.z}) || !std::isfinite(turn.w)) {
        return Status::invalid;
    }
    impl_->context.find(part)->home = {pose.position, normalized(turn)};
    return Status::ok;
}

void Mechanics::remove(PartId part) {
    if (part) {
        forget(*impl_, part, Reason::removed);
    }
}

void Mechanics::remove_player(PlayerId player) {
    if (const PartId body = impl_->context.body_of(player)) {
        forget(*impl_, body, Reason::disconnected);
    }
}

void Mechanics::teleported(PartId part) {
    interrupt(*impl_, part, Reason::teleported, Involved::Scope::cluster);
    if (part) {
        bring_along(impl_->context, part);
    }
}

Status Mechanics::reset(PartId part) {
    const Context& context = impl_->context;
    if (impl_->abilities.put_back(part)) {
        return Status::ok;
    }
    if (context.is_character(part)) {
        interrupt(*impl_, part, Reason::reset, Involved::Scope::cluster);
    } else if (context.kind(part) != PartKind::surface) {
        send_home(*impl_, part, Reason::reset);
    } else {
        return Status::unknown;
    }
    return Status::ok;
}

Status Mechanics::link(std::span<const Link> links) {
    const Status status = link_as_they_stand(impl_->context, links);
    impl_->weave.settle_holders();
    return status;
}

Result Mechanics::join(Link parts, const JointDef& joint) {
    const Result result = join_as_they_stand(impl_->context, parts, joint);
    impl_->weave.settle_holders();
    return result;
}

Result Mechanics::tie_line(const LineDef& def) { return spinneret::tie_line(impl_->context, def); }

Blueprint Mechanics::blueprint(PartId part) const { return blueprint_of(impl_->context, part); }

Status Mechanics::build(const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame) {
    const Status status = build_blueprint(impl_->context, blueprint, parts, frame);
    if (status == Status::ok) {
        for (const PartId part : parts) {
            interrupt(*impl_, part, Reason::teleported, Involved::Scope::part);
        }
    }
    return status;
}

Status Mechanics::give_ability(PlayerId player, AbilityId ability) {
    if (!impl_->context.body_of(player)) {
        return Status::unknown;
    }
    if (impl_->abilities.slot(player).phase == AbilityPhase::active) {
        return Status::invalid;
    }
    impl_->abilities.give(player, ability);
    return Status::ok;
}

Status Mechanics::end_ability(PlayerId player, bool spent) {
    if (!impl_->context.body_of(player)) {
        return Status::unknown;
    }
    if (const Slot& slot = impl_->abilities.slot(player);
        slot.phase != AbilityPhase::active || slot.ability == claw_ability) {
        return Status::invalid;
    }
    impl_->abilities.finish(player, spent);
    return Status::ok;
}

}  // namespace spinneret
