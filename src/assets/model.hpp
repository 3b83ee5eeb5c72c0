// A glTF file as plain values, decoded and checked: every index in here is in range.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/mat4x4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "spinneret/physics.hpp"

namespace spinneret {

struct Document;

/// Still as PNG, JPEG or WebP: only drawing decodes it.
struct Image {
    std::string name;
    std::vector<std::uint8_t> encoded;
};

struct TextureUse {
    enum class Wrap { repeat, clamp, mirror };

    int image = -1;  ///< -1 for none.
    bool nearest = false;
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    // NOLINTNEXTLINE(modernize-use-nullptr): the zero is the compiler's own, in the defaulted comparison.
    friend auto operator<=>(const TextureUse&, const TextureUse&) = default;
};

struct Material {
    enum Map : std::size_t { color_map, emissive_map, metal_rough_map, normal_map, occlusion_map, map_count };

    glm::vec4 color{1};  ///< Linear.
    glm::vec3 emissive{0};
    float metallic = 0, roughness = 0.8f;
    float normal_scale = 1, occlusion_strength = 1;
    std::array<TextureUse, map_count> maps{};  ///< All go by the same texture coordinates.
    bool double_sided = false;
    bool blend = false;
    float alpha_cutoff = 0;
};

struct Light {
    enum class Kind { point, spot, sun };

    Kind kind = Kind::point;
    /// Linear. The irradiance that it gives, 1 m away unless it is a sun, in Blender's W/m^2.
    glm::vec3 strength{0};
    float range = 0;                       ///< m; 0 for no limit.
    float inner_cone = 0, outer_cone = 0;  ///< Half angles of a spot, radians.
    Vec3 position;
    Vec3 direction{0, 0, -1};  ///< The way that it shines.
};

struct Influence {
    std::uint16_t joint = 0;
    float weight = 0;
};

/// Triangles only. Each attribute is as long as `positions` or, except for `normals`, empty.
struct Primitive {
    std::vector<Vec3> positions, normals;
    std::vector<Vec2> uvs;  ///< For the material's maps, with their transform applied.
    std::vector<glm::vec4> colors;
    std::vector<std::array<std::uint16_t, 4>> joints;  ///< The four that weigh most, into the skin's `joints`.
    std::vector<glm::vec4> weights;                    ///< They sum to 1.
    std::vector<Influence> influences;  ///< If a vertex has more than four: all, as many for each vertex.
    std::vector<std::uint32_t> indices;
    int material = -1;
};

struct Mesh {
    std::vector<Primitive> primitives;
};

struct Transform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale{1, 1, 1};
};

/// Names of collision systems.
struct NodeFilter {
    std::vector<std::string> belongs, others;
    bool meets_others = false;  ///< It collides with the `others` alone, and otherwise with all but them.
    bool operator==(const NodeFilter&) const = default;
};

/// A collision shape that the file gives a node, in that node's frame.
struct NodeCollider {
    enum class Kind { box, sphere, capsule, cylinder, hull, mesh };
    Kind kind = Kind::box;
    Vec3 size{1, 1, 1};                             ///< Of a box.
    float top_radius = 0.5f, bottom_radius = 0.5f;  ///< A sphere's are equal.
    float height = 0;                               ///< Between the centres of the two ends, along Y.
    int mesh = -1;                                  ///< A hull or a mesh is made of this mesh,
    int node = -1;                                  ///< or of the meshes of this node and those below it.
    std::optional<float> friction, restitution;
    std::optional<NodeFilter> filter;
};

/// A rigid body that the file makes of a node.
struct NodeBody {
    bool dynamic = false;
    bool immovable = false;  ///< Its mass is infinite.
    float default_mass = 0;  ///< If the file gives none; 0 to go by its size.
    Vec3 velocity, spin;     ///< In the node's frame.
    float gravity_factor = 1;
};

struct Node {
    std::string name;
    int parent = -1;
    std::vector<int> children;
    Transform local;     ///< Decomposed if the file gave a matrix.
    glm::mat4 world{1};  ///< At rest, in the model's frame.
    int mesh = -1;
    int skin = -1;
    int posed_mesh = -1;  ///< `mesh` as its skin has it at rest, in the model's frame; -1 if the skin moves it rigidly.
    std::vector<glm::mat4> instances;  ///< If any, the mesh is drawn once at each, under `world`.
    std::optional<NodeCollider> collider;
    std::optional<NodeBody> body;
    std::optional<Light> light;  ///< In its own frame.
    float mass = 0;              ///< Of the rigid body that the file makes of it; 0 if not given.
};

/// A joint between the frames of two nodes. Its settings count from where those frames coincide.
struct NodeJoint {
    int node = 0, connected = 0;
    JointSettings settings;
    int axis = 1;                  ///< Of the first frame.
    bool only_drives = false;      ///< It limits nothing, as a motor that is meant for another joint does not.
    bool spring_is_force = false;  ///< The spring's settings are for a mass or an inertia of 1.
};

struct Skin {
    std::vector<int> joints;  ///< Nodes.
    std::vector<glm::mat4> inverse_binds;
};

struct Channel {
    enum class Path { translation, rotation, scale };
    int node = 0;
    Path path = Path::translation;
    bool step = false;              ///< Otherwise linear; cubic curves are resampled.
    std::vector<float> times;       ///< Ascending, at least one.
    std::vector<glm::vec4> values;  ///< One for each time: x, y, z and, for a rotation, w.
};

struct Clip {
    std::string name;
    float duration = 0;
    std::vector<Channel> channels;
};

struct Model {
    std::filesystem::path file;  ///< Empty for one that is built in.
    std::vector<Node> nodes;
    std::vector<int> scene;  ///< The nodes of the default scene, parents before children.
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::map<std::string, int> humanoid;        ///< A VRM's nodes, by its names for bones.
    std::vector<std::string> warnings;          ///< Each names its file.
    std::vector<std::filesystem::path> inputs;  ///< `file`, and the buffers and images beside it.
    std::vector<NodeJoint> joints;
    std::size_t decoded_bytes = 0;
    std::shared_ptr<const Document> document;  ///< The file's JSON, for the nodes' extras. Null if built in.
};

/// Reads a .glb or .gltf file. Throws `InputError`.
std::shared_ptr<const Model> load_model(const std::filesystem::path& file);

}  // namespace spinneret
