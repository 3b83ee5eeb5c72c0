// An articulation's iterations.
#include "physics/solver/articulation.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// Joints that are further apart than this are closed, in m or rad.
constexpr float tolerance = 2e-4f;
/// Limits, motors and springs are solved in turn, this often in each of the engine's iterations.
constexpr int most_passes = 4;

Vec3 part_of(const Motion6& motion, std::size_t first) {
    return {static_cast<float>(motion[first]), static_cast<float>(motion[first + 1]),
            static_cast<float>(motion[first + 2])};
}

InverseMass unyielding(const InverseMass& own) {
    constexpr float share = 1e-5f;
    return {own.linear * share, own.angular * share};
}

/// How far the free row is beyond its limits.
float excess(const JointRows& rows, const JointSettings& settings) {
    const float at = rows.free ? rows.free->position : 0;
    return rows.free ? std::max(settings.least * rows.unit - at, at - settings.most * rows.unit) : -endless;
}

}  // namespace

bool Articulation::is_driven() const {
    return std::ranges::any_of(joints, [](const Joint& joint) {
        return joint.slot->joint.settings.motor_force > 0 && joint.slot->joint.settings.motor_speed != 0;
    });
}

Motion6 Articulation::motion_of(Vec3 velocity, const Body& body) {
    const Vec3 spin = inverse(body.pose.rotation) * body.spin;
    return {velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z};
}

double Articulation::speed_along(std::size_t joint, const JointRow& row) const {
    double speed = 0;
    for_spans(joint, row, [&](const auto& ends, const JointRow& span) {
        const Motion6 &a = body_work_[ends[0]].motion, &b = body_work_[ends[1]].motion;
        for (std::size_t k = 0; k < 6; ++k) {
            speed += span.motion[0][k] * a[k] + span.motion[1][k] * b[k];
        }
    });
    return speed;
}

LinkLoad Articulation::impulse_of(std::size_t joint, std::span<const double> solution) const {
    const JointWork& work = joint_work_[joint];
    LinkLoad sum;
    const auto add = [&](const JointRow& row, double impulse) {
        sum.force += row.linear * static_cast<float>(impulse);
        sum.moment += row.angular * static_cast<float>(impulse);
    };
    for (std::size_t r = 0; r < work.rows.count; ++r) {
        add(work.rows.fixed[r], -solution[work.index + r]);
    }
    if (work.rows.free) {
        add(*work.rows.free, work.impulse);
    }
    return sum;
}

void Articulation::solve_fixed_rows(bool close) {
    std::ranges::fill(work_, 0);
    for (std::size_t j = 0; j < joints.size(); ++j) {
        const JointWork& work = joint_work_[j];
        for (std::size_t r = 0; r < work.rows.count; ++r) {
            work_[work.index + r] = close ? -work.rows.fixed[r].position : -speed_along(j, work.rows.fixed[r]);
        }
    }
    system_.solve(work_);
}

void Articulation::apply(std::span<const double> solution, double scale) {
    for (std::size_t i = 0; i < total_.size(); ++i) {
        total_[i] += solution[i] * scale;
    }
    for (BodyWork& body : body_work_) {
        for (std::size_t k = 0; body.index != nowhere && k < 6; ++k) {
            body.motion[k] += solution[body.index + k] * scale;
        }
    }
}

double Articulation::push_free_row(std::size_t joint, double speed) {
    JointWork& work = joint_work_[joint];
    // Other joints may have taken all its freedom.
    if (work.inverse_mass < 1e-12 || speed == 0) {
        return 0;
    }
    work.impulse += speed / work.inverse_mass;
    apply(std::span(responses_).subspan(work.response), speed / work.inverse_mass);
    return std::abs(speed);
}

double Articulation::drive(std::size_t joint) {
    const JointWork& work = joint_work_[joint];
    if (!work.rows.free) {
        return 0;
    }
    const JointSettings& settings = joints[joint].slot->joint.settings;
    const double dt = seconds_, unit = work.rows.unit, at = work.rows.free->position;
    const double now = speed_along(joint, *work.rows.free);

    // A stiff spring is given the damping that keeps it stable, and a soft one hardly any.
    const double phase = 2 * std::numbers::pi * settings.spring_frequency * dt;
    const double damping =
        1 + std::max(2 * settings.spring_damping * phase, phase * phase * std::min(1.0, phase * phase));
    const double pull = phase * phase / dt * (at - settings.spring_rest * unit);
    const double coasting = (now - work.impulse * work.inverse_mass - pull) / damping;

    const double reach = settings.motor_force * dt * std::max(work.inverse_mass, 0.0) / damping;
    const double driven = std::clamp(settings.motor_speed * unit, coasting - reach, coasting + reach);
    const double limited = std::clamp(driven, std::min((settings.least * unit - at) / dt, 0.0),
                                      std::max((settings.most * unit - at) / dt, 0.0));
    return push_free_row(joint, limited - now);
}

void Articulation::start() {
    total_.assign(work_.size(), 0);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        BodyWork& body = body_work_[i];
        body.motion = body.seen = motion_of(bodies[i].velocity, bodies[i]);
        // With the same momentum, added inertia acts as damping.
        const Motion6 own = bodies[i].own.weights();
        for (std::size_t k = 3; bodies[i].dynamic && k < 6; ++k) {
            body.motion[k] *= own[k] > 0 ? body.weight[k] / own[k] : 1;
        }
    }
    for (std::size_t j = 0; j < joints.size(); ++j) {
        if (joint_work_[j].rows.free) {
            push_free_row(j, joints[j].slot->effort * seconds_ * joint_work_[j].inverse_mass);
        }
    }
}

void Articulation::solve_velocities() {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        BodyWork& body = body_work_[i];
        const Motion6 now = motion_of(bodies[i].velocity, bodies[i]), shown = bodies[i].shown.weights();
        for (std::size_t k = 0; bodies[i].dynamic && k < 6; ++k) {
            body.motion[k] += shown[k] > 0 ? (now[k] - body.seen[k]) * body.weight[k] / shown[k] : 0;
        }
    }
    solve_fixed_rows(false);
    apply(work_, 1);

    double change = 1;
    for (int pass = 0; pass < most_passes && change > 1e-3; ++pass) {
        change = 0;
        for (std::size_t j = 0; j < joints.size(); ++j) {
            change = std::max(change, drive(j));
        }
    }

    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (Body& body = bodies[i]; body.dynamic) {
            body.velocity = part_of(body_work_[i].motion, 0);
            body.spin = body.pose.rotation * part_of(body_work_[i].motion, 3);
            body_work_[i].seen = motion_of(body.velocity, body);
        }
    }
}

void Articulation::finish() {
    for (std::size_t j = 0; j < joints.size(); ++j) {
        JointSlot& slot = *joints[j].slot;
        const LinkLoad impulse = impulse_of(j, total_);
        const float whole = slot.seconds + seconds_;
        slot.load = {(slot.load.force * slot.seconds + impulse.force) / whole,
                     (slot.load.moment * slot.seconds + impulse.moment) / whole};
        slot.seconds = whole;
        slot.effort = static_cast<float>(joint_work_[j].impulse / seconds_);
    }
}

float Articulation::worst_error() const {
    float worst = 0;
    for (std::size_t j = 0; j < joints.size(); ++j) {
        const JointRows& rows = joint_work_[j].rows;
        for (const JointRow& row : std::span(rows.fixed).first(rows.count)) {
            worst = std::max(worst, std::abs(row.position));
        }
        worst = std::max(worst, excess(rows, joints[j].slot->joint.settings));
    }
    return worst;
}

/// A line that is barely bent round something would have to move that thing very far, and would fling it.
double Articulation::leverage(std::size_t joint) const {
    const JointWork& work = joint_work_[joint];
    if (joints[joint].first_span == joints[joint].end_span) {
        return 1;
    }
    // Against the heaviest, since a light one may be joined to it.
    double least = endless;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        least = bodies[i].dynamic ? std::min(least, body_work_[i].weight[0]) : least;
    }
    return std::min(1.0, work.inverse_mass / least);
}

/// One step of Newton's method. `motion` is a displacement here.
void Articulation::correct_positions() {
    constexpr float near_limit = 0.02f;
    constexpr double longest_step = 0.2;  // m or rad.
    // A line may be far too short, as after an end has been combined, and must not drag its ends through things.
    constexpr double longest_haul = 0.01;
    // What a contact has just pushed out of the ground should take the rest with it.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        std::ranges::transform(body_work_[i].weight, bodies[i].shown.weights(), body_work_[i].weight.begin(),
                               [light = bodies[i].shown != bodies[i].own](double own, double shown) {
                                   return std::min(own, light ? shown / 20 : shown);
                               });
        body_work_[i].motion = {};
    }
    factor(10);
    solve_fixed_rows(true);
    apply(work_, 1);

    for (std::size_t i = 0; i < most_passes * joints.size(); ++i) {
        const std::size_t j = i % joints.size();
        const JointWork& work = joint_work_[j];
        const JointSettings& settings = joints[j].slot->joint.settings;
        if (work.rows.free && excess(work.rows, settings) > -near_limit) {
            work.response == nowhere ? find_response(j) : void();
            const double at = work.rows.free->position + speed_along(j, *work.rows.free);
            const double wanted = std::clamp<double>(at - work.impulse * work.inverse_mass,
                                                     settings.least * work.rows.unit, settings.most * work.rows.unit);
            const double most = settings.kind == JointKind::line ? longest_haul * leverage(j) : endless;
            const double made = work.impulse * work.inverse_mass;
            push_free_row(j, std::max(made + (wanted - at) * leverage(j), -most) - made);
        }
    }

    double longest = longest_step;
    for (const BodyWork& body : body_work_) {
        longest = std::max<double>({longest, length(part_of(body.motion, 0)), length(part_of(body.motion, 3))});
    }
    const auto share = static_cast<float>(longest_step / longest);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Pose& pose = bodies[i].pose;
        const Vec3 half_turn = part_of(body_work_[i].motion, 3) * (share / 2);
        pose = {pose.position + part_of(body_work_[i].motion, 0) * share,
                normalized(pose.rotation * Quat{half_turn.x, half_turn.y, half_turn.z, 1})};
    }
}

/// A body that a deep contact has pushed since the last correction takes the rest with it, however light it is.
void Articulation::note_pushes() {
    constexpr float deep_push = 0.004f;
    double total = 0;
    for (const Body& body : bodies) {
        total += body.dynamic ? 1 / std::max<double>(body.own.linear, 1e-12) : 0;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        BodyWork& work = body_work_[i];
        if (bodies[i].dynamic && work.left_at && distance(*work.left_at, bodies[i].pose.position) > deep_push) {
            const double share = std::min(1.0, 1 / (total * work.weight[0]));
            std::ranges::for_each(work.weight, [&](double& weight) { weight *= share; });
        }
    }
}

bool Articulation::solve_positions() {
    note_pushes();
    float last = endless;
    for (int pass = 0; pass < 3; ++pass) {
        make_rows();
        // Joints that ask for the impossible get no better.
        const float error = worst_error();
        if (!(error > tolerance && error < last)) {
            break;
        }
        correct_positions();
        last = error;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        body_work_[i].left_at = bodies[i].pose.position;
    }
    return last != endless;
}

bool Articulation::close_gaps() {
    constexpr float visible = 0.005f;
    make_rows();
    return worst_error() > visible && solve_positions();
}

bool Articulation::hold_back(Terrain& terrain) {
    bool any = false;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Body& body = bodies[i];
        if (const std::optional<Pose> held =
                body.dynamic ? terrain.hold_back(body.handle, body_work_[i].start, body.pose) : std::nullopt) {
            body.pose = *held;
            body.shown = unyielding(body.own);
            any = true;
        }
    }
    return any;
}

bool Articulation::follow(std::span<const void* const> held, Terrain& terrain) {
    constexpr float widest_gap = 0.02f;
    bool any = false;
    for (Body& body : bodies) {
        if (body.dynamic && std::ranges::count(held, body.handle) > 0) {
            body.shown = unyielding(body.own);
            any = true;
        }
    }
    if (!any || !solve_positions()) {
        return false;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        body_work_[i].start = terrain.start_of(bodies[i].handle, body_work_[i].start);
    }
    // What has followed may be in the terrain now.
    for (int round = 0; round < 2 && hold_back(terrain); ++round) {
        solve_positions();
    }
    hold_back(terrain);
    make_rows();
    if (worst_error() > widest_gap) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            bodies[i].pose = body_work_[i].start;
            bodies[i].velocity = bodies[i].velocity / 2;
            bodies[i].spin = bodies[i].spin / 2;
        }
    }
    return true;
}

}  // namespace spinneret
