// Editing a scene on the bench, clips, and what the window teaches.
#include "app/play/hands.hpp"
#include "assets/files.hpp"
#include "assets/glb.hpp"
#include "play/progress.hpp"

namespace spinneret::app::test {
namespace {

using namespace spinneret::test;

constexpr std::string_view shop = R"(// My shop.
{
  "entities": [
    {"name": "floor", "box": [40, 1, 40], "position": [0, -0.5, 0]},
    {"name": "lever", "role": "weaveable", "box": [1, 0.1, 0.1], "position": [3.5, 1, 0]}, // It squeaks.
    {"name": "knob", "role": "weaveable", "sphere": 0.1, "position": [4, 1, 0], "mass": 1.50},
    {"name": "door", "role": "door", "box": [1, 2, 1], "position": [0, 1, -5], "travel": [0, 2, 0]},
    {"name": "me", "role": "player"},
  ],
  "links": [["lever", "knob"], {"parts": ["floor", "lever"], "joint": "hinge", "at": [3, 1, 0], "axis": [0, 1, 0]}],
  "script": [{"tick": 1, "move": [0, 1]}]
})";

struct Editing : testing::Test {
    Scratch scratch;
    std::optional<Level> level;

    void open(const std::string& name, std::string_view text) {
        level.emplace(scratch.write(name, text), "", GameOptions{test_backend()});
    }
    [[nodiscard]] std::size_t index(std::string_view name) const { return level->session().game().find(name).value(); }
    [[nodiscard]] const Entity& entity(std::string_view name) const { return level->scene().entities[index(name)]; }
    [[nodiscard]] std::vector<KeySection> sheet(std::string_view name) const {
        return key_sheet(level->scene_edit(), level->scene(), index(name));
    }
    void type(std::string_view name, const std::string& key, const std::string& typed, std::size_t section = 0) {
        level->edit(sheet(name).at(section).change(key, typed));
    }
    void move(std::string_view name, Vec3 by) {
        level->edit(
            [&](SceneEdit& edit, const Scene& scene) { edit.move(scene, index(name), Pose{by} * entity(name).pose); });
    }
    std::string saved() { return read_file(level->save_scene(), 1 << 20); }
};

TEST_F(Editing, ChangesOnlyWhatWasEdited) {
    open("shop.json", shop);
    type("lever", "mass", " 12 ");
    type("lever", "wired_to", "door");
    type("knob", "mass", "");
    type("lever", "limits", "-45, 45", 2);
    type("lever", "strength", "500", 1);
    move("lever", {1, 0, 0.25f});
    EXPECT_EQ(entity("lever").mass, 12);
    EXPECT_EQ(read_file(scratch.path("shop.json"), 1 << 20), shop);

    std::string wanted =
        replaced(std::string(shop), "[3.5, 1, 0]}", R"([4.5, 1, 0.25], "mass": 12, "wired_to": "door"})");
    wanted = replaced(wanted, R"([4, 1, 0], "mass": 1.50)", "[5, 1, 0.25]");
    wanted = replaced(wanted, R"(["lever", "knob"])", R"({"parts": ["lever", "knob"], "strength": 500})");
    wanted =
        replaced(wanted, R"([3, 1, 0], "axis": [0, 1, 0])", R"([4, 1, 0.25], "axis": [0, 1, 0], "limits": [-45, 45])");
    EXPECT_EQ(saved(), wanted);
    EXPECT_FALSE(level->has_edits());
    EXPECT_EQ(level->follow_files(), Level::Reload::nothing);
}

TEST_F(Editing, ABadValueIsRefusedAndChangesNothing) {
    open("shop.json", shop);
    EXPECT_TRUE(is_refused([&] { type("lever", "mass", "1,5"); }, R"("mass" must be a number)"));
    EXPECT_TRUE(is_refused([&] { type("lever", "wired_to", R"(dor", "x)"); }, "unknown entity"));
    EXPECT_TRUE(is_refused([&] { type("lever", "friction", R"(1, "mass": 3)"); }, "must be a number"));
    EXPECT_FALSE(level->has_edits());
}

TEST_F(Editing, KeepsLineEndsAndAFileThatSomeoneElseHasChanged) {
    open("shop.json", "\xEF\xBB\xBF{\"entities\": [\r\n{\"name\": \"me\", \"role\": \"player\"}\r\n]}");
    type("me", "bot", "false");
    EXPECT_EQ(saved(),
              "\xEF\xBB\xBF{\"entities\": [\r\n{\"name\": \"me\", \"role\": \"player\", \"bot\": false}\r\n]}");
    type("me", "ability", "claw");
    scratch.write("shop.json", shop);
    level->follow_files();
    EXPECT_EQ(level->save_scene(), scratch.path("shop-2.json"));
    EXPECT_EQ(read_file(scratch.path("shop.json"), 1 << 20), shop);
    EXPECT_EQ(load_scene(scratch.path("shop-2.json")).entities.at(0).ability, claw_ability);
}

TEST_F(Editing, AGltfLevelGetsOverridesInANewScene) {
    const std::string bytes = cube_glb(R"("scenes": [{"nodes": [0, 1, 2]}],
        "extensions": {"KHR_physics_rigid_bodies": {"physicsJoints": [{"limits": [
            {"linearAxes": [0, 1, 2], "min": 0, "max": 0}, {"angularAxes": [0, 2], "min": 0, "max": 0}]}]}},
        "nodes": [{"name": "Floor", "mesh": 0, "scale": [9, 1, 9]},
                  {"name": "Me", "translation": [0, 1, 3], "extras": {"role": "player"}},
                  {"name": "Wheel", "mesh": 0, "translation": [2, 2, 0], "extras": {"role": "weaveable", "mass": "30", "friction": 2},
                   "extensions": {"KHR_physics_rigid_bodies": {"joint": {"joint": 0, "connectedNode": 3}}}},
                  {"translation": [2, 2, 0]}])");
    open("room.glb", bytes);
    ASSERT_EQ(sheet("Wheel").size(), 2U);
    type("Wheel", "mass", "8");
    type("Wheel", "motor", "90, 50", 1);
    move("Wheel", {0, 1, 0});
    EXPECT_EQ(level->save_scene(), scratch.path("room.json"));
    EXPECT_EQ(read_file(scratch.path("room.glb"), 1 << 20), bytes);

    const Scene scene = load_scene(scratch.path("room.json"));
    EXPECT_EQ(scene.entities.at(2).mass, 8);
    EXPECT_EQ(scene.entities.at(2).friction, 2);
    EXPECT_TRUE(is_near(scene.entities.at(2).pose.position, {2, 3, 0}));
    EXPECT_TRUE(is_near(scene.joints.at(0).def.at, {2, 3, 0}));
    EXPECT_EQ(scene.joints.at(0).def.settings.kind, JointKind::hinge);
    EXPECT_EQ(scene.joints.at(0).def.settings.motor_force, 50);
}

TEST(Refusals, KeepClearOfWhatIsHeld) {
    const Vec2 size{200, 40}, screen{1280, 720};
    EXPECT_EQ(place_clear_of({{900, 200}, {100, 200}}, {640, 300}, size, screen).y, 300);
    EXPECT_EQ(place_clear_of({{600, 200}, {100, 200}}, {640, 300}, size, screen).y, 180);
    EXPECT_EQ(place_clear_of({{600, 10}, {100, 390}}, {640, 300}, size, screen).y, 420);
}

class AtTheBench : public Hands {
protected:
    /// The bench takes one change of its input in each frame.
    void work(const std::string& line) {
        xdotool(line);
        for (int frame = 0; frame < 14; ++frame) {
            app->draw();
            run(1);
        }
    }
};

TEST_F(AtTheBench, TheMouseChoosesMovesChangesAndSaves) {
    begin(scratch.write("gate.json", replaced(std::string(gate), R"("name": "me")", R"("name": "weaver")")));
    walk_to({2, 0, 4});
    work("key F1");
    work("mousemove 965 87 click 1");
    point_at(at("crate"));
    work("click 1");
    EXPECT_FALSE(player().hold);
    xdotool("mousedown 1");
    point_at({6, 0.5f, 1});
    photograph("bench-drag");
    work("mouseup 1");
    EXPECT_LT(distance(at("crate"), {6, 0.5f, 1}), 0.3f);
    EXPECT_LT(distance(at("weaver"), {2, 0, 4}), 0.4f);
    work("mousemove 1100 272 click 1");
    work("key 7 5 Return");
    photograph("bench-keys");
    work("mousemove 1100 114 click 1");
    const Entity crate = load_scene(scratch.path("gate.json")).entities.at(5);
    EXPECT_EQ(crate.mass, 75);
    EXPECT_NEAR(crate.pose.position.x, 6, 0.3);
}

TEST_F(AtTheBench, OneKeySavesTheLastTenSeconds) {
    begin(scratch.write("slow.json", replaced(std::string(yard), "{", R"({"tuning": {"world": {"speed": 0.5}},)")));
    xdotool("keydown w");
    const std::uint32_t before = game().tick();
    run(100);
    EXPECT_EQ(game().tick() - before, 50U);
    xdotool("keyup w");
    run(1300);
    xdotool("key F8");
    if (!app->notices().all().empty() && app->notices().all().back().trouble) {
        GTEST_SKIP() << app->notices().all().back().text;
    }
    ASSERT_TRUE(run_until([&] { return std::filesystem::exists(scratch.path("clips/slow.mp4")); }));
    // The header of an MP4 has its length in thousandths of a second.
    const std::string video = read_file(scratch.path("clips/slow.mp4"), 1 << 26);
    const std::size_t length = video.find("mvhd") + 22;
    EXPECT_NEAR(256 * static_cast<unsigned char>(video[length]) + static_cast<unsigned char>(video[length + 1]), 10000,
                40);
}

TEST_F(AtTheBench, TheMenuRemembersWhatIsFinished) {
    const std::string easy = replaced(std::string(yard), R"({"name": "me")", R"({"role": "goal"}, {"name": "me")");
    const std::vector<std::filesystem::path> levels{scratch.write("easy.json", easy), "levels/watch.json"};
    open(levels);
    xdotool("key Down Return");
    expect_the_end();
    open(levels);
    photograph("menu");
    const Page page = app->menu().page();
    EXPECT_EQ(page.items[0].value.at(0).text, "");
    EXPECT_EQ(page.items[1].value.at(0).text, "Finished");
    EXPECT_NE(page.items[0].picture(), 0U);
    EXPECT_NE(page.items[0].picture(), page.items[1].picture());

    scratch.write("progress.json", "{oops");
    EXPECT_TRUE(is_refused([&] { save_finished(scratch.path("progress.json"), "x"); }, "progress.json"));
    EXPECT_EQ(read_file(scratch.path("progress.json"), 100), "{oops");
}

TEST_F(AtTheBench, ARefusalMarksWhatIsInTheWay) {
    begin(scratch.write(
        "post.json",
        replaced(std::string(yard), R"({"name": "me")",
                 R"({"name": "post", "box": [0.3, 2, 0.3], "position": [3.3, 1, -0.1]}, {"name": "weaver")")));
    grab("crate");
    bring_to({3, 0, -1.1f});
    xdotool("click 3");
    EXPECT_EQ(app->hud().refusal(), describe(Reason::blocked));
    photograph("refusal");
}

}  // namespace
}  // namespace spinneret::app::test
