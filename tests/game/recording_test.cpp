#include "game/recording.hpp"

#include <sstream>

#include "assets/input_error.hpp"
#include "support/backend.hpp"
#include "support/files.hpp"

namespace spinneret {
namespace {

std::string content(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

class Recordings : public testing::Test {
protected:
    void play(Recorder& recorder, int ticks, Vec2 move, std::span<const Action> actions = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            const Intent intent{.move = move};
            game.step({&intent, 1}, actions);
            recorder.record(game, {&intent, 1}, actions);
        }
    }

    void expect_replays_to_the_present() {
        const Recording recording = read_recording(file);
        ASSERT_EQ(recording.ticks.size(), game.tick() + 1);
        Game again(scene, {test::test_backend()});
        for (TickInput input; again.tick() < game.tick();) {
            recording.step(again, input);
            ASSERT_EQ(again.hash(), recording.ticks[again.tick()].hash) << "at tick " << again.tick();
        }
        EXPECT_EQ(again.hash(), game.hash());
    }

    std::string refusal_of(const std::string& text) {
        try {
            read_recording(scratch.write("bad.rec", text));
        } catch (const InputError& error) {
            return error.what();
        }
        return "";
    }

    test::Scratch scratch;
    std::filesystem::path file = scratch.path("walk.rec");
    std::shared_ptr<const Scene> scene = std::make_shared<const Scene>(load_scene("tests/game/data/walk.json"));
    Game game{scene, {test::test_backend()}};
};

TEST_F(Recordings, HoldIntentsActionsAndChangesOfTuning) {
    Recorder recorder(file, game);
    play(recorder, 10, {1.0f / 3, 0.1f});
    const Action knock{Action::Kind::knock, 2, {0.1f, 3, 0}};
    play(recorder, 1, {}, {&knock, 1});
    GameTuning faster;
    faster.character.walk_speed = 7.3f;
    game.set_tuning(faster);
    play(recorder, 10, {0, 1});
    recorder.finish();
    EXPECT_TRUE(read_recording(file).whole);
    expect_replays_to_the_present();
}

TEST_F(Recordings, ForgetTicksThatWereTakenBack) {
    SKIP_WITHOUT_JOLT();
    Recorder recorder(file, game);
    play(recorder, 5, {1, 0});
    std::vector<std::byte> snapshot;
    game.save(snapshot);
    play(recorder, 10, {0, 1});
    ASSERT_TRUE(game.restore(snapshot));
    play(recorder, 3, {0, 1});
    expect_replays_to_the_present();
}

TEST_F(Recordings, CutAnywhereKeepEveryWholeTick) {
    Recorder recorder(file, game);
    const std::size_t header = content(file).size();
    play(recorder, 2, {1, 0});
    const std::string text = content(file);
    const std::size_t first_tick_end = text.find("tick 2");
    for (std::size_t size = header; size <= text.size(); ++size) {
        const Recording recording = read_recording(scratch.write("cut.rec", text.substr(0, size)));
        EXPECT_FALSE(recording.whole);
        EXPECT_EQ(recording.ticks.size(), size == text.size() ? 3U : size >= first_tick_end ? 2U : 1U) << size;
    }
}

TEST_F(Recordings, ReplaceAnOlderFileOnlyWhenFinished) {
    scratch.write("walk.rec", "old");
    Recorder recorder(file, game);
    play(recorder, 3, {});
    EXPECT_EQ(content(file), "old");
    recorder.finish();
    expect_replays_to_the_present();
}

TEST_F(Recordings, OfVersionOneStillOpen) {
    const Recording recording = read_recording("tests/game/data/version1.rec");
    ASSERT_EQ(recording.ticks.size(), 5U);
    EXPECT_TRUE(recording.whole);
    EXPECT_EQ(recording.sources, source_digest(*scene));
    EXPECT_EQ(recording.first_tuning().character.walk_speed, 4);
    ASSERT_EQ(recording.warnings.size(), 1U);
    EXPECT_NE(recording.warnings[0].find("the simulation has changed"), std::string::npos);
    const Intent jump{{1, 0}, {}, {0, 0.5f, 3}, Steering::pointer, 45, static_cast<std::uint32_t>(Button::jump)};
    EXPECT_EQ(recording.ticks[1].intents.at(0).second, jump);
    EXPECT_EQ(recording.ticks[3].actions.at(0).kind, Action::Kind::teleport);
}

TEST_F(Recordings, PastALimitAreRefusedWithIt) {
    const auto many = [](const std::string& line, int count) {
        std::string text = "spinneret-recording 1\nscene walk.json\ntick 0 0\n";
        for (int i = 0; i < count; ++i) {
            text += line;
        }
        return text;
    };
    EXPECT_NE(refusal_of(many("action join 0 0 0 0\n", 100001)).find("the limit is 100000"), std::string::npos);
    EXPECT_NE(refusal_of(many("scene a\n", 16)).find("the limit is 16"), std::string::npos);
    std::ofstream(file) << many("end\n", 1);
    EXPECT_TRUE(read_recording(file).whole);
    std::filesystem::resize_file(file, (512U << 20U) + 1);
    EXPECT_THROW(read_recording(file), InputError);
}

TEST_F(Recordings, ThatAreBrokenAreRefusedWithTheLine) {
    const std::string start = "spinneret-recording 1\nscene a.json\ntick 0 0\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "line 1: this is not a recording"},
        {"{}\n", "line 1: this is not a recording"},
        {"spinneret-recording 4\n", "has version 4"},
        {"spinneret-recording 1\n", "before its first tick"},
        {start + "tick 2 0\n", "line 4: expected tick 1, not 2"},
        {start + "intent 0 x\n", "line 4: expected a number, not \"x\""},
        {start + "action dance 0 0 0 0\n", "line 4: there is no action \"dance\""},
        {start + "action knock 0 nan 0 0\n", "line 4: the action's vector is not finite"},
        {start + std::string(9000, 'a') + "\n", "line 4: the line is too long"},
    };
    for (const auto& entry : cases) {
        EXPECT_NE(refusal_of(entry.first).find(entry.second), std::string::npos) << refusal_of(entry.first);
    }
}

}  // namespace
}  // namespace spinneret
