// What an entity is made of, in its own frame, and the geometry that comes of it.
#pragma once

#include "assets/scene.hpp"
#include "assets/shape/hull.hpp"

namespace spinneret {

/// A collider from a glTF file.
struct GivenCollider {
    NodeCollider collider;
    glm::mat4 transform{1};
    std::vector<Visual> meshes;  ///< Of a hull or a mesh, already in the entity's frame.
    bool is_round = false;  ///< A cylinder is made exactly, so that it can be a wheel. Otherwise it has flat sides.
};

struct Shape {
    std::vector<Visual> visuals;
    std::vector<GivenCollider> colliders;
    std::optional<std::vector<SnapPoint>> snap_points;  ///< If authored.
    float mass = 0;                                     ///< If the file gives one.
    std::optional<NodeBody> body;                       ///< The first that the file gives it, in its own frame.
    std::vector<JointSettings> snap_joints;             ///< One for each authored snap point.
    std::vector<std::string> warnings;
    std::vector<Light> lights;  ///< Not the suns.
};

/// Built in: a cube 1 m across, a sphere of radius 1 m, and a cylinder along Y of that radius and length.
const std::shared_ptr<const Model>& unit_cube();
const std::shared_ptr<const Model>& unit_sphere();
const std::shared_ptr<const Model>& unit_cylinder();

std::size_t triangles_in(const Mesh& mesh);
std::size_t triangles_in(const std::vector<Visual>& visuals);
/// Of the meshes that its given colliders are made from.
std::size_t collider_triangles_in(const Shape& shape);
/// Of the default scene, counting every instance.
std::size_t triangles_in(const Model& model);
/// Of the vertices that the default scene's triangles use, at rest. Throws `InputError` past the triangle limit.
std::optional<Box> bounds_of(const Model& model);

/// The node's mesh as it is at rest, or -1.
inline int resting_mesh(const Node& node) { return node.posed_mesh >= 0 ? node.posed_mesh : node.mesh; }
/// From the frame of that mesh to the model's.
glm::mat4 mesh_frame(const Model& model, const Node& node);

/// The triangles that have an area, wound the right way even where mirrored.
Triangles triangles_of(const std::vector<Visual>& visuals);

/// `volume` is that of the colliders.
struct Solid {
    Geometry geometry;
    float volume = 0;
};

/// Throws `std::range_error` for a shape that reaches past the limit on coordinates.
Solid make_solid(const Shape& shape, Role role);

/// Convex pieces that together fill about what the triangles enclose. All lie within the triangles' convex hull.
std::vector<Hull> decompose(const Triangles& triangles);

}  // namespace spinneret
