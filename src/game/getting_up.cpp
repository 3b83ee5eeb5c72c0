#include "game/getting_up.hpp"

#include "game/characters.hpp"
#include "spinneret/get_up.hpp"

namespace spinneret {
namespace {

constexpr std::size_t most_limbs = 24;

/// How far each kind of limb is tipped forwards from how it stands, degrees. One that hangs down then points backwards.
struct Key {
    float time;
    float trunk, head, upper_leg, lower_leg, foot, upper_arm, lower_arm;
};
using Keys = std::array<Key, 4>;
/// It sits up with its hands behind it, rocks forwards onto its feet, and rises.
constexpr Keys from_the_back{{{0, -90, -90, -90, -90, -90, -90, -90},
                              {0.36f, -15, 0, -135, -35, -10, 35, 25},
                              {0.68f, 45, 20, -95, 35, 0, -45, -65},
                              {1, 0, 0, 0, 0, 0, 0, 0}}};
/// It gets onto its hands and knees, draws its feet in, and rises.
constexpr Keys from_the_front{{{0, 90, 90, 90, 90, 90, 90, 0},
                               {0.36f, 82, 55, -15, 88, 100, -5, -12},
                               {0.68f, 52, 25, -88, 42, 0, -20, -30},
                               {1, 0, 0, 0, 0, 0, 0, 0}}};

float tilt_of(std::string_view limb, const Key& key) {
    const std::array<std::pair<std::string_view, float>, 6> tilts{{{"head", key.head},
                                                                   {"upper_leg", key.upper_leg},
                                                                   {"lower_leg", key.lower_leg},
                                                                   {"foot", key.foot},
                                                                   {"upper_arm", key.upper_arm},
                                                                   {"lower_arm", key.lower_arm}}};
    const auto found = std::ranges::find_if(tilts, [&](const auto& tilt) { return limb.ends_with(tilt.first); });
    return found != tilts.end() ? found->second : key.trunk;
}

float tilt_at(const Keys& keys, std::string_view limb, float time) {
    const auto after = std::ranges::lower_bound(keys.begin() + 1, keys.end() - 1, time, {}, &Key::time);
    const Key& before = *(after - 1);
    const float share = eased((time - before.time) / (after->time - before.time));
    return tilt_of(limb, before) * (1 - share) + tilt_of(limb, *after) * share;
}

float bottom_of(const Rig& rig, std::span<const Pose> poses) {
    float bottom = endless;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const LimbDef& limb = rig.limbs[i];
        bottom = std::min(bottom,
                          poses[i].position.y - std::abs((poses[i].rotation * up).y) * limb.half_length - limb.radius);
    }
    return bottom;
}

/// Bends the standing pose into the one for this moment, with its lowest point where it was.
void crouch(const Rig& rig, const Instance& instance, float time, std::span<const Pose> standing, std::span<Pose> out) {
    const Vec3 left = cross(up, instance.facing);
    for (std::size_t i = 0; i < out.size(); ++i) {
        const LimbDef& limb = rig.limbs[i];
        const Vec3 own = inverse(limb.rest) * limb.pivot, joint = standing[i] * own;
        const float tilt = tilt_at(instance.face_up ? from_the_back : from_the_front, rig.limb_names[i], time);
        out[i].rotation = rotation_about(left, tilt) * standing[i].rotation;
        out[i].position =
            (i == 0 ? joint : out[limb.parent] * (inverse(standing[limb.parent]) * joint)) - out[i].rotation * own;
    }
    const float lift = bottom_of(rig, standing) - bottom_of(rig, out);
    for (Pose& pose : out) {
        pose.position.y += lift;
    }
}

}  // namespace

void start_getting_up(GameState& game, Instance& instance, Vec3 feet) {
    const Rig& rig = *game.entity(instance).rig;
    game.limb_poses.resize(rig.limbs.size());
    for (std::uint32_t i = 0; i < rig.limbs.size(); ++i) {
        game.limb_poses[i] = game.pose({instance.part.value + i});
    }
    const Quat turn = game.limb_poses[0].rotation * inverse(rig.limbs[0].rest.rotation);
    const Vec3 front = turn * unit_axes[2], head = turn * up;
    instance.face_up = front.y > 0;
    // It ends up facing its feet if it lay on its back, and otherwise the way its head was.
    const Vec3 way = rig.humanoid ? front * std::abs(head.y) + (instance.face_up ? -head : head) : front;
    instance.facing = normalized(level(way), instance.facing);
    instance.ragdoll = instance.leaping = false;
    instance.velocity = instance.drift = {};
    instance.animation = {};
    game.simulation->remove_body(instance.part);
    add_capsule(game, instance, feet);
    game.simulation->add_limbs(instance.part, game.definitions[instance.definition].ragdoll, game.limb_poses);
}

std::span<const Pose> rising_limbs(GameState& game, const Instance& instance, float progress, Vec3 moved) {
    const Rig& rig = *game.entity(instance).rig;
    const std::span<const Pose> standing = animated_limbs(game, instance);
    const std::size_t count = standing.size();
    std::array<GetUpLimb, most_limbs> limbs;
    std::array<Pose, most_limbs> now, wanted;
    for (std::uint32_t i = 0; i < count; ++i) {
        const LimbDef& limb = rig.limbs[i];
        limbs[i] = {limb.parent, inverse(limb.rest) * limb.pivot, limb.radius, limb.half_length};
        now[i] = Pose{moved} * game.pose({instance.part.value + i});
        wanted[i] = standing[i];
    }
    if (rig.humanoid) {
        crouch(rig, instance, progress, standing, std::span(wanted).first(count));
    }
    // Going on from the last tick's pose gives the same blend, and the pose that it lay in need not be kept.
    const float span = rig.humanoid ? 0.45f : 0.9f;
    const float before =
        eased((progress - tick_seconds / game.mechanics->tuning_of(instance.part).character.get_up_time) / span);
    const float share = before < 1 ? (eased(progress / span) - before) / (1 - before) : 1;
    std::ignore = GetUpJob{std::span(limbs).first(count), std::span(now).first(count), std::span(wanted).first(count),
                           share, game.limb_poses}
                      .run();
    return game.limb_poses;
}

}  // namespace spinneret
