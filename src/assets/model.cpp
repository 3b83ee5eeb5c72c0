#include "assets/model.hpp"

#include <algorithm>
#include <new>

#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"

namespace spinneret {
namespace {

bool is_understood(std::string_view extension) {
    static const Words known{"EXT_mesh_gpu_instancing",
                             "EXT_meshopt_compression",
                             "EXT_texture_webp",
                             "KHR_draco_mesh_compression",
                             "KHR_implicit_shapes",
                             "KHR_lights_punctual",
                             "KHR_materials_emissive_strength",
                             "KHR_mesh_quantization",
                             "KHR_meshopt_compression",
                             "KHR_physics_rigid_bodies",
                             "KHR_texture_transform",
                             "OMI_physics_body",
                             "OMI_physics_joint",
                             "OMI_physics_shape",
                             "VRM",
                             "VRMC_vrm"};
    return std::ranges::find(known, extension) != known.end();
}

/// The extensions that sit on the data that meshes are made from.
std::set<std::string_view> geometry_extensions(const Field& root) {
    std::set<std::string_view> found;
    const auto look_in = [&](const Field& list) {
        for (const Field& item : list.items()) {
            for (const Field& extension : item["extensions"].members()) {
                found.insert(extension.key());
            }
        }
    };
    for (const std::string_view key : {"buffers", "bufferViews", "accessors"}) {
        look_in(root[key]);
    }
    for (const Field& mesh : root["meshes"].items()) {
        look_in(mesh["primitives"]);
    }
    found.erase("KHR_materials_variants");
    return found;
}

void check_extensions(gltf::Reader& reader) {
    const std::set<std::string_view> on_geometry = geometry_extensions(reader.root());
    for (const std::string_view list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Field& name : reader.root()[list].items()) {
            if (is_understood(name.text())) {
                continue;
            }
            if (list == "extensionsRequired" && on_geometry.contains(name.text())) {
                name.fail("its meshes need the extension " + in_quotes(name.text()) + "; export it without that");
            }
            reader.warn("the extension " + in_quotes(name.text()) + " is ignored");
        }
    }
}

}  // namespace

std::shared_ptr<const Model> load_model(const std::filesystem::path& file) try {
    auto model = std::make_shared<Model>();
    model->file = file;
    gltf::Reader reader(*model);
    if (const Field version = reader.root()["asset"]["version"]; !version.text().starts_with("2")) {
        version.must_be("\"2.0\"");
    }
    check_extensions(reader);
    const std::vector<gltf::TextureMapping> mappings = gltf::read_materials(reader, *model);
    gltf::read_meshes(reader, *model, mappings);
    gltf::read_nodes(reader, *model);
    gltf::read_own_morphs(reader, *model, mappings);
    gltf::read_skins(reader, *model);
    gltf::read_clips(reader, *model);
    gltf::read_physics(reader, *model);
    gltf::read_further_maps(reader, *model, mappings);
    gltf::read_lights(reader, *model);
    return model;
} catch (const std::bad_alloc&) {
    throw InputError(file, "", "there is not enough memory to read it");
} catch (const std::length_error&) {
    throw InputError(file, "", "it asks for more memory than there can be");
}

}  // namespace spinneret
