#include "fuzz/readers.hpp"

#include "assets/blueprint.hpp"
#include "assets/glb.hpp"
#include "assets/tuning_file.hpp"
#include "base/geometry.hpp"
#include "base/snapshot.hpp"
#include "fuzz/seeds.hpp"
#include "game/recording.hpp"
#include "game/view.hpp"
#include "net/network.hpp"

namespace spinneret::fuzz {
namespace {

namespace fs = std::filesystem;

/// It holds the files that the seeds name.
const test::Scratch& folder() {
    static const test::Scratch scratch;
    if (!fs::exists(scratch.path("blueprints"))) {
        fs::copy("levels/blueprints", scratch.path("blueprints"));
        fs::copy("tests/levels/first_puzzle.glb", scratch.path(""));
    }
    return scratch;
}

template <class Read>
bool is_accepted(Read read) {
    try {
        read();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void require(bool fact, const char* claim) {
    if (!fact) {
        throw std::logic_error(std::string("it is not so that ") + claim);
    }
}

void play(Scene loaded, std::uint32_t ticks = 4, const fs::path& saved_game = {}) {
    const auto scene = std::make_shared<const Scene>(std::move(loaded));
    const Script script(*scene);
    Game game(scene, {.backend = test::test_backend(), .saved_game = saved_game});
    Viewer viewer;
    View view;
    while (game.tick() < ticks) {
        play_until(game, script, game.tick() + 1);
        viewer.capture(game, {}, view);
    }
    for (const EntityView& entity : view.entities) {
        require(finite(entity.pose.position), "every position is finite");
    }
}

bool scene(std::string_view bytes) {
    return is_accepted([&] { play(load_scene(folder().write("scene.json", bytes))); });
}

bool gltf(std::string_view bytes) {
    const fs::path file = folder().write("model.glb", packed(bytes));
    if (!is_accepted([&] { bounds_of(*load_model(file)); })) {
        return false;
    }
    for (const std::string role : {"weaveable", "enemy"}) {
        scene(R"({"entities": [{"name": "it", "model": "model.glb", "role": ")" + role +
              R"("}], "script": [{"tick": 2, "knock": "it", "velocity": [1, 2, 3]}]})");
    }
    return is_accepted([&] { play(load_scene(file)); });
}

bool tuning(std::string_view bytes) {
    return is_accepted([&] {
        Scene level = parse_scene(busy_scene(), "busy.json");
        level.tuning = load_tuning(folder().write("tuning.toml", bytes));
        const std::string text = tuning_text(level.tuning);
        require(tuning_text(parse_tuning(text, "saved.toml")) == text, "saved tuning reads back exactly");
        play(std::move(level), 16);
    });
}

bool blueprint(std::string_view bytes) {
    return is_accepted([&] { play(load_blueprint(folder().write("blueprint.json", bytes))); });
}

bool recording(std::string_view bytes) {
    return is_accepted([&] {
        const Recording read = read_recording(folder().write("game.rec", bytes));
        Scene level = parse_scene(busy_scene(), "busy.json");
        level.tuning = read.first_tuning();
        Game game(std::make_shared<const Scene>(std::move(level)), {test::test_backend()});
        TickInput input;
        while (game.tick() + 1 < std::min<std::size_t>(read.ticks.size(), 30)) {
            read.step(game, input);
        }
    });
}

/// Nearly every change would break a checksum, so the level's and the mechanics' are put right first.
bool saved_game(std::string_view bytes) {
    std::string file(bytes);
    for (const std::string_view tag : {"SPNM", "Spinneret saved game\n"}) {
        const std::size_t found = file.find(tag), seal = found + tag.size() + sizeof(std::uint32_t);
        if (found != file.npos && seal + sizeof(Seal) <= file.size()) {
            const std::string body = file.substr(seal + sizeof(Seal));
            write_sealed(std::as_writable_bytes(std::span(file)).subspan(seal),
                         [&](SnapshotWriter& out) { out.values(std::span(body)); });
        }
    }
    return is_accepted([&] { play(parse_scene(busy_scene(), "busy.json"), 4, folder().write("game.sav", file)); });
}

/// The first byte says how far a match has got when both of its ends receive the rest.
bool packet(std::string_view bytes) {
    const auto message = std::as_bytes(std::span(bytes)).subspan(bytes.empty() ? 0 : 1);
    const std::optional<net::Message> decoded = net::decode(message);
    if (!decoded) {
        return false;
    }
    require(net::decode(net::encode(*decoded)).has_value(), "what was decoded can be sent again");
    if (test::has_jolt()) {
        static const std::shared_ptr<const Scene> level = test::yard();
        test::Party party(level, {});
        test::Machine& guest = party.join();
        party.run(static_cast<unsigned char>(bytes[0]) % 12);
        guest.endpoint.send({1}, message, Transport::Delivery::reliable);
        party.network.host.send({1}, message, Transport::Delivery::reliable);
        party.run(4);
        require(!party.host.peer->ended(), "no guest can end the host's match");
    }
    return true;
}

constexpr std::array all{Reader{"scene", scene, scene_seeds},
                         Reader{"gltf", gltf, gltf_seeds},
                         Reader{"tuning", tuning, tuning_seeds},
                         Reader{"blueprint", blueprint, blueprint_seeds},
                         Reader{"recording", recording, recording_seeds},
                         Reader{"save", saved_game, saved_game_seeds},
                         Reader{"packet", packet, packet_seeds}};

}  // namespace

std::span<const Reader> readers() { return all; }

}  // namespace spinneret::fuzz
