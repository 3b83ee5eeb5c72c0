#include "game/goals.hpp"

#include <bit>

namespace spinneret {
namespace {

/// A trigger may be a flat mark on the floor, so it reaches this far up, m.
constexpr float headroom = 2;
constexpr std::size_t longest_word = 32;

Box zone_of(const GameState& game, const Instance& trigger) {
    Box zone = game.entity(trigger).geometry->bounds;
    zone.max.y = std::max(zone.max.y, zone.min.y + headroom);
    return zone;
}

bool contains(const GameState& game, const Instance& trigger, Vec3 point) {
    return is_in_zone(zone_of(game, trigger), trigger.home, point);
}

bool touches(const GameState& game, const Instance& trigger, const Instance& player) {
    const Vec3 feet = game.simulation->character(player.part).feet;
    const float height = game.entity(player).height;
    return player.exists && (contains(game, trigger, feet + up * (0.2f * height)) ||
                             contains(game, trigger, feet + up * (0.9f * height)));
}

void announce(GameState& game, EventType type, const Instance& player, const Instance& place) {
    game.events.push_back({type, Reason::none, player.player, place.part, {}, place.home});
}

void reach_markers(GameState& game, Instance& player) {
    game.for_role(Role::checkpoint, [&](Instance& checkpoint) {
        const Box zone = zone_of(game, checkpoint);
        const Vec3 middle = checkpoint.home * center(zone);
        const FilterBy ground([&](PartId id) { return game.entity(*game.instance_of(id)).role == Role::terrain; });
        if (!touches(game, checkpoint, player)) {
            return;
        }
        const Hit floor = game.simulation->queries().cast_ray({middle, -up, 2 * half_size(zone).y + headroom}, ground);
        const Vec3 spot = floor ? floor.point : middle;
        if (player.respawn != spot || !checkpoint.active) {
            player.respawn = spot;
            checkpoint.active = true;
            announce(game, EventType::checkpoint_reached, player, checkpoint);
        }
    });
    game.for_role(Role::goal, [&](Instance& goal) {
        if (!goal.active && touches(game, goal, player)) {
            goal.active = true;
            announce(game, EventType::goal_reached, player, goal);
        }
    });
}

char upper(char letter) { return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter; }

void deliver(GameState& game, Instance& base, PlayerId owner, PartId item) {
    const std::string& letter = game.entity(*game.instance_of(item)).letter;
    const std::string_view word = std::string_view(game.entity(base).word).substr(0, longest_word);
    for (std::size_t place = 0; place < word.size() && letter.size() == 1 && !base.active; ++place) {
        if ((base.filled >> place & 1U) == 0 && upper(word[place]) == upper(letter[0])) {
            base.filled |= 1U << place;
            const auto score = static_cast<std::uint32_t>(std::popcount(base.filled));
            game.events.push_back(
                {EventType::race_scored, Reason::none, owner, item, base.part, game.pose(item), score});
            game.mechanics->reset(item);
            base.active = score == word.size();
            if (base.active) {
                game.events.push_back({EventType::race_won, Reason::none, owner, base.part, {}, base.home, score});
            }
            return;
        }
    }
}

void collect_letters(GameState& game, Instance& base) {
    const int index = game.entity(base).owner;
    const Instance* owner = index >= 0 ? &game.instances[game.definitions[base.definition].first + index] : nullptr;
    const PlayerId player = owner != nullptr ? owner->player : PlayerId{};
    if (const PartId carried = game.mechanics->player(player).carrying;
        carried && owner != nullptr && touches(game, base, *owner)) {
        deliver(game, base, player, carried);
    }
    const FilterBy lying([&](PartId id) {
        const auto carries = [&](std::size_t seat) {
            return game.mechanics->control(game.instances[seat].part).carrying == id;
        };
        return game.entity(*game.instance_of(id)).role == Role::collectible &&
               contains(game, base, game.pose(id).position) &&
               length(game.simulation->bodies().body(id).velocity) < 3 && std::ranges::none_of(game.players, carries);
    });
    const std::span<PartId> items =
        std::span(game.found)
            .first(game.simulation->bodies().parts_in(transformed(zone_of(game, base), base.home), lying, game.found));
    std::ranges::sort(items);
    for (const PartId item : items) {
        deliver(game, base, player, item);
    }
}

}  // namespace

bool has_reached(GameState& game, const Instance& item, const Instance& place) {
    const Box bounds = game.entity(place).geometry->bounds;
    const Box zone = grown(bounds, bounds.max + up * headroom);
    const Pose frame = game.simulation->queries().pose(place.part).value_or(place.home);
    const auto holds = [&](Vec3 point) { return is_in_zone(zone, frame, point); };
    const auto brings_it = [&](std::size_t seat) {
        const PartId player = game.instances[seat].part;
        return game.mechanics->control(player).carrying == item.part &&
               holds(game.simulation->character(player).feet + up * 0.1f);
    };
    return place.exists && (holds(game.pose(item.part).position) || std::ranges::any_of(game.players, brings_it));
}

void apply_goals(GameState& game) {
    game.for_role(Role::player, [&](Instance& player) { reach_markers(game, player); });
    bool won = false;
    game.for_role(Role::base, [&](const Instance& base) { won = won || base.active; });
    game.for_role(Role::base, [&](Instance& base) {
        if (!won) {
            collect_letters(game, base);
            won = base.active;
        }
    });
}

}  // namespace spinneret
