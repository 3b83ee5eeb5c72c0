// A turret webs whoever comes near. There is no player and no intent, and the whole world is a few balls.
#include <cstdio>
#include <vector>

#include "spinneret/mechanics.hpp"

using namespace spinneret;

namespace {

struct Ball {
    const char* name;
    Vec3 center;
    float radius = 0.6f;
    Vec3 walk;  ///< m/s.
};

/// Stands in for a physics engine. Nothing in it is moved by forces, and a part's id is its place in the list, from 1.
class BallWorld final : public Queries, public Bodies {
public:
    std::vector<Ball> balls;

    PartId add(const Ball& ball) {
        balls.push_back(ball);
        return {static_cast<std::uint32_t>(balls.size())};
    }
    Ball& operator[](PartId part) { return balls[part.value - 1]; }

    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override {
        Hit nearest{.distance = ray.length};
        for (PartId part{1}; part.value <= balls.size(); ++part.value) {
            const Ball& ball = balls[part.value - 1];
            const Vec3 offset = ball.center - ray.origin;
            const float along = dot(offset, ray.direction);
            const float inside = (ball.radius + radius) * (ball.radius + radius) - dot(offset, offset) + along * along;
            const float entry = std::fmax(along - std::sqrt(std::fmax(inside, 0.0f)), 0.0f);
            if (inside > 0 && along > 0 && entry < nearest.distance && filter.accepts(part)) {
                const Vec3 normal = normalized(ray.direction * entry - offset);
                nearest = {part, entry, ball.center + normal * ball.radius, normal};
            }
        }
        return nearest;
    }
    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            hits[i] = cast_sphere(rays[i], 0, filter);
        }
    }
    [[nodiscard]] std::optional<Pose> pose(PartId part) const override {
        return part && part.value <= balls.size() ? std::optional(Pose{balls[part.value - 1].center}) : std::nullopt;
    }

    // The rest is for Weave and the claw, which this game does not use.
    [[nodiscard]] BodyState body(PartId /*part*/) const override { return {}; }
    [[nodiscard]] Box bounds(PartId /*part*/) const override { return {}; }
    std::size_t parts_in(const Box& /*box*/, const Filter& /*filter*/, std::span<PartId> /*out*/) const override {
        return 0;
    }
    [[nodiscard]] Hit sweep(PartId /*part*/, const Pose& /*from*/, Vec3 /*move*/,
                            const Filter& /*filter*/) const override {
        return {};
    }
    [[nodiscard]] float overlap(PartId /*part*/, const Pose& /*at*/, const Filter& /*filter*/) const override {
        return 0;
    }
    std::size_t supports(PartId /*part*/, std::span<PartId> /*out*/) const override { return 0; }
    void set_velocity(PartId /*part*/, Vec3 /*velocity*/, Vec3 /*spin*/) override {}
    void set_pose(PartId /*part*/, const Pose& /*pose*/) override {}
};

}  // namespace

int main() {
    constexpr float tick = 1.0f / 60;
    BallWorld world;
    const PartId turret = world.add({"The turret", {0, 1, 0}});
    const std::vector visitors{world.add({"The fox", {-12, 0.6f, 2}, 0.6f, {3, 0, 0}}),
                               world.add({"The badger", {-3, 0.6f, 15}, 0.6f, {0, 0, -2}}),
                               world.add({"The hare", {-20, 0.6f, -9}, 0.6f, {4, 0, 0}})};
    const auto mechanics = Mechanics::create({.queries = &world, .bodies = &world, .tick_seconds = tick});
    for (const PartId visitor : visitors) {
        mechanics->add_familiar(visitor);
        // Long enough for one who gets free to walk out of range.
        mechanics->tune(visitor, *find_tunable("web", "grace_time"), 8);
    }

    int caught = 0;
    int escaped = 0;
    for (int frame = 0; frame < 1200; ++frame) {
        // [turret]
        for (const PartId visitor : visitors) {
            const Vec3 chest = world[visitor].center;
            mechanics->set_character(visitor, {.feet = chest - Vec3{0, 0.6f, 0}, .chest = chest, .height = 1.2f});
            if (frame % 30 == 0 && distance(chest, world[turret].center) < 6 && !mechanics->status_of(visitor).webbed) {
                mechanics->shoot_web(turret, chest);
            }
        }
        mechanics->before_physics({});
        // [turret]
        for (const PartId visitor : visitors) {
            world[visitor].center += mechanics->control(visitor).locked ? Vec3{} : world[visitor].walk * tick;
        }
        for (const Event& event : mechanics->after_physics()) {
            if (event.type == EventType::web_attached) {
                std::printf("%4d %s is webbed\n", frame, world[event.part].name);
                ++caught;
            } else if (event.reason == Reason::escaped) {
                std::printf("%4d %s gets free\n", frame, world[event.part].name);
                ++escaped;
            }
        }
    }
    // The hare keeps its distance.
    return caught == 2 && escaped == 2 ? 0 : 1;
}
