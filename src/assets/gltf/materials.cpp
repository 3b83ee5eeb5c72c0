// Nothing here affects geometry, so whatever is wrong is only a warning.
#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

constexpr const char* unknown_format = "textures that are not PNG, JPEG or WebP are left out";

class MaterialReader {
public:
    MaterialReader(Reader& reader, Model& model) : reader_(reader), model_(model) {}

    void read(const Field& field, Material& material, TextureMapping& mapping) {
        const Field glossy = field["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        const Field metallic = field["pbrMetallicRoughness"];
        const bool is_glossy = glossy && !metallic;
        material.color = (is_glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers_or(material.color);
        // A glow that a texture would confine to a few spots must not cover the whole surface.
        if (!field["emissiveTexture"]) {
            material.emissive = field["emissiveFactor"].numbers_or(material.emissive);
        }
        material.double_sided = field["doubleSided"].flag_or(false);
        material.blend = field["alphaMode"].text_or("") == "BLEND";
        material.alpha_cutoff = field["alphaMode"].text_or("") == "MASK" ? field["alphaCutoff"].number_or(0.5f) : 0;
        if (const Field use = is_glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"]) {
            mapping = read_mapping(use);
            read_texture(use["index"].item_of(reader_.root()["textures"]), material);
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

    static Material::Wrap read_wrap(const Field& mode) {
        constexpr std::size_t clamp_to_edge = 33071, mirrored_repeat = 33648;
        return mode.whole_or(0) == clamp_to_edge     ? Material::Wrap::clamp
               : mode.whole_or(0) == mirrored_repeat ? Material::Wrap::mirror
                                                     : Material::Wrap::repeat;
    }

    void read_texture(const Field& texture, Material& material) {
        constexpr std::size_t nearest_filter = 9728;
        if (texture["sampler"]) {
            const Field sampler = texture["sampler"].item_of(reader_.root()["samplers"]);
            material.nearest = sampler["magFilter"].whole_or(0) == nearest_filter;
            material.wrap_u = read_wrap(sampler["wrapS"]);
            material.wrap_v = read_wrap(sampler["wrapT"]);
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
        material.image = images_[source];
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
    constexpr std::size_t most_faults = 100;  // More warnings than anyone reads.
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

}  // namespace spinneret::gltf
