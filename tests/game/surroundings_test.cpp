// The world's tunables, animated scenery, and what a refusal was about.
#include "assets/glb.hpp"
#include "assets/track.hpp"
#include "support/play.hpp"

namespace spinneret::test {
namespace {

TEST(WorldTuning, ABallRollsAsFastAsItsDampingLetsIt) {
    const auto speed = [](const std::string& damping) {
        Play play(box("slope", {80, 1, 4}, {0, -0.5f, 0}, turn(unit_axes[2], -15)) +
                      marker("weaveable", "ball", {0, 0.4f, 0}, R"(, "sphere": 0.3)"),
                  R"(, "tuning": {"world": {"damping": 0, "rolling_damping": )" + damping + "}}");
        return length(play.wait(240).game.bodies().body(play.part("ball")).velocity);
    };
    EXPECT_NEAR(speed("3"), 2.05f, 0.15f);
    // A solid ball gains five sevenths of what it would by sliding.
    EXPECT_NEAR(speed("0"), 4 * 9.81f * 0.2588f * 5 / 7, 0.25f);
}

TEST(WorldTuning, GravityChangesInPlayAndIsRewound) {
    Play play(ground() + player() + crate("a", {3, 30, 0}) + crate("b", {3, 30, 1}), R"(, "links": [["a", "b"]])");
    std::vector<std::byte> snapshot;
    play.wait(1).game.save(snapshot);
    const auto drop = [&](float gravity) {
        GameTuning tuning;
        tuning.world.gravity = gravity;
        play.game.set_tuning(tuning);
        EXPECT_TRUE(play.game.restore(snapshot));
        return 30 - play.wait(60).at("a").y;
    };
    const float usual = drop(9.81f);
    EXPECT_NEAR(usual - drop(2), (9.81f - 2) / 2, 0.05f);
    EXPECT_NEAR(drop(9.81f), usual, 1e-4f);
    drop(2);
    // A jump is as high as ever, and takes longer.
    EXPECT_NEAR(play.press(Button::jump).wait(65).at("p1").y, 1.2f, 0.05f);
}

/// Nodes 0 and 1 are a floor and a player 2 m along X. The animation lasts 2 s.
std::shared_ptr<const Scene> animated(const Scratch& scratch, const std::string& nodes, const std::string& path,
                                      const std::vector<float>& values, const std::string& sampling = "LINEAR") {
    const Primitive& cube = unit_cube()->meshes[0].primitives[0];
    const std::string keys = bytes_of<float>({0, 1, 2}) + bytes_of(values), type = path == "rotation" ? "VEC4" : "VEC3";
    return std::make_shared<const Scene>(load_scene(scratch.write("a.glb", glb(R"("scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "translation": [0, -9, 0]},
                  {"name": "p1", "translation": [2, 0.5, 0], "extras": {"role": "player"}}, )" +
                                                                                   nodes + R"(],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 2, "path": ")" +
                                                                                   path + R"("}}],
                        "samplers": [{"input": 2, "output": 3, "interpolation": ")" +
                                                                                   sampling + R"("}]}],
        "buffers": [{"byteLength": )" + std::to_string(432 + keys.size()) + R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": )" + std::to_string(432 + keys.size()) +
                                                                                   R"(}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 24, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 288, "componentType": 5125, "count": 36, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 3, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 444, "componentType": 5126, "count": 3, "type": ")" +
                                                                                   type + R"("}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])",
                                                                               bytes_of(cube.positions) +
                                                                                   bytes_of(cube.indices) + keys))));
}

void play_to(Play& play, int tick) { play.wait(tick - static_cast<int>(play.game.tick())); }

TEST(AnimatedNodes, CarryWhatStandsOnThemAndNeverJump) {
    const Scratch scratch;
    const std::string deck = R"({"name": "deck", "mesh": 0, "scale": [6, 1, 6]})";
    Play loop(animated(scratch, deck, "translation", {0, 0, 0, 0, 1, 3, 0, 0, 0}));
    EXPECT_TRUE(loop.game.scene().warnings.empty());
    play_to(loop, 180);
    EXPECT_CLOSE(loop.at("deck"), (Vec3{0, 1, 3}), 0.01f);
    EXPECT_CLOSE(loop.at("p1"), (Vec3{2, 1.5f, 3}), 0.15f);

    Play one_way(animated(scratch, deck, "translation", {0, 0, 0, 0, 0, 1, 0, 0, 4}));
    play_to(one_way, 150);
    EXPECT_CLOSE(one_way.at("deck"), (Vec3{0, 0, 2.5f}), 0.01f);
    EXPECT_NE(loop.game.fingerprint(), one_way.game.fingerprint());

    Play turning(animated(scratch, R"({"children": [3]}, )" + deck, "rotation",
                          {0, 0, 0, 1, 0, 0.3827f, 0, 0.9239f, 0, 0.7071f, 0, 0.7071f}));
    play_to(turning, 120);
    EXPECT_CLOSE(turning.at("p1"), (Vec3{0, 0.5f, -2}), 0.15f);
}

TEST(AnimatedNodes, KeepTheirOwnTimeUnderAParentAndOpenToTheirFurthest) {
    const auto model = std::make_shared<Model>();
    model->nodes.resize(2);
    model->nodes[1].parent = 0;
    model->clips.resize(2);
    for (const auto& [node, seconds] : {std::pair(0, 4.0f), {1, 10.0f}}) {
        Channel& channel = model->clips[node].channels.emplace_back();
        channel.node = node;
        channel.path = Channel::Path::translation;
        channel.times = {0, seconds / 2, seconds};
        channel.values = {glm::vec4(0), glm::vec4(1 - node, node, 0, 0), glm::vec4(0)};
    }
    const Track::Channels channels = Track::moving_channels(*model);
    EXPECT_CLOSE(Track::of(model, channels, 1)->pose(6).position, (Vec3{1, 0.8f, 0}), 1e-5f);
    EXPECT_NEAR(Track::of(model, channels, 0)->seconds_to_open(), 2, 1e-5f);
}

TEST(AnimatedNodes, ThatCannotMoveSaySo) {
    const Scratch scratch;
    const std::vector<float> keys{1, 1, 1, 2, 1, 1, 1, 1, 1};
    EXPECT_TRUE(mentions(animated(scratch, R"({"mesh": 0})", "scale", keys)->warnings, "scale is not played"));
    EXPECT_TRUE(
        mentions(animated(scratch, R"({"mesh": 0, "extras": {"role": "weaveable"}})", "translation", keys)->warnings,
                 "only terrain, platforms and doors"));
    EXPECT_TRUE(mentions(animated(scratch, R"({"mesh": 0})", "translation", keys, "STEP")->warnings, "keys jump"));
    EXPECT_TRUE(
        animated(scratch, R"({"mesh": 0, "extras": {"spin": "cw"}})", "translation", keys)->entities.back().track);
    EXPECT_TRUE(animated(scratch, R"({"mesh": 0})", "scale", std::vector<float>(9, 1))->warnings.empty());
}

TEST(Obstacles, AreWhatARefusalWasAbout) {
    Play play(ground() + player() + crate("a", {3, 0.5f, -3}) + crate("b", {3, 0.5f, 1}) +
              crate("hidden", {-5, 0.5f, 0}) + box("post", {0.3f, 2, 0.3f}, {3.3f, 1, -0.1f}) +
              box("wall", {0.2f, 3, 3}, {-3, 1.5f, 0}));
    EXPECT_FALSE(play.wait(2).view().obstacle);
    EXPECT_EQ(play.aim({-5, 1, 0}).press(Button::weave).view().obstacle.value_or(Obstacle{}).part, play.part("wall"));
    play.grab("a").aim({3, 0, -1.1f}).wait(60).press(Button::combine);
    ASSERT_EQ(play.last(EventType::weave_refused).reason, Reason::blocked);
    EXPECT_EQ(play.view().obstacle.value_or(Obstacle{}).part, play.part("post"));
}

}  // namespace
}  // namespace spinneret::test
