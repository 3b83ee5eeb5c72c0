// What a glTF level has besides its entities' own keys: animations, lights and a sky.
#include <algorithm>
#include <glm/exponential.hpp>
#include <utility>

#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/scene/builder.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

bool stays_in_bounds(const Track& track) {
    constexpr int samples = 16;
    for (int i = 0; i <= samples; ++i) {
        if (!(length(track.pose(track.seconds() * static_cast<float>(i) / samples).position) <
              file_limits::coordinate)) {
            return false;
        }
    }
    return true;
}

/// Why the entity cannot follow an animation; empty if it can.
std::string_view hindrance(const Entity& entity, const Shape& shape, const Field& keys, const Track& track) {
    if (entity.role != Role::terrain && entity.role != Role::platform && entity.role != Role::door) {
        return "only terrain, platforms and doors follow one";
    }
    if (entity.role != Role::terrain && (keys["travel"] || keys["velocity"] || keys["spin"])) {
        return "its own properties say how it moves";
    }
    if (track.jumps()) {
        return "its keys jump, which would take it through what stands on it; give them a linear or a Bezier "
               "interpolation";
    }
    const std::size_t triangles = triangles_in(shape.visuals);
    if (triangles > file_limits::prop_triangles) {
        return "it has too many triangles for something that moves";
    }
    if (entity.role == Role::terrain && triangles_of(shape.visuals).indices.empty()) {
        return "it has no faces";
    }
    return stays_in_bounds(track) ? "" : "it goes beyond 100 km";
}

}  // namespace

void SceneBuilder::animate(Entity& entity, const Draft& draft) {
    const std::shared_ptr<const Track> track = Track::of(draft.model->model(), level_channels_, draft.node);
    if (!track) {
        return;
    }
    if (const std::string_view cause = hindrance(entity, draft.shape, draft.keys, *track); !cause.empty()) {
        warn(draft.where, "its animation is not played: " + std::string(cause));
        return;
    }
    entity.role = entity.role == Role::door ? Role::door : Role::platform;
    entity.pose = track->pose(0);
    entity.seconds = entity.role == Role::door ? track->seconds_to_open() : track->seconds();
    entity.track = track;
}

void SceneBuilder::warn_of_still_nodes(const TaggedModel& level) {
    const Model& model = *level.model();
    std::vector<bool> is_bone(model.nodes.size());
    for (const Skin& skin : model.skins) {
        std::ranges::for_each(skin.joints, [&](int joint) { is_bone[joint] = true; });
    }
    bool has_warned_of_bones = false;
    for (const int node : model.scene) {
        const int owner = level.owner(node);
        const auto entity = level_entities_.find(owner);
        const std::vector<const Channel*>& channels = level_channels_[node];
        if (channels.empty() ||
            (entity != level_entities_.end() && is_character(scene_.entities[entity->second].role))) {
            continue;
        }
        if (is_bone[node]) {
            std::exchange(has_warned_of_bones, true)
                ? void()
                : warn(level.field(node), "the animation of bones is played only for a character");
        } else if (owner >= 0 && owner != node) {
            warn(level.field(node), "its animation is not played, since it is part of " + in_quotes(level.name(owner)) +
                                        R"(; give it the role "platform")");
        } else if (std::ranges::count(channels, Channel::Path::scale, &Channel::path) > 0) {
            warn(level.field(node), "the animation of its scale is not played");
        } else if (model.nodes[node].light && !level_entities_.contains(node)) {
            warn(level.field(node), "a light follows an animation only as the child of a platform");
        }
    }
}

void SceneBuilder::add_level_lights(const TaggedModel& level) {
    const Model& model = *level.model();
    const auto is_lit = [&](int node) { return model.nodes[node].light.has_value(); };
    Sky& sky = scene_.sky = std::ranges::any_of(model.scene, is_lit) ? unlit_sky() : Sky{};
    for (const int node : model.scene) {
        const Node& data = model.nodes[node];
        const Light light = moved_by(data.world, data.light.value_or(Light{}));
        const float strength = std::max({light.strength.r, light.strength.g, light.strength.b});
        const auto carrier = level_entities_.find(data.parent);
        if (light.kind == Light::Kind::sun && strength > 0) {
            sky.sun_strength > 0 ? warn(level.field(node), "only the strongest sun is used") : void();
            if (strength > sky.sun_strength) {
                sky.sun_direction = -light.direction;
                sky.sun_color = glm::pow(light.strength / strength, glm::vec3(1 / 2.2f));
                sky.sun_strength = strength;
            }
        } else if (strength > 0 && level.owner(node) < 0 && !level_entities_.contains(node)) {
            // Below an entity with a role, it is one of that entity's lights already.
            if (Entity* above = carrier != level_entities_.end() ? &scene_.entities[carrier->second] : nullptr) {
                above->lights.push_back(moved_by(matrix_of(inverse(level.pose(data.parent))), light));
            } else {
                scene_.lights.push_back(light);
            }
        }
    }
    try {
        const Field root(*model.document);
        if (root["scenes"].size() > 0) {
            const Field extras = root["scenes"].at(root["scene"].whole_or(0))["extras"];
            sky = extras.is(Value::Kind::object) ? read_sky(extras.lenient(), sky) : sky;
        }
    } catch (const InputError& error) {
        // They may be some other tool's properties.
        scene_.warnings.push_back(std::string(error.what()) + " (the scene's properties are ignored)");
    }
}

}  // namespace spinneret
