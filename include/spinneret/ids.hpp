// Handles. In each of them zero is null.
#pragma once

#include <compare>
#include <cstdint>

namespace spinneret {

template <class Tag>
struct Id {
    std::uint32_t value = 0;
    constexpr explicit operator bool() const { return value != 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang 14 takes the 0 that `<=>` is compared with for a pointer.
    friend constexpr auto operator<=>(Id, Id) = default;
};

/// One thing in the world: a prop, a wall, a limb, a character's capsule. The physics back end chooses the value,
/// and puts a generation in it if it reuses slots. A part keeps its id while it is combined with others.
using PartId = Id<struct PartTag>;

/// A seat in the game, from 1. Player N's intent is element N - 1 of a tick's intents.
using PlayerId = Id<struct PlayerTag>;

/// What many weaveables share: snap points, rules and hooks.
using WeaveableType = Id<struct WeaveableTypeTag>;

/// Names one web for as long as it lasts. Never reused.
using WebId = Id<struct WebTag>;

/// Names one line for as long as it lasts, held or tied. Never reused.
using LineId = Id<struct LineTag>;

/// What an ability slot holds. A game numbers its own abilities from `first_custom_ability`.
using AbilityId = Id<struct AbilityTag>;
inline constexpr AbilityId claw_ability{1};
inline constexpr AbilityId first_custom_ability{256};

}  // namespace spinneret
