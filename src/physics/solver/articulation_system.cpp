// Sets up and factors an articulation's equations: [M J^T; J -softness].
#include "physics/solver/articulation.hpp"

#include <utility>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// As a share of the largest inverse mass. With loops, some rows repeat others, and this makes them share the load.
constexpr double loop_softness = 1e-5, tree_softness = 1e-12;
/// A soft joint gives as much at this distance from its axis by turning as by shifting, m.
constexpr double joint_size = 0.25;

}  // namespace

void Articulation::make_rows() {
    span_rows_.resize(spans.size());
    for (std::size_t j = 0; j < joints.size(); ++j) {
        const Joint& joint = joints[j];
        const auto rows_for = [&](const auto& span) {
            return rows_of(joint.slot->joint, {bodies[span.ends[0]].pose, bodies[span.ends[1]].pose}, span.frames);
        };
        JointRows& rows = joint_work_[j].rows = rows_for(joint);
        if (rows.free) {
            rows.free->position += joint.lying;
            for (std::size_t s = joint.first_span; s < joint.end_span; ++s) {
                span_rows_[s] = rows_for(spans[s]).free.value_or(JointRow{});
                rows.free->position += span_rows_[s].position;
            }
        }
        joint_work_[j].response = nowhere;
        joint_work_[j].impulse = 0;
    }
    responses_.clear();
}

void Articulation::number_subtree(std::size_t body, std::size_t& count) {
    body_work_[body].index = 0;
    for (std::size_t j = 0; j < joints.size(); ++j) {
        const auto [a, b] = joints[j].ends;
        const std::size_t child = a == body ? b : a;
        if ((a == body || b == body) && bodies[child].dynamic && body_work_[child].index == nowhere) {
            number_subtree(child, count);
            joint_work_[j].index = std::exchange(count, count + joint_work_[j].rows.count);
        }
    }
    body_work_[body].index = std::exchange(count, count + 6);
}

void Articulation::arrange() {
    const auto is_grounded = [&](const Joint& joint) {
        return joint.slot->joint.settings.kind != JointKind::line &&
               (!bodies[joint.ends[0]].dynamic || !bodies[joint.ends[1]].dynamic);
    };
    const auto grounded = std::ranges::find_if(joints, is_grounded);
    const Joint& root = grounded != joints.end() ? *grounded : joints[0];
    std::size_t count = 0;
    const auto number = [&](std::size_t body) {
        bodies[body].dynamic&& body_work_[body].index == nowhere ? number_subtree(body, count) : void();
    };
    std::ranges::for_each(root.ends, number);
    // A line over a beam connects bodies that have no joint between them.
    for (std::size_t body = 0; body < bodies.size(); ++body) {
        number(body);
    }

    has_loops_ = false;
    for (std::size_t j = 0; j < joints.size(); ++j) {
        if (JointWork& work = joint_work_[j]; work.index == nowhere) {
            has_loops_ = has_loops_ || (&joints[j] != &root && work.rows.count > 0);
            work.index = std::exchange(count, count + work.rows.count);
        }
    }

    system_.reset(count);
    for (std::size_t j = 0; j < joints.size(); ++j) {
        for (const std::size_t end : joints[j].ends) {
            for (std::size_t i = 0; bodies[end].dynamic && i < 6 * joint_work_[j].rows.count; ++i) {
                system_.widen(joint_work_[j].index + i / 6, body_work_[end].index + i % 6);
            }
        }
    }
    work_.resize(count);
}

void Articulation::factor(double softness) {
    system_.clear();
    double lightest = 0;
    for (const BodyWork& body : body_work_) {
        for (std::size_t k = 0; body.index != nowhere && k < 6; ++k) {
            system_(body.index + k, body.index + k) = 1 / std::max(body.weight[k], 1e-12);
        }
        lightest = std::max(lightest, body.weight[0]);
    }
    const double give = lightest * (has_loops_ ? softness * loop_softness : tree_softness);
    for (std::size_t j = 0; j < joints.size(); ++j) {
        for (std::size_t r = 0; r < joint_work_[j].rows.count; ++r) {
            const JointRow& row = joint_work_[j].rows.fixed[r];
            const std::size_t index = joint_work_[j].index + r;
            system_(index, index) = row.angular == Vec3{} ? -give : -give / (joint_size * joint_size);
            for (std::size_t i = 0; i < 12; ++i) {
                if (const std::size_t body = body_work_[joints[j].ends[i / 6]].index; body != nowhere) {
                    system_(index, body + i % 6) = row.motion[i / 6][i % 6];
                }
            }
        }
    }
    system_.factor();
}

/// A light link under a heavy load swings faster than a step can follow, and would explode.
double Articulation::steady(bool from_trial) {
    for (BodyWork& body : body_work_) {
        body.stiffness = {};
    }
    for (std::size_t j = 0; j < joints.size(); ++j) {
        const float force =
            from_trial ? length(impulse_of(j, work_).force) / seconds_ : length(joints[j].slot->load.force);
        const auto stiffen = [&](const auto& span) {
            for (std::size_t i = 0; i < 6; ++i) {
                const Vec3 arm = span.frames[i / 3].position;
                body_work_[span.ends[i / 3]].stiffness[3 + i % 3] += force * length(cross(arm, unit_axes[i % 3]));
            }
        };
        stiffen(joints[j]);
        for (std::size_t s = joints[j].first_span; s < joints[j].end_span; ++s) {
            stiffen(spans[s]);
        }
    }
    double most = 1;
    for (BodyWork& body : body_work_) {
        for (std::size_t k = 3; k < 6; ++k) {
            const double excess = body.weight[k] * body.stiffness[k] * seconds_ * seconds_;
            // A small change is not worth factoring again.
            if (excess > (from_trial ? 1.5 : 1)) {
                body.weight[k] /= excess;
                most = std::max(most, excess);
            }
        }
    }
    return most;
}

/// By the power method.
double Articulation::overshoot() {
    constexpr int iterations = 6;
    double size = 0;
    for (std::size_t i = 0; i < work_.size(); ++i) {
        work_[i] = static_cast<double>(i * 7919 % 17) - 7.5;
    }
    for (int iteration = 0; iteration <= iterations; ++iteration) {
        total_.assign(work_.size(), 0);
        const double before = std::exchange(size, 0);
        for (const BodyWork& body : body_work_) {
            for (std::size_t k = 0; body.yield[0] > 0 && k < 6; ++k) {
                total_[body.index + k] = work_[body.index + k] / body.yield[k];
                size += total_[body.index + k] * work_[body.index + k];
            }
        }
        if (iteration == iterations || !(size > 0)) {
            return before > 0 ? std::sqrt(size / before) : 0;
        }
        system_.solve(total_);
        std::swap(work_, total_);
    }
    return 0;
}

/// The engine's iterations converge as long as the bodies together seem no heavier than they are.
void Articulation::choose_shown_masses() {
    constexpr std::size_t most_bodies = 64;
    constexpr double least_ratio = 12, most_gain = 1000;
    double total = 0;
    for (const Body& body : bodies) {
        total += 1 / std::max<double>(body.dynamic ? body.own.linear : 0, 1e-12);
    }
    bool any = false;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        Body& body = bodies[i];
        body.shown = body.own;
        if (!body.dynamic || !body.adjustable || bodies.size() > most_bodies || total * body.own.linear < least_ratio) {
            continue;
        }
        const Motion6 own = body.own.weights();
        const auto yield = [&](std::size_t k) {
            return std::max(system_.inverse_diagonal(body_work_[i].index + k, work_), own[k] / most_gain + 1e-12);
        };
        // An engine has one mass for all directions.
        if (const double linear = std::max({yield(0), yield(1), yield(2)}); linear < own[0] / 2) {
            body_work_[i].yield = {linear, linear, linear, yield(3), yield(4), yield(5)};
            any = true;
        }
    }
    const double caution = any ? std::max(1.0, 1.1 * overshoot()) : 1;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto shown = [&, own = bodies[i].own.weights()](std::size_t k) {
            return static_cast<float>(std::min(caution * body_work_[i].yield[k], own[k]));
        };
        if (body_work_[i].yield[0] > 0) {
            bodies[i].shown = {shown(0), {shown(3), shown(4), shown(5)}};
        }
    }
}

/// What a body's joints and weight leave unbalanced comes from its contacts. A load goes in and out, so it counts
/// twice.
double Articulation::carried_mass() {
    constexpr double usual_gravity = 9.81;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        body_work_[i].force = bodies[i].gravity / std::max(bodies[i].own.linear, 1e-12f);
    }
    for (const Joint& joint : joints) {
        body_work_[joint.ends[0]].force -= joint.slot->load.force;
        body_work_[joint.ends[1]].force += joint.slot->load.force;
        for (std::size_t s = joint.first_span; s < joint.end_span; ++s) {
            body_work_[spans[s].ends[0]].force -= span_rows_[s].linear * joint.slot->effort;
            body_work_[spans[s].ends[1]].force += span_rows_[s].linear * joint.slot->effort;
        }
    }
    double force = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        force += bodies[i].dynamic ? length(body_work_[i].force) : 0;
    }
    return force / (2 * usual_gravity);
}

float Articulation::iterations_needed() {
    double total = 0, light = 0;
    for (const Body& body : bodies) {
        total += body.dynamic ? 1 / std::max<double>(body.own.linear, 1e-12) : 0;
        light += body.shown != body.own ? 1 / std::max<double>(body.shown.linear, 1e-12) : 0;
    }
    return static_cast<float>(4 * std::max(total, carried_mass()) / (light > 0 ? light : total));
}

void Articulation::find_response(std::size_t joint) {
    JointWork& work = joint_work_[joint];
    if (!work.rows.free) {
        return;
    }
    work.response = responses_.size();
    responses_.resize(work.response + work_.size());
    const std::span<double> response = std::span(responses_).subspan(work.response);
    const auto for_entries = [&, &own = *work.rows.free](auto visit) {
        for_spans(joint, own, [&](const auto& ends, const JointRow& row) {
            for (std::size_t i = 0; i < 12; ++i) {
                if (const std::size_t body = body_work_[ends[i / 6]].index; body != nowhere) {
                    visit(response[body + i % 6], row.motion[i / 6][i % 6]);
                }
            }
        });
    };
    for_entries([](double& entry, double motion) { entry += motion; });
    system_.solve(response);
    work.inverse_mass = 0;
    for_entries([&](double entry, double motion) { work.inverse_mass += entry * motion; });
}

void Articulation::prepare(float seconds) {
    seconds_ = seconds;
    body_work_.assign(bodies.size(), {});
    joint_work_.assign(joints.size(), {});
    for (Joint& joint : joints) {
        if (const PartJoint& own = joint.slot->joint; own.stiff != 0) {
            joint.frames[0] =
                locked_frame(own.settings.kind, {bodies[joint.ends[0]].pose, bodies[joint.ends[1]].pose}, joint.frames);
        }
    }
    make_rows();
    arrange();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        body_work_[i].weight = bodies[i].dynamic ? bodies[i].own.weights() : Motion6{};
        body_work_[i].start = bodies[i].pose;
    }
    steady(false);
    factor(1);

    // A chain may snap taut in this very step.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        body_work_[i].motion = motion_of(body.velocity + body.gravity * seconds, body);
    }
    solve_fixed_rows(false);
    if (steady(true) > 1) {
        factor(1);
    }

    choose_shown_masses();
    for (std::size_t j = 0; j < joints.size(); ++j) {
        find_response(j);
    }
}

}  // namespace spinneret
