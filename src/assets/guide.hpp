// What a level says to its player. The simulation reads none of it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "spinneret/events.hpp"

namespace spinneret {

class Field;
class Names;

/// An event that a hint waits for.
struct Cue {
    EventType event{};
    int entity = -1;  ///< What it must happen to, if that matters: an index into the scene's entities.
    // NOLINTNEXTLINE(modernize-use-nullptr): the zero is the compiler's own, in the defaulted comparison.
    friend auto operator<=>(const Cue&, const Cue&) = default;
};

struct Hint {
    std::string text;  ///< "{weave}" and the like stand for the player's own buttons.
    Vec3 position;
    float radius = 4;             ///< It is shown while the player's feet are this near, m.
    std::optional<bool> holding;  ///< If given, only during a hold, or only outside one.
    std::vector<Cue> after;       ///< If there are any, it waits for one of them.
    std::vector<Cue> until;       ///< Any of them takes it away for good.
};

enum class ViewKind { isometric, third_person, first_person };

struct Guide {
    std::string title, description;
    float order = 1000;  ///< The menu goes from low to high.
    std::vector<Hint> hints;
    bool palette = false;                 ///< The player may add props and blueprints.
    ViewKind view = ViewKind::isometric;  ///< What it starts in.

    /// The nearest that applies, or null. One that has waited for an event comes before the others.
    [[nodiscard]] const Hint* hint_at(Vec3 feet, bool holding, const std::function<bool(const Cue&)>& has_come) const;
};

/// From the top level of a scene file. Throws `InputError`.
Guide read_guide(const Field& scene, const Names& names);

}  // namespace spinneret
