// Draws a view of a game.
#pragma once

#include <memory>

#include "game/view.hpp"
#include "render/camera.hpp"
#include "render/gl_context.hpp"

namespace spinneret::app {

enum class Quality {
    low,   ///< For drawing without a graphics card: matt surfaces, coarse shadows, no lamps, fewer pixels.
    high,  ///< Whole materials, lamps, soft shadows, ambient occlusion and multisampling.
};

struct DebugViews {
    bool colliders = false;
    bool snap_points = false;
    bool links = false;
    bool web_rays = false;  ///< And the joints. The rays need `ViewOptions::web_rays`.
    bool loads = false;
};

struct DrawOptions {
    Quality quality = Quality::high;
    std::size_t seat = 0;  ///< Whose aim is shown, and for whom walls fade.
    bool aids = true;      ///< The seat's arrow, outline, ghost and markers.
    /// Draws each web as a model that is skinned to the blanket's joints, instead of on its sheet.
    bool skinned_webs = false;
    DebugViews debug;
    std::optional<std::size_t> chosen;  ///< An entity to pick out, for the bench.
    Vec3 chosen_move;                   ///< How far it is being dragged.
};

/// Needs a current `GlContext` all through its life. It can go from one game to another.
class Renderer {
public:
    /// Throws `RenderError`.
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Call it with each tick's view, whether that is drawn or not: effects start from its events.
    void observe(const View& view);
    /// Drops running effects, and meshes that no scene uses any more. For a new level or a jump in time.
    void reset();

    /// Fills the bound framebuffer, which has that size, and leaves it bound. The camera's aspect is taken from the
    /// size. `lag` is how far `view` is behind its tick, in ticks: `1 - t` for a view from `blend`.
    void draw(const Game& game, const View& view, const Camera& camera, Size size, const DrawOptions& options,
              float lag = 0);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace spinneret::app
