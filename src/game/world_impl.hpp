// What is behind a `World`. A `Match` works on it too.
#pragma once

#include "game/game.hpp"
#include "spinneret/world.hpp"

namespace spinneret {

struct World::Impl {
    Impl(const std::shared_ptr<const Scene>& level, const GameOptions& engine)
        : scene(level), options(engine), game(level, engine) {}

    std::shared_ptr<const Scene> scene;
    GameOptions options;
    Game game;
    std::vector<Intent> intents;  ///< Work space.
};

}  // namespace spinneret
