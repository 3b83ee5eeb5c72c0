#include "spinneret/world.hpp"

#include "support/backend.hpp"
#include "support/files.hpp"

namespace spinneret {
namespace {

constexpr std::string_view room = R"({"entities": [
    {"name": "floor", "box": [30, 1, 30], "position": [0, -0.5, 0]},
    {"name": "ann", "role": "player"},
    {"name": "crate", "role": "weaveable", "box": [1, 1, 1], "position": [0, 0.5, 3]}]})";

void idle(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        world.step({});
    }
}

TEST(World, ErrorsAreValues) {
    const test::Scratch scratch;
    const World::Loaded broken =
        World::load({scratch.write("broken.json", R"({"entitys": []})"), test::test_backend()});
    EXPECT_EQ(broken.world, nullptr);
    EXPECT_NE(broken.error.find("broken.json"), std::string::npos);
    EXPECT_NE(broken.error.find("entitys"), std::string::npos);
    EXPECT_NE(World::load({scratch.write("room.json", room)}).error.find("backend"), std::string::npos);
}

TEST(World, PlaysAndGoesOnFromASnapshotInAFreshOne) {
    SKIP_WITHOUT_JOLT();
    const test::Scratch scratch;
    const WorldDef def{scratch.write("room.json", room), test::test_backend()};
    const std::unique_ptr<World> world = World::load(def).world;
    ASSERT_NE(world, nullptr);
    EXPECT_EQ(world->player_count(), 1U);
    EXPECT_FALSE(world->pose("nobody"));

    Intent grab{.aim = {0, 0.5f, 3}, .steering = Steering::pointer};
    grab.press(Button::weave);
    world->step({&grab, 1});
    ASSERT_FALSE(world->events().empty());
    EXPECT_EQ(world->events().back().type, EventType::weave_grabbed);
    EXPECT_EQ(world->name(world->mechanics().player(PlayerId{1}).hold.value().part), "crate");

    std::vector<std::byte> snapshot(world->save({}));
    EXPECT_EQ(world->save(snapshot), snapshot.size());
    idle(*world, 40);
    EXPECT_NEAR(world->pose("crate").value().position.y, 0.75f, 0.03f);

    const std::unique_ptr<World> fresh = World::load(def).world;
    EXPECT_EQ(fresh->restore(std::span(snapshot).first(snapshot.size() / 2)), Status::invalid);
    ASSERT_EQ(fresh->restore(snapshot), Status::ok);
    idle(*fresh, 40);
    EXPECT_EQ(fresh->tick(), 41U);
    EXPECT_EQ(fresh->hash(), world->hash());
}

}  // namespace
}  // namespace spinneret
