#include "game/sheets.hpp"

#include <glm/matrix.hpp>
#include <utility>

#include "assets/transform.hpp"
#include "base/geometry.hpp"
#include "base/snapshot.hpp"
#include "game/view.hpp"

namespace spinneret {
namespace {

/// How far a web may move over an entity before the triangles near it are cut out again, m.
constexpr float drift = 0.5f;

template <class Number, class Item>
std::span<const Number> numbers_in(const std::vector<Item>& items) {
    return {reinterpret_cast<const Number*>(items.data()), items.size() * sizeof(Item) / sizeof(Number)};
}

std::array<float, 16> numbers_of(const glm::mat4& matrix) { return std::bit_cast<std::array<float, 16>>(matrix); }

void find_palette(const Skin& skin, std::span<const glm::mat4> nodes, std::vector<glm::mat4>& palette) {
    palette.resize(skin.joints.size());
    for (std::size_t i = 0; i < palette.size(); ++i) {
        palette[i] = nodes[skin.joints[i]] * skin.inverse_binds[i];
    }
}

/// Visits each primitive with its node, and its skin or -1.
template <class Visit>
void for_primitives(const Model& model, Visit visit) {
    for (const int index : model.scene) {
        const Node& node = model.nodes[index];
        for (std::size_t i = 0; node.mesh >= 0 && i < model.meshes[node.mesh].primitives.size(); ++i) {
            const Primitive& primitive = model.meshes[node.mesh].primitives[i];
            const bool skinned = node.skin >= 0 && !model.skins[node.skin].joints.empty() && !primitive.joints.empty();
            visit(primitive, index, skinned ? node.skin : -1);
        }
    }
}

}  // namespace

std::span<const glm::mat4> drawn_nodes(Poser& poser, const Rig& rig, const EntityView& entity) {
    // The bones between the limbs are stiff in a ragdoll. They come to life over the last of getting up.
    constexpr float waking = 0.1f;
    if (entity.limbs.size() != rig.limbs.size() || (!entity.ragdoll && entity.getting_up == 0)) {
        return poser.pose_nodes(rig, entity.animation, entity.pose, entity.posture);
    }
    const float share = eased((entity.getting_up - 1 + waking) / waking);
    return share > 0 ? poser.pose_nodes(rig, entity.animation, entity.limbs, entity.pose, share)
                     : poser.pose_nodes(rig, entity.animation, entity.limbs);
}

std::vector<Vec3> skin_of(const Model& model, std::span<const glm::mat4> nodes) {
    std::vector<Vec3> skin;
    std::vector<glm::mat4> palette;
    for_primitives(model, [&](const Primitive& primitive, int node, int skin_index) {
        skin_index >= 0 ? find_palette(model.skins[skin_index], nodes, palette) : void();
        for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
            glm::mat4 matrix = skin_index >= 0 ? glm::mat4(0) : nodes[node];
            for (int k = 0; skin_index >= 0 && k < 4; ++k) {
                matrix += palette[primitive.joints[i][k]] * primitive.weights[i][k];
            }
            skin.push_back(moved_by(matrix, primitive.positions[i]));
        }
    });
    return skin;
}

/// What comes to lie on a locked web is not under it, and nor is anyone who walks over one.
void DrawnSheet::find_what_is_under(const Game& game, const WebStatus& web, float reach) {
    const auto add = [&](PartId part) {
        if (const std::optional<std::size_t> entity = game.entity_of(part)) {
            under_.try_emplace(*entity);
        }
    };
    const std::optional<std::size_t> target = game.entity_of(web.target);
    const bool wrapped = web.hung_from || (target && game.definition(*target).rig && !game.entity(*target).ragdoll);
    if (web.blanket->locked == 0 || under_.empty()) {
        const FilterBy lying([&](PartId id) {
            const std::optional<std::size_t> entity = game.entity_of(id);
            return entity && (!game.definition(*entity).rig || game.entity(*entity).ragdoll);
        });
        std::array<PartId, 256> near;
        const std::size_t count =
            wrapped ? 0 : game.bodies().parts_in(box_around(web.blanket->frame.position, reach), lying, near);
        std::for_each_n(near.begin(), count, add);
    }
    PartId last = web.target;
    add(last);
    for (const BlanketJoint& joint : web.blanket->joints()) {
        std::exchange(last, joint.part) != joint.part ? add(last) : void();
    }
}

void DrawnSheet::cut_out(Under& under, Vec3 middle, float reach) {
    under.middle = middle;
    under.pieces.clear();
    for (const Visual& visual : under.definition->visuals) {
        const glm::mat4 into_mesh = glm::inverse(visual.transform);
        Box near = empty_box;
        for (int corner = 0; corner < 8; ++corner) {
            const auto side = [&](int bit) { return (corner & bit) != 0 ? reach + drift : -reach - drift; };
            near = grown(near, moved_by(into_mesh, middle + Vec3{side(1), side(2), side(4)}));
        }
        for (const Primitive& primitive : visual.model->meshes[visual.mesh].primitives) {
            Piece piece{&visual, &primitive};
            for (auto index = primitive.indices.begin(); index != primitive.indices.end(); index += 3) {
                const Vec3 a = primitive.positions[index[0]], b = primitive.positions[index[1]],
                           c = primitive.positions[index[2]];
                if (touches(near, grown(grown(Box{a, a}, b), c))) {
                    piece.indices.insert(piece.indices.end(), index, index + 3);
                }
            }
            if (!piece.indices.empty()) {
                under.pieces.push_back(std::move(piece));
            }
        }
    }
}

void DrawnSheet::add_character(Under& under, std::span<const glm::mat4> nodes) {
    const Model& model = *under.definition->rig->model;
    under.palettes.resize(model.skins.size());
    for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
        find_palette(model.skins[skin], nodes, under.palettes[skin]);
    }
    for_primitives(model, [&](const Primitive& primitive, int node, int skin) {
        DrawnMesh mesh{primitive.positions, primitive.indices, numbers_of(skin >= 0 ? glm::mat4(1) : nodes[node]),
                       true};
        if (skin >= 0) {
            mesh.joints = numbers_in<std::uint16_t>(primitive.joints);
            mesh.weights = numbers_in<float>(primitive.weights);
            mesh.palette = numbers_in<float>(under.palettes[skin]);
        }
        meshes_.push_back(mesh);
    });
}

bool DrawnSheet::has_changed(std::span<const EntityView> entities, const WebStatus& web, const WebTuning& tuning) {
    Hasher hasher;
    hasher.value(tuning.sheet_side);
    hasher.value(tuning.sheet_lift);
    hasher.mix(web.blanket->locked + 2 * web.id.value);
    for (const BlanketJoint& joint : web.blanket->joints()) {
        hasher.value(joint.pose.position);
    }
    bool animated = false;
    for (const auto& [index, under] : under_) {
        if (index >= entities.size()) {
            return true;
        }
        const EntityView& entity = entities[index];
        hasher.mix(entity.exists ? entity.part.value : 0);
        hasher.value(entity.pose);
        hasher.values(std::span(entity.limbs));
        animated = animated || (under.definition->rig && !entity.ragdoll);
    }
    // The sheet needs to see the same twice to know that things have stopped.
    const bool same = std::exchange(digest_, hasher.result()) == hasher.result();
    return !(std::exchange(was_same_, same) && same) || animated || web.blanket->locked == 0;
}

const Sheet& DrawnSheet::update(const Game& game, std::span<const EntityView> entities, const WebStatus& web,
                                Poser& poser) {
    const WebTuning& tuning = game.mechanics().tuning_of(web.actor).web;
    if (!has_changed(entities, web, tuning)) {
        return sheet_;
    }
    const float reach = 0.75f * tuning.size + 0.7f;
    find_what_is_under(game, web, reach);
    std::erase_if(under_,
                  [&](const auto& entry) { return entry.first >= entities.size() || !entities[entry.first].exists; });
    meshes_.clear();
    for (auto& [index, under] : under_) {
        const EntityView& entity = entities[index];
        const Vec3 middle = inverse(entity.pose) * web.blanket->frame.position;
        const bool fresh = std::exchange(under.definition, &game.definition(index)) != &game.definition(index);
        if (under.definition->rig) {
            add_character(under, drawn_nodes(poser, *under.definition->rig, entity));
        } else if (fresh || distance(middle, under.middle) > drift) {
            cut_out(under, middle, reach);
        }
        const bool caught = entity.part == web.target && web.target != web.surface;
        for (const Piece& piece : under.pieces) {
            meshes_.push_back({piece.primitive->positions, piece.indices,
                               numbers_of(matrix_of(entity.pose) * piece.visual->transform), caught});
        }
    }
    sheet_.update(*web.blanket, meshes_, tuning);
    return sheet_;
}

}  // namespace spinneret
