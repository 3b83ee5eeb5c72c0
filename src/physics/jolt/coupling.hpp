// Keeps the bodies of a cluster's members in a borrowed world, and makes them one with its compound.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Constraints/Constraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <vector>

namespace spinneret {

/// Each dynamic member is a follower. In every iteration of the solver, whatever has changed a follower's velocity
/// (gravity, damping, an impulse, a constraint of the host's) goes to the compound as an impulse, and the follower is
/// given the compound's motion. So the host's constraints stay on the bodies that they were made for. The followers are
/// in the compound's island, and sleep and wake with it.
class Coupling final : public JPH::Constraint {
public:
    Coupling(JPH::PhysicsSystem& system, JPH::Body& compound, std::span<const Member> members, std::uint32_t priority);

    /// Between steps: passes on what the host has done to the followers, and then `lead`s them.
    void catch_up();
    /// Between steps: gives the followers the compound's pose and velocity.
    void lead();
    /// The mean of the followers' gravity factors, by mass.
    [[nodiscard]] float gravity_factor() const;

    [[nodiscard]] JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User4; }
    [[nodiscard]] bool IsActive() const override;
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& builder, JPH::BodyManager& manager) override;
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const override;
    void SetupVelocityConstraint(float /*dt*/) override {}
    void WarmStartVelocityConstraint(float ratio) override;
    bool SolveVelocityConstraint(float dt) override;
    bool SolvePositionConstraint(float dt, float baumgarte) override;
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*moved*/) override {}
    void ResetWarmStart() override {}
    void SaveState(JPH::StateRecorder& out) const override;
    void RestoreState(JPH::StateRecorder& in) override;
    [[nodiscard]] JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override;
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif

private:
    struct Follower {
        JPH::BodyID id;
        JPH::Body* body = nullptr;  ///< Looked up anew for each step, since the host may have destroyed it.
        JPH::Vec3 offset;           ///< Its origin, in the compound's frame.
        JPH::Quat turn;
        // As it was left. Any difference is someone else's doing.
        JPH::RVec3 center;
        JPH::Quat rotation;
        JPH::Vec3 velocity, spin;

        [[nodiscard]] bool has_moved() const {
            return body->GetCenterOfMassPosition() != center || body->GetRotation() != rotation;
        }
    };

    [[nodiscard]] JPH::Body* find(JPH::BodyID id) const;
    void look_up();
    template <class Visit>
    void for_followers(Visit visit);
    /// Gives the compound the impulses that the followers have had. Returns the least mass that had one, or 0.
    float gather_impulses();
    /// The same for the corrections that constraints have made to their poses.
    bool gather_corrections();
    void hand_out_velocity();
    template <class Place>
    void hand_out_pose(Place place);
    template <class Place>
    void go_after(const Follower& follower, Place place);

    JPH::PhysicsSystem& system_;
    JPH::Body& compound_;
    std::vector<Follower> followers_;

    // For one step.
    const Follower* teleported_ = nullptr;
    float lightest_constrained_ = 0;
    bool placed_ = false;
};

}  // namespace spinneret
