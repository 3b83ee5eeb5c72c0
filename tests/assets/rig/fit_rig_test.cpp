#include <algorithm>

#include "assets/input_error.hpp"
#include "assets/rig/body.hpp"
#include "assets/rig/capsule.hpp"
#include "assets/rig/joints.hpp"
#include "assets/rig/puppets.hpp"
#include "base/geometry.hpp"
#include "support/files.hpp"

namespace spinneret::test {
namespace {

using Names = std::vector<std::string>;

float clearance(const Rig& rig, Vec3 point) {
    float least = endless;
    for (const LimbDef& limb : rig.limbs) {
        const Vec3 half = up * limb.half_length;
        least = std::min(least, rigging::Capsule{limb.rest * half, limb.rest * -half, limb.radius}.clearance(point));
    }
    return least;
}

const LimbDef& limb_named(const Rig& rig, const std::string& name) {
    return rig.limbs.at(std::ranges::find(rig.limb_names, name) - rig.limb_names.begin());
}

/// The bones of the trunk and of the left side.
Names left_bones(const Rig& rig) {
    Names names;
    for (std::size_t i = 0; i < rig.limbs.size(); ++i) {
        if (!rig.limb_names[i].starts_with("right")) {
            names.push_back(rig.model->nodes[rig.limb_nodes[i]].name);
        }
    }
    return names;
}

void expect_stands(const Rig& rig) {
    Box bounds = empty_box;
    float mass = 0;
    for (const LimbDef& limb : rig.limbs) {
        for (const float end : {limb.half_length, -limb.half_length}) {
            bounds = grown(bounds, box_around(limb.rest * (up * end), limb.radius));
        }
        mass += limb.mass;
        const float parents = rig.limbs[std::max(0, limb.parent)].mass;
        EXPECT_TRUE(parents < 4.5f * limb.mass && limb.mass < 1.5f * parents);
    }
    EXPECT_NEAR(mass, 70, 1e-3f);
    EXPECT_NEAR(bounds.min.y, 0, 0.006f);
    EXPECT_NEAR(bounds.max.y, 1.8f, 0.1f);  // A capsule round a square head stands well above it.
    for (int centimetres = 100; centimetres < 170; centimetres += 2) {
        float least = endless;
        for (int z = -20; z <= 20; ++z) {
            least = std::min(least, clearance(rig, Vec3{0, float(centimetres), float(z)} / 100));
        }
        EXPECT_LT(least, 0) << "a shot passes through at " << centimetres << " cm";
    }
    EXPECT_GT(rig.limbs[rig.forearms[0]].pivot.x, 0.1f);
    EXPECT_LT(rig.limbs[rig.forearms[1]].pivot.x, -0.1f);
    for (const std::size_t forearm : rig.forearms) {
        EXPECT_GT(dot(rig.limbs[forearm].rest.rotation * up, rig.limbs[forearm].twist_axis), 0.7f);
    }
}

void expect_hinges(const Rig& rig) {
    const auto allows = [](const LimbDef& limb, Vec3 towards, float degrees) {
        const Vec3 axis = limb.bend_axis * (dot(cross(limb.bend_axis, limb.twist_axis), towards) > 0 ? 1.0f : -1.0f);
        return rigging::strain_of(limb, rotation_about(axis, degrees)).within(1);
    };
    for (const std::string side : {"left", "right"}) {
        const LimbDef& knee = limb_named(rig, side + "_lower_leg");
        const LimbDef& elbow = limb_named(rig, side + "_lower_arm");
        EXPECT_TRUE(allows(knee, {0, 0, -1}, 100) && !allows(knee, {0, 0, 1}, 45)) << side;
        EXPECT_TRUE(allows(elbow, {0, 0, 1}, 90) && !allows(elbow, {0, 0, -1}, 60)) << side;
    }
    for (std::size_t i = 1; i < rig.limbs.size(); ++i) {
        EXPECT_TRUE(rigging::strain_of(rig.limbs[i], {}).within(1)) << rig.limb_names[i];
        EXPECT_NEAR(dot(rig.limbs[i].bend_axis, rig.limbs[i].twist_axis), 0, 1e-4f);
    }
}

/// A web's sheet lies 2.5 cm off the capsules.
void expect_covered(const Rig& rig) {
    rigging::Body body = rigging::sample_body(*rig.model);
    body.move(rig.to_character);
    std::erase_if(body.patches, [](const rigging::Patch& patch) { return !patch.skinned(); });
    const auto through = std::ranges::count_if(
        body.patches, [&](const rigging::Patch& patch) { return clearance(rig, patch.position) > 0.025f; });
    EXPECT_LT(static_cast<float>(through) / static_cast<float>(body.patches.size()), 0.02f);
}

void expect_good(const Rig& rig) {
    expect_stands(rig);
    expect_hinges(rig);
    expect_covered(rig);
}

/// Gives each node the name of another, so that names mislead.
std::shared_ptr<Model> scrambled(const Model& model) {
    auto copy = std::make_shared<Model>(model);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        copy->nodes[i].name = model.nodes[(i + 3) % model.nodes.size()].name;
    }
    return copy;
}

std::string error_of(const std::shared_ptr<const Model>& model, const BoneMap& bones = {}) {
    try {
        fit_rig(model, 1.8f, 70, bones);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

const Names mixamo_bones{"Hips",        "Spine1",    "Spine2",  "Head",    "LeftArm",
                         "LeftForeArm", "LeftUpLeg", "LeftLeg", "LeftFoot"};

TEST(FitRig, TheFigureIsWholeAtAnySize) {
    const auto rig = builtin_figure(1.8f, 70);
    expect_good(*rig);
    EXPECT_EQ(rig->clips, (std::array{0, 1, 2, 3, 4, 5}));
    EXPECT_TRUE(rig->warnings.empty());
    const auto small = builtin_figure(0.6f, 7);
    EXPECT_EQ(small->model, rig->model);
    EXPECT_LT(distance(small->limbs[3].rest.position * 3, rig->limbs[3].rest.position), 1e-5f);
    EXPECT_NEAR(small->limbs[3].radius * 3, rig->limbs[3].radius, 1e-5f);
    EXPECT_NEAR(small->limbs[3].mass * 10, rig->limbs[3].mass, 1e-4f);
}

TEST(FitRig, FindsLimbsWhereverTheArmsRest) {
    for (const float droop : {-20.0f, 0.0f, 45.0f, 80.0f}) {
        SCOPED_TRACE(droop);
        const auto rig = fit_rig(mixamo_puppet(droop).model(), 1.8f, 70);
        EXPECT_EQ(left_bones(*rig), mixamo_bones);
        expect_good(*rig);
    }
}

TEST(FitRig, StandsAModelUpFromAnyFrame) {
    const Puppet puppet = mixamo_puppet(45);
    for (const Transform& placing :
         {Transform{{}, {}, {100, 100, 100}}, Transform{{}, rotation_about({1, 0, 0}, 90), {0.01f, 0.01f, 0.01f}},
          Transform{{5, -1, 2}, rotation_about(up, 180)}, Transform{{}, rotation_about(up, 60)},
          Transform{{}, rotation_about({0, 0, 1}, 180)}}) {
        const auto rig = fit_rig(puppet.model(placing), 1.8f, 70);
        EXPECT_EQ(left_bones(*rig), mixamo_bones);
        EXPECT_LT(distance(limb_named(*rig, "left_lower_leg").pivot, {0.09f, 0.52f, 0}), 0.01f);
    }
    const auto mirrored = fit_rig(puppet.model({{}, {}, {-1, 1, 1}}), 1.8f, 70);
    EXPECT_EQ(mirrored->limb_nodes[mirrored->forearms[0]], puppet.node("RightForeArm"));
    expect_good(*mirrored);
}

TEST(FitRig, SeesPastTwistAndControlBones) {
    const auto rigify = fit_rig(rigify_puppet().model(), 1.8f, 70);
    EXPECT_EQ(left_bones(*rigify),
              (Names{"DEF-spine.000", "DEF-spine.002", "DEF-spine.003", "DEF-spine.006", "DEF-upper_arm.L",
                     "DEF-forearm.L", "DEF-thigh.L", "DEF-shin.L", "DEF-foot.L"}));
    EXPECT_EQ(rigify->carriers[rigify_puppet().node("DEF-breast.L")], rigify->chest);
    expect_good(*rigify);
    const auto engine = fit_rig(game_engine_puppet().model(), 1.8f, 70);
    EXPECT_EQ(left_bones(*engine),
              (Names{"pelvis", "torso", "head", "upperarm_l", "lowerarm_l", "thigh_l", "calf_l", "foot_l"}));
    expect_good(*engine);
}

TEST(FitRig, IsNotMisledByNames) {
    for (const Puppet& puppet : {mixamo_puppet(), rigify_puppet(), game_engine_puppet()}) {
        EXPECT_EQ(fit_rig(scrambled(*puppet.model()), 1.8f, 70)->limb_nodes,
                  fit_rig(puppet.model(), 1.8f, 70)->limb_nodes);
    }
}

TEST(FitRig, CoversAHelmetButNoTailCapeWingOrWeapon) {
    Puppet puppet = mixamo_puppet();
    puppet.attach("a", "Head", {0, 1.6f, 0}, {0, 1.8f, 0}, 0.17f);
    puppet.attach("b", "LeftHand", {0.76f, 1.44f, 0}, {0.76f, 1.44f, 0.8f}, 0.03f);
    puppet.bone("c", "RightHand", {-0.76f, 1.44f, 0}, {-0.76f, 2.5f, 0}, 0.03f);
    puppet.bone("d", "Hips", {0, 0.95f, -0.1f}, {0, 0.8f, -0.5f}, 0.05f);
    puppet.bone("e", "d", {0, 0.8f, -0.5f}, {0.2f, 0.7f, -0.9f}, 0.04f);
    puppet.bone("f", "Spine2", {0, 1.45f, -0.15f}, {0, 1, -0.25f}, 0.3f, 0.005f);
    puppet.bone("g", "f", {0, 1, -0.25f}, {0, 0.4f, -0.35f}, 0.35f, 0.005f);
    for (const float x : {1.0f, -1.0f}) {
        const std::string name = x > 0 ? "h" : "i";
        puppet.bone(name, "Spine2", {0.08f * x, 1.4f, -0.2f}, {0.6f * x, 1.5f, -0.2f}, 0.15f, 0.005f);
        puppet.bone(name + "2", name, {0.6f * x, 1.5f, -0.2f}, {1.2f * x, 1.5f, -0.2f}, 0.2f, 0.005f);
    }
    const auto rig = fit_rig(puppet.model(), 1.8f, 70);
    EXPECT_EQ(left_bones(*rig), mixamo_bones);
    expect_stands(*rig);
    EXPECT_LT(clearance(*rig, {0.15f, 1.7f, 0}), 0.01f);
    for (const Vec3 point : {Vec3{0.76f, 1.44f, 0.3f}, Vec3{-0.76f, 1.7f, 0}, Vec3{0, 0.85f, -0.35f}, Vec3{0, 1, -0.3f},
                             Vec3{0.6f, 1.5f, -0.2f}}) {
        EXPECT_GT(clearance(*rig, point), 0.1f);
    }
}

TEST(FitRig, ABoneMapOverridesTheGuess) {
    const Puppet puppet = mixamo_puppet();
    const auto rig = fit_rig(puppet.model(), 1.8f, 70, {{"chest", "Spine1"}, {"head", "Neck"}});
    EXPECT_EQ(rig->limb_nodes[rig->chest], puppet.node("Spine1"));
    EXPECT_EQ(left_bones(*rig)[3], "Neck");
    const auto turned = fit_rig(puppet.model(), 1.8f, 70, {{"left_upper_arm", "RightArm"}});
    EXPECT_EQ(turned->limb_nodes[turned->forearms[0]], puppet.node("RightForeArm"));
    EXPECT_LT(turned->to_character[2].z, 0);
}

TEST(FitRig, AVrmsBoneMapLiesUnderTheUsers) {
    const Puppet puppet = mixamo_puppet();
    const auto model = std::make_shared<Model>(*puppet.model());
    model->humanoid = {{"chest", puppet.node("Spine1")}, {"head", puppet.node("Neck")}};
    EXPECT_EQ(left_bones(*fit_rig(model, 1.8f, 70))[3], "Neck");
    const auto rig = fit_rig(model, 1.8f, 70, {{"head", "Head"}});
    EXPECT_EQ(rig->limb_nodes[rig->chest], puppet.node("Spine1"));
    EXPECT_EQ(left_bones(*rig)[3], "Head");
}

TEST(FitRig, SaysWhatIsWrong) {
    const auto model = mixamo_puppet().model();
    EXPECT_EQ(error_of(model, {{"head", "Skull"}}), "puppet.glb: bone map: there is no node \"Skull\" to be the head");
    EXPECT_TRUE(error_of(model, {{"nose", "Head"}}).starts_with("puppet.glb: bone map: there is no limb \"nose\""));
    EXPECT_TRUE(error_of(model, {{"chest", "Head"}}).starts_with("puppet.glb: node \"Head\": it cannot be both"));
    EXPECT_EQ(error_of(Puppet().model()), "puppet.glb: a character needs a skinned mesh, and this model has none");
    EXPECT_TRUE(error_of(legged_puppet(0).model(), {{"head", "spine0"}})
                    .starts_with("puppet.glb: the skeleton is no humanoid"));
}

TEST(FitRig, ChoosesClipsByNameAndFallsBackToIdle) {
    Puppet puppet = mixamo_puppet();
    const auto still = fit_rig(puppet.model(), 1.8f, 70);
    EXPECT_EQ(still->clips, (std::array{-1, -1, -1, -1, -1, -1}));
    EXPECT_FALSE(still->warnings.empty());
    for (const char* name :
         {"Sword_Idle", "Rig|Idle", "RunBackwards", "Walk", "drunk", "FastRun.001", "Jump_Land", "HIT"}) {
        puppet.clip(name, "Head");
    }
    EXPECT_EQ(fit_rig(puppet.model(), 1.8f, 70)->clips, (std::array{1, 5, 1, 1, 1, 7}));
}

TEST(FitRig, WidensALimitOnlyWhereAClipNeedsIt) {
    Puppet puppet = mixamo_puppet();
    const Quat folded = rotation_about({1, 0, 0}, 160);
    puppet.clip("walk", "LeftLeg", rotation_about({1, 0, 0}, 165));
    const auto rig = fit_rig(puppet.model(), 1.8f, 70);
    EXPECT_TRUE(rigging::strain_of(limb_named(*rig, "left_lower_leg"), folded).within(1));
    EXPECT_FALSE(rigging::strain_of(limb_named(*rig, "right_lower_leg"), folded).within(1));
    EXPECT_FALSE(rigging::strain_of(limb_named(*rig, "left_lower_leg"), rotation_about({1, 0, 0}, -8)).within(1));
}

TEST(FitRig, FitsOtherPeoplesCharacters) {
    SKIP_WITHOUT_SAMPLE_DATA();
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(sample_data() / "characters")) {
        SCOPED_TRACE(file.path().filename().string());
        const auto model = load_model(file.path());
        const auto rig = fit_rig(model, 1.8f, 70);
        expect_good(*rig);
        EXPECT_EQ(fit_rig(scrambled(*model), 1.8f, 70)->limb_nodes, rig->limb_nodes);
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace spinneret::test
