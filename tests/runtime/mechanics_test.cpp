#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

TEST(Mechanics, ReportsWrongCallsAsAStatus) {
    EXPECT_EQ(Mechanics::create({}), nullptr);
    Sandbox box({.limits = {.players = 1, .parts = 3, .links = 0}});
    const PartId a = box.add_cube({3, 0.5f, 0});
    const PartId b = box.add_cube({4, 0.5f, 0});
    Mechanics& mechanics = *box.mechanics;
    EXPECT_EQ(mechanics.add_collectible(box.add_box({1, 1, 1}, {})), Status::full);
    EXPECT_EQ(mechanics.add_collectible(a), Status::duplicate);
    EXPECT_EQ(mechanics.add_collectible({900}), Status::unknown);
    EXPECT_EQ(mechanics.add_weaveable(a, {9}), Status::unknown);
    EXPECT_EQ(mechanics.add_player({2}, a), Status::full);
    EXPECT_EQ(mechanics.add_enemy({}), Status::invalid);
    EXPECT_EQ(mechanics.link(std::array{Link{a, a}}), Status::invalid);
    EXPECT_EQ(mechanics.link(std::array{Link{a, b}}), Status::full);
    EXPECT_EQ(mechanics.set_character(box.body, {.feet = {NAN, 0, 0}}), Status::invalid);
    EXPECT_FALSE(mechanics.player({5}).body);
}

TEST(Mechanics, KeepsItsTimesAtAnyTickLength) {
    for (const int rate : {30, 50, 240}) {
        Sandbox box({.tick_seconds = 1.0f / rate});
        const PartId part = box.add_cube({3, 0.5f, 0});
        const PartId other = box.add_cube({3, 0.5f, 5});
        box.intent.aim = {3, 0.5f, 0};
        box.press(Button::weave, rate / 2);
        box.intent.aim = {3, 0, 3};
        box.wait(rate * 6 / 10);
        EXPECT_CLOSE(box.pose(part).position, (Vec3{3, 0.75f, 3}), 0.02f);
        box.press(Button::combine, rate / 2);
        EXPECT_EQ(box.mechanics->cluster(part), box.mechanics->cluster(other));
    }
}

TEST(Mechanics, CopesWithAHostThatDoesNotSayWhatItDid) {
    Sandbox box;
    const PartId part = box.add_cube({3, 0.5f, 0});
    box.add_cube({0, 0.5f, 3});
    box.intent.aim = {3, 0.5f, 0};
    box.press(Button::weave, 5);
    box.world->remove_body(part);
    box.wait(2);
    EXPECT_EQ(box.count(EventType::weave_released, Reason::removed), 1);

    box.intent.aim = {0, 0.5f, 3};
    box.press(Button::weave, 5);
    box.mechanics->set_character(box.body, {.feet = {5, 0, 0}, .chest = {5, 1.3f, 0}});
    box.wait(1);
    EXPECT_EQ(box.count(EventType::weave_released, Reason::teleported), 1);
}

TEST(Mechanics, SeesOnlyWhatTheHostsFilterAccepts) {
    PartId hidden;
    const FilterBy filter([&](PartId id) { return id != hidden; });
    Sandbox box({.filter = &filter});
    hidden = box.add_cube({3, 0.5f, 0});
    box.intent.aim = {3, 0.5f, 0};
    box.press(Button::weave);
    EXPECT_EQ(box.count(EventType::weave_refused, Reason::no_target), 1);
}

TEST(Mechanics, RefusesASnapshotThatDoesNotFit) {
    Sandbox box;
    box.add_cube({3, 0.5f, 0});
    std::vector<std::byte> bytes(box.mechanics->save({}));
    ASSERT_EQ(box.mechanics->save(bytes), bytes.size());
    const std::uint64_t saved = box.mechanics->hash();
    box.wait(1);
    const std::uint64_t later = box.mechanics->hash();
    EXPECT_EQ(box.mechanics->restore(std::span(bytes).first(bytes.size() - 1)), Status::invalid);
    EXPECT_EQ(Sandbox().mechanics->restore(bytes), Status::invalid) << "it lacks the type";
    EXPECT_EQ(box.mechanics->hash(), later);
    EXPECT_EQ(box.mechanics->restore(bytes), Status::ok);
    EXPECT_EQ(box.mechanics->hash(), saved);
    EXPECT_NE(saved, later);
}

}  // namespace
}  // namespace spinneret::test
