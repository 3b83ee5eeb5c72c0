#include "render/sketch/skinned_web.hpp"

#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

constexpr std::uint32_t tube_sides = 4;
/// Above the joints at rest, m: a skin cuts the corners that a sheet would go round.
constexpr float lift = 0.03f;

/// The flat grid of joints that the model is bound to.
struct Lattice {
    std::uint32_t side = 0;
    float width = 0;

    [[nodiscard]] Vec3 point(Vec2 uv) const { return {(uv.x - 0.5f) * width, 0, (uv.y - 0.5f) * width}; }

    [[nodiscard]] Vec3 joint(std::uint32_t index) const {
        const std::uint32_t row = index / side, column = index % side;
        const auto cells = static_cast<float>(side - 1);
        return point({static_cast<float>(column) / cells, static_cast<float>(row) / cells});
    }

    /// Gives the newest vertex to the four joints round it.
    void bind(Vec2 uv, Primitive& mesh) const {
        const auto cells = static_cast<float>(side - 1);
        const float column = std::clamp(std::floor(uv.x * cells), 0.0f, cells - 1);
        const float row = std::clamp(std::floor(uv.y * cells), 0.0f, cells - 1);
        const float s = uv.x * cells - column, t = uv.y * cells - row;
        const auto at = [&](float down, float right) {
            return static_cast<std::uint16_t>((row + down) * (cells + 1) + column + right);
        };
        mesh.joints.push_back({at(0, 0), at(0, 1), at(1, 0), at(1, 1)});
        mesh.weights.emplace_back((1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t);
    }
};

void add_tubes(std::span<const ThreadPoint> points, const Lattice& lattice, Primitive& mesh) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const bool goes_on = i > 0 && points[i - 1].line == points[i].line;
        const Vec3 ahead = goes_on ? points[i].position - points[i - 1].position
                                   : points[std::min(i + 1, points.size() - 1)].position - points[i].position;
        const Vec3 aside = normalized(cross(ahead, up));
        const auto ring = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3 normal : {up, aside, -up, -aside}) {
            mesh.positions.push_back(points[i].position + up * lift + normal * points[i].width);
            mesh.normals.push_back(normal);
            lattice.bind(points[i].uv, mesh);
        }
        for (std::uint32_t side = 0; goes_on && side < tube_sides; ++side) {
            const std::uint32_t a = ring + side, b = ring + (side + 1) % tube_sides;
            mesh.indices.insert(mesh.indices.end(), {a - tube_sides, b, a, a - tube_sides, b - tube_sides, b});
        }
    }
}

std::shared_ptr<const Model> make_model(const Lattice& lattice) {
    const auto model = std::make_shared<Model>();
    Primitive& mesh = model->meshes.emplace_back().primitives.emplace_back();
    WebThreads threads(0, lattice.width);
    threads.update(
        std::array{lattice.point({0, 0}), lattice.point({1, 0}), lattice.point({0, 1}), lattice.point({1, 1})}, 1, 0);
    add_tubes(threads.points(), lattice, mesh);
    return model;
}

}  // namespace

void SkinnedWebs::add(const WebView& web, DrawList& list) {
    if (web.side < 2) {
        return;
    }
    const long centimetres = std::lround(100 * (web.joints[web.side - 1].rest.x - web.joints.front().rest.x));
    const Lattice lattice{web.side, static_cast<float>(centimetres) / 100};
    std::shared_ptr<const Model>& model = models_[{web.side, centimetres}];
    if (!model) {
        model = make_model(lattice);
    }
    Solid solid{&model};
    solid.look = {faded(palette::silk, std::clamp(3 * (1 - web.wear), 0.0f, 1.0f)), {}, 0.55f};
    solid.first_joint = static_cast<int>(list.joints.size());
    solid.skinned_bounds = empty_box;
    for (std::uint32_t i = 0; i < web.drawn_joints.size(); ++i) {
        const Pose& joint = web.drawn_joints[i];
        // A joint's transform times its inverse bind pose, as for any skin.
        list.joints.push_back(matrix_of(joint * Pose{-lattice.joint(i)}));
        solid.skinned_bounds = grown(solid.skinned_bounds, box_around(joint.position, 0.5f));
    }

    list.solids.push_back(solid);
}

}  // namespace spinneret::app
