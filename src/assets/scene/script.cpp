#include <algorithm>

#include "assets/limits.hpp"
#include "assets/scene/keys.hpp"

namespace spinneret {
namespace {

std::uint32_t read_buttons(const Field& press) {
    static const Words names = [] {
        Words words;
        for (std::uint32_t bit = 1; !name(static_cast<Button>(bit)).empty(); bit <<= 1U) {
            words.push_back(name(static_cast<Button>(bit)));
        }
        return words;
    }();
    std::uint32_t buttons = 0;
    for (const Field& button : press && !press.is(Value::Kind::list) ? std::vector{press} : press.items()) {
        buttons |= 1U << button.choice(names, "button");
    }
    return buttons;
}

std::vector<Action> read_actions(const Field& line, const Names& names, const Scene& scene) {
    struct Form {
        Action::Kind kind;
        std::string_view key, vector;
    };
    constexpr std::array<Form, 5> forms{{{Action::Kind::remove, "remove", ""},
                                         {Action::Kind::reset, "reset", ""},
                                         {Action::Kind::teleport, "teleport", "to"},
                                         {Action::Kind::knock, "knock", "velocity"},
                                         {Action::Kind::spawn, "spawn", "to"}}};
    std::vector<Action> actions;
    for (const Form& form : forms) {
        const Field subject = line[form.key];
        if (!subject) {
            continue;
        }
        if (!form.vector.empty() && !line[form.vector]) {
            subject.fail(in_quotes(form.key) + " needs " + in_quotes(form.vector));
        }
        const std::size_t entity = names.find(subject);
        if (form.kind == Action::Kind::spawn && scene.entities[entity].role == Role::player) {
            subject.fail("a player such as " + in_quotes(subject.text()) + " cannot be spawned");
        }
        actions.push_back({form.kind, static_cast<std::uint32_t>(entity),
                           form.vector.empty() ? Vec3{} : read_point(line[form.vector])});
    }
    if (line["to"] && !line["teleport"] && !line["spawn"]) {
        line["to"].fail(R"("to" needs "teleport" or "spawn")");
    }
    if (line["velocity"] && !line["knock"]) {
        line["velocity"].fail(R"("velocity" needs "knock")");
    }
    return actions;
}

ScriptLine read_line(const Field& field, const Names& names, const Scene& scene,
                     const std::vector<std::size_t>& players) {
    static const Words keys{"tick",  "player",   "aim",   "stick", "move",  "camera_yaw", "press", "remove",
                            "reset", "teleport", "spawn", "to",    "knock", "velocity",   "eye",   "reel"};
    field.allow_only(keys);
    ScriptLine line;
    line.tick = static_cast<std::uint32_t>(field["tick"].whole_or(0));
    if (field["player"]) {
        line.player = std::ranges::find(players, names.find(field["player"], Role::player)) - players.begin();
    }
    if (field["aim"]) {
        line.aim = read_point(field["aim"]);
    }
    if (field["eye"]) {
        line.eye = read_point(field["eye"]);
    }
    line.ends_eye = !line.eye && std::ranges::count(field.members(), "eye", &Field::key) > 0;
    if (field["stick"]) {
        line.stick = field["stick"].numbers_or(Vec2{});
    }
    if (field["move"]) {
        line.move = field["move"].numbers_or(Vec2{});
    }
    if (field["camera_yaw"]) {
        line.camera_yaw = field["camera_yaw"].within(-1e6f, 1e6f);
    }
    if (field["reel"]) {
        line.reel = field["reel"].within(-1, 1);
    }
    line.buttons = read_buttons(field["press"]);
    if (players.empty() && (line.stick || line.move || line.aim || line.eye || line.reel || line.buttons != 0)) {
        field.fail("this line is for a player, and the scene has no entity with the role \"player\"");
    }
    line.actions = read_actions(field, names, scene);
    return line;
}

Expectation read_expectation(const Field& field, const Names& names) {
    field.allow_only({"event", "entity", "near", "within"});
    if (field["event"] ? field["near"] || field["within"] : !field["entity"] || !field["near"]) {
        field.fail(R"(an expectation has either "event", or "entity" with "near")");
    }
    Expectation expectation;
    if (field["event"]) {
        expectation.event = read_event(field["event"]);
    }
    if (field["entity"]) {
        expectation.entity = static_cast<int>(names.find(field["entity"]));
    }
    expectation.near = read_point(field["near"]);
    expectation.within = field["within"] ? field["within"].within(0, file_limits::coordinate) : expectation.within;
    return expectation;
}

}  // namespace

void read_script(const Field& root, const Names& names, Scene& scene) {
    if (root["ticks"]) {
        scene.ticks = static_cast<std::uint32_t>(root["ticks"].whole(file_limits::ticks));
    }
    std::vector<std::size_t> players;
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        if (scene.entities[i].role == Role::player) {
            players.push_back(i);
        }
    }
    for (const Field& line : root["script"].items()) {
        scene.script.push_back(read_line(line, names, scene, players));
    }
    std::ranges::stable_sort(scene.script, {}, &ScriptLine::tick);
    for (const Field& expectation : root["expect"].items()) {
        scene.expect.push_back(read_expectation(expectation, names));
    }
}

}  // namespace spinneret
