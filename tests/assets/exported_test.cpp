// glTF as Blender, Godot and other tools write it.
#include "assets/glb.hpp"

namespace spinneret::test {
namespace {

Scene level_of(const Scratch& scratch, const std::string& members) {
    return load_scene(scratch.write("level.glb", cube_glb(members)));
}

TEST(Exported, WiresAreCustomPropertiesAndOtherToolsOnesAreLeftAlone) {
    const Scratch scratch;
    const Scene scene = level_of(scratch, R"("scenes": [{"nodes": [0, 1, 2, 3, 4]}], "nodes": [
        {"name": "Plate", "extras": {"Role": "Plate", "Wired_To": "Door,Lift.001 ", "opens": "Old"}},
        {"name": "Door", "mesh": 0, "extras": {"role": "door", "needs": "ALL"}},
        {"name": "Lift.001", "mesh": 0, "extras": {"role": "platform"}},
        {"name": "Old", "mesh": 0, "extras": {"role": "door"}},
        {"name": "Lava", "mesh": 0, "extras": {"role": "Hazard", "needs": 3}}])");
    const auto wiring = [&](const char* name) {
        return std::ranges::find(scene.entities, name, &Entity::name)->wiring;
    };
    EXPECT_EQ(wiring("Plate").targets.size(), 2U);
    EXPECT_TRUE(wiring("Door").needs_all);
    EXPECT_EQ(wiring("Old").sources, wiring("Lift.001").sources);
    EXPECT_EQ(scene.warnings.size(), 1U);
}

TEST(Exported, ADynamicBodyIsAWeaveableWithAllThatTheFileSays) {
    const Scratch scratch;
    const Scene scene = level_of(scratch, R"("scenes": [{"nodes": [0, 1, 2, 3]}],
        "extensions": {"KHR_physics_rigid_bodies": {"physicsMaterials": [{"dynamicFriction": 0.1, "restitution": 0.5}],
            "collisionFilters": [{"collisionSystems": ["a"], "notCollideWithSystems": ["b"]}, {"collisionSystems": ["b"]}]}},
        "nodes": [
            {"mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {
                "motion": {"mass": 5, "linearVelocity": [1, 0, 0], "angularVelocity": [0, 2, 0], "gravityFactor": -1},
                "collider": {"geometry": {"mesh": 0, "convexHull": true}, "physicsMaterial": 0, "collisionFilter": 0}}}},
            {"name": "Cube", "mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"motion": {},
                "collider": {"geometry": {"mesh": 0}, "collisionFilter": 1}}}},
            {"name": "Cube", "mesh": 0, "extras": {"role": "terrain"},
             "extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}},
            {"mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"motion": {"isKinematic": true}}}}])");
    ASSERT_EQ(scene.entities.size(), 4U);
    const Entity &first = scene.entities[0], &second = scene.entities[1];
    EXPECT_EQ(std::tie(first.name, second.name), std::tuple("node #0", "Cube #1"));
    EXPECT_TRUE(first.role == Role::weaveable && second.role == Role::weaveable);
    EXPECT_TRUE(scene.entities[2].role == Role::terrain && scene.entities[3].role == Role::terrain);
    EXPECT_EQ(std::tie(first.mass, first.friction, first.restitution, first.gravity_factor),
              std::tuple(5, 0.1f, 0.5f, -1));
    EXPECT_TRUE(is_near(first.launch_velocity + first.launch_spin, {1, 2, 0}));
    EXPECT_EQ(first.filter.mask & second.filter.group, 0U);
    EXPECT_NE(first.filter.mask & first.filter.group, 0U);
}

TEST(Exported, GodotsBodiesHaveTheirShapesAndMeshesBelowThem) {
    const Scratch scratch;
    level_of(scratch,
             R"("scenes": [{"nodes": [0, 3]}], "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box"}]}},
        "nodes": [
            {"name": "crate", "children": [1, 2], "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic"}}}},
            {"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}, {"mesh": 0},
            {"name": "wall", "translation": [5, 0, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}])");
    const Scene scene = parse_scene(R"({"level": "level.glb", "entities": [{"name": "wall", "box": [1, 1, 1]}]})",
                                    scratch.path("scene.json"));
    ASSERT_EQ(scene.entities.size(), 3U);
    EXPECT_TRUE(scene.entities[0].role == Role::weaveable && scene.entities[0].mass == 1);
    EXPECT_EQ(scene.entities[1].name, "wall #3");
    EXPECT_TRUE(scene.entities[1].visuals.empty() && scene.entities[1].geometry->colliders.size() == 1);
    EXPECT_TRUE(scene.warnings.empty());
}

/// A triangle whose last corner is at x = 1, with a morph target that moves that by 1, and eight joints of equal
/// weight.
std::string triangle(const std::string& members) {
    std::vector<float> numbers{0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0};
    numbers.insert(numbers.end(), 12, 0.125f);
    return glb(members + R"(, "scenes": [{"nodes": [0, 1, 2]}], "buffers": [{"byteLength": 144}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 3, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 120, "componentType": 5121, "count": 3, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 132, "componentType": 5121, "count": 3, "type": "VEC4"}],
        "meshes": [{"primitives": [{"targets": [{"POSITION": 1}],
            "attributes": {"POSITION": 0, "WEIGHTS_0": 2, "WEIGHTS_1": 2, "JOINTS_0": 3, "JOINTS_1": 4}}]}])",
               bytes_of(numbers) + std::string(20, '\0') + std::string(4, '\1'));
}

TEST(Exported, ANodesOwnMorphWeightsCountForItAlone) {
    const Scratch scratch;
    const Scene scene =
        load_scene(scratch.write("a.glb", triangle(R"("nodes": [{"mesh": 0, "weights": [2]}, {"mesh": 0}, {}])")));
    EXPECT_FLOAT_EQ(scene.entities.at(0).geometry->bounds.max.x, 3);
    EXPECT_FLOAT_EQ(scene.entities.at(1).geometry->bounds.max.x, 1);
}

TEST(Exported, APosedPropFollowsAllItsJoints) {
    const Scratch scratch;
    const auto file = scratch.write("a.glb", triangle(R"("skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [4, 0, 0]}])"));
    EXPECT_FLOAT_EQ(bounds_of(*load_model(file)).value().max.x, 3);
    EXPECT_FLOAT_EQ(load_scene(file).entities.at(0).geometry->bounds.max.x, 3);
}

TEST(Exported, TexturesKeepTheirWrapModesAndMayBeWebP) {
    const Scratch scratch;
    const auto model =
        load_model(scratch.write("a.glb", cube_glb(R"("scenes": [{}], "extensionsRequired": ["EXT_texture_webp"],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648}], "images": [{"uri": "data:,RIFF....WEBP"}])")));
    const TextureUse& use = model->materials.at(0).maps[Material::color_map];
    EXPECT_TRUE(use.image == 0 && use.wrap_u == TextureUse::Wrap::clamp && use.wrap_v == TextureUse::Wrap::mirror);
    EXPECT_TRUE(model->warnings.empty());
}

TEST(Exported, BothVersionsOfVrmNameTheirBones) {
    const Scratch scratch;
    for (const std::string map : {R"("VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 1}]}})",
                                  R"("VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 1}}}})"}) {
        const auto file = scratch.write("a.vrm", cube_glb(R"("nodes": [{}, {}], "extensions": {)" + map + "}"));
        EXPECT_EQ(load_model(file)->humanoid.at("hips"), 1);
    }
}

/// meshoptimizer 1.3 encoded this grid of 18 by 18 vertices, whose values are those expected below.
TEST(Exported, KhrMeshoptIsDecoded) {
    const auto model = load_model("tests/assets/data/khr_meshopt.gltf");
    const Primitive& grid = model->meshes.at(0).primitives.at(0);
    ASSERT_EQ(grid.indices.size(), 17U * 17 * 6);
    for (std::size_t i = 0; i < grid.positions.size(); ++i) {
        const auto x = static_cast<int>(grid.positions[i].x * 4), z = static_cast<int>(grid.positions[i].z * 4);
        ASSERT_EQ(grid.positions[i], (Vec3{x / 4.0f, (x * 7 + z * z) % 11 / 8.0f, z / 4.0f}));
        ASSERT_TRUE(is_near({grid.uvs[i].x * 65535, grid.uvs[i].y * 65535, 0}, {x * 3000.0f, z * 700.0f, 0}, 0.1f));
        ASSERT_TRUE(is_near({grid.colors[i].r, grid.colors[i].g, grid.colors[i].b * grid.colors[i].a},
                            {x / 17.0f, z / 17.0f, 0.5f}, 0.015f));
    }
}

}  // namespace
}  // namespace spinneret::test
