#include "physics/jolt/simulation.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>

#include "bench.hpp"
#include "structure/nearest_pairs.hpp"

namespace spinneret::bench {
namespace {

const std::string cube = R"("role": "weaveable", "box": [1, 1, 1], "mass": 20)";

struct Block {
    int wide, deep, high;
    [[nodiscard]] int count() const { return wide * deep * high; }
    [[nodiscard]] Vec3 place(int i) const {
        const std::array<int, 3> cell{i % wide, i / (wide * deep), i / wide % deep};
        return {static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2])};
    }
    /// The neighbour that a cube is linked to, which makes the block a tree.
    [[nodiscard]] int parent(int i) const {
        return i % wide > 0 ? i - 1 : i / wide % deep > 0 ? i - wide : i - wide * deep;
    }
};

struct Side {
    std::vector<Placed> parts;
    std::vector<Vec3> points;  ///< In the world, part by part.
};

PointPair try_all_pairs(const Side& held, const Side& other) {
    PointPair best{endless};
    const auto each = static_cast<std::uint32_t>(held.points.size() / held.parts.size());
    for (std::uint32_t i = 0; i < held.points.size(); ++i) {
        for (std::uint32_t j = 0; j < other.points.size(); ++j) {
            const Vec3 offset = held.points[i] - other.points[j];
            if (dot(offset, offset) < best.distance_squared) {
                best = {dot(offset, offset), held.parts[i / each].id, other.parts[j / each].id, i % each, j % each};
            }
        }
    }
    return best;
}

/// As a host's adapter would, which keeps the cubes' bodies in the world.
void join_each(JoltPhysics& physics, const Game& game, const Block& block, int clusters) {
    for (int cluster = 0; cluster < clusters; ++cluster) {
        std::vector<Member> members;
        for (int i = 0; i < block.count(); ++i) {
            const EntityStatus cube_now = game.entity(1 + cluster * block.count() + i);
            members.push_back({cube_now.part, cube_now.pose});
        }
        require(physics.join(members, {}, false), "the cubes are combined");
    }
}

Times time_clusters(bool borrowed) {
    constexpr Block block{4, 4, 2};
    constexpr Block field{8, 4, 1};
    std::string entities = entity(R"("box": [200, 1, 200])", {0, -1, 0});
    std::vector<std::pair<std::size_t, std::size_t>> links;
    for (int cluster = 0; cluster < field.count(); ++cluster) {
        for (int i = 0; i < block.count(); ++i) {
            entities += entity(cube, field.place(cluster) * 6 + block.place(i));
            if (const int first = 1 + cluster * block.count(); i > 0) {
                links.emplace_back(first + i, first + block.parent(i));
            }
        }
    }
    Scene scene = scene_of(entities);
    const Stage jointed(scene);
    for (const auto& [a, b] : links) {
        JPH::FixedConstraintSettings joint;
        joint.mAutoDetectPoint = true;
        const auto body = [&](std::size_t index) { return own_body(jointed.game->entity(index).part); };
        jointed.system->AddConstraint(jointed.system->GetBodyInterface().CreateConstraint(&joint, body(a), body(b)));
    }
    scene.links = borrowed ? scene.links : links;
    const Stage combined(scene);
    JoltPhysics host(*combined.system);
    join_each(host, *combined.game, block, borrowed ? field.count() : 0);
    JPH::TempAllocatorImpl scratch(64 << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    auto& mechanics = const_cast<Mechanics&>(combined.game->mechanics());
    // A host steps Jolt itself, without what the library's own world does around a step.
    const auto play_as_host = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            host.catch_up();
            mechanics.before_physics({});
            host.before_step();
            combined.system->Update(tick_seconds, 1, &scratch, &jobs);
            host.catch_up();
            mechanics.after_physics();
        }
    };
    const auto play = [&](int ticks) { borrowed ? play_as_host(ticks) : combined.wait(ticks); };
    jointed.keep_awake();
    jointed.wait(30);
    combined.keep_awake();
    play(30);
    require(combined.system->GetNumActiveBodies(JPH::EBodyType::RigidBody) == (borrowed ? 32 * 33 : 32),
            "32 clusters are awake");
    // Several ticks in a row, or each of ours would start from the caches that the baseline has just emptied.
    constexpr int ticks = 10;
    return median_of(11, [&] {
        return Times{timed([&] { play(ticks); }) / ticks, timed([&] { jointed.wait(ticks); }) / ticks};
    });
}

}  // namespace

Times clusters() { return time_clusters(false); }
Times followers() { return time_clusters(true); }

Times snap_search() {
    constexpr Block block{8, 8, 4};
    const Stage stage(scene_of(entity(cube, {})));
    const std::unique_ptr<Simulation> unused = jolt_backend()({});
    Structure structure({.queries = &unused->queries(), .bodies = &unused->bodies()});
    TypeRecord& type = structure.types.emplace_back();
    for (const SnapPoint& point : stage.game->definition(0).geometry->snap_points) {
        type.points.push_back(point);
        type.bounds = grown(type.bounds, point.position);
    }
    const std::array<Pose, 2> frames{{{{8.9f, 0.3f, 1.3f}, rotation_about(normalized(Vec3{0.1f, 1, 0.05f}), 4)}, {}}};
    std::vector<Pose> locals(block.count());
    std::ranges::generate(locals, [&, i = 0]() mutable { return Pose{block.place(i++)}; });
    std::array<Side, 2> sides;
    const auto place = [&](std::size_t side, bool with_points) {
        Side& cluster = sides[side];
        cluster.parts.clear();
        cluster.points.clear();
        for (int i = 0; i < block.count(); ++i) {
            const Pose pose = frames[side] * locals[i];
            cluster.parts.push_back({{static_cast<std::uint32_t>(1 + i + side * block.count())},
                                     pose,
                                     with_points ? Box{} : transformed(type.bounds, pose)});
            for (std::size_t point = 0; with_points && point < type.points.size(); ++point) {
                cluster.points.push_back(pose * type.points[point].position);
            }
        }
    };
    for (std::uint32_t id = 1; id <= 2U * block.count(); ++id) {
        structure.record({id})->type = {1};
    }
    return median_of(51, [&] {
        std::array<PointPair, 4> found{};
        PointPair expected;
        const double ours = timed([&] {
            place(0, false);
            place(1, false);
            nearest_pairs(structure, sides[0].parts, sides[1].parts, WeaveTuning{}.snap_distance, {}, found);
        });
        const double baseline = timed([&] {
            place(0, true);
            place(1, true);
            expected = try_all_pairs(sides[0], sides[1]);
        });
        expected.distance_squared = found[0].distance_squared;
        require(found[0] == expected, "both searches find the same pair");
        return Times{ours, baseline};
    });
}

}  // namespace spinneret::bench
