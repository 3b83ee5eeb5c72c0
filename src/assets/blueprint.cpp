// Writing blueprints. They are read as scenes are, in scene/.
#include "assets/blueprint.hpp"

#include "assets/input_error.hpp"
#include "assets/output_file.hpp"
#include "assets/text.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

std::string list_text(std::initializer_list<float> numbers) {
    std::string text;
    for (const float number : numbers) {
        text += (text.empty() ? "[" : ", ") + number_text(number == 0 ? 0 : number);
    }
    return text + "]";
}

std::string list_text(Vec3 v) { return list_text({v.x, v.y, v.z}); }

/// Relative, so that a project can move as a whole, unless the two files share no folder.
std::string path_text(const fs::path& model, const fs::path& file) {
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), error);
    const fs::path relative = model.lexically_relative(folder);
    const auto top = [](const fs::path& path) {
        return path.has_relative_path() ? *path.relative_path().begin() : path;
    };
    return json_string((relative.empty() || top(folder) != top(model) ? model : relative).generic_string());
}

std::string snap_points_text(const std::vector<AuthoredSnapPoint>& points) {
    std::string text;
    for (const AuthoredSnapPoint& authored : points) {
        text += std::string(text.empty() ? "" : ", ") + "{\"position\": " + list_text(authored.point.position) +
                ", \"normal\": " + list_text(authored.point.normal) +
                ", \"tangent\": " + list_text(authored.point.tangent) + ", \"kind\": " + json_string(authored.kind) +
                "}";
    }
    return "[" + text + "]";
}

std::string part_text(const Entity& entity, const Pose& pose, const fs::path& file) {
    std::string text;
    const auto add = [&](std::string_view key, const std::string& value, bool is_needed = true) {
        if (is_needed) {
            text += (text.empty() ? "{" : ", ") + json_string(key) + ": " + value;
        }
    };
    const Source& source = entity.source;
    const Entity plain;
    const glm::vec3 color = entity.color.value_or(glm::vec3(0));
    add("box", list_text(source.box.value_or(Vec3{})), source.box.has_value());
    add("sphere", number_text(source.sphere.value_or(0)), source.sphere.has_value());
    add("model", path_text(source.model, file), !source.model.empty());
    add("node", json_string(source.node), !source.node.empty());
    add("scale", list_text(source.scale), source.scale != plain.source.scale);
    add("position", list_text(pose.position));
    add("rotation", list_text({pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}));
    add("mass", number_text(entity.mass));
    add("friction", number_text(entity.friction));
    add("restitution", number_text(entity.restitution));
    add("color", list_text({color.r, color.g, color.b}), entity.color.has_value());
    add("fixed", "true", entity.fixed);
    add("no_weave", "true", entity.no_weave);
    add("no_claw", "true", entity.no_claw);
    add("snap_move", "\"move_to_origin\"", entity.snap_move == SnapMove::move_to_origin);
    if (source.snap_points) {
        add("snap_points", snap_points_text(*source.snap_points));
    }
    return text + "}";
}

}  // namespace

void save_blueprint(const fs::path& file, const Blueprint& blueprint, std::span<const Entity> parts) {
    if (parts.empty() || parts.size() != blueprint.parts.size()) {
        throw InputError(file, "", "a blueprint needs at least one part, and an entity for each");
    }
    std::string text = "{\n  \"version\": 1,\n  \"parts\": [";
    for (std::size_t i = 0; i < parts.size(); ++i) {
        text += (i == 0 ? "\n    " : ",\n    ") + part_text(parts[i], blueprint.parts[i].pose, file);
    }
    text += "\n  ],\n  \"links\": [";
    for (const Blueprint::Joint& link : blueprint.links) {
        text += (text.ends_with('[') ? "[" : ", [") + std::to_string(link.a) + ", " + std::to_string(link.b) + "]";
    }
    write_file_atomically(file, text + "]\n}\n");
}

}  // namespace spinneret
