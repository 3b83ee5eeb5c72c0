#include <glm/matrix.hpp>
#include <initializer_list>

#include "assets/rig/figure.hpp"
#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

using namespace figure;

enum Paint { suit, trim, visor, glow };

/// A cross-section of a piece, in its bone's frame.
struct Ring {
    float y = 0;
    float width = 0, depth = 0;  ///< Halves.
    float z = 0;
    float parent_share = 0;  ///< How much it moves with the bone's parent.
};

struct Corner {
    Vec3 position;
    float parent_share = 0;
};

void add_bone(Model& model, const std::string& name, int parent, Vec3 offset, Quat rotation = {}) {
    Node node{name, parent, {}, {offset, rotation}};
    node.world = matrix_of(node.local);
    if (parent >= 0) {
        node.world = model.nodes[parent].world * node.world;
        model.nodes[parent].children.push_back(static_cast<int>(model.nodes.size()));
    }
    model.nodes.push_back(node);
}

void add_bones(Model& model) {
    add_bone(model, "hips", -1, {0, hips_height, 0});
    add_bone(model, "spine", hips, {0, 0.08f, 0});
    add_bone(model, "chest", spine, {0, 0.16f, 0});
    add_bone(model, "head", chest, {0, 0.28f, 0});
    const std::array<std::string, 2> prefixes{"left_", "right_"};
    for (const int side : {0, 1}) {
        const float x = sides[side];
        add_bone(model, prefixes[side] + "upper_arm", chest, {0.215f * x, 0.19f, 0}, rotation_about({0, 0, x}, 30));
        add_bone(model, prefixes[side] + "forearm", arms[side], {0, -0.27f, 0});
        add_bone(model, prefixes[side] + "hand", arms[side] + 1, {0, -0.24f, 0});
    }
    for (const int side : {0, 1}) {
        add_bone(model, prefixes[side] + "thigh", hips, {0.1f * sides[side], -hip_drop, 0});
        add_bone(model, prefixes[side] + "shin", legs[side], {0, -thigh_length, 0});
        add_bone(model, prefixes[side] + "foot", legs[side] + 1, {0, -shin_length, 0});
    }
}

/// With a normal of its own, for a faceted look.
void add_triangle(Model& model, Paint paint, int bone, const std::array<Corner, 3>& corners) {
    Primitive& primitive = model.meshes[0].primitives[paint];
    const Vec3 area = cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    if (length(area) == 0) {
        return;
    }
    const auto parent = static_cast<std::uint16_t>(std::max(0, model.nodes[bone].parent));
    for (const Corner& corner : corners) {
        primitive.indices.push_back(static_cast<std::uint32_t>(primitive.positions.size()));
        primitive.positions.push_back(corner.position);
        primitive.normals.push_back(area / length(area));
        primitive.joints.push_back({static_cast<std::uint16_t>(bone), parent, 0, 0});
        primitive.weights.emplace_back(1 - corner.parent_share, corner.parent_share, 0, 0);
    }
}

/// A closed tube of eight sides through the rings, which go upwards.
void add_piece(Model& model, Paint paint, int bone, std::initializer_list<Ring> sections, float x = 0) {
    constexpr std::array<Vec2, 8> outline{
        {{0.5f, 1}, {1, 0.5f}, {1, -0.5f}, {0.5f, -1}, {-0.5f, -1}, {-1, -0.5f}, {-1, 0.5f}, {-0.5f, 1}}};
    std::vector<Ring> rings = sections;
    rings.insert(rings.begin(), {rings.front().y, 0, 0, rings.front().z, rings.front().parent_share});
    rings.push_back({rings.back().y, 0, 0, rings.back().z, rings.back().parent_share});
    const auto corner = [&](std::size_t level, std::size_t around) {
        const Ring& ring = rings[level];
        const Vec2 out = outline[around % outline.size()];
        const Vec3 local{x + out.x * ring.width, ring.y, ring.z + out.y * ring.depth};
        return Corner{moved_by(model.nodes[bone].world, local), ring.parent_share};
    };
    for (std::size_t level = 0; level + 1 < rings.size(); ++level) {
        for (std::size_t k = 0; k < outline.size(); ++k) {
            add_triangle(model, paint, bone, {corner(level, k), corner(level, k + 1), corner(level + 1, k + 1)});
            add_triangle(model, paint, bone, {corner(level, k), corner(level + 1, k + 1), corner(level + 1, k)});
        }
    }
}

// clang-format off
void add_trunk(Model& m) {
    add_piece(m, suit, hips, {{-0.13f, 0.05f, 0.06f}, {-0.04f, 0.165f, 0.11f}, {0.04f, 0.15f, 0.105f}});
    add_piece(m, trim, hips, {{0.02f, 0.162f, 0.116f}, {0.08f, 0.152f, 0.112f}});                   // Belt
    add_piece(m, glow, hips, {{0.025f, 0.035f, 0.012f, 0.115f}, {0.075f, 0.035f, 0.012f, 0.115f}}); // Buckle
    add_piece(m, suit, spine, {{-0.02f, 0.138f, 0.1f, 0, 0.45f}, {0.07f, 0.135f, 0.1f}, {0.18f, 0.145f, 0.1f}});
    add_piece(m, suit, chest, {{-0.02f, 0.146f, 0.106f, 0, 0.45f}, {0.09f, 0.185f, 0.13f, 0.008f},
                               {0.19f, 0.19f, 0.12f, 0.004f}, {0.25f, 0.12f, 0.08f}});
    add_piece(m, trim, chest, {{0.24f, 0.085f, 0.075f}, {0.31f, 0.06f, 0.06f}});                    // Collar
    add_piece(m, trim, chest, {{0.06f, 0.004f, 0.008f, 0.13f}, {0.135f, 0.065f, 0.014f, 0.13f},     // Badge
                               {0.185f, 0.03f, 0.01f, 0.122f}});
    add_piece(m, trim, chest, {{0.01f, 0.07f, 0.02f, -0.11f}, {0.05f, 0.1f, 0.03f, -0.12f},         // Pack
                               {0.17f, 0.1f, 0.03f, -0.118f}, {0.2f, 0.07f, 0.02f, -0.11f}});
}

void add_head(Model& m) {
    add_piece(m, suit, head, {{0.01f, 0.07f, 0.08f, 0.02f}, {0.08f, 0.13f, 0.135f, 0.01f}, {0.15f, 0.145f, 0.15f},
                              {0.24f, 0.142f, 0.148f}, {0.305f, 0.105f, 0.115f}, {0.34f, 0.05f, 0.06f}});
    add_piece(m, visor, head, {{0.1f, 0.1f, 0.07f, 0.085f}, {0.14f, 0.135f, 0.085f, 0.078f},
                               {0.215f, 0.135f, 0.085f, 0.078f}, {0.235f, 0.12f, 0.075f, 0.078f}});
    for (const float side : sides) {
        add_piece(m, glow, head, {{0.145f, 0.014f, 0.006f, 0.161f}, {0.16f, 0.02f, 0.008f, 0.161f},  // Eye
                                  {0.195f, 0.02f, 0.008f, 0.161f}, {0.205f, 0.014f, 0.006f, 0.161f}}, 0.047f * side);
        add_piece(m, trim, head, {{0.12f, 0.008f, 0.025f}, {0.145f, 0.016f, 0.045f}, {0.195f, 0.016f, 0.045f},  // Ear
                                  {0.22f, 0.008f, 0.025f}}, 0.145f * side);
    }
}

void add_arm(Model& m, int arm, float side) {
    add_piece(m, suit, arm, {{-0.09f, 0.066f, 0.07f}, {0, 0.074f, 0.078f}, {0.05f, 0.055f, 0.06f},
                             {0.068f, 0.025f, 0.03f}});                                             // Shoulder
    add_piece(m, suit, arm, {{-0.26f, 0.045f, 0.047f}, {-0.08f, 0.054f, 0.057f}});
    add_piece(m, trim, arm + 1, {{-0.04f, 0.035f, 0.035f}, {0, 0.049f, 0.051f}, {0.04f, 0.035f, 0.035f}});
    add_piece(m, suit, arm + 1, {{-0.18f, 0.05f, 0.052f}, {-0.09f, 0.056f, 0.058f}, {-0.02f, 0.045f, 0.047f}});
    add_piece(m, trim, arm + 1, {{-0.24f, 0.046f, 0.05f}, {-0.17f, 0.06f, 0.062f}});                // Cuff
    add_piece(m, trim, arm + 2, {{-0.135f, 0.02f, 0.035f}, {-0.1f, 0.036f, 0.054f}, {-0.04f, 0.038f, 0.055f},
                                 {0.01f, 0.03f, 0.036f}});
    add_piece(m, trim, arm + 2, {{-0.085f, 0.013f, 0.013f, 0.068f}, {-0.02f, 0.02f, 0.022f, 0.045f}}, -0.015f * side);
}

void add_leg(Model& m, int leg) {
    add_piece(m, suit, leg, {{-0.39f, 0.058f, 0.062f}, {-0.12f, 0.082f, 0.09f}, {0, 0.078f, 0.092f, 0, 0.2f},
                             {0.06f, 0.045f, 0.06f, 0, 0.45f}});
    add_piece(m, trim, leg + 1, {{-0.05f, 0.045f, 0.05f, 0.008f}, {0, 0.062f, 0.07f, 0.006f},
                                 {0.05f, 0.045f, 0.05f, 0.008f}});                                  // Knee
    add_piece(m, suit, leg + 1, {{-0.23f, 0.056f, 0.06f}, {-0.12f, 0.064f, 0.07f, -0.005f}, {-0.02f, 0.056f, 0.06f}});
    add_piece(m, trim, leg + 1, {{-0.41f, 0.052f, 0.056f}, {-0.26f, 0.064f, 0.068f}, {-0.21f, 0.072f, 0.076f}});
    add_piece(m, suit, leg + 2, {{-ankle_height, 0.064f, 0.135f, 0.055f}, {-0.078f, 0.066f, 0.137f, 0.055f}});  // Sole
    add_piece(m, trim, leg + 2, {{-0.078f, 0.062f, 0.132f, 0.055f}, {-0.03f, 0.06f, 0.12f, 0.048f},
                                 {0.015f, 0.05f, 0.06f, 0.002f}});
}
// clang-format on

}  // namespace

Model figure_model() {
    Model model;
    add_bones(model);
    model.materials = {{{0.9f, 0.9f, 0.9f, 1}},
                       {{0.1f, 0.11f, 0.14f, 1}},
                       {{0.015f, 0.02f, 0.03f, 1}},
                       {{1, 1, 1, 1}, {0.7f, 0.85f, 0.9f}}};
    model.meshes.emplace_back().primitives.resize(model.materials.size());
    for (const Paint paint : {suit, trim, visor, glow}) {
        model.meshes[0].primitives[paint].material = paint;
    }
    add_trunk(model);
    add_head(model);
    for (const int side : {0, 1}) {
        add_arm(model, arms[side], sides[side]);
        add_leg(model, legs[side]);
    }
    Skin& skin = model.skins.emplace_back();
    for (int bone = 0; bone < bone_count; ++bone) {
        skin.joints.push_back(bone);
        skin.inverse_binds.push_back(glm::inverse(model.nodes[bone].world));
    }
    model.scene = skin.joints;
    model.scene.push_back(bone_count);
    model.nodes.push_back({.name = "figure", .mesh = 0, .skin = 0});
    model.clips = figure_clips();
    return model;
}

}  // namespace spinneret::rigging
