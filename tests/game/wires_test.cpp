#include "assets/input_error.hpp"
#include "support/contraptions.hpp"

namespace spinneret::test {
namespace {

using Kind = Action::Kind;

std::string door(const std::string& name, float z, const std::string& more = "") {
    return box(name, {0.2f, 2, 2}, {-8, 1, z}, R"(, "role": "door", "travel": [0, 2, 0], "seconds": 0.5)" + more);
}

std::string wired(const std::string& names) { return R"(, "wired_to": )" + names; }
bool is_open(Play& play, const std::string& name) { return play.wait(40).at(name).y > 2.9f; }

std::string error_of(const std::string& entities) {
    try {
        scene_of(ground() + door("gate", 0) + entities);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(Wires, ASourceHasSeveralTargetsAndATargetNeedsAnyOrAll) {
    Play play(ground() + player() + door("any", 0) + door("all", 4, R"(, "needs": "all")") +
              box("lift", {2, 0.2f, 2}, {0, 1, 8}, R"(, "role": "platform", "velocity": [1, 0, 0])") +
              marker("plate", "plate", {4, 0, 0}, R"(, "opens": "all")" + wired(R"("any , lift")")) +
              guard({0, 0, -6}, wired(R"(["any", "all"])") + R"(, "gets_up": 3)"));
    EXPECT_FALSE(is_open(play, "any"));
    EXPECT_EQ(play.at("lift").x, 0);
    EXPECT_TRUE(is_open(play.act(Kind::teleport, "p1", {4, 0.2f, 0}).wait(20), "any"));
    EXPECT_FALSE(is_open(play, "all"));
    EXPECT_TRUE(is_open(play.act(Kind::knock, "guard", {0, 0, -3}), "all"));
    EXPECT_FALSE(is_open(play.act(Kind::teleport, "p1", {}), "all"));
    const float stopped = play.at("lift").x;
    EXPECT_GT(stopped, 2);
    EXPECT_TRUE(is_open(play, "any"));
    EXPECT_FALSE(is_open(play.until(EventType::enemy_got_up, 600), "any"));
    EXPECT_EQ(play.at("lift").x, stopped);
}

TEST(Wires, ALeverPastItsAngleRunsAMotor) {
    for (const float way : {1.0f, -1.0f}) {
        Play play(ground() + player() + prop("wheel", {1, 0.2f, 1}, {0, 2, 5}, 10) +
                      prop("lever", {1, 0.1f, 0.1f}, {3.5f, 1, 0}, 5,
                           wired(R"("wheel")") + R"(, "lever_angle": )" + std::to_string(40 * way)),
                  links(joint("hinge", "floor", "lever", {3, 1, 0}, about(up)) +
                        joint("hinge", "floor", "wheel", {0, 2, 5}, about(up) + motor(180, 100, false))));
        ASSERT_TRUE(play.wait(2).mechanics().grab({}, play.part("lever")));
        const auto runs_at = [&](float degrees) {
            const Quat turn = rotation_about(up, degrees * way);
            play.mechanics().set_goal({}, Pose{Vec3{3, 1, 0} + turn * Vec3{0.5f, 0, 0}, turn});
            return play.wait(60).game.bodies().body(play.part("wheel")).spin.y > 3;
        };
        EXPECT_FALSE(runs_at(-50));
        EXPECT_FALSE(runs_at(30));
        EXPECT_TRUE(runs_at(50));
        EXPECT_FALSE(runs_at(20));
        EXPECT_EQ(play.count(EventType::power_on), 1);
    }
}

TEST(Wires, ADeliveredCollectibleStaysOnAndIsRewound) {
    Play play(ground() + player() + door("gate", 0) + box("altar", {2, 0.2f, 2}, {6, 0.1f, 0}) +
              marker("collectible", "gem", {1, 0.3f, 0}, R"(, "deliver_to": "altar")" + wired(R"("gate")")));
    EXPECT_FALSE(is_open(play.wait(5).press(Button::grab), "gate"));
    std::vector<std::byte> before;
    play.game.save(before);
    EXPECT_TRUE(is_open(play.move({1, 0}).wait(150).move({}), "gate"));
    EXPECT_GT(play.at("gem").x, 10);
    ASSERT_TRUE(play.game.restore(before));
    EXPECT_FALSE(is_open(play, "gate"));
}

TEST(Wires, OneThatCanDoNothingIsAnErrorThatNamesIt) {
    const auto plate = [](const std::string& names) { return marker("plate", "plate", {}, wired(names)); };
    for (const auto& [entities, words] : std::vector<std::pair<std::string, std::string>>{
             {plate(R"("gate, gaet")"), R"(unknown entity "gaet")"},
             {plate(R"("a")") + crate("a", {}), R"("a" is no door)"},
             {crate("a", {}, wired(R"("gate")")), "has no hinge"},
             {marker("collectible", "gem", {}, wired(R"("gate")")), "deliver_to"},
             {marker("goal", "goal", {}, wired(R"("gate")")), "only a plate"},
             {plate(R"("other")") + door("other", 4, R"(, "needs": "both")"), "both"}}) {
        EXPECT_NE(error_of(entities).find(words), std::string::npos) << error_of(entities);
    }
    EXPECT_EQ(error_of(plate(R"("in, out")") + door("in, out", 4)), "");
}

TEST(Hazard, ReturnsPlayersAndPropsButNotWhatStartsInIt) {
    Play play(ground() + player() + box("lava", {4, 0.02f, 8}, {6, 0.01f, 0}, R"(, "role": "hazard")") +
              crate("a", {0, 0.5f, 3}) + crate("native", {6, 0.5f, -3}));
    play.move({1, 0}).until(EventType::player_respawned);
    EXPECT_NEAR(play.game.tick(), 48, 3);
    EXPECT_CLOSE(play.move({}).wait(5).at("p1"), Vec3{}, 0.1f);
    play.act(Kind::teleport, "a", {6, 3, 3}).wait(20);
    EXPECT_EQ(play.count(EventType::weave_reset), 0);
    EXPECT_CLOSE(play.wait(60).at("a"), (Vec3{0, 0.5f, 3}), 0.05f);
    EXPECT_EQ(play.count(EventType::weave_reset), 1);
}

}  // namespace
}  // namespace spinneret::test
