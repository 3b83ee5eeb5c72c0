#include "physics/jolt/coupling.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/IslandBuilder.h>
#include <Jolt/Physics/LargeIslandSplitter.h>

#include <algorithm>

namespace spinneret {
namespace {

/// A constraint on a follower is solved as if only the follower had to be moved, so it takes more iterations the
/// heavier the whole is: this many for each time that the follower's mass goes into the cluster's.
constexpr float velocity_steps_per_ratio = 24, position_steps_per_ratio = 4;
constexpr float most_velocity_steps = 255, most_position_steps = 64;

/// Sums impulses about the compound's centre of mass.
struct Impulse {
    JPH::Vec3 linear = JPH::Vec3::sZero(), angular = JPH::Vec3::sZero();

    void add(const JPH::Body& body, const JPH::Body& compound, JPH::Vec3Arg velocity, JPH::Vec3Arg spin) {
        const JPH::MotionProperties& motion = *body.GetMotionProperties();
        const JPH::Quat axes = body.GetRotation() * motion.GetInertiaRotation();
        const JPH::Vec3 inverse = motion.GetInverseInertiaDiagonal();
        const JPH::Vec3 push = velocity * mass_of(body);
        linear += push;
        angular += JPH::Vec3(body.GetCenterOfMassPosition() - compound.GetCenterOfMassPosition()).Cross(push);
        if (inverse.ReduceMin() > 0) {
            angular += axes * (axes.Conjugated() * spin / inverse);
        }
    }
    [[nodiscard]] JPH::Vec3 velocity_of(const JPH::Body& body) const {
        return linear * body.GetMotionProperties()->GetInverseMass();
    }
    [[nodiscard]] JPH::Vec3 spin_of(const JPH::Body& body) const {
        return body.GetMotionProperties()->MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), angular);
    }
};

void place_in_step(JPH::Body& body, JPH::RVec3Arg position, JPH::QuatArg rotation) {
    body.SetPositionAndRotationInternal(position, rotation, false);
}

/// Unlike `BodyInterface::SetPositionAndRotation`, this leaves the time until the body sleeps alone.
auto place_between_steps(JPH::PhysicsSystem& system) {
    return [&system](JPH::Body& body, JPH::RVec3Arg position, JPH::QuatArg rotation) {
        const JPH::RVec3 center = body.GetCenterOfMassPosition();
        const JPH::Quat before = body.GetRotation();
        place_in_step(body, position, rotation);
        if (body.GetCenterOfMassPosition() != center || rotation != before) {
            JPH::BodyID id = body.GetID();
            auto& broad_phase = static_cast<const JPH::BroadPhase&>(system.GetBroadPhaseQuery());
            const_cast<JPH::BroadPhase&>(broad_phase).NotifyBodiesAABBChanged(&id, 1);
        }
    };
}

}  // namespace

Coupling::Coupling(JPH::PhysicsSystem& system, JPH::Body& compound, std::span<const Member> members,
                   std::uint32_t priority)
    : Constraint(JPH::FixedConstraintSettings()), system_(system), compound_(compound) {
    SetConstraintPriority(priority);
    for (const Member& member : members) {
        if (find(own_body(member.part)) != nullptr) {
            followers_.push_back(
                {own_body(member.part), nullptr, to_jolt(member.local.position), to_jolt(member.local.rotation)});
        }
    }
}

JPH::Body* Coupling::find(JPH::BodyID id) const {
    JPH::Body* body = system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body != nullptr && body->IsDynamic() && body->IsInBroadPhase() ? body : nullptr;
}

void Coupling::look_up() {
    for (Follower& follower : followers_) {
        follower.body = find(follower.id);
    }
}

template <class Visit>
void Coupling::for_followers(Visit visit) {
    for (Follower& follower : followers_) {
        if (follower.body != nullptr) {
            visit(follower, *follower.body);
        }
    }
}

float Coupling::gather_impulses() {
    Impulse total;
    float lightest = 0;
    for_followers([&](const Follower& follower, const JPH::Body& body) {
        // Falling asleep sets a velocity to zero, and is no impulse.
        if (body.IsActive() &&
            (body.GetLinearVelocity() != follower.velocity || body.GetAngularVelocity() != follower.spin)) {
            total.add(body, compound_, body.GetLinearVelocity() - follower.velocity,
                      body.GetAngularVelocity() - follower.spin);
            lightest = lightest > 0 ? std::min(lightest, mass_of(body)) : mass_of(body);
        }
    });
    if (compound_.IsDynamic()) {
        compound_.SetLinearVelocityClamped(compound_.GetLinearVelocity() + total.velocity_of(compound_));
        compound_.SetAngularVelocityClamped(compound_.GetAngularVelocity() + total.spin_of(compound_));
    }
    return lightest;
}

bool Coupling::gather_corrections() {
    Impulse total;
    bool any = false;
    for_followers([&](const Follower& follower, const JPH::Body& body) {
        if (follower.has_moved()) {
            const JPH::Quat turn = (body.GetRotation() * follower.rotation.Conjugated()).EnsureWPositive();
            total.add(body, compound_, JPH::Vec3(body.GetCenterOfMassPosition() - follower.center), 2 * turn.GetXYZ());
            any = true;
        }
    });
    if (any && compound_.IsDynamic()) {
        compound_.AddPositionStep(total.velocity_of(compound_));
        compound_.AddRotationStep(total.spin_of(compound_));
    }
    return any;
}

void Coupling::hand_out_velocity() {
    for_followers([&](Follower& follower, JPH::Body& body) {
        body.SetLinearVelocityClamped(compound_.GetPointVelocity(body.GetCenterOfMassPosition()));
        body.SetAngularVelocityClamped(compound_.GetAngularVelocity());
        follower.velocity = body.GetLinearVelocity();
        follower.spin = body.GetAngularVelocity();
    });
}

template <class Place>
void Coupling::hand_out_pose(Place place) {
    const JPH::RMat44 frame = compound_.GetWorldTransform();
    for_followers([&](Follower& follower, JPH::Body& body) {
        place(body, frame * follower.offset, (compound_.GetRotation() * follower.turn).Normalized());
        follower.center = body.GetCenterOfMassPosition();
        follower.rotation = body.GetRotation();
    });
}

/// The host has put a follower somewhere else, and the cluster goes with it.
template <class Place>
void Coupling::go_after(const Follower& follower, Place place) {
    if (compound_.IsDynamic()) {
        const JPH::Quat rotation = (follower.body->GetRotation() * follower.turn.Conjugated()).Normalized();
        place(compound_, follower.body->GetPosition() - rotation * follower.offset, rotation);
    }
}

void Coupling::catch_up() {
    look_up();
    const bool pushed = gather_impulses() > 0;
    const auto moved = std::ranges::find_if(followers_, [](const Follower& f) { return f.body && f.has_moved(); });
    if (moved != followers_.end()) {
        go_after(*moved, place_between_steps(system_));
    }
    if (pushed && compound_.IsDynamic() && !compound_.IsActive()) {
        system_.GetBodyInterfaceNoLock().ActivateBody(compound_.GetID());
    }
    lead();
}

void Coupling::lead() {
    look_up();
    hand_out_pose(place_between_steps(system_));
    hand_out_velocity();
}

float Coupling::gravity_factor() const {
    float weight = 0;
    for (const Follower& follower : followers_) {
        if (const JPH::Body* body = find(follower.id)) {
            weight += mass_of(*body) * body->GetMotionProperties()->GetGravityFactor();
        }
    }
    return compound_.IsDynamic() ? weight / mass_of(compound_) : 0;
}

bool Coupling::IsActive() const {
    return std::ranges::any_of(followers_, [&](const Follower& follower) {
        const JPH::Body* body = find(follower.id);
        return body != nullptr && (body->IsActive() || compound_.IsActive());
    });
}

void Coupling::BuildIslands(JPH::uint32 index, JPH::IslandBuilder& builder, JPH::BodyManager& manager) {
    look_up();
    const JPH::Body* first = nullptr;
    const auto link = [&](const JPH::Body& body) {
        if (!body.IsActive()) {
            manager.ActivateBodies(&body.GetID(), 1);
        }
        first = first != nullptr ? first : &body;
        builder.LinkConstraint(index, first->GetIndexInActiveBodiesInternal(), body.GetIndexInActiveBodiesInternal());
    };
    for_followers([&](const Follower& /*follower*/, const JPH::Body& body) { link(body); });
    if (compound_.IsDynamic()) {
        link(compound_);
    }
}

JPH::uint Coupling::BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const {
    JPH::uint split = splitter.AssignToNonParallelSplit(&compound_);
    for (const Follower& follower : followers_) {
        split = follower.body != nullptr ? splitter.AssignToNonParallelSplit(follower.body) : split;
    }
    return split;
}

void Coupling::WarmStartVelocityConstraint(float /*ratio*/) {
    teleported_ = nullptr;
    lightest_constrained_ = 0;
    placed_ = false;
    for_followers([&](const Follower& follower, const JPH::Body& /*body*/) {
        teleported_ = follower.has_moved() ? &follower : teleported_;
    });
    if (teleported_ == nullptr) {
        gather_impulses();
    }
    hand_out_velocity();
}

bool Coupling::SolveVelocityConstraint(float /*dt*/) {
    const float lightest = gather_impulses();
    hand_out_velocity();
    if (lightest > 0 && (lightest_constrained_ == 0 || lightest < lightest_constrained_)) {
        lightest_constrained_ = lightest;
    }
    return lightest > 0;
}

bool Coupling::SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) {
    if (std::exchange(placed_, true)) {
        const bool corrected = gather_corrections();
        hand_out_pose(place_in_step);
        return corrected;
    }
    // The followers have just been moved along straight lines, which is no correction.
    if (teleported_ != nullptr) {
        go_after(*teleported_, place_in_step);
    }
    hand_out_pose(place_in_step);
    const bool constrained = lightest_constrained_ > 0;
    const float ratio = constrained ? std::max(mass_of(compound_) / lightest_constrained_, 1.0f) : 0;
    SetNumVelocityStepsOverride(
        static_cast<JPH::uint>(std::min(ratio * velocity_steps_per_ratio, most_velocity_steps)));
    SetNumPositionStepsOverride(
        static_cast<JPH::uint>(std::min(ratio * position_steps_per_ratio, most_position_steps)));
    return constrained;
}

void Coupling::SaveState(JPH::StateRecorder& out) const {
    out.Write(static_cast<std::uint8_t>(GetNumVelocityStepsOverride()));
    out.Write(static_cast<std::uint8_t>(GetNumPositionStepsOverride()));
    for (const Follower& follower : followers_) {
        out.Write(follower.center);
        out.Write(follower.rotation);
        out.Write(follower.velocity);
        out.Write(follower.spin);
    }
}

void Coupling::RestoreState(JPH::StateRecorder& in) {
    auto velocity_steps = static_cast<std::uint8_t>(GetNumVelocityStepsOverride());
    auto position_steps = static_cast<std::uint8_t>(GetNumPositionStepsOverride());
    in.Read(velocity_steps);
    in.Read(position_steps);
    SetNumVelocityStepsOverride(velocity_steps);
    SetNumPositionStepsOverride(position_steps);
    for (Follower& follower : followers_) {
        in.Read(follower.center);
        in.Read(follower.rotation);
        in.Read(follower.velocity);
        in.Read(follower.spin);
    }
}

JPH::Ref<JPH::ConstraintSettings> Coupling::GetConstraintSettings() const { return new JPH::FixedConstraintSettings; }

}  // namespace spinneret
