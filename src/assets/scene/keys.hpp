// The values of entity keys, the same in a scene, in a blueprint and in a node's extras. All throw `InputError`.
#pragma once

#include <map>

#include "assets/document.hpp"
#include "assets/scene.hpp"

namespace spinneret {

/// In the order of `Role`.
const Words& role_names();
/// Those that a node's extras can have too.
const Words& property_keys();

/// Within the limit on coordinates.
Vec3 read_point(const Field& field, Vec3 fallback = {});
glm::vec3 read_color(const Field& field);
EventType read_event(const Field& field);
/// From "position" and "rotation".
Pose read_pose(const Field& keys);
Vec3 read_scale(const Field& field);
/// All but the model, its node and the scale.
void read_source(const Field& keys, Source& source);
/// All that is neither the role, the shape, the place nor another entity's name. What is missing stays as it is.
void read_properties(const Field& keys, Entity& entity);
Senses read_senses(const Field& keys);
Finish read_finish(const Field& keys);

/// Finds entities by the names that files use.
class Names {
public:
    explicit Names(const std::vector<Entity>& entities) : entities_(entities) {}
    /// False if the name is taken.
    bool add(const std::string& name, std::size_t entity) { return indices_.emplace(name, entity).second; }
    [[nodiscard]] bool has(const std::string& name) const { return indices_.contains(name); }
    [[nodiscard]] std::size_t find(const Field& name, std::optional<Role> role = {}) const {
        return find(name, name.text(), role);
    }
    /// For a field that holds several names, of which `text` is one.
    [[nodiscard]] std::size_t find(const Field& name, const std::string& text, std::optional<Role> role = {}) const;

private:
    const std::vector<Entity>& entities_;
    std::map<std::string, std::size_t> indices_;
};

/// Reads "ticks", "script" and "expect".
void read_script(const Field& root, const Names& names, Scene& scene);

}  // namespace spinneret
