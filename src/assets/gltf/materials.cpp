// Nothing here affects geometry, so whatever is wrong is only a warning.
#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

constexpr const char* unknown_format = "textures that are not PNG, JPEG or WebP are left out";
constexpr std::size_t most_faults = 100;  // More warnings than anyone reads.

/// How the material uses a texture as that map. May be missing.
Field use_of(const Field& material, std::size_t map) {
    const Field glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    const Field metallic = material["pbrMetallicRoughness"];
    switch (map) {
        case Material::color_map: return glossy && !metallic ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
        case Material::emissive_map: return material["emissiveTexture"];
        case Material::metal_rough_map: return metallic["metallicRoughnessTexture"];
        case Material::normal_map: return material["normalTexture"];
        default: return material["occlusionTexture"];
    }
}

class MaterialReader {
public:
    MaterialReader(Reader& reader, Model& model) : reader_(reader), model_(model) {}

    void read(const Field& field, Material& material, TextureMapping& mapping) {
        const Field glossy = field["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        const Field metallic = field["pbrMetallicRoughness"];
        const bool is_glossy = glossy && !metallic;
        material.color = (is_glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers_or(material.color);
        material.emissive = field["emissiveFactor"].numbers_or(material.emissive) *
                            field["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].number_or(1);
        material.metallic = is_glossy ? 0 : std::clamp(metallic["metallicFactor"].number_or(1), 0.0f, 1.0f);
        material.roughness = std::clamp(
            is_glossy ? 1 - glossy["glossinessFactor"].number_or(1) : metallic["roughnessFactor"].number_or(1), 0.0f,
            1.0f);
        material.normal_scale = field["normalTexture"]["scale"].number_or(1);
        material.occlusion_strength = field["occlusionTexture"]["strength"].number_or(1);
        material.double_sided = field["doubleSided"].flag_or(false);
        material.blend = field["alphaMode"].text_or("") == "BLEND";
        material.alpha_cutoff = field["alphaMode"].text_or("") == "MASK" ? field["alphaCutoff"].number_or(0.5f) : 0;
        for (std::size_t map = Material::map_count; map-- > 0;) {
            mapping = use_of(field, map) ? read_mapping(use_of(field, map)) : mapping;
        }
        read_map(field, material, mapping, Material::color_map);
    }

    void read_map(const Field& field, Material& material, const TextureMapping& mapping, std::size_t map) {
        const Field use = use_of(field, map);
        if (use && read_mapping(use) != mapping) {
            reader_.warn("a map is left out if its texture coordinates differ from those of its material's first map");
        } else if (use) {
            read_texture(use["index"].item_of(reader_.root()["textures"]), material.maps[map]);
        }
    }

private:
    static TextureMapping read_mapping(const Field& use) {
        const Field transform = use["extensions"]["KHR_texture_transform"];
        return {
            transform["texCoord"].whole_or(use["texCoord"].whole_or(0)), transform["offset"].numbers_or(Vec2{}),
            transform["scale"].numbers_or(Vec2{1, 1}),
            unit_circle(transform["rotation"] ? transform["rotation"].within(-1e4f, 1e4f) / radians_per_degree : 0)};
    }

    static TextureUse::Wrap read_wrap(const Field& mode) {
        constexpr std::size_t clamp_to_edge = 33071, mirrored_repeat = 33648;
        return mode.whole_or(0) == clamp_to_edge     ? TextureUse::Wrap::clamp
               : mode.whole_or(0) == mirrored_repeat ? TextureUse::Wrap::mirror
                                                     : TextureUse::Wrap::repeat;
    }

    void read_texture(const Field& texture, TextureUse& use) {
        constexpr std::size_t nearest_filter = 9728;
        if (texture["sampler"]) {
            const Field sampler = texture["sampler"].item_of(reader_.root()["samplers"]);
            use.nearest = sampler["magFilter"].whole_or(0) == nearest_filter;
            use.wrap_u = read_wrap(sampler["wrapS"]);
            use.wrap_v = read_wrap(sampler["wrapT"]);
        }
        const Field image = texture["source"] ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
        if (!image) {
            reader_.warn(unknown_format);
            return;
        }
        const std::size_t source = image.index_into(reader_.root()["images"]);
        if (images_.emplace(source, -1).second) {
            images_[source] = read_image(reader_.root()["images"].at(source));
        }
        use.image = images_[source];
    }

    int read_image(const Field& image) {
        const std::string bytes =
            image["bufferView"] ? std::string(reader_.view(image["bufferView"])) : reader_.fetch(image["uri"]);
        if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8") && !bytes.starts_with("RIFF")) {
            reader_.warn(unknown_format);
            return -1;
        }
        reader_.reserve(image, bytes.size());
        model_.images.push_back({image["name"].text_or(""), {bytes.begin(), bytes.end()}});
        return static_cast<int>(model_.images.size()) - 1;
    }

    Reader& reader_;
    Model& model_;
    std::map<std::size_t, int> images_;  ///< From the file's numbers to the model's.
};

}  // namespace

std::vector<TextureMapping> read_materials(Reader& reader, Model& model) {
    std::size_t faults = 0;
    std::vector<TextureMapping> mappings;
    MaterialReader materials(reader, model);
    for (const Field& field : reader.root()["materials"].items()) {
        reader.reserve(field, sizeof(Material) + sizeof(TextureMapping));
        Material& material = model.materials.emplace_back();
        TextureMapping& mapping = mappings.emplace_back();
        try {
            if (faults < most_faults) {
                materials.read(field, material, mapping);
            }
        } catch (const InputError& error) {
            ++faults;
            model.warnings.push_back(std::string(error.what()) + " (drawn without it)");
        }
    }
    return mappings;
}

void read_further_maps(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings) {
    const std::size_t counted = model.decoded_bytes;
    std::size_t faults = 0;
    MaterialReader materials(reader, model);
    for (std::size_t index = 0; index < model.materials.size(); ++index) {
        const Field field = reader.root()["materials"].at(index);
        Material& material = model.materials[index];
        for (std::size_t map = Material::emissive_map; map < Material::map_count && faults < most_faults; ++map) {
            try {
                materials.read_map(field, material, mappings[index], map);
            } catch (const InputError& error) {
                ++faults;
                model.warnings.push_back(std::string(error.what()) + " (drawn without it)");
            }
        }
        // A glow that a texture would confine to a few spots must not cover the whole surface.
        if (field.is(Value::Kind::object) && field["emissiveTexture"] &&
            material.maps[Material::emissive_map].image < 0) {
            material.emissive = {};
        }
    }
    // They must not push a scene that loads without them past its limit.
    model.decoded_bytes = counted;
}

}  // namespace spinneret::gltf
