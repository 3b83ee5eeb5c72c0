#include <algorithm>
#include <numeric>
#include <span>

#include "assets/gltf/reader.hpp"

namespace spinneret::gltf {
namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

/// A primitive's arrays, whether they are in accessors or in Draco data.
class Arrays {
public:
    Arrays(Reader& reader, const Field& primitive) : reader_(reader), primitive_(primitive) {
        if (const Field extension = primitive["extensions"]["KHR_draco_mesh_compression"]) {
            draco_ = decode_draco(reader, primitive, extension);
        }
    }

    /// Empty if it is not there. The first to be read sets the number of vertices.
    Numbers attribute(const std::string& name, std::size_t least, std::size_t most) {
        const Field index = primitive_["attributes"][name];
        if (!index) {
            return {};
        }
        Numbers numbers = draco_ && draco_->attributes.contains(name) ? std::move(draco_->attributes[name])
                                                                      : reader_.numbers(index, least, most);
        count_ = count_.value_or(numbers.count());
        if (numbers.count() != count_ || numbers.width < least || numbers.width > most) {
            index.fail(in_quotes(name) + " does not have " + std::to_string(least) + " numbers for each of the " +
                       std::to_string(*count_) + " vertices");
        }
        return numbers;
    }

    std::vector<std::uint32_t> triangles(std::size_t mode, std::size_t vertices) {
        std::vector<std::uint32_t> given;
        if (draco_) {
            given = std::move(draco_->indices);
        } else if (primitive_["indices"]) {
            given = reader_.indices(primitive_["indices"]);
        } else {
            given.resize(vertices);
            std::iota(given.begin(), given.end(), 0);
        }
        if (const auto largest = std::ranges::max_element(given); largest != given.end() && *largest >= vertices) {
            primitive_.fail("index " + std::to_string(*largest) + " is past its " + std::to_string(vertices) +
                            " vertices");
        }
        if (draco_ || mode == triangle_list) {
            given.resize(given.size() / 3 * 3);
            return given;
        }
        reader_.reserve(primitive_, given.size() * 3 * sizeof(std::uint32_t));
        std::vector<std::uint32_t> list;
        for (std::size_t i = 0; i + 2 < given.size(); ++i) {
            if (mode == triangle_strip) {
                list.insert(list.end(), {given[i], given[i + 1 + i % 2], given[i + 2 - i % 2]});
            } else {
                list.insert(list.end(), {given[i + 1], given[i + 2], given[0]});
            }
        }
        return list;
    }

private:
    Reader& reader_;
    Field primitive_;
    std::optional<DracoMesh> draco_;
    std::optional<std::size_t> count_;
};

/// The mesh is kept in the shape that its default weights give it.
void apply_morphs(Reader& reader, const Field& targets, const Field& weights, std::vector<Vec3>& positions) {
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
        const Field index = targets.at(i)["POSITION"];
        const float weight = weights.at(i).within(-1000, 1000);
        if (index && weight != 0) {
            const auto offsets = elements_of<Vec3>(reader.numbers(index, 3, 3));
            if (offsets.size() != positions.size()) {
                index.fail("the morph target does not have one offset for each vertex");
            }
            for (std::size_t k = 0; k < offsets.size(); ++k) {
                positions[k] += offsets[k] * weight;
            }
        }
    }
}

void read_look(Arrays& arrays, const TextureMapping& mapping, Primitive& primitive) {
    primitive.normals = elements_of<Vec3>(arrays.attribute("NORMAL", 3, 3));
    for (Vec3& normal : primitive.normals) {
        normal = normalized(normal, {0, 1, 0});
    }
    primitive.uvs = elements_of<Vec2>(arrays.attribute("TEXCOORD_" + std::to_string(mapping.set), 2, 2));
    for (Vec2& uv : primitive.uvs) {
        const Vec2 scaled{uv.x * mapping.scale.x, uv.y * mapping.scale.y};
        uv = {mapping.offset.x + mapping.turn.x * scaled.x + mapping.turn.y * scaled.y,
              mapping.offset.y - mapping.turn.y * scaled.x + mapping.turn.x * scaled.y};
    }
    const Numbers colors = arrays.attribute("COLOR_0", 3, 4);
    for (std::size_t i = 0; i < colors.count(); ++i) {
        const float* color = &colors.values[i * colors.width];
        primitive.colors.emplace_back(color[0], color[1], color[2], colors.width == 4 ? color[3] : 1);
    }
}

/// Those of all sets, vertex by vertex.
std::vector<Influence> read_influences(Arrays& arrays, const Field& field, std::size_t vertices) {
    std::vector<std::pair<Numbers, Numbers>> sets;
    for (std::string set = "0"; field["attributes"]["JOINTS_" + set] && field["attributes"]["WEIGHTS_" + set];
         set = std::to_string(sets.size())) {
        Numbers joints = arrays.attribute("JOINTS_" + set, 4, 4);
        sets.emplace_back(std::move(joints), arrays.attribute("WEIGHTS_" + set, 4, 4));
    }
    std::vector<Influence> influences;
    for (std::size_t i = 0; i < vertices * sets.size() * 4; ++i) {
        const auto& [joints, weights] = sets[i / 4 % sets.size()];
        const std::size_t at = i / (4 * sets.size()) * 4 + i % 4;
        const float weight = std::clamp(weights.values[at], 0.0f, 65535.0f);
        // A slot with no weight may hold anything.
        const float joint = weight > 0 ? joints.values[at] : 0;
        if (joint < 0 || joint > UINT16_MAX) {
            field.fail("a vertex names joint " + number_text(joint));
        }
        influences.push_back({static_cast<std::uint16_t>(joint), weight});
    }
    return influences;
}

void read_weights(Reader& reader, Arrays& arrays, const Field& field, Primitive& primitive) {
    std::vector<Influence> all = read_influences(arrays, field, primitive.positions.size());
    const std::size_t width = all.empty() ? 0 : all.size() / primitive.positions.size();
    float most_left_out = 0;
    for (std::size_t first = 0; first < all.size(); first += width) {
        const std::span<Influence> own = std::span(all).subspan(first, width);
        if (width > 4) {
            std::ranges::stable_sort(own, std::greater{}, &Influence::weight);
            most_left_out = std::max(most_left_out, own[4].weight / std::max(own[0].weight, 1e-6f));
        }
        const glm::vec4 weight(own[0].weight, own[1].weight, own[2].weight, own[3].weight);
        const float sum = weight.x + weight.y + weight.z + weight.w;
        primitive.weights.push_back(sum > 0 ? weight / sum : glm::vec4(1, 0, 0, 0));
        primitive.joints.push_back({own[0].joint, own[1].joint, own[2].joint, own[3].joint});
    }
    if (most_left_out > 0) {
        primitive.influences = std::move(all);
    }
    if (most_left_out > 0.2f) {
        reader.warn("on a character, each vertex follows only its four strongest joints");
    }
}

/// What glTF asks for where there are no normals. It gives each triangle its own vertices.
void shade_flat(Primitive& primitive) {
    const std::size_t vertices = primitive.positions.size();
    const auto spread = [&]<class T>(std::vector<T>& attribute) {
        const std::size_t width = attribute.empty() ? 0 : attribute.size() / vertices;
        std::vector<T> corners(primitive.indices.size() * width);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = attribute[primitive.indices[i / width] * width + i % width];
        }
        attribute = std::move(corners);
    };
    spread(primitive.positions);
    spread(primitive.uvs);
    spread(primitive.colors);
    spread(primitive.joints);
    spread(primitive.weights);
    spread(primitive.influences);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    primitive.normals.reserve(primitive.positions.size());
    for (std::size_t i = 0; i < primitive.positions.size(); i += 3) {
        const Vec3* corner = &primitive.positions[i];
        const Vec3 across = cross(normalized(corner[1] - corner[0]), normalized(corner[2] - corner[0]));
        primitive.normals.insert(primitive.normals.end(), 3, normalized(across, {0, 1, 0}));
    }
}

Primitive read_primitive(Reader& reader, const Field& field, const Field& morph_weights,
                         const std::vector<TextureMapping>& mappings) {
    Primitive primitive;
    const std::size_t mode = field["mode"] ? field["mode"].whole(triangle_fan) : triangle_list;
    if (mode < triangle_list || !field["attributes"]["POSITION"]) {
        reader.warn("points, lines and primitives without positions are skipped");
        return primitive;
    }
    Arrays arrays(reader, field);
    primitive.positions = elements_of<Vec3>(arrays.attribute("POSITION", 3, 3));
    apply_morphs(reader, field["targets"], morph_weights, primitive.positions);
    primitive.indices = arrays.triangles(mode, primitive.positions.size());
    TextureMapping mapping;
    if (field["material"]) {
        primitive.material = static_cast<int>(field["material"].index_into(reader.root()["materials"]));
        mapping = mappings[static_cast<std::size_t>(primitive.material)];
    }
    read_look(arrays, mapping, primitive);
    read_weights(reader, arrays, field, primitive);
    if (primitive.normals.empty()) {
        const bool is_bare = primitive.colors.empty() && primitive.joints.empty();
        const std::size_t influences =
            primitive.influences.size() / std::max<std::size_t>(primitive.positions.size(), 1);
        reader.reserve(field, primitive.indices.size() * ((is_bare ? 8 : 18) + 2 * influences) * sizeof(float));
        shade_flat(primitive);
    }
    return primitive;
}

Mesh read_mesh(Reader& reader, const Field& field, const Field& morph_weights,
               const std::vector<TextureMapping>& mappings) {
    Mesh mesh;
    for (const Field& item : field["primitives"].items()) {
        if (Primitive primitive = read_primitive(reader, item, morph_weights, mappings); !primitive.indices.empty()) {
            mesh.primitives.push_back(std::move(primitive));
        }
    }
    return mesh;
}

}  // namespace

void read_meshes(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings) {
    for (const Field& field : reader.root()["meshes"].items()) {
        model.meshes.push_back(read_mesh(reader, field, field["weights"], mappings));
    }
}

void read_own_morphs(Reader& reader, Model& model, const std::vector<TextureMapping>& mappings) {
    std::map<std::pair<int, std::vector<float>>, int> made;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Field weights = reader.root()["nodes"].at(i)["weights"];
        if (int& mesh = model.nodes[i].mesh; mesh >= 0 && weights.size() > 0) {
            const auto [place, is_new] =
                made.try_emplace({mesh, weights.numbers(weights.size())}, static_cast<int>(model.meshes.size()));
            if (is_new) {
                model.meshes.push_back(read_mesh(reader, reader.root()["meshes"].at(mesh), weights, mappings));
            }
            mesh = place->second;
        }
    }
}

}  // namespace spinneret::gltf
