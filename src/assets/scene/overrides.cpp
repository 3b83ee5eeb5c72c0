// A scene's changes to the entities and joints of the glTF level under it.
#include "assets/scene/builder.hpp"
#include "assets/scene/joint_keys.hpp"

namespace spinneret {

void SceneBuilder::set_overrides(const Field& overrides) {
    Words allowed = property_keys();
    allowed.insert(allowed.end(), {"position", "rotation", "joints"});
    std::erase_if(allowed, [](std::string_view key) { return key == "box" || key == "sphere" || key == "cylinder"; });
    for (const Field& keys : overrides.members()) {
        keys.allow_only(allowed);
        overrides_.emplace(keys.key(), keys);
    }
}

void SceneBuilder::apply_overrides(Entity& entity, Draft& draft) {
    const auto found = overrides_.find(entity.name);
    if (found == overrides_.end()) {
        return;
    }
    const Field& keys = found->second;
    const Pose before = entity.pose, given = read_pose(keys);
    warn_of_rotation(keys);
    entity.pose = {keys["position"] ? given.position : before.position,
                   keys["rotation"] ? given.rotation : before.rotation};
    if (entity.pose != before) {
        moves_[scene_.entities.size()] = entity.pose * inverse(before);
    }
    if (keys["role"]) {
        entity.role = static_cast<Role>(keys["role"].choice(role_names(), "role"));
        entity.track = entity.role == Role::platform || entity.role == Role::door ? entity.track : nullptr;
    }
    entity.track = keys["travel"] || keys["velocity"] || keys["spin"] ? nullptr : entity.track;
    draft.keys = keys.over(overridden_.emplace_back(draft.keys));
}

/// A joint goes where its weaveable has been moved to. Its settings are under its second part, by the first one's name.
bool SceneBuilder::apply_overrides(SceneJoint& joint, bool& spring_is_force) {
    const Entity& second = scene_.entities[joint.b];
    const auto move_of = [&](std::optional<std::size_t> end) {
        const auto found = end ? moves_.find(*end) : moves_.end();
        return found != moves_.end() ? found->second : Pose{};
    };
    if (joint.def.settings.kind == JointKind::line) {
        joint.def.at = move_of(joint.a) * joint.def.at;
        joint.def.to = move_of(joint.b) * joint.def.to;
    } else if (const Pose move = move_of(second.role == Role::weaveable ? joint.b : joint.a); move != Pose{}) {
        joint.def = {joint.def.settings, move * joint.def.at, move.rotation * joint.def.axis, move * joint.def.to};
    }
    const std::string first = joint.a ? scene_.entities[*joint.a].name : "world";
    const auto found = overrides_.find(second.name);
    if (found == overrides_.end() || !found->second["joints"][first]) {
        return false;
    }
    const Field keys = found->second["joints"][first];
    keys.allow_only(joint_keys());
    joint.def.settings = read_joint_settings(keys);
    spring_is_force = false;
    overridden_joints_.emplace(second.name, first);
    return true;
}

void SceneBuilder::check_overrides() const {
    for (const auto& [name, keys] : overrides_) {
        std::ignore = names_.find(keys, name);
        for (const Field& joint : keys["joints"].members()) {
            if (!overridden_joints_.contains({name, std::string(joint.key())})) {
                joint.fail("the level has no joint from " + in_quotes(joint.key()) + " to " + in_quotes(name));
            }
        }
    }
}

}  // namespace spinneret
