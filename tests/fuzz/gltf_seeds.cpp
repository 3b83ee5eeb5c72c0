// glTF seeds, each as its JSON, a zero byte and its buffer.
#include <cstring>

#include "assets/files.hpp"
#include "assets/glb.hpp"
#include "assets/limits.hpp"
#include "fuzz/seeds.hpp"

namespace spinneret::fuzz {
namespace {

using test::bytes_of;

std::string unpacked(const std::string& glb) {
    std::uint32_t json = 0;
    std::memcpy(&json, &glb[12], sizeof json);
    return glb.substr(20, json) + '\0' + glb.substr(28 + json);
}

std::string props() {
    return test::cube_glb(R"("scene": 0, "scenes": [{"nodes": [0, 3, 4]}], "nodes": [
        {"name": "crate", "mesh": 0, "children": [1, 2], "extras": {"role": "weaveable", "mass": "12"},
         "extensions": {"KHR_physics_rigid_bodies": {"motion": {"mass": 3}, "joint": {"connectedNode": 3, "joint": 0}}}},
        {"translation": [0, 0.5, 0], "rotation": [0, 0, 0, 1], "scale": [1, -2, 1], "extras": {"role": "snap"}},
        {"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}}}},
        {"mesh": 0, "matrix": [9, 0, 0, 0, 0, 1, 0, 0, 0, 0, 9, 0, 0, -2, 0, 1],
         "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"node": 0, "convexHull": true}}}}},
        {"name": "drum", "mesh": 0, "translation": [4, 0, 0], "extras": {"role": "collectible"},
         "extensions": {"OMI_physics_body": {"collider": {"shape": 0}},
                        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
        "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "capsule", "capsule": {"height": 1, "radiusTop": 0.2}},
                                                         {"type": "box", "box": {"size": [1, 2, 3]}}]},
                       "KHR_physics_rigid_bodies": {"physicsMaterials": [{"dynamicFriction": 0.3}], "physicsJoints": [
                           {"limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}, {"angularAxes": [0, 2], "min": 0, "max": 0},
                                       {"angularAxes": [1], "min": -1, "max": 2}],
                            "drives": [{"type": "angular", "mode": "force", "axis": 1, "maxForce": 9, "velocityTarget": 1,
                                        "positionTarget": 0.5, "stiffness": 4, "damping": 2}]}]},
                       "OMI_physics_shape": {"shapes": [{"type": "cylinder", "cylinder": {"radius": 0.4, "height": 1}},
                                                        {"type": "convex", "convex": {"mesh": 0}}]}})");
}

/// Base64, a sparse accessor, a strip, a morph and a texture.
std::string embedded() {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "buffers": [{"byteLength": 28, "uri": "data:;base64,AQACAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPw=="}],
        "bufferViews": [{"buffer": 0, "byteLength": 4}, {"buffer": 0, "byteOffset": 4, "byteLength": 24}],
        "accessors": [{"componentType": 5126, "count": 4, "type": "VEC3", "sparse":
                        {"count": 2, "indices": {"bufferView": 0, "componentType": 5123}, "values": {"bufferView": 1}}},
                      {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"}],
        "meshes": [{"weights": [0.5], "primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 0}],
                    "attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 0, "TEXCOORD_0": 1}}]}],
        "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture":
                        {"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [2, 2]}}}}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}], "images": [{"bufferView": 1}]})";
}

/// A skinned figure of two triangles to each bone, with a clip.
std::string figure() {
    struct Bone {
        std::string name;
        Vec3 offset;
        int parent;
        std::string children;
    };
    std::vector<Bone> bones{
        {"Hips", {0, 1, 0}, -1, "1, 6, 12"}, {"Chest", {0, 0.3f, 0}, 0, "2, 3, 9"}, {"Head", {0, 0.35f, 0}, 1, ""}};
    for (const float x : {1.0f, -1.0f}) {
        const std::string side = x > 0 ? "Left" : "Right";
        const auto first = static_cast<int>(bones.size());
        bones.insert(bones.end(), {{side + "Arm", {0.2f * x, 0.15f, 0}, 1, std::to_string(first + 1)},
                                   {side + "ForeArm", {0.3f * x, 0, 0}, first, std::to_string(first + 2)},
                                   {side + "Hand", {0.25f * x, 0, 0}, first + 1, ""},
                                   {side + "UpLeg", {0.1f * x, -0.05f, 0}, 0, std::to_string(first + 4)},
                                   {side + "Leg", {0, -0.42f, 0}, first + 3, std::to_string(first + 5)},
                                   {side + "Foot", {0, -0.42f, 0}, first + 4, ""}});
    }
    std::string nodes;
    std::vector<Vec3> places, corners;
    std::vector<std::uint32_t> joints, weights;
    std::vector<glm::mat4> binds;
    for (const Bone& bone : bones) {
        const Vec3 at = bone.offset + (bone.parent < 0 ? Vec3{} : places[bone.parent]);
        for (const Vec3 way : {Vec3{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, 1, -1}, {-1, -1, -1}}) {
            corners.push_back(at + way * 0.08f);
            joints.push_back(static_cast<std::uint32_t>(places.size()));
            weights.push_back(255);
        }
        places.push_back(at);
        binds.emplace_back(1)[3] = {-at.x, -at.y, -at.z, 1};
        nodes += R"({"name": ")" + bone.name + R"(", "translation": [)" + std::to_string(bone.offset.x) + "," +
                 std::to_string(bone.offset.y) + R"(,0], "children": [)" + bone.children + "]},";
    }
    return test::glb(
        R"("scenes": [{"nodes": [0, 15]}], "nodes": [)" + nodes +
            R"({"mesh": 0, "skin": 0}], "buffers": [{"byteLength": 2768}],
        "skins": [{"inverseBindMatrices": 3, "joints": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]}],
        "bufferViews": [{"buffer": 0, "byteLength": 2768}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 90, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 1080, "componentType": 5121, "count": 90, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 1440, "componentType": 5121, "count": 90, "type": "VEC4", "normalized": true},
            {"bufferView": 0, "byteOffset": 1800, "componentType": 5126, "count": 15, "type": "MAT4"},
            {"bufferView": 0, "byteOffset": 2760, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC4"},
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "animations": [{"name": "Idle", "samplers": [{"input": 4, "output": 5, "interpolation": "CUBICSPLINE"},
                                                     {"input": 4, "output": 6}],
                        "channels": [{"sampler": 0, "target": {"node": 3, "path": "rotation"}},
                                     {"sampler": 1, "target": {"node": 0, "path": "translation"}}]}])",
        bytes_of(corners) + bytes_of(joints) + bytes_of(weights) + bytes_of(binds) + bytes_of<float>({0, 1}));
}

}  // namespace

std::string packed(std::string_view bytes) {
    const std::size_t end = bytes.find('\0');
    if (bytes.starts_with("glTF") || end == std::string_view::npos) {
        return std::string(bytes);
    }
    return test::glb_of(std::string(bytes.substr(0, end)), std::string(bytes.substr(end + 1)));
}

std::string skinned_figure() { return unpacked(figure()); }

std::vector<std::string> gltf_seeds() {
    return {unpacked(read_file("tests/levels/first_puzzle.glb", file_limits::model_bytes)), unpacked(props()),
            embedded(), skinned_figure(), test::cube_glb(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}])")};
}

}  // namespace spinneret::fuzz
