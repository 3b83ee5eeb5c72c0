#include "crowd.hpp"

#include "base/geometry.hpp"

namespace spinneret::bench {
namespace {

enum class Job { hold, combine, power, fetch, grapple, swing, web, takedown };
constexpr std::array jobs{Job::hold,    Job::combine, Job::power, Job::fetch,
                          Job::grapple, Job::swing,   Job::web,   Job::takedown};
constexpr int webs = 64;

Vec3 seat_position(std::size_t seat) { return {8.0f * static_cast<float>(seat), 0, 0}; }

Vec3 guard_position(int guard) {
    const int row = guard / 16;
    return {4.0f * static_cast<float>(guard % 16), 0, -16 - 5.0f * static_cast<float>(row)};
}

/// What the player at this place works on.
std::string things_for(Job job, Vec3 at) {
    switch (job) {
        case Job::hold: return entity(cube, at + Vec3{0, 0.5f, 3});
        case Job::combine: return entity(cube, at + Vec3{0, 0.5f, 3}) + entity(cube, at + Vec3{2.6f, 0.5f, 3});
        case Job::power: return "";
        case Job::fetch:
            return entity(R"("role": "collectible", "box": [0.3, 0.3, 0.3])", at + Vec3{0, 0.15f, 6}) +
                   entity(R"("role": "familiar")", at + Vec3{2, 0, 2});
        case Job::grapple: return entity(R"("box": [5, 4, 4])", at + Vec3{0, 2, -9});
        case Job::swing: return entity(R"("box": [5, 1, 1])", at + Vec3{0, 10, -4});
        case Job::web: return entity(R"("role": "enemy")", at + Vec3{0, 0, -4});
        default: return entity(R"("role": "enemy")", at + Vec3{0, 0, -1.5f});
    }
}

Intent intent_for(Job job, Vec3 at, int phase) {
    Intent intent{.steering = Steering::pointer};
    const auto press_at = [&](int when, Button button) { phase == when ? intent.press(button) : void(); };
    const Vec2 circle = unit_circle(360.0f * static_cast<float>(phase) / 100);
    switch (job) {
        case Job::hold:
            intent.aim = at + Vec3{1.5f * circle.y, 0.5f, 2.5f + 0.5f * circle.x};
            press_at(1, Button::weave);
            break;
        case Job::combine:
            intent.aim = at + Vec3{std::min(0.025f * static_cast<float>(phase), 1.4f), 0.5f, 3};
            press_at(1, Button::weave);
            press_at(80, Button::combine);
            press_at(140, Button::uncombine);
            break;
        case Job::power:
            intent.aim = at + Vec3{0, 1, 3};
            press_at(5, Button::power);
            break;
        case Job::fetch:
            intent.aim = at + (phase < 50 ? Vec3{2, 0.3f, 2} : Vec3{0, 0.15f, 6});
            press_at(5, Button::possess);
            press_at(40, Button::possess);
            press_at(70, Button::ability);
            break;
        case Job::grapple:
            intent.aim = at + Vec3{0, 3.6f, -7};
            press_at(5, Button::ability);
            break;
        case Job::swing:
            intent.aim = at + Vec3{0, 9.5f, -4};
            intent.reel = phase < 50 ? 1 : 0;
            press_at(1, Button::line);
            break;
        default:
            intent.aim = at + Vec3{0, 1.2f, job == Job::web ? -4 : -1.5f};
            press_at(10, job == Job::web ? Button::web : Button::takedown);
    }
    return intent;
}

Scene crowded_scene(int props) {
    std::string entities;
    for (int i = 0; i < props; ++i) {
        const int row = i / 40;
        entities += entity(cube, {1.6f * static_cast<float>(i % 40) - 3, 0.5f, 9 + 1.6f * static_cast<float>(row)});
    }
    for (std::size_t seat = 0; seat < jobs.size(); ++seat) {
        entities += entity(R"("role": "player", "ability": "claw")", seat_position(seat)) +
                    things_for(jobs[seat], seat_position(seat));
    }
    for (int guard = 0; guard < webs; ++guard) {
        entities += entity(R"("role": "enemy")", guard_position(guard));
    }
    entities += entity(R"("box": [200, 1, 1000])", {0, -0.5f, 0});
    Scene scene = scene_of(entities, R"(, "tuning": {"web": {"lifetime": 3600, "capacity": 72}})");
    // The arm that a player powers: four cubes on links that can break, and on a hinge with a motor.
    const Vec3 hub = seat_position(2) + Vec3{0, 1, 3};
    const std::size_t ground = scene.entities.size() - 1, arm = Block{4, 1, 1}.add_to(scene, hub, 1e5f);
    scene.joints.push_back({ground, arm, {{.kind = JointKind::hinge, .motor_speed = 20, .motor_force = 2000}, hub}});
    return scene;
}

}  // namespace

Crowd::Crowd(int props, bool awake) : host(crowded_scene(props)) {
    for (int prop = 0; prop < props; ++prop) {
        host.stage.body(prop).SetAllowSleeping(!awake);
    }
    Mechanics& mechanics = host.stage.mechanics();
    // One after the other, so that they do not all struggle at once.
    for (int tick = 0, guard = 0; tick < 3 * routine; ++tick) {
        if (guard < webs && tick * webs >= guard * routine) {
            const Vec3 chest = guard_position(guard++) + up * 1.2f;
            mechanics.shoot_web({}, chest, chest + Vec3{0, 0, 2});
        }
        host.tick();
    }
    require(mechanics.web_count() == webs, "there are 64 webs");
    for (int i = 0; i < webs; ++i) {
        require(mechanics.web_at(i).blanket->locked != 0 && mechanics.web_at(i).ties > 0, "each holds a guard down");
    }
    require(awake == (host.stage.awake_bodies() >= props), "the props are awake or asleep as was asked");
    require(host.stage.awake_bodies() > (awake ? props : 0) + 2 * webs, "the guards struggle");
    host.stage.game->save(start_);
    host.seen.clear();
    play_routine();
    using enum EventType;
    for (const EventType event : {weave_combined, weave_uncombined, power_on, possess_started, claw_caught,
                                  claw_latched, line_attached, web_attached, takedown_sync}) {
        require(host.seen.contains(event), ("the players bring about " + std::string(name(event))).c_str());
    }
}

Spent Crowd::play() {
    if (phase_ == 0) {
        require(host.stage.game->restore(start_), "the routine starts again");
        host.tick();
    }
    std::array<Intent, jobs.size()> intents;
    for (std::size_t seat = 0; seat < jobs.size(); ++seat) {
        intents[seat] = intent_for(jobs[seat], seat_position(seat), phase_);
    }
    phase_ = (phase_ + 1) % routine;
    return host.tick(intents);
}

Spent Crowd::play_routine() {
    Spent mean;
    for (int tick = 0; tick < routine; ++tick) {
        const Spent spent = play();
        mean.mechanics += spent.mechanics / routine;
        mean.drawing += spent.drawing / routine;
        mean.step += spent.step / routine;
    }
    return mean;
}

}  // namespace spinneret::bench
