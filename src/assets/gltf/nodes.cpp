// The hierarchy and instances.
#include <algorithm>

#include "assets/gltf/reader.hpp"
#include "assets/limits.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

std::vector<glm::mat4> read_instances(Reader& reader, const Field& attributes) {
    std::vector<Transform> placed;
    const auto read = [&]<class T>(const Field& index, T Transform::*part) {
        if (!index) {
            return;
        }
        const auto values = elements_of<T>(reader.numbers(index, sizeof(T) / sizeof(float), sizeof(T) / sizeof(float)));
        if (placed.empty()) {
            reader.reserve(index, values.size() * (sizeof(Transform) + sizeof(glm::mat4)));
            placed.resize(values.size());
        } else if (placed.size() != values.size()) {
            index.fail(in_quotes(index.key()) + " does not have one value for each instance");
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            placed[i].*part = values[i];
        }
    };
    read(attributes["TRANSLATION"], &Transform::translation);
    read(attributes["ROTATION"], &Transform::rotation);
    read(attributes["SCALE"], &Transform::scale);
    std::vector<glm::mat4> instances;
    instances.reserve(placed.size());
    for (const Transform& one : placed) {
        instances.push_back(matrix_of(Pose{one.translation, normalized(one.rotation)}, one.scale));
    }
    return instances;
}

/// Leaves the local matrix in `world`.
void read_node(Reader& reader, const Field& field, Node& node) {
    node.name = field["name"].text_or("");
    if (field["matrix"]) {
        node.world = field["matrix"].numbers_or(node.world);
        node.world[0].w = node.world[1].w = node.world[2].w = 0;
        node.world[3].w = 1;
        node.local = transform_of(node.world);
    } else {
        node.local = {field["translation"].numbers_or(Vec3{}), normalized(field["rotation"].numbers_or(Quat{})),
                      field["scale"].numbers_or(Vec3{1, 1, 1})};
        node.world = matrix_of(node.local);
    }
    node.mesh = field["mesh"] ? static_cast<int>(field["mesh"].index_into(reader.root()["meshes"])) : -1;
    node.skin = field["skin"] ? static_cast<int>(field["skin"].index_into(reader.root()["skins"])) : -1;
    node.instances = read_instances(reader, field["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]);
}

void link_nodes(const Field& list, std::vector<Node>& nodes) {
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Field& index : list.at(parent)["children"].items()) {
            const std::size_t child = index.index_into(list);
            if (nodes[child].parent >= 0) {
                list.at(child).fail("it is a child more than once");
            }
            nodes[child].parent = static_cast<int>(parent);
            nodes[parent].children.push_back(static_cast<int>(child));
        }
    }
}

void place_below(const Field& list, std::vector<Node>& nodes, std::size_t index, std::size_t depth,
                 std::vector<bool>& placed) {
    Node& node = nodes[index];
    if (depth > file_limits::node_depth) {
        list.at(index).fail("nodes are nested too deeply; the limit is " + std::to_string(file_limits::node_depth));
    }
    if (node.parent >= 0) {
        node.world = nodes[static_cast<std::size_t>(node.parent)].world * node.world;
    }
    for (int column = 0; column < 4; ++column) {
        if (!std::isfinite(length(column_of(node.world, column)))) {
            list.at(index).fail("its position or scale is too large");
        }
    }
    placed[index] = true;
    for (const int child : node.children) {
        place_below(list, nodes, static_cast<std::size_t>(child), depth + 1, placed);
    }
}

void add_to_scene(Model& model, std::size_t index, std::vector<bool>& added) {
    if (!added[index]) {
        added[index] = true;
        model.scene.push_back(static_cast<int>(index));
        for (const int child : model.nodes[index].children) {
            add_to_scene(model, static_cast<std::size_t>(child), added);
        }
    }
}

void read_default_scene(const Field& root, Model& model) {
    if (root["scenes"].size() == 0) {
        model.warnings.push_back(model.file.string() + ": it has no scene, so none of its nodes is used");
        return;
    }
    const Field scene = root["scene"] ? root["scene"].item_of(root["scenes"]) : root["scenes"].at(0);
    std::vector<bool> added(model.nodes.size());
    for (const Field& item : scene["nodes"].items()) {
        // Some exporters list children among the roots.
        std::size_t top = item.index_into(root["nodes"]);
        while (model.nodes[top].parent >= 0) {
            top = static_cast<std::size_t>(model.nodes[top].parent);
        }
        add_to_scene(model, top, added);
    }
}

}  // namespace

void read_nodes(Reader& reader, Model& model) {
    const Field list = reader.root()["nodes"];
    reader.reserve(list, list.size() * sizeof(Node));
    model.nodes.resize(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        read_node(reader, list.at(i), model.nodes[i]);
    }
    link_nodes(list, model.nodes);
    std::vector<bool> placed(model.nodes.size());
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (model.nodes[i].parent < 0) {
            place_below(list, model.nodes, i, 1, placed);
        }
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!placed[i]) {
            list.at(i).fail("its parents form a cycle");
        }
    }
    read_default_scene(reader.root(), model);
}

}  // namespace spinneret::gltf
