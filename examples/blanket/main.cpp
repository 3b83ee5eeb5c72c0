// A web blanket by itself: no players, no bodies, only rays against the game's own world.
#include <cstdio>

#include "spinneret/blanket.hpp"

using namespace spinneret;

/// This game's whole world is one ball on the origin.
class BallWorld final : public Queries {
public:
    static constexpr PartId ball{1};
    static constexpr float ball_radius = 1.5f;

    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            hits[i] = cast_sphere(rays[i], 0, filter);
        }
    }

    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override {
        const float nearest = -dot(ray.origin, ray.direction);
        const float room =
            (ball_radius + radius) * (ball_radius + radius) - dot(ray.origin, ray.origin) + nearest * nearest;
        const float how_far = room < 0 ? -1 : nearest - std::sqrt(room);
        if (how_far < 0 || how_far > ray.length || !filter.accepts(ball)) {
            return {};
        }
        const Vec3 normal = normalized(ray.origin + ray.direction * how_far);
        return {ball, how_far, normal * ball_radius, normal};
    }

    [[nodiscard]] std::optional<Pose> pose(PartId part) const override {
        return part == ball ? std::optional(Pose{}) : std::nullopt;
    }
};

int main() {
    const BallWorld world;
    const Filter everything;
    const WebTuning tuning;

    // [blanket]
    const Pose frame = BlanketFrameJob{.attach = {0, 1.5f, 0}, .backing_normal = {0, 1, 0}, .shooter = {4, 3, 0}}.run();
    Blanket blanket = make_blanket(frame, tuning);
    Sheet sheet;
    while (blanket.locked == 0) {
        update_blanket(blanket, world, everything, tuning, 1.0f / 60);
        sheet.update(blanket, world, everything, tuning);
        // Draw sheet.vertices(), or skin your own web model to blanket.joints().
    }
    // [blanket]

    int on_the_ball = 0;
    for (const BlanketJoint& joint : blanket.joints()) {
        on_the_ball += std::abs(length(joint.pose.position) - BallWorld::ball_radius) < 0.05f ? 1 : 0;
    }
    std::printf("%d of %zu joints lie on the ball\n", on_the_ball, blanket.joints().size());
    return on_the_ball == 36 ? 0 : 1;
}
