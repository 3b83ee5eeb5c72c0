#include "commands/physics.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace spinneret::app {
namespace {

struct Engine {
    std::string_view name;
    Backend (*backend)();
};

constexpr std::array engines{
#ifdef SPINNERET_JOLT
    Engine{"jolt", jolt_backend},
#endif
#ifdef SPINNERET_BULLET
    Engine{"bullet", bullet_backend},
#endif
};

}  // namespace

std::vector<std::string> physics_names() {
    std::vector<std::string> names;
    names.reserve(engines.size());
    for (const Engine& engine : engines) {
        names.emplace_back(engine.name);
    }
    return names;
}

GameOptions game_options(const WorldOptions& options) {
    for (const Engine& engine : engines) {
        if (options.physics.empty() || options.physics == engine.name) {
            return {engine.backend(), options.threads};
        }
    }
    throw std::runtime_error(fmt::format("--physics: this build has no engine \"{}\", only: {}", options.physics,
                                         fmt::join(physics_names(), ", ")));
}

void require_exact_rollback(const Game& game, std::string_view what) {
    if (!game.is_exact()) {
        throw std::runtime_error(fmt::format("{} needs exact rollback, which {} cannot give. {}", what, game.physics(),
                                             engines[0].name == "jolt"
                                                 ? "Use --physics jolt"
                                                 : "This build has no Jolt: docs/back-ends.md says how to get it"));
    }
}

}  // namespace spinneret::app
