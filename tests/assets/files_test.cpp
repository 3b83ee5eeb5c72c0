#include "assets/files.hpp"

#include <sys/resource.h>

#include <csignal>

#include "assets/glb.hpp"
#include "assets/output_file.hpp"
#include "assets/tuning_file.hpp"

namespace spinneret::test {
namespace {

TEST(Files, WhatCannotBeReadIsNamed) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("crate.glb", "12345");
    EXPECT_EQ(read_file(file, 5), "12345");
    EXPECT_TRUE(is_refused([&] { read_file(file, 4); }, "too large"));
    EXPECT_TRUE(is_refused([&] { read_file(scratch.path("Crate.glb"), 9); }, R"(did you mean "crate.glb"?)"));
    EXPECT_TRUE(is_refused([&] { read_file(scratch.path(""), 9); }, "is a folder"));
}

TEST(Files, AFailedWriteLeavesTheOldFileWhole) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("save", "old");
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto refused = is_refused([&] { write_file_atomically(file, std::string(1000, 'x')); }, "cannot be written");
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(refused);
    EXPECT_EQ(read_file(file, 9), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 1);
    EXPECT_TRUE(is_refused([&] { write_file_atomically(scratch.path("no/folder"), "x"); }, "cannot be written"));
}

TEST(Files, AWriteGoesThroughALink) {
    const Scratch scratch;
    std::filesystem::create_symlink(scratch.write("real", "old"), scratch.path("link"));
    write_file_atomically(scratch.path("link"), "new");
    EXPECT_EQ(read_file(scratch.path("real"), 9), "new");
}

TEST(TuningFile, EveryValueIsSavedExactly) {
    GameTuning tuning;
    for (const GameTunable& tunable : game_tunables()) {
        const bool is_number = tunable.kind == Tunable::Kind::number;
        ASSERT_TRUE(tunable.set(tuning, is_number ? tunable.least + (tunable.most - tunable.least) / 3 : tunable.most));
    }
    const Scratch scratch;
    save_tuning(scratch.path("t.toml"), tuning);
    const GameTuning loaded = load_tuning(scratch.path("t.toml"));
    for (const GameTunable& tunable : game_tunables()) {
        EXPECT_EQ(tunable.get(loaded), tunable.get(tuning)) << tunable.name;
    }
}

TEST(TuningFile, GoesOnTopOfTheScenesTuning) {
    const Scratch scratch;
    const Scene scene = load_scene(scratch.write("s.json", R"({"tuning": {"claw": {"reach": 3, "speed": 4}}})"),
                                   scratch.write("t.toml", "\xEF\xBB\xBF# mine\r\n[claw]\r\nspeed\xC2\xA0= 5\r\n"));
    EXPECT_EQ(scene.tuning.claw.reach, 3);
    EXPECT_EQ(scene.tuning.claw.speed, 5);
    EXPECT_EQ(scene.inputs.size(), 2U);
}

TEST(TuningFile, MistakesAreNamed) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"[claw]\nraech = 3", R"(t.toml: line 2, claw: unknown key "raech"; did you mean "reach"?)"},
        {"[calw]", R"(did you mean "claw"?)"},
        {"keep_on_miss = true", R"(belongs in a group such as "claw")"},
        {"web.lattice = 2.5", "a whole number from 2 to 10, not 2.5"},
        {"web.size = nan", "must be a number"},
        {"web.knock_down = 2", "true or false"},
        {"web = 1", "must be an object"},
        {"version = 2", R"("version" must be 1)"},
        {"\nweb.size = 1,5", "line 2, column 13: this is not valid TOML"},
        {repeated("a", 100000, ".") + " = 1", "nested too deeply"},
    };
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(is_refused([&] { parse_tuning(mistake.first, "t.toml"); }, mistake.second));
    }
}

}  // namespace
}  // namespace spinneret::test
