#include "support/play.hpp"

namespace spinneret::test {
namespace {

CameraView settled(Play& play, const CameraSettings& settings) {
    for (int tick = 0; tick < 90; ++tick) {
        play.wait(1).view({.camera = settings});
    }
    return play.view({.camera = settings}).camera;
}

TEST(Camera, LooksOverTheShoulderOrFromTheHeadOrDownAtATilt) {
    Play play(ground() + player());
    const CameraView shoulder = settled(play, {.view = ViewKind::third_person, .yaw = 0, .pitch = 0});
    EXPECT_CLOSE(shoulder.position, (Vec3{0.65f, 1.8f, 3.6f}), 0.04f);
    EXPECT_FALSE(shoulder.in_head);
    const CameraView head = settled(play, {.view = ViewKind::first_person, .yaw = 90, .pitch = 30});
    EXPECT_CLOSE(head.position, up * 1.6f, 0.03f);
    EXPECT_CLOSE(normalized(head.target - head.position), (Vec3{-0.866f, 0.5f, 0}), 0.001f);
    EXPECT_TRUE(head.in_head);
    const CameraView above = settled(play, {.tilt = 70});
    EXPECT_NEAR(degrees_between(above.position - above.target, up), 20, 0.01f);
}

TEST(Camera, NeverEntersTheWallsOfACorridor) {
    Play play(ground() + player() + box("left", {0.2f, 3, 20}, {-0.7f, 1.5f, 0}) +
              box("right", {0.2f, 3, 20}, {0.7f, 1.5f, 0}) + box("roof", {2, 0.2f, 20}, {0, 2.1f, 0}));
    for (const ViewKind kind : {ViewKind::third_person, ViewKind::first_person}) {
        for (int tick = 0; tick < 400; ++tick) {
            const auto time = static_cast<float>(tick);
            play.move(unit_circle(3 * time)).press(tick % 50 == 0 ? Button::jump : Button::raise);
            const Vec3 camera =
                play.view({.camera = {.view = kind, .yaw = 7 * time, .pitch = 80 * unit_circle(2 * time).y}})
                    .camera.position;
            ASSERT_TRUE(std::abs(camera.x) < 0.45f && camera.y > 0.15f && camera.y < 1.85f) << tick << ": " << camera;
        }
    }
}

TEST(Camera, PlaysATakedownFromTheHeadAndReturns) {
    Play play(ground() + player() + guard({0, 0, -2}));
    const ViewOptions options{.camera = {.view = ViewKind::first_person, .yaw = 0}};
    const Vec3 head = settled(play, options.camera).position;
    play.aim({0, 1, -2}).press(Button::takedown).after_each_tick = [&] { play.view(options); };
    EXPECT_FALSE(play.until(EventType::takedown_sync).view(options).camera.in_head);
    EXPECT_CLOSE(play.until(EventType::takedown_ended).view(options).camera.position, head, 0.01f);
}

}  // namespace
}  // namespace spinneret::test
