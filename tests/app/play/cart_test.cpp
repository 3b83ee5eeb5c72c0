// The cart level in the real window: loose parts become a cart, which is driven over the plank bridge.
#include "app/play/window.hpp"

namespace spinneret::app::test {
namespace {

class CartLevel : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        if (server != 0) {
            open({"levels/cart.json"});
        }
    }

    [[nodiscard]] PartId part(std::string_view name) const { return game().entity(game().find(name).value()).part; }
    [[nodiscard]] Vec3 feet() const { return place_of(game(), "weaver"); }

    void add_wheels(const std::function<void()>& combine) {
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            const std::size_t links = game().mechanics().link_count();
            ASSERT_TRUE(run_until([&] { return player().hold && player().hold->ghost; })) << "wheel " << wheel;
            EXPECT_EQ(player().hold->ghost->joint, JointKind::hinge);
            combine();
            ASSERT_TRUE(run_until([&] { return game().mechanics().link_count() > links; })) << "wheel " << wheel;
            run(20);
        }
    }

    void drive_over_the_bridge() {
        float strain = 0;
        ASSERT_TRUE(run_until([&] { return feet().z < -2.4f; }));
        for (std::size_t link = 0; link < game().mechanics().link_count(); ++link) {
            strain = std::max(strain, game().mechanics().link_status(link).strain);
        }
        EXPECT_TRUE(strain > 0.4f && strain < 1) << strain;
        EXPECT_EQ(game().mechanics().contraption(player().riding), game().mechanics().contraption(part("chassis")));
        ASSERT_TRUE(run_until([&] { return app->menu().is_open(); }));
        EXPECT_EQ(app->menu().page().title, "Level complete");
        EXPECT_LT(place_of(game(), "chassis").z, -9);
    }
};

TEST_F(CartLevel, IsBuiltAndDrivenByMouseAndKeys) {
    xdotool("key Return");
    point_at(place_of(game(), "chassis"));
    xdotool("click 1");
    ASSERT_TRUE(run_until([&] { return player().hold.has_value(); }));
    xdotool("click 4");
    xdotool("click 4");
    run(40);
    ASSERT_NO_FATAL_FAILURE(add_wheels([&] { xdotool("click 3"); }));
    xdotool("click 1");
    run(40);
    xdotool("keydown w keydown d key space");
    ASSERT_TRUE(run_until([&] { return feet().z < place_of(game(), "chassis").z + 0.5f; }));
    xdotool("keyup w keyup d");
    run(40);
    xdotool("key h keydown w keydown d");
    drive_over_the_bridge();
}

TEST_F(CartLevel, IsBuiltAndDrivenByGamepad) {
    VirtualPad pad;
    run(1);
    choose(pad, "The cart");
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, {0, 0, -1});
    ASSERT_TRUE(run_until([&] { return player().target == part("chassis"); }));
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, {});
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    ASSERT_TRUE(run_until([&] { return player().hold.has_value(); }));
    press(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    press(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    run(40);
    ASSERT_NO_FATAL_FAILURE(add_wheels([&] { pad.pull(SDL_CONTROLLER_AXIS_TRIGGERLEFT); }));
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    run(40);
    push(pad, SDL_CONTROLLER_AXIS_LEFTX, {0, 0, -1});
    press(pad, SDL_CONTROLLER_BUTTON_A);
    ASSERT_TRUE(run_until([&] { return feet().z < place_of(game(), "chassis").z + 0.5f; }));
    push(pad, SDL_CONTROLLER_AXIS_LEFTX, {});
    run(40);
    press(pad, SDL_CONTROLLER_BUTTON_X);
    push(pad, SDL_CONTROLLER_AXIS_LEFTX, {0, 0, -1});
    drive_over_the_bridge();
}

}  // namespace
}  // namespace spinneret::app::test
