#include "play/bench/scene_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/files.hpp"
#include "assets/joint_output.hpp"
#include "assets/output_file.hpp"
#include "base/geometry.hpp"
#include "play/folders.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;
using Path = JsonText::Path;

std::string new_scene_on(const fs::path& level) {
    return "{\n  \"version\": 1,\n  \"level\": " + json_string(level.filename().string()) +
           ",\n  \"overrides\": {\n  }\n}\n";
}

Path operator/(Path path, JsonText::Step step) {
    path.push_back(std::move(step));
    return path;
}

std::string as_json(const std::string& key, const std::string& typed) {
    static const Words names{"wired_to", "opens", "deliver_to", "linked_to", "owner", "letter", "word"};
    const bool is_name = std::ranges::count(names, key) > 0 && typed[0] != '[' && typed[0] != '"' && typed != "null";
    if (!is_name && Json::accept(typed)) {
        return typed;
    }
    return !is_name && Json::accept("[" + typed + "]") ? "[" + typed + "]" : json_string(typed);
}

/// To a tenth of a millimetre.
std::string numbers_text(std::initializer_list<float> numbers) {
    std::string text;
    for (const float number : numbers) {
        text +=
            (text.empty() ? "[" : ", ") + fmt::format("{}", std::round(static_cast<double>(number) * 1e4) / 1e4 + 0.0);
    }
    return text + "]";
}

std::string numbers_text(Vec3 v) { return numbers_text({v.x, v.y, v.z}); }

/// The entity and, if it is a weaveable, those that welds and joints other than lines tie to it.
std::set<std::size_t> linked_to(const Scene& scene, std::size_t entity) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs = scene.links;
    for (const SceneJoint& joint : scene.joints) {
        if (joint.a && joint.def.settings.kind != JointKind::line &&
            scene.entities[*joint.a].role == scene.entities[joint.b].role) {
            pairs.emplace_back(*joint.a, joint.b);
        }
    }
    std::set<std::size_t> all{entity};
    for (std::size_t known = 0; std::exchange(known, all.size()) != all.size();) {
        for (const auto& [a, b] : pairs) {
            all.contains(a) || all.contains(b) ? all.insert({a, b}) : void();
        }
    }
    return all;
}

}  // namespace

Path path_of(const Scene& scene, const SceneJoint& joint) {
    return {"overrides", scene.entities[joint.b].name, "joints", joint.a ? scene.entities[*joint.a].name : "world"};
}

SceneEdit::SceneEdit(const fs::path& file)
    : file_(is_gltf(file) ? unused_path(fs::path(file).replace_extension(".json")) : file),
      bytes_(is_gltf(file) ? "" : read_file(file, file_limits::text_bytes)),
      json_(is_gltf(file) ? new_scene_on(file) : decode_text(bytes_, file)) {
    parse_handwritten_json(json_.text(), file_);
}

Path SceneEdit::path_of(const Entity& entity) {
    return entity.listed ? Path{"entities", *entity.listed} : Path{"overrides", entity.name};
}

void SceneEdit::set(const Path& object, const std::string& key, const std::string& typed) {
    const std::size_t first = typed.find_first_not_of(" \t");
    if (first == std::string::npos) {
        json_.erase(object / key);
    } else {
        json_.set(object / key, as_json(key, typed.substr(first, typed.find_last_not_of(" \t") + 1 - first)));
    }
}

void SceneEdit::set_link(std::size_t link, const std::string& key, const std::string& typed) {
    const Path path{"links", link};
    if (const std::string written = json_.get(path); written.starts_with('[')) {
        json_.set(path, "{\"parts\": " + written + "}");
    }
    set(path, key, typed);
    if (key == "joint" && (typed == "hinge" || typed == "slider") && json_.get(path / "axis").empty()) {
        json_.set(path / "axis", numbers_text(up));
    }
}

void SceneEdit::set_joint(const Scene& scene, const SceneJoint& joint, const std::string& key,
                          const std::string& typed) {
    const Path path = app::path_of(scene, joint);
    if (json_.get(path).empty()) {
        Json settings = Json::object();
        add_settings(joint.def.settings, settings);
        json_.set(path, json_line(settings));
    }
    set(path, key, typed);
}

void SceneEdit::add_link(const std::string& first, const std::string& second) {
    json_.set({"links", json_.size({"links"})}, "[" + json_string(first) + ", " + json_string(second) + "]");
}

void SceneEdit::remove_link(std::size_t link) { json_.erase({"links", link}); }

void SceneEdit::set_pose(const Path& object, const Pose& from, const Pose& move) {
    const auto [position, q] = move * from;
    json_.set(object / "position", numbers_text(position));
    if (move.rotation != Quat{}) {
        json_.set(object / "rotation", numbers_text({q.x, q.y, q.z, q.w}));
    }
}

void SceneEdit::move_links(const std::vector<std::string>& names, const Pose& move) {
    const Document document = parse_handwritten_json(json_.text(), file_);
    const std::vector<Field> links = Field(document)["links"].items();
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Field& link = links[index];
        if (!link.is(Value::Kind::object)) {
            continue;
        }
        const auto moves = [&](std::size_t end) { return std::ranges::count(names, link["parts"].at(end).text()) > 0; };
        const bool is_line = link["joint"].text_or("") == "line";
        const auto carry = [&](const std::string& key, const Pose& by, bool goes_along) {
            if (link[key] && goes_along) {
                json_.set({"links", index, key}, numbers_text(by * link[key].numbers_or(Vec3{})));
            }
        };
        carry("at", move, moves(0) || (!is_line && moves(1)));
        carry("to", move, moves(1));
        carry("axis", {{}, move.rotation}, move.rotation != Quat{} && (moves(0) || moves(1)));
    }
}

void SceneEdit::move(const Scene& scene, std::size_t entity, const Pose& to) {
    const Pose from = scene.entities[entity].pose;
    const Pose move = to.rotation == from.rotation ? Pose{to.position - from.position} : to * inverse(from);
    std::vector<std::string> names;
    for (const std::size_t index : linked_to(scene, entity)) {
        const Entity& part = scene.entities[index];
        const auto has_it = [&](const Build& build) { return std::ranges::count(build.entities, index) > 0; };
        const auto build = std::ranges::find_if(scene.builds, has_it);
        set_pose(path_of(part), build != scene.builds.end() ? build->frame : part.pose, move);
        for (const std::size_t member : build != scene.builds.end() ? build->entities : std::vector{index}) {
            scene.entities[member].role == Role::weaveable ? names.push_back(scene.entities[member].name) : void();
        }
    }
    move_links(names, move);
}

void SceneEdit::save() {
    std::error_code ignored;
    const bool has_changed = fs::exists(file_, ignored) && read_file(file_, file_limits::text_bytes) != bytes_;
    const fs::path file = has_changed ? unused_path(file_) : file_;
    // Its line ends and its byte-order mark are kept. UTF-16 becomes UTF-8.
    const std::string_view mark = "\xEF\xBB\xBF", line_end = bytes_.find('\r') != std::string::npos ? "\r\n" : "\n";
    std::string bytes(bytes_.starts_with(mark) ? mark : "");
    for (const char& letter : json_.text()) {
        bytes += letter == '\n' ? line_end : std::string_view(&letter, 1);
    }
    write_file_atomically(file, bytes);
    file_ = file;
    bytes_ = std::move(bytes);
}

}  // namespace spinneret::app
