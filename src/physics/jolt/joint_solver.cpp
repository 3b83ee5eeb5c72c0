#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/IslandBuilder.h>
#include <Jolt/Physics/LargeIslandSplitter.h>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// Above the priorities of ties.
constexpr std::uint32_t first_priority = 1U << 20U;

JPH::Quat principal_axes(const JPH::Body& body) {
    return body.IsDynamic() ? body.GetMotionProperties()->GetInertiaRotation() : JPH::Quat::sIdentity();
}

Pose principal_pose(const JPH::Body& body) {
    return {from_jolt(body.GetCenterOfMassPosition()), from_jolt(body.GetRotation() * principal_axes(body))};
}

void set_inverse_mass(JPH::Body& body, const InverseMass& mass) {
    JPH::MotionProperties& motion = *body.GetMotionProperties();
    motion.SetInverseMass(mass.linear);
    motion.SetInverseInertia(to_jolt(mass.angular), motion.GetInertiaRotation());
}

/// Visits the bodies that Jolt has, which leaves out the world.
template <class Visit>
void for_bodies(Articulation& whole, Visit visit) {
    for (Articulation::Body& body : whole.bodies) {
        if (body.handle != nullptr) {
            visit(body, *static_cast<JPH::Body*>(body.handle));
        }
    }
}

void read_velocities(Articulation& whole) {
    for_bodies(whole, [](Articulation::Body& own, const JPH::Body& body) {
        own.velocity = from_jolt(body.GetLinearVelocity());
        own.spin = from_jolt(body.GetAngularVelocity());
    });
}

/// Jolt leaves out the constraints of a body that is woken within a step, so it has to be woken a step earlier.
bool is_about_to_be_struck(const JPH::PhysicsSystem& system, const JPH::Body& body, float seconds) {
    constexpr float fastest = 60, slowest = 0.1f;  // m/s.
    JPH::AABox around = body.GetWorldSpaceBounds();
    around.ExpandBy(JPH::Vec3::sReplicate(fastest * seconds));
    bool struck = false;
    for_bodies_in(system, around, [&](const JPH::Body& other) {
        const float speed = other.GetLinearVelocity().Length();
        JPH::AABox reach = other.GetWorldSpaceBounds();
        reach.ExpandBy(JPH::Vec3::sReplicate(speed * seconds + 0.05f));
        struck = struck || (speed > slowest && reach.Overlaps(body.GetWorldSpaceBounds()));
    });
    return struck;
}

bool is_awake(const JPH::PhysicsSystem& system, Articulation& whole, float seconds) {
    bool awake = whole.is_driven();
    for_bodies(whole,
               [&](const Articulation::Body& /*own*/, const JPH::Body& body) { awake = awake || body.IsActive(); });
    for_bodies(whole, [&](const Articulation::Body& own, const JPH::Body& body) {
        awake = awake || (own.dynamic && is_about_to_be_struck(system, body, seconds));
    });
    return awake;
}

}  // namespace

/// One articulation as a constraint. It is idle while it has none.
class JoltJoints::Solver final : public JPH::Constraint {
public:
    explicit Solver(std::uint32_t priority) : Constraint(JPH::FixedConstraintSettings()) {
        SetConstraintPriority(priority);
    }

    void take(Articulation* whole, JPH::Vec3Arg gravity, float seconds) {
        whole_ = whole;
        finished_ = false;
        if (whole == nullptr) {
            return;
        }
        read_velocities(*whole);
        for_bodies(*whole, [&](Articulation::Body& own, const JPH::Body& body) {
            own.pose = principal_pose(body);
            if (own.dynamic) {
                const JPH::MotionProperties& motion = *body.GetMotionProperties();
                own.own = {motion.GetInverseMass(), from_jolt(motion.GetInverseInertiaDiagonal())};
                own.gravity = body.IsActive() ? from_jolt(gravity * motion.GetGravityFactor()) : Vec3{};
                // Forces are applied before the solver starts, and need the true mass.
                own.adjustable = body.GetAccumulatedForce().IsNearZero() && body.GetAccumulatedTorque().IsNearZero() &&
                                 !body.GetApplyGyroscopicForce();
            }
        });
        whole->prepare(seconds);
        // These can only add to the system's own numbers. The masses are put back in the first position step.
        const auto steps = static_cast<JPH::uint>(std::min(whole->iterations_needed(), 128.0f));
        SetNumVelocityStepsOverride(steps);
        SetNumPositionStepsOverride(2 + steps / 8);
        for_dynamic([&, driven = whole->is_driven()](Articulation::Body& own, JPH::Body& body) {
            set_inverse_mass(body, own.shown);
            // Jolt goes by how far a body has moved, and would stop a pendulum at the end of a small swing.
            if (driven || length(own.velocity) > 0.04f) {
                body.ResetSleepTimer();
            }
            // No later call comes both after Jolt's gravity and damping and before its first impulse.
            const JPH::MotionProperties& motion = *body.GetMotionProperties();
            own.velocity =
                (own.velocity + own.gravity * seconds) * std::max(0.0f, 1 - motion.GetLinearDamping() * seconds);
            own.spin = own.spin * std::max(0.0f, 1 - motion.GetAngularDamping() * seconds);
        });
        whole->start();
    }

    /// After the step. `solve` moves the articulation's bodies, or returns false.
    template <class Solve>
    void correct(JPH::BodyInterface& bodies, Solve solve) {
        if (whole_ == nullptr) {
            return;
        }
        for_bodies(*whole_, [](Articulation::Body& own, const JPH::Body& body) { own.pose = principal_pose(body); });
        read_velocities(*whole_);
        if (solve(*whole_)) {
            for_dynamic([&](const Articulation::Body& own, const JPH::Body& body) {
                const Pose pose = own.pose * inverse(principal_pose(body)) * pose_of(body);
                bodies.SetPositionAndRotation(body.GetID(), to_position(pose.position), to_jolt(pose.rotation),
                                              JPH::EActivation::DontActivate);
                bodies.SetLinearAndAngularVelocity(body.GetID(), to_jolt(own.velocity), to_jolt(own.spin));
            });
        }
    }

    [[nodiscard]] JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User4; }
    [[nodiscard]] bool IsActive() const override { return whole_ != nullptr; }

    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& builder, JPH::BodyManager& manager) override {
        const JPH::Body* first = nullptr;
        for_dynamic([&](const Articulation::Body& /*own*/, const JPH::Body& body) {
            if (!body.IsActive()) {
                manager.ActivateBodies(&body.GetID(), 1);
            }
            first = first != nullptr ? first : &body;
            builder.LinkConstraint(index, first->GetIndexInActiveBodiesInternal(),
                                   body.GetIndexInActiveBodiesInternal());
        });
    }

    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const override {
        JPH::uint split = 0;
        for_dynamic([&](const Articulation::Body& /*own*/, const JPH::Body& body) {
            split = splitter.AssignToNonParallelSplit(&body);
        });
        return split;
    }

    void SetupVelocityConstraint(float /*dt*/) override {}
    void WarmStartVelocityConstraint(float /*ratio*/) override {}

    bool SolveVelocityConstraint(float /*dt*/) override {
        read_velocities(*whole_);
        whole_->solve_velocities();
        for_dynamic([](const Articulation::Body& own, JPH::Body& body) {
            JPH::MotionProperties& motion = *body.GetMotionProperties();
            motion.AddLinearVelocityStep(to_jolt(own.velocity) - motion.GetLinearVelocity());
            motion.AddAngularVelocityStep(to_jolt(own.spin) - motion.GetAngularVelocity());
        });
        return true;
    }

    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (!std::exchange(finished_, true)) {
            whole_->finish();
            for_dynamic([](const Articulation::Body& own, JPH::Body& body) { set_inverse_mass(body, own.own); });
        }
        for_bodies(*whole_, [](Articulation::Body& own, const JPH::Body& body) { own.pose = principal_pose(body); });
        if (!whole_->solve_positions()) {
            return false;
        }
        for_dynamic([](const Articulation::Body& own, JPH::Body& body) {
            const Pose before = principal_pose(body);
            body.AddPositionStep(to_jolt(own.pose.position - before.position));
            body.AddRotationStep(to_jolt(turn_between(before.rotation, own.pose.rotation)));
        });
        return true;
    }

    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*moved*/) override {}
    void ResetWarmStart() override {}
    [[nodiscard]] JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override {
        return new JPH::FixedConstraintSettings;
    }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif

private:
    template <class Visit>
    void for_dynamic(Visit visit) const {
        for_bodies(*whole_, [&](Articulation::Body& own, JPH::Body& body) { own.dynamic ? visit(own, body) : void(); });
    }

    Articulation* whole_ = nullptr;
    bool finished_ = false;
};

JoltJoints::JoltJoints(JoltAdapter& adapter) : adapter_(adapter) {}
JoltJoints::~JoltJoints() = default;

void JoltJoints::refresh() {
    JPH::PhysicsSystem& system = adapter_.system;
    const std::size_t wanted = set.slots().size();
    if (solvers_.empty() != (wanted == 0)) {
        wanted > 0 ? system.AddStepListener(this) : system.RemoveStepListener(this);
        if (!adapter_.borrowed) {
            system.SetSimShapeFilter(wanted > 0 ? this : nullptr);
        }
    }
    while (solvers_.size() < wanted) {
        const auto index = static_cast<std::uint32_t>(solvers_.size());
        system.AddConstraint(
            solvers_.emplace_back(new Solver(adapter_.def.first_tie_priority + first_priority + index)));
    }
    for (; solvers_.size() > wanted; solvers_.pop_back()) {
        system.RemoveConstraint(solvers_.back());
    }
}

void JoltJoints::close_gaps() {
    for (const JPH::Ref<Solver>& solver : solvers_) {
        solver->correct(adapter_.bodies(), [](Articulation& whole) { return whole.close_gaps(); });
    }
}

void JoltJoints::follow(std::span<const void* const> moved, Articulation::Terrain& terrain) {
    for (std::size_t i = 0; !moved.empty() && i < solvers_.size(); ++i) {
        solvers_[i]->correct(adapter_.bodies(), [&](Articulation& whole) { return whole.follow(moved, terrain); });
    }
}

bool JoltJoints::owns(const JPH::Constraint& constraint) const {
    const std::size_t index = constraint.GetConstraintPriority() - adapter_.def.first_tie_priority - first_priority;
    return index < solvers_.size() && solvers_[index].GetPtr() == &constraint;
}

JointEnd JoltJoints::end_of(PartId part) const {
    const auto [body, local] = adapter_.locate(part);
    if (body == nullptr) {
        return {};
    }
    const Pose principal{from_jolt(body->GetShape()->GetCenterOfMass()), from_jolt(principal_axes(*body))};
    return {body, body->IsDynamic(), inverse(principal) * (local != nullptr ? *local : Pose{})};
}

void JoltJoints::OnStep(const JPH::PhysicsStepListenerContext& context) {
    const JPH::PhysicsSystem& system = adapter_.system;
    const std::span<Articulation> wholes = set.gather();
    for (std::size_t i = 0; i < solvers_.size(); ++i) {
        const bool awake = i < wholes.size() && is_awake(system, wholes[i], context.mDeltaTime);
        solvers_[i]->take(awake ? &wholes[i] : nullptr, system.GetGravity(), context.mDeltaTime);
    }
}

bool JoltJoints::ShouldCollide(const JPH::Body& a, const JPH::Shape* /*shape_a*/, const JPH::SubShapeID& /*id_a*/,
                               const JPH::Body& b, const JPH::Shape* /*shape_b*/,
                               const JPH::SubShapeID& /*id_b*/) const {
    return !set.are_joined(&a, &b);
}

}  // namespace spinneret
