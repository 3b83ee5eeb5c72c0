// Skins, the pose that they give their meshes at rest, and a VRM's names for their bones.
#include <algorithm>
#include <glm/matrix.hpp>
#include <span>

#include "assets/gltf/reader.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

std::size_t joints_needed(const Mesh& mesh) {
    std::size_t needed = 0;
    for (const Primitive& primitive : mesh.primitives) {
        for (const auto& four : primitive.joints) {
            needed = std::max<std::size_t>(needed, std::ranges::max(four) + 1U);
        }
        for (const Influence& influence : primitive.influences) {
            needed = std::max<std::size_t>(needed, influence.joint + 1U);
        }
    }
    return needed;
}

/// Each joint's matrix, or none if all are the same.
std::vector<glm::mat4> rest_pose(const Model& model, const Skin& skin) {
    std::vector<glm::mat4> matrices;
    bool is_rigid = true;
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const glm::mat4& matrix = matrices.emplace_back(model.nodes[skin.joints[i]].world * skin.inverse_binds[i]);
        for (int column = 0; column < 4; ++column) {
            const float size = column < 3 ? length(column_of(matrix, column)) : 1;
            is_rigid = is_rigid && distance(column_of(matrix, column), column_of(matrices[0], column)) <= 1e-3f * size;
        }
    }
    return is_rigid ? std::vector<glm::mat4>{} : matrices;
}

glm::mat4 blend(const Primitive& primitive, std::size_t vertex, std::span<const glm::mat4> joints) {
    glm::mat4 sum(0);
    const std::size_t width = primitive.influences.size() / primitive.positions.size();
    for (const Influence& influence : std::span(primitive.influences).subspan(vertex * width, width)) {
        sum += joints[influence.joint] * influence.weight;
    }
    for (int k = 0; k < 4 && width == 0 && !primitive.joints.empty(); ++k) {
        sum += joints[primitive.joints[vertex][k]] * primitive.weights[vertex][k];
    }
    return sum[3][3] > 0 ? sum / sum[3][3] : joints[0];
}

Mesh posed(Reader& reader, const Field& where, const Mesh& mesh, std::span<const glm::mat4> joints) {
    Mesh result;
    for (const Primitive& bound : mesh.primitives) {
        reader.reserve(where, (12 * bound.positions.size() + bound.indices.size()) * sizeof(float));
        Primitive& own = result.primitives.emplace_back(
            Primitive{.uvs = bound.uvs, .colors = bound.colors, .indices = bound.indices, .material = bound.material});
        for (std::size_t i = 0; i < bound.positions.size(); ++i) {
            const glm::mat4 matrix = blend(bound, i, joints);
            own.positions.push_back(moved_by(matrix, bound.positions[i]));
            own.normals.push_back(normalized(moved_by(glm::mat4(glm::mat3(matrix)), bound.normals[i]), up));
        }
        for (std::size_t i = 0; mirrors(joints[0]) && i < own.indices.size(); i += 3) {
            std::swap(own.indices[i], own.indices[i + 1]);
        }
    }
    return result;
}

/// VRM 0 has a list of bones, and VRM 1 an object.
void read_humanoid(const Field& root, Model& model) {
    const auto add = [&](std::string_view name, const Field& node) {
        if (node.number_or(-1) >= 0) {
            model.humanoid[std::string(name)] = static_cast<int>(node.index_into(root["nodes"]));
        }
    };
    for (const Field& bone : root["extensions"]["VRM"]["humanoid"]["humanBones"].items()) {
        add(bone["bone"].text_or(""), bone["node"]);
    }
    for (const Field& bone : root["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"].members()) {
        add(bone.key(), bone["node"]);
    }
}

}  // namespace

void read_skins(Reader& reader, Model& model) {
    const Field nodes = reader.root()["nodes"];
    for (const Field& field : reader.root()["skins"].items()) {
        Skin& skin = model.skins.emplace_back();
        for (const Field& joint : field["joints"].items()) {
            skin.joints.push_back(static_cast<int>(joint.index_into(nodes)));
        }
        if (const Field binds = field["inverseBindMatrices"]) {
            skin.inverse_binds = elements_of<glm::mat4>(reader.numbers(binds, 16, 16));
            if (skin.inverse_binds.size() < skin.joints.size()) {
                binds.fail("there are fewer inverse bind matrices than joints");
            }
        }
        skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    }
    std::vector<std::size_t> needed(model.meshes.size());
    std::ranges::transform(model.meshes, needed.begin(), joints_needed);
    std::map<int, std::vector<glm::mat4>> poses;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        Node& node = model.nodes[i];
        if (node.skin < 0 || node.mesh < 0) {
            continue;
        }
        if (needed[node.mesh] > model.skins[node.skin].joints.size()) {
            nodes.at(i).fail("its mesh is weighted to a joint that its skin does not have");
        }
        if (!poses.contains(node.skin)) {
            poses[node.skin] = rest_pose(model, model.skins[node.skin]);
        }
        if (!poses[node.skin].empty()) {
            node.posed_mesh = static_cast<int>(model.meshes.size());
            model.meshes.push_back(posed(reader, nodes.at(i), model.meshes[node.mesh], poses[node.skin]));
        }
    }
    read_humanoid(reader.root(), model);
}

}  // namespace spinneret::gltf
