// A glTF file seen as a level or a kit: which nodes are entities, and what belongs to each.
#pragma once

#include <map>

#include "assets/document.hpp"
#include "assets/shape/shape.hpp"

namespace spinneret {

class TaggedModel {
public:
    /// For `node`: all of the default scene, in the model's frame.
    static constexpr int whole = -1;

    explicit TaggedModel(std::shared_ptr<const Model> model);

    [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
    [[nodiscard]] Field field(int node) const;
    /// Its custom properties, or else those of its mesh if they give a role. May be missing.
    [[nodiscard]] Field extras(int node) const;
    /// As typed but in lower case; empty if it has none.
    [[nodiscard]] const std::string& role(int node) const { return roles_[node]; }
    /// Whether it is a dynamic rigid body that can be a prop, and no role above it or on it says otherwise.
    [[nodiscard]] bool is_loose(int node) const { return loose_[node] == node; }
    /// Whether it is a collider of the scenery with no mesh on or below it.
    [[nodiscard]] bool is_unseen_collider(int node) const;
    /// The collider that a mesh of the scenery has its material and filter from, or null.
    [[nodiscard]] const NodeCollider* collider_for(int node) const;
    /// Its own name, unless that is empty or taken by an earlier node, or by one with a role.
    [[nodiscard]] const std::string& name(int node) const { return names_[node]; }
    /// The node that `name` names. Throws `InputError`.
    [[nodiscard]] int node_named(const Field& name) const;
    /// The nearest node at or above it that has a role or is loose, or -1.
    [[nodiscard]] int owner(int node) const;
    [[nodiscard]] Pose pose(int node) const;

    /// In the frame of `pose(node)`. With `is_alone`, without the nodes below it.
    /// Throws `InputError` past the limit on meshes.
    [[nodiscard]] Shape shape(int node, Vec3 scale, bool is_alone = false) const;
    /// The node and all below it as a model of its own; null if none of them is skinned.
    [[nodiscard]] std::shared_ptr<const Model> skinned_part(int node) const;

private:
    void find_loose_bodies();
    void name_nodes();
    void collect(int index, const glm::mat4& transform, Shape& shape, bool skips_roles) const;
    void add_node(int index, const glm::mat4& transform, Shape& shape) const;
    void add_meshes(int index, const glm::mat4& transform, std::vector<Visual>& visuals, bool with_children) const;
    void count_mesh() const;

    std::shared_ptr<const Model> model_;
    std::vector<std::string> roles_, names_;
    std::vector<int> loose_;  ///< The loose body that each node is part of, or -1.
    std::vector<bool> seen_;  ///< It has a mesh on or below it.
    std::map<std::string, int> nodes_by_name_;
    mutable std::size_t placed_ = 0;  ///< By the call of `shape` that is running.
};

}  // namespace spinneret
