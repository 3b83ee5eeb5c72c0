#include "fuzz/seeds.hpp"

#include <sstream>

#include "assets/files.hpp"
#include "assets/limits.hpp"
#include "assets/tuning_file.hpp"
#include "net/network.hpp"

#include "support/files.hpp"

namespace spinneret::fuzz {
namespace {

std::string content(const std::filesystem::path& file) { return read_file(file, file_limits::text_bytes); }

}  // namespace

std::string busy_scene() {
    static const std::string text = content("tests/fuzz/busy.json");
    return text;
}

void play_until(Game& game, const Script& script, std::uint32_t tick) {
    TickInput input{std::vector<Intent>(game.players().size())};
    while (game.tick() < tick) {
        for (std::size_t seat = 0; seat < input.intents.size(); ++seat) {
            input.intents[seat] = script.intent(seat, game.tick() + 1);
        }
        script.actions(game.tick() + 1, input.actions);
        game.step(input.intents, input.actions);
    }
}

std::vector<std::string> scene_seeds() {
    return {busy_scene(), content("levels/sandbox.json"), content("tests/levels/first_puzzle.json"),
            content("tests/game/data/walk.json"),
            R"({"entities": [{"name": "arch", "blueprint": "blueprints/arch.json", "rotation": [0, 1, 0, 0]}]})"};
}

std::vector<std::string> tuning_seeds() {
    std::string values;
    std::istringstream lines(tuning_text({}));
    for (std::string line; std::getline(lines, line);) {
        values += line.starts_with('#') ? "" : line + "\n";
    }
    return {values, "version = 1\nweave = {reach = 1_0, allow_riding = true}\n[\"web\"] # all of it\nsize = 2e0\n"};
}

std::vector<std::string> blueprint_seeds() {
    return {content("levels/blueprints/arch.json"), content("levels/blueprints/shelter.json"),
            R"({"version": 1, "links": [[0, 1]], "parts": [
                {"sphere": 0.5, "scale": [1, -2, 1], "color": [1, 0.5, 0], "friction": 0.2, "restitution": 0.1},
                {"box": [1, 2, 3], "position": [1, 0, 0], "rotation": [0, 1, 0, 0], "mass": 4, "fixed": true,
                 "snap_points": [{"position": [0, 1, 0], "normal": [0, 1, 0], "tangent": [1, 0, 0], "kind": "peg"}]}]})"};
}

std::vector<std::string> recording_seeds() {
    std::string busy =
        "spinneret-recording 1\nscene busy.json\nphysics jolt\nlevel a1 b2\ntune web size 2\ntick 0 b0\n";
    int tick = 0;
    for (const char* line : {"intent 0 0 0 0 0 3 0.5 0 pointer 45 1", "intent 1 0.5 0 0.2 1 0 0 0 stick 90 2048",
                             "intent 2 0 0 0 0 0 1 -8 pointer 0 8192", "action knock 7 1 2 3", "action spawn 5 4 3 4",
                             "action teleport 1 1 1 1", "action leave 2 0 0 0", "tune weave reach 3",
                             "action join 2 0 0 0", "action reset 5 0 0 0", "action remove 6 0 0 0"}) {
        busy += std::string(line) + "\ntick " + std::to_string(++tick) + " b1\n";
    }
    return {content("tests/game/data/version1.rec"), busy + "end\n"};
}

std::vector<std::string> packet_seeds() {
    const Game game(test::yard(), {test::test_backend()});
    net::Welcome welcome{.seat = 1, .hash = game.hash()};
    game.save(welcome.snapshot);
    const Intent intent{.move = {1, 0}, .aim = {3, 0.5f, 3}, .buttons = 1};
    const net::Frame frame{{{intent, {}, intent}, {{Action::Kind::knock, 4, {1, 2, 3}}}}, {1, 1, 1}, 7};
    std::vector<std::string> seeds;
    for (const net::Message& message : std::vector<net::Message>{
             net::Challenge{}, net::Hello{}, net::Bye{}, net::Welcome{.seat = 1}, welcome,
             net::Inputs{3, 8, {intent, {}, intent}}, net::Frames{0, 2, 4, {frame, frame, frame, frame}}}) {
        const std::vector<std::byte> bytes = net::encode(message);
        for (const char steps : {'\1', '\3', '\10'}) {
            seeds.push_back(steps + std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
        }
    }
    return seeds;
}

std::vector<std::string> saved_game_seeds() {
    const auto scene = std::make_shared<const Scene>(parse_scene(busy_scene(), "busy.json"));
    const Script script(*scene);
    const test::Scratch scratch;
    Game game(scene, {test::test_backend()});
    std::vector<std::string> seeds;
    for (const std::uint32_t ticks : {0, 16, 120}) {
        play_until(game, script, ticks);
        game.save_game(scratch.path("busy.sav"));
        seeds.push_back(content(scratch.path("busy.sav")));
    }
    return seeds;
}

}  // namespace spinneret::fuzz
