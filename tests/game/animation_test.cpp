#include "game/animation.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "assets/rig/figure.hpp"
#include "assets/rig/joints.hpp"
#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

using rigging::xyz;
namespace figure = rigging::figure;

const Rig& person() {
    static const auto rig = builtin_figure(1.8f, 70);
    return *rig;
}

Animation playing(Motion motion, float time) { return {motion, motion, time}; }

std::vector<Pose> limbs_of(const Rig& rig, const Animation& animation, const Pose& root = {}) {
    std::vector<Pose> limbs(rig.limbs.size());
    Poser().pose_limbs(rig, animation, root, limbs);
    return limbs;
}

Vec3 node_at(const Animation& animation, int node) {
    return xyz(Poser().pose_nodes(person(), animation, Pose{})[node][3]);
}

float furthest_apart(const std::vector<Pose>& a, const std::vector<Pose>& b) {
    float most = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        most = std::max(most, distance(a[i].position, b[i].position));
    }
    return most;
}

/// The figure with one clip in place of its own, which moves only the hips.
std::shared_ptr<const Rig> hips_moved(const char* name, Vec3 from, Vec3 to, bool step = false) {
    auto model = std::make_shared<Model>(rigging::figure_model());
    const Vec3 rest = up * figure::hips_height;
    const std::vector values{rigging::column(rest + from, 0), rigging::column(rest + to, 0)};
    model->clips = {{name, 1, {{figure::hips, Channel::Path::translation, step, {0, 1}, values}}}};
    return fit_rig(model, 1.8f, 70);
}

TEST(Animation, FadesToANewMotionFromItsStart) {
    Animation animation = playing(Motion::idle, 2);
    const std::vector<Pose> before = limbs_of(person(), animation);
    advance(animation, Motion::cast, 0);
    EXPECT_LT(furthest_apart(before, limbs_of(person(), animation)), 1e-5f);
    advance(animation, Motion::cast, 0.05f);
    EXPECT_TRUE(animation.blend > 0 && animation.blend < 1);
    advance(animation, Motion::cast, 0.2f);
    EXPECT_EQ(limbs_of(person(), animation), limbs_of(person(), playing(Motion::cast, 0.25f)));
}

TEST(Animation, TurnsBackHalfwayWithoutAJump) {
    Animation animation;
    advance(animation, Motion::walk, 0.1f);
    const std::vector<Pose> before = limbs_of(person(), animation);
    advance(animation, Motion::idle, 0);
    EXPECT_EQ(animation.motion, Motion::idle);
    EXPECT_LT(furthest_apart(before, limbs_of(person(), animation)), 1e-4f);
}

TEST(Animation, CyclesLoopAndMovesHoldTheirEnd) {
    const auto apart = [](Motion motion, float a, float b) {
        return furthest_apart(limbs_of(person(), playing(motion, a)), limbs_of(person(), playing(motion, b)));
    };
    const float stride = rigging::duration_of(person(), Motion::walk);
    EXPECT_LT(apart(Motion::walk, 0.1f, 0.1f + 5 * stride), 1e-4f);
    EXPECT_LT(apart(Motion::walk, stride - 1e-4f, stride + 1e-4f), 5e-3f);
    EXPECT_GT(apart(Motion::walk, 0, stride / 2), 0.5f);
    EXPECT_EQ(apart(Motion::cast, 1, 7.3f), 0);
}

TEST(Animation, TakesOutRootMotionButNotASway) {
    const auto pelvis_off = [](const Rig& rig, Motion motion) {
        return limbs_of(rig, playing(motion, 0.5f))[0].position - rig.limbs[0].rest.position;
    };
    EXPECT_LT(length(pelvis_off(*hips_moved("run", {1, 0, 0}, {1, 0, 4}), Motion::walk)), 1e-4f);
    EXPECT_LT(pelvis_off(*hips_moved("jump", {}, {0, 2, 0}), Motion::jump).y, 0.11f);
    EXPECT_GT(pelvis_off(*hips_moved("jump", {}, {0, -1, 0}), Motion::jump).y, -0.02f);
    EXPECT_NEAR(pelvis_off(*hips_moved("idle", {}, {0.04f, 0, 0}), Motion::idle).x, 0.02f, 1e-4f);
    EXPECT_LT(length(pelvis_off(*hips_moved("idle", {}, {0.04f, 0, 0}, true), Motion::idle)), 1e-4f);
}

TEST(Animation, ACycleStartsAtItsFirstKey) {
    auto model = std::make_shared<Model>(rigging::figure_model());
    Clip& walk = model->clips[1];
    walk.duration += 0.1f;
    for (Channel& channel : walk.channels) {
        std::ranges::for_each(channel.times, [](float& time) { time += 0.1f; });
    }
    const Animation later = playing(Motion::walk, 1.25f);
    EXPECT_LT(furthest_apart(limbs_of(*fit_rig(model, 1.8f, 70), later), limbs_of(person(), later)), 1e-4f);
}

TEST(Animation, RestsWithoutAClip) {
    const auto rig = hips_moved("dance", {}, up);
    const Pose root{{3, 1, -2}, rotation_about(up, 70)};
    const std::vector<Pose> limbs = limbs_of(*rig, playing(Motion::walk, 0.4f), root);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        const Pose rest = root * rig->limbs[i].rest;
        EXPECT_LT(distance(limbs[i].position, rest.position), 1e-4f);
        EXPECT_LT(degrees_between(limbs[i].rotation, rest.rotation), 0.01f);
    }
}

TEST(Animation, ARagdollStartsAsItWasDrawn) {
    const Pose root{{3, 1, -2}, rotation_about(up, 70)};
    const Animation animation{Motion::walk, Motion::idle, 0.2f, 1, 0.7f};
    for (const float height : {0.6f, 1.8f}) {
        const auto rig = builtin_figure(height, 70);
        Poser standing;
        Poser fallen;
        const auto drawn = standing.pose_nodes(*rig, animation, root);
        const auto ragdoll = fallen.pose_nodes(*rig, animation, limbs_of(*rig, animation, root));
        for (int bone = 0; bone < figure::bone_count; ++bone) {
            EXPECT_LT(distance(moved_by(drawn[bone], {1, 1, 1}), moved_by(ragdoll[bone], {1, 1, 1})), 1e-3f);
        }
    }
}

TEST(Animation, AttachmentsFollowARagdoll) {
    auto model = std::make_shared<Model>(rigging::figure_model());
    const int hand = figure::arms[1] + 2;
    const int sword = static_cast<int>(model->nodes.size());
    const Transform grip{{0, -0.1f, 0.3f}};
    model->nodes.push_back({"sword", hand, {}, grip, model->nodes[hand].world * matrix_of(grip)});
    model->scene.push_back(sword);
    const auto rig = fit_rig(model, 1.8f, 70);
    const Pose lying{{5, 0.2f, 0}, rotation_about({1, 0, 0}, 90)};
    const Vec3 held = xyz(Poser().pose_nodes(*rig, {}, lying)[sword][3]);
    EXPECT_LT(distance(xyz(Poser().pose_nodes(*rig, {}, limbs_of(*rig, {}, lying))[sword][3]), held), 1e-4f);
}

TEST(Figure, IdlesAndRunsWithinItsJointLimits) {
    const Rig& rig = person();
    for (const Motion motion : {Motion::idle, Motion::walk}) {
        for (int tick = 0; tick < 200; ++tick) {
            const std::vector<Pose> limbs = limbs_of(rig, playing(motion, static_cast<float>(tick) / 61));
            const auto turn = [&](std::size_t i) { return limbs[i].rotation * inverse(rig.limbs[i].rest.rotation); };
            for (std::size_t i = 1; i < limbs.size(); ++i) {
                const Quat bent = inverse(turn(rig.limbs[i].parent)) * turn(i);
                ASSERT_TRUE(rigging::strain_of(rig.limbs[i], bent).within(1.02f)) << rig.limb_names[i];
            }
        }
    }
}

TEST(Figure, APlantedFootGoesBackAtWalkingSpeed) {
    const int foot = figure::legs[0] + 2;
    const Vec3 step = node_at(playing(Motion::walk, 0.075f), foot) - node_at(playing(Motion::walk, 0.025f), foot);
    EXPECT_LT(distance(step / 0.05f, {0, 0, -5}), 0.2f);
}

TEST(Figure, ReachesOutToCastAndAtTheTakedownsSync) {
    EXPECT_GT(node_at(playing(Motion::cast, 1), figure::arms[1] + 2).z, 0.5f);
    for (const int arm : figure::arms) {
        const float thrown = node_at(playing(Motion::takedown, 0.9f), arm + 2).z;
        EXPECT_GT(thrown, 0.7f);
        EXPECT_LT(node_at(playing(Motion::takedown, 0.7f), arm + 2).z, thrown - 0.6f);
        EXPECT_LT(node_at(playing(Motion::takedown, 1.6f), arm + 2).z, thrown - 0.6f);
    }
}

}  // namespace
}  // namespace spinneret
