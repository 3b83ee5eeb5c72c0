// Fits a ragdoll to a model that JavaScript has loaded.
#include "assets/rig.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "assets/transform.hpp"
#include "capi/convert.hpp"
#include "glue.h"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

void add_node(Model& model, const SpnModelNode& given, BoneMap& bones) {
    const auto index = static_cast<int>(model.nodes.size());
    Node node{given.name, given.parent};
    node.local = {from_c(given.pose.position), from_c(given.pose).rotation, from_c(given.scale)};
    node.world = matrix_of(node.local);
    if (given.parent >= 0) {
        check_index(given.parent, model.nodes.size());
        node.world = model.nodes[given.parent].world * node.world;
        model.nodes[given.parent].children.push_back(index);
    }
    if (given.limb != nullptr) {
        bones[given.limb] = given.name;
    }
    model.nodes.push_back(std::move(node));
    model.scene.push_back(index);
}

void add_skin(Model& model, const SpnModelMesh& given, Primitive& primitive) {
    const SpnDrawnMesh& mesh = given.mesh;
    model.nodes[given.node].skin = static_cast<int>(model.skins.size());
    Skin& skin = model.skins.emplace_back();
    for (uint32_t i = 0; i < mesh.joint_count; ++i) {
        check_index(given.joint_nodes[i], model.nodes.size());
        skin.joints.push_back(static_cast<int>(given.joint_nodes[i]));
        skin.inverse_binds.push_back(glm::make_mat4(&mesh.palette[16 * i]));
    }
    for (uint32_t i = 0; i < mesh.position_count; ++i) {
        primitive.weights.push_back(glm::make_vec4(&mesh.weights[4 * i]));
        std::copy_n(&mesh.joints[4 * i], 4, primitive.joints.emplace_back().begin());
        if (std::ranges::max(primitive.joints.back()) >= mesh.joint_count) {
            refuse("a vertex", "is skinned to a bone that its skeleton does not have");
        }
    }
}

void add_mesh(Model& model, const SpnModelMesh& given) {
    const SpnDrawnMesh& mesh = given.mesh;
    check_index(given.node, model.nodes.size());
    model.nodes[given.node].mesh = static_cast<int>(model.meshes.size());
    Primitive& primitive = model.meshes.emplace_back().primitives.emplace_back();
    for (const SpnVec3& position : array_of(mesh.positions, mesh.position_count, "positions")) {
        primitive.positions.push_back(from_c(position));
    }
    primitive.indices.assign(mesh.indices, mesh.indices + mesh.index_count);
    if (mesh.index_count > 0 && std::ranges::max(primitive.indices) >= mesh.position_count) {
        refuse("a triangle", "names a vertex that its mesh does not have");
    }
    if (mesh.joint_count > 0) {
        add_skin(model, given, primitive);
    }
}

void add_clip(Model& model, const SpnModelClip& given) {
    Clip& clip = model.clips.emplace_back(Clip{given.name});
    for (const SpnModelTrack& track : array_of(given.tracks, given.track_count, "tracks")) {
        check_index(track.node, model.nodes.size());
        check_index(0, track.key_count);
        Channel channel{static_cast<int>(track.node), static_cast<Channel::Path>(track.path)};
        channel.times.assign(track.times, track.times + track.key_count);
        for (uint32_t key = 0; key < track.key_count; ++key) {
            channel.values.push_back(glm::make_vec4(&track.values[4 * key]));
        }
        clip.duration = std::max(clip.duration, channel.times.back());
        clip.channels.push_back(std::move(channel));
    }
}

std::shared_ptr<const Rig> fit(const SpnModelDef& def) {
    const auto model = std::make_shared<Model>(Model{def.name});
    BoneMap bones;
    for (const SpnModelNode& node : array_of(def.nodes, def.node_count, "nodes")) {
        add_node(*model, node, bones);
    }
    for (const SpnModelMesh& mesh : array_of(def.meshes, def.mesh_count, "meshes")) {
        add_mesh(*model, mesh);
    }
    for (const SpnModelClip& clip : array_of(def.clips, def.clip_count, "clips")) {
        add_clip(*model, clip);
    }
    Rig rig = *fit_rig(model, def.height, def.mass, bones);
    rig.model = nullptr;
    return std::make_shared<const Rig>(std::move(rig));
}

}  // namespace

SpnStatus spn_js_fit_rig(const SpnModelDef* def, SpnRig* rig) {
    static std::shared_ptr<const Rig> last;
    static std::vector<SpnRigLimb> limbs;
    return guarded(__func__, [&] {
        last = fit(need(def, "def"));
        limbs.clear();
        for (const LimbDef& limb : last->limbs) {
            const std::size_t i = limbs.size();
            limbs.push_back({last->limb_names[i].c_str(), static_cast<uint32_t>(last->limb_nodes[i]), limb.parent,
                             to_c(limb.rest), limb.radius, limb.half_length, limb.mass, to_c(limb.pivot),
                             to_c(limb.twist_axis), to_c(limb.bend_axis), to_c(Pose{{}, limb.middle}).rotation,
                             limb.bend, limb.side, limb.twist});
        }
        need(rig, "rig") = {{},
                            last->height,
                            static_cast<uint32_t>(limbs.size()),
                            static_cast<uint32_t>(last->chest),
                            static_cast<uint32_t>(last->forearms[0]),
                            static_cast<uint32_t>(last->forearms[1]),
                            limbs.data(),
                            last->carriers.data(),
                            last->clips.data(),
                            last->build.c_str(),
                            last->facing.c_str()};
        std::copy_n(glm::value_ptr(last->to_character), 16, rig->to_character);
    });
}
