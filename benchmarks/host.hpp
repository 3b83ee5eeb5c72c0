// A game's tick as the manual has it, with a clock round every call into the library.
#pragma once

#include <map>
#include <set>

#include "game/view.hpp"
#include "stage.hpp"

namespace spinneret::bench {

/// Seconds.
struct Spent {
    double mechanics = 0;  ///< With the adapter.
    double drawing = 0;    ///< Sheets and the curves of lines, with the posing and gathering that they need.
    double step = 0;       ///< Jolt's.

    [[nodiscard]] double ours() const { return mechanics + drawing; }
};

class Host {
public:
    explicit Host(const Scene& scene) : stage(scene, Stage::World::hosts) {}

    /// Makes calls between ticks, which count toward the next.
    template <class Calls>
    void call(Calls calls) {
        spent_.mechanics += timed([&] { calls(stage.mechanics()); });
    }
    Spent tick(std::span<const Intent> intents = {});

    Stage stage;
    std::set<EventType> seen;

private:
    struct Character {
        PartId body;
        CharacterState state;
        CharacterControl control;
    };

    void describe_characters();
    void move_players();
    void draw();

    Spent spent_;
    std::vector<Character> characters_;
    Viewer viewer_;
    View view_;
    Poser poser_;
    std::map<WebId, DrawnSheet> sheets_;
    LineShaper lines_;
    LineView line_;
};

}  // namespace spinneret::bench
