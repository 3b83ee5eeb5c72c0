#include "game/fingerprint.hpp"

#include <map>

#include "assets/track.hpp"
#include "base/snapshot.hpp"

namespace spinneret {
namespace {

/// None of them may have padding.
template <class... Values>
void add(Hasher& hasher, const Values&... values) {
    (hasher.value(values), ...);
}

template <class List>
void add_list(Hasher& hasher, const List& list) {
    hasher.mix(list.size());
    hasher.values(std::span(list));
}

std::uint64_t hash_of(const Geometry& geometry) {
    Hasher hasher;
    for (const Collider& collider : geometry.colliders) {
        add(hasher, collider.kind, collider.pose, collider.half_size, collider.radius, collider.half_length);
        add_list(hasher, collider.points);
        add_list(hasher, collider.indices);
    }
    add_list(hasher, geometry.snap_points);
    add(hasher, geometry.bounds);
    hasher.values(std::span(geometry.snap_joints));
    return hasher.result();
}

/// Only where they are set, so that a level without them keeps the fingerprint that its recordings have.
void add_later_keys(Hasher& hasher, const Entity& e) {
    if (e.spin != 0 || e.gravity_factor != 1 || e.filter.group != 0 || e.launch_velocity != Vec3{} ||
        e.launch_spin != Vec3{}) {
        add(hasher, e.spin, e.gravity_factor, e.filter, e.launch_velocity, e.launch_spin);
    }
    if (e.thrust != Vec3{}) {
        add(hasher, e.thrust);
    }
    if (const Wiring& wiring = e.wiring; !wiring.targets.empty() || wiring.needs_all) {
        add_list(hasher, wiring.targets);
        add(hasher, wiring.needs_all, wiring.lever_angle, wiring.deliver_to);
    }
    if (e.senses.any()) {
        add(hasher, e.senses);
    }
    if (e.track) {
        hasher.mix(e.track->digest());
    }
}

}  // namespace

std::uint64_t fingerprint_of(const Scene& scene) {
    Hasher hasher;
    std::map<const Geometry*, std::uint64_t> geometries;
    for (const Entity& e : scene.entities) {
        const auto [known, fresh] = geometries.try_emplace(e.geometry.get());
        known->second = fresh ? hash_of(*e.geometry) : known->second;
        add(hasher, known->second, e.role, e.pose, e.height, e.mass, e.friction, e.restitution, e.fixed, e.no_weave,
            e.no_claw, e.snap_move, e.ability, e.respawn, e.velocity, e.travel, e.seconds, e.opens, e.min_mass, e.owner,
            e.bot);
        add_later_keys(hasher, e);
        for (const std::string* text : {&e.kind, &e.letter, &e.word}) {
            add_list(hasher, *text);
        }
        for (const auto& [tunable, value] : e.tuning.values) {
            add_list(hasher, tunable->group);
            add_list(hasher, tunable->name);
            add(hasher, value);
        }
        if (e.role == Role::enemy) {
            add_list(hasher, e.rig->limbs);
        }
    }
    for (const auto& [a, b] : scene.links) {
        hasher.mix(a);
        hasher.mix(b);
    }
    for (const Build& build : scene.builds) {
        add_list(hasher, build.blueprint.links);
        hasher.values(std::span(build.blueprint.joints));
    }
    for (const SceneJoint& joint : scene.joints) {
        add(hasher, std::uint64_t{joint.a ? *joint.a + 1 : 0}, std::uint64_t{joint.b}, joint.def);
        hasher.values(std::span(joint.over));
    }
    return hasher.result();
}

}  // namespace spinneret
