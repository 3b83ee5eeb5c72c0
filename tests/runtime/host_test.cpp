// What a host asks for beside the mechanics themselves.
#include <map>

#include "base/snapshot.hpp"
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

std::vector<std::byte> snapshot_of(const Mechanics& mechanics) {
    std::vector<std::byte> bytes(mechanics.save({}));
    EXPECT_EQ(mechanics.save(bytes), bytes.size());
    return bytes;
}

TEST(Create, SaysWhyItFails) {
    const std::unique_ptr<Simulation> world = test_backend()({});
    MechanicsDef def{.queries = &world->queries()};
    EXPECT_EQ(Mechanics::problem_with(def), "bodies is null");
    def.bodies = &world->bodies();
    EXPECT_EQ(Mechanics::problem_with(def), "");
    const std::array<TakedownMove, 1> backwards{{{.sync_time = 2, .release_time = 1, .duration = 3}}};
    def.takedowns = backwards;
    EXPECT_NE(Mechanics::problem_with(def).find("takedown"), std::string::npos);
    def.takedowns = {};
    def.limits.webs = 0;
    EXPECT_EQ(Mechanics::problem_with(def), "the limit of webs must be from 1 to 1024");
    EXPECT_EQ(Mechanics::create(def), nullptr);
}

TEST(UserData, ReachesEventsOfARemovedPartAndIsSavedButNotHashed) {
    Sandbox box;
    Mechanics& mechanics = *box.mechanics;
    const PartId part = box.add_cube({3, 0.5f, 0});
    box.wait(1);
    mechanics.grab(box.body, part);
    const std::uint64_t hash = mechanics.hash();
    mechanics.set_user_data(part, 0xABCDEF0123456789);
    mechanics.set_user_data(box.body, 7);
    EXPECT_EQ(mechanics.hash(), hash);
    const std::vector<std::byte> saved = snapshot_of(mechanics);
    mechanics.remove(part);
    box.wait(1);
    const Event& released = *std::ranges::find(box.events, EventType::weave_released, &Event::type);
    EXPECT_EQ(released.part_data, 0xABCDEF0123456789);
    EXPECT_EQ(released.actor_data, 7U);
    EXPECT_EQ(mechanics.user_data(part), 0U);
    mechanics.restore(saved);
    EXPECT_EQ(mechanics.user_data(part), 0xABCDEF0123456789);
}

TEST(Events, SayHowManyDidNotFit) {
    Sandbox box({.limits = {.players = 1, .parts = 4, .links = 0, .webs = 1}});
    for (int i = 0; i < 1000; ++i) {
        box.mechanics->undo({});
    }
    box.wait(1);
    ASSERT_EQ(box.events.back().type, EventType::events_dropped);
    EXPECT_EQ(box.events.back().value + box.events.size() - 1, 1000U);
    box.wait(1);
    EXPECT_EQ(box.count(EventType::events_dropped, Reason::over_capacity), 1);
}

TEST(Build, LeavesWhereAResetReturnsAPart) {
    Sandbox box;
    const std::array parts{box.add_cube({3, 0.5f, 0}), box.add_cube({3, 0.5f, 4})};
    ASSERT_EQ(box.mechanics->build({{{}, {{}, {up}}}, {{0, 1}}}, parts, {{-5, 0.5f, 0}}), Status::ok);
    box.mechanics->reset(parts[1]);
    EXPECT_CLOSE(box.pose(parts[1]).position, (Vec3{3, 0.5f, 4}), 1e-4f);
}

TEST(OwnTuning, LiesOverTheSharedAndIsSavedAndHashed) {
    Play play(
        ground() + player() +
        marker("player", "p2", {0, 0, 2}, R"(, "tuning": {"weave": {"reach": 25}, "character": {"walk_speed": 2}})") +
        crate("a", {20, 0.5f, 0}));
    Mechanics& mechanics = play.mechanics();
    const PartId second = play.part("p2");
    play.aim(play.at("a")).press(Button::weave);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::out_of_reach);
    play.seat(1).grab("a").move({0, -1}).wait(60);
    EXPECT_TRUE(play.status().hold) << "the break distance has gone out with the reach";
    EXPECT_NEAR(play.at("p2").z, 4, 0.05f);

    mechanics.set_tuning({.weave = {.reach = 3, .lift = 1}});
    EXPECT_EQ(mechanics.tuning_of(second).weave.reach, 25);
    EXPECT_EQ(mechanics.tuning_of(second).weave.lift, 1);
    const std::vector<std::byte> saved = snapshot_of(mechanics);
    const std::uint64_t hash = mechanics.hash();
    const Tunable& reach = *find_tunable("weave", "reach");
    EXPECT_EQ(mechanics.tune(second, reach, 500), Status::invalid);
    EXPECT_EQ(mechanics.tune({}, reach, 5), Status::invalid);
    EXPECT_EQ(mechanics.tune(second, *find_tunable("web", "capacity"), 5), Status::invalid);
    EXPECT_EQ(mechanics.hash(), hash);
    EXPECT_EQ(mechanics.tune(second, reach, std::nullopt), Status::ok);
    EXPECT_EQ(mechanics.tuning_of(second).weave.reach, 3);
    EXPECT_NE(mechanics.hash(), hash);
    mechanics.restore(saved);
    EXPECT_EQ(mechanics.tuning_of(second).weave.reach, 25);
    mechanics.remove(second);
    EXPECT_EQ(mechanics.tuning_of(second).weave.reach, 3);
}

/// A hold with a ghost, a link, a tied ragdoll, a takedown, a carry and a pull.
Play& keep_busy(Play& play) {
    play.mechanics().tune(play.part("p1"), *find_tunable("weave", "lift"), 0.3);
    play.aim({-6, 1.3f, 0}).press(Button::web).wait(70).grab("a");
    play.seat(1).aim({2, 1, 8}).press(Button::takedown);
    return play.seat(2).press(Button::grab).aim({-7, 4, -6}).press(Button::ability).wait(15);
}

const std::string busy_scene =
    ground() + player() + player({0, 0, 8}, "p2") + armed({0, 0, -6}, "p3") + crate("a", {3, 0.5f, 0}) +
    crate("b", {3, 0.5f, 1.8f}) + crate("c", {4, 0.5f, 1.8f}, R"(, "linked_to": "b")") + guard({-6, 0, 0}) +
    marker("enemy", "sentry", {2, 0, 8}) + gem({0, 0.3f, -7}) + box("wall", {1, 8, 30}, {-7.5f, 4, 0});

TEST(Restore, RefusesAnyDamagedByteAndChangesNothing) {
    Play play(busy_scene);
    std::vector<std::byte> saved;
    keep_busy(play).game.save(saved);
    const std::uint64_t hash = play.wait(3).game.hash();
    for (std::size_t at = 0; at < saved.size(); at += 7) {
        saved[at] ^= std::byte{0x10};
        ASSERT_FALSE(play.game.restore(saved)) << at;
        saved[at] ^= std::byte{0x10};
    }
    EXPECT_EQ(play.game.hash(), hash);
    EXPECT_TRUE(play.game.restore(saved));
}

// With the checksum made to fit, so that only the checks of ids and indices stand in the way.
TEST(Restore, FollowsNoIndexThatLeadsNowhere) {
    Play play(busy_scene);
    Mechanics& mechanics = keep_busy(play).mechanics();
    const std::vector<std::byte> good = snapshot_of(mechanics);
    std::vector<std::byte> world;
    play.game.save(world);
    const std::uint64_t hash = mechanics.hash();
    int refused = 0;
    for (std::size_t at = sizeof(Seal); at < good.size(); at += sizeof(std::uint32_t)) {
        std::uint32_t old = 0;
        std::memcpy(&old, &good[at], sizeof old);
        // A word with a large value is a float, which leads nowhere.
        for (const std::uint32_t word : old < 1000 ? std::vector{0U, old + 1, 5000U} : std::vector<std::uint32_t>{}) {
            std::vector<std::byte> bad = good;
            std::memcpy(&bad[at], &word, sizeof word);
            write_sealed(bad, [&](SnapshotWriter& out) { out.skip(bad.size() - sizeof(Seal)); });
            if (mechanics.restore(bad) != Status::ok) {
                ASSERT_EQ(mechanics.hash(), hash) << at;
                ++refused;
            } else if (word != old) {
                play.press(Button::combine).view({.sheets = false});
                ASSERT_TRUE(play.game.restore(world));
            }
        }
    }
    EXPECT_GT(refused, 300);
}

TEST(DebugDraw, ShowsEachWantedLayer) {
    struct Lines final : DebugDraw {
        [[nodiscard]] bool wants(DebugLayer layer) const override { return layer != DebugLayer::snap_points; }
        void line(Vec3 from, Vec3 to, DebugLayer layer) override { drawn[layer].emplace_back(from, to); }
        std::map<DebugLayer, std::vector<std::pair<Vec3, Vec3>>> drawn;
    } lines;
    Play play(busy_scene);
    keep_busy(play).mechanics().draw(lines);
    EXPECT_EQ(lines.drawn.size(), 6U);
    EXPECT_CLOSE(lines.drawn[DebugLayer::links].at(0).first, play.at("c"), 1e-4f);
    EXPECT_EQ(lines.drawn[DebugLayer::ties].size(), play.mechanics().web_at(0).ties);
    EXPECT_EQ(lines.drawn[DebugLayer::webs].size(), 60U);
    EXPECT_CLOSE(lines.drawn[DebugLayer::claws].at(0).second, play.status().claw_head, 1e-4f);
}

TEST(Preview, IsWhatThePressThenDoes) {
    Play play(ground() + armed() + guard({2, 0, 0}) + crate("a", {0, 0.5f, 3}) + crate("b", {0, 0.5f, 7}));
    const auto preview = [&](Button button) { return play.wait(1).mechanics().preview({1}, button); };
    play.aim({2, 1.3f, 0});
    EXPECT_EQ(preview(Button::web).part, play.part("guard"));
    EXPECT_EQ(preview(Button::takedown).refusal, Reason::none);
    EXPECT_EQ(preview(Button::weave).refusal, Reason::no_target);
    EXPECT_EQ(preview(Button::possess).refusal, Reason::no_target);
    play.grab("a");
    EXPECT_EQ(preview(Button::ability).refusal, Reason::busy);
    EXPECT_EQ(preview(Button::combine).refusal, Reason::no_snap);
    const Ghost pair = play.mechanics().nearest_pair(play.part("p1"), 4).value();
    EXPECT_CLOSE(pair.to, (Vec3{0, 0.5f, 6.5f}), 0.01f);
    EXPECT_FALSE(play.mechanics().nearest_pair(play.part("p1"), 2));
}

TEST(Host, AHoldACastAndAWebDoNotNoticeAShiftOfTheOrigin) {
    const Vec3 move{-300, -120, 250};
    const auto play = [&](bool shift) {
        Sandbox box;
        Mechanics& mechanics = *box.mechanics;
        const PartId held = box.add_cube({3, 0.5f, 0}), fetched = box.add_cube({-9, 0.5f, 0});
        const PartId webbed = box.add_cube({0, 0.5f, 8});
        box.intent.aim = {3, 0.5f, 0};
        box.press(Button::weave);
        box.intent.aim = {5, 0, -3};
        mechanics.cast({}, {-9, 0.5f, 0}, Vec3{-9, 1.5f, 8});
        EXPECT_TRUE(mechanics.shoot_web({900}, {0, 1, 8}, Vec3{0, 5, 7}));
        box.wait(8);
        const Vec3 by = shift ? move : Vec3{};
        for (const PartId part : {PartId{1}, box.body, held, fetched, webbed}) {
            box.world->bodies().set_pose(part, {box.pose(part).position + by, box.pose(part).rotation});
        }
        box.feet += by;
        box.intent.aim += by;
        EXPECT_EQ(mechanics.shift_origin(by), Status::ok);
        box.wait(20);
        std::vector<Vec3> seen{box.pose(held).position - by, box.pose(fetched).position - by};
        box.wait(90);
        for (const BlanketJoint& joint : mechanics.web_at(0).blanket->joints()) {
            seen.push_back(joint.pose.position - by);
        }
        seen.push_back(box.pose(fetched).position - by);
        EXPECT_TRUE(mechanics.player(Sandbox::hero).hold);
        mechanics.reset(held);
        seen.push_back(box.pose(held).position - by);
        return seen;
    };
    const std::vector<Vec3> still = play(false), shifted = play(true);
    for (std::size_t i = 0; i < still.size(); ++i) {
        EXPECT_CLOSE(shifted.at(i), still[i], 0.02f) << " at " << i;
    }
}

}  // namespace
}  // namespace spinneret::test
