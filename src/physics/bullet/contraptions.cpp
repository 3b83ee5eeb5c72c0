// The calls for joints, and for the loads on links.
#include "physics/bullet/adapter.hpp"

namespace spinneret {

using namespace bullet;

namespace {

/// Visits the corners of the patch in which two pieces touch. Each is the nearest point when the first is tilted a
/// little toward it.
template <class Visit>
void for_corners(const Convex& own, const Convex& other, const Gap& gap, Visit visit) {
    constexpr float tilt = 0.3f;  // Degrees.
    const Vec3 first = rotation_about(gap.normal, 40) * perpendicular(gap.normal), second = cross(gap.normal, first);
    std::array<Vec3, 4> found;
    std::size_t count = 0;
    for (const Vec3 axis : {first, second, -first, -second}) {
        const Quat turn = rotation_about(axis, tilt);
        const Pose about_contact{gap.point - turn * gap.point, turn};
        const Vec3 corner = gap_between({own.shape, to_bullet(about_contact) * own.at}, other).point;
        if (std::ranges::none_of(std::span(found).first(count),
                                 [&](Vec3 known) { return distance(known, corner) < 0.01f; })) {
            visit(found[count++] = corner);
        }
    }
}

}  // namespace

void BulletPhysics::Impl::wake(PartId id) {
    if (const Part* part = find(id)) {
        part->own->activate();
        part->body().activate();
    }
}

void BulletPhysics::set_joint(std::size_t slot, const PartJoint& joint) {
    const PartJoint old = impl_->joint_solver.set.at(slot).joint;
    impl_->joint_solver.set.set(slot, joint);
    for (const PartId end : {old.a, old.b, joint.a, joint.b}) {
        impl_->wake(end);
    }
    impl_->keep_relay();
}

void BulletPhysics::clear_joint(std::size_t slot) { set_joint(slot, {}); }
LinkLoad BulletPhysics::joint_load(std::size_t slot) const { return impl_->joint_solver.set.at(slot).load; }

bool BulletPhysics::set_bends(std::size_t slot, std::span<const Anchor> bends) {
    if (impl_->joint_solver.set.set_bends(slot, bends)) {
        // This wakes its ends.
        set_joint(slot, impl_->joint_solver.set.at(slot).joint);
    }
    return true;
}

BodyState BulletPhysics::part_body(PartId part) const {
    const Impl::Part* found = impl_->find(part);
    if (found == nullptr) {
        return {};
    }
    const float mass = mass_of(*found->own);
    return {.mass = mass,
            .center = from_bullet(found->place().getOrigin()),
            .gravity = mass > 0 ? from_bullet(found->own->getGravity()) : Vec3{}};
}

std::size_t BulletPhysics::find_contacts(PartId part, float margin, std::span<PartContact> out) const {
    Impl::Part* found = impl_->find(part);
    if (found == nullptr) {
        return 0;
    }
    const Filter anything;
    std::size_t count = 0;
    for (const Impl::Part* member :
         found->cluster != nullptr ? std::span(found->cluster->parts) : std::span(&found, 1)) {
        if (!impl_->is_present(*member)) {
            continue;
        }
        const btRigidBody& body = member->body();
        const Impl::Probe probe{member->shape(), member->place(), anything, &body,
                                impl_->borrowed ? member->own : &body};
        impl_->for_pairs(probe, {}, margin, [&](PartId other, const Convex& own, const Convex& theirs) {
            if (const Gap gap = gap_between(own, theirs); gap.distance <= margin) {
                for_corners(own, theirs, gap, [&](Vec3 corner) {
                    if (count < out.size()) {
                        out[count++] = {member->id, other, corner, gap.normal};
                    }
                });
            }
        });
    }
    return count;
}

}  // namespace spinneret
