// The adapters' joint solver as a function of plain arrays. It keeps nothing, so there is nothing to roll back.
#include "capi/joints.hpp"
#include "glue.h"
#include "physics/solver/joint_set.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

class BodyList final : public JointSet::Finder {
public:
    explicit BodyList(std::span<SpnSolverBody> bodies) : bodies_(bodies) {}

    [[nodiscard]] JointEnd end_of(PartId part) const override {
        check_index(part.value - 1, bodies_.size());
        return {&bodies_[part.value - 1], bodies_[part.value - 1].inverse_mass > 0};
    }

private:
    std::span<SpnSolverBody> bodies_;
};

void solve(Articulation& whole, float seconds, bool close) {
    // Only limits and motors are solved in turn.
    constexpr int iterations = 4;
    for (Articulation::Body& body : whole.bodies) {
        if (const auto* given = static_cast<const SpnSolverBody*>(body.handle)) {
            body.pose = from_c(given->pose);
            body.velocity = from_c(given->velocity);
            body.spin = from_c(given->spin);
            body.own = {given->inverse_mass, from_c(given->inverse_inertia)};
        }
    }
    whole.prepare(seconds);
    whole.start();
    for (int i = 0; i < iterations; ++i) {
        whole.solve_velocities();
    }
    whole.finish();
    if (close && whole.close_gaps()) {
        for (const Articulation::Body& body : whole.bodies) {
            if (body.dynamic) {
                static_cast<SpnSolverBody*>(body.handle)->pose = to_c(body.pose);
            }
        }
    }
}

}  // namespace

SpnStatus spn_js_solve(SpnSolverBody* bodies, uint32_t body_count, const SpnSolverJoint* joints, uint32_t joint_count,
                       float seconds, SpnBool close, SpnSolverLoad* loads) {
    return guarded(__func__, [&] {
        const BodyList list(array_of(bodies, body_count, "bodies"));
        JointSet set(list);
        for (uint32_t i = 0; i < joint_count; ++i) {
            const SpnPartJoint& joint = joints[i].joint;
            set.set(
                i, {{joint.a}, {joint.b}, from_c(joint.on_a), from_c(joint.on_b), from_c(joint.settings), joint.stiff});
            set.set_bends(i, {reinterpret_cast<const Anchor*>(joints[i].bends), joints[i].bend_count});
        }
        for (Articulation& whole : set.gather()) {
            solve(whole, seconds, close != 0);
        }
        for (uint32_t i = 0; i < joint_count; ++i) {
            const JointSlot slot = set.at(i);
            loads[i] = {to_c(slot.load.force), to_c(slot.load.moment), slot.effort};
        }
    });
}
