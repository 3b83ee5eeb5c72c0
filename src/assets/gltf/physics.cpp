// Bodies, shapes, materials and filters from KHR_physics_rigid_bodies with KHR_implicit_shapes, and from OMI_physics_*.
#include <algorithm>

#include "assets/gltf/reader.hpp"
#include "assets/limits.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

using Kind = NodeCollider::Kind;

float size_or(const Field& field, float fallback) {
    return field ? field.within(0, file_limits::coordinate) : fallback;
}

/// The two families differ in their defaults.
struct RoundDefaults {
    float radius, capsule_height, cylinder_height;
};
constexpr RoundDefaults khr_defaults{0.25f, 0.5f, 0.5f};
constexpr RoundDefaults omi_defaults{0.5f, 1, 2};

NodeCollider read_round(const Field& sizes, Kind kind, const RoundDefaults& defaults) {
    NodeCollider collider{kind};
    const float radius = size_or(sizes["radius"], defaults.radius);
    collider.top_radius = size_or(sizes["radiusTop"], radius);
    collider.bottom_radius = size_or(sizes["radiusBottom"], radius);
    collider.height =
        size_or(sizes["height"], kind == Kind::capsule ? defaults.capsule_height : defaults.cylinder_height);
    // The drafts that gave a capsule one radius measured its height from tip to tip.
    if (kind == Kind::capsule && sizes["radius"]) {
        collider.height = std::max(0.0f, size_or(sizes["height"], 2) - 2 * radius);
    }
    return collider;
}

std::optional<NodeCollider> read_shape(Reader& reader, const Field& shape, const RoundDefaults& defaults) {
    const std::string& type = shape["type"].text();
    const Field sizes = shape[type];
    NodeCollider collider;
    if (type == "box") {
        collider.size = sizes["size"].numbers_or(collider.size);
        if (std::min({collider.size.x, collider.size.y, collider.size.z}) < 0) {
            sizes["size"].must_be("positive");
        }
    } else if (type == "sphere") {
        collider.kind = Kind::sphere;
        collider.top_radius = collider.bottom_radius = size_or(sizes["radius"], 0.5f);
    } else if (type == "capsule" || type == "cylinder") {
        collider = read_round(sizes, type == "capsule" ? Kind::capsule : Kind::cylinder, defaults);
    } else if (type == "convex" || type == "trimesh") {
        collider.kind = type == "convex" ? Kind::hull : Kind::mesh;
        collider.mesh = static_cast<int>(sizes["mesh"].index_into(reader.root()["meshes"]));
    } else if (type == "plane" && sizes["sizeX"] && sizes["sizeZ"]) {
        collider.size = {size_or(sizes["sizeX"], 0), 0, size_or(sizes["sizeZ"], 0)};
    } else {
        reader.warn("collision shapes of type " + in_quotes(type) + (type == "plane" ? " without a size" : "") +
                    " are skipped");
        return std::nullopt;
    }
    return collider;
}

std::optional<NodeCollider> read_khr_collider(Reader& reader, const Field& collider) {
    const Field geometry = collider["geometry"] ? collider["geometry"] : collider;
    if (geometry["node"] || geometry["mesh"]) {
        NodeCollider result{geometry["convexHull"].flag_or(false) ? Kind::hull : Kind::mesh};
        if (geometry["mesh"]) {
            result.mesh = static_cast<int>(geometry["mesh"].index_into(reader.root()["meshes"]));
        } else {
            result.node = static_cast<int>(geometry["node"].index_into(reader.root()["nodes"]));
        }
        return result;
    }
    const Field shapes = reader.root()["extensions"]["KHR_implicit_shapes"]["shapes"];
    if (!shapes) {
        reader.warn("colliders whose shapes are not in KHR_implicit_shapes are skipped");
        return std::nullopt;
    }
    return read_shape(reader, geometry["shape"].item_of(shapes), khr_defaults);
}

std::optional<NodeCollider> read_omi_collider(Reader& reader, const Field& collider) {
    if (collider["shape"].number_or(-1) == -1) {
        return std::nullopt;
    }
    const Field shapes = reader.root()["extensions"]["OMI_physics_shape"]["shapes"];
    return read_shape(reader, collider["shape"].item_of(shapes), omi_defaults);
}

void warn_of_skipped(Reader& reader, const Field& body) {
    if (body["trigger"]) {
        reader.warn("physics triggers are skipped");
    }
    for (const std::string_view key : {"centerOfMass", "inertiaDiagonal"}) {
        if (body["motion"][key]) {
            reader.warn("the " + in_quotes(key) + " of rigid bodies is skipped");
        }
    }
}

NodeBody read_motion(Reader& reader, const Field& motion, bool is_khr) {
    const auto velocity = [&](std::string_view key) { return capped(motion[key].numbers_or(Vec3{}), 500); };
    const NodeBody body{is_khr ? !motion["isKinematic"].flag_or(false) : motion["type"].text_or("") == "dynamic",
                        is_khr && motion["mass"].number_or(1) == 0,
                        is_khr ? 0.0f : 1.0f,
                        velocity("linearVelocity"),
                        velocity("angularVelocity"),
                        std::clamp(motion["gravityFactor"].number_or(1), -100.0f, 100.0f)};
    if (!body.dynamic && (body.velocity != Vec3{} || body.spin != Vec3{})) {
        reader.warn(R"(kinematic bodies stand still; to move one, give it the role "platform" and a "velocity")");
    }
    return body;
}

NodeFilter read_filter(const Field& field) {
    NodeFilter filter{.meets_others = static_cast<bool>(field["collideWithSystems"])};
    for (const Field& name : field["collisionSystems"].items()) {
        filter.belongs.push_back(name.text());
    }
    for (const Field& name : field[filter.meets_others ? "collideWithSystems" : "notCollideWithSystems"].items()) {
        filter.others.push_back(name.text());
    }
    return filter;
}

void read_body(Reader& reader, const Field& body, Node& node) {
    warn_of_skipped(reader, body);
    if (const Field mass = body["motion"]["mass"]) {
        node.mass = mass.within(0, 1e9f);
    }
    if (body["motion"]) {
        node.body = read_motion(reader, body["motion"], body.key().starts_with("KHR"));
    }
    const Field collider = body["collider"];
    if (!collider) {
        return;
    }
    node.collider =
        body.key().starts_with("KHR") ? read_khr_collider(reader, collider) : read_omi_collider(reader, collider);
    if (node.collider && collider["collisionFilter"].number_or(-1) != -1) {
        const Field filters = reader.root()["extensions"][body.key()]["collisionFilters"];
        if (collider["collisionFilter"].whole() < filters.size()) {
            node.collider->filter = read_filter(collider["collisionFilter"].item_of(filters));
        } else {
            reader.warn("a collision filter that is not in the file is skipped");
        }
    }
    if (node.collider && collider["physicsMaterial"].number_or(-1) != -1) {
        const Field material =
            collider["physicsMaterial"].item_of(reader.root()["extensions"][body.key()]["physicsMaterials"]);
        node.collider->friction = std::clamp(material["dynamicFriction"].number_or(0.6f), 0.0f, 10.0f);
        node.collider->restitution = std::clamp(material["restitution"].number_or(0), 0.0f, 1.0f);
    }
}

}  // namespace

void read_physics(Reader& reader, Model& model) {
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Field extensions = reader.root()["nodes"].at(i)["extensions"];
        if (const Field shape = extensions["OMI_physics_shape"]) {
            model.nodes[i].collider = read_omi_collider(reader, shape);
        }
        read_body(reader, extensions["OMI_physics_body"], model.nodes[i]);
        read_body(reader, extensions["KHR_physics_rigid_bodies"], model.nodes[i]);
    }
    read_joints(reader, model);
}

}  // namespace spinneret::gltf
