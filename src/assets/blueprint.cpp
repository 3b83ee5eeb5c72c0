// Writing blueprints. They are read as scenes are, in scene/.
#include "assets/blueprint.hpp"

#include "assets/input_error.hpp"
#include "assets/joint_output.hpp"
#include "assets/output_file.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

/// Relative, so that a project can move as a whole, unless the two files share no folder.
std::string path_text(const fs::path& model, const fs::path& file) {
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), error);
    const fs::path relative = model.lexically_relative(folder);
    const auto top = [](const fs::path& path) {
        return path.has_relative_path() ? *path.relative_path().begin() : path;
    };
    return (relative.empty() || top(folder) != top(model) ? model : relative).generic_string();
}

Json link_of(Blueprint::Joint parts, const JointDef& joint) {
    const JointKind kind = joint.settings.kind;
    if (kind == JointKind::weld && joint.settings.strength == 0) {
        return {parts.a, parts.b};
    }
    Json keys{{"parts", {parts.a, parts.b}}, {"at", joint.at}};
    if (kind != JointKind::weld) {
        keys[kind == JointKind::line ? "to" : "axis"] = kind == JointKind::line ? joint.to : joint.axis;
    }
    add_settings(joint.settings, keys);
    return keys;
}

Json snap_points_of(const std::vector<AuthoredSnapPoint>& points) {
    Json list = Json::array();
    for (const auto& [point, kind, joint] : points) {
        list.push_back(
            {{"position", point.position}, {"normal", point.normal}, {"tangent", point.tangent}, {"kind", kind}});
        add_settings(joint, list.back());
    }
    return list;
}

Json part_of(const Entity& entity, const Pose& pose, const fs::path& file) {
    Json part;
    const auto add = [&](const char* key, const Json& value, bool is_needed = true) {
        if (is_needed) {
            part[key] = value;
        }
    };
    const Source& source = entity.source;
    const Entity plain;
    const glm::vec3 color = entity.color.value_or(glm::vec3(0));
    add("box", source.box.value_or(Vec3{}), source.box.has_value());
    add("sphere", source.sphere.value_or(0), source.sphere.has_value());
    add("cylinder", {source.cylinder.value_or(Vec2{}).x, source.cylinder.value_or(Vec2{}).y},
        source.cylinder.has_value());
    add("model", path_text(source.model, file), !source.model.empty());
    add("node", source.node, !source.node.empty());
    add("scale", source.scale, source.scale != plain.source.scale);
    add("position", pose.position);
    add("rotation", pose.rotation);
    add("mass", entity.mass);
    add("friction", entity.friction);
    add("restitution", entity.restitution);
    add("color", {color.r, color.g, color.b}, entity.color.has_value());
    add("metallic", entity.finish.metallic, entity.finish.metallic != 0);
    add("roughness", entity.finish.roughness, entity.finish.roughness != plain.finish.roughness);
    add("emission", entity.finish.emission, entity.finish.emission != 0);
    add("light", entity.finish.light, entity.finish.light != 0);
    add("thrust", entity.thrust, entity.thrust != Vec3{});
    add("fixed", true, entity.fixed);
    add("no_weave", true, entity.no_weave);
    add("no_claw", true, entity.no_claw);
    add("snap_move", "move_to_origin", entity.snap_move == SnapMove::move_to_origin);
    if (source.snap_points) {
        add("snap_points", snap_points_of(*source.snap_points));
    }
    return part;
}

}  // namespace

void save_blueprint(const fs::path& file, const Blueprint& blueprint, std::span<const Entity> parts) {
    if (parts.empty() || parts.size() != blueprint.parts.size()) {
        throw InputError(file, "", "a blueprint needs at least one part, and an entity for each");
    }
    Json json{{"version", 1}, {"parts", Json::array()}, {"links", Json::array()}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        json["parts"].push_back(part_of(parts[i], blueprint.parts[i].pose, file));
    }
    for (std::size_t i = 0; i < blueprint.links.size(); ++i) {
        json["links"].push_back(
            link_of(blueprint.links[i], blueprint.joints.empty() ? JointDef{} : blueprint.joints[i]));
    }
    try {
        write_file_atomically(file, json.dump(2) + "\n");
    } catch (const Json::type_error&) {
        throw InputError(file, "", "cannot be written: the path or the node of one of its models is not UTF-8");
    }
}

}  // namespace spinneret
