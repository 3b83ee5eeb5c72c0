// Editing JSON in place, overrides, and hints that wait.
#include "assets/document.hpp"
#include "assets/glb.hpp"
#include "assets/json_text.hpp"

namespace spinneret::test {
namespace {

std::string with(const std::string& text, const JsonText::Path& path, const std::string& value = "") {
    JsonText json(text);
    value.empty() ? json.erase(path) : json.set(path, value);
    EXPECT_NO_THROW(parse_handwritten_json(json.text(), "edited.json")) << json.text();
    EXPECT_EQ(json.get(path) == value, !value.empty() || std::holds_alternative<std::string>(path.back()));
    return json.text();
}

TEST(JsonText, SetsAValueAmongCommentsAndStrings) {
    EXPECT_EQ(with(R"(/* } */ {"a\"]": "x,}", "\u0062" /* : */ : 1/* 2 */})", {"b"}, "[3]"),
              R"(/* } */ {"a\"]": "x,}", "\u0062" /* : */ : [3]/* 2 */})");
    EXPECT_EQ(with("{}", {"a", "b", 0U}, "1"), R"({"a": {"b": [1]}})");
    EXPECT_EQ(with(R"({"a": null})", {"a", "b"}, "1"), R"({"a": {"b": 1}})");
    EXPECT_EQ(with("[1,]", {1U}, "2"), "[1, 2]");
    EXPECT_EQ(with("[\n\t1 // One.\n]", {1U}, "2"), "[\n\t1, // One.\n\t2\n]");
    EXPECT_EQ(with("{ // None yet.\n}", {"a"}, "1"), "{ // None yet.\n  \"a\": 1\n}");
}

TEST(JsonText, ErasesOnlyTheValueAndItsComma) {
    const std::string three = R"({"a": 1, "b": 2, "c": 3})";
    EXPECT_EQ(with(three, {"a"}), R"({"b": 2, "c": 3})");
    EXPECT_EQ(with(three, {"b"}), R"({"a": 1, "c": 3})");
    EXPECT_EQ(with(three, {"c"}), R"({"a": 1, "b": 2})");
    EXPECT_EQ(with(three, {"d"}), three);
    EXPECT_EQ(with("{\n \"a\": 1, // One.\n \"b\": 2\n}", {"b"}), "{\n \"a\": 1 // One.\n}");
    EXPECT_EQ(with("{\"a\": 1, // One.\n \"b\": 2}", {"b"}), "{\"a\": 1 // One.\n }");
}

struct OnALevel : testing::Test {
    Scratch scratch;
    Scene load(const std::string& level, const std::string& keys = "") const {
        scratch.write("a.glb", cube_glb(level));
        return load_scene(scratch.write("a.json", R"({"level": "a.glb")" + keys + "}"));
    }
};

TEST_F(OnALevel, OverridesChangeKeysAndNameWhatIsWrong) {
    const std::string level = R"("scenes": [{"nodes": [0, 1]}], "nodes": [{"name": "Rock", "mesh": 0},
        {"name": "Guard", "extras": {"role": "enemy", "sees": "8", "gets_up": 2}}])";
    const Scene scene = load(
        level, R"(, "overrides": {"Rock": {"role": "weaveable", "mass": 9}, "Guard": {"sees": null, "hears": 3}})");
    EXPECT_EQ(scene.entities[0].role, Role::weaveable);
    EXPECT_EQ(scene.entities[0].mass, 9);
    EXPECT_EQ(scene.entities[1].senses.sight, 0);
    EXPECT_EQ(scene.entities[1].senses.hearing, 3);
    EXPECT_EQ(load(level).entities[1].senses.sight, 8);
    EXPECT_TRUE(is_refused([&] { load(level, R"(, "overrides": {"Rok": {}})"); }, R"(did you mean "Rock")"));
    EXPECT_TRUE(is_refused([&] { load(level, R"(, "overrides": {"Rock": {"mas": 1}})"); }, R"(did you mean "mass")"));
    EXPECT_TRUE(is_refused([&] { load(level, R"(, "overrides": {"Rock": {"joints": {"world": {}}}})"); }, "no joint"));
    EXPECT_TRUE(mentions(load(replaced(level, R"("8")", R"("ghosts")")).warnings, "is ignored"));
}

TEST_F(OnALevel, LightsAndTheSkyComeFromTheFile) {
    const std::string level = R"("scenes": [{"nodes": [0, 1, 2], "extras": {"sky_color": "#ff0000"}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 1366},
                                                          {"type": "spot", "intensity": 6830, "spot": {}}]}},
        "nodes": [{"rotation": [-0.7071, 0, 0, 0.7071], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                  {"translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 1}}},
                  {"mesh": 0, "translation": [5, 0, 0], "children": [3], "extras": {"role": "weaveable"}},
                  {"translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 1}}}])";
    const Scene scene = load(level, R"(, "sky": {"horizon_color": "#00ff00"})");
    EXPECT_TRUE(is_near(scene.sky.sun_direction, {0, 1, 0}));
    EXPECT_EQ(scene.sky.sun_strength, 2);
    EXPECT_EQ(scene.sky.ground_color, glm::vec3(1, 0, 0));
    EXPECT_EQ(scene.sky.horizon_color, glm::vec3(0, 1, 0));
    ASSERT_EQ(scene.lights.size(), 1U);
    EXPECT_EQ(scene.lights[0].strength.r, 10);
    EXPECT_TRUE(is_near(scene.entities.at(0).lights.at(0).position, {0, 1, 0}));
    // As plain factors, which older exporters write.
    EXPECT_EQ(load(replaced(replaced(level, "1366", "2"), "6830", "10")).lights.at(0).strength.r, 10);
}

TEST(Hints, WaitForEventsAndGo) {
    const std::string text = R"({"entities": [{"name": "me", "role": "player"}], "hints": [
        {"text": "first", "position": [0, 0, 0]},
        {"text": "second", "after": "player.jumped", "until": [{"event": "web.attached", "entity": "me"}]}]})";
    const Guide guide = parse_scene(text, "a.json").guide;
    const auto shown = [&](const std::vector<Cue>& come) {
        return guide.hint_at({1, 0, 0}, false, [&](const Cue& cue) { return std::ranges::count(come, cue) > 0; })->text;
    };
    EXPECT_EQ(shown({}), "first");
    EXPECT_EQ(shown({{EventType::player_jumped}, {EventType::web_attached}}), "second");
    EXPECT_EQ(shown({{EventType::player_jumped}, {EventType::web_attached, 0}}), "first");
    EXPECT_TRUE(is_refused([&] { parse_scene(replaced(text, "jumped", "jumps"), "a.json"); }, "player.jumped"));
}

}  // namespace
}  // namespace spinneret::test
