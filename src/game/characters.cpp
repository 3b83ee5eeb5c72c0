#include "game/characters.hpp"

#include "game/getting_up.hpp"
#include "game/make_room.hpp"
#include "game/movers.hpp"

namespace spinneret {
namespace {

constexpr float fastest_fall = 55;
/// The vertical speed of a character that steep things hold up, with no ground under it. It may jump from there.
constexpr float perched = -1;
constexpr float turn_per_tick = 15;
/// The walking speed that clips are made for, m/s.
constexpr float clip_speed = 5;
constexpr std::uint32_t shooting_ticks = 20;

/// A guard that has left its round takes it up again where it left it.
Vec3 patrol(const Entity& entity, Instance& instance, const Watch* watch) {
    if (watch != nullptr && watch->alert != Alert::calm) {
        return watch->wish;
    }
    if (entity.travel == Vec3{}) {
        return level(entity.velocity);
    }
    const std::uint32_t leg = travel_ticks(entity);
    const float way = (instance.clock++ / leg) % 2 == 0 ? 1 : -1;
    return level(entity.travel) * (way / (static_cast<float>(leg) * tick_seconds));
}

void turn_toward(Instance& instance, Vec3 direction) {
    if (length(direction) > 1e-3f) {
        const float degrees = std::min(degrees_between(instance.facing, direction), turn_per_tick);
        instance.facing = normalized(
            level(rotation_about(up, cross(instance.facing, direction).y < 0 ? -degrees : degrees) * instance.facing),
            instance.facing);
    }
}

Vec3 airborne_velocity(const CharacterTuning& tuning, float gravity, const Entity& entity, Vec3 velocity, Vec3 wish) {
    const Vec3 steered = level(velocity) + capped(wish - level(velocity), tuning.air_control * tick_seconds);
    const float terminal = entity.kind == "glider" ? tuning.glide_speed : fastest_fall;
    return steered + up * std::max(velocity.y - gravity * tick_seconds, -terminal);
}

/// The stick turns a flight and brakes it, but only adds speed up to a walk's.
Vec3 flung_velocity(const CharacterTuning& tuning, float gravity, Vec3 velocity, Vec3 wish) {
    constexpr float control = 0.3f;
    const Vec3 steered = level(velocity) + wish * (control * tuning.air_control * tick_seconds / tuning.walk_speed);
    return capped(steered, std::max(length(level(velocity)), tuning.walk_speed)) +
           up * std::max(velocity.y - gravity * tick_seconds, -fastest_fall);
}

Motion motion_of(const GameState& game, const Instance& instance, const CharacterControl& control, bool grounded,
                 float pace) {
    const PlayerStatus status = instance.player ? game.mechanics->player(instance.player) : PlayerStatus{};
    if (status.takedown) {
        return Motion::takedown;
    }
    if (control.getting_up > 0) {
        return Motion::idle;
    }
    if (control.locked) {
        return instance.player && !status.webbed ? Motion::cast : Motion::victim;
    }
    if (!grounded) {
        return Motion::jump;
    }
    if (pace > 0.1f) {
        return Motion::walk;
    }
    return status.hold || (instance.player && instance.clock > 0) ? Motion::cast : Motion::idle;
}

void animate(GameState& game, Instance& instance, Motion motion, float pace, float getting_up, Vec3 moved) {
    // A slow walk is not a run in slow motion all the way down.
    const float rate = motion == Motion::walk ? std::sqrt(pace / clip_speed) : 1;
    advance(instance.animation, motion, rate * tick_seconds);
    if (game.entity(instance).role == Role::enemy) {
        const std::span<const Pose> limbs =
            getting_up > 0 ? rising_limbs(game, instance, getting_up, moved) : animated_limbs(game, instance);
        for (std::uint32_t i = 0; i < limbs.size(); ++i) {
            game.simulation->move_kinematic({instance.part.value + i}, limbs[i]);
        }
    }
}

}  // namespace

float radius_of(const GameState& game, const Instance& instance) {
    const float height = game.entity(instance).height;
    return std::min(game.sizes(instance).radius * std::sqrt(height / game.sizes(instance).height), 0.45f * height);
}

void add_capsule(GameState& game, const Instance& instance, Vec3 feet) {
    const Entity& entity = game.entity(instance);
    game.simulation->add_character(instance.part,
                                   {feet, radius_of(game, instance), entity.height, game.sizes(instance).mass,
                                    entity.role == Role::enemy ? part_count(entity) : 0});
}

Pose root_of(const GameState& game, const Instance& instance) {
    return {game.simulation->character(instance.part).feet, rotation_from_axes(up, cross(up, instance.facing))};
}

std::span<const Pose> animated_limbs(GameState& game, const Instance& instance) {
    const Rig& rig = *game.entity(instance).rig;
    game.limb_poses.resize(rig.limbs.size());
    game.poser.pose_limbs(rig, instance.animation, root_of(game, instance), game.limb_poses);
    return game.limb_poses;
}

namespace {

/// What steers the character in this tick, with the buttons that have just gone down as presses.
Intent take_intent(Instance& instance, const CharacterControl& control, std::span<const Intent> intents) {
    Intent intent = control.player && control.player.value <= intents.size()
                        ? clamped(intents[control.player.value - 1])
                        : Intent{};
    intent.buttons |= intent.held & ~instance.held;
    instance.held = intent.held;
    return control.locked ? Intent{} : intent;
}

/// The ragdoll that a web holds against a wall with this character in between, if there is one.
const Instance* pinned_over(GameState& game, Vec3 feet) {
    constexpr float reach = 2.5f;
    for (std::size_t i = 0; i < game.mechanics->web_count(); ++i) {
        const WebStatus web = game.mechanics->web_at(i);
        const Instance* prey = game.instance_of(web.target);
        const Vec3 out = web.blanket->frame.rotation * up;
        if (prey != nullptr && prey->ragdoll && out.y < 0.7f) {
            const Vec3 offset = feet - game.pose(prey->part).position;
            if (length(offset) < reach && dot(level(offset), out) < 0) {
                return prey;
            }
        }
    }
    return nullptr;
}

/// What must not stop the character: what it carries, whatever lies or leans on it, and a body that is webbed over it.
std::span<const PartId> borne_by(GameState& game, const Instance& instance, const CharacterPose& pose, PartId carried) {
    const Bodies& bodies = game.simulation->bodies();
    const Entity& entity = game.entity(instance);
    const FilterBy own([&](PartId id) { return id.value - instance.part.value < part_count(entity); });
    const auto body_of = [&](PartId id) { return game.mechanics->cluster(id) ? game.mechanics->cluster(id) : id; };
    const FilterBy loose([&](PartId id) { return bodies.body(id).mass > 0 && body_of(id) != body_of(pose.ground); });
    const float radius = radius_of(game, instance);
    const Box upper = padded({pose.feet + up * (entity.height / 2), pose.feet + up * entity.height}, radius + 0.02f);
    const std::span<PartId> near = std::span(game.found).first(bodies.parts_in(upper, loose, game.found));
    // A character keeps further than this from what it walks into.
    const auto is_free = [&](PartId id) { return !bodies.sweep(id, game.pose(id), up * -0.01f, own); };
    auto count = static_cast<std::size_t>(std::remove_if(near.begin(), near.end(), is_free) - near.begin());
    if (const Instance* prey = pinned_over(game, pose.feet)) {
        for (std::uint32_t i = 0; i < part_count(game.entity(*prey)) && count + 1 < game.found.size(); ++i) {
            game.found[count++] = {prey->part.value + i};
        }
    }
    game.found[count] = carried;
    return std::span(game.found).first(count + 1);
}

/// A ragdoll's limb can jerk at any speed, and would fling whoever treads on it.
BodyState footing_on(GameState& game, PartId ground) {
    const Instance* owner = game.instance_of(ground);
    const bool limp = owner != nullptr && owner->ragdoll;
    BodyState under = game.simulation->bodies().body(limp ? owner->part : ground);
    under.spin = limp ? Vec3{} : under.spin;
    return under;
}

/// Keeps a character with the ground's motion: its facing while it stands, and its `drift` for when it does not.
void ride(Instance& instance, const CharacterControl& control, const BodyState& under, Vec3 ground, bool grounded) {
    if (control.driven) {
        // A pull ends in the frame of its anchor, which is the old ground's or at rest.
        instance.drift = distance(level(control.velocity), instance.drift) < length(level(control.velocity))
                             ? instance.drift
                             : Vec3{};
    } else if (grounded) {
        instance.drift = level(ground);
        instance.facing = carried({.spin = up * under.spin.y}, Quat{}, tick_seconds) * instance.facing;
    }
}

void show_shot(Instance& instance, const Intent& intent, const CharacterControl& control) {
    instance.clock = intent.pressed(Button::web) ? shooting_ticks : std::max(instance.clock, 1U) - 1;
    if (intent.pressed(Button::web) && length(control.facing) > 0) {
        instance.facing = control.facing;
    }
}

/// Frees a player who has got nowhere. Speed that a ceiling or a perch has taken away is not kept for later.
CharacterPose finish_move(GameState& game, Instance& instance, Vec3 from, Vec3 wish, bool grounded) {
    if (game.entity(instance).role == Role::player && grounded && length(wish) > 0.1f &&
        dot(game.simulation->character(instance.part).feet - from, wish) < 0.05f * dot(wish, wish) * tick_seconds) {
        slip_out(game, instance, wish);
    }
    const CharacterPose after = game.simulation->character(instance.part);
    const float climbed = (after.feet.y - from.y) / tick_seconds;
    if (!grounded && std::abs(climbed) < std::abs(instance.velocity.y) - 1) {
        instance.velocity.y =
            instance.velocity.y > 0 ? std::max(climbed, 0.0f) : perched + (climbed < -0.1f ? climbed : 0);
    }
    if (const Vec3 moved = level(after.feet - from) / tick_seconds;
        instance.flung && length(moved) < length(level(instance.velocity)) - 0.5f) {
        instance.velocity = moved + up * instance.velocity.y;
    }
    return after;
}

}  // namespace

void describe_character(GameState& game, const Instance& instance) {
    const Entity& entity = game.entity(instance);
    const CharacterPose pose = game.simulation->character(instance.part);
    const float chest =
        std::min(game.mechanics->tuning_of(instance.part).character.chest_height / game.sizes(instance).height, 0.95f) *
        entity.height;
    game.mechanics->set_character(instance.part, {pose.feet, pose.feet + up * chest, radius_of(game, instance),
                                                  entity.height, pose.ground, instance.facing});
}

void move_character(GameState& game, Instance& instance, std::span<const Intent> intents) {
    const Entity& entity = game.entity(instance);
    const CharacterTuning& tuning = game.mechanics->tuning_of(instance.part).character;
    const CharacterControl control = game.mechanics->control(instance.part);
    const Intent intent = take_intent(instance, control, intents);
    const float gravity = game.environment.gravity;
    const bool patrols = entity.role == Role::enemy && !control.locked;
    const Watch* watch = patrols ? game.watch_of(instance) : nullptr;
    const Vec3 wish =
        patrols ? patrol(entity, instance, watch) : stick_to_world(intent.move, intent.view_yaw) * tuning.walk_speed;

    const CharacterPose before = game.simulation->character(instance.part);
    const BodyState under = footing_on(game, before.ground);
    const Vec3 ground = riding_velocity(under, before.feet, tick_seconds);
    instance.leaping = instance.leaping && instance.velocity.y > std::max(ground.y, 0.0f);
    bool grounded = before.ground && !instance.leaping;
    ride(instance, control, under, ground, grounded);
    instance.flung = control.driven
                         ? game.mechanics->status_of(instance.part).swinging || (instance.flung && !control.locked)
                         : instance.flung && !grounded;
    if (control.driven) {
        instance.velocity = control.velocity;
        instance.leaping = true;
        grounded = grounded && control.velocity.y <= 0;
    } else if (!grounded && !(instance.velocity.y == perched && intent.pressed(Button::jump))) {
        instance.velocity = instance.flung
                                ? flung_velocity(tuning, gravity, instance.velocity, wish)
                                : airborne_velocity(tuning, gravity, entity, instance.velocity, instance.drift + wish);
    } else if (intent.pressed(Button::jump)) {
        // Less half a tick of gravity, which makes the stepped arc as high as the true one.
        instance.velocity =
            ground + wish + up * (std::sqrt(2 * gravity * tuning.jump_height) - gravity * tick_seconds / 2);
        grounded = false;
        instance.leaping = true;
        game.events.push_back(
            {EventType::player_jumped, Reason::none, control.player, instance.part, {}, {before.feet}});
    } else {
        // A held prop has just been given the speed that gravity is about to take from it. Its rider leans on it by
        // more than that, or would be thrown off.
        instance.velocity = ground + wish + (ground.y > 0.05f ? under.gravity * (3 * tick_seconds) : Vec3{});
    }
    const float step_height = grounded ? std::min(tuning.step_height, entity.height / 3) : 0;
    game.simulation->move_character(
        instance.part, {instance.velocity, step_height, borne_by(game, instance, before, control.carrying)});

    const CharacterPose after = finish_move(game, instance, before.feet, wish, grounded);

    if (instance.player) {
        show_shot(instance, intent, control);
    }
    // With a crosshair the character keeps facing what it works on, and steps sideways.
    const bool strafes = intent.steering == Steering::crosshair && length(control.facing) > 0;
    const Vec3 look = watch != nullptr ? watch->look : control.facing;
    turn_toward(instance, length(wish) > 0.1f && !strafes ? wish : look);
    animate(game, instance, motion_of(game, instance, control, static_cast<bool>(after.ground), length(wish)),
            length(wish), control.getting_up, after.feet - before.feet);
}

}  // namespace spinneret
