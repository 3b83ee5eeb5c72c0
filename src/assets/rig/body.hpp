// A skinned model at rest, as joints and an even sprinkling of points over its surface.
#pragma once

#include <span>
#include <vector>

#include "assets/model.hpp"

namespace spinneret::rigging {

/// Bodies are fitted at this height, so that margins can be given in metres, and are scaled afterwards.
inline constexpr float fitting_height = 1.8f;

/// A point of the surface.
struct Patch {
    Vec3 position, normal;
    int bone = 0;         ///< The joint that moves it most.
    int attachment = -1;  ///< The node of its mesh, if that is not skinned but hangs from the bone.
    int rival = -1;       ///< Another joint that has a fair share in it, if any.

    [[nodiscard]] bool skinned() const { return attachment < 0; }
};

struct Body {
    const Model* model = nullptr;
    std::vector<Vec3> joints;    ///< Where each node is.
    std::vector<Patch> patches;  ///< Each stands for the same area, however fine the mesh is there.
    std::vector<Patch> corners;  ///< The vertices, without normals.
    std::vector<int> flesh;      ///< How many skinned patches each node has.

    [[nodiscard]] int parent(int node) const { return model->nodes[node].parent; }
    [[nodiscard]] const std::string& name(int node) const { return model->nodes[node].name; }
    /// Whether `node` is `root` or below it.
    [[nodiscard]] bool under(int node, int root) const;
    /// The lowest node that both are under, or -1.
    [[nodiscard]] int fork(int a, int b) const;
    /// From the top of the hierarchy down to `node`.
    [[nodiscard]] std::vector<int> ancestry(int node) const;
    /// The skinned patches of `root` and all below it.
    [[nodiscard]] std::vector<Patch> skin_under(int root) const;
    /// The middle of the node's own skin, or its joint if it has none.
    [[nodiscard]] Vec3 middle(int node) const;
    /// Adds to each node's count those of all below it.
    [[nodiscard]] std::vector<int> summed(std::vector<int> counts) const;
    [[nodiscard]] Box skin_bounds() const;

    /// `matrix` may turn, shift and scale evenly.
    void move(const glm::mat4& matrix);
};

/// In the model's frame. Throws `InputError` if nothing in the scene is skinned.
Body sample_body(const Model& model);

Vec3 centroid(std::span<const Patch> patches);

/// From 1 for a sheet, by 1/2 for a tube, to 1/3 for a ball.
float flatness(std::span<const Patch> patches);

}  // namespace spinneret::rigging
