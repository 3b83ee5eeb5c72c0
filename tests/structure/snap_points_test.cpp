#include "support/play.hpp"

namespace spinneret::test {
namespace {

struct Shape {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    void add_quad(Vec3 middle, Vec3 a, Vec3 b) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), {middle - a - b, middle + a - b, middle + a + b, middle - a + b});
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    Shape& add_box(Vec3 size, const Pose& pose = {}) {
        const std::array half{pose.rotation * Vec3{size.x / 2, 0, 0}, pose.rotation * Vec3{0, size.y / 2, 0},
                              pose.rotation * Vec3{0, 0, size.z / 2}};
        for (std::size_t i = 0; i < 3; ++i) {
            add_quad(pose.position + half[i], half[(i + 1) % 3], half[(i + 2) % 3]);
            add_quad(pose.position - half[i], half[(i + 2) % 3], half[(i + 1) % 3]);
        }
        return *this;
    }
    [[nodiscard]] std::vector<SnapPoint> points() const { return SnapPointJob{vertices, indices}.run(); }
    [[nodiscard]] bool has(Vec3 position, Vec3 normal) const {
        return std::ranges::any_of(points(), [&](const SnapPoint& p) {
            return distance(p.position, position) < 1e-3f && dot(p.normal, normal) > 0.999f;
        });
    }
};

TEST(SnapPoints, ACubeHasOneOnEachFaceEvenAskewOrMirrored) {
    for (const Quat rotation : {Quat{}, rotation_about(normalized(Vec3{1, 2, 0.5f}), 33)}) {
        for (const float mirror : {1.0f, -1.0f}) {
            const Shape cube = Shape{}.add_box({mirror, 1, 1}, {{}, rotation});
            EXPECT_EQ(cube.points().size(), 6U);
            for (const Vec3 axis : unit_axes) {
                EXPECT_TRUE(cube.has(rotation * axis / 2, rotation * axis) &&
                            cube.has(rotation * axis / -2, rotation * -axis));
            }
            const Vec3 tangent = inverse(rotation) * cube.points()[0].tangent;
            EXPECT_NEAR(std::max({std::abs(tangent.x), std::abs(tangent.y), std::abs(tangent.z)}), 1, 1e-4f);
        }
    }
}

TEST(SnapPoints, LongFacesHaveRowsThatTile) {
    const Shape beam = Shape{}.add_box({4, 1, 1});
    EXPECT_EQ(beam.points().size(), 22U);
    for (const float x : {-1.5f, -0.5f, 0.0f, 0.5f, 1.5f}) {
        EXPECT_TRUE(beam.has({x, 0.5f, 0}, up)) << x;
    }
}

TEST(SnapPoints, ARecessedPanelsPointMovesOutToTheHull) {
    const Shape framed = Shape{}
                             .add_box({1, 1, 0.8f})
                             .add_box({0.05f, 1, 1}, {{0.475f, 0, 0}})
                             .add_box({0.05f, 1, 1}, {{-0.475f, 0, 0}});
    EXPECT_TRUE(framed.has({0, 0, 0.5f}, {0, 0, 1}));
}

TEST(SnapPoints, APaperThinShapeIsThickened) {
    Shape tile;
    tile.add_quad({}, {0.5f, 0, 0}, {0, 0, 0.5f});
    EXPECT_EQ(tile.points().size(), 6U);
    EXPECT_TRUE(tile.has({0, 0.01f, 0}, up) && tile.has({0, -0.01f, 0}, -up) && tile.has({0.5f, 0, 0}, {1, 0, 0}));
}

TEST(SnapPoints, ARoundShapeHasItsExtremes) {
    Shape tube;
    for (int i = 0; i < 24; ++i) {
        const Quat around = rotation_about(up, 15.0f * i);
        tube.add_quad(around * Vec3{0.5f, 0, 0}, around * Vec3{0, 0, 0.0658f}, up * 0.5f);
    }
    EXPECT_EQ(tube.points().size(), 6U);
    EXPECT_TRUE(tube.has({0.5f, 0, 0}, {1, 0, 0}) && tube.has({0, 0.5f, 0}, up));
}

TEST(SnapPoints, DegenerateInput) {
    EXPECT_TRUE(Shape{}.points().empty());
    EXPECT_TRUE((Shape{{{0, 0, 0}}, {0, 1, 2}}.points().empty()));
    EXPECT_TRUE((Shape{{{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}, {0, 1, 2}}.points().empty()));
    EXPECT_EQ((Shape{{{0, 0, 0}, {1, 0, 0}}, {0, 1, 1}}.points().size()), 6U);
    EXPECT_EQ(snap_kind(""), 0U);
    EXPECT_EQ(snap_kind("a"), 0xE40C292CU);
}

}  // namespace
}  // namespace spinneret::test
