// The sheet on drawn triangles, and its threads.
#include <set>

#include "game/sheets.hpp"
#include "support/play.hpp"

namespace spinneret::test {
namespace {

struct Mesh {
    void add_quad(Vec3 corner, Vec3 along, Vec3 across) {
        const auto first = static_cast<std::uint32_t>(positions.size());
        positions.insert(positions.end(), {corner, corner + along, corner + across, corner + along + across});
        indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    [[nodiscard]] DrawnMesh drawn(bool caught = false) const {
        return {.positions = positions, .indices = indices, .caught = caught};
    }

    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
};

Mesh floor_at(float height) {
    Mesh mesh;
    mesh.add_quad({-5, height, -5}, {10, 0, 0}, {0, 0, 10});
    return mesh;
}

Blanket settled(Play& play, Vec3 attach, Vec3 normal) {
    Blanket blanket = make_blanket(BlanketFrameJob{attach, normal, attach + normal}.run(), {});
    for (int i = 0; i < 70; ++i) {
        update_blanket(blanket, play.game.queries(), Filter{}, {}, tick_seconds);
    }
    return blanket;
}

/// The highest that the sheet is over a point, looking straight down, or nothing outside its rim.
std::optional<float> height_over(std::span<const Vec3> grid, std::size_t side, Vec3 point) {
    std::optional<float> highest;
    const auto test = [&](Vec3 a, Vec3 b, Vec3 c) {
        const float whole = cross(b - a, c - a).y;
        const float u = cross(point - a, c - a).y / whole, v = cross(b - a, point - a).y / whole;
        if (u >= -1e-4f && v >= -1e-4f && u + v <= 1.0001f) {
            highest = std::max(highest.value_or(-endless), a.y + u * (b.y - a.y) + v * (c.y - a.y));
        }
    };
    for (std::size_t i = 0; i + side + 1 < grid.size(); ++i) {
        if (i % side + 1 < side && distance(level(grid[i]), level(point)) < 0.3f) {
            test(grid[i], grid[i + side], grid[i + 1]);
            test(grid[i + 1], grid[i + side], grid[i + side + 1]);
        }
    }
    return highest;
}

class DrawnSheetOn : public testing::Test {
protected:
    [[nodiscard]] float over(Vec3 point) const { return height_over(sheet.vertices(), sheet.side(), point).value(); }

    Play play{ground()};
    Blanket blanket = settled(play, {}, up);
    Sheet sheet;
};

TEST_F(DrawnSheetOn, TrianglesAboveOrBelowTheirCollider) {
    for (const float height : {0.1f, 0.0f, -0.15f}) {
        const Mesh mesh = floor_at(height);
        sheet.update(blanket, std::array{mesh.drawn()}, {});
        for (const Vec3 vertex : sheet.vertices()) {
            ASSERT_NEAR(vertex.y, height + 0.0125f, 0.004f);
        }
        ASSERT_EQ(sheet.joints().size(), 36U);
        EXPECT_NEAR(sheet.joints()[14].position.y, height + 0.0125f, 0.004f);
        EXPECT_LT(degrees_between(sheet.joints()[14].rotation, blanket.joints()[14].pose.rotation), 1);
    }
}

TEST_F(DrawnSheetOn, ABladeThatNoRayWouldMeet) {
    const Mesh floor = floor_at(0);
    Mesh blade;
    blade.add_quad({-0.5f, 0, 0.013f}, {1, 0, 0.1f}, up * 0.3f);
    sheet.update(blanket, std::array{floor.drawn(), blade.drawn(true)}, {});
    for (int i = 0; i <= 50; ++i) {
        const float top = over(lerp(blade.positions[2], blade.positions[3], static_cast<float>(i) / 50));
        EXPECT_TRUE(top > 0.29f && top < 0.35f) << top;
    }
    EXPECT_LT(over({0.8f, 0, -0.8f}), 0.03f);
}

TEST_F(DrawnSheetOn, ASwordThatIsRaisedNearTheRim) {
    const Mesh floor = floor_at(0);
    Mesh sword;
    sword.add_quad({0.6f, 0, 0}, {0, 0, 0.1f}, up * 1.4f);
    sheet.update(blanket, std::array{floor.drawn(), sword.drawn(true)}, {});
    EXPECT_NEAR(over({0.6f, 0, 0.05f}), 1.42f, 0.03f);
}

TEST_F(DrawnSheetOn, ASkinThatMovesWithoutAJump) {
    const Mesh floor = floor_at(0);
    Mesh lid;
    lid.add_quad({-0.1f, 0.25f, -0.1f}, {0.2f, 0, 0}, {0, 0, 0.2f});
    const std::vector<std::uint16_t> joints{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    const std::vector<float> weights(joints.begin(), joints.end());
    std::array<float, 32> palette{};
    palette[16] = palette[21] = palette[26] = palette[31] = 1;
    DrawnMesh skin = lid.drawn(true);
    skin.joints = joints;
    skin.weights = weights;
    skin.palette = palette;
    std::vector<Vec3> before;
    for (int step = 0; step < 150; ++step) {
        palette[28] = 0.002f * static_cast<float>(step);
        sheet.update(blanket, std::array{floor.drawn(), skin}, {});
        ASSERT_NEAR(over({palette[28], 0, 0}), 0.2625f, 0.01f);
        for (std::size_t i = 0; i < before.size(); ++i) {
            ASSERT_LT(distance(before[i], sheet.vertices()[i]), 0.02f) << step;
        }
        before.assign(sheet.vertices().begin(), sheet.vertices().end());
    }
}

TEST_F(DrawnSheetOn, AFloorThatCreepsUpIsNeverFarBehind) {
    const Mesh floor = floor_at(0);
    DrawnMesh drawn = floor.drawn();
    std::set<float> heights;
    for (int step = 0; step < 100; ++step) {
        drawn.transform[13] = 0.001f * static_cast<float>(step);
        sheet.update(blanket, std::array{drawn}, {});
        ASSERT_NEAR(over({}), drawn.transform[13] + 0.0125f, 0.0051f);
        heights.insert(over({}));
    }
    EXPECT_LT(heights.size(), 25U);
}

TEST_F(DrawnSheetOn, OneSmallPartOfALargeSkinThatMovesAlone) {
    Mesh mesh;
    for (int i = 0; i < 500; ++i) {
        mesh.add_quad({0.001f * static_cast<float>(i) - 0.25f, 0, 0}, {0.001f, 0, 0}, {0, 0, 0.01f});
    }
    std::vector<std::uint16_t> joints(4 * mesh.positions.size());
    const std::vector<float> weights(joints.size(), 0.25f);
    std::array<float, 32> palette{};
    for (const std::size_t diagonal : {0, 5, 10, 15}) {
        palette[diagonal] = palette[16 + diagonal] = 1;
    }
    for (const std::ptrdiff_t quad : {3, 250, 499}) {
        std::ranges::fill(joints, 0);
        std::fill_n(joints.begin() + 16 * quad, 16, 1);
        const DrawnMesh skin{mesh.positions, mesh.indices, DrawnMesh{}.transform, true, joints, weights, palette};
        for (const float height : {0.0f, 0.2f, 0.22f}) {
            palette[29] = height;
            sheet.update(blanket, std::array{skin}, {});
            // So small a move shows only once it has stopped.
            height > 0.2f ? sheet.update(blanket, std::array{skin}, {}) : void();
            EXPECT_NEAR(over(mesh.positions[4 * quad]), height + 0.0125f, 0.01f) << quad;
        }
    }
}

TEST_F(DrawnSheetOn, AFanThatTiltsAboutItsHub) {
    Mesh fan{{{0, 0, 0}}};
    for (std::uint32_t i = 0; i < 24; ++i) {
        const Vec2 way = unit_circle(15.0f * static_cast<float>(i));
        fan.positions.push_back({2 * way.x, 0, 2 * way.y});
        fan.indices.insert(fan.indices.end(), {0, i + 1, (i + 1) % 24 + 1});
    }
    DrawnMesh drawn = fan.drawn();
    for (const float slope : {0.0f, 0.2f}) {
        drawn.transform[1] = slope;
        sheet.update(blanket, std::array{drawn}, {});
        EXPECT_NEAR(over({0.5f, 0, 0}), 0.5f * slope + 0.0125f, 0.02f);
    }
}

TEST_F(DrawnSheetOn, ANarrowStripAcrossItsRim) {
    const Mesh floor = floor_at(0);
    for (int i = 0; i < 36; ++i) {
        Mesh strip;
        strip.add_quad({0.01f * static_cast<float>(i % 6), 0.1f, 0.6f + 0.01f * std::floor(static_cast<float>(i) / 6)},
                       {0.058f, 0, 0}, {0, 0, 0.59f});
        sheet.update(blanket, std::array{floor.drawn(), strip.drawn(true)}, {});
        for (const Vec3 vertex : sheet.vertices()) {
            const float across = vertex.x - strip.positions[0].x;
            EXPECT_TRUE(across < 0 || across > 0.058f || vertex.z < 0.7f || vertex.y > 0.1f) << i;
        }
    }
}

TEST_F(DrawnSheetOn, JointsThatHaveRolledWithoutAFold) {
    for (std::size_t i = 0; i < blanket.joints().size(); ++i) {
        Quat& rotation = blanket.joints()[i].pose.rotation;
        rotation = rotation_about({0, 0, 1}, i % 2 == 0 ? 60 : -60) * rotation;
    }
    const Mesh mesh = floor_at(0.2f);
    sheet.update(blanket, std::array{mesh.drawn()}, {});
    for (const Vec3 normal : sheet.normals()) {
        ASSERT_GT(normal.y, 0.99f);
    }
}

TEST_F(DrawnSheetOn, AnySideGivesTheSameShape) {
    const Mesh floor = floor_at(0);
    Mesh lid;
    lid.add_quad({-0.3f, 0.2f, -0.3f}, {0.6f, 0, 0}, {0, 0, 0.6f});
    for (const int side : {12, 13, 14, 15, 64}) {
        sheet.update(blanket, std::array{floor.drawn(), lid.drawn(true)}, {.sheet_side = side});
        EXPECT_NEAR(over({}), 0.2125f, 0.002f) << side;
        for (const Vec3 corner : {sheet.vertices().front(), sheet.vertices()[side - 1], sheet.vertices().back()}) {
            EXPECT_CLOSE((Vec3{std::abs(corner.x), corner.y, std::abs(corner.z)}), (Vec3{0.9f, 0.0125f, 0.9f}), 0.01f);
        }
    }
}

TEST_F(DrawnSheetOn, NothingOrRubbish) {
    Mesh mesh = floor_at(0);
    mesh.positions[1].x = std::nanf("");
    mesh.positions[2] = {1e30f, 1e30f, -1e30f};
    mesh.indices.insert(mesh.indices.end(), {0, 0, 0, 7, 8, 4000000000U, 1});
    for (const std::vector<DrawnMesh>& meshes : {std::vector<DrawnMesh>{}, {mesh.drawn()}, {mesh.drawn(true)}}) {
        sheet.update(blanket, meshes, {});
        ASSERT_EQ(sheet.vertices().size(), 31U * 31U);
        EXPECT_TRUE(std::ranges::all_of(sheet.vertices(), [](Vec3 vertex) { return length(vertex) < 1.5f; }));
    }
    sheet.update(Blanket{}, {}, {});
    EXPECT_TRUE(sheet.vertices().empty() && sheet.joints().empty());
}

TEST(DrawnSheet, WrapsRoundAPost) {
    Play play(ground() + box("post", {0.4f, 4, 0.4f}, {0, 2, 0}));
    Mesh post;
    for (int side = 0; side < 4; ++side) {
        const Quat turn = rotation_about(up, 90.0f * static_cast<float>(side));
        post.add_quad(turn * Vec3{0.2f, 0, -0.2f}, turn * Vec3{0, 0, 0.4f}, up * 4);
    }
    Sheet sheet;
    sheet.update(settled(play, {-0.2f, 2, 0}, {-1, 0, 0}), std::array{post.drawn()}, {});
    const auto share = [&](auto holds) {
        return static_cast<float>(std::ranges::count_if(sheet.vertices(), holds)) / 961;
    };
    EXPECT_LT(share([&](Vec3 vertex) { return clearance(play, "post", vertex) < -0.01f; }), 0.01f);
    // At an edge it stands off by about a spacing, so that no facet cuts the corner.
    EXPECT_EQ(share([&](Vec3 vertex) { return clearance(play, "post", vertex) > 0.075f; }), 0);
    EXPECT_GT(share([](Vec3 vertex) { return vertex.x > 0; }), 0.2f);
}

TEST(DrawnSheet, CoversAStrugglingGuardOnRubble) {
    std::string rubble;
    for (int i = 0; i < 12; ++i) {
        const Vec2 way = unit_circle(137.5f * static_cast<float>(i));
        rubble += box("rock" + std::to_string(i), {0.4f, 0.25f, 0.3f}, Vec3{6.5f + way.x, 0.03f, way.y * 0.7f},
                      turn({way.y, 0.4f, way.x}, 25));
    }
    Play play(ground() + player() + guard({4.5f, 0, 0}) + rubble);
    play.aim({4.5f, 1.2f, 0}).press(Button::web).until(EventType::web_locked);
    const Rig& rig = *play.game.definition(2).rig;
    Poser poser;
    for (int look = 0; look < 6; ++look) {
        const View& view = play.wait(27).view();
        const WebView& web = view.webs.at(0);
        int under = 0, through = 0;
        float top = 0;
        for (const Vec3 point : skin_of(*rig.model, drawn_nodes(poser, rig, view.entities[2]))) {
            const std::optional<float> height = height_over(web.vertices, web.sheet_side, point);
            under += height ? 1 : 0;
            through += point.y > height.value_or(endless) + 0.01f ? 1 : 0;
            top = height ? std::max(top, point.y) : top;
        }
        EXPECT_GT(under, 100);
        EXPECT_LE(through, under / 100);
        EXPECT_NEAR(std::ranges::max(web.vertices, {}, &Vec3::y).y, top, 0.05f);
    }
}

std::vector<Vec3> flat_sheet(float size) {
    std::vector<Vec3> sheet;
    for (int row = 0; row <= 10; ++row) {
        for (int column = 0; column <= 10; ++column) {
            sheet.push_back(Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * (size / 10));
        }
    }
    return sheet;
}

TEST(WebThreads, LieOnTheSheetOutToItsRimAndDifferBySeed) {
    std::set<float> seen;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        WebThreads web(seed);
        web.update(flat_sheet(1.8f), 1, 0);
        Box reach = empty_box;
        for (const ThreadPoint& point : web.points()) {
            reach = grown(reach, point.position);
            ASSERT_LT(distance(point.position, Vec3{point.uv.x, 0, point.uv.y} * 1.8f), 1e-4f);
        }
        EXPECT_CLOSE(reach.min, Vec3{}, 1e-3f);
        EXPECT_CLOSE(reach.max, (Vec3{1.8f, 0, 1.8f}), 1e-3f);
        const auto [thin, thick] = std::ranges::minmax(web.points(), {}, &ThreadPoint::width);
        EXPECT_TRUE(thin.width > 0 && thick.width > 4 * thin.width);
        EXPECT_TRUE(web.film()[60] > 0.15f && web.film()[0] == 0);
        seen.insert(web.points()[0].position.x + web.points().back().position.z);
    }
    EXPECT_EQ(seen.size(), 40U);
}

TEST(WebThreads, UnfurlStretchAndTearOneByOne) {
    WebThreads web(7);
    const auto points_at = [&](float age, float wear, float size = 1.8f) {
        web.update(flat_sheet(size), age, wear);
        return web.points().size();
    };
    const std::size_t whole = points_at(1, 0);
    const float width = web.points()[3].width;
    EXPECT_LT(points_at(0, 0), whole / 2);
    EXPECT_EQ(points_at(1, 0, 3.6f), whole);
    EXPECT_NEAR(web.points()[3].width, width / std::sqrt(2.0f), 1e-4f);
    std::size_t last = whole;
    for (int step = 1; step <= 50; ++step) {
        const std::size_t left = points_at(1, static_cast<float>(step) / 50);
        EXPECT_TRUE(left <= last && last - left < whole / 12) << step;
        last = left;
    }
    EXPECT_EQ(last, 0U);
    web.update({}, 1, 0);
    EXPECT_TRUE(web.points().empty());
}

}  // namespace
}  // namespace spinneret::test
