#include "mechanics/rising/rising.hpp"

namespace spinneret {
namespace {

/// Against its ground, a body that is slower than this lies still, m/s.
constexpr float still_speed = 0.4f;
/// With no room to stand it looks again after this long, s.
constexpr float retry_time = 0.5f;

auto all_but(const Context& context, PartId enemy) {
    return context.only([&context, enemy](PartId id) { return context.leader(id) != enemy; });
}

bool lies_still(const Context& context, const CharacterRecord& enemy) {
    const Vec3 pelvis = context.pose(enemy.body).position;
    const Hit ground =
        context.queries.cast_sphere({pelvis + up * 0.1f, -up, 1.2f}, 0.05f, all_but(context, enemy.body));
    const Vec3 riding = velocity_at(context.motion_of(ground.part), pelvis);
    return ground && distance(context.bodies.body(enemy.body).velocity, riding) < still_speed &&
           distance(context.bodies.body(enemy.chest_limb).velocity, riding) < still_speed;
}

/// The nearest place with firm ground and room for its capsule, which is not behind anything.
std::optional<Vec3> room_to_stand(const Context& context, const CharacterRecord& enemy) {
    constexpr int ways = 8, rings = 3;
    constexpr float step = 0.35f, highest_climb = 0.25f, deepest_drop = 0.9f;
    const CharacterTuning& tuning = context.tuning_of(enemy.body).character;
    const float radius = enemy.placed ? enemy.state.radius : tuning.radius,
                height = enemy.placed ? enemy.state.height : tuning.height;
    const auto others = all_but(context, enemy.body);
    const Vec3 pelvis = context.pose(enemy.body).position;
    for (int i = 0; i <= ways * rings; ++i) {
        const int ring = (i + ways - 1) / ways;
        const Vec2 way = unit_circle(360.0f * static_cast<float>(i) / ways);
        const Vec3 above =
            pelvis + Vec3{way.x, 0, way.y} * (step * static_cast<float>(ring)) + up * (radius + highest_climb);
        const Ray down{above, -up, highest_climb + deepest_drop};
        const Hit ground = context.queries.cast_sphere(down, radius, others);
        if (!ground || ground.distance == 0 || ground.normal.y < 0.7f || context.is_character(ground.part)) {
            continue;
        }
        const Ray rise{along(down, ground.distance - 0.02f), up, std::max(height - 2 * radius, 0.01f)};
        if (!context.queries.cast_sphere(rise, 0.98f * radius, others) &&
            !context.queries.cast_ray(ray_between(pelvis + up * 0.05f, above), others)) {
            return along(down, ground.distance + radius);
        }
    }
    return std::nullopt;
}

}  // namespace

float Rising::progress(PartId enemy) const {
    const Rise* rise = rises_.of(enemy);
    if (rise == nullptr || rise->phase != Rise::Phase::rising) {
        return 0;
    }
    const float whole = context_.tuning_of(enemy).character.get_up_time;
    return rise->time.reached(whole, context_.last_dt) ? 1 : rise->time.seconds() / whole;
}

bool Rising::is_free(PartId enemy) const {
    const auto is_on_it = [&](const Line& line) {
        return context_.leader(line.route.end(0).part) == enemy || context_.leader(line.route.end(1).part) == enemy;
    };
    return !effects_.is_in_a_web(enemy) && std::ranges::none_of(context_.lines, is_on_it);
}

void Rising::wait(CharacterRecord& enemy, Rise& rise) {
    const bool ready = is_free(enemy.body) && lies_still(context_, enemy);
    rise.time.add_while(ready, context_.dt);
    if (!ready || !rise.time.reached(context_.tuning_of(enemy.body).character.gets_up, context_.dt)) {
        return;
    }
    const std::optional<Vec3> feet = room_to_stand(context_, enemy);
    if (!feet || !context_.ragdolls->stand_up(enemy.body, *feet)) {
        rise.time.add(-retry_time);
        return;
    }
    // It is no teleport, however far it was thrown.
    enemy.state.chest += *feet - enemy.state.feet;
    enemy.state.feet = enemy.last_feet = *feet;
    // So that being knocked down in this very tick is noticed.
    enemy.down = false;
    rise = {rise.actor, Rise::Phase::rising};
    context_.emit({}, {.type = EventType::enemy_getting_up, .part = enemy.body, .pose = {*feet}});
}

void Rising::go_on(CharacterRecord& enemy, Rise& rise) {
    if (progress(enemy.body) < 1) {
        rise.time.add(context_.dt);
        enemy.demands.locked = true;
        return;
    }
    rise = {};
    context_.emit({}, {.type = EventType::enemy_got_up, .part = enemy.body, .pose = {enemy.state.feet}});
}

void Rising::before_physics() {
    for (CharacterRecord& enemy : context_.characters) {
        Rise* rise = rises_.of(enemy.body);
        const bool may_rise =
            enemy.down && context_.ragdolls != nullptr && context_.tuning_of(enemy.body).character.gets_up >= 0;
        if (rise == nullptr && may_rise) {
            rise = rises_.start({{enemy.body}, Rise::Phase::waiting});
        }
        if (rise != nullptr && rise->phase == Rise::Phase::waiting) {
            may_rise ? wait(enemy, *rise) : void(*rise = {});
        }
        if (rise != nullptr && rise->phase == Rise::Phase::rising) {
            go_on(enemy, *rise);
        }
    }
}

void Rising::interrupt(const Involved& involved, Reason reason) {
    // Neither of these takes it off its feet, and to stop halfway would make its pose jump.
    const bool mild = reason == Reason::webbed || reason == Reason::teleported;
    rises_.for_active([&](Rise& rise) {
        rise = involved(rise.actor) && !(mild && rise.phase == Rise::Phase::rising) ? Rise{} : rise;
    });
}

}  // namespace spinneret
