#include "play/bench/palette.hpp"

#include <algorithm>

#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/text.hpp"
#include "play/bench/placing.hpp"
#include "play/folders.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* no_room = "There is no room for it here. Try open ground.";

Scene load_prop(const fs::path& file) {
    if (!is_gltf(file)) {
        throw InputError(file, "", "only a .glb or .gltf model can be added as a prop");
    }
    try {
        return parse_scene(R"({"entities": [{"role": "weaveable", "name": )" + json_string(file.stem().string()) +
                               R"(, "model": )" + json_string(fs::absolute(file).string()) + "}]}",
                           file);
    } catch (const InputError&) {
        load_model(file);  // If the model itself is at fault, its own error says so without naming the file twice.
        throw;
    }
}

}  // namespace

std::vector<std::size_t> Palette::props(const Game& game) {
    std::vector<std::size_t> kinds;
    for (std::size_t index = 0; index < game.entity_count(); ++index) {
        const Entity& entity = game.definition(index);
        const auto is_alike = [&](std::size_t known) {
            const Entity& other = game.definition(known);
            return other.geometry == entity.geometry && other.color == entity.color && other.mass == entity.mass &&
                   other.thrust == entity.thrust;
        };
        if (entity.role == Role::weaveable && !entity.fixed && std::ranges::none_of(kinds, is_alike)) {
            kinds.push_back(index);
        }
    }
    return kinds;
}

std::vector<fs::path> Palette::blueprints(const Scene& scene) const {
    std::vector<fs::path> files;
    const auto beside = [](const fs::path& level) {
        return level.empty() ? level : fs::absolute(level).lexically_normal().parent_path() / "blueprints";
    };
    for (const fs::path& folder : {beside(scene.file), beside(built_in_level_), folder_}) {
        std::error_code no_such_folder;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, no_such_folder)) {
            if (extension_of(entry.path()) == ".json") {
                files.push_back(entry.path());
            }
        }
    }
    std::ranges::sort(files, {}, [](const fs::path& file) { return std::pair(file.stem(), file); });
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

void Palette::add_prop(LocalSession& session, std::size_t entity) {
    const Entity& original = session.game().definition(entity);
    if (const auto offset = offset_to_room(session, bounds_of({&original, 1}))) {
        session.act({Action::Kind::spawn, static_cast<std::uint32_t>(entity), original.pose.position + *offset});
        notices_.say("Added " + original.name);
    } else {
        notices_.say(no_room);
    }
}

void Palette::add_blueprint(LocalSession& session, const fs::path& file) { add(session, file, load_blueprint); }

void Palette::add_model(LocalSession& session, const fs::path& file) { add(session, file, load_prop); }

void Palette::add(LocalSession& session, const fs::path& file, Scene (*read)(const fs::path&)) try {
    const Scene fragment = read(file);
    const auto offset = offset_to_room(session, bounds_of(fragment.entities));
    if (!offset) {
        notices_.say(no_room);
        return;
    }
    const bool was_recording = session.is_recording();
    session.add(fragment, *offset);
    notices_.say("Added " + file.stem().string() + (was_recording ? ". The recording ends here." : ""));
    if (!fragment.warnings.empty()) {
        notices_.say(fragment.warnings.front());
    }
} catch (const InputError& error) {
    notices_.complain(error.what());
}

void Palette::save_held(const Session& session, std::string name) try {
    const Game& game = session.game();
    const std::optional<HoldStatus> hold = game.mechanics().player(session.player()).hold;
    if (!hold) {
        notices_.say(std::string(describe(Reason::not_holding)));
        return;
    }
    const Blueprint blueprint = game.mechanics().blueprint(hold->part);
    std::vector<Entity> parts;
    parts.reserve(blueprint.parts.size());
    for (const Blueprint::Part& part : blueprint.parts) {
        parts.push_back(game.definition(game.entity_of(part.source).value()));
    }
    if (name.empty()) {
        name = parts.front().name + (parts.size() > 1 ? " and " + std::to_string(parts.size() - 1) + " more" : "");
    }
    std::ranges::replace(name, '/', '-');
    fs::create_directories(folder_);
    const fs::path file = unused_path(folder_ / (name + ".json"));
    save_blueprint(file, blueprint, parts);
    notices_.say("Saved " + file.string());
} catch (const std::runtime_error& error) {
    notices_.complain(error.what());
}

}  // namespace spinneret::app
