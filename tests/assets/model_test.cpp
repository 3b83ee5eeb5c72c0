#include "assets/model.hpp"

#include <random>

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/glb.hpp"

namespace spinneret::test {
namespace {

const std::string square =
    bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}) + bytes_of<std::uint16_t>({0, 1, 2, 3});
const std::string members = R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "buffers": [{"byteLength": 56}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5123, "count": 4, "type": "SCALAR"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}])";

std::shared_ptr<const Model> load(const std::string& bytes) { return load_model(Scratch().write("m.glb", bytes)); }

TEST(Model, SamplesHaveTheirKnownTrianglesAndBounds) {
    SKIP_WITHOUT_SAMPLE_DATA();
    const Document facts = parse_json(read_file(sample_data() / "expected.json", 1U << 20U), "expected.json");
    ASSERT_FALSE(Field(facts)["files"].members().empty());
    for (const Field& fact : Field(facts)["files"].members()) {
        SCOPED_TRACE(fact.key());
        const auto model = load_model(sample_data() / fact.key());
        EXPECT_EQ(triangles_in(*model), fact[fact["triangles"] ? "triangles" : "triangles_declared"].whole());
        EXPECT_EQ(model->clips.size(), fact["animations"].whole());
        if (const Field box = fact["bbox"]) {
            const Box bounds = bounds_of(*model).value_or(Box{});
            EXPECT_TRUE(is_near(bounds.min, box["min"].numbers_or(Vec3{}), 1e-3f));
            EXPECT_TRUE(is_near(bounds.max, box["max"].numbers_or(Vec3{}), 1e-3f));
        }
    }
}

TEST(Model, CompressedCubesDecodeToCubes) {
    SKIP_WITHOUT_SAMPLE_DATA();
    for (const char* name : {"format/BoxMeshopt.glb", "format/draco/BoxDraco.gltf"}) {
        const Box box = bounds_of(*load_model(sample_data() / name)).value_or(Box{});
        EXPECT_TRUE(is_near(box.max - box.min, {1, 1, 1}, 0.01f)) << name;
    }
}

TEST(Model, AStripBecomesTrianglesThatFaceOneWay) {
    const auto model = load(glb(members, square));
    const Primitive& primitive = model->meshes[0].primitives[0];
    EXPECT_EQ(primitive.indices.size(), 6U);
    EXPECT_EQ(primitive.normals, std::vector<Vec3>(6, {0, 0, 1}));
}

TEST(Model, BuffersComeFromDataUrisAndOddlyNamedFiles) {
    const Scratch scratch;
    scratch.write("a b%.bin", square);
    for (const std::string uri :
         {"a%20b%25.bin", R"(.\\a b%.bin)",
          "data:application/"
          "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAABAAIAAwA="}) {
        const std::string json = replaced(members, R"("byteLength": 56)", R"("byteLength": 56, "uri": ")" + uri + '"');
        const auto model =
            load_model(scratch.write("m.gltf", "\xEF\xBB\xBF{\"asset\": {\"version\": \"2.0\"}," + json + "}"));
        EXPECT_EQ(bounds_of(*model).value_or(Box{}).max, (Vec3{1, 1, 0})) << uri;
    }
}

TEST(Model, CubicClipsAreResampled) {
    const auto model = load(glb(R"("nodes": [{}], "buffers": [{"byteLength": 80}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "animations": [{"samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])",
                                bytes_of<float>({0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0})));
    const Channel& channel = model->clips[0].channels[0];
    EXPECT_EQ(model->clips[0].duration, 2);
    EXPECT_EQ(channel.times[channel.times.size() / 2], 1);
    EXPECT_EQ(channel.values[channel.times.size() / 2], glm::vec4(2, 0.25f, 0, 0));
}

TEST(Model, TexturesAndOtherExtensionsOnlyWarn) {
    const auto model = load(glb(members + R"(, "extensionsRequired": ["EXT_sparkle"],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "gone.png"}])",
                                square));
    EXPECT_EQ(model->materials[0].color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(model->materials[0].maps[Material::color_map].image, -1);
    EXPECT_TRUE(mentions(model->warnings, "gone.png"));
    EXPECT_TRUE(mentions(model->warnings, "EXT_sparkle"));
}

TEST(Model, EveryIndexAndLengthIsChecked) {
    const std::vector<std::array<std::string, 3>> faults{
        {R"("mesh": 0)", R"("mesh": 1)", R"(nodes[0]: "mesh" must be the index of one of the 1 meshes, not 1)"},
        {R"("mesh": 0)", R"("skin": -1)", R"("skin" must be the index)"},
        {R"("mesh": 0)", R"("children": [0])", "cycle"},
        {R"({"mesh": 0})", R"({"children": [1, 1]}, {})", "more than once"},
        {R"("mesh": 0)", R"("scale": [1, 1])", "a list of 3 numbers"},
        {R"("nodes": [0])", R"("nodes": [7])", "not 7"},
        {R"("byteLength": 56)", R"("byteLength": 57)", "the 56 bytes that are there"},
        {R"("byteLength": 56)", R"("byteLength": 56, "uri": "gone.bin")", "gone.bin: there is no such file"},
        {R"("byteOffset": 48)", R"("byteOffset": 50)", "ends at byte 58"},
        {R"("byteLength": 48)", R"("byteLength": 48, "byteStride": 8)", "at least the 12 bytes"},
        {R"("count": 4)", R"("count": 5)", "run past the end"},
        {R"("count": 4)", R"("count": 3)", "index 3 is past its 3 vertices"},
        {R"("bufferView": 0, "componentType": 5126, "count": 4)", R"("componentType": 5126, "count": 4e9)", "limit"},
        {R"("count": 4)", R"("count": 2, "sparse": {"count": 1, "values": {"bufferView": 0},
            "indices": {"bufferView": 1, "byteOffset": 6, "componentType": 5123}})",
         "index 3 is past the 2 elements"},
        {"5123", "5126", "unsigned integer"},
        {"VEC3", "VEC2", "3 numbers"},
        {R"("mode": 5)", R"("material": 0)", R"("material" must be)"},
        {R"("mode": 5)", R"("extensions": {"KHR_draco_mesh_compression": {"bufferView": 0}})", "Draco data is damaged"},
        {R"("byteLength": 48)", R"("byteLength": 48, "extensions": {"EXT_meshopt_compression":
            {"buffer": 0, "byteLength": 48, "count": 4, "byteStride": 12, "mode": "ATTRIBUTES"}})",
         "damaged"},
        {R"("mode": 5}]}])", R"("extensions": {"EXT_zip": {}}}]}], "extensionsRequired": ["EXT_zip"])", "EXT_zip"},
    };
    for (const auto& fault : faults) {
        EXPECT_TRUE(is_refused([&] { load(glb(replaced(members, fault[0], fault[1]), square)); }, fault[2]));
    }
    EXPECT_TRUE(is_refused([] { load(glb(members, bytes_of<float>({NAN}) + square.substr(4))); }, "not finite"));
}

TEST(Model, WithoutASceneSaysThatNothingIsUsed) {
    const Scratch scratch;
    const auto model = load_model(scratch.write("m.glb", cube_glb(R"("nodes": [{"mesh": 0}])")));
    EXPECT_TRUE(model->scene.empty());
    EXPECT_TRUE(mentions(model->warnings, "m.glb: it has no scene"));
}

TEST(Model, WhatIsNoModelIsNamed) {
    EXPECT_TRUE(is_refused([] { load(""); }, "m.glb: the file is empty"));
    EXPECT_TRUE(is_refused([] { load("version https://git-lfs.example/spec"); }, "Git LFS"));
    EXPECT_TRUE(is_refused([] { load("Kaydara FBX Binary"); }, "not a glTF file"));
    const std::string whole = glb(members, square);
    for (std::size_t size = 4; size < whole.size(); size += 7) {
        EXPECT_TRUE(is_refused([&] { load(whole.substr(0, size)); }, "cut short"));
    }
    std::string chain;
    for (int i = 1; i < 300; ++i) {
        chain += R"({"children": [)" + std::to_string(i) + "]},";
    }
    EXPECT_TRUE(is_refused([&] { load(glb(R"("nodes": [)" + chain + "{}]", "")); }, "nested too deeply"));
}

TEST(Model, ADamagedFileIsRefusedOrWhole) {
    std::mt19937 random(1);
    const Scratch scratch;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = glb(members, square);
        bytes[random() % bytes.size()] = static_cast<char>(round % 2 == 0 ? random() : '0' + random() % 10);
        try {
            const auto model = load_model(scratch.write("m.glb", bytes));
            for (const Mesh& mesh : model->meshes) {
                for (const Primitive& primitive : mesh.primitives) {
                    EXPECT_LT(std::ranges::max(primitive.indices), primitive.positions.size());
                }
            }
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find("m.glb"), std::string::npos);
        }
    }
}

}  // namespace
}  // namespace spinneret::test
