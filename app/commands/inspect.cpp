#include "commands/inspect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/json_output.hpp"
#include "assets/limits.hpp"
#include "assets/scene/tagged_model.hpp"
#include "assets/tuning_file.hpp"

#include "render/photographer.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

std::string point_text(Vec3 p) { return fmt::format("({:.3f}, {:.3f}, {:.3f})", p.x, p.y, p.z); }

/// The same facts, for people and for programs.
struct Report {  // NOLINT(bugprone-exception-escape): the JSON library's destructor allocates.
    std::string text;
    Json json;
    std::vector<std::string> warnings;
    std::vector<Entity> pictured;
    std::vector<fs::path> inputs;

    void line(std::string_view label, std::string_view value) { text += fmt::format("{:<13}{}\n", label, value); }
    void word(std::string_view key, std::string_view value) {
        line(key, value);
        json[std::string(key)] = value;
    }
    void count(std::string_view key, std::size_t value) {
        line(key, std::to_string(value));
        json[std::string(key)] = value;
    }
};

void add_tuning(Report& report, const GameTuning& tuning) {
    Json& changed = report.json["tuning"] = Json::object();
    for (const GameTunable& tunable : game_tunables()) {
        const auto value = static_cast<float>(tunable.get(tuning));
        const auto usual = static_cast<float>(tunable.get({}));
        const std::string name = fmt::format("{}.{}", tunable.group, tunable.name);
        if (value != usual && tunable.kind == Tunable::Kind::flag) {
            report.line("tuning", fmt::format("{} = {}", name, value != 0));
            changed[name] = value != 0;
        } else if (value != usual) {
            report.line("tuning", fmt::format("{} = {} {} (default {})", name, value, tunable.unit, usual));
            changed[name] = value;
        }
    }
}

void add_entity(Report& report, const Entity& entity) {
    const Geometry& geometry = *entity.geometry;
    std::string line =
        fmt::format("  {:<12} {} at {}", name(entity.role), in_quotes(entity.name), point_text(entity.pose.position));
    Json& json = report.json["entities"].emplace_back();
    json["name"] = entity.name;
    json["role"] = name(entity.role);
    json["position"] = entity.pose.position;
    json["rotation"] = entity.pose.rotation;
    json["colliders"] = geometry.colliders.size();
    if (entity.role == Role::weaveable || entity.role == Role::collectible) {
        json["mass"] = entity.mass;
        line += fmt::format(", {:.4g} kg, colliders: {}", entity.mass, geometry.colliders.size());
    }
    if (entity.role == Role::weaveable) {
        json["snap_points"] = geometry.snap_points.size();
        json["fixed"] = entity.fixed;
        line += fmt::format(", snap points: {}{}", geometry.snap_points.size(), entity.fixed ? ", fixed" : "");
    }
    report.text += entity.role == Role::terrain ? "" : line + "\n";
}

void add_entities(Report& report, const Scene& scene) {
    report.line("entities", fmt::format("{}, of which {} terrain", scene.entities.size(),
                                        std::ranges::count(scene.entities, Role::terrain, &Entity::role)));
    report.json["entities"] = Json::array();
    for (const Entity& entity : scene.entities) {
        add_entity(report, entity);
    }
    // A weld between weaveables that has a strength is in both lists.
    const auto is_more = [&](const SceneJoint& joint) {
        return joint.def.settings.kind != JointKind::weld || !joint.a ||
               scene.entities[*joint.a].role != scene.entities[joint.b].role;
    };
    std::size_t links = scene.links.size() + static_cast<std::size_t>(std::ranges::count_if(scene.joints, is_more));
    for (const Build& build : scene.builds) {
        links += build.blueprint.links.size();
    }
    report.count("links", links);
    report.warnings = scene.warnings;
    report.pictured = scene.entities;
    report.inputs = scene.inputs;
}

void add_bounds(Report& report, const std::optional<Box>& box) {
    report.json["bbox"] = box ? Json{{"min", box->min}, {"max", box->max}} : Json();
    if (box) {
        report.line("bounds", point_text(box->min) + " to " + point_text(box->max) + " m");
    }
}

/// Empty, with a warning, if the model cannot be one weaveable.
Geometry as_weaveable(Report& report, const TaggedModel& model) {
    const std::string cannot = model.model()->file.string() + ": it cannot be one weaveable: ";
    const std::string too_many = fmt::format("it has more than {} triangles", file_limits::prop_triangles);
    try {
        if (triangles_in(*model.model()) <= file_limits::prop_triangles) {
            const Shape shape = model.shape(TaggedModel::whole, {1, 1, 1});
            if (collider_triangles_in(shape) <= file_limits::prop_triangles) {
                return make_solid(shape, Role::weaveable).geometry;
            }
        }
        report.warnings.push_back(cannot + too_many);
    } catch (const std::runtime_error& error) {
        report.warnings.push_back(cannot + error.what());
    }
    return {};
}

void add_snap_points(Report& report, const Geometry& geometry) {
    report.count("colliders", geometry.colliders.size());
    report.line("snap points", fmt::format("{}, as one weaveable", geometry.snap_points.size()));
    report.json["snap_points"] = Json::array();
    for (const SnapPoint& point : geometry.snap_points) {
        report.json["snap_points"].push_back({{"position", point.position}, {"normal", point.normal}});
    }
}

void add_rig(Report& report, const std::shared_ptr<const Model>& model) {
    const CharacterTuning usual;
    std::shared_ptr<const Rig> rig;
    try {
        rig = fit_rig(model, usual.height, usual.mass);
    } catch (const InputError& error) {
        report.line("limbs", std::string("none: ") + error.what());
        report.json["limbs"] = nullptr;
        report.json["limbs_error"] = error.what();
        return;
    }
    const Vec3 half = rig->humanoid ? Vec3{0.5f, 0, 0.3f} : Vec3{usual.height, 0, usual.height} / 2;
    const Geometry standing{.bounds = {-half, half + Vec3{0, rig->height, 0}}};
    report.pictured = {{.role = Role::player,
                        .geometry = std::make_shared<const Geometry>(standing),
                        .rig = rig,
                        .height = rig->height}};
    report.word("build", rig->build);
    report.word("faces", rig->facing);
    report.line("limbs", std::to_string(rig->limbs.size()));

    for (std::size_t i = 0; i < rig->limbs.size(); ++i) {
        const std::string& bone = model->nodes[rig->limb_nodes[i]].name;

        report.text += fmt::format("  {:<17} {}\n", rig->limb_names[i], in_quotes(bone));
        report.json["limbs"][rig->limb_names[i]] = bone;
    }
    report.warnings.insert(report.warnings.end(), rig->warnings.begin(), rig->warnings.end());
}

void add_model(Report& report, const fs::path& file, bool draws) {
    const std::shared_ptr<const Model> model = load_model(file);
    const TaggedModel tagged(model);
    const bool is_level = std::ranges::any_of(model->scene, [&](int node) {
        return (!tagged.role(node).empty() && tagged.role(node) != "snap") || tagged.is_loose(node);
    });
    std::set<int> joints;
    for (const Skin& skin : model->skins) {
        joints.insert(skin.joints.begin(), skin.joints.end());
    }
    report.warnings = model->warnings;
    report.inputs = model->inputs;
    report.word("kind", is_level ? "level" : "model");
    report.count("triangles", triangles_in(*model));
    add_bounds(report, bounds_of(*model));
    report.count("joints", joints.size());
    report.count("animations", model->clips.size());
    if (is_level) {
        add_entities(report, load_scene(file));
    } else if (!model->skins.empty()) {
        add_rig(report, model);
    }
    Geometry geometry = as_weaveable(report, tagged);
    add_snap_points(report, geometry);
    if (draws && report.pictured.empty()) {
        geometry.bounds = bounds_of(*model).value_or(Box{});
        report.pictured = {{.role = Role::weaveable,
                            .geometry = std::make_shared<const Geometry>(std::move(geometry)),
                            .visuals = tagged.shape(TaggedModel::whole, {1, 1, 1}).visuals}};
    }
}

void add_json(Report& report, const fs::path& file) {
    const Document document = parse_handwritten_json(read_file(file, file_limits::text_bytes), file);
    if (Field(document)["parts"]) {
        report.word("kind", "blueprint");
        add_entities(report, load_blueprint(file));
        return;
    }
    const Scene scene = load_scene(file);
    report.word("kind", "scene");
    add_entities(report, scene);
    report.count("ticks", scene.ticks);
    report.count("script", scene.script.size());
    report.count("expect", scene.expect.size());
    add_tuning(report, scene.tuning);
}

void draw(const Report& report, const fs::path& file, const fs::path& screenshot) {
    if (report.pictured.empty()) {
        throw InputError(file, "", "--screenshot: it holds nothing to draw");
    }
    for (const fs::path& input : report.inputs) {
        if (std::error_code ignored; fs::equivalent(input, screenshot, ignored)) {
            throw InputError(screenshot, "", "cannot be written: this command reads that file");
        }
    }
    write_picture(picture_of(report.pictured), screenshot);
}

}  // namespace

int inspect(const fs::path& file, bool json, const fs::path& screenshot) {
    Report report;
    report.word("file", file.string());
    if (const std::string extension = extension_of(file); extension == ".json") {
        add_json(report, file);
    } else if (extension == ".toml") {
        report.word("kind", "tuning");
        const GameTuning tuning = load_tuning(file);
        add_tuning(report, tuning);
        if (const std::string slip = slip_in(tuning); !slip.empty()) {
            report.warnings.push_back(file.string() + ": " + slip);
        }
    } else {
        add_model(report, file, !screenshot.empty());
    }
    if (!screenshot.empty()) {
        draw(report, file, screenshot);
    }
    report.json["warnings"] = report.warnings;
    for (const std::string& warning : report.warnings) {
        report.line("warning", warning);
    }
    fmt::print("{}", json ? json_line(report.json) + "\n" : report.text);
    return 0;
}

}  // namespace spinneret::app
