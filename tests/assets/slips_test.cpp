// Slips of the hand are pointed out, and cost no work.
#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/glb.hpp"
#include "assets/output_file.hpp"

namespace spinneret::test {
namespace {

std::vector<std::string> warnings_of(const std::string& keys, const std::string& more = "") {
    return parse_scene(R"({"entities": [{"name": "a", )" + keys + "}]" + more + "}", "scene.json").warnings;
}

TEST(Slips, AreWarnedOf) {
    const std::string cube = R"("box": [1, 1, 1], )";
    EXPECT_TRUE(mentions(warnings_of(cube + R"("rotation": [0, 90, 0, 0])"), "not degrees"));
    EXPECT_TRUE(mentions(warnings_of(cube + R"("travel": [0, 3, 0])"),
                         R"(entity "a": "travel" does nothing for the role "terrain")"));
    EXPECT_TRUE(
        mentions(warnings_of(R"("role": "player")", R"(, "tuning": {"weave": {"reach": 30}})"), "breaks at 34 m"));
    EXPECT_TRUE(mentions(warnings_of(R"("role": "player", "tuning": {"weave": {"reach": 20}})"), "breaks at 24 m"));
    EXPECT_TRUE(warnings_of(cube + R"("role": "platform", "travel": [0, 3, 0], "rotation": [0, 0.7, 0, 0.7])").empty());
}

TEST(Slips, ASyntaxErrorHasItsColumnAndItsText) {
    const auto scene = [](const char* text) { return [=] { parse_scene(text, "a.json"); }; };
    EXPECT_TRUE(is_refused(scene("{\n \"ticks\": 12.5f}"), R"(line 2, column 11: this is not valid JSON at "12.5f")"));
    EXPECT_TRUE(is_refused(scene(R"({/* é */ "level": "a\b.glb", "palette": False})"),
                           R"(column 41: this is not valid JSON at "False")"));
    EXPECT_TRUE(is_refused(scene(R"({"order": [1}})"), R"(column 13: this is not valid JSON at "}")"));
    EXPECT_TRUE(is_refused([] { parse_tuning("[weave]\nreach = 12.5f\n", "a.toml"); },
                           R"(line 2, column 13: this is not valid TOML at "12.5f")"));
}

TEST(Work, WhatACrashLeftIsNotReplaced) {
    const Scratch scratch;
    const auto file = scratch.write("game.rec", "older"), part = scratch.write("game.rec.part", "crashed");
    OutputFile(file, OutputFile::Unfinished::keep).discard();
    EXPECT_EQ(read_file(file, 99), "older");
    OutputFile(file, OutputFile::Unfinished::keep).finish();
    EXPECT_EQ(read_file(part, 99), "crashed");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("game.rec.2.part")));
}

TEST(Work, ABlueprintCanBeMovedBesideItsLevel) {
    namespace fs = std::filesystem;
    const Scratch scratch;
    for (const char* folder : {"game/levels/blueprints", "game/models", "home/data"}) {
        fs::create_directories(scratch.path(folder));
    }
    scratch.write("game/models/crate.glb", cube_glb(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}])"));
    const Scene level = parse_scene(R"({"entities": [{"role": "weaveable", "model": "../models/crate.glb"}]})",
                                    scratch.path("game/levels/yard.json"));
    save_blueprint(scratch.path("home/data/one.json"), {.parts = {{}}}, level.entities);
    fs::rename(scratch.path("home/data/one.json"), scratch.path("game/levels/blueprints/one.json"));
    fs::rename(scratch.path("game"), scratch.path("moved"));
    EXPECT_EQ(load_blueprint(scratch.path("moved/levels/blueprints/one.json")).entities.at(0).visuals.size(), 1U);
}

}  // namespace
}  // namespace spinneret::test
