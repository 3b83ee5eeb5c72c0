// The built-in figure's motions. Each is a stance as a function of time; the legs are bent to keep the feet in place.
#include <algorithm>
#include <initializer_list>

#include "assets/rig/figure.hpp"
#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

using namespace figure;

/// Degrees: forwards from hanging down, outwards, and at the elbow.
using Arm = Vec3;
/// The ankle's metres ahead and off the ground, and the degrees that the toes point down.
using Foot = Vec3;

struct Stance {
    Vec3 shift{0, -0.012f, 0};  ///< Of the hips, m.
    Vec3 trunk;                 ///< Degrees: leaning forwards, turning left, tilting right.
    Vec3 look;                  ///< The same for the head, from straight ahead.
    std::array<Arm, 2> arm{{{-3, 10, 16}, {-3, 10, 16}}};
    std::array<Foot, 2> foot{{{0.03f, 0, 0}, {-0.03f, 0, 0}}};
};

Stance lerp(const Stance& a, const Stance& b, float t) {
    return {lerp(a.shift, b.shift, t),
            lerp(a.trunk, b.trunk, t),
            lerp(a.look, b.look, t),
            {lerp(a.arm[0], b.arm[0], t), lerp(a.arm[1], b.arm[1], t)},
            {lerp(a.foot[0], b.foot[0], t), lerp(a.foot[1], b.foot[1], t)}};
}

/// Eases from each key to the next.
Stance keyed(float time, std::initializer_list<std::pair<float, Stance>> keys) {
    const auto* key = keys.begin();
    while (key + 2 != keys.end() && key[1].first < time) {
        ++key;
    }
    return lerp(key[0].second, key[1].second, eased((time - key[0].first) / (key[1].first - key[0].first)));
}

float wave(float turns) { return unit_circle(360 * turns).y; }

constexpr float idle_seconds = 3, stride_seconds = 0.6f, takedown_seconds = 2.8f;

Stance idle(float time) {
    const float breath = wave(time / idle_seconds);
    Stance stance;
    stance.shift.y += 0.005f * breath;
    stance.trunk.x = 1 - 1.5f * breath;
    stance.look.y = 5 * wave(time / idle_seconds + 0.2f);
    for (Arm& arm : stance.arm) {
        arm += Vec3{0, 1.5f, 3} * breath;
    }
    return stance;
}

/// `phase` is 0 as the foot lands. While it is down, it goes back at 5 m/s.
Foot running_foot(float phase) {
    constexpr float down = 0.25f;
    constexpr float landing = 0.3f;
    constexpr std::array<Foot, 9> path{{{landing, 0, -8},
                                        {landing - 2.5f * down * stride_seconds, 0, 0},
                                        {landing - 5 * down * stride_seconds, 0.085f, 38},
                                        {-0.56f, 0.27f, 75},
                                        {-0.43f, 0.41f, 90},
                                        {-0.15f, 0.38f, 60},
                                        {0.2f, 0.27f, 20},
                                        {0.42f, 0.13f, -12},
                                        {landing, 0, -8}}};
    const float along = std::fmod(phase, 1.0f) * 8;
    const auto key = static_cast<std::size_t>(along);
    return lerp(path[key], path[key + 1], along - static_cast<float>(key));
}

Stance walk(float time) {
    const float phase = time / stride_seconds;
    const float swing = wave(phase + 0.35f);  // Greatest with the left leg furthest ahead.
    Stance stance;
    stance.shift.y = -0.065f - 0.03f * wave(2 * phase);
    stance.trunk = {13, 13 * swing, 0};
    stance.look.x = 3;
    stance.arm = {{{-5 - 45 * swing, 12, 82 - 15 * swing}, {-5 + 45 * swing, 12, 82 + 15 * swing}}};
    stance.foot = {running_foot(phase), running_foot(phase + 0.5f)};
    return stance;
}

// clang-format off
Stance jump(float time) {
    const Stance spring{{}, {4, 0, 0}, {-8, 0, 0},
                        {{{-25, 20, 30}, {60, 15, 60}}}, {{{0.08f, 0.12f, 25}, {-0.12f, 0.09f, 35}}}};
    const Stance tuck{{}, {10, 8, 0}, {},
                      {{{-35, 35, 55}, {75, 25, 70}}}, {{{0.2f, 0.4f, 20}, {-0.28f, 0.28f, 65}}}};
    const Stance drop{{}, {5, 0, 0}, {12, 0, 0},
                      {{{5, 60, 35}, {20, 60, 35}}}, {{{0.14f, 0.1f, 12}, {-0.12f, 0.1f, 30}}}};
    return keyed(time, {{0, spring}, {0.3f, tuck}, {0.8f, drop}});
}

Stance cast(float time) {
    const Stance ready{{0, -0.03f, 0}, {2, 5, 0}, {}, {{{-8, 14, 35}, {50, 14, 70}}}};
    const Stance out{{0, -0.05f, 0}, {5, 22, 0}, {},
                     {{{-25, 18, 75}, {90, 18, 5}}}, {{{-0.16f, 0, 0}, {0.18f, 0, 0}}}};
    return keyed(time, {{0, ready}, {0.2f, out}});
}

Stance takedown(float time) {
    const std::array<Foot, 2> braced{{{0.3f, 0, 0}, {-0.28f, 0, 0}}};
    const Stance step{{0, -0.04f, -0.03f}, {-2, -8, 0}, {},
                      {{{50, 30, 90}, {50, 30, 90}}}, {{{0.18f, 0.1f, 0}, {-0.16f, 0.04f, 10}}}};
    const Stance wound{{0, -0.12f, -0.12f}, {-16, -15, 0}, {}, {{{140, 35, 100}, {140, 35, 100}}}, braced};
    const Stance thrown{{0, -0.15f, 0.12f}, {22, 0, 0}, {}, {{{110, 4, 3}, {110, 4, 3}}}, braced};
    const Stance haul{{0, -0.16f, 0}, {2, 22, 0}, {}, {{{20, 14, 85}, {82, 18, 12}}}, braced};
    const Stance gather{{0, -0.17f, 0.04f}, {12, -6, 0}, {}, {{{85, 6, 22}, {70, 6, 40}}}, braced};
    const Stance yank{{0, -0.2f, -0.17f}, {-26, -25, 0}, {-5, 0, 0}, {{{5, 18, 100}, {-45, 25, 95}}}, braced};
    const Stance after{{0, -0.15f, -0.1f}, {-10, -14, 0}, {}, {{{0, 25, 70}, {-30, 30, 60}}}, braced};
    Stance back = step;
    back.arm = {{{0, 15, 35}, {-8, 15, 30}}};
    return keyed(time, {{0, {}}, {0.3f, step}, {0.7f, wound}, {0.9f, thrown}, {1.2f, haul}, {1.42f, gather},
                        {1.6f, yank}, {2.05f, after}, {2.45f, back}, {takedown_seconds, {}}});
}

Stance victim(float time) {
    const std::array<Foot, 2> braced{{{0.14f, 0, 0}, {-0.2f, 0, 0}}};
    const Stance startled{{0, -0.04f, -0.06f}, {-14, 0, 0}, {-12, 0, 0},
                          {{{35, 50, 85}, {35, 50, 85}}}, {{{0.1f, 0.06f, -15}, {-0.2f, 0, 0}}}};
    const Stance cowering{{0, -0.11f, -0.05f}, {6, 12, 0}, {14, 25, 0}, {{{75, 12, 110}, {65, 18, 115}}}, braced};
    const Stance caught{{0, -0.09f, -0.07f}, {-10, 0, 0}, {-10, 0, 0}, {{{25, 25, 90}, {25, 25, 90}}}, braced};
    Stance stance = keyed(time, {{0, {}}, {0.3f, startled}, {0.8f, cowering}, {1.05f, caught}});
    const float effort = eased((time - 0.9f) / 0.2f);
    const float writhe = effort * wave(time * 2.5f);
    const float flail = effort * wave(time * 3.5f);
    stance.trunk += Vec3{4 * flail, 20 * writhe, 6 * writhe};
    stance.look.y -= 15 * writhe;
    stance.arm[0] += Vec3{25 * flail, 12 * writhe, 18 * flail};
    stance.arm[1] -= Vec3{25 * flail, 12 * writhe, 18 * flail};
    return stance;
}
// clang-format on

Quat pitched(float degrees) { return rotation_about({1, 0, 0}, degrees); }
Quat turned_by(Vec3 degrees) {
    return rotation_about(up, degrees.y) * pitched(degrees.x) * rotation_about({0, 0, 1}, degrees.z);
}

/// The pitch from straight down of a direction in the plane of walking. Backwards is positive.
float pitch_of(Vec3 direction) { return degrees_between(-up, direction) * (direction.z > 0 ? -1.0f : 1.0f); }

std::array<Quat, 3> bend_leg(Vec3 shift, Foot foot) {
    const Vec3 to_ankle{0, ankle_height + foot.y - (hips_height - hip_drop + shift.y), foot.x - shift.z};
    const Vec3 way = normalized(to_ankle);
    const float span = std::min(length(to_ankle), thigh_length + shin_length - 0.001f);
    const float along = (span * span + thigh_length * thigh_length - shin_length * shin_length) / (2 * span);
    const Vec3 knee = way * along + cross(way, {1, 0, 0}) * std::sqrt(thigh_length * thigh_length - along * along);
    const float thigh = pitch_of(knee);
    const float shin = pitch_of(way * span - knee);
    return {pitched(thigh), pitched(shin - thigh), pitched(foot.z - shin)};
}

std::array<Quat, bone_count> rotations_of(const Stance& stance) {
    std::array<Quat, bone_count> rotations{};
    const Quat half = turned_by(stance.trunk / 2);
    rotations[spine] = rotations[chest] = half;
    rotations[head] = inverse(half * half) * turned_by(stance.look);
    for (const int side : {0, 1}) {
        const Arm arm = stance.arm[side];
        rotations[arms[side]] = pitched(-arm.x) * rotation_about({0, 0, sides[side]}, arm.y);
        rotations[arms[side] + 1] = pitched(-arm.z);
        std::ranges::copy(bend_leg(stance.shift, stance.foot[side]), rotations.begin() + legs[side]);
    }
    return rotations;
}

Clip bake(const char* name, float seconds, Stance (*stance_at)(float)) {
    Clip clip{name, seconds};
    for (int bone = 0; bone < bone_count; ++bone) {
        clip.channels.push_back({bone, Channel::Path::rotation});
    }
    clip.channels.push_back({hips, Channel::Path::translation});
    const int frames = static_cast<int>(std::lround(seconds * 40));
    for (int frame = 0; frame <= frames; ++frame) {
        const float time = seconds * static_cast<float>(frame) / static_cast<float>(frames);
        const Stance stance = stance_at(time);
        const std::array<Quat, bone_count> rotations = rotations_of(stance);
        for (Channel& channel : clip.channels) {
            const Quat q = rotations[channel.node];
            channel.times.push_back(time);
            channel.values.push_back(channel.path == Channel::Path::rotation
                                         ? glm::vec4{q.x, q.y, q.z, q.w}
                                         : column(up * hips_height + stance.shift, 0));
        }
    }
    return clip;
}

}  // namespace

std::vector<Clip> figure_clips() {
    return {bake("idle", idle_seconds, idle),
            bake("walk", stride_seconds, walk),
            bake("jump", 0.8f, jump),
            bake("cast", 0.2f, cast),
            bake("takedown", takedown_seconds, takedown),
            bake("victim", takedown_seconds, victim)};
}

}  // namespace spinneret::rigging
