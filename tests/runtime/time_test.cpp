// Ticks of any length, and of none.
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

/// Tick lengths, played round and round.
using Rhythm = std::vector<float>;

class AnyRhythm : public testing::TestWithParam<Rhythm> {
protected:
    void tick() {
        const float seconds = GetParam()[ticks_++ % GetParam().size()];
        box.tick(seconds);
        now += seconds;
    }
    template <class Done>
    double seconds_until(Done done) {
        const double start = now;
        while (!done() && now < start + 30) {
            tick();
        }
        return now - start;
    }
    double seconds_until(EventType type) {
        return seconds_until([&] { return std::ranges::count(box.events, type, &Event::type) > 0; });
    }
    /// A timer is right to the nearest tick, and is seen at the end of one.
    [[nodiscard]] static double slack() { return 2 * std::ranges::max(GetParam()) + 0.001; }

    Sandbox box;
    double now = 0;

private:
    std::size_t ticks_ = 0;
};

TEST_P(AnyRhythm, AHoldArrivesWithoutOvershooting) {
    const PartId part = box.add_cube({3, 0.5f, 0});
    box.intent.aim = {3, 0.5f, 0};
    box.press(Button::weave, 30);
    box.intent.aim = {3, 0, 3};
    float furthest = 0;
    seconds_until([&] {
        furthest = std::max(furthest, box.pose(part).position.z);
        return now >= 0.6 + slack();
    });
    EXPECT_LT(furthest, 3.02f);
    EXPECT_CLOSE(box.pose(part).position, (Vec3{3, 0.75f, 3}), 0.02f);

    const PartId other = box.add_cube({3, 0.5f, 5});
    box.wait(1);
    box.intent.press(Button::combine);
    EXPECT_LT(seconds_until(EventType::weave_combined), 0.5 + slack());
    EXPECT_EQ(box.mechanics->cluster(part), box.mechanics->cluster(other));
}

TEST_P(AnyRhythm, AWebLastsItsLifetime) {
    box.intent.aim = {4, 0, 0};
    box.intent.press(Button::web);
    EXPECT_NEAR(seconds_until(EventType::web_locked), 1, slack());
    seconds_until(EventType::web_released);
    EXPECT_NEAR(now, 20, slack());
}

TEST_P(AnyRhythm, APickupAndAFetchTakeTheirTime) {
    const PartId item = box.add_box({0.4f, 0.4f, 0.4f}, {10, 0.2f, 0}, Mobility::dynamic, 2);
    box.mechanics->add_collectible(item);
    box.mechanics->add_pickup({900}, {.position = up});
    EXPECT_NEAR(seconds_until(EventType::ability_picked_up), 0.3, slack());
    box.intent.aim = box.pose(item).position;
    box.intent.press(Button::ability);
    EXPECT_NEAR(seconds_until(EventType::claw_caught), 0.245, slack());
    EXPECT_NEAR(seconds_until(EventType::claw_ended), 0.5, 0.05 + slack());
    EXPECT_EQ(box.count(EventType::claw_ended, Reason::finished), 1);
    EXPECT_LT(length(box.pose(item).position), 1);
}

INSTANTIATE_TEST_SUITE_P(Ticks, AnyRhythm,
                         testing::Values(Rhythm{1.0f / 600}, Rhythm{1.0f / 25}, Rhythm{0.1f},
                                         Rhythm{0.001f, 0.08f, 0, 0.016f, 0.033f, 0, 0, 0.004f}));

TEST(Pause, ChangesNothingThatFollows) {
    const auto play = [](int pauses) {
        Sandbox box;
        const PartId part = box.add_cube({3, 0.5f, 0});
        box.add_cube({3, 0.5f, 4});
        for (int tick = 0; tick < 150; ++tick) {
            box.intent.aim = tick < 10 ? Vec3{3, 0.5f, 0} : Vec3{3, 0, 2.5f};
            box.intent.press(tick == 2    ? Button::weave
                             : tick == 50 ? Button::combine
                             : tick == 80 ? Button::web
                                          : Button::jump);
            box.wait(1);
            for (int i = 0; i < pauses; ++i) {
                box.tick(0);
            }
        }
        box.wait(1);
        EXPECT_EQ(box.count(EventType::weave_combined), 1);
        return std::pair(box.mechanics->hash(), box.pose(part));
    };
    EXPECT_EQ(play(0), play(3));
}

TEST(Pause, LetsPressesCount) {
    Sandbox box;
    const PartId part = box.add_cube({3, 0.5f, 0});
    box.intent.aim = {3, 0.5f, 0};
    for (const Button button : {Button::weave, Button::raise, Button::raise}) {
        box.intent.press(button);
        box.tick(0);
    }
    EXPECT_EQ(box.count(EventType::weave_grabbed), 1);
    EXPECT_EQ(box.pose(part).position.y, 0.5f);
    box.wait(40);
    EXPECT_NEAR(box.pose(part).position.y, 1.25f, 0.01f);
    for (const float wrong : {-1.0f, 0.2f, NAN}) {
        EXPECT_EQ(box.mechanics->before_physics_for(wrong, {}), Status::invalid);
    }
}

TEST(Teleport, IsNotMistakenForSpeed) {
    Sandbox box;
    box.mechanics->give_ability(Sandbox::hero, first_custom_ability);
    box.press(Button::ability);
    const auto undisturbed = [&] { return box.mechanics->player(Sandbox::hero).ability_phase == AbilityPhase::active; };
    for (int tick = 0; tick < 5; ++tick) {
        box.tick(0.1f);
        box.feet.x += 4;
    }
    box.tick(1.0f / 60);
    EXPECT_TRUE(undisturbed()) << "40 m/s at 10 Hz";
    for (int tick = 1; tick < 20; ++tick) {
        box.feet.x += 0.5f * static_cast<float>(tick);
        box.tick(1.0f / 60);
    }
    box.feet.x += 2;
    box.wait(2);
    EXPECT_TRUE(undisturbed()) << "up to 570 m/s, and then into a wall";
    box.feet.z += 4;
    box.wait(1);
    EXPECT_FALSE(undisturbed());
}

}  // namespace
}  // namespace spinneret::test
