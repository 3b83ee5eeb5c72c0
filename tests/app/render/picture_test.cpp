// Pictures show what they should. They are drawn offscreen, and measured against each other.
#include "app/render/studio.hpp"

namespace spinneret::app {
namespace {

constexpr CameraPose from_above{{6, 7, 6}, {0, 0.5f, 0}};
const std::string player = R"({"name": "p1", "role": "player", "position": [-2, 0, 1]})";

std::string crate(const std::string& name, const std::string& position, const std::string& more = "") {
    return R"(, {"name": ")" + name + R"(", "role": "weaveable", "box": [1, 1, 1], "position": )" + position + more +
           "}";
}

bool is_red(Vec3 color) { return color.x > 100 && color.x > 2 * color.y && color.x > 2 * color.z; }
bool is_blue(Vec3 color) { return color.z > 1.3f * color.x && color.z > color.y; }

/// A floor, and a red square that lies a metre above it, facing up.
Scene with_square(const std::function<void(Model&, Visual&)>& change) {
    Scene scene = floor_with(R"({"name": "square", "box": [2, 0.1, 2], "position": [0, 1, 0]})");
    const auto model = std::make_shared<Model>();
    Primitive& square = model->meshes.emplace_back().primitives.emplace_back();
    square.positions = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    square.normals.assign(4, up);
    square.uvs.resize(4);
    square.indices = {0, 1, 2, 0, 2, 3};
    square.material = 0;
    model->materials.push_back({{0.8f, 0.01f, 0.01f, 1}});
    Visual visual{model};
    change(*model, visual);
    scene.entities[1].source = {.model = "square.glb"};
    scene.entities[1].visuals = {visual};
    return scene;
}

Vec3 color_of_square(const std::function<void(Model&, Visual&)>& change) {
    Studio studio(with_square(change), from_above);
    return studio.color_at(studio.picture(), {0.5f, 1, 0.5f});
}

TEST(Picture, ThingsAreWhereTheCameraSaysAndCastShadows) {
    Studio studio(with_square([](Model&, Visual&) {}), from_above);
    for (const Quality quality : {Quality::low, Quality::high}) {
        studio.options().quality = quality;
        studio.photographer.options.orthographic = quality == Quality::low;
        const Picture picture = studio.picture();
        EXPECT_TRUE(is_red(studio.color_at(picture, {0.9f, 1, -0.9f})));
        EXPECT_FALSE(is_red(studio.color_at(picture, {1.1f, 1, -1.1f})));
        EXPECT_LT(studio.color_at(picture, {1.2f, 0, -0.5f}).y, 0.8f * studio.color_at(picture, {2.5f, 0, 1.5f}).y);
        EXPECT_EQ(studio.picture().rgb, picture.rgb);
    }
}

TEST(Picture, AMirroredOrDoubleSidedMeshIsLitLikeAnother) {
    const Vec3 plain = color_of_square([](Model&, Visual&) {});
    EXPECT_LT(distance(plain, color_of_square([](Model&, Visual& visual) { visual.transform[0].x = -1; })), 3);
    const auto turn_over = [](bool double_sided) {
        return color_of_square([double_sided](Model& model, Visual& visual) {
            visual.transform[1].y = -1;
            model.materials[0].double_sided = double_sided;
        });
    };
    EXPECT_FALSE(is_red(turn_over(false)));
    EXPECT_LT(distance(plain, turn_over(true)), 3);
}

TEST(Picture, ShowsTexturesAndVertexColorsAndDoesWithoutABrokenTexture) {
    const auto textured = [](std::string_view bytes) {
        return color_of_square([bytes](Model& model, Visual&) {
            model.materials[0] = {.maps = {{{0}}}};
            model.images.push_back({"", {bytes.begin(), bytes.end()}});
        });
    };
    EXPECT_TRUE(is_red(textured("P6 1 1 255 \xf0\x10\x10")));
    const Vec3 in_terrain_color =
        color_of_square([](Model& model, Visual&) { model.meshes[0].primitives[0].material = -1; });
    EXPECT_EQ(textured("not a picture"), in_terrain_color);
    EXPECT_TRUE(is_red(color_of_square([](Model& model, Visual&) {
        model.materials[0] = {};
        model.meshes[0].primitives[0].colors.assign(4, {0.8f, 0.01f, 0.01f, 1});
    })));
}

TEST(Picture, AWallFadesOnlyWhereItHidesThePlayer) {
    Studio studio(floor_with(player + R"(, {"name": "wall", "box": [20, 4, 0.3], "position": [0, 2, 2]})"),
                  {{-2, 7, 16}, {-2, 1, 1}});
    studio.options().aids = false;
    const Picture solid = studio.picture();
    studio.options().aids = true;
    studio.play(20, {});
    const Picture faded = studio.picture();
    EXPECT_FALSE(is_blue(studio.color_at(solid, {-2, 1.2f, 1})));
    EXPECT_TRUE(is_blue(studio.color_at(faded, {-2, 1.2f, 1})));
    EXPECT_EQ(studio.color_at(faded, {2.5f, 1.5f, 2}), studio.color_at(solid, {2.5f, 1.5f, 2}));
}

TEST(Picture, AWallThatThePlayerBuiltFadesToo) {
    Studio studio(
        floor_with(player + R"(, {"name": "wall", "role": "weaveable", "box": [9, 4, 1], "position": [0, 2, 2.4]})"),
        {{-2, 7, 16}, {-2, 1, 1}});
    studio.play(20, {});
    EXPECT_TRUE(is_blue(studio.color_at(studio.picture(), {-2, 1.2f, 1})));
}

TEST(Picture, ATargetIsOutlinedAndARefusedOneOtherwise) {
    Studio studio(floor_with(player + crate("a", "[1, 0.5, 0]")), from_above);
    studio.play(2, {1, 0.5f, 0});
    const Picture allowed = studio.picture();
    studio.view.players[0].target_refusal = Reason::too_heavy;
    const Picture refused = studio.picture();
    studio.view.players[0].target = {};
    EXPECT_GT(changed(allowed, studio.picture()), 0.003f);
    EXPECT_GT(changed(allowed, refused), 0.003f);
    EXPECT_TRUE(is_red(studio.color_at(refused, {1, 1.4f, 0})));
}

TEST(Picture, AGhostIsShownAndCombiningFlashes) {
    Studio studio(floor_with(player + crate("a", "[0, 0.5, 2]") + crate("b", "[0, 0.5, -1]")), {{9, 4, 0}, {}});
    studio.play(1, {0, 0.5f, 2}, Button::weave);
    studio.play(40, {0, 0, 1.2f});
    ASSERT_TRUE(studio.view.players[0].hold.value_or(HoldStatus{}).ghost);
    const Vec3 ghost = studio.color_at(studio.picture(), {0.5f, 0.25f, 0});
    EXPECT_GT(ghost.y, 180);
    EXPECT_GT(ghost.y, ghost.x + 30);

    studio.options().aids = false;
    studio.play(1, {0, 0, 1.2f}, Button::combine);
    for (int tick = 0; tick < 40 && studio.game.mechanics().link_count() == 0; ++tick) {
        studio.play(1, {0, 0, 1.2f});
    }
    const float flashing = studio.color_at(studio.picture(), {0.5f, 0.5f, -1.2f}).z;
    studio.view.tick += 60;
    EXPECT_GT(flashing, studio.color_at(studio.picture(), {0.5f, 0.5f, -1.2f}).z + 50);
}

TEST(Picture, EachOutcomeOfTheClawHasAMarkerOfItsOwnShape) {
    Studio studio(floor_with(player), {{0, 4, 3}, {}});
    const Picture none = studio.picture();
    std::vector<Picture> marked;
    for (const ClawOutcome outcome : {ClawOutcome::miss, ClawOutcome::fetch, ClawOutcome::pull}) {
        studio.view.players[0].preview = ClawPreview{outcome};
        // Only whether a pixel is marked counts, and not its colour.
        Picture shape = studio.picture();
        for (std::size_t i = 0; i < shape.rgb.size(); i += 3) {
            std::fill_n(&shape.rgb[i], 3, shape.rgb[i + 1] > none.rgb[i + 1] + 30 ? 255 : 0);
        }
        for (const Picture& other : marked) {
            EXPECT_GT(changed(shape, other), 0.01f);
        }
        marked.push_back(shape);
    }
}

class WebPicture : public testing::Test {
protected:
    WebPicture() { studio.play(90, {-2, 1.5f, -2}, Button::web); }

    /// The share of the picture that the web changes.
    float coverage() {
        View without = studio.view;
        without.webs.clear();
        return changed(studio.picture(), studio.photographer.picture(studio.game, without));
    }

    /// The flat web is about as tall as this camera's picture, and so spans half of it.
    Studio studio{floor_with(player + R"(, {"name": "wall", "box": [10, 4, 1], "position": [0, 2, -2.5]})"),
                  {{-2, 1.5f, 0.5f}, {-2, 1.5f, -2}}};
};

TEST_F(WebPicture, HasThreadsAndGapsNearAndFar) {
    ASSERT_EQ(studio.view.webs.size(), 1U);
    EXPECT_GT(coverage(), 0.08f);
    EXPECT_LT(coverage(), 0.35f);

    studio.options().aids = false;
    studio.photographer.options = {{720, 720}, CameraPose{{4, 5, 19}, {-2, 1.5f, -2}}, false, studio.options()};
    const float whole_sheet = 92.0f * 92 / (720 * 720);
    EXPECT_GT(coverage(), 0.15f * whole_sheet);
    EXPECT_LT(coverage(), 0.6f * whole_sheet);
}

TEST_F(WebPicture, FraysAsItExpiresAndIsHiddenByItsWall) {
    const float whole = coverage();
    studio.view.webs.at(0).wear = 0.8f;
    EXPECT_LT(coverage(), whole / 2);
    studio.view.webs[0].wear = 0;
    studio.options().aids = false;
    studio.photographer.options.camera = {{-2, 1.5f, -6}, {-2, 1.5f, -2}};
    EXPECT_EQ(coverage(), 0);
}

TEST_F(WebPicture, TheSkinnedModelFollowsTheJointsAlone) {
    studio.options().skinned_webs = true;
    EXPECT_GT(coverage(), 0.08f);
    const Picture before = studio.picture();
    WebView& web = studio.view.webs.at(0);
    web.vertices.assign(web.vertices.size(), {});
    EXPECT_EQ(changed(studio.picture(), before), 0);
    web.drawn_joints[14].position.y += 0.15f;
    EXPECT_GT(changed(studio.picture(), before), 0.01f);
    EXPECT_LT(changed(studio.picture(), before), 0.12f);
}

TEST_F(WebPicture, TheDebugViewAddsRaysAndJoints) {
    const Picture plain = studio.picture();
    studio.options().debug.web_rays = true;
    const Picture with_rays = studio.picture();
    studio.view.webs.at(0).rays.clear();
    EXPECT_GT(changed(studio.picture(), plain), 0.005f);
    EXPECT_NE(studio.picture().rgb, with_rays.rgb);
}

TEST(Picture, EachDebugViewAddsSomething) {
    Studio studio(floor_with(player + crate("a", "[0, 0.5, 0]") + crate("b", "[1, 0.5, 0]", R"(, "linked_to": "a")")),
                  from_above);
    const Picture plain = studio.picture();
    for (const DebugViews debug : {DebugViews{.colliders = true}, {.snap_points = true}, {.links = true}}) {
        studio.options().debug = debug;
        EXPECT_GT(changed(studio.picture(), plain), 0.001f);
    }
}

TEST(Picture, OfALoneModelHasItsCollidersAndSnapPoints) {
    Entity entity = floor_with(player + crate("a", "[40, 7, 0]")).entities.back();
    const Picture whole = picture_of({&entity, 1}, {320, 240});
    entity.geometry = std::make_shared<const Geometry>(Geometry{.bounds = entity.geometry->bounds});
    const Picture bare = picture_of({&entity, 1}, {320, 240});
    EXPECT_GT(changed(whole, bare), 0.005f);
    EXPECT_GT(changed(bare, picture_of({}, {320, 240})), 0.15f);
}

}  // namespace
}  // namespace spinneret::app
