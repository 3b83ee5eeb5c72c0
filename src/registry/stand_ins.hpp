// The host's physics, with a capsule for each character that has no body in it.
#pragma once

#include "base/table.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

class Registry;
struct CharacterRecord;

/// The capsule is the one in the character's `CharacterState`. A hit on an enemy's names its chest limb. It is gone for
/// as long as the host has the character's first part in the world, as when a ragdoll has been put there.
class StandIns final : public Queries, public Bodies {
public:
    StandIns(const Registry& registry, const MechanicsDef& def)
        : bodiless(def.limits.characters), registry_(registry), queries_(*def.queries), bodies_(*def.bodies) {}

    Table<PartId> bodiless;  ///< The characters that had no body when they were added.

    [[nodiscard]] bool is_in_world(PartId part) const { return queries_.pose(part).has_value(); }

    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override;
    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override;
    [[nodiscard]] std::optional<Pose> pose(PartId part) const override {
        return bodiless.empty() ? queries_.pose(part) : pose_with_stand_ins(part);
    }

    [[nodiscard]] BodyState body(PartId part) const override { return bodies_.body(part); }
    [[nodiscard]] Box bounds(PartId part) const override;
    std::size_t parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const override;
    [[nodiscard]] Hit sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const override;
    [[nodiscard]] float overlap(PartId part, const Pose& at, const Filter& filter) const override;
    std::size_t supports(PartId part, std::span<PartId> out) const override { return bodies_.supports(part, out); }
    void set_velocity(PartId part, Vec3 velocity, Vec3 spin) override { bodies_.set_velocity(part, velocity, spin); }
    void set_pose(PartId part, const Pose& pose) override { bodies_.set_pose(part, pose); }
    std::size_t attached(PartId part, std::span<PartId> out) const override { return bodies_.attached(part, out); }

private:
    struct Capsule;

    /// The character that the part is or is a limb of, if a capsule stands in for that now; otherwise null.
    [[nodiscard]] const CharacterRecord* absent(PartId part) const;
    [[nodiscard]] std::optional<Pose> pose_with_stand_ins(PartId part) const;
    /// Visits the capsules whose bounds touch the box.
    template <class Visit>
    void for_capsules(const Box& box, const Filter& filter, Visit visit) const;
    /// The bounds of the part's cluster if the part had this pose.
    [[nodiscard]] Box cluster_bounds(PartId part, const Pose& at) const;

    const Registry& registry_;
    const Queries& queries_;
    Bodies& bodies_;
};

}  // namespace spinneret
