// Pieces of scenes with lines, and what must hold of every line.
#pragma once

#include "support/contraptions.hpp"

namespace spinneret::test {

/// One link and a comma. `more` holds further keys, each with a comma before it.
inline std::string line(const std::string& a, const std::string& b, Vec3 at, Vec3 to, const std::string& more = "") {
    return joint("line", a, b, at, R"(, "to": )" + json(to) + more);
}

inline float route_length(const LineStatus& line) {
    float sum = 0;
    for (std::size_t i = 1; i < line.point_count; ++i) {
        sum += distance(line.storage[i - 1], line.storage[i]);
    }
    return sum;
}

/// The name of something that the line lies more than 2 cm deep in, or "". That is so if the part would still be in its
/// way however it moved by that much.
inline std::string solid_around(const Game& game, const LineStatus& line) {
    constexpr float depth = 0.02f;
    for (std::size_t i = 1; i < line.point_count; ++i) {
        const Ray span = ray_between(line.storage[i - 1], line.storage[i]);
        std::vector<PartId> seen;
        const FilterBy solid([&](PartId id) {
            const Entity& entity = game.definition(game.entity_of(id).value());
            return !entity.rig && entity.role != Role::collectible && std::ranges::count(seen, id) == 0;
        });
        const auto cast = [&](Vec3 aside, const Filter& filter) {
            return game.queries().cast_ray({along(span, depth) + aside, span.direction, span.length - 2 * depth},
                                           filter);
        };
        while (const Hit hit = span.length > 2 * depth ? cast({}, solid) : Hit{}) {
            seen.push_back(hit.part);
            const FilterBy same([&](PartId id) { return id == hit.part; });
            bool deep = true;
            for (int degrees = 0; deep && degrees < 360; degrees += 10) {
                const Quat turn = rotation_about(span.direction, static_cast<float>(degrees));
                deep = cast(turn * perpendicular(span.direction) * depth, same) &&
                       cast(turn * perpendicular(span.direction) * (0.9f * depth), same);
            }
            if (deep) {
                return game.name(*game.entity_of(hit.part));
            }
        }
    }
    return "";
}

/// Watches all lines from now on, and fails the test when one is inside something.
class LineWatch {
public:
    explicit LineWatch(
        Play& play, std::function<void()> also = [] {}) {
        play.after_each_tick = [this, &play, also = std::move(also)] {
            for (std::size_t i = 0; i < play.mechanics().line_count(); ++i) {
                const LineStatus line = play.mechanics().line_at(i);
                const float now = route_length(line) / line.length - 1;
                jolt = std::max(jolt, now);
                stretch = std::max(stretch, std::min(now, std::exchange(last_[line.id], now)));
                bends = std::max(bends, line.point_count - 2);
                if (const std::string solid = solid_around(play.game, line);
                    !solid.empty() && !std::exchange(failed_, true)) {
                    ADD_FAILURE() << "a line is inside " << solid << " in tick " << play.game.tick();
                }
            }
            also();
        };
    }

    float stretch = 0;        ///< The most that has lasted two ticks, as a share of the length.
    float jolt = 0;           ///< The most in one tick, as when an end is stopped dead.
    std::uint32_t bends = 0;  ///< The most.

private:
    bool failed_ = false;
    std::map<LineId, float> last_;
};

/// The scene with this box or cylinder as a triangle mesh.
inline std::shared_ptr<const Scene> as_a_mesh(const std::shared_ptr<const Scene>& scene, const std::string& name,
                                              std::uint32_t sides = 4) {
    auto copy = std::make_shared<Scene>(*scene);
    Entity& entity = *std::ranges::find(copy->entities, name, &Entity::name);
    const Box bounds = entity.geometry->bounds;
    const Vec3 half = half_size(bounds) * (sides == 4 ? std::sqrt(2.0f) : 1);
    Collider mesh{.kind = Collider::Kind::mesh};
    for (std::uint32_t i = 0; i < sides; ++i) {
        const Vec2 way = unit_circle((static_cast<float>(i) + 0.5f) * 360 / static_cast<float>(sides));
        mesh.points.push_back({way.x * half.x, bounds.min.y, way.y * half.z});
        mesh.points.push_back({way.x * half.x, bounds.max.y, way.y * half.z});
        const std::uint32_t a = 2 * i, b = 2 * ((i + 1) % sides);
        mesh.indices.insert(mesh.indices.end(), {a, a + 1, b, b, a + 1, b + 1});
        if (i > 0 && i + 1 < sides) {
            mesh.indices.insert(mesh.indices.end(), {0, a, b, 1, b + 1, a + 1});
        }
    }
    entity.geometry = std::make_shared<Geometry>(Geometry{{mesh}, {}, bounds});
    return copy;
}

inline Play& reel(Play& play, float rate) {
    play.intents[0].reel = rate;
    return play;
}

inline LineStatus first_line(const Play& play) { return play.mechanics().line_at(0); }
inline Vec3 chest(const Play& play) { return play.status().chest; }

/// Over one more tick.
inline Vec3 next_velocity(Play& play, const std::string& name = "p1") {
    const Vec3 before = play.at(name);
    return (play.wait(1).at(name) - before) * 60;
}

/// The player stands on a "perch" at the origin, far above any ground.
inline std::string chasm() {
    return box("bottom", {200, 1, 200}, {0, -45, 0}) + box("perch", {1, 1, 1}, {0, -0.5f, 0}) + player();
}

/// Shoots at the point, and takes the perch away.
inline Play& drop_from(Play& play, Vec3 anchor) {
    return play.aim(anchor).press(Button::line).wait(2).act(Action::Kind::remove, "perch");
}

}  // namespace spinneret::test
