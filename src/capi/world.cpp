// Our own world behind the C API.
#include "spinneret/world.hpp"

#include "capi/handles.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

constexpr uint32_t most_threads = 64;

/// Shared by the world's handle and those on its mechanics and its physics.
struct Level final : MechanicsSource, PhysicsSource {
    [[nodiscard]] const Mechanics& view() const override { return world->mechanics(); }
    Mechanics& edit() override { refuse("mechanics", "belong to a world, which alone changes them"); }
    [[nodiscard]] const Queries& queries() const override { return world->queries(); }
    void lend(MechanicsDef& /*def*/) override { refuse("physics", "belongs to a world, which has its own mechanics"); }

    std::unique_ptr<World> world;
    std::vector<std::string> warnings;
};

std::filesystem::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

void write_text(const std::string& source, char* text, uint32_t capacity, uint32_t* count) {
    const std::span<char> room = room_for(source.size() + 1, text, capacity, count);
    std::copy_n(source.c_str(), room.size(), room.begin());
}

}  // namespace

struct SpnWorld : Handle<Kind::world> {
    std::shared_ptr<Level> level;
};

SpnStatus spn_world_load(const SpnWorldDef* def, SpnWorld** world) {
    return create(__func__, world, [&](SpnWorld& made) {
        const SpnWorldDef given = read_sized(def, "def");
        if (given.threads > most_threads) {
            refuse("threads", "is more than " + std::to_string(most_threads));
        }
        World::Loaded loaded =
            World::load({.scene = path_of(text_of(given.scene, "scene")),
                         .backend = SPINNERET_BACKEND(),
                         .tuning = path_of(given.tuning != nullptr ? given.tuning : ""),
                         .threads = static_cast<int>(or_default(given.threads, 1U)),
                         .saved_game = path_of(given.saved_game != nullptr ? given.saved_game : "")});
        if (!loaded.world) {
            fail(SPN_BAD_FILE, loaded.error);
        }
        made.level = std::make_shared<Level>();
        made.level->intents.resize(loaded.world->player_count());
        made.level->world = std::move(loaded.world);
        made.level->warnings = std::move(loaded.warnings);
    });
}

SpnStatus spn_world_destroy(SpnWorld* world) { return destroy(__func__, world); }

SpnStatus spn_world_mechanics(SpnWorld* world, SpnMechanics** mechanics) {
    return create(__func__, mechanics, [&](SpnMechanics& made) { made.source = open(world, "world").level; });
}

SpnStatus spn_world_physics(SpnWorld* world, SpnPhysics** physics) {
    return create(__func__, physics, [&](SpnPhysics& made) { made.source = open(world, "world").level; });
}

SpnStatus spn_world_step(SpnWorld* world) {
    return guarded(__func__, [&] {
        Level& level = *open(world, "world").level;
        level.events = {};
        level.world->step(level.intents);
        level.events = level.world->events();
        level.forget_intents();
    });
}

SpnStatus spn_world_status(const SpnWorld* world, SpnWorldStatus* status) {
    return guarded(__func__, [&] {
        const Level& level = *open(world, "world").level;
        write_sized(status, "status",
                    {0, level.world->tick(), static_cast<uint32_t>(level.world->player_count()),
                     static_cast<uint32_t>(level.warnings.size())});
    });
}

SpnStatus spn_world_warning(const SpnWorld* world, uint32_t index, char* text, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const std::vector<std::string>& warnings = open(world, "world").level->warnings;
        check_index(index, warnings.size());
        write_text(warnings[index], text, capacity, count);
    });
}

SpnStatus spn_world_name(const SpnWorld* world, SpnPart part, char* text, uint32_t capacity, uint32_t* count) {
    return guarded(__func__,
                   [&] { write_text(open(world, "world").level->world->name({part}), text, capacity, count); });
}

SpnStatus spn_world_part(const SpnWorld* world, const char* entity, SpnPart* part) {
    return guarded(__func__, [&] {
        need(part, "part") = open(world, "world").level->world->part(text_of(entity, "entity")).value;
    });
}

SpnStatus spn_world_pose(const SpnWorld* world, const char* entity, SpnPose* pose) {
    return guarded(__func__, [&] {
        const std::optional<Pose> found = open(world, "world").level->world->pose(text_of(entity, "entity"));
        if (!found) {
            fail(SPN_UNKNOWN, "nothing in the world is called '" + std::string(entity) + "'");
        }
        need(pose, "pose") = to_c(*found);
    });
}

SpnStatus spn_world_save(const SpnWorld* world, void* bytes, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] { save_snapshot(*open(world, "world").level->world, bytes, capacity, count); });
}

SpnStatus spn_world_restore(SpnWorld* world, const void* bytes, uint32_t count) {
    return guarded(__func__, [&] {
        Level& level = *open(world, "world").level;
        if (level.world->restore(bytes_of(bytes, count)) != Status::ok) {
            refuse("the snapshot", "is cut short or damaged, or is not of a world with this level");
        }
        level.events = {};
        level.forget_intents();
    });
}

SpnStatus spn_world_hash(const SpnWorld* world, uint64_t* hash) {
    return guarded(__func__, [&] { need(hash, "hash") = open(world, "world").level->world->hash(); });
}

SpnStatus spn_world_save_game(const SpnWorld* world, const char* path) {
    return guarded(__func__, [&] {
        const World& own = *open(world, "world").level->world;
        if (const std::string cause = own.save_game(path_of(text_of(path, "path"))); !cause.empty()) {
            fail(SPN_BAD_FILE, cause);
        }
    });
}
