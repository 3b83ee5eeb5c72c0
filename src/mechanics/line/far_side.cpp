#include "mechanics/line/far_side.hpp"

#include "structure/inertia.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

/// The limb or the cluster that a line is on takes a pull by itself up to this, m/s^2. The rest is shared, since an
/// engine's joints would not pass it on in one step.
constexpr float sharpest_tug = 240;

template <class Visit>
void for_bodies(const Context& context, PartId part, Visit visit) {
    if (context.kind(part) == PartKind::limb) {
        context.for_members(part, [&](const PartRecord& limb) { visit(limb.id); });
    } else {
        context.for_assembly(part, visit);
    }
}

}  // namespace

bool gives_way(const Context& context, PartId part) {
    return part && context.dynamic(part) && context.mount(part) < Mount::welded;
}

void add_velocity(Context& context, PartId part, Vec3 velocity) {
    for_bodies(context, part, [&](PartId id) {
        const BodyState body = context.bodies.body(id);
        context.bodies.set_velocity(id, body.velocity + velocity, body.spin);
    });
}

/// Null if there are too many.
FarSide::Load* FarSide::load_of(const Context& context, PartId part) {
    for (Load& load : std::span(loads_).first(count_)) {
        if (context.leader(load.part) == context.leader(part)) {
            return &load;
        }
    }
    if (count_ == loads_.size()) {
        return nullptr;
    }
    Load& load = loads_[count_++] = {part};
    for_bodies(context, part, [&](PartId id) {
        const BodyState body = context.bodies.body(id);
        load.mass += body.mass;
        load.velocity += body.velocity * body.mass;
    });
    load.velocity = load.velocity / load.mass;
    return &load;
}

FarSide::FarSide(const Context& context, const Line& line) {
    const float dt = context.dt;
    // From the far end, which matters most if there are too many.
    for (std::size_t i = line.route.count - 1; i > 0; --i) {
        const RouteNode& node = line.route.storage[i];
        const Vec3 pull = pull_at(line.route, i);
        BodyState body = node.part ? context.motion_of(node.part) : BodyState{};
        if (Load* load = gives_way(context, node.part) ? load_of(context, node.part) : nullptr) {
            body.velocity = load->velocity;
            load->force += pull;
            load->moment += cross(node.at - body.center, pull);
            load->arm = std::max(load->arm, distance(node.at, body.center));
            closing += dot(pull, body.gravity) * dt;
        }
        pivot_velocity = velocity_at(body, node.at);
        closing_now += dot(pull, pivot_velocity);
    }
    closing += closing_now;
    for (Load& load : std::span(loads_).first(count_)) {
        const Inertia inertia(context, load.part);
        // A light thing under a heavy pull would swing about its knot faster than a tick can follow.
        const float ease = length(inertia.turning_by(normalized(load.moment)));
        load.turning = inertia.turning_by(load.moment) / (1 + line.tension * load.arm * dt * dt * ease);
        inverse_mass += dot(load.force, load.force) / load.mass + dot(load.moment, load.turning);
    }
}

void FarSide::pull(Context& context, float impulse, float damping) const {
    for (const Load& load : std::span(loads_).first(count_)) {
        const BodyState body = context.bodies.body(load.part);
        const Vec3 whole = load.force * impulse, own = capped(whole, body.mass * sharpest_tug * context.dt);
        context.bodies.set_velocity(
            load.part, body.velocity - without(body.velocity, normalized(whole)) * damping + own / body.mass,
            body.spin * (1 - damping) + load.turning * impulse);
        if (own != whole) {
            add_velocity(context, load.part, (whole - own) / load.mass);
        }
    }
}

}  // namespace spinneret
