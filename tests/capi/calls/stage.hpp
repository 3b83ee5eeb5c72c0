// A floor and a player on the C example's physics.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

extern "C" {
#include "tiny_physics.h"
}

namespace spinneret::test {

inline testing::AssertionResult ok(SpnStatus status) {
    return status == SPN_OK ? testing::AssertionSuccess() : testing::AssertionFailure() << spn_last_error();
}

inline testing::AssertionResult fails(SpnStatus status, SpnStatus expected, const char* words) {
    if (status == expected && std::string(spn_last_error()).find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << spn_status_name(status) << "; last error: " << spn_last_error();
}

class Stage : public testing::Test {
protected:
    static constexpr float tick_seconds = 1.0f / 60;

    void SetUp() override { start(); }
    void TearDown() override { stop(); }

    /// Makes the mechanics anew, from `callbacks` and `def` as they are now.
    void start() {
        stop();
        ASSERT_TRUE(ok(spn_physics_create(&callbacks, &physics)));
        def.physics = physics;
        ASSERT_TRUE(ok(spn_mechanics_create(&def, &mechanics)));
        ASSERT_TRUE(ok(spn_mechanics_add_player(mechanics, 1, hero)));
    }

    void stop() {
        EXPECT_TRUE(ok(spn_physics_destroy(physics)));
        EXPECT_TRUE(ok(spn_mechanics_destroy(mechanics)));
    }

    SpnPart add_person(float x, float z, float mass = 70) {
        characters.push_back(tiny_add(&world, {x, 0.9f, z}, {0.3f, 0.9f, 0.3f}, mass));
        return characters.back();
    }

    /// A metre cube that joins others along Z.
    SpnPart add_crate(float x, float z) {
        const std::vector<SpnSnapPoint> points{{{0, 0, 0.5f}, {0, 0, 1}}, {{0, 0, -0.5f}, {0, 0, -1}}};
        const SpnWeaveableDef crate{.size = sizeof crate, .snap_point_count = 2, .snap_points = points.data()};
        const SpnPart part = tiny_add(&world, {x, 0.5f, z}, {0.5f, 0.5f, 0.5f}, 20);
        uint32_t type = 0;
        EXPECT_TRUE(ok(spn_mechanics_add_weaveable_type(mechanics, &crate, &type)));
        EXPECT_TRUE(ok(spn_mechanics_add_weaveable(mechanics, part, type)));
        return part;
    }

    /// Points at `aim`, and presses the buttons in the first of the ticks.
    void play(SpnVec3 aim, uint32_t buttons = 0, int ticks = 1) {
        for (int i = 0; i < ticks; ++i) {
            const SpnIntent intent{
                .size = sizeof intent, .aim = aim, .steering = SPN_STEERING_POINTER, .buttons = i == 0 ? buttons : 0};
            ASSERT_TRUE(ok(spn_mechanics_set_intent(mechanics, 1, &intent)));
            tick();
        }
    }

    void tick() {
        for (const SpnPart character : characters) {
            ASSERT_TRUE(ok(tiny_set_character(&world, mechanics, character)));
        }
        ASSERT_TRUE(ok(spn_mechanics_before_physics(mechanics)));
        for (const SpnPart character : characters) {
            ASSERT_TRUE(ok(tiny_drive_character(&world, mechanics, character, tick_seconds)));
        }
        tiny_step(&world, tick_seconds);
        ASSERT_TRUE(ok(spn_mechanics_after_physics(mechanics)));
        uint32_t count = 0;
        ASSERT_TRUE(ok(spn_mechanics_event_count(mechanics, &count)));
        for (uint32_t i = 0; i < count; ++i) {
            ASSERT_TRUE(ok(spn_mechanics_event(mechanics, i, &events.emplace_back(SpnEvent{sizeof(SpnEvent)}))));
        }
    }

    [[nodiscard]] long seen(uint32_t type) const { return std::ranges::count(events, type, &SpnEvent::type); }
    [[nodiscard]] SpnVec3 at(SpnPart part) const { return world.boxes[part].center; }

    [[nodiscard]] SpnPlayerStatus player() const {
        SpnPlayerStatus status{sizeof status};
        EXPECT_TRUE(ok(spn_mechanics_player(mechanics, 1, &status)));
        return status;
    }

    TinyWorld world{};
    std::vector<SpnPart> characters;
    SpnPart floor = tiny_add(&world, {0, -0.5f, 0}, {30, 0.5f, 30}, 0);
    SpnPart hero = add_person(0, 0);
    SpnPhysicsDef callbacks = tiny_callbacks(&world);
    SpnMechanicsDef def{sizeof def};
    SpnPhysics* physics = nullptr;
    SpnMechanics* mechanics = nullptr;
    std::vector<SpnEvent> events;
};

}  // namespace spinneret::test
