#include "soak/bodies_inspector.hpp"

namespace spinneret::test {
namespace {

auto of_role(const Game& game, Role role) {
    return FilterBy([&game, role](PartId id) { return game.definition(game.entity_of(id).value()).role == role; });
}

bool is_loose_prop(const Entity& entity) {
    return (entity.role == Role::weaveable || entity.role == Role::collectible) && !entity.fixed;
}

}  // namespace

void BodiesInspector::check(const TickInput& input) {
    tracks_.resize(game_.entity_count());
    for (std::size_t entity = 0; entity < tracks_.size(); ++entity) {
        const Entity& definition = game_.definition(entity);
        if (!game_.entity(entity).exists) {
            tracks_[entity] = {};
        } else if (is_loose_prop(definition) || definition.rig) {
            check_path(entity, was_placed(input, entity));
            definition.rig ? void() : check_shape(entity);
        }
    }
    if (game_.tick() % 250 == 0) {
        check_players_can_walk();
    }
}

bool BodiesInspector::was_placed(const TickInput& input, std::size_t entity) const {
    const auto sends_it = [&](const Event& event) {
        return (event.type == EventType::weave_reset || event.type == EventType::player_respawned) &&
               game_.entity_of(event.part) == entity;
    };
    const auto puts_it = [&](const Action& action) {
        return action.entity == entity && action.kind != Action::Kind::knock;
    };
    return std::ranges::any_of(game_.events(), sends_it) || std::ranges::any_of(input.actions, puts_it);
}

void BodiesInspector::check_path(std::size_t entity, bool placed) {
    const Entity& definition = game_.definition(entity);
    const EntityStatus status = game_.entity(entity);
    const Vec3 middle = status.pose * (up * (definition.rig && !status.ragdoll ? definition.height / 2 : 0));
    ASSERT_TRUE(finite(middle));
    if (const std::optional<Vec3> before = std::exchange(tracks_[entity].middle, middle); before && !placed) {
        const Hit hit = game_.queries().cast_ray(ray_between(*before, middle), of_role(game_, Role::terrain));
        EXPECT_FALSE(hit) << game_.name(entity) << " went from " << *before << " to " << middle << ", into "
                          << game_.name(*game_.entity_of(hit.part));
    }
}

void BodiesInspector::check_shape(std::size_t entity) {
    const EntityStatus status = game_.entity(entity);
    const Bodies& bodies = game_.bodies();
    if (bodies.body(status.part).mass == 0) {
        return;
    }
    EXPECT_FALSE(game_.definition(entity).source.box && is_pierced(game_, entity))
        << game_.name(entity) << " at " << status.pose.position;
    if (const PartId first = game_.mechanics().cluster(status.part); !first || first == status.part) {
        EXPECT_LT(bodies.overlap(status.part, status.pose, of_role(game_, Role::terrain)), 0.05f)
            << game_.name(entity) << " at " << status.pose.position;
        int& ticks = tracks_[entity].sunk_for;
        ticks = bodies.overlap(status.part, status.pose, of_role(game_, Role::weaveable)) > 0.1f ? ticks + 1 : 0;
        EXPECT_LT(ticks, 60) << game_.name(entity) << " is sunk in another prop at " << status.pose.position;
    }
}

void BodiesInspector::check_players_can_walk() {
    std::vector<std::byte> snapshot;
    game_.save(snapshot);
    std::vector<std::size_t> stuck;
    for (std::uint32_t seat = 0; seat < game_.players().size(); ++seat) {
        const PlayerStatus player = game_.mechanics().player({seat + 1});
        if (player.body && player.controlling == player.body && !game_.mechanics().control(player.body).locked) {
            stuck.push_back(game_.players()[seat]);
        }
    }
    for (int way = 0; way < 16 && !stuck.empty(); ++way) {
        ASSERT_TRUE(trial_.restore(snapshot));
        Intent intent{.move = unit_circle(135.0f * way)};
        // The second time round, they jump.
        intent.buttons = way >= 8 ? static_cast<std::uint32_t>(Button::jump) : 0;
        for (int tick = 0; tick < 60 && !stuck.empty(); ++tick) {
            std::vector intents(game_.players().size(), intent);
            for (std::uint32_t seat = 0; seat < intents.size(); ++seat) {
                if (trial_.mechanics().player({seat + 1}).line) {
                    intents[seat].press(Button::line);
                }
            }
            trial_.step(intents);
            std::erase_if(stuck, [&](std::size_t entity) {
                return length(level(trial_.entity(entity).pose.position - game_.entity(entity).pose.position)) > 0.7f;
            });
        }
    }
    for (const std::size_t entity : stuck) {
        ADD_FAILURE() << game_.name(entity) << " cannot walk away from " << game_.entity(entity).pose.position;
    }
}

}  // namespace spinneret::test
