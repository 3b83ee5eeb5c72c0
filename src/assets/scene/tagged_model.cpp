#include "assets/scene/tagged_model.hpp"

#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/scene/joint_keys.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

Field object_or_missing(const Field& holder) {
    const Field extras = holder["extras"];
    return (extras.is(Value::Kind::object) ? extras : holder["no extras"]).lenient();
}

/// A node at the top keeps the file's own numbers, so that equal props get equal transforms however they are turned.
Transform placement(const Node& node) { return node.parent < 0 ? node.local : transform_of(node.world); }

/// What is left of the node's transform without its position and rotation: a scale, and perhaps a shear.
glm::mat4 stretch_of(const Node& node) {
    const Transform parts = placement(node);
    const glm::mat4 exact = matrix_of(Pose{{}, inverse(parts.rotation)}) * glm::mat4(glm::mat3(node.world));
    const glm::mat4 plain = matrix_of(Pose{}, parts.scale);
    for (int axis = 0; axis < 3; ++axis) {
        if (distance(column_of(exact, axis), column_of(plain, axis)) > 1e-4f * length(column_of(plain, axis))) {
            return exact;
        }
    }
    return plain;
}

}  // namespace

TaggedModel::TaggedModel(std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      roles_(model_->nodes.size()),
      names_(model_->nodes.size()),
      loose_(model_->nodes.size(), -1),
      seen_(model_->nodes.size()) {
    for (const int node : model_->scene) {
        const Field role = extras(node)["role"];
        roles_[node] = role.is(Value::Kind::text) ? as_key(role.text()) : role ? "?" : "";
    }
    find_loose_bodies();
    name_nodes();
}

void TaggedModel::find_loose_bodies() {
    const std::vector<Node>& nodes = model_->nodes;
    std::vector<std::size_t> triangles(nodes.size());
    std::vector<bool> is_prop(nodes.size()), has_shape(nodes.size());
    for (auto index = model_->scene.rbegin(); index != model_->scene.rend(); ++index) {
        const Node& node = nodes[*index];
        triangles[*index] +=
            node.mesh >= 0 ? triangles_in(model_->meshes[node.mesh]) * std::max<std::size_t>(node.instances.size(), 1)
                           : 0;
        seen_[*index] = seen_[*index] || triangles[*index] > 0;
        has_shape[*index] = has_shape[*index] || triangles[*index] > 0 || node.collider;
        is_prop[*index] = node.body && node.body->dynamic && has_shape[*index] &&
                          triangles[*index] <= file_limits::prop_triangles &&
                          glm::determinant(glm::dmat3(glm::mat3(node.world))) != 0;
        if (node.parent >= 0 && !is_prop[*index] && roles_[*index].empty()) {
            triangles[node.parent] += triangles[*index];
            has_shape[node.parent] = has_shape[node.parent] || has_shape[*index];
        }
    }
    for (const int index : model_->scene) {
        const int above = owner(index);
        loose_[index] = above >= 0 && !roles_[above].empty() ? -1 : is_prop[index] ? index : above;
    }
}

void TaggedModel::name_nodes() {
    for (const bool has_role : {true, false}) {
        for (const int node : model_->scene) {
            if ((!roles_[node].empty() && roles_[node] != "snap") != has_role) {
                continue;
            }
            std::string name = model_->nodes[node].name;
            while (name.empty() || !nodes_by_name_.emplace(name, node).second) {
                name += (name.empty() ? "node #" : " #") + std::to_string(node);
            }
            names_[node] = name;
        }
    }
}

Field TaggedModel::field(int node) const { return Field(*model_->document)["nodes"].at(node); }

Field TaggedModel::extras(int node) const {
    const Field own = object_or_missing(field(node));
    if (const Field mesh = field(node)["mesh"]; mesh && !own["role"]) {
        if (const Field of_mesh = object_or_missing(Field(*model_->document)["meshes"].at(mesh.whole()));
            of_mesh["role"]) {
            return of_mesh;
        }
    }
    return own;
}

int TaggedModel::node_named(const Field& name) const {
    const auto found = nodes_by_name_.find(name.text());
    if (found == nodes_by_name_.end()) {
        name.fail(model_->file.filename().string() + " has no node " + in_quotes(name.text()) +
                  did_you_mean(name.text(), Words(names_.begin(), names_.end())));
    }
    return found->second;
}

int TaggedModel::owner(int node) const {
    while (node >= 0 && roles_[node].empty() && !is_loose(node)) {
        node = model_->nodes[node].parent;
    }
    return node;
}

bool TaggedModel::is_unseen_collider(int node) const {
    const Node& data = model_->nodes[node];
    return data.collider && !seen_[node] && owner(node) < 0 && glm::determinant(glm::dmat3(glm::mat3(data.world))) != 0;
}

const NodeCollider* TaggedModel::collider_for(int node) const {
    for (; node >= 0; node = model_->nodes[node].parent) {
        const Node& data = model_->nodes[node];
        const auto beside =
            std::ranges::find_if(data.children, [&](int child) { return model_->nodes[child].collider.has_value(); });
        if (data.collider) {
            return &*data.collider;
        }
        // Godot puts a body's shape beside its mesh.
        if (data.body) {
            return beside != data.children.end() ? &*model_->nodes[*beside].collider : nullptr;
        }
    }
    return nullptr;
}

Pose TaggedModel::pose(int node) const {
    const Transform parts = placement(model_->nodes[node]);
    return {parts.translation, parts.rotation};
}

void TaggedModel::count_mesh() const {
    if (++placed_ > file_limits::level_meshes) {
        throw InputError(model_->file, "",
                         "it places too many meshes; the limit is " + std::to_string(file_limits::level_meshes));
    }
}

void TaggedModel::add_meshes(int index, const glm::mat4& transform, std::vector<Visual>& visuals,
                             bool with_children) const {
    const Node& node = model_->nodes[index];
    if (node.mesh >= 0 && !model_->meshes[node.mesh].primitives.empty()) {
        const glm::mat4 frame =
            node.skin < 0 ? transform : transform * glm::inverse(node.world) * mesh_frame(*model_, node);
        for (std::size_t i = 0; i < std::max<std::size_t>(node.instances.size(), 1); ++i) {
            count_mesh();
            visuals.push_back({model_, resting_mesh(node), node.instances.empty() ? frame : frame * node.instances[i]});
        }
    }
    for (const int child : with_children ? node.children : std::vector<int>{}) {
        count_mesh();
        add_meshes(child, transform * matrix_of(model_->nodes[child].local), visuals, true);
    }
}

void TaggedModel::add_node(int index, const glm::mat4& transform, Shape& shape) const {
    const Node& node = model_->nodes[index];
    add_meshes(index, transform, shape.visuals, false);
    shape.mass += node.mass;
    if (node.light && node.light->kind != Light::Kind::sun) {
        shape.lights.push_back(moved_by(transform, *node.light));
    }
    if (!shape.body && node.body && node.body->dynamic) {
        const Quat turn = transform_of(transform).rotation;
        shape.body = node.body;
        shape.body->velocity = turn * node.body->velocity;
        shape.body->spin = turn * node.body->spin;
    }
    if (node.collider && node.local.scale != Vec3{}) {
        count_mesh();
        GivenCollider& given =
            shape.colliders.emplace_back(GivenCollider{*node.collider, transform, {}, !model_->joints.empty()});
        if (given.collider.mesh >= 0) {
            given.meshes.push_back({model_, given.collider.mesh, transform});
        } else if (given.collider.node >= 0) {
            add_meshes(given.collider.node, transform, given.meshes, true);
        }
    }
}

void TaggedModel::collect(int index, const glm::mat4& transform, Shape& shape, bool skips_roles) const {
    if (roles_[index] == "snap") {
        auto& points = shape.snap_points ? *shape.snap_points : shape.snap_points.emplace();
        const glm::vec3 normal = glm::transpose(glm::inverse(glm::mat3(transform)))[1];
        const Vec3 facing = normalized(column_of(transform, 1), up);
        const Vec3 square{normal.x, normal.y, normal.z};
        points.push_back({column_of(transform, 3), finite(square) ? normalized(square, facing) : facing,
                          normalized(column_of(transform, 0)), snap_kind(as_key(extras(index)["kind"].text_or("")))});
        try {
            shape.snap_joints.push_back(read_joint_settings(extras(index)));
        } catch (const InputError& error) {
            // They may be some other tool's properties.
            shape.warnings.push_back(std::string(error.what()) + " (it is a plain snap point)");
            shape.snap_joints.emplace_back();
        }
        return;
    }
    add_node(index, transform, shape);
    for (const int child : model_->nodes[index].children) {
        const bool is_another_body = loose_[index] >= 0 && is_loose(child);
        if (!skips_roles || (roles_[child].empty() && !is_another_body) || roles_[child] == "snap") {
            collect(child, transform * matrix_of(model_->nodes[child].local), shape, skips_roles);
        }
    }
}

Shape TaggedModel::shape(int node, Vec3 scale, bool is_alone) const {
    Shape shape;
    placed_ = 0;
    const glm::mat4 scaling = matrix_of(Pose{}, scale);
    if (node == whole) {
        for (const int index : model_->scene) {
            if (model_->nodes[index].parent < 0) {
                collect(index, scaling * model_->nodes[index].world, shape, false);
            }
        }
    } else if (is_alone) {
        add_node(node, scaling * stretch_of(model_->nodes[node]), shape);
    } else {
        collect(node, scaling * stretch_of(model_->nodes[node]), shape, true);
    }
    return shape;
}

std::shared_ptr<const Model> TaggedModel::skinned_part(int node) const {
    std::vector<int> below{node};
    for (std::size_t i = 0; i < below.size(); ++i) {
        const std::vector<int>& children = model_->nodes[below[i]].children;
        below.insert(below.end(), children.begin(), children.end());
    }
    if (std::ranges::none_of(below, [&](int index) { return model_->nodes[index].skin >= 0; })) {
        return nullptr;
    }
    auto part = std::make_shared<Model>(Model{
        model_->file, model_->nodes, below, {}, model_->materials, {}, model_->skins, model_->clips, model_->humanoid});
    part->meshes.resize(model_->meshes.size());
    part->images.resize(model_->images.size());
    Node& top = part->nodes[node];
    if (top.parent >= 0) {
        std::erase(part->nodes[top.parent].children, node);
    }
    top.local = {{}, {}, placement(top).scale};
    top.parent = -1;
    for (const int index : below) {
        Node& kept = part->nodes[index];
        kept.world = (kept.parent < 0 ? glm::mat4(1) : part->nodes[kept.parent].world) * matrix_of(kept.local);
        if (kept.mesh < 0) {
            continue;
        }
        part->meshes[kept.mesh] = model_->meshes[kept.mesh];
        for (const Primitive& primitive : part->meshes[kept.mesh].primitives) {
            const Material material = primitive.material < 0 ? Material{} : part->materials[primitive.material];
            for (const TextureUse& map : material.maps) {
                if (map.image >= 0) {
                    part->images[map.image] = model_->images[map.image];
                }
            }
        }
    }
    return part;
}

}  // namespace spinneret
