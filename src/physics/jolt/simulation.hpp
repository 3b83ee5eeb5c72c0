// A Jolt world that the library owns. Its records say what exists, since Jolt's own snapshots do not.
#pragma once

#include "physics/jolt/adapter.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>

#include "physics/ballast.hpp"
#include "physics/jolt/ordered_broad_phase.hpp"
#include "physics/jolt/shapes.hpp"
#include "physics/jolt/terrain_guard.hpp"
#include "physics/recorded_simulation.hpp"

namespace spinneret {

inline constexpr JPH::ObjectLayer still_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

class JoltSimulation final : public RecordedSimulation {
public:
    explicit JoltSimulation(const SimulationDef& def);
    ~JoltSimulation() override;

    [[nodiscard]] std::string_view name() const override { return "jolt"; }
    [[nodiscard]] bool is_exact() const override { return true; }
    [[nodiscard]] const Queries& queries() const override { return physics_; }
    [[nodiscard]] Bodies& bodies() override { return physics_; }
    [[nodiscard]] Links& links() override { return physics_; }

    [[nodiscard]] JPH::PhysicsSystem& system() { return *system_; }
    [[nodiscard]] JoltAdapter& adapter() { return adapter_; }

    ShapeId add_shape(std::span<const Collider> colliders) override;
    void move_kinematic(PartId part, const Pose& pose) override;

    void add_character(PartId part, const CharacterDef& def) override;
    void remove_character(PartId part) override;
    void move_character(PartId part, const CharacterMove& move) override;
    void place_character(PartId part, Vec3 feet) override;
    [[nodiscard]] CharacterPose character(PartId part) const override;

    void finish_loading() override;
    void set_tick_seconds(float seconds) override { def_.tick_seconds = seconds; }
    void set_environment(const Environment& environment) override;
    bool step() override;
    void save(SnapshotWriter& out) const override;
    bool restore(SnapshotReader& in) override;

private:
    struct CharacterRecord {
        PartId part;
        CharacterDef def;
        PartId ground;
    };

    struct Character {
        CharacterRecord record;
        JPH::Ref<JPH::CharacterVirtual> mover;
    };

    /// The mass that a body has when it bears no ballast.
    struct OwnMass {
        JPH::MotionProperties* motion = nullptr;
        float inverse_mass = 0;
        JPH::Vec3 inverse_inertia;
    };
    class Obstacles;

    [[nodiscard]] BodyRecord record(PartId part) const override;
    void make_limb_shapes(std::span<const LimbDef> limbs) override;
    void create_body(PartId part, const BodyRecord& record, const Pose& pose) override;
    void destroy_body(PartId part) override;
    void make_dynamic(PartId part) override;
    void add_joint(const Limb& limb) override;

    void set_limb_mobility(PartId part, Mobility mobility);

    void add_ballast();
    void remove_joint(PartId part);
    bool restore_bodies(SnapshotReader& in);

    Character make_character(const CharacterRecord& record);
    Character* find_character(PartId part);
    void note_ground(Character& character);
    void restore_characters(SnapshotReader& in);

    SimulationDef def_;
    Environment environment_;
    std::unique_ptr<JPH::PhysicsSystem> system_;
    JoltPhysics physics_;
    JoltAdapter& adapter_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    std::vector<JPH::RefConst<JPH::Shape>> shapes_;
    std::vector<RagdollLayout> ragdolls_;
    // By part, from id 1 up to the highest so far.
    std::vector<BodyRecord> records_;
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> joints_;
    std::vector<Character> characters_;  ///< In order of id.
    std::vector<BodyRecord> wanted_;     ///< Work space of a restore.
    Ballast ballast_;
    std::vector<OwnMass> own_masses_;  ///< For one step.
    TerrainGuard guard_;
    OrderedBroadPhase ordered_;
};

}  // namespace spinneret
