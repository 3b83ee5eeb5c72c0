// One frame as plain values. The rest of this folder fills it, and gl/ draws it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "assets/scene.hpp"
#include "render/sketch/strokes.hpp"

namespace spinneret::app {

/// What is painted on a box, so that its role shows without its colour. The shader knows these values.
enum class Marking { none, panel, bolts, stripes, bars, striped_border, stone_sides };

struct Look {
    Color color = palette::white;  ///< Of a surface that has none of its own. See-through if its opacity is under 1.
    Color tint = palette::white;   ///< Multiplies the colour of one that has.
    float glow = 0;                ///< 0 to 1.
    Marking marking = Marking::none;
    bool box = false;    ///< It is the unit cube, whose edges are picked out.
    bool grid = false;   ///< Lines at every metre, unless it has a colour of its own.
    bool wall = false;   ///< It fades where it hides the action.
    bool plain = false;  ///< Its own colours and texture are left out.
    Finish finish;       ///< Of a surface that has no material.
};

struct Solid {
    const std::shared_ptr<const Model>* model = nullptr;  ///< Must outlast the frame.
    int mesh = 0;
    glm::mat4 transform{1};
    Look look;
    int first_joint = -1;  ///< Into `DrawList::joints`, which then place it instead of `transform`.
    Box skinned_bounds;    ///< In the world.
};

struct Outline {
    std::vector<Solid> solids;
    Color color = palette::white;
    float width = 3;  ///< Pixels, on a screen 720 tall.
    bool dashed = false;
};

/// Walls are faded round the line of sight to its centre.
struct Window {
    Vec3 center;
    float floor = 0;     ///< Nothing below this height is.
    float strength = 0;  ///< 0 to 1.
    float radius = 3;
    float behind = 0;  ///< How far beyond the centre it goes on, m.
};

struct DrawList {
    Camera camera;
    Size size;
    std::vector<Solid> solids;
    std::vector<glm::mat4> joints;
    std::vector<Outline> outlines;
    Strokes strokes;
    std::vector<Vec3> thread_shadows;  ///< Pairs of points.
    std::vector<Window> windows;       ///< At most three.
    Sky sky;
    std::vector<Light> lamps;  ///< In the world.

    /// Empties it.
    void begin(const Camera& from, Size pixels) {
        camera = from;
        camera.aspect = static_cast<float>(pixels.width) / static_cast<float>(pixels.height);
        size = pixels;
        solids.clear();
        joints.clear();
        outlines.clear();
        strokes.begin(camera, size);
        thread_shadows.clear();
        windows.clear();
        lamps.clear();
    }
};

}  // namespace spinneret::app
