// Skinned models that are not humanoids, and which way any model faces.
#include "assets/rig/capsule.hpp"
#include "assets/rig/joints.hpp"
#include "assets/rig/puppets.hpp"
#include "game/sheets.hpp"
#include "support/files.hpp"
#include "support/play.hpp"

namespace spinneret::test {
namespace {

/// Hands with no arms, on a body of one bone.
Puppet blob_puppet() {
    Puppet puppet;
    puppet.bone("body", "armature", {}, up, 0.4f);
    puppet.bone("hand.L", "armature", {0.7f, 0.5f, 0}, {0.9f, 0.5f, 0}, 0.12f);
    puppet.bone("hand.R", "armature", {-0.7f, 0.5f, 0}, {-0.9f, 0.5f, 0}, 0.12f);
    return puppet;
}

std::vector<std::shared_ptr<const Model>> creatures() {
    return {legged_puppet(0).model(),    legged_puppet(2, 1).model(), legged_puppet(2).model(),
            legged_puppet(2, 3).model(), legged_puppet(4).model(),    blob_puppet().model()};
}

Vec3 model_way(const Rig& rig, Vec3 way) {
    const glm::vec4 turned = rig.to_character * glm::vec4(way.x, way.y, way.z, 0);
    return normalized(Vec3{turned.x, turned.y, turned.z});
}

/// The scene, with that rig on the entity of that name.
std::shared_ptr<const Scene> with_rig(const std::string& entities, const std::string& name,
                                      const std::shared_ptr<const Model>& model) {
    Scene scene = *scene_of(entities);
    Entity& entity = *std::ranges::find(scene.entities, name, &Entity::name);
    entity.rig = fit_rig(model, 1.8f, 70);
    entity.height = entity.rig->height;
    return std::make_shared<const Scene>(std::move(scene));
}

void expect_joined(Play& play, const Rig& rig) {
    const PartId first = play.part("guard");
    const auto pose = [&](std::size_t limb) {
        return play.game.queries().pose({first.value + static_cast<std::uint32_t>(limb)}).value();
    };
    for (std::size_t i = 1; i < rig.limbs.size(); ++i) {
        const LimbDef& limb = rig.limbs[i];
        EXPECT_CLOSE(pose(i) * (inverse(limb.rest) * limb.pivot),
                     pose(limb.parent) * (inverse(rig.limbs[limb.parent].rest) * limb.pivot), 0.05f);
    }
}

void expect_webbed_and_up_again(const std::shared_ptr<const Model>& model) {
    Play play(with_rig(ground() + player() + guard({5, 0, 0}, R"(, "gets_up": 0.5)"), "guard", model));
    const Rig& rig = *play.game.definition(2).rig;
    play.wait(10).aim(play.game.queries().pose(play.part("guard")).value().position).press(Button::web);
    EXPECT_TRUE(play.until(EventType::web_locked).entity("guard").ragdoll);
    EXPECT_GT(play.mechanics().web_at(0).ties, 0U);
    expect_joined(play, rig);
    play.mechanics().release_web(play.mechanics().web_at(0).id);
    play.until(EventType::enemy_got_up, 600);
    EXPECT_NEAR(play.at("guard").y, 0, 0.03f);
    EXPECT_FALSE(play.entity("guard").ragdoll);
    // A clip may stretch a joint, which the next fall must close again.
    expect_joined(play.act(Action::Kind::knock, "guard", {2, 0, 0}).wait(25), rig);
}

TEST(Creature, StandsAsItWasModelledWithAllItsSkinNearALimb) {
    for (const auto& model : creatures()) {
        const auto rig = fit_rig(model, 1.8f, 70);
        SCOPED_TRACE(rig->build);
        EXPECT_FALSE(rig->humanoid);
        EXPECT_GT(rig->limbs.size(), 2U);
        EXPECT_CLOSE(model_way(*rig, up), up, 1e-4f);
        EXPECT_CLOSE(model_way(*rig, unit_axes[2]), unit_axes[2], 1e-4f);
        Box bounds = empty_box;
        Poser poser;
        for (const Vec3 point : skin_of(*model, poser.pose_nodes(*rig, {}, Pose{}, {}))) {
            bounds = grown(bounds, point);
            EXPECT_TRUE(std::ranges::any_of(rig->limbs, [&](const LimbDef& limb) {
                const Vec3 half = up * limb.half_length;
                return rigging::Capsule{limb.rest * half, limb.rest * -half, limb.radius}.clearance(point) < 0.2f;
            }));
        }
        const Vec3 size = half_size(bounds) * 2;
        EXPECT_NEAR(bounds.min.y, 0, 0.01f);
        EXPECT_NEAR(std::max({size.x, size.y, size.z}), 1.8f, 0.01f);
    }
}

TEST(Creature, FacesByItsNamesOrItsWalkBeforeTheConvention) {
    const Transform backwards{{}, rotation_about(up, 180)};
    EXPECT_EQ(fit_rig(legged_puppet(2).model(backwards), 1.8f, 70)->facing, "+Z, by glTF's convention");
    EXPECT_EQ(fit_rig(blob_puppet().model(backwards), 1.8f, 70)->facing, "-Z, by its bones' names");
    EXPECT_EQ(fit_rig(mixamo_puppet().model(backwards), 1.8f, 70)->facing, "-Z, by its toes");

    // A foot goes forwards while it is lifted.
    const auto walker = legged_puppet(2).model(backwards);
    const int foot = legged_puppet(2).node("leg1");
    const Node& node = walker->nodes[foot];
    const glm::mat4 inward = glm::inverse(legged_puppet(2).model()->nodes[node.parent].world);
    Channel step{foot, Channel::Path::translation, false, {0, 0.25f, 0.5f, 1}};
    for (const glm::vec4 shift : {glm::vec4{0, 0, -0.2f, 0}, {0, 0.2f, 0, 0}, {0, 0, 0.2f, 0}, {0, 0, -0.2f, 0}}) {
        const Vec3 rest = node.local.translation;
        step.values.push_back(glm::vec4(rest.x, rest.y, rest.z, 0) + inward * shift);
    }
    walker->clips.push_back({"Walk", 1, {step}});
    EXPECT_EQ(fit_rig(walker, 1.8f, 70)->facing, "-Z, by its walk clip");
}

TEST(Creature, GetsRangesFromItsClips) {
    Puppet puppet = legged_puppet(2);
    const Quat folded = rotation_about({1, 0, 0}, 100);
    const auto allows = [&] {
        const auto rig = fit_rig(puppet.model(), 1.8f, 70);
        const auto limb = std::ranges::find(rig->limb_nodes, puppet.node("leg1")) - rig->limb_nodes.begin();
        return rigging::strain_of(rig->limbs.at(limb), folded).within(1);
    };
    EXPECT_FALSE(allows());
    puppet.clip("walk", "leg1", rotation_about({1, 0, 0}, 110));
    EXPECT_TRUE(allows());
}

TEST(Creature, IsWebbedAndGetsUpAgain) {
    for (const auto& model : creatures()) {
        expect_webbed_and_up_again(model);
    }
}

TEST(Creature, IsAPlayerToo) {
    for (const auto& model : creatures()) {
        Play play(with_rig(ground() + player() + guard({8, 0, 0}), "p1", model));
        play.move({1, 0}).wait(75).move({}).wait(10).aim({8, 1, 0}).press(Button::takedown);
        play.after_each_tick = [&] { play.view(); };
        play.until(EventType::takedown_ended);
        EXPECT_EQ(play.last(EventType::takedown_ended).reason, Reason::finished);
    }
}

TEST(Creature, OtherPeoplesFaceForwardsAndAreWebbed) {
    SKIP_WITHOUT_SAMPLE_DATA();
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(sample_data() / "creatures")) {
        SCOPED_TRACE(file.path().filename().string());
        const auto model = load_model(file.path());
        EXPECT_TRUE(fit_rig(model, 1.8f, 70)->facing.starts_with("+Z"));
        expect_webbed_and_up_again(model);
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace spinneret::test
