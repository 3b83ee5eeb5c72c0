#include "assets/scene.hpp"

#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/glb.hpp"

namespace spinneret::test {
namespace {

Scene parse(const std::string& text) { return parse_scene(text, "s.json"); }
Scene with_entities(const std::string& list) { return parse(R"({"entities": [)" + list + "]}"); }

TEST(Scene, ReadsEntitiesScriptAndExpectations) {
    const Scene scene = parse(R"({"ticks": 9, "tuning": {"character": {"height": 2}}, "entities": [
        {"name": "a", "role": "weaveable", "box": [1, 2, 1], "scale": [2, 1, -1], "linked_to": "b", "color": "#ff0000",
         "snap_points": [{"position": [0.5, 0, 0.5], "normal": [0, 0, 2], "kind": "peg"}]},
        {"name": "b", "role": "weaveable", "sphere": 0.5, "mass": 3, "fixed": true, "snap_move": "move_to_origin"},
        {"name": "gate", "role": "door", "box": [1, 1, 1], "travel": [0, 2, 0]},
        {"role": "plate", "opens": "gate"}, {"role": "goal"},
        {"name": "p", "role": "player", "ability": "claw"}, {"name": "q", "role": "player"}],
        "links": [["b", "a"]],
        "script": [{"tick": 5, "teleport": "a", "to": [1, 2, 3]}, {"tick": 2, "player": "q", "press": ["web", "jump"]}],
        "expect": [{"event": "web.attached"}, {"entity": "b", "near": [1, 0, 0], "within": 2}]})");
    const std::vector<Entity>& entities = scene.entities;
    EXPECT_FLOAT_EQ(entities[0].mass, 200);
    EXPECT_EQ(entities[0].color, glm::vec3(1, 0, 0));
    EXPECT_TRUE(is_near(entities[0].geometry->colliders.at(0).half_size, {1, 1, 0.5f}));
    const SnapPoint& peg = entities[0].geometry->snap_points.at(0);
    EXPECT_TRUE(is_near(peg.position, {1, 0, -0.5f}));
    EXPECT_TRUE(is_near(peg.normal, {0, 0, -1}));
    EXPECT_EQ(peg.kind, snap_kind("peg"));
    EXPECT_EQ(entities[1].geometry->colliders.at(0).kind, Collider::Kind::sphere);
    EXPECT_GE(entities[1].geometry->snap_points.size(), 6U);
    EXPECT_TRUE(entities[1].fixed && entities[1].snap_move == SnapMove::move_to_origin);
    EXPECT_EQ(entities[3].opens, 2);
    EXPECT_TRUE(entities[4].geometry->colliders.empty());
    EXPECT_EQ(entities[4].geometry->bounds.max, (Vec3{1, 1, 1}));
    EXPECT_EQ(entities[5].height, 2);
    EXPECT_EQ(entities[5].ability, claw_ability);
    EXPECT_EQ(entities[5].rig, entities[6].rig);
    EXPECT_EQ(scene.links.size(), 1U);
    EXPECT_EQ(scene.script.at(0).player, 1U);
    EXPECT_EQ(scene.script[0].buttons, static_cast<unsigned>(Button::web) | static_cast<unsigned>(Button::jump));
    EXPECT_EQ(scene.script.at(1).actions.at(0).vector, (Vec3{1, 2, 3}));
    EXPECT_EQ(scene.expect.at(0).event, EventType::web_attached);
    EXPECT_EQ(scene.expect.at(1).entity, 1);
}

TEST(Scene, TextIsReadAsPeopleSaveIt) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("props"));
    scratch.write("props/table.glb", cube_glb(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}])"));
    const std::u16string text =
        u"\uFEFF{ // caf\u00E9 \"\r\n/* a\r\nb */ \"entities\": [{\"name\": \"//\u00E9\U0001F578,]\","
        u"\"model\": \"props\\table.glb\",}, {\"model\": \"props\\\\table.glb\"},\r\n],}";
    std::string bytes = bytes_of(std::vector(text.begin(), text.end()));
    for (int order = 0; order < 2; ++order) {
        const Scene scene = load_scene(scratch.write("s.json", bytes));
        ASSERT_EQ(scene.entities.size(), 2U);
        EXPECT_EQ(scene.entities[0].name, "//\u00E9\U0001F578,]");
        EXPECT_EQ(scene.entities[0].geometry, scene.entities[1].geometry);
        for (std::size_t i = 0; i < bytes.size(); i += 2) {
            std::swap(bytes[i], bytes[i + 1]);
        }
    }
    EXPECT_EQ(parse("\xEF\xBB\xBF{\"ticks\": 4}").ticks, 4U);
}

TEST(Scene, MistakesAreNamed) {
    const std::string crate = R"({"name": "a", "role": "weaveable", "box": [1, 1, 1])";
    const std::vector<std::pair<std::string, std::string>> in_entities{
        {crate + ",\n\n\"positon\": 1}",
         R"(s.json: line 3, entity "a": unknown key "positon"; did you mean "position"?)"},
        {R"({"role": "weavable"})", R"(entities[0]: unknown role "weavable"; did you mean "weaveable"?)"},
        {crate + R"(, "mass": 0})", R"(entity "a": "mass" must be from 0.001 to 1000000000, not 0)"},
        {crate + R"(, "mass": 1e-40})", R"("mass" must be from 0.001)"},
        {crate + R"(, "mass": 1, "mass": 2})", R"("mass" is given twice)"},
        {crate + R"(, "scale": [1, 0, 1]})", "other than zero, not [1, 0, 1]"},
        {crate + R"(, "scale": 900000})", "100 km"},
        {crate + R"(, "position": [1e30, 0, 0]})", "100 km"},
        {crate + R"(, "rotation": [0, 0, 0, 0]})", "quaternion"},
        {crate + R"(, "sphere": 1})", "only one of"},
        {crate + R"(, "linked_to": "a"})", "itself"},
        {crate + R"(, "opens": "a"})", R"("a" is no door)"},
        {crate + "}," + crate + "}", R"("a" is used twice)"},
        {R"({"role": "weaveable"})", "needs a"},
        {R"({"model": "absent.glb"})", "absent.glb: there is no such file"},
        {"3", R"(an item of "entities" must be an object, not 3)"},
        {repeated(R"({"role": "player"})", 9), "too many players"},
        {repeated(R"({"role": "enemy"})", 257), "too many characters"},
        {repeated(R"({"sphere": 1})", 16385), "too many entities"},
        {std::string(100, '['), "nested too deeply"},
    };
    for (const auto& mistake : in_entities) {
        EXPECT_TRUE(is_refused([&] { with_entities(mistake.first); }, mistake.second));
    }
    const std::vector<std::pair<std::string, std::string>> elsewhere{
        {R"("script": [{"press": "jmup"}])", R"(did you mean "jump"?)"},
        {R"("script": [{"player": "nobody"}])", R"(unknown player "nobody")"},
        {R"("script": [{"teleport": "p"}])", R"(needs "to")"},
        {R"("script": [{"tick": 1.5}])", "whole number"},
        {R"("expect": [{"event": "web.atached"}])", R"(did you mean "web.attached"?)"},
        {R"("expect": [{"entity": "p"}])", "either"},
        {R"("version": 2, "new": 1)", R"("version" must be 1)"},
        {R"("tuning": {"claw": {"reach": 0}})", "from 1 to 100 m"},
        {"\n\"ticks\" 3", "line 2, column 9: this is not valid JSON"},
        {"\"level\": \"caf\xE9\"", "save the file as UTF-8"},
    };
    for (const auto& mistake : elsewhere) {
        const std::string text = R"({"entities": [{"name": "p", "role": "player"}], )" + mistake.first + "}";
        EXPECT_TRUE(is_refused([&] { parse(text); }, mistake.second));
    }
}

const std::string level = R"("scenes": [{"nodes": [0, 1, 4, 5]}], "nodes": [
    {"mesh": 0, "scale": [-2, 1, 1], "extras": {"color": "some other tool's"}},
    {"name": "Crate", "translation": [0, 5, 0], "scale": [2, 2, 2], "children": [2, 3],
     "extras": {"Role": " Weaveable", "mass": "45", "fixed": 1, "no_claw": "0", "frcition": 1, "cycles": {}}},
    {"mesh": 0, "translation": [1, 0, 0]},
    {"mesh": 0, "translation": [0, -1, 0], "rotation": [1, 0, 0, 0], "extras": {"role": "snap", "kind": "Peg"}},
    {"name": "Lift", "mesh": 0, "extras": {"role": "platform", "travel": "0, 3, 0"}},
    {"name": "Guard", "mesh": 0, "extras": {"role": "enemy"}}])";

TEST(Level, CustomPropertiesAreReadAsDesignersTypeThem) {
    const Scene scene = load_scene(Scratch().write("level.GLB", cube_glb(level)));
    ASSERT_EQ(scene.entities.size(), 4U);
    const Entity& crate = scene.entities[1];
    EXPECT_EQ(crate.role, Role::weaveable);
    EXPECT_EQ(crate.mass, 45);
    EXPECT_TRUE(crate.fixed && !crate.no_claw);
    EXPECT_EQ(crate.pose.position, (Vec3{0, 5, 0}));
    EXPECT_TRUE(is_near(crate.geometry->bounds.min, {1, -1, -1}));
    ASSERT_EQ(crate.geometry->snap_points.size(), 1U);
    EXPECT_TRUE(is_near(crate.geometry->snap_points[0].position, {0, -2, 0}));
    EXPECT_TRUE(is_near(crate.geometry->snap_points[0].normal, {0, -1, 0}));
    EXPECT_EQ(crate.geometry->snap_points[0].kind, snap_kind("peg"));
    EXPECT_EQ(scene.entities[2].travel, (Vec3{0, 3, 0}));
    EXPECT_TRUE(scene.entities[3].rig && scene.entities[3].visuals.empty());
    EXPECT_TRUE(mentions(scene.warnings, R"(did you mean "friction"?)"));
}

TEST(Level, MirroredTerrainStillFacesOut) {
    const Scene scene = load_scene(Scratch().write("level.glb", cube_glb(level)));
    const Collider& mesh = scene.entities[0].geometry->colliders.at(0);
    ASSERT_EQ(mesh.indices.size(), 36U);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 a = mesh.points[mesh.indices[i]];
        EXPECT_GT(dot(cross(mesh.points[mesh.indices[i + 1]] - a, mesh.points[mesh.indices[i + 2]] - a), a), 0);
    }
}

TEST(Level, MistakesNameTheNode) {
    const auto load = [](const std::string& old, const std::string& with) {
        return [=] { load_scene(Scratch().write("level.glb", cube_glb(replaced(level, old, with)))); };
    };
    EXPECT_TRUE(is_refused(load("platform", "platfrom"), R"(node "Lift", extras: unknown role "platfrom"; did you)"));
    EXPECT_TRUE(is_refused(load("45", "4,5"), R"(node "Crate", extras: "mass" must be a number, not "4,5")"));
    EXPECT_TRUE(is_refused(load("Lift", "Crate"), R"("Crate" is used twice)"));
    EXPECT_TRUE(is_refused(load("[2, 2, 2]", "[2, 0, 2]"), R"(node "Crate": its scale)"));
}

TEST(Level, TooManyInstancedTrianglesAreRefused) {
    SKIP_WITHOUT_SAMPLE_DATA();
    EXPECT_TRUE(is_refused([] { load_scene(sample_data() / "format/instancing/24_gpu_instancing.gltf"); },
                           "too many triangles"));
}

TEST(Blueprint, IsUnchangedAfterAHundredSaves) {
    const Scratch scratch;
    scratch.write("level.glb", cube_glb(level));
    Scene scene = load_scene(scratch.write("s.json", R"({"level": "level.glb", "entities": [
        {"role": "weaveable", "box": [1, 0.1, 3], "scale": 0.7, "color": "#123456", "no_weave": true,
         "snap_points": [{"position": [0, 0.05, 0], "normal": [0, 3, 1], "kind": "a \"peg\""}]}]})"));
    const Pose pose{{0.1f, -1e-7f, 1234.567f}, rotation_about(normalized(Vec3{1, 2, 3}), 37)};
    const std::vector<Entity> parts{scene.entities[1], scene.entities[4]};
    const std::filesystem::path file = scratch.path("b.json");
    save_blueprint(file, {{{}, {{}, pose}}, {{0, 1}}}, parts);
    const std::string first = read_file(file, 9999);
    EXPECT_NE(first.find(R"("model": "level.glb")"), std::string::npos);
    for (int round = 0; round < 100; ++round) {
        scene = load_blueprint(file);
        save_blueprint(file, scene.builds.at(0).blueprint, scene.entities);
    }
    EXPECT_EQ(read_file(file, 9999), first);

    scene = load_scene(
        scratch.write("s.json", R"({"entities": [{"name": "b", "blueprint": "b.json", "position": [0, 1, 0]}]})"));
    const Build& build = scene.builds.at(0);
    EXPECT_EQ(build.blueprint.parts.at(1).pose, pose);
    EXPECT_EQ(build.blueprint.links, (std::vector<Blueprint::Joint>{{0, 1}}));
    EXPECT_EQ(scene.entities[build.entities[1]].name, "b.2");
    EXPECT_EQ(scene.entities[0].pose.position, (Vec3{0, 1, 0}));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        EXPECT_EQ(scene.entities[i].mass, parts[i].mass);
        EXPECT_EQ(scene.entities[i].fixed, parts[i].fixed);
        EXPECT_EQ(scene.entities[i].color, parts[i].color);
        EXPECT_EQ(scene.entities[i].geometry->bounds.max, parts[i].geometry->bounds.max);
        EXPECT_EQ(bytes_of(scene.entities[i].geometry->snap_points), bytes_of(parts[i].geometry->snap_points));
    }
    const std::string past_the_end = first.substr(0, first.find("\"links\"")) + R"("links": [[0, 2]]})";
    EXPECT_TRUE(is_refused([&] { load_blueprint(scratch.write("b.json", past_the_end)); }, "2 parts"));
}

TEST(OwnTuning, SizesACharacterAndIsRefusedOnAnythingElse) {
    const auto scene_with = [](const std::string& entity) {
        return parse_scene(R"({"entities": [{)" + entity + "}]}", "s.json");
    };
    EXPECT_EQ(scene_with(R"("role": "enemy", "tuning": {"character": {"height": 2.5}})").entities[0].height, 2.5f);
    EXPECT_TRUE(is_refused([&] { scene_with(R"("box": [1, 1, 1], "tuning": {})"); }, "only a player"));
    EXPECT_TRUE(
        is_refused([&] { scene_with(R"("role": "player", "tuning": {"web": {"capacity": 2}})"); }, "same for all"));
    EXPECT_TRUE(is_refused([&] { scene_with(R"("role": "player", "tuning": {"weave": {"raech": 2}})"); }, "reach"));
}

TEST(Hints, TheNearestThatAppliesIsShown) {
    const Guide guide = parse_scene(R"({"hints": [
        {"text": "grab", "holding": false}, {"text": "join", "holding": true, "radius": 9},
        {"text": "any", "position": [5, 0, 0]}]})",
                                    "hints.json")
                            .guide;
    EXPECT_EQ(guide.hint_at({}, false, {})->text, "grab");
    EXPECT_EQ(guide.hint_at({}, true, {})->text, "join");
    EXPECT_EQ(guide.hint_at({3, 0, 0}, true, {})->text, "any");
    EXPECT_EQ(guide.hint_at({-6, 0, 0}, true, {})->text, "join");
    EXPECT_EQ(guide.hint_at({-6, 0, 0}, false, {}), nullptr);
}

}  // namespace
}  // namespace spinneret::test
