// Ties as distance constraints.
#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>

namespace spinneret {

void JoltAdapter::detach_rope(Rope& rope) {
    if (rope.constraint != nullptr) {
        system.RemoveConstraint(rope.constraint);
        rope.constraint = nullptr;
    }
}

void JoltAdapter::detach_ropes(JPH::BodyID body) {
    for (Rope& rope : ropes_) {
        if (rope.constraint != nullptr && std::ranges::count(rope.ends, body) > 0) {
            detach_rope(rope);
        }
    }
}

void JoltAdapter::attach_rope(std::size_t slot) {
    Rope& rope = ropes_[slot];
    if (!rope.tie.a.part || rope.constraint != nullptr) {
        return;
    }
    const Located a = locate(rope.tie.a.part);
    const Located b = locate(rope.tie.b.part);
    if (a.body == nullptr || b.body == nullptr || a.body == b.body) {
        return;
    }
    const auto from_center = [](const Located& end, Vec3 local) {
        return JPH::RVec3(to_jolt(end.local != nullptr ? *end.local * local : local) -
                          end.body->GetShape()->GetCenterOfMass());
    };
    JPH::DistanceConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = from_center(a, rope.tie.a.local);
    settings.mPoint2 = from_center(b, rope.tie.b.local);
    settings.mMinDistance = 0;
    settings.mMaxDistance = std::max(rope.tie.length, 0.001f);
    // Jolt orders constraints of equal priority by when they were added, which a rollback changes.
    settings.mConstraintPriority = def.first_tie_priority + static_cast<std::uint32_t>(slot);
    rope.constraint = settings.Create(*a.body, *b.body);
    rope.ends = {a.body->GetID(), b.body->GetID()};
    system.AddConstraint(rope.constraint);
    if (borrowed) {
        relay().refresh();
    }
}

void JoltAdapter::disable_loose_ropes() {
    const auto is_there = [&](JPH::BodyID id) { return find(id) != nullptr && find(id)->IsInBroadPhase(); };
    for (Rope& rope : ropes_) {
        if (rope.constraint != nullptr) {
            rope.constraint->SetEnabled(std::ranges::all_of(rope.ends, is_there));
        }
    }
}

void JoltAdapter::attach_ropes() {
    for (std::size_t slot = 0; slot < ropes_.size(); ++slot) {
        attach_rope(slot);
    }
}

void JoltAdapter::tie(std::size_t slot, const Tie& tie) {
    ropes_.resize(std::max(ropes_.size(), slot + 1));
    detach_rope(ropes_[slot]);
    ropes_[slot].tie = tie;
    attach_rope(slot);
}

void JoltAdapter::untie(std::size_t slot) {
    if (slot >= ropes_.size()) {
        return;
    }
    detach_rope(ropes_[slot]);
    const Tie tie = std::exchange(ropes_[slot].tie, {});
    for (const PartId end : {tie.a.part, tie.b.part}) {
        if (const JPH::Body* body = locate(end).body; body != nullptr && body->IsDynamic()) {
            bodies().ActivateBody(body->GetID());
        }
    }
}

void JoltAdapter::forget(PartId part) {
    for (std::size_t slot = 0; slot < ropes_.size(); ++slot) {
        if (ropes_[slot].tie.a.part == part || ropes_[slot].tie.b.part == part) {
            untie(slot);
        }
    }
    split(part);
}

void JoltAdapter::clear() {
    while (!joints.set.slots().empty()) {
        set_joint(joints.set.slots().size() - 1, {});
    }
    for (std::size_t slot = 0; slot < ropes_.size(); ++slot) {
        untie(slot);
    }
    for (std::size_t slot = 0; slot < clusters_.size(); ++slot) {
        if (!clusters_[slot].body.IsInvalid()) {
            dissolve(slot);
        }
    }
    before_step();
    if (relay_ != nullptr) {
        relay_->leave(*this);
    }
}

bool JoltAdapter::owns(const JPH::Constraint& constraint) const {
    const std::size_t slot = constraint.GetConstraintPriority() - def.first_tie_priority;
    const std::size_t cluster = ~constraint.GetConstraintPriority();
    return joints.owns(constraint) || (slot < ropes_.size() && ropes_[slot].constraint.GetPtr() == &constraint) ||
           (cluster < clusters_.size() && clusters_[cluster].coupling.GetPtr() == &constraint);
}

}  // namespace spinneret
