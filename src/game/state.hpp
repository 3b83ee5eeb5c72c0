// What a game is made of. Only the game's own sources include this.
#pragma once

#include <deque>
#include <map>

#include "base/geometry.hpp"
#include "base/table.hpp"
#include "game/game.hpp"
#include "game/pathfinder.hpp"
#include "physics/simulation.hpp"

namespace spinneret {

/// An entity of a scene, with what was made of it for the back end and the mechanics. Never changed or removed.
struct Definition {
    const Entity* entity = nullptr;
    std::uint32_t first = 0;  ///< The number of its scene's first entity, which wires and `owner` count from.
    ShapeId shape;
    WeaveableType weaveable;
    RagdollType ragdoll;
    CharacterTuning sizes;  ///< Of a character as it was loaded, since its capsule and rig are made then.
};

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
/// One entity's own state.
struct Instance {
    std::uint32_t definition = 0;
    PartId part;
    PlayerId player;
    Flag exists, ragdoll;
    Flag active;  ///< As in `EntityStatus`. A player who has been caught is active, and safe, until it walks on.
    std::uint32_t filled = 0;
    /// Ticks along a platform's, a door's or a patrol's way; or left of a player's shooting pose.
    std::uint32_t clock = 0;
    Pose home;
    Vec3 respawn;  ///< Of a player.
    Vec3 velocity, facing;
    Vec3 drift;  ///< The level velocity of the ground that it last stood on, which it keeps in the air.
    Animation animation;
    Flag leaping;            ///< Rising from a jump, a knock or a pull, and not just carried up.
    std::uint32_t held = 0;  ///< The buttons that were held down in the last tick.
    Flag flung;              ///< It has been swinging, and keeps its speed until it lands.
    Flag face_up;            ///< How an enemy lay when it began to get up.
};

/// What an enemy that has senses has on its mind.
struct Watch {
    PartId guard;
    Alert alert = Alert::calm;
    std::uint32_t ticks = 0;  ///< In this state, or since it last saw a player.
    std::uint32_t work = 0;   ///< Ticks that it has spent on a web.
    float suspicion = 0;
    Vec3 spot;  ///< What it last saw or heard.
    Vec3 post;  ///< Where it was when it was last calm.
    Vec3 waypoint;
    std::uint32_t until_plan = 0;    ///< Ticks until it looks for its way again.
    WebId web;                       ///< The one that it is going to cut.
    std::uint32_t until_rescue = 0;  ///< Ticks for which it ignores webs, after one that it could not reach.
    Vec3 wish, look;                 ///< The velocity and the facing that it wants.
};
#pragma GCC diagnostic pop

struct GameState final : Ragdolls {
    GameState(std::shared_ptr<const Scene> level, const GameOptions& options);

    std::shared_ptr<const Scene> scene;
    GameTuning tuning;
    std::deque<Scene> fragments;
    std::unique_ptr<Simulation> simulation;
    std::unique_ptr<Mechanics> mechanics;
    std::vector<Definition> definitions;
    std::map<const Geometry*, ShapeId> shapes;
    std::map<const Rig*, RagdollType> ragdolls;
    std::map<std::tuple<const Geometry*, SnapMove, bool, float, float, float>, WeaveableType> weaveables;
    std::vector<std::size_t> players;
    /// Each definition that is the source or the target of a wire, with its first instance.
    std::vector<std::pair<std::size_t, std::size_t>> wired;
    std::uint64_t fingerprint = 0;

    // Saved.
    std::uint32_t tick = 0;
    std::uint32_t next_part = 1;
    Table<Instance> instances;  ///< In order of part.
    Table<Watch> watches;
    Environment environment;  ///< That of the last step.

    // Derived.
    std::vector<std::size_t>
        lively;  ///< The instances that the level rules look at in each tick: not terrain or props.
    std::vector<Event> events;
    Costs costs;
    Poser poser;
    std::vector<Pose> limb_poses;
    std::vector<PartId> found, loaded;
    std::vector<std::pair<PartId, Vec3>> flying;  ///< The props that went into this step fast, with their velocities.
    Pathfinder pathfinder;

    [[nodiscard]] const Entity& entity(const Instance& instance) const {
        return *definitions[instance.definition].entity;
    }
    [[nodiscard]] const CharacterTuning& sizes(const Instance& instance) const {
        return definitions[instance.definition].sizes;
    }
    [[nodiscard]] Pose pose(PartId part) const { return simulation->queries().pose(part).value_or(Pose{}); }
    /// Null for an id that was never given out.
    [[nodiscard]] Instance* instance_of(PartId part);
    /// Null for all but an enemy that has senses.
    [[nodiscard]] Watch* watch_of(const Instance& instance) {
        return watches.find_if([&](const Watch& watch) { return watch.guard == instance.part; });
    }
    /// Visits the existing instances of a role that is neither terrain nor a weaveable.
    template <class Visit>
    void for_role(Role role, Visit visit) {
        for (const std::size_t index : lively) {
            if (instances[index].exists && entity(instances[index]).role == role) {
                visit(instances[index]);
            }
        }
    }

    void knock_down(PartId enemy) override;
    bool stand_up(PartId enemy, Vec3 feet) override;
};

inline bool is_lively(Role role) {
    return role != Role::terrain && role != Role::weaveable && role != Role::collectible;
}

inline bool is_in_zone(const Box& zone, const Pose& frame, Vec3 point) {
    const Vec3 local = inverse(frame) * point;
    return nearest_in(zone, local) == local;
}

/// How many part ids an entity takes.
inline std::uint32_t part_count(const Entity& entity) {
    return entity.role == Role::enemy ? static_cast<std::uint32_t>(entity.rig->limbs.size()) : 1;
}

}  // namespace spinneret
