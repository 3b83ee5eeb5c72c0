// The physics interfaces on a Bullet world that the game owns.
#pragma once

#include <memory>

#include "spinneret/physics.hpp"

class btDiscreteDynamicsWorld;
class btRigidBody;

namespace spinneret {

/// The mechanics see the bodies that you `add`, and no others. The adapter leaves the world's settings, callbacks,
/// globals and step alone. Use it between steps, and end each step with the world's `updateAabbs()`, or a query can
/// miss a body that has just been struck. Bullet cannot roll back exactly, so there is no `save`.
///
/// While parts are combined, their bodies are out of the world but not destroyed, and one compound body with the
/// heaviest member's group, mask and user data stands for them. A body with a constraint of yours is not combined.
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
    /// Splits its cluster and unties it. Call it before you take the body out of the world or change its shape.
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

    class Impl;

private:
    friend class BulletSimulation;
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
