// What the parts of a frame are sketched from, and the functions that sketch them.
#pragma once

#include <algorithm>

#include "render/renderer.hpp"
#include "render/sketch/draw_list.hpp"

namespace spinneret::app {

struct Subject {
    const Game& game;
    const View& view;
    const DrawOptions& options;
    float time = 0;  ///< s. It comes from the tick, so that a paused game stands still.

    /// A game that has been rolled back may have fewer entities than an older view of it.
    [[nodiscard]] std::size_t entity_count() const { return std::min(view.entities.size(), game.entity_count()); }

    [[nodiscard]] std::optional<std::size_t> entity_of(PartId part) const {
        const std::optional<std::size_t> entity = part ? game.entity_of(part) : std::nullopt;
        return entity && *entity < entity_count() && view.entities[*entity].exists ? entity : std::nullopt;
    }

    /// Calls `visit` with the entity of the part, and with the others of its contraption.
    template <class Visit>
    void each_in_contraption(PartId part, Visit visit) const {
        const std::optional<std::size_t> named = entity_of(part);
        const PartId whole = named ? view.entities[*named].contraption : PartId{};
        for (std::size_t i = 0; named && i < entity_count(); ++i) {
            if (i == *named || (whole && view.entities[i].exists && view.entities[i].contraption == whole)) {
                visit(i);
            }
        }
    }

    /// Of its bounds.
    [[nodiscard]] Vec3 middle_of(std::size_t entity) const {
        const Box& bounds = game.definition(entity).geometry->bounds;
        return view.entities[entity].pose * lerp(bounds.min, bounds.max, 0.5f);
    }

    [[nodiscard]] std::optional<std::size_t> seat_of(std::size_t entity) const {
        const std::span<const std::size_t> seats = game.players();
        const auto found = std::find(seats.begin(), seats.end(), entity);
        return found != seats.end() ? std::optional<std::size_t>(found - seats.begin()) : std::nullopt;
    }
};

// entities.cpp

Look look_of(const Entity& entity);
/// The meshes of anything but a character.
void add_solids(const Entity& entity, const Pose& pose, const Look& look, std::vector<Solid>& solids);
/// `nodes` come from a `Poser`.
void add_character(const Entity& entity, std::span<const glm::mat4> nodes, const Look& look, DrawList& list);
/// `glows` has one element for each entity.
void add_entities(const Subject& subject, std::span<const float> glows, Poser& poser, DrawList& list);

// markers.cpp

/// What shows an entity's role and state, besides its meshes.
void add_marker(const Subject& subject, std::size_t entity, DrawList& list);

// guards.cpp

/// Its cone of sight, and a sign of its state over its head.
void add_guard_signs(const Subject& subject, std::size_t entity, DrawList& list);

// weave_aids.cpp

void add_weave_beam(const Subject& subject, const PlayerView& player, DrawList& list);
void add_weave_aids(const Subject& subject, const PlayerView& player, DrawList& list);

// contraptions.cpp
/// A wheel's spokes, a fan's blades and the joints that a loose part would make.
void add_fittings(const Subject& subject, std::size_t entity, DrawList& list);
void add_joints(const Subject& subject, DrawList& list);
/// Shows which way a joint that is about to be made will move.
void add_joint_axis(const Ghost& ghost, DrawList& list);

// claw_arm.cpp

/// The fingers reach along the frame's +Y. `open` is from 0 to 1.
void add_claw_head(const Pose& frame, float open, float scale, DrawList& list);
void add_claw_arm(const Subject& subject, const PlayerView& player, DrawList& list);
void add_claw_marker(const Subject& subject, const PlayerView& player, DrawList& list);

// lines.cpp

void add_lines(const Subject& subject, DrawList& list);
void add_line_marker(const Subject& subject, const PlayerView& player, DrawList& list);

// debug_views.cpp

/// At rest, if it is a character.
void add_colliders(const Entity& entity, const Pose& pose, DrawList& list);
void add_snap_points(const Entity& entity, const Pose& pose, DrawList& list);
void add_debug_views(const Subject& subject, DrawList& list);

}  // namespace spinneret::app
