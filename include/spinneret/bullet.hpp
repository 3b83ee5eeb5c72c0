// The physics interfaces on a Bullet world that the game owns.
#pragma once

#include <memory>

#include "spinneret/physics.hpp"

class btCollisionObject;
class btDiscreteDynamicsWorld;
class btRigidBody;

namespace spinneret {

/// The mechanics see the bodies that you `add`, and no others. Use the adapter between steps, and end each step with
/// the world's `updateAabbs()`, or a query can miss a body that has just been struck. Bullet cannot roll back exactly,
/// so there is no `save`.
///
/// Combined bodies stay in the world with their own contacts and constraints, which act on one compound body. While
/// there is a cluster, a joint or a tie, the adapter has an action in the world, and a pre-tick callback that calls
/// yours first. docs/hosts.md has the rules.
class BulletPhysics final : public Queries, public Bodies, public Links {
public:
    explicit BulletPhysics(btDiscreteDynamicsWorld& world);
    /// Unties everything, and puts combined bodies back.
    ~BulletPhysics() override;
    BulletPhysics(const BulletPhysics&) = delete;
    BulletPhysics& operator=(const BulletPhysics&) = delete;

    /// Makes a part of a body that is in the world; null for one that is not. A Bullet body's frame is at its centre
    /// of mass: `local` is the part's frame in it. Ids are never reused.
    PartId add(btRigidBody& body, const Pose& local = {});
    /// The same for any object, whether or not it is in the world yet. The part is there while the object is. An object
    /// that is no rigid body, such as a character's ghost, only gets an id.
    PartId add_object(btCollisionObject& object, const Pose& local = {});
    /// Splits its cluster, unties it and frees its record.
    void remove(PartId part);
    /// The part that one of your bodies is, or null.
    [[nodiscard]] PartId part(const btRigidBody& body) const;
    /// The body that moves the part now: its own, or its cluster's, whose child shapes are the members in order.
    [[nodiscard]] btRigidBody* rigid_body(PartId part) const;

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

    class Impl;

private:
    friend class BulletSimulation;
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
