#include "crowd.hpp"

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include "base/geometry.hpp"

namespace spinneret::bench {
namespace {

constexpr int seats = Crowd::seats;

Vec3 seat_position(int seat) { return {8.0f * static_cast<float>(seat), 0, 0}; }

Scene crowded_scene(int props) {
    std::string entities;
    for (int seat = 0; seat < seats; ++seat) {
        entities += entity(R"("role": "player", "ability": "claw")", seat_position(seat));
    }
    const std::string crate = R"("role": "weaveable", "box": [1, 1, 1], "mass": 20)";
    for (int seat = 0; seat < seats; ++seat) {
        entities += entity(crate, seat_position(seat) + Vec3{0, 0.5f, 3});
    }
    for (int i = 0; i < props - seats; ++i) {
        const int row = i / 40;
        entities += entity(crate, {1.6f * static_cast<float>(i % 40) - 3, 0.5f, 5 + 1.6f * static_cast<float>(row)});
    }
    entities += entity(R"("box": [200, 1, 1000])", {0, -0.5f, 0}) + entity(R"("box": [80, 12, 1])", {28, 6, -6});
    return scene_of(entities, R"(, "tuning": {"web": {"lifetime": 3600}})");
}

}  // namespace

Crowd::Crowd(int props, bool awake) : stage(crowded_scene(props)) {
    if (awake) {
        stage.keep_awake();
    }
    stage.system->SetContactListener(nullptr);  // The baseline is Jolt's own step.
    for (int shot = 0; shot < 64 / seats; ++shot) {
        for (int seat = 0; seat < seats; ++seat) {
            const int row = shot / 4;
            intents_[seat] = {.aim = seat_position(seat) + Vec3{2.0f * (shot % 4) - 3, 2 + 2.0f * row, -5.5f},
                              .steering = Steering::pointer};
            intents_[seat].press(Button::web);
        }
        stage.game->step(intents_);
    }
    for (int tick = 0; tick < routine; ++tick) {
        step();
    }
    const Mechanics& mechanics = stage.game->mechanics();
    require(mechanics.web_count() == 64 && mechanics.web_at(63).blanket->locked != 0, "64 webs are locked");
    const auto active = static_cast<int>(stage.system->GetNumActiveBodies(JPH::EBodyType::RigidBody));
    require(awake ? active == props : active < 50, "the props are all awake, or else nearly all asleep");
}

void Crowd::step() {
    for (int seat = 0; seat < seats; ++seat) {
        const int phase = (static_cast<int>(stage.game->tick()) + seat * routine / seats) % routine;
        const PlayerStatus status = stage.game->mechanics().player({static_cast<std::uint32_t>(seat + 1)});
        Intent& intent = intents_[seat];
        const Vec2 circle = unit_circle(360.0f * phase / 105);
        intent.aim =
            seat_position(seat) + (phase < 110 ? Vec3{1.5f * circle.y, 0.5f, 2.5f + 0.5f * circle.x} : Vec3{0, 20, 20});
        intent.buttons = 0;
        if (status.hold ? phase == 108 : phase < 100 && status.claw == ClawPhase::idle) {
            intent.aim = stage.game->entity(seats + seat).pose.position;
            intent.press(Button::weave);
        } else if (phase == 110) {
            intent.press(Button::ability);
        }
        busy_ticks_ += status.hold || status.claw != ClawPhase::idle ? 1 : 0;
    }
    stage.game->step(intents_);
}

Times Crowd::time_mechanics() {
    Times sum;
    busy_ticks_ = 0;
    for (int tick = 0; tick < routine; ++tick) {
        step();
        const Costs& costs = stage.game->costs();
        sum.ours += (costs.weave + costs.claw + costs.web + costs.takedown) / routine;
        sum.baseline += costs.physics / routine;
    }
    require(busy_ticks_ > 0.9 * seats * routine, "the players are holding or casting nearly all the time");
    return sum;
}

}  // namespace spinneret::bench
