// What a level says to its player. The simulation reads none of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spinneret/math.hpp"

namespace spinneret {

class Field;

struct Hint {
    std::string text;  ///< "{weave}" and the like stand for the player's own buttons.
    Vec3 position;
    float radius = 4;             ///< It is shown while the player's feet are this near, m.
    std::optional<bool> holding;  ///< If given, only during a hold, or only outside one.
};

enum class ViewKind { isometric, third_person, first_person };

struct Guide {
    std::string title, description;
    float order = 1000;  ///< The menu goes from low to high.
    std::vector<Hint> hints;
    bool palette = false;                 ///< The player may add props and blueprints.
    ViewKind view = ViewKind::isometric;  ///< What it starts in.

    /// The nearest that applies, or null.
    [[nodiscard]] const Hint* hint_at(Vec3 feet, bool holding) const;
};

/// From the top level of a scene file. Throws `InputError`.
Guide read_guide(const Field& scene);

}  // namespace spinneret
