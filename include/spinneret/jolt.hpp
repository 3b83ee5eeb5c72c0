// The physics interfaces on a Jolt world that the game owns.
#pragma once

#include <cstdint>
#include <memory>

#include "spinneret/physics.hpp"

namespace JPH {
class BodyID;
class Constraint;
class PhysicsSystem;
class SubShapeID;
}  // namespace JPH

namespace spinneret {

struct JoltPhysicsDef {
    /// For exact rollback, set aside this many body indices for clusters, and create none of your own there.
    /// With none set aside, Jolt chooses the ids.
    std::uint32_t cluster_bodies = 0;
    std::uint32_t first_cluster_body = 0;
    /// Ties and contraptions take constraint priorities from here up, among the next 2^21.
    std::uint32_t first_tie_priority = 1U << 24U;
};

/// Every rigid body in the system that is no sensor is a part. Use the adapter between steps, while no other thread
/// changes the system.
///
/// Combined bodies stay in the system, and one compound body takes their contacts. While there is a cluster, the
/// adapter puts a `SimShapeFilter` and a `ContactListener` in front of yours. Both pass every call on, with the member
/// in place of the compound. docs/hosts.md has the rules.
class JoltPhysics final : public Queries, public Bodies, public Links {
public:
    explicit JoltPhysics(JPH::PhysicsSystem& system, const JoltPhysicsDef& def = {});
    /// Unties everything, and puts combined bodies back.
    ~JoltPhysics() override;
    JoltPhysics(const JoltPhysics&) = delete;
    JoltPhysics& operator=(const JoltPhysics&) = delete;

    /// The part that one of your bodies is.
    static PartId part(const JPH::BodyID& body);
    /// The part at a hit or a contact of your own, which may be on a compound. Null for no body.
    [[nodiscard]] PartId part_at(const JPH::BodyID& body, const JPH::SubShapeID& sub_shape) const;
    /// The body that moves the part now: its own, or its cluster's.
    [[nodiscard]] JPH::BodyID body_id(PartId part) const;

    /// Clusters, joints and ties, which Jolt's `SaveState` misses. Returns the size, and writes if the buffer is large
    /// enough.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer) const;
    /// Call it when your own bodies exist again, and before Jolt's `RestoreState`. False, with nothing changed,
    /// if the bytes are cut short or damaged, or name a combined body that does not exist.
    bool restore(std::span<const std::byte> snapshot);
    /// Leave these out of Jolt's `SaveState`: `save` has them.
    [[nodiscard]] bool owns(const JPH::Constraint& constraint) const;

    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override;
    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override;
    [[nodiscard]] std::optional<Pose> pose(PartId part) const override;

    [[nodiscard]] BodyState body(PartId part) const override;
    [[nodiscard]] Box bounds(PartId part) const override;
    std::size_t parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const override;
    [[nodiscard]] Hit sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const override;
    [[nodiscard]] float overlap(PartId part, const Pose& at, const Filter& filter) const override;
    std::size_t supports(PartId part, std::span<PartId> out) const override;
    void set_velocity(PartId part, Vec3 velocity, Vec3 spin) override;
    void set_pose(PartId part, const Pose& pose) override;
    std::size_t attached(PartId part, std::span<PartId> out) const override;

    bool join(std::span<const Member> members, const Pose& frame, bool anchored) override;
    void split(PartId part) override;
    void tie(std::size_t slot, const Tie& tie) override;
    void untie(std::size_t slot) override;
    [[nodiscard]] bool can_join(PartId part) const override;
    [[nodiscard]] bool can_ride(PartId part) const override;
    PartId catch_up() override;
    void before_step() override;
    [[nodiscard]] bool has_joints() const override { return true; }
    void set_joint(std::size_t slot, const PartJoint& joint) override;
    void clear_joint(std::size_t slot) override;
    bool set_bends(std::size_t slot, std::span<const Anchor> bends) override;
    [[nodiscard]] LinkLoad joint_load(std::size_t slot) const override;
    [[nodiscard]] BodyState part_body(PartId part) const override;
    std::size_t find_contacts(PartId part, float margin, std::span<PartContact> out) const override;

private:
    friend class JoltSimulation;
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
