// The three longer levels in the real window. Each is finished in another way than by its script.
#include "app/play/hands.hpp"

namespace spinneret::app::test {
namespace {

class ByHand : public Hands {
protected:
    void walk(std::initializer_list<Vec2> places) {
        for (const Vec2 place : places) {
            HasFailure() ? void() : walk_to({place.x, 0, place.y});
        }
    }
    void tap(const std::string& what, int ticks, int times = 1) {
        for (int i = 0; i < times; ++i) {
            xdotool(what);
            run(ticks);
        }
    }
    void use(const std::string& what, Vec3 point, int ticks = 20) {
        aim_at(point);
        tap(what, ticks);
    }
    void pull(const std::string& lever) {
        const Vec3 goal = at(lever) + Vec3{1.5f, camera().near_player ? 0 : -0.7f, 0};
        grab(lever);
        aim_at(goal);
        run(40);
        tap("click 1", 40);
        EXPECT_TRUE(status(lever).active) << lever;
    }
    [[nodiscard]] EntityStatus status(std::string_view name) const { return game().entity(game().find(name).value()); }
    void wait_for(const std::function<bool()>& done) {
        for (int tick = 0; tick < 1500 && !done(); ++tick) {
            run(1);
        }
        EXPECT_TRUE(done());
    }
    void web(const std::string& guard) {
        for (int shots = 0; shots < 4 && !status(guard).ragdoll; ++shots) {
            use("click 3", at(guard) + up * 1.1f, 2);
        }
        EXPECT_TRUE(status(guard).ragdoll) << guard;
    }
};

TEST_F(ByHand, TheWorkshopByCatapultAndByCartOverNewDecks) {
    begin("levels/workshop.json");
    walk({{-4, 14.5f}, {-6.3f, 13.5f}});
    run(20);
    EXPECT_TRUE(camera().ceiling);
    photograph("workshop-shed");
    const auto fetch = [&](const char* deck, Vec3 place) {
        grab(deck);
        tap("click 4", 4, 8);
        tap("key q", 15, 2);
        walk({{-3, 14.5f}, {4, 14.5f}, {4.2f, 8}});
        bring_to(place);
        tap("click 5", 6, 8);
    };
    fetch("deck", {7, 0, 3});
    tap("click 1", 30);
    walk({{4, 14.5f}, {-6.3f, 14.5f}});
    fetch("other deck", {7, 0, 8.2f});
    tap("click 3", 40);
    walk({{4.2f, 1.5f}});
    bring_to({6, 0, -1.2f});
    tap("click 1", 30);
    ASSERT_NEAR(at("deck").z, -5.8f, 0.5f);

    walk({{4.2f, 9}, {3.6f, 12}});
    grab("chassis");
    tap("click 4", 15, 2);
    tap("click 3", 45, 4);
    tap("click 5", 10);
    bring_to({0, 0, 6.5f});
    tap("click 1", 30);
    walk({{3.8f, 8}});
    pull("cart lever");
    EXPECT_TRUE(hint().starts_with("Aim at the cart"));
    walk({{2.5f, 9}, {0, 9.4f}});
    xdotool("key space");
    walk({{0, 7.6f}});
    run(40);
    xdotool("key h");
    for (const Vec3 place : {Vec3{1, 0, 4.6f}, {6, 0, 3}, {6, 0, -1}, {6, 0, -11.5f}}) {
        for (int legs = 0; legs < 60 && at("chassis").z > place.z + 0.4f && at("chassis").y > 0; ++legs) {
            const Vec3 way = normalized(level(place - at("chassis")));
            const float ahead = dot(way, stick_to_world({0, 1}, 45)), right = dot(way, stick_to_world({1, 0}, 45));
            const std::string keys = std::string(ahead > 0.38f    ? " w"
                                                 : ahead < -0.38f ? " s"
                                                                  : "") +
                                     (right > 0.38f ? " d" : "");
            tap("keydown" + (keys.empty() ? " w" : keys), 6);
            xdotool("keyup w s d");
        }
    }
    xdotool("key h");
    photograph("workshop-cart");
    ASSERT_LT(at("cart ingot").z, -9) << at("chassis").x << ", " << at("chassis").z;
    xdotool("key space");
    walk({{0, -10}, {0, 3}, {-2.2f, 3.6f}});

    grab("paddle");
    tap("click 4", 10);
    bring_to({-8.6f, 0, 3.1f});
    tap("click 3", 45);
    pull("catapult lever");
    use("key h", {-9.1f, 0.78f, 2.6f}, 200);
    walk({{0, 3}, {0, -19}});
    expect_the_end();
}

TEST_F(ByHand, TheRooftopsByClawAndByLine) {
    begin("levels/rooftops.json");
    walk({{9, -8}});
    for (const char* roof : {"house 1 roof", "house 2 roof", "house 3 roof", "house 4 roof"}) {
        cast_at(at(roof) + Vec3{0, 0.05f, 3.8f});
        walk({{at(roof).x, at(roof).z}});
        run(30);
        walk({{at(roof).x, at(roof).z - 3}});
    }
    photograph("rooftops-claw");
    cast_at({9, -3, -77});
    walk({{1.5f, -83.5f}});
    pull("first lever");

    const auto swing = [&](Vec3 from, Vec3 to) {
        const Vec3 way = normalized(level(to - from));
        const auto left = [&] { return dot(to - at("weaver"), way); };
        for (int tries = 0; tries < 6 && left() > 12; ++tries) {
            walk({{from.x, from.z}});
            aim_at(camera().position + way * 200 - up * 20);
            xdotool("keydown w");
            for (int tick = 0; tick < 1500 && left() > 6 && (tick < 200 || left() < 74); ++tick) {
                const Vec3 before = at("weaver");
                run(1);
                const Vec3 step = at("weaver") - before;
                const float steep = 0.4f + 0.07f * static_cast<float>(tries);
                if (player().line) {
                    const bool is_past =
                        dot(at("weaver") - app->stage().latest().lines.back().points().back(), way) > 0;
                    is_past&& step.y > steep* dot(step, way) ? xdotool("key space") : void();
                } else if (player().anchor && step.y < -0.04f && left() > 26) {
                    xdotool("key Shift_L");
                }
            }
            xdotool("keyup w");
            run(150);
        }
    };
    swing({0, 0, -86}, {-86, 0, -86});
    walk({{-84.5f, -83.5f}});
    pull("second lever");
    swing({-86, 0, -86}, {-86, 0, -172});
    walk({{-86, -170}});
    photograph("rooftops-tower");
    walk({{-86, -178.5f}});
    expect_the_end();
}

TEST_F(ByHand, TheWatchByTheKey) {
    begin("levels/watch.json");
    walk({{0, 0.6f}});
    use("key f", at("sentry") + up * 1.5f, 180);
    ASSERT_TRUE(status("sentry").ragdoll);

    // Being seen, and caught.
    walk({{0.5f, -8}, {0.5f, -12}});
    wait_for([&] { return status("patrol").alert == Alert::chasing; });
    photograph("watch-chase");
    wait_for([&] { return at("weaver").z > 0; });
    EXPECT_EQ(app->hud().news(), "Caught!");

    walk({{0, 0.6f}});
    status("sentry").ragdoll ? void() : web("sentry");
    walk({{1.5f, -3}, {0.5f, -7}});
    wait_for([&] { return std::abs(at("patrol").x) < 2; });
    web("patrol");
    walk({{0, -22.5f}, {9, -22}, {9.2f, -34}});
    web("key guard");
    walk({{9.5f, -37}});
    tap("key e", 20);
    ASSERT_TRUE(player().carrying);
    walk({{8, -41.5f}, {3, -42.4f}});
    tap("key e", 20);
    EXPECT_TRUE(status("key").active);
    walk({{0, -43}, {0, -46.5f}, {9.7f, -48.5f}, {9.7f, -52.5f}, {8.2f, -56}, {7, -60}, {5.7f, -63.2f}});
    web("right keeper");
    walk({{2.5f, -64.5f}});
    web("left keeper");
    photograph("watch-keepers");
    walk({{0, -64.8f}});
    run(40);
    walk({{0, -71}});
    expect_the_end();
}

}  // namespace
}  // namespace spinneret::app::test
