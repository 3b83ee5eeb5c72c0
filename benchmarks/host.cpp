#include "host.hpp"

namespace spinneret::bench {

void Host::describe_characters() {
    const Game& game = *stage.game;
    characters_.clear();
    for (std::size_t i = 0; i < game.entity_count(); ++i) {
        if (game.definition(i).rig && !game.entity(i).ragdoll) {
            const auto [feet, ground] = stage.simulation->character(stage.part(i));
            characters_.push_back({stage.part(i), {.feet = feet, .chest = feet + up * 1.3f, .ground = ground}});
        }
    }
    call([&](Mechanics& mechanics) {
        for (const Character& character : characters_) {
            mechanics.set_character(character.body, character.state);
        }
    });
}

void Host::move_players() {
    call([&](const Mechanics& mechanics) {
        for (Character& character : characters_) {
            character.control = mechanics.control(character.body);
        }
    });
    for (const auto& [body, state, control] : characters_) {
        if (control.player) {
            stage.simulation->move_character(body, {control.driven ? control.velocity : up * -4});
        }
    }
}

void Host::draw() {
    const Game& game = *stage.game;
    const Mechanics& mechanics = game.mechanics();
    spent_.drawing = timed([&] {
        for (std::size_t i = 0; i < mechanics.line_count(); ++i) {
            static_cast<LineStatus&>(line_) = mechanics.line_at(i);
            lines_.shape(game, line_.points().front(), line_);
        }
    });
    // A game has the poses of what it draws anyway.
    viewer_.capture(game, {.sheets = false}, view_);
    spent_.drawing += timed([&] {
        for (std::size_t i = 0; i < mechanics.web_count(); ++i) {
            const WebStatus web = mechanics.web_at(i);
            sheets_[web.id].update(game, view_.entities, web, poser_);
        }
    });
}

Spent Host::tick(std::span<const Intent> intents) {
    describe_characters();
    call([&](Mechanics& mechanics) { mechanics.before_physics(intents); });
    move_players();
    spent_.step = timed([&] { stage.step(); });
    describe_characters();
    std::span<const Event> events;
    call([&](Mechanics& mechanics) {
        events = mechanics.after_physics();
        for (std::uint32_t seat = 1; seat <= intents.size(); ++seat) {
            std::ignore = mechanics.player({seat});
        }
    });
    for (const Event& event : events) {
        seen.insert(event.type);
    }
    draw();
    return std::exchange(spent_, {});
}

}  // namespace spinneret::bench
