// Runs the real program, as a user would.
#include <sys/wait.h>

#include <future>
#include <nlohmann/json.hpp>
#include <sstream>

#include "assets/text.hpp"
#include "spinneret/match.hpp"
#include "support/backend.hpp"
#include "support/files.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view yard = R"({"ticks": 200, "entities": [
    {"name": "floor", "box": [40, 1, 40], "position": [0, -0.5, 0]},
    {"name": "ann", "role": "player"},
    {"name": "bob", "role": "player", "position": [-6, 0, 0]},
    {"name": "a \"crate\" {}\\", "role": "weaveable", "box": [1, 1, 1], "position": [0, 0.5, 3]},
    {"name": "guard", "role": "enemy", "position": [0, 0, -5]}],
  "script": [
    {"tick": 2, "aim": [0, 1.2, -5], "press": "web"},
    {"tick": 10, "aim": [0, 0.5, 3], "press": "weave"},
    {"tick": 20, "player": "bob", "press": "jump"}],
  "expect": [{"event": "weave.grabbed"}]})";

std::string replaced(std::string_view text, std::string_view old, std::string_view now) {
    return std::string(text).replace(text.find(old), old.size(), now);
}

struct Outcome {
    int status = 0;
    std::string output;  ///< Both streams.
};

class Program : public testing::Test {
protected:
    Program() { scratch.write("yard.json", yard); }

    /// In the scratch folder, with no display. `before` is a shell command to run first.
    Outcome call(const std::string& words, const std::string& before = "true") const {
        const std::string command = "cd '" + scratch.path("").string() + "' && unset DISPLAY WAYLAND_DISPLAY && " +
                                    before + " && timeout 120 '" SPINNERET_PROGRAM "' " + words + " 2>&1";
        std::FILE* pipe = popen(command.c_str(), "r");
        Outcome outcome;
        for (int next = 0; (next = std::fgetc(pipe)) != EOF;) {
            outcome.output += static_cast<char>(next);
        }
        const int status = pclose(pipe);
        outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        return outcome;
    }

    void expect(const std::string& words, int status, const std::string& text,
                const std::string& before = "true") const {
        const Outcome outcome = call(words, before);
        EXPECT_EQ(outcome.status, status) << words << "\n" << outcome.output;
        EXPECT_NE(outcome.output.find(text), std::string::npos) << words << "\n" << outcome.output;
    }

    std::string content(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(scratch.path(name), std::ios::binary).rdbuf();
        return text.str();
    }

    std::vector<nlohmann::json> trace(const std::string& name) const {
        std::vector<nlohmann::json> lines;
        std::ifstream file(scratch.path(name));
        for (std::string line; std::getline(file, line);) {
            lines.push_back(nlohmann::json::parse(line));
        }
        return lines;
    }

    test::Scratch scratch;
};

TEST_F(Program, TracesEveryTick) {
    expect("run yard.json --trace out", 0, "1 of 1 expectations hold");
    const std::vector<nlohmann::json> lines = trace("out");
    ASSERT_EQ(lines.size(), 201U);
    EXPECT_EQ(lines[0]["tick"], 0);
    EXPECT_FALSE(lines[0]["entities"].contains("floor"));
    EXPECT_TRUE(lines[9]["entities"]["ann"]["holding"].is_null());
    EXPECT_EQ(lines[10]["entities"]["ann"]["holding"], "a \"crate\" {}\\");
    EXPECT_EQ(lines[10]["events"].back()["type"], "weave.grabbed");
    EXPECT_EQ(lines[10]["events"].back()["player"], "ann");
    EXPECT_GT(lines[200]["entities"]["guard"]["limbs"][0]["radius"], 0);
    EXPECT_EQ(lines[199]["webs"][0]["joints"].size(), 36U);
    EXPECT_FALSE(lines[199]["webs"][0].contains("sheet"));
    const nlohmann::json& sheet = lines[200]["webs"][0]["sheet"];
    EXPECT_EQ(sheet["vertices"].size(), sheet["side"].get<std::size_t>() * sheet["side"].get<std::size_t>());
}

TEST_F(Program, RewindsThreadsAndReplaysGiveTheSameTrace) {
    SKIP_WITHOUT_JOLT();
    scratch.write("tall.toml", "[character]\nheight = 2.2\n");
    expect("run yard.json --tuning tall.toml --trace plain --record yard.rec", 0, "Wrote yard.rec");
    expect("run yard.json --tuning tall.toml --trace rewound --rewind 3 --threads 2", 0, "200 ticks");
    expect("replay yard.rec --trace replayed", 0, "Every hash is as recorded");
    EXPECT_TRUE(content("plain") == content("rewound"));
    EXPECT_TRUE(content("plain") == content("replayed"));
}

TEST_F(Program, AFailedExpectationGivesStatusOne) {
    scratch.write("other.json", replaced(yard, "weave.grabbed", "claw.cast"));
    expect("run other.json", 1, "other.json: expect 1: there was no claw.cast event");
}

TEST_F(Program, ReplaySaysWhatHasChanged) {
    expect("run yard.json --ticks 30 --record yard.rec", 0, "30 ticks");
    const std::string recording = content("yard.rec");
    scratch.write("cut.rec", recording.substr(0, recording.find("tick 21") + 9));
    expect("replay cut.rec", 0, "cut short; its last whole tick is 20");
    scratch.write("edited.rec", replaced(recording, " 32768 ", " 0 "));
    expect("replay edited.rec", 1, "tick 20 is the first that differs");
    expect("replay " + fs::absolute("tests/game/data/version1.rec").string(), 1,
           test::has_jolt() ? "so the simulation has changed" : "recorded on jolt and played on bullet");

    fs::rename(scratch.path("yard.json"), scratch.path("moved.json"));
    expect("replay yard.rec", 2, "--scene");
    expect("replay yard.rec --scene moved.json", 0, "Every hash is as recorded");
    scratch.write("yard.json", replaced(yard, "[40, 1, 40]", "[41, 1, 40]"));
    expect("replay yard.rec", 1, "the level has changed");
}

TEST_F(Program, BadUsageGivesStatusTwoAndTheCause) {
    expect("", 2, "replay");
    expect("run", 2, "SCENE");
    expect("run nowhere", 2, "race");
    expect("run nowhere.json", 2, "nowhere.json");
    expect("run yard.json --ticks -1", 2, "--ticks");
    expect("run yard.json --physics clay", 2, test::has_jolt() ? "jolt" : "bullet");
    expect("run yard.json --size 100", 2, "--size");
    expect("run yard.json --camera 1,2,3,1,2,3", 2, "two different points");
    expect("run yard.json --show ghosts", 2, "colliders");
    expect("replay yard.json", 2, "not a recording");
    expect("join 127.0.0.1:99999 yard.json", 2, "1 to 65535");
    expect("host yard.json --headless --port 0 --players 3", 2, test::has_jolt() ? "the scene has 2" : "has no Jolt");
}

TEST_F(Program, AnOutputThatCannotBeWrittenLeavesTheOldFileWhole) {
    for (const std::string option : {"--trace", "--record"}) {
        expect("run yard.json " + option + " no/folder", 2, "no/folder: cannot be written");
        expect("run yard.json " + option + " yard.json", 2, "already reads");
        scratch.write("old", "precious");
        expect("run yard.json " + option + " old", 2, "old: cannot be written", "ulimit -f 8");
        EXPECT_EQ(content("old"), "precious");
    }
    EXPECT_EQ(content("yard.json"), yard);
}

TEST_F(Program, DrawsTheTellingMomentsWithoutADisplay) {
    expect("run yard.json --ticks 45 --pictures shots --size 160x90 --show colliders,links", 0, "weave-hold.png");
    for (const char* name : {"shots/weave-hold.png", "shots/last-tick.png"}) {
        EXPECT_EQ(content(name).substr(1, 3), "PNG") << name;
    }
}

TEST_F(Program, InspectSaysWhatAFileHoldsOrWhatIsWrongWithIt) {
    fs::copy("tests/levels/first_puzzle.glb", scratch.path(""));
    expect("inspect first_puzzle.glb", 0, "triangles    84\n");
    expect("inspect first_puzzle.glb", 0, R"("Block" at (-4.000, 0.500, 3.000), 120 kg, colliders: 1, snap points: 6)");
    expect("inspect first_puzzle.glb --json", 0, R"("triangles":84)");
    expect("inspect first_puzzle.glb --screenshot model.png", 0, "");
    EXPECT_GT(fs::file_size(scratch.path("model.png")), 10000U);
    expect("inspect yard.json", 0, "entities     5, of which 1 terrain");
    scratch.write("t.toml", "[claw]\nraech = 3");
    expect("inspect t.toml", 2, R"(t.toml: line 2, claw: unknown key "raech")");
}

TEST_F(Program, RefusesWhatIsPastALimitWithTwoGigabytesOfMemory) {
    const std::string capped = "ulimit -v 2097152";
    for (const std::string file : {"huge.json", "huge.glb", "huge.toml", "huge.rec"}) {
        fs::resize_file(scratch.write(file, ""), 3ULL << 30U);
        expect((file.ends_with("rec") ? "replay " : "inspect ") + file, 2, file + ": is too large", capped);
    }
    scratch.write("deep.json", std::string(1'000'000, '['));
    expect("run deep.json", 2, "deep.json: line 1: lists and objects are nested too deeply; the limit is 64", capped);
    scratch.write("zeros.gltf",
                  R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 2000000000}]})");
    expect("run zeros.gltf", 2, "zeros.gltf: line 2, accessors[0]: the model is too large", capped);
    expect("run yard.json", 0, "1 of 1", capped);
}

TEST_F(Program, AnInterruptedRunLeavesTheOldFileAndNoDraft) {
    scratch.write("old.jsonl", "old");
    const std::string interrupted =
        "{ '" SPINNERET_PROGRAM
        "' run yard.json --ticks 90000000 --trace old.jsonl & "
        "until ls .spinneret-* >/dev/null 2>&1; do sleep 0.05; done; kill -$SIGNAL $!; wait $!; echo status $?; }";
    expect("--version", 0, "status 143", "SIGNAL=TERM; " + interrupted);
    expect("--version", 0, "status 129", "SIGNAL=HUP; " + interrupted);
    EXPECT_EQ(fs::file_size(scratch.path("old.jsonl")), 3U);
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path("")), {}), 2);
}

TEST_F(Program, AMatchThatNeverBeganKeepsTheOlderRecording) {
    SKIP_WITHOUT_JOLT();
    scratch.write("old.rec", "old");
    expect("--version", 0, "did not begin",
           "{ '" SPINNERET_PROGRAM
           "' host yard.json --headless --port 0 --record old.rec & "
           "until ls old.rec.part >/dev/null 2>&1; do sleep 0.05; done; sleep 1; kill $!; wait $!; }");
    EXPECT_EQ(content("old.rec"), "old");
    EXPECT_FALSE(fs::exists(scratch.path("old.rec.part")));
}

TEST_F(Program, TheRaceIsWonByItsScript) { expect("run race", 0, "race.won"); }

TEST_F(Program, HostsAndJoinsOnLoopback) {
    SKIP_WITHOUT_JOLT();
    std::string port;
    {
        const UdpTransport taken = UdpTransport::listen(0);
        port = std::to_string(taken.port);
        expect("host yard.json --headless --port " + port, 2, "the port is in use");
    }
    const std::string options = " yard.json --headless --ticks 50 --password ";
    std::future<Outcome> host = std::async(std::launch::async, [&] {
        return call("host" + options + "silk --trace host --record host.rec --port " + port);
    });
    expect("join 127.0.0.1:" + port + options + "milk", 2, "the password is wrong");
    expect("join 127.0.0.1:" + port + options + "silk --trace guest", 0, "Joined as bob");
    const Outcome hosted = host.get();
    EXPECT_EQ(hosted.status, 0);
    EXPECT_NE(hosted.output.find("bob is in at tick 0"), std::string::npos) << hosted.output;
    EXPECT_EQ(trace("guest").size(), 51U);
    EXPECT_TRUE(content("host") == content("guest"));
    expect("replay host.rec", 0, "weave.grabbed");
}

TEST_F(Program, OnBulletItPlaysAndSaysWhatIsGivenUp) {
    if (call("run yard.json --physics clay").output.find("bullet") == std::string::npos) {
        GTEST_SKIP() << "needs Bullet, which this build is without";
    }
    expect("run yard.json --physics bullet --record yard.rec", 0, "1 of 1 expectations hold");
    expect("replay yard.rec", 0, "Every hash is as recorded");
    if (test::has_jolt()) {
        expect("replay yard.rec --physics jolt", 1, "recorded on bullet and played on jolt");
    }
    expect("run yard.json --physics bullet --rewind 3", 2, "--rewind needs exact rollback");
    expect("host yard.json --physics bullet --headless --port 0", 2, "network play needs exact rollback");
    expect("join 127.0.0.1 yard.json --physics bullet --headless", 2, "network play needs exact rollback");
}

TEST(Json, MakesAnyNameValid) { EXPECT_EQ(json_string("a\n\xC3\xA9\xFF\"\xE2\x82"), "\"a\\n\u00e9\ufffd\\\"\ufffd\""); }

}  // namespace
}  // namespace spinneret::app
