// The tick, and snapshots.
#include "control/aim.hpp"
#include "mechanics/carry/carry.hpp"
#include "mechanics/claw/claw.hpp"
#include "mechanics/claw/slot.hpp"
#include "mechanics/possession/possession.hpp"
#include "mechanics/takedown/move.hpp"
#include "mechanics/weave/hold.hpp"
#include "mechanics/web/shot.hpp"
#include "runtime/impl.hpp"
#include "runtime/interrupt.hpp"

namespace spinneret {
namespace {

/// A character that has moved further than this in one tick, beyond what a pull explains, was teleported, m.
constexpr float longest_stride = 3;

/// Why the player cannot begin anything just now, or `none`.
Reason occupied(const Context& context, const PlayerRecord& player) {
    if (player.controlling != player.body) {
        return Reason::possessing;
    }
    const bool busy =
        player.claw.phase != ClawPhase::idle || player.takedown.victim || !context.character(player.body)->placed;
    return busy ? Reason::busy : Reason::none;
}

/// The same for what takes both hands.
Reason hands_full(const Context& context, const PlayerRecord& player) {
    return player.hold.part ? Reason::busy : occupied(context, player);
}

template <class Visit>
void for_players(Context& context, Visit visit) {
    for (PlayerRecord& player : context.state.players) {
        if (player.body) {
            visit(player);
        }
    }
}

void read_intents(Context& context, std::span<const Intent> intents) {
    for (CharacterRecord& character : context.state.characters) {
        character = {character.body, character.chest_limb, character.placed, character.state};
    }
    for_players(context, [&](PlayerRecord& player) {
        player.intent = player.id.value <= intents.size() ? clamped(intents[player.id.value - 1]) : Intent{};
        if (player.claw.phase == ClawPhase::idle && !player.takedown.victim) {
            update_heading(context, player);
        }
        if (player.intent.pressed(Button::possess)) {
            press_possess(context, player, occupied(context, player));
        }
        context.character(player.controlling)->player = player.id;
    });
}

void press_web(Context& context, PlayerRecord& player) {
    if (!player.intent.pressed(Button::web)) {
        return;
    }
    if (const Reason refusal = occupied(context, player); refusal != Reason::none) {
        context.emit(EventType::web_refused, player, {}, refusal);
    } else {
        shoot_web(context, player);
    }
}

template <class Work>
void measured(Profiler* profiler, Profiler::Section section, Work work) {
    if (profiler != nullptr) {
        profiler->begin(section);
    }
    work();
    if (profiler != nullptr) {
        profiler->end(section);
    }
}

/// Comes first in a snapshot, so that one that does not fit is refused before anything changes.
struct Header {
    std::uint32_t size = 0, types = 0;
    std::array<std::uint32_t, 6> limits{};
};

Header header_of(const Context& context) {
    const State& state = context.state;
    const auto size = [](const auto& table) { return static_cast<std::uint32_t>(table.capacity()); };
    return {0,
            static_cast<std::uint32_t>(context.types.size()),
            {size(state.players), size(state.characters), size(state.parts), size(state.links), size(state.pickups),
             size(state.webs)}};
}

}  // namespace

std::unique_ptr<Mechanics> Mechanics::create(const MechanicsDef& def) {
    const Limits& limits = def.limits;
    const bool sane = std::max({limits.parts, limits.links, limits.characters, limits.pickups}) <= 1U << 20U &&
                      std::max(limits.players, limits.webs) <= 1024 && limits.webs > 0 && limits.parts > 0;
    if (def.queries == nullptr || def.bodies == nullptr || !(def.tick_seconds >= 0.001f && def.tick_seconds <= 0.1f) ||
        !sane) {
        return nullptr;
    }
    return std::unique_ptr<Mechanics>(new Mechanics(std::make_unique<Impl>(def)));
}

Mechanics::Mechanics(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Mechanics::~Mechanics() = default;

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
    const Vec3 expected = character->state.feet + character->velocity * context.dt;
    if (character->placed &&
        std::min(distance(state.feet, expected), distance(state.feet, character->state.feet)) > longest_stride) {
        interrupt(context, body, Reason::teleported, true);
    }
    character->state = state;
    character->placed = true;
    return Status::ok;
}

void Mechanics::before_physics(std::span<const Intent> intents) {
    using Section = Profiler::Section;
    Context& context = impl_->context;
    ++context.state.counters.tick;
    forget_vanished(context);
    read_intents(context, intents);
    measured(impl_->profiler, Section::takedown, [&] {
        for_players(context,
                    [&](PlayerRecord& player) { update_takedown(context, player, hands_full(context, player)); });
    });
    measured(impl_->profiler, Section::claw, [&] {
        update_pickups(context);
        for_players(context, [&](PlayerRecord& player) { update_slot(context, player, hands_full(context, player)); });
        update_claws(context);
        for_players(context, [&](PlayerRecord& player) { update_carry(context, player, occupied(context, player)); });
    });
    measured(impl_->profiler, Section::weave, [&] {
        for_players(context, [&](PlayerRecord& player) {
            weave_before_physics(context, player, occupied(context, player));
            if (player.hold.part) {
                const Vec3 held = context.place(player.hold.part).middle();
                context.character(player.body)->facing = normalized(level(held - context.body_of(player).feet));
            }
        });
    });
    measured(impl_->profiler, Section::web, [&] {
        for_players(context, [&](PlayerRecord& player) { press_web(context, player); });
        webs_before_physics(context);
    });
}

CharacterControl Mechanics::control(PartId body) const {
    const CharacterRecord* character = impl_->context.character(body);
    if (character == nullptr) {
        return {};
    }
    const Table<PlayerRecord>& players = impl_->context.state.players;
    const PlayerRecord* owner = std::ranges::find(players, body, &PlayerRecord::body);
    return {character->player,
            character->locked,
            character->driven,
            character->gravity_off,
            character->velocity,
            character->facing,
            owner != players.end() ? owner->carry.part : PartId{}};
}

std::span<const Event> Mechanics::after_physics() {
    Context& context = impl_->context;
    forget_vanished(context);
    measured(impl_->profiler, Profiler::Section::weave, [&] {
        recover_fallen(context);
        for_players(context, [&](PlayerRecord& player) { weave_after_physics(context, player); });
    });
    measured(impl_->profiler, Profiler::Section::web, [&] { webs_after_physics(context); });
    std::swap(impl_->delivered, context.state.events);
    context.state.events.clear();
    return impl_->delivered;
}

const Tuning& Mechanics::tuning() const { return impl_->context.tuning; }
void Mechanics::set_tuning(const Tuning& tuning) { impl_->context.tuning = clamped(tuning); }
void Mechanics::set_profiler(Profiler* profiler) { impl_->profiler = profiler; }

std::size_t Mechanics::save(std::span<std::byte> buffer) const {
    Header header = header_of(impl_->context);
    SnapshotWriter out(buffer);
    out.skip(sizeof header);
    impl_->context.state.archive(out);
    header.size = static_cast<std::uint32_t>(out.size());
    SnapshotWriter(buffer).value(header);
    return out.size();
}

Status Mechanics::restore(std::span<const std::byte> snapshot) {
    SnapshotReader in(snapshot);
    Header header;
    in.value(header);
    const Header own = header_of(impl_->context);
    if (in.failed() || header.size > snapshot.size() || header.types > own.types || header.limits != own.limits) {
        return Status::invalid;
    }
    impl_->context.state.archive(in);
    return in.failed() ? Status::invalid : Status::ok;
}

std::uint64_t Mechanics::hash() const {
    Hasher hasher;
    impl_->context.state.archive(hasher);
    return hasher.result();
}

}  // namespace spinneret
