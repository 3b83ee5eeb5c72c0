// A Bullet world that the library owns.
#pragma once

#include <deque>
#include <map>

#include "physics/ballast.hpp"
#include "physics/bullet/adapter.hpp"
#include "physics/bullet/shapes.hpp"
#include "physics/bullet/world.hpp"
#include "physics/hold_back.hpp"
#include "physics/recorded_simulation.hpp"

namespace spinneret {

class BulletSimulation final : public RecordedSimulation, Articulation::Terrain {
public:
    explicit BulletSimulation(const SimulationDef& def);
    ~BulletSimulation() override;

    [[nodiscard]] std::string_view name() const override { return "bullet"; }
    [[nodiscard]] bool is_exact() const override { return false; }
    [[nodiscard]] const Queries& queries() const override { return physics_; }
    [[nodiscard]] Bodies& bodies() override { return physics_; }
    [[nodiscard]] Links& links() override { return physics_; }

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
    struct Body {
        BodyRecord record;
        bullet::Shape capsule;  ///< Of a character.
        std::unique_ptr<btRigidBody> rigid;
        std::unique_ptr<btTypedConstraint> joint;  ///< To a limb's parent.
    };

    struct Character {
        CharacterDef def;
        CharacterPose pose;
    };

    [[nodiscard]] BodyRecord record(PartId part) const override;
    void make_limb_shapes(std::span<const LimbDef> limbs) override;
    void create_body(PartId part, const BodyRecord& record, const Pose& pose) override;
    void destroy_body(PartId part) override;
    void make_dynamic(PartId part) override;
    void add_joint(const Limb& limb) override;

    [[nodiscard]] const bullet::Shape& shape_of(const Body& body) const;

    void enter_world(Body& body);
    void apply_damping(Body& body) const;

    void stand(PartId part, const CharacterPose& pose);
    /// Plays the step, with ballast in what bears a heavy load.
    void advance();
    std::optional<HeldBack> judge(const btRigidBody& body, PropMove move);
    std::optional<Pose> hold_back(void* handle, const Pose& start, const Pose& end) override;
    [[nodiscard]] Pose start_of(const void* handle, const Pose& last) const override;
    void clear();

    SimulationDef def_;
    Environment environment_;
    std::deque<bullet::Shape> shapes_;
    std::deque<std::deque<bullet::Shape>> limb_shapes_;  ///< By ragdoll type.
    std::unique_ptr<bullet::OwnedWorld> world_;
    BulletPhysics physics_;
    BulletPhysics::Impl& adapter_;
    Ballast ballast_;
    std::vector<std::pair<btRigidBody*, PropMove>> moves_;  ///< Of the props, in the last tick.
    std::map<PartId, Body> bodies_;
    std::map<PartId, Character> characters_;
};

}  // namespace spinneret
