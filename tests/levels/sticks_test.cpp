// The levels' scripts aim at exact points. Here they are played with the two sticks alone, by someone who looks at what
// happens and whose aim is a few degrees out.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

class Sticks : public Play {
public:
    explicit Sticks(const std::string& level)
        : Play(std::make_shared<const Scene>(load_scene("levels/" + level + ".json"))) {
        stick({});
    }

    Sticks& walk(float x, float z) {
        const auto way = [&] { return level(Vec3{x, 0, z} - feet()); };
        for (int tick = 0; tick < 600 && length(way()) > 0.15f; ++tick) {
            move(tilt(normalized(way()))).wait(1);
        }
        EXPECT_LT(length(way()), 0.2f) << "stopped at " << feet();
        move({}).wait(10);
        return *this;
    }

    Sticks& hop(float x, float z) {
        press(Button::jump);
        walk(x, z).wait(30);
        return *this;
    }

    /// Leans the aiming stick toward it, presses, and lets the stick go.
    Sticks& use(Button button, const std::string& name) {
        error_ = -error_;
        stick(tilt(rotation_about(up, error_) * normalized(level(at(name) - feet())))).wait(5);
        press(button).stick({}).wait(5);
        return *this;
    }

    Sticks& take(const std::string& name) {
        use(Button::weave, name).wait(15);
        EXPECT_EQ(status().hold.value_or(HoldStatus{}).part, part(name)) << name << ": " << status().target_refusal;
        return *this;
    }

    /// Slides what is held there, or as near as it goes.
    Sticks& bring(float x, float z) {
        for (int tick = 0; tick < 120 && status().hold; ++tick) {
            const Vec3 way = level(Vec3{x, 0, z} - status().hold->center);
            stick(length(way) > 0.25f ? tilt(normalized(way) * std::min(0.3f + 0.2f * length(way), 1.0f)) : Vec2{})
                .wait(1);
        }
        stick({}).wait(10);
        return *this;
    }

    Sticks& tap(Button button, int times = 1) {
        for (int i = 0; i < times; ++i) {
            press(button).wait(15);
        }
        return *this;
    }

    Sticks& join() {
        const int before = count(EventType::weave_combined);
        EXPECT_EQ(press(Button::combine).wait(40).count(EventType::weave_combined), before + 1);
        return *this;
    }

    Sticks& cast(const std::string& name) {
        wait(90);
        use(Button::ability, name).until(EventType::claw_ended).wait(20);
        return *this;
    }

    Sticks& rest(int ticks) {
        wait(ticks);
        return *this;
    }

    /// Waits for a platform to arrive there, also if it is there now.
    Sticks& await(const std::string& name, Vec3 place) {
        for (const bool there : {false, true}) {
            for (int tick = 0; tick < 1000 && (distance(at(name), place) < 0.3f) != there; ++tick) {
                wait(1);
            }
        }
        return *this;
    }

    [[nodiscard]] Vec3 feet() const { return game.entity(game.entity_of(status().controlling).value()).pose.position; }

    void expect_goal() const {
        EXPECT_EQ(count(EventType::goal_reached), 1) << feet();
        EXPECT_EQ(count(EventType::player_respawned), 0);
    }

private:
    static Vec2 tilt(Vec3 way) { return {way.x, -way.z}; }

    float error_ = 3;  ///< Degrees.
};

TEST(Sticks, FinishTheTour) {
    Sticks play("tour");
    play.walk(0.5f, 5).take("first plank").bring(0, -2).join();
    play.take("second plank").tap(Button::turn_left, 2).walk(0, 1.5f).bring(0, -5.4f).join();
    play.walk(0, -11).cast("gem");
    EXPECT_LT(distance(play.at("gem"), play.feet()), 2);
    play.tap(Button::grab).cast("handhold").walk(-11, -11).tap(Button::grab);
    play.use(Button::web, "wall guard").rest(60).use(Button::web, "rubble guard").rest(60);
    play.walk(-12, -6).use(Button::takedown, "gate guard").rest(200);
    EXPECT_TRUE(play.entity("wall guard").ragdoll && play.entity("rubble guard").ragdoll &&
                play.entity("gate guard").ragdoll);
    play.walk(-12.6f, -3).take("iron block").bring(-14, -0.6f).tap(Button::weave).rest(150);
    play.walk(-11, 0).walk(-11, 10.5f).expect_goal();
}

TEST(Sticks, FinishTheBridge) {
    Sticks play("bridge");
    play.walk(1, 4).take("near leaf").bring(0, -3).tap(Button::weave).rest(90);
    play.take("lever").bring(-2, 5).tap(Button::weave).walk(0, 1.5f).rest(150);
    play.walk(0, -15.3f).take("iron block").bring(1.5f, -15);
    play.await("ferry", {0, -0.2f, -17.6f}).walk(0, -17.4f).await("ferry", {0, -0.2f, -26.4f}).walk(0, -30);
    play.bring(-3, -31).tap(Button::weave).rest(100).walk(0, -37).expect_goal();
}

TEST(Sticks, FinishTheStair) {
    Sticks play("stair");
    play.take("first slab").bring(2, 0.5f).join();
    play.take("second slab").tap(Button::raise, 5).bring(0, 0.5f).join();
    play.walk(0, 5).take("third slab").tap(Button::raise, 9).bring(-2, 0.5f).join();
    play.walk(2, 2.3f).hop(2, 0.9f).hop(0.2f, 0.9f).hop(-1.8f, 0.9f).hop(-2, -1.5f);
    play.take("iron block").bring(-4, -5.5f).tap(Button::raise, 8).bring(-4, -5.5f).tap(Button::weave).rest(150);
    play.walk(0, -7).walk(0, -16.8f).await("lift", {0, 3.5f, -18.75f}).walk(0, -18.7f);
    play.await("lift", {0, 7.5f, -18.75f}).walk(0, -22.5f).expect_goal();
}

TEST(Sticks, FinishOneBeam) {
    Sticks play("beam");
    play.use(Button::possess, "familiar").walk(-4.4f, 5).hop(-18, 5).rest(150).tap(Button::possess).rest(60);
    play.walk(0, 3).walk(0, -8).take("beam").tap(Button::uncombine).bring(2.7f, -15).tap(Button::turn_left, 2);
    play.walk(0, -9.5f).bring(0, -15.5f).tap(Button::weave).rest(40).walk(0, -21.5f);
    play.take("beam").bring(-5.5f, -17).tap(Button::turn_left, 2).bring(-5.5f, -21.5f).tap(Button::weave).rest(40);
    play.walk(-13.3f, -21.5f).await("ferry", {-15.6f, 2.8f, -21.5f}).walk(-15.6f, -21.5f);
    play.await("ferry", {-21.4f, 2.8f, -21.5f}).walk(-25.5f, -21.5f).expect_goal();
}

TEST(Sticks, FinishTheClawCourse) {
    Sticks play("claw");
    play.walk(0, 2).cast("first rock").walk(0, -11).cast("brick patch").walk(-13, -11).cast("ingot");
    play.tap(Button::grab).walk(-14.6f, -11).tap(Button::grab).rest(40).walk(-13, -11).cast("hidden patch");
    play.walk(-13, -25).await("ferry", {-13, 8.5f, -40}).await("ferry", {-13, 8.5f, -37}).cast("ferry");
    play.await("ferry", {-13, 8.5f, -44}).walk(-13, -48).expect_goal();
}

TEST(Sticks, FinishTheYard) {
    Sticks play("yard");
    play.walk(-2, 6).use(Button::web, "wall patrol").rest(60).walk(2.5f, 5).walk(2.5f, -7).walk(-2.6f, -7);
    play.walk(-2.6f, -3.5f).use(Button::takedown, "lookout").rest(200).walk(0, -6);
    play.use(Button::web, "left sentry").rest(60).use(Button::web, "right sentry").rest(120);
    EXPECT_TRUE(play.entity("wall patrol").ragdoll && play.entity("lookout").ragdoll);
    play.walk(0, -15).expect_goal();
}

}  // namespace
}  // namespace spinneret::test
