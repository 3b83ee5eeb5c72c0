#include "assets/scene.hpp"

#include <new>

#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/scene/builder.hpp"
#include "assets/tuning_file.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

/// `read` fills the builder.
template <class Read>
Scene build_scene(const fs::path& file, const fs::path& tuning_file, const GameTuning* recorded, Read read) try {
    Scene scene{file};
    SceneBuilder builder(scene);
    read(builder, scene);
    if (!tuning_file.empty()) {
        scene.tuning = load_tuning(tuning_file, scene.tuning);
        scene.inputs.push_back(tuning_file);
    }
    scene.tuning = recorded != nullptr ? *recorded : scene.tuning;
    if (const std::string slip = slip_in(scene.tuning); !slip.empty()) {
        scene.warnings.push_back((tuning_file.empty() ? file : tuning_file).string() + ": " + slip);
    }
    builder.finish();
    return scene;
} catch (const std::bad_alloc&) {
    throw InputError(file, "", "there is not enough memory to load it");
}

Scene scene_of(const Document& document, const fs::path& tuning_file, const GameTuning* recorded, bool is_on_disk) {
    return build_scene(document.file, tuning_file, recorded, [&](SceneBuilder& builder, Scene& scene) {
        const Field root(document);
        check_version(root["version"]);
        if (root["parts"]) {
            root.fail(R"(this is a blueprint; to use it, give a scene an entity with "blueprint")");
        }
        root.allow_only({"version", "level", "entities", "links", "tuning", "ticks", "script", "expect", "title",
                         "description", "order", "hints", "palette", "view", "overrides", "sky"});
        if (is_on_disk) {
            scene.inputs.push_back(document.file);
        }
        scene.tuning = read_tuning(root["tuning"], {});
        for (const Field& entity : root["entities"].items()) {
            builder.reserve_name(entity["name"].text_or(""));
        }
        if (const Field level = root["level"]) {
            builder.set_overrides(root["overrides"]);
            builder.add_level(path_from(document.file, level.text()), level);
        } else if (!root["overrides"].members().empty()) {
            root["overrides"].fail(R"("overrides" needs a "level")");
        }
        if (const Field sky = root["sky"]) {
            sky.allow_only(sky_keys());
            scene.sky = read_sky(sky, scene.sky);
        }
        for (const Field& entity : root["entities"].items()) {
            builder.add_entity(entity);
        }
        builder.add_links(root["links"]);
        scene.guide = read_guide(root, builder.names());
        read_script(root, builder.names(), scene);
    });
}

}  // namespace

Scene load_scene(const fs::path& file, const fs::path& tuning_file, const GameTuning* recorded) {
    if (is_gltf(file)) {
        return build_scene(file, tuning_file, recorded,
                           [&](SceneBuilder& builder, Scene& /*scene*/) { builder.add_level(file); });
    }
    return scene_of(parse_handwritten_json(read_file(file, file_limits::text_bytes), file), tuning_file, recorded,
                    true);
}

Scene parse_scene(std::string_view text, const fs::path& file, const fs::path& tuning_file) {
    return scene_of(parse_handwritten_json(text, file), tuning_file, nullptr, false);
}

Scene load_blueprint(const fs::path& file) {
    const Document document = parse_handwritten_json(read_file(file, file_limits::text_bytes), file);
    return build_scene(file, {}, nullptr, [&](SceneBuilder& builder, Scene& scene) {
        scene.inputs.push_back(file);
        builder.add_blueprint(Field(document), "part", {}, Field(document));
    });
}

}  // namespace spinneret
