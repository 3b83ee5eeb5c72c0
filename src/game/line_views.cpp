#include "game/line_views.hpp"

#include <utility>

#include "base/geometry.hpp"
#include "spinneret/line.hpp"

namespace spinneret {

void LineShaper::shape(const Game& game, Vec3 first, LineView& line) {
    constexpr float dying = 0.93f, widest = 0.12f, hum = 0.006f;
    constexpr float hardest_jerk = 6000;  // N.
    Pluck& pluck = plucks_[line.id];
    const float jerk = std::max(line.tension - std::exchange(pluck.tension, line.tension), 0.0f);
    pluck.quiver =
        std::max({pluck.quiver * dying, widest * std::min(jerk / hardest_jerk, 1.0f), line.tension > 0 ? hum : 0});

    // A hand is not at the chest, and the slack must stay what it is.
    LineStatus drawn = line;
    drawn.storage[0] = first;
    const float length = line.length + distance(first, line.storage[1]) - distance(line.storage[0], line.storage[1]);
    const FilterBy ground([&](PartId id) {
        const Entity& entity = game.definition(game.entity_of(id).value_or(0));
        return !entity.rig && entity.role != Role::collectible;
    });
    line.curve.resize(LineStatus::max_points + 128);
    // A short line has no room to swing far.
    const float quiver = pluck.quiver * std::min(line.length / 6, 1.0f);
    line.curve.resize(LineCurveJob{.points = drawn.points(),
                                   .length = length,
                                   .quiver = quiver,
                                   .time = static_cast<float>(game.tick() % 600) * tick_seconds,
                                   .out = line.curve}
                          .run(game.queries(), ground));
}

void LineShaper::keep(std::span<const LineView> lines) {
    std::erase_if(plucks_,
                  [&](const auto& entry) { return std::ranges::count(lines, entry.first, &LineView::id) == 0; });
}

}  // namespace spinneret
