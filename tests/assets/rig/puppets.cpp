#include "assets/rig/puppets.hpp"

#include <algorithm>
#include <stdexcept>

#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret::test {
namespace {

Primitive tube(Vec3 from, Vec3 to, float width, float depth) {
    const Quat turn = rotation_between(up, normalized(to - from));
    Primitive primitive;
    for (const Vec3 end : {from, to}) {
        for (const Vec3 out : {Vec3{width, 0, 0}, Vec3{0, 0, -depth}, Vec3{-width, 0, 0}, Vec3{0, 0, depth}}) {
            primitive.positions.push_back(end + turn * out);
        }
    }
    primitive.indices = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
    for (std::uint32_t k = 0; k < 4; ++k) {
        const std::uint32_t next = (k + 1) % 4;
        primitive.indices.insert(primitive.indices.end(), {k, next, next + 4, k, next + 4, k + 4});
    }
    return primitive;
}

}  // namespace

Puppet::Puppet() {
    model_.file = "puppet.glb";
    model_.nodes = {{.name = "armature"}, {.name = "skin", .mesh = 0, .skin = 0}};
    model_.scene = {0, 1};
    model_.meshes.emplace_back();
    model_.skins.emplace_back();
}

int Puppet::node(const std::string& name) const {
    const auto found = std::ranges::find(model_.nodes, name, &Node::name);
    if (found == model_.nodes.end()) {
        throw std::logic_error("no node " + name);
    }
    return static_cast<int>(found - model_.nodes.begin());
}

int Puppet::add_node(const std::string& name, const std::string& parent, Vec3 at) {
    const int above = node(parent);
    const int index = static_cast<int>(model_.nodes.size());
    // Any odd turn, since tools agree on no axis for bones.
    const Pose pose{at, rotation_about(normalized(Vec3{1, 2, 3}), 47.0f * static_cast<float>(index))};
    const Pose local = inverse(rigging::pose_of(model_.nodes[above].world)) * pose;
    model_.nodes.push_back({name, above, {}, {local.position, local.rotation}, matrix_of(pose)});
    model_.nodes[above].children.push_back(index);
    model_.scene.push_back(index);
    return index;
}

void Puppet::bone(const std::string& name, const std::string& parent, Vec3 from, Vec3 to, float width, float depth) {
    Skin& skin = model_.skins[0];
    const auto joint = static_cast<std::uint16_t>(skin.joints.size());
    skin.joints.push_back(add_node(name, parent, from));
    skin.inverse_binds.push_back(matrix_of(inverse(rigging::pose_of(model_.nodes.back().world))));
    if (width > 0) {
        Primitive& part = model_.meshes[0].primitives.emplace_back(tube(from, to, width, depth > 0 ? depth : width));
        part.joints.assign(part.positions.size(), {joint, 0, 0, 0});
        part.weights.assign(part.positions.size(), {1, 0, 0, 0});
    }
}

void Puppet::attach(const std::string& name, const std::string& parent, Vec3 from, Vec3 to, float width) {
    Node& holder = model_.nodes[add_node(name, parent, from)];
    holder.mesh = static_cast<int>(model_.meshes.size());
    const Pose inward = inverse(rigging::pose_of(holder.world));
    model_.meshes.push_back({{tube(inward * from, inward * to, width, width)}});
}

void Puppet::clip(const std::string& name, const std::string& bone, Quat turn, Vec3 shift) {
    const int index = node(bone);
    const Transform& rest = model_.nodes[index].local;
    const Quat above = rigging::pose_of(model_.nodes[model_.nodes[index].parent].world).rotation;
    const Quat a = rest.rotation;
    const Quat b = inverse(above) * turn * above * a;
    const Vec3 end = rest.translation + inverse(above) * shift;
    const Channel turning{index, Channel::Path::rotation, false, {0, 1}, {{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}}};
    const Channel shifting{index,
                           Channel::Path::translation,
                           false,
                           {0, 1},
                           {rigging::column(rest.translation, 0), rigging::column(end, 0)}};
    model_.clips.push_back({name, 1, {turning, shifting}});
}

std::shared_ptr<Model> Puppet::model(const Transform& placing) const {
    auto model = std::make_shared<Model>(model_);
    model->nodes[0].local = placing;
    for (Node& each : model->nodes) {
        each.world = (each.parent < 0 ? glm::mat4{1} : model->nodes[each.parent].world) * matrix_of(each.local);
    }
    return model;
}

Puppet mixamo_puppet(float droop) {
    Puppet p;
    p.bone("Hips", "armature", {0, 1, 0}, {0, 0.88f, 0}, 0.16f, 0.12f);
    p.bone("Spine", "Hips", {0, 1.05f, 0}, {0, 1.17f, 0}, 0.14f, 0.11f);
    p.bone("Spine1", "Spine", {0, 1.17f, 0}, {0, 1.3f, 0}, 0.15f, 0.12f);
    p.bone("Spine2", "Spine1", {0, 1.3f, 0}, {0, 1.48f, 0}, 0.17f, 0.13f);
    p.bone("Neck", "Spine2", {0, 1.5f, 0}, {0, 1.58f, 0}, 0.05f);
    p.bone("Head", "Neck", {0, 1.58f, 0}, {0, 1.8f, 0}, 0.1f);
    p.bone("HeadTop_End", "Head", {0, 1.8f, 0});
    for (const float x : {1.0f, -1.0f}) {
        const std::string s = x > 0 ? "Left" : "Right";
        const Vec3 shoulder{0.18f * x, 1.44f, 0};
        const Vec3 out = rotation_about({0, 0, -x}, droop) * Vec3{x, 0, 0};
        p.bone(s + "Shoulder", "Spine2", {0.06f * x, 1.44f, 0}, shoulder, 0.05f);
        p.bone(s + "Arm", s + "Shoulder", shoulder, shoulder + out * 0.28f, 0.055f);
        p.bone(s + "ForeArm", s + "Arm", shoulder + out * 0.28f, shoulder + out * 0.54f, 0.045f);
        p.bone(s + "Hand", s + "ForeArm", shoulder + out * 0.54f, shoulder + out * 0.63f, 0.04f);
        p.bone(s + "HandIndex1", s + "Hand", shoulder + out * 0.63f, shoulder + out * 0.72f, 0.015f);
        p.bone(s + "UpLeg", "Hips", {0.09f * x, 0.93f, 0}, {0.09f * x, 0.52f, 0}, 0.08f);
        p.bone(s + "Leg", s + "UpLeg", {0.09f * x, 0.52f, 0}, {0.09f * x, 0.1f, 0}, 0.06f);
        p.bone(s + "Foot", s + "Leg", {0.09f * x, 0.1f, 0}, {0.09f * x, 0.04f, 0.12f}, 0.045f);
        p.bone(s + "ToeBase", s + "Foot", {0.09f * x, 0.04f, 0.12f}, {0.09f * x, 0.04f, 0.2f}, 0.04f);
    }
    return p;
}

Puppet rigify_puppet() {
    Puppet p;
    p.bone("root", "armature", {});
    p.bone("torso", "root", {0, 1, 0});
    p.bone("ORG-spine", "torso", {0, 0.92f, 0});
    p.bone("ORG-spine.003", "ORG-spine", {0, 1.33f, 0});
    const std::array<float, 8> heights{0.9f, 1.05f, 1.18f, 1.33f, 1.5f, 1.55f, 1.6f, 1.8f};
    const std::array<float, 7> widths{0.16f, 0.14f, 0.15f, 0.17f, 0.05f, 0.05f, 0.1f};
    std::string last = "root";
    for (std::size_t i = 0; i < widths.size(); ++i) {
        const std::string name = "DEF-spine.00" + std::to_string(i);
        p.bone(name, last, up * heights[i], up * heights[i + 1], widths[i], std::min(widths[i], 0.12f));
        last = name;
    }
    for (const float x : {1.0f, -1.0f}) {
        const std::string s = x > 0 ? ".L" : ".R";
        const auto chain = [&](const std::string& name, Vec3 from, Vec3 to, float width) {
            const std::string first = std::string("DEF-").append(name).append(s);
            p.bone(first, last, from, lerp(from, to, 0.5f), width);
            p.bone(first + ".001", first, lerp(from, to, 0.5f), to, width);
            last = first + ".001";
        };
        p.bone(last = "ORG-shoulder" + s, "ORG-spine.003", {0.02f * x, 1.46f, 0.05f});
        p.bone("DEF-shoulder" + s, last, {0.02f * x, 1.46f, 0.05f}, {0.17f * x, 1.46f, 0}, 0.04f);
        p.bone("DEF-breast" + s, "ORG-spine.003", {0.1f * x, 1.35f, 0.04f}, {0.1f * x, 1.35f, 0.13f}, 0.05f);
        chain("upper_arm", {0.18f * x, 1.44f, -0.02f}, {0.41f * x, 1.32f, -0.08f}, 0.055f);
        chain("forearm", {0.41f * x, 1.32f, -0.08f}, {0.61f * x, 1.19f, -0.04f}, 0.045f);
        p.bone("DEF-hand" + s, last, {0.61f * x, 1.19f, -0.04f}, {0.75f * x, 1.1f, -0.02f}, 0.035f);
        p.bone("DEF-pelvis" + s, last = "ORG-spine", {0, 0.92f, 0}, {0.1f * x, 1.04f, 0.04f}, 0.04f);
        chain("thigh", {0.09f * x, 0.97f, 0}, {0.09f * x, 0.5f, 0.03f}, 0.08f);
        chain("shin", {0.09f * x, 0.5f, 0.03f}, {0.09f * x, 0.08f, -0.01f}, 0.06f);
        p.bone("DEF-foot" + s, last, {0.09f * x, 0.08f, -0.01f}, {0.09f * x, 0.04f, 0.18f}, 0.04f);
        p.bone("hand_ik" + s, "root", {0.61f * x, 1.19f, 0});
        p.bone("knee_target" + s, "root", {0.09f * x, 0.5f, 0.9f});
    }
    return p;
}

Puppet game_engine_puppet() {
    Puppet p;
    p.bone("root", "armature", {});
    p.bone("pelvis", "root", {0, 0.9f, 0}, {0, 1.15f, 0}, 0.15f, 0.12f);
    p.bone("torso", "pelvis", {0, 1.15f, 0}, {0, 1.5f, 0}, 0.17f, 0.13f);
    p.bone("head", "torso", {0, 1.53f, 0});
    p.attach("skull", "head", {0, 1.53f, 0}, {0, 1.8f, 0}, 0.11f);
    for (const float x : {1.0f, -1.0f}) {
        const std::string s = x > 0 ? "_l" : "_r";
        p.bone("upperarm" + s, "torso", {0.19f * x, 1.44f, 0}, {0.25f * x, 1.38f, 0}, 0.055f);
        p.bone("upperarm_twist" + s, "upperarm" + s, {0.25f * x, 1.38f, 0}, {0.39f * x, 1.24f, 0}, 0.055f);
        p.bone("lowerarm" + s, "upperarm" + s, {0.39f * x, 1.24f, 0}, {0.47f * x, 1.16f, 0.04f}, 0.045f);
        p.bone("lowerarm_twist" + s, "lowerarm" + s, {0.47f * x, 1.16f, 0.04f}, {0.55f * x, 1.08f, 0.08f}, 0.04f);
        p.bone("hand" + s, "lowerarm" + s, {0.55f * x, 1.08f, 0.08f}, {0.66f * x, 0.97f, 0.13f}, 0.04f);
        p.bone("thigh" + s, "pelvis", {0.1f * x, 0.92f, 0}, {0.11f * x, 0.8f, 0}, 0.08f);
        p.bone("thigh_twist" + s, "thigh" + s, {0.11f * x, 0.8f, 0}, {0.13f * x, 0.5f, 0}, 0.08f);
        p.bone("calf" + s, "thigh" + s, {0.13f * x, 0.5f, 0}, {0.16f * x, 0.08f, 0}, 0.06f);
        p.bone("foot" + s, "root", {0.16f * x, 0.05f, -0.04f}, {0.16f * x, 0.05f, 0.2f}, 0.05f);
    }
    return p;
}

Puppet legged_puppet(int pairs, int leg_bones) {
    Puppet puppet;
    const float height = pairs > 0 ? 0.6f : 0.12f, splay = pairs > 2 ? 0.5f : 0;
    const auto spine = [](int i) { return i < 0 ? std::string("armature") : "spine" + std::to_string(i); };
    const auto along = [&](int i) { return Vec3{0, height, 0.2f * static_cast<float>(i) - 0.6f}; };
    for (int i = 0; i < 7; ++i) {
        puppet.bone(spine(i), spine(i - 1), along(i), along(i + 1), 0.12f);
    }
    for (int leg = 0; leg < 2 * pairs; ++leg) {
        const int at = 5 * (leg / 2) / std::max(pairs - 1, 1);
        const float side = leg % 2 == 0 ? 1 : -1;
        const Vec3 hip = along(at) + Vec3{0.1f * side, 0, 0}, foot{(0.1f + splay) * side, 0, hip.z};
        std::string parent = spine(at);
        for (int i = 0; i < leg_bones; ++i) {
            const std::string name = "leg" + std::to_string(10 * leg + i);
            const auto point = [&](int joint) {
                return lerp(hip, foot, static_cast<float>(joint) / static_cast<float>(leg_bones));
            };
            puppet.bone(name, parent, point(i), point(i + 1), 0.05f);
            parent = name;
        }
    }
    return puppet;
}

}  // namespace spinneret::test
