// Materials, lamps, the sky, ambient occlusion and fading roofs, by the pixels that they give.
#include "app/render/studio.hpp"

namespace spinneret::app {
namespace {

constexpr CameraPose above{{0, 9, 9}, {}};

/// On a plain white floor.
Vec3 color(const std::string& sky, const std::string& entities, Vec3 point, Quality quality = Quality::high) {
    Studio studio(parse_scene(R"({"sky": {"clouds": 0, )" + sky + R"(}, "entities": [
        {"box": [30, 1, 30], "position": [0.5, -0.5, 0.5], "color": "#ffffff", "roughness": 1}, )" +
                                  entities + "]}",
                              "a.json"),
                  above);
    studio.options().quality = quality;
    return studio.color_at(studio.picture(), point);
}

float linear(float value) { return std::pow((value / 255 + 0.055f) / 1.055f, 2.4f); }

constexpr const char* night = R"("sky_color": "#000000", "sun_strength": 0)";

TEST(Light, TheSunAndLampsHaveBlendersUnits) {
    for (const Quality quality : {Quality::high, Quality::low}) {
        const Vec3 lit = color(
            R"("sky_color": "#000000", "sun_direction": [0, 1, 0], "sun_color": "#ff0000", "sun_strength": 1.571)", "",
            {0.5f, 0, 0.5f}, quality);
        EXPECT_NEAR(linear(lit.x), 0.5f, 0.06f);
        EXPECT_LT(lit.y, 5);
    }
    // 40 W from 2 m gives 40 / (4 pi 4) W/m^2, of which a white floor shows one part in pi.
    const std::string lamp = R"({"sphere": 0.05, "position": [0.5, 2, 0.5], "color": "#ffffff", "light": 40})";
    EXPECT_NEAR(linear(color(night, lamp, {0.5f, 0, 0.5f}).x), 0.253f, 0.03f);
}

TEST(Light, ALampCastsShadowsEveryWay) {
    for (const Vec3 way : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const auto lamp_and_post = [&](Vec3 post) {
            return R"({"sphere": 0.05, "position": [0, 0.6, 0], "color": "#ffffff", "light": 200}, {"box": [0.3, 0.6, 0.3], "position": [)" +
                   std::to_string(post.x) + ", 0.3, " + std::to_string(post.z) + "]}";
        };
        const Vec3 aslant = way + cross(way, up) * 0.5f;
        EXPECT_LT(color(night, lamp_and_post(aslant), aslant * 2.4f).x, 5);
        EXPECT_GT(color(night, lamp_and_post(aslant), (way - cross(way, up) * 0.5f) * 2.4f).x, 60);
    }
}

TEST(Light, MetalMirrorsAndEmissionNeedsNoLight) {
    const std::string sun = R"("sky_color": "#000000", "sun_direction": [0, 1, 1])";
    const std::string slab = R"({"box": [3, 0.1, 3], "color": "#ffffff", "roughness": 0.2, )";
    EXPECT_GT(color(sun, slab + R"("metallic": 0})", {0.5f, 0, 0.5f}).x, 180);
    EXPECT_LT(color(sun, slab + R"("metallic": 1})", {0.5f, 0, 0.5f}).x, 30);
    EXPECT_GT(color(R"("sky_color": "#000000", "sun_direction": [0, 1, -1])", slab + R"("metallic": 1})", {}).x, 240);
    EXPECT_NEAR(linear(color(night, slab + R"("emission": 0.5})", {0.5f, 0, 0.5f}).x), 0.5f, 0.03f);
}

TEST(Light, ACornerSeesLessOfTheSky) {
    const std::string overcast = R"("sky_color": "#c0c0c0", "sun_strength": 0)";
    const std::string wall = R"({"box": [6, 3, 1], "position": [0, 1.5, -0.2]})";
    EXPECT_LT(color(overcast, wall, {0.5f, 0, 0.45f}).x, color(overcast, "", {0.5f, 0, 0.45f}).x - 12);
    EXPECT_NEAR(color(overcast, wall, {0.5f, 0, 2.5f}).x, color(overcast, "", {0.5f, 0, 2.5f}).x, 2);
}

TEST(Light, ARoofFadesOnlyOverThePlayer) {
    const auto seen = [](const std::string& player) {
        Studio studio(floor_with(R"({"role": "player", "position": )" + player + R"(},
            {"box": [14, 0.2, 14], "position": [0, 3, 0], "color": "#000000"},
            {"box": [1, 1, 1], "position": [-4, 0.5, -3], "color": "#ff0000", "emission": 1})"),
                      {{12, 14, 12}, {}});
        studio.play(2, {});
        return studio.color_at(studio.picture(), {-4, 1, -3}).x;
    };
    EXPECT_GT(seen("[0, 0, 2]"), 150);
    EXPECT_LT(seen("[9, 0, 9]"), 40);
}

}  // namespace
}  // namespace spinneret::app
