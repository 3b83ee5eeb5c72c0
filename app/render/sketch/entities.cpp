// Props, terrain and characters.
#include <glm/gtc/color_space.hpp>
#include <numbers>

#include "render/matrices.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

Marking marking_of(const Entity& entity) {
    if (entity.no_claw || entity.no_weave) {
        return Marking::stripes;
    }
    switch (entity.role) {
        case Role::terrain: return entity.color ? Marking::none : Marking::stone_sides;
        case Role::weaveable: return entity.fixed ? Marking::bolts : Marking::panel;
        case Role::door: return Marking::bars;
        case Role::platform: return Marking::striped_border;
        case Role::plate: return Marking::panel;
        default: return Marking::none;
    }
}

/// The built-in figure takes the whole colour, a plain model most of it, and a textured one only a trace.
Look dressed(const Entity& entity, Color color) {
    const Model& model = *entity.rig->model;
    const float share = model.file.empty() || entity.color ? 1 : (model.images.empty() ? 0.7f : 0.2f);
    return {color, mixed(palette::white, color, share)};
}

Look look_now(const Subject& subject, std::size_t index) {
    const Entity& entity = subject.game.definition(index);
    if (entity.role == Role::player && entity.rig && !entity.color) {
        return dressed(entity, palette::of_seat(subject.seat_of(index).value_or(0)));
    }
    Look look = look_of(entity);
    if (entity.role == Role::plate && subject.view.entities[index].active) {
        look.color = palette::done;
        look.glow = 0.3f;
    }
    const auto holds_it = [&](const PlayerView& player) {
        const std::optional<std::size_t> held = player.hold ? subject.entity_of(player.hold->part) : std::nullopt;
        return held && subject.view.entities[*held].contraption == subject.view.entities[index].contraption;
    };
    look.wall = look.wall && !(entity.role == Role::weaveable && std::ranges::any_of(subject.view.players, holds_it));
    if (const float strain = subject.view.entities[index].strain; strain > 0) {
        const float red = eased((strain - 0.25f) / 0.75f);
        look.color = mixed(look.color, palette::strained, red);
        look.tint = mixed(look.tint, palette::strained, red);
        look.glow = 0.25f * red;
    }
    return look;
}

void add_lamps(const Entity& entity, const Pose& pose, const Look& look, DrawList& list) {
    for (const Light& lamp : entity.lights) {
        list.lamps.push_back(moved_by(matrix_of(pose), lamp));
    }
    if (entity.finish.light > 0) {
        const glm::vec3 watts = glm::convertSRGBToLinear(glm::vec3(look.color)) * entity.finish.light;
        list.lamps.push_back(
            {.strength = watts / (4 * std::numbers::pi_v<float>), .position = pose * center(entity.geometry->bounds)});
    }
}

/// Loose enough for any pose, and for a long weapon.
Box character_bounds(const Entity& entity, Vec3 position) {
    float size = entity.height;
    for (const LimbDef& limb : entity.rig->limbs) {
        size = std::max(size, 2 * (length(level(limb.rest.position)) + limb.half_length));
    }
    return box_around(position, 1.5f * size);
}

}  // namespace

Look look_of(const Entity& entity) {
    const Color usual =
        entity.role == Role::weaveable && entity.fixed ? palette::anchor : palette::of_role(entity.role);
    const Color color = entity.color ? Color(*entity.color, 1) : usual;
    if (entity.rig) {
        return dressed(entity, color);
    }
    Look look{color, entity.color ? color : palette::white};
    look.marking = marking_of(entity);
    look.finish = entity.finish;
    look.grid = entity.role == Role::terrain && entity.finish.emission == 0;
    look.wall = entity.role == Role::terrain || entity.role == Role::door || entity.role == Role::platform ||
                entity.role == Role::weaveable;
    look.glow = entity.role == Role::collectible ? 0.15f : 0;
    if (is_zone(entity.role) && entity.source.model.empty()) {
        // A player walks through these, so their own shapes are only hinted at.
        look.color.w = entity.role == Role::hazard ? 0.6f : 0.16f;
        look.glow = 0.7f;
    }
    return look;
}

void add_solids(const Entity& entity, const Pose& pose, const Look& look, std::vector<Solid>& solids) {
    const Source& source = entity.source;
    if (source.model.empty() && source.is_plain()) {
        // One shared mesh, so that a thousand boxes are one call.
        const Box& bounds = entity.geometry->bounds;
        solids.push_back(shape(source.box      ? Shape::cube
                               : source.sphere ? Shape::sphere
                                               : Shape::cylinder,
                               pose * Pose{center(bounds)}, bounds.max - bounds.min, look));
        solids.back().look.box = source.box.has_value();
        return;
    }
    const glm::mat4 placement = matrix_of(pose);
    for (const Visual& visual : entity.visuals) {
        solids.push_back({&visual.model, visual.mesh, placement * visual.transform, look});
    }
}

void add_character(const Entity& entity, std::span<const glm::mat4> nodes, const Look& look, DrawList& list) {
    const Rig& rig = *entity.rig;
    const Model& model = *rig.model;
    const Box bounds = character_bounds(entity, xyz(nodes[rig.limb_nodes.front()][3]));
    int last_skin = -1, first_joint = -1;
    for (const int index : model.scene) {
        const Node& node = model.nodes[index];
        if (node.mesh < 0) {
            continue;
        }
        if (node.skin >= 0 && node.skin != last_skin) {
            const Skin& skin = model.skins[node.skin];
            last_skin = node.skin;
            first_joint = skin.joints.empty() ? -1 : static_cast<int>(list.joints.size());
            for (std::size_t i = 0; i < skin.joints.size(); ++i) {
                list.joints.push_back(nodes[skin.joints[i]] * skin.inverse_binds[i]);
            }
        }
        list.solids.push_back({&rig.model, node.mesh, nodes[index], look, node.skin >= 0 ? first_joint : -1, bounds});
    }
}

void add_entities(const Subject& subject, std::span<const float> glows, Poser& poser, DrawList& list) {
    const std::vector<PlayerView>& players = subject.view.players;
    const PartId unseen = list.camera.in_head && subject.options.seat < players.size()
                              ? players[subject.options.seat].controlling
                              : PartId{};
    for (std::size_t i = 0; i < subject.entity_count(); ++i) {
        const EntityView& now = subject.view.entities[i];
        const Entity& entity = subject.game.definition(i);
        if (!now.exists || now.part == unseen) {
            continue;
        }
        Look look = look_now(subject, i);
        look.glow = std::max(look.glow, glows[i]);
        if (!entity.rig) {
            add_solids(entity, now.pose, look, list.solids);
            add_fittings(subject, i, list);
        } else if (list.strokes.can_see(padded(character_bounds(entity, now.pose.position), entity.height))) {
            add_character(entity, drawn_nodes(poser, *entity.rig, now), look, list);
        }
        add_marker(subject, i, list);
        add_lamps(entity, now.pose, look, list);
    }
}

}  // namespace spinneret::app
