#include "physics/conformance/stage.hpp"

#include "physics/conformance/kit.hpp"

namespace spinneret::test {

std::vector<Engine> engines() {
    std::vector<Engine> built;
#ifdef SPINNERET_JOLT
    built.push_back({"jolt", jolt_backend()});
#endif
#ifdef SPINNERET_BULLET
    built.push_back({"bullet", bullet_backend()});
#endif
    return built;
}

INSTANTIATE_TEST_SUITE_P(On, Physics, ::testing::ValuesIn(engines()));

std::ostream& operator<<(std::ostream& out, const Engine& engine) { return out << engine.name; }

::testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    return ::testing::AssertionResult(distance(actual, expected) <= tolerance)
           << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

PartId Physics::add(const Collider& collider, const Pose& pose, Mobility mobility, float mass) {
    const PartId part{++last_part};
    world->add_body(part, {world->add_shape({&collider, 1}), mobility, pose, mass});
    return part;
}

Collider Physics::unit(Kind kind) {
    Collider collider = conformance::collider_of({});
    collider.kind = kind;
    return collider;
}

PartId Physics::add_limbs(Vec3 at) {
    std::vector<LimbDef> limbs;
    std::vector<Pose> poses;
    for (int i = 0; i < 3; ++i) {
        const Vec3 pivot = up * (0.5f * static_cast<float>(i));
        limbs.push_back({.parent = i - 1,
                         .rest = {pivot + up * 0.25f},
                         .radius = 0.1f,
                         .half_length = 0.15f,
                         .mass = 5,
                         .pivot = pivot,
                         .bend = 30,
                         .side = 5,
                         .twist = 5});
        poses.push_back({at + limbs.back().rest.position});
    }
    const PartId first{last_part + 1};
    last_part += 3;
    world->add_limbs(first, world->add_ragdoll_type(limbs), poses);
    return first;
}

PartId Physics::add_character(Vec3 feet) {
    const PartId part{++last_part};
    world->add_character(part, {feet});
    return part;
}

bool Physics::join(const std::vector<PartId>& parts, bool anchored) {
    const Pose frame = pose(parts[0]);
    std::vector<Member> members;
    members.reserve(parts.size());
    for (const PartId part : parts) {
        members.push_back({part, inverse(frame) * pose(part)});
    }
    return links.join(members, frame, anchored);
}

void Physics::run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world->step();
    }
}

CharacterPose Physics::walk(PartId character, Vec3 velocity, int ticks, PartId ignore) {
    for (int tick = 0; tick < ticks; ++tick) {
        const bool grounded = static_cast<bool>(world->character(character).ground);
        world->move_character(character, {grounded ? velocity : velocity - up * 3, grounded ? 0.4f : 0, {&ignore, 1}});
        world->step();
    }
    return world->character(character);
}

std::vector<std::byte> Physics::save() const {
    SnapshotWriter counter({});
    world->save(counter);
    std::vector<std::byte> snapshot(counter.size());
    SnapshotWriter out(snapshot);
    world->save(out);
    return snapshot;
}

bool Physics::restore(std::span<const std::byte> snapshot) {
    SnapshotReader in(snapshot);
    return world->restore(in);
}

}  // namespace spinneret::test
