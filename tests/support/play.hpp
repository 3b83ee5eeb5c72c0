// Plays small scenes tick by tick, as a player would.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <ostream>
#include <string>

#include "base/geometry.hpp"
#include "game/view.hpp"
#include "support/backend.hpp"

namespace spinneret {
inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << "[" << v.x << ", " << v.y << ", " << v.z << "]";
}
inline std::ostream& operator<<(std::ostream& out, Reason reason) { return out << name(reason); }
inline bool operator==(Result result, Reason reason) {
    return result.reason == reason && result.status == (reason == Reason::none ? Status::ok : Status::refused);
}
inline std::ostream& operator<<(std::ostream& out, Result result) {
    return out << "status " << static_cast<int>(result.status) << ", " << result.reason;
}
}  // namespace spinneret

#define EXPECT_CLOSE(a, b, within) EXPECT_LE(distance(Vec3(a), Vec3(b)), within) << Vec3(a) << " and " << Vec3(b)

namespace spinneret::test {

std::string json(Vec3 v);
/// The `rotation` key, with its comma.
std::string turn(Vec3 axis, float degrees);

// Each gives one entity and a comma. `more` holds further keys, each with a comma before it.
std::string box(const std::string& name, Vec3 size, Vec3 position, const std::string& more = "");
std::string prop(const std::string& name, Vec3 size, Vec3 position, float mass = 20, const std::string& more = "");
std::string crate(const std::string& name, Vec3 position, const std::string& more = "");
std::string marker(const std::string& role, const std::string& name, Vec3 position, const std::string& more = "");
std::string player(Vec3 position = {}, const std::string& name = "p1");
std::string armed(Vec3 position = {}, const std::string& name = "p1");
std::string guard(Vec3 position, const std::string& more = "");
std::string gem(Vec3 position, const std::string& more = "");
std::string ground();

std::shared_ptr<const Scene> scene_of(const std::string& entities, const std::string& more = "");

/// The scene with a mesh of 25 cm cells in place of its "floor". The mesh is `side` m wide, with bumps up to that high.
std::shared_ptr<const Scene> on_a_mesh(const std::shared_ptr<const Scene>& scene, float side, float bumps);

/// Whether terrain passes through the entity's bounds, which must be its shape, deeper than things rest in it.
bool is_pierced(const Game& game, std::size_t entity);

class Play {
public:
    /// `more` holds further keys of the scene, each with a comma before it. The camera's yaw starts at 0.
    explicit Play(const std::string& entities, const std::string& more = "");
    explicit Play(const std::shared_ptr<const Scene>& scene);

    /// The player that the calls below are for.
    Play& seat(std::size_t index);
    Play& aim(Vec3 point);
    Play& stick(Vec2 tilt);
    /// With a crosshair.
    Play& look(Vec3 eye, Vec3 through);
    Play& move(Vec2 tilt);
    /// For the next tick.
    Play& queue(Button button);
    /// These two play one tick.
    Play& press(Button button);
    Play& act(Action::Kind kind, const std::string& name, Vec3 vector = {});
    Play& wait(int ticks);
    /// Fails the test if the event does not come.
    Play& until(EventType type, int most_ticks = 300);
    /// Aims at a weaveable, grabs it and lets it come to rest.
    Play& grab(const std::string& name);

    /// For commands, which a game has no use for.
    [[nodiscard]] Mechanics& mechanics() const { return const_cast<Mechanics&>(game.mechanics()); }
    [[nodiscard]] PartId part(const std::string& name) const;
    [[nodiscard]] EntityStatus entity(const std::string& name) const;
    [[nodiscard]] Pose pose(const std::string& name) const { return entity(name).pose; }
    [[nodiscard]] Vec3 at(const std::string& name) const { return pose(name).position; }
    [[nodiscard]] PlayerStatus status() const {
        return game.mechanics().player({static_cast<std::uint32_t>(seat_ + 1)});
    }
    [[nodiscard]] bool combined(const std::string& a, const std::string& b) const;
    [[nodiscard]] int count(EventType type) const;
    /// The latest of its type; fails the test if there was none.
    [[nodiscard]] Event last(EventType type) const;
    /// What a picture would show now.
    const View& view(const ViewOptions& options = {});

    Game game;
    std::vector<Intent> intents;
    std::vector<Event> events;
    std::function<void()> after_each_tick;

private:
    void step(std::span<const Action> actions);

    std::size_t seat_ = 0;
    Viewer viewer_;
    View view_;
};

/// How far a point is outside a box entity or an enemy's limbs; negative inside.
float clearance(Play& play, const std::string& name, Vec3 point);

}  // namespace spinneret::test
