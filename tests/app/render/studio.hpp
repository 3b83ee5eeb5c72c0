// A small game to take pictures of, and ways to measure those.
#pragma once

#include <gtest/gtest.h>

#include "base/geometry.hpp"
#include "render/photographer.hpp"
#include "support/backend.hpp"

namespace spinneret::app {

/// The share of pixels that differ visibly, from 0 to 1.
inline float changed(const Picture& a, const Picture& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.rgb.size(); i += 3) {
        const auto apart = [&](std::size_t k) { return std::abs(a.rgb[i + k] - b.rgb.at(i + k)); };
        count += apart(0) + apart(1) + apart(2) > 45 ? 1 : 0;
    }
    return 3 * static_cast<float>(count) / static_cast<float>(a.rgb.size());
}

/// A floor whose top is at 0, and the given entities.
inline Scene floor_with(const std::string& entities) {
    return parse_scene(
        R"({"entities": [{"name": "floor", "box": [30, 1, 30], "position": [0, -0.5, 0]}, )" + entities + "]}",
        "studio.json");
}

struct Studio {
    Studio(Scene scene, const CameraPose& camera)
        : game(std::make_shared<const Scene>(std::move(scene)), {test::test_backend()}),
          photographer({{320, 240}, camera, false, {Quality::low}}) {
        viewer.capture(game, {}, view);
    }

    /// The buttons go down in the first tick only.
    void play(int ticks, Vec3 aim, std::optional<Button> button = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            std::vector<Intent> intents(game.players().size(), {.aim = aim, .steering = Steering::pointer});
            if (button && tick == 0) {
                intents.at(0).press(*button);
            }
            game.step(intents);
            viewer.capture(game, {.web_rays = true}, view);
            photographer.observe(game, view);
        }
    }

    Picture picture() { return photographer.picture(game, view); }
    DrawOptions& options() { return photographer.options.draw; }

    /// Red, green and blue, from 0 to 255, where that point of the world is drawn.
    [[nodiscard]] Vec3 color_at(const Picture& picture, Vec3 point) const {
        const auto width = static_cast<float>(picture.size.width), height = static_cast<float>(picture.size.height);
        const Camera camera{photographer.options.camera.value_or(view.camera), width / height,
                            photographer.options.orthographic};
        const Vec2 at = camera.to_screen(point).value_or(Vec2{});
        const auto first = static_cast<std::size_t>(3 * (std::floor(at.y * height) * width + std::floor(at.x * width)));
        const auto channel = [&](std::size_t k) { return static_cast<float>(picture.rgb.at(first + k)); };
        return {channel(0), channel(1), channel(2)};
    }

    Game game;
    Viewer viewer;
    View view;
    Photographer photographer;
};

}  // namespace spinneret::app
