// The steps of reading one glTF file. All throw `InputError`.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "assets/document.hpp"
#include "assets/model.hpp"

namespace spinneret::gltf {

/// Decoded and normalized, `width` numbers to an element.
struct Numbers {
    std::size_t width = 1;
    std::vector<float> values;
    [[nodiscard]] std::size_t count() const { return values.size() / width; }
};

/// The file's JSON and the bytes behind it. Fills in the model's `document`, `inputs` and `warnings`.
class Reader {
public:
    explicit Reader(Model& model);

    [[nodiscard]] Field root() const { return Field(*model_.document); }
    /// The bytes of a data URI, or of the file that a URI names.
    std::string fetch(const Field& uri);
    /// The bytes of the buffer view with that index, decompressed. They last as long as the reader.
    std::string_view view(const Field& index);
    /// The accessor with that index, which must be from `least` to `most` numbers wide. All are finite.
    Numbers numbers(const Field& index, std::size_t least, std::size_t most);
    std::vector<std::uint32_t> indices(const Field& index);

    /// Counts memory before it is taken, since a small file can ask for any amount.
    void reserve(const Field& where, std::size_t bytes);
    /// Says each thing once.
    void warn(const std::string& cause);

private:
    std::string_view buffer(const Field& index);
    std::string_view slice(const Field& view);

    Model& model_;
    std::string file_bytes_;
    std::optional<std::string_view> binary_chunk_;
    std::map<std::size_t, std::string> buffers_, decompressed_;
    std::size_t bytes_read_ = 0;
    std::set<std::string> warned_;
};

struct DracoMesh {
    std::map<std::string, Numbers, std::less<>> attributes;
    std::vector<std::uint32_t> indices;
};

/// Decodes a primitive's `KHR_draco_mesh_compression`.
DracoMesh decode_draco(Reader& reader, const Field& primitive, const Field& extension);

/// The bytes that a meshopt extension on a buffer view stands for.
std::string decode_meshopt(Reader& reader, const Field& meshopt, std::string_view packed);

/// Which texture coordinates a material's maps use, and how.
struct TextureMapping {
    std::size_t set = 0;
    Vec2 offset, scale{1, 1};
    Vec2 turn{1, 0};  ///< Cosine and sine.
    friend bool operator==(const TextureMapping&, const TextureMapping&) = default;
};

// In this order.
/// One mapping for each material.
std::vector<TextureMapping> read_materials(Reader& reader, Model& model);
void read_meshes(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings);
void read_nodes(Reader& reader, Model& model);
/// Gives each node that has morph weights of its own a mesh of its own.
void read_own_morphs(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings);
void read_skins(Reader& reader, Model& model);
void read_clips(Reader& reader, Model& model);
void read_physics(Reader& reader, Model& model);
/// These two throw nothing, and come last: what does not fit or cannot be read is left out with a warning.
void read_further_maps(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings);
void read_lights(Reader& reader, Model& model);
/// Throws nothing: a joint that cannot be read is skipped with a warning.
void read_joints(Reader& reader, Model& model);

/// The same elements as another type made of floats.
template <class T>
std::vector<T> elements_of(const Numbers& numbers) {
    std::vector<T> elements(numbers.values.size() * sizeof(float) / sizeof(T));
    if (!elements.empty()) {
        std::memcpy(static_cast<void*>(elements.data()), numbers.values.data(), elements.size() * sizeof(T));
    }
    return elements;
}

}  // namespace spinneret::gltf
