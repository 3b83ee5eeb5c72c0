// A whole physics world, owned by the library. Only the game layer uses this.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/snapshot.hpp"
#include "physics/collider.hpp"
#include "spinneret/backend.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

/// Shapes and ragdoll layouts are never changed or removed, and are not part of a snapshot.
using ShapeId = Id<struct ShapeTag>;
using RagdollType = Id<struct RagdollTag>;

struct Environment {
    float gravity = 9.81f;      ///< Downward, m/s^2.
    float damping = 0.05f;      ///< Of every body's velocity, 1/s.
    float rolling_damping = 3;  ///< Of a ball's angular velocity, 1/s. It stands in for rolling friction.
    friend constexpr bool operator==(const Environment&, const Environment&) = default;
};

struct SimulationDef {
    std::uint32_t max_parts = 16384;  ///< The caller numbers parts from 1 to this.
    int threads = 1;
    float tick_seconds = 1.0f / 60;
    std::uint32_t dynamic_bodies = 0;  ///< How many to expect. There is room for all of them to touch.
};

enum class Mobility : std::uint32_t { fixed, kinematic, dynamic };

struct BodyDef {
    ShapeId shape;
    Mobility mobility = Mobility::fixed;
    Pose pose;
    float mass = 1;
    float friction = 0.6f;
    float restitution = 0;
    float gravity_factor = 1;
    CollisionFilter filter;
};

struct CharacterDef {
    Vec3 feet;
    float radius = 0.3f;
    float height = 1.8f;
    float mass = 70;
    /// 0 for a character whose capsule is a body under its own id. Otherwise its body is this many limbs, from its
    /// id on, and only it knows of the capsule.
    std::uint32_t limbs = 0;
};

struct CharacterMove {
    Vec3 velocity;
    float step_height = 0;           ///< Above 0 it climbs steps and keeps to the floor.
    std::span<const PartId> ignore;  ///< With their clusters.
};

struct CharacterPose {
    Vec3 feet;
    PartId ground;  ///< Null in the air and on slopes too steep to stand on.
};

class Simulation {
public:
    virtual ~Simulation() = default;

    /// The engine's, as `--physics` takes it.
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Whether the same steps give the same bits after a restore, and on another machine.
    [[nodiscard]] virtual bool is_exact() const = 0;

    [[nodiscard]] virtual const Queries& queries() const = 0;
    [[nodiscard]] virtual Bodies& bodies() = 0;
    [[nodiscard]] virtual Links& links() = 0;

    /// Null if no collider has any extent.
    virtual ShapeId add_shape(std::span<const Collider> colliders) = 0;
    virtual RagdollType add_ragdoll_type(std::span<const LimbDef> limbs) = 0;

    virtual void add_body(PartId part, const BodyDef& def) = 0;
    /// Adds kinematic limbs at `poses`, with ids from `first` on.
    virtual void add_limbs(PartId first, RagdollType type, std::span<const Pose> poses) = 0;
    /// Makes them dynamic and joins them. They keep their velocities.
    virtual void make_ragdoll(PartId first) = 0;
    /// Removes a body that is in no cluster, or all limbs from their first, and wakes what was near.
    virtual void remove_body(PartId part) = 0;
    /// Gives a kinematic body the velocity that takes it there in the next step.
    virtual void move_kinematic(PartId part, const Pose& pose) = 0;

    virtual void add_character(PartId part, const CharacterDef& def) = 0;
    virtual void remove_character(PartId part) = 0;
    /// Moves it through one tick, with collision.
    virtual void move_character(PartId part, const CharacterMove& move) = 0;
    virtual void place_character(PartId part, Vec3 feet) = 0;
    [[nodiscard]] virtual CharacterPose character(PartId part) const = 0;

    /// Call once when the level is in.
    virtual void finish_loading() = 0;
    /// Of the steps and moves from now on. It must be above 0.
    virtual void set_tick_seconds(float seconds) = 0;
    /// For all bodies, from now on. It wakes nothing, and is not part of a snapshot: set it before a restore.
    virtual void set_environment(const Environment& environment) = 0;
    /// False if there was no room for some contacts, which were then left out.
    virtual bool step() = 0;

    virtual void save(SnapshotWriter& out) const = 0;
    /// The bytes must come whole from `save`, on a simulation with the same shapes and ragdoll types.
    virtual bool restore(SnapshotReader& in) = 0;
};

}  // namespace spinneret
