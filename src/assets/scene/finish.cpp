// What needs all the entities to be there, or takes time: references, rigs and geometry.
#include <stdexcept>

#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/scene/builder.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr float density = 50;  // kg/m^3
constexpr float small_height = 0.6f;
constexpr float glider_height = 1;

/// Equal for shapes that give the same geometry.
std::string fingerprint(const Shape& shape, Role role) {
    std::string bytes;
    const auto add = [&](const auto&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    const auto add_all = [&](const std::vector<Visual>& visuals) {
        add(visuals.size());
        for (const Visual& visual : visuals) {
            add(reinterpret_cast<std::uintptr_t>(visual.model.get()), visual.mesh, visual.transform);
        }
    };
    add(role, shape.snap_points.has_value(), shape.colliders.size());
    add_all(shape.visuals);
    for (const GivenCollider& given : shape.colliders) {
        const NodeCollider& collider = given.collider;
        add(collider.kind, collider.size, collider.top_radius, collider.bottom_radius, collider.height, given.transform,
            given.is_round);
        add_all(given.meshes);
    }
    for (const SnapPoint& point : shape.snap_points.value_or(std::vector<SnapPoint>{})) {
        add(point);
    }
    for (const JointSettings& joint : shape.snap_joints) {
        add(joint);
    }
    return bytes;
}

SnapPoint scaled(SnapPoint point, Vec3 scale) {
    const auto times = [](Vec3 a, Vec3 b) { return Vec3{a.x * b.x, a.y * b.y, a.z * b.z}; };
    const Vec3 normal =
        normalized(times(normalized(point.normal), normalized(Vec3{1 / scale.x, 1 / scale.y, 1 / scale.z})),
                   normalized(point.normal));
    return {times(point.position, scale), normal, normalized(without(times(point.tangent, scale), normal)), point.kind};
}

}  // namespace

void SceneBuilder::finish_character(Entity& entity, const Draft& draft) {
    const CharacterTuning tuning = entity.tuning.over(scene_.tuning).character;
    entity.height = entity.role != Role::familiar ? tuning.height
                    : entity.kind == "small"      ? small_height
                                                  : glider_height;
    const float share = entity.height / tuning.height;
    entity.mass = draft.keys["mass"] ? entity.mass : tuning.mass * share * share;
    if (const std::string slip = slip_in(entity.tuning.over(scene_.tuning));
        !slip.empty() && slip != slip_in(scene_.tuning)) {
        warn(draft.where, slip);
    }
    BoneMap bones;
    for (const Field& bone : draft.keys["bones"].members()) {
        bones[std::string(bone.key())] = bone.text();
    }
    const bool is_marker = draft.model == nullptr || entity.source.model.empty();
    const std::shared_ptr<const Model> model = is_marker ? nullptr
                                               : draft.node == TaggedModel::whole
                                                   ? draft.model->model()
                                                   : draft.model->skinned_part(draft.node);
    std::shared_ptr<const Rig>& rig =
        rigs_[{model ? draft.model : nullptr, model ? draft.node : 0, entity.height, entity.mass, bones}];
    if (!rig) {
        try {
            rig =
                model ? fit_rig(model, entity.height, entity.mass, bones) : builtin_figure(entity.height, entity.mass);
        } catch (const InputError& error) {
            draft.where.fail(error.what());
        }
        scene_.warnings.insert(scene_.warnings.end(), rig->warnings.begin(), rig->warnings.end());
    }
    entity.rig = rig;
    entity.height = rig->height;
    limbs_ += entity.role == Role::enemy ? rig->limbs.size() : 0;
    check_limit(draft.where, scene_.entities.size() + limbs_, file_limits::entities, "entities and limbs of enemies");
    const float radius = tuning.radius * share;
    entity.geometry =
        std::make_shared<Geometry>(Geometry{{}, {}, {{-radius, 0, -radius}, {radius, entity.height, radius}}});
}

void SceneBuilder::finish_solid(Entity& entity, Draft& draft) {
    if (entity.source.snap_points) {
        draft.shape.snap_points.emplace();
        draft.shape.snap_joints.clear();
        for (const AuthoredSnapPoint& authored : *entity.source.snap_points) {
            draft.shape.snap_points->push_back(scaled(authored.point, entity.source.scale));
            draft.shape.snap_joints.push_back(authored.joint);
        }
    }
    if (draft.shape.snap_points) {
        check_limit(draft.where, draft.shape.snap_points->size(), file_limits::snap_points, "snap points");
    }
    std::shared_ptr<const Solid>& solid = solids_[fingerprint(draft.shape, entity.role)];
    try {
        solid = solid ? solid : std::make_shared<Solid>(make_solid(draft.shape, entity.role));
    } catch (const std::range_error& error) {
        draft.where.fail(error.what());
    }
    if (solid->geometry.colliders.empty() && is_solid(entity.role)) {
        if (entity.role != Role::terrain) {
            draft.where.fail("a " + std::string(name(entity.role)) +
                             R"( needs a "box", a "sphere", a "cylinder" or a model with triangles)");
        }
        warn(draft.where, "this terrain has nothing to stand on");
    }
    entity.geometry = {solid, &solid->geometry};
    entity.visuals = std::move(draft.shape.visuals);
    entity.mass = std::clamp(entity.mass > 0 ? entity.mass : density * solid->volume, file_limits::least_mass,
                             file_limits::most_mass);
}

void SceneBuilder::finish() {
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
        const Field& keys = drafts_[i].keys;
        const auto names_one = [&](std::string_view key) { return !keys[key].text_or("").empty(); };
        if (names_one("linked_to")) {
            link(keys["linked_to"], i, names_.find(keys["linked_to"]));
        }
        if (names_one("opens")) {
            scene_.entities[i].opens = static_cast<int>(names_.find(keys["opens"], Role::door));
        }
        if (scene_.entities[i].role == Role::base && names_one("owner")) {
            scene_.entities[i].owner = static_cast<int>(names_.find(keys["owner"], Role::player));
        }
    }
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
        if (is_character(scene_.entities[i].role)) {
            finish_character(scene_.entities[i], drafts_[i]);
        } else {
            finish_solid(scene_.entities[i], drafts_[i]);
        }
    }
    finish_joints();
    finish_wires();
    assign_filters();
    warn_of_crowding();
}

}  // namespace spinneret
