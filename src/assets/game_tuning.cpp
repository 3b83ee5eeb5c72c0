#include "assets/game_tuning.hpp"

#include <algorithm>
#include <vector>

namespace spinneret {

double GameTunable::get(const GameTuning& tuning) const {
    return own != nullptr ? own(const_cast<GameTuning&>(tuning)) : Tunable::get(tuning);
}

bool GameTunable::set(GameTuning& tuning, double value) const {
    if (own == nullptr) {
        return Tunable::set(tuning, value);
    }
    // The bounds are floats, so that 0.1 in a file is the bound 0.1.
    const auto stored = static_cast<float>(std::clamp(value, -1e9, 1e9));
    const bool fits = stored >= least && stored <= most;
    own(tuning) = fits ? stored : own(tuning);
    return fits;
}

std::span<const GameTunable> game_tunables() {
    static const std::vector<GameTunable> all = [] {
        std::vector<GameTunable> list;
        for (const Tunable& tunable : tunables()) {
            list.push_back({tunable});
        }
#define SPINNERET_DESCRIBE(group, name, initial, least, most, unit, meaning)            \
    list.push_back({{#group, #name, unit, meaning, Tunable::Kind::number, least, most}, \
                    [](GameTuning& tuning) -> float& { return tuning.group.name; }});
        SPINNERET_WORLD_TUNABLES(SPINNERET_DESCRIBE)
        SPINNERET_CAMERA_TUNABLES(SPINNERET_DESCRIBE)
#undef SPINNERET_DESCRIBE
        return list;
    }();
    return all;
}

const GameTunable* find_game_tunable(std::string_view group, std::string_view name) {
    const std::span<const GameTunable> all = game_tunables();
    const auto found = std::ranges::find_if(all, [&](const Tunable& t) { return t.group == group && t.name == name; });
    return found != all.end() ? &*found : nullptr;
}

}  // namespace spinneret
