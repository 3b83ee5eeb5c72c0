// Warnings of what is allowed, but is most likely not what was meant.
#include <algorithm>
#include <cmath>

#include "assets/scene/builder.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// The roles that a key does something for. Any other key is for all.
const std::map<std::string_view, std::vector<Role>>& roles_of_keys() {
    using enum Role;
    static const std::map<std::string_view, std::vector<Role>> roles{{"fixed", {weaveable, collectible}},
                                                                     {"snap_points", {weaveable}},
                                                                     {"thrust", {weaveable}},
                                                                     {"snap_move", {weaveable}},
                                                                     {"letter", {collectible}},
                                                                     {"ability", {player, pickup}},
                                                                     {"respawn", {pickup}},
                                                                     {"bot", {player}},
                                                                     {"gets_up", {enemy}},
                                                                     {"sees", {enemy}},
                                                                     {"sight_angle", {enemy}},
                                                                     {"hears", {enemy}},
                                                                     {"chase_speed", {enemy}},
                                                                     {"kind", {familiar}},
                                                                     {"velocity", {platform, enemy, door}},
                                                                     {"travel", {platform, enemy, door}},
                                                                     {"seconds", {platform, enemy, door}},
                                                                     {"spin", {platform}},
                                                                     {"opens", {plate}},
                                                                     {"min_mass", {plate}},
                                                                     {"lever_angle", {weaveable}},
                                                                     {"deliver_to", {collectible}},
                                                                     {"word", {base}},
                                                                     {"owner", {base}},
                                                                     {"bones", {player, enemy, familiar}}};
    return roles;
}

}  // namespace

void SceneBuilder::warn_of_slips(const Field& extras) {
    for (const Field& member : extras.members()) {
        const std::string_view meant = nearest_word(member.key(), property_keys());
        if (!meant.empty() && !extras[meant]) {
            warn(member,
                 "the property " + in_quotes(member.key()) + " is ignored" + did_you_mean(member.key(), {meant}));
        }
    }
}

void SceneBuilder::warn_of_slips(const Field& keys, const Entity& entity) {
    for (const auto& [key, roles] : roles_of_keys()) {
        if (keys[key] && std::ranges::count(roles, entity.role) == 0) {
            std::string needed;
            for (const Role role : roles) {
                needed += (needed.empty() ? "" : " or ") + in_quotes(name(role));
            }
            warn(keys[key], in_quotes(key) + " does nothing for the role " + in_quotes(name(entity.role)) +
                                "; it is for " + needed);
        }
    }
    if (entity.role == Role::enemy && !entity.senses.any() && (keys["sight_angle"] || keys["chase_speed"])) {
        warn(keys, R"(it notices nothing without "sees" or "hears")");
    }
    if (keys["travel"] && entity.travel != Vec3{} && entity.velocity != Vec3{}) {
        warn(keys["velocity"], R"("velocity" is ignored, because there is a "travel")");
    }
}

void SceneBuilder::warn_of_rotation(const Field& keys) {
    const auto [x, y, z, w] = keys["rotation"].numbers_or(Quat{});
    if (const float size = std::sqrt(x * x + y * y + z * z + w * w); std::abs(size - 1) > 0.05f) {
        warn(keys["rotation"],
             "\"rotation\" is a quaternion, not degrees. Its length is " + number_text(size) +
                 ", and has been scaled to 1. A quarter turn about the vertical is [0, 0.707, 0, 0.707]");
    }
}

void SceneBuilder::warn_of_crowding() {
    constexpr std::size_t most_pairs = 2000;
    // Props whose middles share a cell, of at most half their size, lie in each other.
    std::map<std::array<float, 4>, std::size_t> cells;
    std::size_t pairs = 0, thickest = 0, example = 0;
    for (std::size_t i = 0; i < scene_.entities.size(); ++i) {
        const Entity& entity = scene_.entities[i];
        if ((entity.role == Role::weaveable || entity.role == Role::collectible) && !entity.fixed) {
            const Vec3 half = half_size(entity.geometry->bounds);
            const float cell = std::exp2(std::floor(std::log2(std::max(std::min({half.x, half.y, half.z}), 0.001f))));
            const Vec3 at = entity.pose * center(entity.geometry->bounds) / cell;
            const std::size_t others = cells[{cell, std::floor(at.x), std::floor(at.y), std::floor(at.z)}]++;
            pairs += others;
            example = others >= thickest ? i : example;
            thickest = std::max(thickest, others);
        }
    }
    if (pairs > most_pairs) {
        warn(drafts_[example].where, "it starts inside " + std::to_string(thickest) + " other props. At least " +
                                         std::to_string(pairs) +
                                         " pairs of props overlap, so the level will be very slow");
    }
}

}  // namespace spinneret
