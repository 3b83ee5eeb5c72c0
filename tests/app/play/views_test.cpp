// The tour in the real window, in each view, by what a player sees and with nothing but the mouse and keys.
#include "app/play/hands.hpp"

namespace spinneret::app::test {
namespace {

class Tour : public Hands, public testing::WithParamInterface<ViewKind> {
protected:
    void SetUp() override {
        Window::SetUp();
        if (IsSkipped()) {
            return;
        }
        begin("levels/tour.json");
        for (int presses = 0; presses < static_cast<int>(GetParam()); ++presses) {
            xdotool("key t");
        }
        run(5);
    }

    void lay(std::string_view plank, Vec3 place) {
        ASSERT_NO_FATAL_FAILURE(grab(plank));
        bring_to(place);
        const auto lies_along = [&] {
            return std::abs((game().entity(game().find(plank).value()).pose.rotation * unit_axes[2]).z) > 0.85f;
        };
        for (int turns = 0; turns < 4 && !lies_along(); ++turns) {
            xdotool("key q");
            run(40);
        }
        ASSERT_TRUE(player().hold && player().hold->ghost) << plank;
        xdotool("click 3");
        ASSERT_TRUE(run_until([&] { return !player().hold; })) << plank;
    }
};

TEST_P(Tour, IsFinished) {
    EXPECT_EQ(camera().near_player, GetParam() != ViewKind::isometric);
    EXPECT_EQ(camera().in_head, GetParam() == ViewKind::first_person);
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, 2}));
    ASSERT_NO_FATAL_FAILURE(lay("first plank", {0, 0.45f, -2.2f}));
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, 0.8f}));
    ASSERT_NO_FATAL_FAILURE(lay("second plank", {0, 0.45f, -5.7f}));
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, -11}));

    ASSERT_NO_FATAL_FAILURE(cast_at(at("gem")));
    EXPECT_LT(distance(at("gem"), at("weaver")), 2);
    xdotool("key e");
    ASSERT_NO_FATAL_FAILURE(cast_at({-6.9f, 2.6f, -11}));
    ASSERT_GT(at("weaver").y, 2.9f);

    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, -11}));
    xdotool("key e");
    for (const char* guard : {"wall guard", "rubble guard"}) {
        aim_at(at(guard) + up * 1.2f);
        xdotool("click 3");
        run(80);
        EXPECT_TRUE(game().entity(game().find(guard).value()).ragdoll) << guard;
    }
    ASSERT_NO_FATAL_FAILURE(walk_to({-12, 3, -6}));
    EXPECT_TRUE(hint().starts_with("Get close to the last guard"));
    aim_at(at("gate guard") + up);
    xdotool("key f");
    ASSERT_TRUE(player().takedown);
    run(60);
    ASSERT_TRUE(run_until([&] { return !player().takedown; }));
    EXPECT_EQ(hint(), "");

    ASSERT_NO_FATAL_FAILURE(walk_to({-12, 3, -3}));
    ASSERT_NO_FATAL_FAILURE(grab("iron block"));
    bring_to({-14, camera().near_player ? 3.8f : 3.1f, -0.6f});
    xdotool("click 1");
    run(160);
    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, -1}));
    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, 9.8f}));
    expect_the_end();
    EXPECT_EQ(SDL_GetRelativeMouseMode(), SDL_FALSE) << "the menu needs the pointer";
}

INSTANTIATE_TEST_SUITE_P(Views, Tour,
                         testing::Values(ViewKind::isometric, ViewKind::third_person, ViewKind::first_person));

}  // namespace
}  // namespace spinneret::app::test
