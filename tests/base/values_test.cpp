#include <set>

#include "support/play.hpp"

namespace spinneret::test {
namespace {

TEST(Math, TrigonometryAgreesWithTheCLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const float degrees = 0.37f * i;
        const double radians = degrees * std::numbers::pi / 180;
        const Vec2 point = unit_circle(degrees);
        EXPECT_NEAR(point.x, std::cos(radians), 1e-7);
        EXPECT_NEAR(point.y, std::sin(radians), 1e-7);
        EXPECT_NEAR(degrees_between(Vec3{1, 0, 0}, Vec3{point.x, point.y, 0}), std::abs(std::remainder(degrees, 360)),
                    1e-4);
    }
    EXPECT_EQ(unit_circle(-270), (Vec2{0, 1}));
}

TEST(Math, RotationsComeBackFromTheirAxes) {
    for (int i = 0; i < 200; ++i) {
        const Quat rotation = rotation_about(normalized(Vec3{i % 3 - 1.0f, i % 5 - 2.0f, i % 7 - 2.5f}), 9.0f * i);
        EXPECT_LT(degrees_between(rotation_from_axes(rotation * up, rotation * unit_axes[0]), rotation), 1e-3f);
        EXPECT_CLOSE(rotation_between(up, rotation * up) * up, rotation * up, 1e-5f);
    }
    EXPECT_CLOSE(rotation_between(up, -up) * up, -up, 1e-6f);
    EXPECT_CLOSE(rotation_from_axes(up, up) * up, up, 1e-6f);
}

TEST(Intent, IsClampedOnceAndForAll) {
    const Intent wild =
        clamped({{3, 4}, {NAN, 0.5f}, {INFINITY, 1e30f, 2}, Steering{7}, NAN, ~0U, {NAN, -1e30f, 1}, ~0U});
    EXPECT_EQ(wild,
              (Intent{{0.6f, 0.8f}, {0, 0.5f}, {0, 1e6f, 2}, Steering::stick, 0, 0x7FFFFF, {0, -1e6f, 1}, 0x7FFFFF}));
    EXPECT_EQ(clamped(wild), wild);
    EXPECT_CLOSE(stick_to_world({0, 1}, 90), (Vec3{-1, 0, 0}), 1e-6f);
    EXPECT_EQ(button_named(name(Button::tilt_back)), Button::tilt_back);
}

TEST(Events, HaveDistinctNamesAndReasonsToShow) {
    std::set<std::string_view> descriptions;
    for (std::uint32_t i = 0; i <= static_cast<std::uint32_t>(EventType::physics_overflowed); ++i) {
        EXPECT_EQ(event_named(name(EventType{i})), EventType{i});
    }
    for (std::uint32_t i = 0; i <= static_cast<std::uint32_t>(Reason::idle); ++i) {
        EXPECT_TRUE(descriptions.insert(describe(Reason{i})).second);
    }
    EXPECT_EQ(name(EventType::weave_snap_cancelled), "weave.snap_cancelled");
    EXPECT_EQ(name(Reason::too_heavy), "too_heavy");
}

TEST(Tuning, KeepsEachValueInItsRange) {
    for (const Tunable& tunable : tunables()) {
        Tuning tuning;
        EXPECT_TRUE(tunable.set(tuning, tunable.get(tuning))) << tunable.name;
        EXPECT_FALSE(tunable.set(tuning, tunable.most + 1) || tunable.set(tuning, tunable.least - 1) ||
                     tunable.set(tuning, NAN));
        EXPECT_EQ(find_tunable(tunable.group, tunable.name), &tunable);
    }
    const Tuning wild = clamped(Tuning{.weave = {.reach = NAN}, .web = {.lattice = 99}});
    EXPECT_EQ(wild.weave.reach, 8);
    EXPECT_EQ(wild.web.lattice, 10);
}

}  // namespace
}  // namespace spinneret::test
