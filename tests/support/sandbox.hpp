// The mechanics on a bare physics world, driven as a host would drive them.
#pragma once

#include "physics/simulation.hpp"
#include "support/play.hpp"

namespace spinneret::test {

class Sandbox {
public:
    static constexpr PlayerId hero{1};

    /// It starts with a floor, and a player on the origin who never moves.
    explicit Sandbox(MechanicsDef def = {})
        : world(test_backend()({.max_parts = 1024, .tick_seconds = def.tick_seconds})), seconds_(def.tick_seconds) {
        def.queries = &world->queries();
        def.bodies = &world->bodies();
        def.links = &world->links();
        mechanics = Mechanics::create(def);
        add_box({80, 1, 80}, {0, -0.5f, 0}, Mobility::fixed);
        body = {++last_part_};
        world->add_character(body, {});
        mechanics->add_player(hero, body);
    }

    PartId add_box(Vec3 size, Vec3 position, Mobility mobility = Mobility::dynamic, float mass = 20) {
        const Collider shape{.half_size = size / 2};
        world->add_body({++last_part_}, {world->add_shape({&shape, 1}), mobility, {position}, mass});
        return {last_part_};
    }

    /// With a snap point on each face.
    PartId add_cube(Vec3 position, WeaveableDef def = {}, float mass = 20) {
        std::vector<SnapPoint> points;
        for (const Vec3 axis : unit_axes) {
            points.insert(points.end(), {{axis / 2, axis}, {-axis / 2, -axis}});
        }
        def.snap_points = points;
        const PartId part = add_box({1, 1, 1}, position, def.fixed ? Mobility::fixed : Mobility::dynamic, mass);
        EXPECT_EQ(mechanics->add_weaveable(part, mechanics->add_weaveable_type(def)), Status::ok);
        return part;
    }

    void wait(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            tick(seconds_);
        }
    }

    void tick(float seconds) {
        mechanics->set_character(body, {.feet = feet, .chest = feet + up * 1.3f, .ground = {1}});
        EXPECT_EQ(mechanics->before_physics_for(seconds, {&intent, 1}), Status::ok);
        if (seconds > 0) {
            world->set_tick_seconds(seconds);
            world->step();
        }
        const std::span<const Event> happened = mechanics->after_physics();
        events.insert(events.end(), happened.begin(), happened.end());
        intent.buttons = 0;
    }

    void press(Button button, int then_wait = 0) {
        intent.press(button);
        wait(1 + then_wait);
    }

    [[nodiscard]] Pose pose(PartId part) const { return world->queries().pose(part).value(); }
    [[nodiscard]] int count(EventType type, Reason reason = Reason::none) const {
        return static_cast<int>(
            std::ranges::count_if(events, [&](const Event& e) { return e.type == type && e.reason == reason; }));
    }

    std::unique_ptr<Simulation> world;
    std::unique_ptr<Mechanics> mechanics;
    PartId body;
    Vec3 feet;  ///< What the mechanics are told. The capsule stays on the origin.
    Intent intent{.steering = Steering::pointer};
    std::vector<Event> events;

private:
    float seconds_;
    std::uint32_t last_part_ = 0;
};

}  // namespace spinneret::test
