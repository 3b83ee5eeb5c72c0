// Joints as scenes, blueprints and glTF files give them.
#include <numbers>

#include "assets/files.hpp"
#include "assets/glb.hpp"

namespace spinneret::test {
namespace {

Scene with_link(const std::string& keys, const std::string& parts = R"(["a", "b"])") {
    return parse_scene(R"({"entities": [{"name": "a", "role": "weaveable", "box": [1, 1, 1]},
        {"name": "b", "role": "weaveable", "box": [1, 1, 1], "position": [1, 0, 0]}, {"name": "wall", "box": [1, 1, 1]},
        {"name": "hero", "role": "player"}], "links": [["a", "wall"], {"parts": )" +
                           parts + ", " + keys + "}]}",
                       "scene.json");
}

TEST(SceneJoints, EveryKeyIsRead) {
    const JointDef hinge = with_link(R"("joint": "hinge", "at": [1, 2, 3], "axis": [0, 0, 5], "limits": [-10, 80],
        "motor": {"speed": 90, "force": 40, "on": true}, "spring": {"frequency": 2, "damping": 0.5, "rest": 30},
        "strength": 700, "collide": true)")
                               .joints.at(1)
                               .def;
    EXPECT_EQ(hinge.settings, (JointSettings{JointKind::hinge, -10, 80, 90, 40, 2, 0.5f, 30, 700, 1, 1}));
    EXPECT_TRUE(is_near(hinge.at, {1, 2, 3}));
    EXPECT_TRUE(is_near(hinge.axis, {0, 0, 1}));
    EXPECT_TRUE(is_near(with_link(R"("strength": 5)").joints.at(1).def.at, {0.5f, 0, 0}));
}

TEST(SceneJoints, WhatMakesNoSenseIsAnErrorThatNamesTheLink) {
    const std::string hinge = R"("joint": "hinge", "axis": [0, 1, 0], )";
    for (const auto& [keys, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {R"("joint": "hinge", "axis": [0, 0, 0])", "a direction"},
             {R"("joint": "slider")", "axis"},
             {R"("joint": "hing")", "hinge"},
             {hinge + R"("limits": [30, -30])", "the least and then the most"},
             {hinge + R"("limits": [-300, 300])", "a full turn"},
             {hinge + R"("motor": {"speed": 1, "force": -1})", "force"},
             {hinge + R"("spring": {"frequncy": 1})", "frequency"},
             {R"("strength": -1)", "above 0"},
             {R"("joint": "ball", "motor": {"speed": 1})", "a ball has no"}}) {
        const auto read = [&text = keys] { with_link(text); };
        EXPECT_TRUE(is_refused(read, cause));
        EXPECT_TRUE(is_refused(read, R"(line 3, link of "a" and "b")"));
    }
    EXPECT_TRUE(
        is_refused([] { with_link(R"("joint": "ball")", R"(["a", "a"])"); }, R"("a" cannot be linked to itself)"));
    EXPECT_TRUE(is_refused([] { with_link(R"("joint": "ball")", R"(["a", "hero"])"); }, R"("hero" is none of those)"));
}

/// A body of 12 kg that is joined, at its top, to a point in the world.
Scene exported(const std::string& limits, const std::string& drives = "", const std::string& connected = "2") {
    const Scratch scratch;
    return load_scene(scratch.write("level.glb", cube_glb(R"("scenes": [{"nodes": [0, 2]}], "nodes": [
        {"name": "load", "mesh": 0, "translation": [0, 3, 0], "children": [1], "extensions": {"KHR_physics_rigid_bodies": {
            "motion": {"mass": 12}, "collider": {"geometry": {"mesh": 0, "convexHull": true}}}}},
        {"name": "eye", "translation": [0, 0.5, 0],
         "extensions": {"KHR_physics_rigid_bodies": {"joint": {"joint": 0, "connectedNode": )" +
                                                          connected + R"(}}}},
        {"translation": [0, 3.5, 0]}],
        "extensions": {"KHR_physics_rigid_bodies": {"physicsJoints": [{"limits": [)" +
                                                          limits + R"(], "drives": [)" + drives + "]}]}}")));
}

std::string locked(const std::string& kind, const std::string& axes) {
    return R"({")" + kind + R"(Axes": [)" + axes + R"(], "min": 0, "max": 0})";
}

std::string pinned() { return locked("linear", "0, 1, 2"); }

TEST(ExportedJoints, EachKindIsRecognisedByItsLimits) {
    for (const auto& [limits, kind, most] : std::initializer_list<std::tuple<std::string, JointKind, float>>{
             {pinned() + "," + locked("angular", "0, 1, 2"), JointKind::weld, JointSettings::unlimited},
             {pinned() + "," + locked("angular", "0, 1"), JointKind::hinge, JointSettings::unlimited},
             {pinned() + "," + locked("angular", "0") + "," + locked("angular", "1") +
                  R"(, {"angularAxes": [2], "min": -0.5236, "max": 0.5236})",
              JointKind::hinge, 30},
             {locked("linear", "1, 2") + "," + locked("angular", "0, 1, 2") +
                  R"(, {"linearAxes": [0], "min": -2, "max": 2})",
              JointKind::slider, 2},
             {pinned(), JointKind::ball, JointSettings::unlimited},
             {pinned() + R"(, {"angularAxes": [0, 2], "max": 0.7854})", JointKind::ball, 45},
             {R"({"linearAxes": [0, 1, 2], "max": 4})", JointKind::line, 4}}) {
        SCOPED_TRACE(limits);
        const Scene scene = exported(limits);
        ASSERT_EQ(scene.joints.size(), 1U);
        EXPECT_FALSE(scene.joints[0].a);
        EXPECT_EQ(scene.joints[0].def.settings.kind, kind);
        EXPECT_NEAR(scene.joints[0].def.settings.most, most, 0.01f);
        EXPECT_TRUE(is_near(scene.joints[0].def.at, {0, 3.5f, 0}));
        EXPECT_FALSE(mentions(scene.warnings, "joint"));
    }
}

TEST(ExportedJoints, DrivesBecomeMotorsAndSprings) {
    const JointDef motor =
        exported(
            pinned() + "," + locked("angular", "0, 1"),
            R"({"type": "angular", "mode": "force", "axis": 2, "maxForce": 50, "velocityTarget": 3.1416, "damping": 9})")
            .joints.at(0)
            .def;
    // The world turns about +Z as the body sees it, so the body turns about -Z.
    EXPECT_TRUE(is_near(motor.axis * motor.settings.motor_speed, {0, 0, -180}, 0.01f));
    EXPECT_EQ(motor.settings.motor_force, 50);
    EXPECT_EQ(motor.settings.motor_on, 1U);

    const std::string rail = locked("linear", "1, 2") + "," + locked("angular", "0, 1, 2");
    for (const auto& [mode, rate] : {std::pair<std::string, float>("force", 2), {"acceleration", std::sqrt(48.0f)}}) {
        const Scene sprung =
            exported(rail, R"({"type": "linear", "axis": 0, "stiffness": 48, "mode": ")" + mode + "\"}");
        EXPECT_NEAR(sprung.joints.at(0).def.settings.spring_frequency, rate / (2 * std::numbers::pi_v<float>), 1e-3f);
    }
}

TEST(ExportedJoints, WhatFitsNoKindGetsTheNearestAndAWarning) {
    const Scene sleeve = exported(locked("linear", "1, 2") + "," + locked("angular", "1, 2"));
    EXPECT_EQ(sleeve.joints.at(0).def.settings.kind, JointKind::slider);
    EXPECT_TRUE(mentions(sleeve.warnings, "the nearest is a slider"));
}

TEST(ExportedJoints, AFaultyOneIsSkippedWithAWarning) {
    for (const Scene& scene :
         {exported(R"({"linearAxes": [0], "min": 2, "max": 1})"), exported(R"({"linearAxes": [7]})"),
          exported(pinned(), "", "99"), exported(pinned(), "", "0"), exported("")}) {
        EXPECT_TRUE(scene.joints.empty());
        EXPECT_TRUE(mentions(scene.warnings, "joint is skipped"));
    }
}

}  // namespace
}  // namespace spinneret::test
