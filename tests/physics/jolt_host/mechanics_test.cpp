// The mechanics among things that the host has and the library's own game does not.
#include "physics/jolt_host/host.hpp"

#include <map>

namespace spinneret::test {
namespace {

TEST_F(JoltHost, AHeldCratePassesWhatItWouldNotCollideWith) {
    const PartId held = crate({0, 0.5f, 0});
    add({0.2f, 4, 9}, {3, 2, 0}, 0, [](auto& settings) { settings.mObjectLayer = fence; });
    add({1, 3, 3}, {5, 1.5f, 0}, 900, [](auto& settings) { settings.mObjectLayer = debris; });
    add({1, 4, 9}, {9, 2, 0}, 0);
    ASSERT_TRUE(mechanics->grab({}, held));
    mechanics->set_goal({}, Pose{{12, 1, 0}});
    wait(150);
    EXPECT_NEAR(at(held).x, 8, 0.03f);
}

TEST_F(JoltHost, APartSnapsToALiftAndRidesAlong) {
    const PartId lift =
        crate({0, 1, 0}, 100, [](auto& settings) { settings.mMotionType = JPH::EMotionType::Kinematic; });
    const PartId held = crate({1.3f, 0.8f, 0});
    ASSERT_TRUE(mechanics->grab({}, held));
    wait(20);
    ASSERT_TRUE(mechanics->combine({}));
    wait(40);
    ASSERT_TRUE(combined(lift, held));
    const PartId rider = crate({1, 2, 0});
    wait(120, [&] {
        bodies().MoveKinematic(own_body(lift), to_position(at(lift) + up * tick), JPH::Quat::sIdentity(), tick);
    });
    EXPECT_LT(distance(at(held), {1, 3, 0}), 0.005f);
    EXPECT_NEAR(velocity(held).y, 1, 0.01f);
    EXPECT_NEAR(at(rider).y, 4, 0.05f);
}

TEST_F(JoltHost, TheClawFetchesALightBodyThatWasNeverAdded) {
    const PartId player = add({0.6f, 1.8f, 0.6f}, {0, 0.9f, 0}, 0), can = add({0.2f, 0.2f, 0.2f}, {12, 0.1f, 0}, 0.3f);
    mechanics->add_player(PlayerId{1}, player);
    mechanics->set_character(player, {.chest = {0, 1.3f, 0}, .ground = floor});
    ASSERT_TRUE(mechanics->cast(player, at(can)));
    wait(180, [&] { EXPECT_FALSE(mechanics->control(player).driven); });
    EXPECT_LT(at(can).x, 2);
}

TEST_F(JoltHost, OnlyWhatFallsAwayIsReset) {
    add({20, 1, 20}, {300, -200.5f, 0}, 0);
    const PartId dropped = crate({300, 0, 0}), native = crate({303, -199.5f, 0});
    wait(600);
    EXPECT_EQ(count(EventType::weave_reset), 0);
    EXPECT_LT(at(dropped).y, -199);
    ASSERT_EQ(mechanics->set_reset_pose(native, {{305, -199, 5}}), Status::ok);
    physics.set_pose(native, {{315, -199, 0}});
    wait(180);
    EXPECT_LT(distance(at(native), {305, -199.5f, 5}), 0.05f);

    Tuning tuning;
    tuning.character.fall_limit = -100;
    mechanics->set_tuning(tuning);
    wait(1);
    EXPECT_GT(at(dropped).y, -1) << "a limit that was set counts";
    EXPECT_EQ(count(EventType::weave_reset), 2);
}

TEST_F(JoltHost, AWebHitsTheLimbsOfASpiderInsideItsControllersCapsule) {
    const auto animated = [](auto& settings) { settings.mMotionType = JPH::EMotionType::Kinematic; };
    add({0.8f, 1.8f, 0.8f}, {5, 0.9f, 0}, 1, animated);
    std::vector<PartId> limbs(26);
    for (int i = 0; i < 26; ++i) {
        limbs[i] = add({0.3f, 0.06f, 0.3f}, {5, 0.1f + 0.06f * i, 0}, 1, animated);
    }
    ASSERT_EQ(mechanics->add_enemy({limbs, 20}), Status::ok);
    mechanics->set_character(limbs[0], {.feet = {5, 0, 0}, .chest = {5, 1.3f, 0}});
    ASSERT_TRUE(mechanics->shoot_web({}, {5, 1.3f, 0}, Vec3{0, 1.3f, 0}));
    EXPECT_EQ(mechanics->web_at(0).target, limbs[20]);
}

TEST_F(JoltHost, AHeroWithNoBodyStopsAHeldCrateAndCanBeWebbed) {
    const PartId player{900000}, held = crate({4, 0.5f, 0});
    ASSERT_EQ(mechanics->add_player(PlayerId{1}, player), Status::ok);
    mechanics->set_character(player, {.chest = {0, 1.3f, 0}, .radius = 0.3f, .ground = floor});
    ASSERT_TRUE(mechanics->grab({}, held));
    mechanics->set_goal({}, Pose{{-4, 0.9f, 0}});
    wait(90);
    EXPECT_NEAR(at(held).x, 0.8f, 0.05f);
    ASSERT_TRUE(mechanics->shoot_web({}, {0, 1.3f, 0}, Vec3{0, 1.3f, 6}));
    EXPECT_TRUE(mechanics->player(PlayerId{1}).webbed);
}

TEST_F(JoltHost, ARagdollMayEnterTheWorldWhenItIsKnockedDown) {
    std::vector<PartId> limbs;
    for (const float height : {0.9f, 1.3f}) {
        limbs.push_back(add({0.3f, 0.3f, 0.3f}, {5, height, 0}, 20));
        bodies().RemoveBody(own_body(limbs.back()));
    }
    ASSERT_EQ(mechanics->add_enemy({limbs, 1}), Status::ok);
    mechanics->set_character(limbs[0], {.feet = {5, 0, 0}, .chest = {5, 1.3f, 0}, .ground = floor});
    wait(5);
    ASSERT_TRUE(mechanics->shoot_web({}, {5, 1.3f, 0}, Vec3{0, 1.3f, 0}));
    wait(1);
    for (const PartId limb : limbs) {
        bodies().AddBody(own_body(limb), JPH::EActivation::Activate);
    }
    wait(120);
    ASSERT_EQ(mechanics->web_count(), 1U);
    EXPECT_EQ(mechanics->web_at(0).target, limbs[1]);
    EXPECT_GT(mechanics->web_at(0).ties, 0U);
}

TEST_F(JoltHost, TheFilterKnowsWhoAsksAndWhy) {
    struct Glass final : Filter {
        [[nodiscard]] bool accepts_for(PartId part, const Asker& asker) const override {
            return part != pane || (asker.actor == PartId{7} && asker.purpose == Purpose::web);
        }
        PartId pane;
    };
    static Glass glass;
    glass.pane = add({0.1f, 4, 4}, {3, 2, 0}, 0);
    const PartId wall = add({1, 4, 4}, {6, 2, 0}, 0);
    mechanics = Mechanics::create({.queries = &physics, .bodies = &physics, .filter = &glass});
    for (const PartId shooter : {PartId{7}, PartId{8}}) {
        ASSERT_TRUE(mechanics->shoot_web(shooter, {6, 2, 0}, Vec3{0, 2, 0}));
    }
    EXPECT_EQ(mechanics->web_at(0).surface, glass.pane);
    EXPECT_EQ(mechanics->web_at(1).surface, wall);
}

TEST_F(JoltHost, AHoldAndAWebDoNotNoticeAShiftOfTheOrigin) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0}), webbed = crate({6, 0.5f, 0});
    link({a, b});
    ASSERT_TRUE(mechanics->grab({}, a) && mechanics->shoot_web({}, {6, 1, 0}, Vec3{6, 5, 1}));
    mechanics->set_goal({}, Pose{{0, 3, 0}});
    wait(90);
    const Vec3 move{-1000, -300, 500}, frame = mechanics->web_at(0).blanket->frame.position;
    for (const PartId part : {floor, a, b, webbed}) {
        bodies().SetPosition(own_body(part), to_position(at(part) + move), JPH::EActivation::DontActivate);
    }
    ASSERT_EQ(mechanics->shift_origin(move), Status::ok);
    events.clear();
    wait(30, [&] { EXPECT_LT(distance(at(b), move + Vec3{1, 3, 0}), 0.01f); });
    EXPECT_TRUE(events.empty());
    EXPECT_LT(distance(mechanics->web_at(0).blanket->frame.position, frame + move), 0.01f);
    mechanics->reset(webbed);
    EXPECT_LT(distance(at(webbed), move + Vec3{6, 0.5f, 0}), 0.01f);
}

TEST_F(JoltHost, ASnapshotOfAnotherWorldIsRefused) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({3, 0.5f, 0});
    std::vector<std::byte> snapshot(mechanics->save({}));
    std::ignore = mechanics->save(snapshot);
    destroy(b);
    mechanics = Mechanics::create({.queries = &physics, .bodies = &physics, .links = &physics});
    mechanics->add_weaveable(a, mechanics->add_weaveable_type({}));
    const std::uint64_t hash = mechanics->hash();
    EXPECT_EQ(mechanics->restore(snapshot), Status::invalid);
    EXPECT_EQ(mechanics->hash(), hash);
}

struct Names final : PartNames {
    [[nodiscard]] std::string name(PartId part) const override {
        const auto found = std::ranges::find_if(parts, [&](const auto& entry) { return entry.second == part; });
        return found != parts.end() ? found->first : "";
    }
    [[nodiscard]] PartId find(std::string_view name) const override {
        return parts.contains(std::string(name)) ? parts.at(std::string(name)) : PartId{};
    }
    std::map<std::string, PartId> parts;
};

TEST_F(JoltHost, ASavedGameFindsItsPartsUnderNewIds) {
    const auto build = [&] {
        return std::map<std::string, PartId>{
            {"floor", floor}, {"b", crate({1, 0.5f, 0})}, {"a", crate({0, 0.5f, 0})}, {"c", crate({6, 0.5f, 0})}};
    };
    Names names;
    names.parts = build();
    link({names.find("a"), names.find("b")});
    mechanics->set_reset_pose(names.find("a"), {{-9, 0.5f, 0}});
    ASSERT_TRUE(mechanics->shoot_web({}, {6, 1, 0}, Vec3{6, 5, 1}));
    wait(90);
    const WebStatus before = mechanics->web_at(0);
    ASSERT_GT(before.ties, 0U);
    std::vector<std::byte> saved;
    EXPECT_NE(mechanics->save_game(Names{}, saved).find("has no name"), std::string::npos);
    ASSERT_EQ(mechanics->save_game(names, saved), "");

    for (const char* name : {"a", "b", "c"}) {
        mechanics->remove(names.find(name));
        destroy(names.find(name));
    }
    names.parts = build();
    wait(1);
    const std::uint64_t hash = mechanics->hash();

    Names fewer = names;
    fewer.parts.erase("c");
    EXPECT_EQ(mechanics->load_game(fewer, saved), "it has \"c\", which is not in this world");
    for (std::size_t i = 0; i < saved.size(); i += 1 + i / 16) {
        std::vector<std::byte> damaged = saved;
        damaged[i] ^= std::byte{1};
        EXPECT_NE(mechanics->load_game(names, damaged), "") << i;
        EXPECT_NE(mechanics->load_game(names, std::span(saved).first(i)), "") << i;
    }
    EXPECT_EQ(mechanics->hash(), hash);

    ASSERT_EQ(mechanics->load_game(names, saved), "");
    EXPECT_TRUE(combined(names.find("a"), names.find("b")));
    EXPECT_FLOAT_EQ(mechanics->web_at(0).time_left, before.time_left);
    physics.set_velocity(names.find("c"), {0, 8, 0}, {});
    wait(20);
    EXPECT_LT(at(names.find("c")).y, 0.7f) << "it is tied down again";
    mechanics->reset(names.find("a"));
    EXPECT_NEAR(at(names.find("a")).x, -9, 1e-3f);
}

}  // namespace
}  // namespace spinneret::test
