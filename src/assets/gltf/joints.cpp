// Joints from KHR_physics_rigid_bodies and OMI_physics_joint. Those limit any axes in any way, and each is given the
// nearest of our kinds.
#include <algorithm>

#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"
#include "base/geometry.hpp"

namespace spinneret::gltf {
namespace {

constexpr float unlimited = JointSettings::unlimited;

struct Range {
    float least = -unlimited, most = unlimited;

    [[nodiscard]] bool is_locked() const { return most - least < 1e-5f; }
    [[nodiscard]] bool is_limited() const { return least > -unlimited || most < unlimited; }
    [[nodiscard]] float reach() const { return std::max(-least, most); }
};

/// What a joint's limits leave of its linear or of its angular motion, in metres or degrees.
struct Freedom {
    std::array<Range, 3> axes;
    Range together;          ///< A distance, or the angle of a cone.
    int together_count = 0;  ///< How many axes that is over.
    int left_out = 1;        ///< One that it is not over.

    [[nodiscard]] int count() const {
        return static_cast<int>(std::ranges::count_if(axes, [](const Range& range) { return !range.is_locked(); }));
    }
    [[nodiscard]] int first_free() const {
        return static_cast<int>(std::ranges::find_if(axes, [](const Range& range) { return !range.is_locked(); }) -
                                axes.begin());
    }
    [[nodiscard]] bool limits_an_axis() const { return std::ranges::any_of(axes, &Range::is_limited); }
    [[nodiscard]] bool is_open() const { return !limits_an_axis() && !together.is_limited(); }
};

void add_limit(const Field& limit, const Field& axes, float unit, Freedom& freedom) {
    const auto bound = [&](std::string_view key, float none) {
        return limit[key] ? std::clamp(limit[key].number() * unit, -unlimited / 2, unlimited / 2) : none;
    };
    const Range range{bound("min", -unlimited), bound("max", unlimited)};
    if (range.least > range.most || (axes.size() > 1 && range.most < 0)) {
        limit["max"].must_be("at least \"min\", and over several axes at least 0");
    }
    int sum = 0;
    for (const Field& axis : axes.items()) {
        sum += static_cast<int>(axis.whole(2));
        if (axes.size() == 1 || range.most < 1e-5f) {
            freedom.axes[axis.whole(2)] = axes.size() == 1 ? range : Range{0, 0};
        }
    }
    if (axes.size() > 1 && range.most >= 1e-5f && range.is_limited()) {
        freedom.together = range;
        freedom.together_count = static_cast<int>(axes.size());
        freedom.left_out = axes.size() == 2 ? std::clamp(3 - sum, 0, 2) : 1;
    }
}

/// The cone's axis is the one that the limits are not about, or that they leave the most room.
bool make_ball(const Freedom& angular, NodeJoint& joint) {
    const auto* widest = std::ranges::max_element(angular.axes, {}, &Range::reach);
    joint.axis = angular.together_count == 2 ? angular.left_out : static_cast<int>(widest - angular.axes.begin());
    joint.settings.kind = JointKind::ball;
    joint.settings.most = std::min(angular.together.most, std::max(angular.axes[(joint.axis + 1) % 3].reach(),
                                                                   angular.axes[(joint.axis + 2) % 3].reach()));
    return !angular.limits_an_axis() && angular.together_count < 3;
}

/// Returns whether the kind says all that the limits do.
bool choose_kind(const Freedom& linear, const Freedom& angular, NodeJoint& joint) {
    JointSettings& settings = joint.settings;
    const auto along = [&](JointKind kind, const Freedom& freedom) {
        joint.axis = freedom.first_free();
        settings = {kind, freedom.axes[joint.axis].least, freedom.axes[joint.axis].most};
        return freedom.together_count == 0;
    };
    if (linear.count() == 3) {
        const float widest = std::ranges::max(linear.axes, {}, &Range::reach).reach();
        settings = {JointKind::line, linear.together.least, std::min(linear.together.most, widest)};
        return linear.together_count == 3 && !linear.limits_an_axis() && angular.is_open();
    }
    if (linear.count() > 0) {
        return along(JointKind::slider, linear) && linear.count() == 1 && angular.count() == 0;
    }
    if (angular.count() == 1) {
        return along(JointKind::hinge, angular);
    }
    return angular.count() == 0 || make_ball(angular, joint);
}

/// Returns whether the joint has what the drive is for.
bool add_drive(const Field& drive, NodeJoint& joint) {
    const bool turns = drive["type"].choice({"linear", "angular"}, "type of drive") == 1;
    const int axis = static_cast<int>(drive["axis"].whole(2));
    JointSettings& settings = joint.settings;
    if (joint.only_drives && settings.kind == JointKind::line) {
        settings = {turns ? JointKind::hinge : JointKind::slider};
        joint.axis = axis;
    }
    if (settings.kind != (turns ? JointKind::hinge : JointKind::slider) || axis != joint.axis) {
        return false;
    }
    const auto amount = [&](std::string_view key, float none) {
        return std::clamp(drive[key].number_or(none), 0.0f, 1e9f);
    };
    const auto target = [&](std::string_view key) {
        return std::clamp(drive[key].number_or(0), -1e5f, 1e5f) / (turns ? radians_per_degree : 1);
    };
    if (const float rate = std::sqrt(amount("stiffness", 0)); rate > 0) {
        settings.spring_frequency = rate / (2 * std::numbers::pi_v<float>);
        settings.spring_damping = std::min(amount("damping", 0) / (2 * rate), 1e6f);
        settings.spring_rest = target("positionTarget");
        joint.spring_is_force = drive["mode"].text_or("force") == "force";
    }
    if (target("velocityTarget") != 0 || (settings.spring_frequency == 0 && amount("damping", 0) > 0)) {
        settings.motor_speed = target("velocityTarget");
        // A drive that only damps is friction, here as at a speed of 1.
        settings.motor_force = amount("maxForce", settings.motor_speed != 0 ? 1e6f : amount("damping", 0));
        settings.motor_on = 1;
    }
    return true;
}

void read_joint(Reader& reader, const Field& use, const Field& table, int node, Model& model) {
    const Field shared = use["joint"].item_of(table);
    NodeJoint joint{node, static_cast<int>(use["connectedNode"].index_into(reader.root()["nodes"]))};
    Freedom linear, angular;
    bool exact = true;
    for (const Field& limit : shared["limits"].items()) {
        add_limit(limit, limit["linearAxes"], 1, linear);
        add_limit(limit, limit["angularAxes"], 1 / radians_per_degree, angular);
        exact = exact && (!limit["stiffness"] || limit["min"].number_or(0) == limit["max"].number_or(1));
    }
    joint.only_drives = linear.is_open() && angular.is_open();
    exact = (choose_kind(linear, angular, joint) || joint.only_drives) && exact;
    for (const Field& drive : shared["drives"].items()) {
        exact = add_drive(drive, joint) && exact;
    }
    joint.settings.collide = use["enableCollision"].flag_or(false) ? 1 : 0;

    constexpr std::array kinds{"weld", "hinge", "slider", "ball", "line"};
    if (joint.settings.kind == JointKind::line && joint.settings.most >= unlimited) {
        use.fail("it lets its bodies go any distance apart, which no kind of link does");
    }
    if (!exact) {
        model.warnings.push_back(
            use.message(std::string("no kind of link has all its limits and drives; the nearest is a ") +
                        kinds.at(static_cast<std::size_t>(joint.settings.kind))));
    }
    model.joints.push_back(joint);
}

}  // namespace

void read_joints(Reader& reader, Model& model) {
    constexpr std::size_t most_warnings = 200;
    const Field tables = reader.root()["extensions"];
    for (const int node : model.scene) {
        const Field own = reader.root()["nodes"].at(node)["extensions"];
        for (const auto& [use, table] :
             {std::pair(own["KHR_physics_rigid_bodies"]["joint"], "KHR_physics_rigid_bodies"),
              {own["OMI_physics_body"]["joint"], "OMI_physics_body"},
              {own["OMI_physics_joint"], "OMI_physics_joint"}}) {
            const std::size_t warnings = std::max(model.warnings.size(), most_warnings);
            try {
                use ? read_joint(reader, use, tables[table]["physicsJoints"], node, model) : void();
            } catch (const InputError& error) {
                model.warnings.push_back(std::string(error.what()) + " (the joint is skipped)");
            }
            model.warnings.resize(std::min(model.warnings.size(), warnings));
        }
    }
}

}  // namespace spinneret::gltf
