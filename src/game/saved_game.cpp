// A whole level as a saved game: each entity's state, and then the mechanics' own saved game.
#include <charconv>

#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/output_file.hpp"
#include "base/save_file.hpp"
#include "game/characters.hpp"
#include "game/instances.hpp"

namespace spinneret {
namespace {

constexpr std::string_view tag = "Spinneret saved game\n";
constexpr std::uint32_t version = 3;
constexpr std::size_t largest_file = 64U << 20U;

struct SavedBody {
    Pose pose;
    Vec3 velocity, spin;
};

struct SavedEntity {
    Instance instance;
    Vec3 feet;  ///< Of a character that stands.
    std::vector<SavedBody> bodies;
    std::uint32_t alert = 0;  ///< This and the next two are of a guard that has senses.
    Vec3 spot, post;
};

struct SavedLevel {
    std::array<std::uint32_t, 2> fingerprint{};
    std::string name;  ///< Of the level's file, for messages.
    std::vector<SavedEntity> entities;
    std::string mechanics;
};

/// A change here needs a new version, and must still read the old ones.
void transfer(SaveFile& file, SavedLevel& level) {
    file(level.fingerprint[0], level.fingerprint[1], level.name);
    file.list(level.entities, [&](SavedEntity& entity) {
        Instance& own = entity.instance;
        file(own.definition, own.exists, own.ragdoll, own.active, own.filled, own.clock, own.home, own.respawn);
        file(own.velocity, own.facing, own.drift, own.leaping, entity.feet);
        file.version() >= 2 ? file(own.flung) : void();
        file.version() >= 3 ? file(entity.alert, entity.spot, entity.post) : void();
        file.require(entity.alert <= static_cast<std::uint32_t>(Alert::returning));
        file.list(entity.bodies, [&](SavedBody& body) { file(body.pose, body.velocity, body.spin); });
    });
    file(level.mechanics);
}

/// "12.3" is limb 3 of entity 12.
class EntityNames final : public PartNames {
public:
    explicit EntityNames(GameState& game) : game_(game) {}

    [[nodiscard]] std::string name(PartId part) const override {
        const Instance* instance = game_.instance_of(part);
        return instance == nullptr ? ""
                                   : std::to_string(instance - game_.instances.begin()) + "." +
                                         std::to_string(part.value - instance->part.value);
    }
    [[nodiscard]] PartId find(std::string_view name) const override {
        std::uint32_t entity = ~0U, limb = ~0U;
        const char* end = name.data() + name.size();
        const char* dot = std::from_chars(name.data(), end, entity).ptr;
        std::from_chars(std::min(dot + 1, end), end, limb);
        const bool known = entity < game_.instances.size() && limb < part_count(game_.entity(game_.instances[entity]));
        return known ? PartId{game_.instances[entity].part.value + limb} : PartId{};
    }

private:
    GameState& game_;
};

bool stands(const GameState& game, const Instance& instance) {
    return instance.exists && !instance.ragdoll && is_character(game.entity(instance).role);
}

SavedEntity take(GameState& game, const Instance& instance) {
    SavedEntity entity{instance, stands(game, instance) ? game.simulation->character(instance.part).feet : Vec3{}};
    for (std::uint32_t i = 0; instance.exists && i < part_count(game.entity(instance)); ++i) {
        const PartId part{instance.part.value + i};
        if (const std::optional<Pose> pose = game.simulation->queries().pose(part)) {
            const BodyState body = game.simulation->bodies().body(part);
            entity.bodies.push_back({*pose, body.velocity, body.spin});
        }
    }
    if (const Watch* watch = game.watch_of(instance)) {
        entity.alert = static_cast<std::uint32_t>(watch->alert);
        entity.spot = watch->spot;
        entity.post = watch->post;
    }
    return entity;
}

/// Brings the entity into being or takes it away. False if the level cannot have it.
bool revive(GameState& game, std::size_t index, const SavedEntity& entity) {
    const Instance& saved = entity.instance;
    if (index == game.instances.size() && saved.definition < game.scene->entities.size()) {
        apply(game, {Action::Kind::spawn, saved.definition, saved.home.position});
    }
    if (index >= game.instances.size() || game.instances[index].definition != saved.definition) {
        return false;
    }
    Instance& instance = game.instances[index];
    const Entity& made_from = game.entity(instance);
    if (entity.bodies.size() > part_count(made_from) || (saved.ragdoll && made_from.role != Role::enemy)) {
        return false;
    }
    if (!saved.exists) {
        despawn(game, instance);
    } else if (made_from.role == Role::pickup && saved.home.position != instance.home.position) {
        apply(game, {Action::Kind::teleport, static_cast<std::uint32_t>(index), saved.home.position});
    } else if (saved.ragdoll && instance.exists) {
        game.knock_down(instance.part);
    }
    instance = {saved.definition, instance.part,
                instance.player,  saved.exists && instance.exists,
                saved.ragdoll,    saved.active,
                saved.filled,     saved.clock,
                saved.home,       saved.respawn,
                saved.velocity,   saved.facing,
                saved.drift,      {},
                saved.leaping,    0,
                saved.flung};
    return true;
}

void place(GameState& game, const Instance& instance, const SavedEntity& entity) {
    if (Watch* watch = game.watch_of(instance)) {
        *watch = {.guard = instance.part,
                  .alert = static_cast<Alert>(entity.alert),
                  .spot = entity.spot,
                  .post = entity.post};
    }
    for (std::uint32_t i = 0; i < entity.bodies.size(); ++i) {
        const PartId part{instance.part.value + i};
        game.simulation->bodies().set_pose(part, entity.bodies[i].pose);
        game.simulation->bodies().set_velocity(part, entity.bodies[i].velocity, entity.bodies[i].spin);
    }
}

}  // namespace

void Game::save_game(const std::filesystem::path& file) const {
    GameState& game = *state_;
    if (!game.fragments.empty()) {
        throw InputError(file, "", "the game cannot be saved: things have been added that are not in its level");
    }
    SavedLevel level{std::bit_cast<std::array<std::uint32_t, 2>>(game.fingerprint),
                     game.scene->file.filename().string()};
    for (const Instance& instance : game.instances) {
        level.entities.push_back(take(game, instance));
    }
    std::vector<std::byte> bytes;
    SaveFile out(tag, version);
    const std::string problem = game.mechanics->save_game(EntityNames(game), bytes);
    out.require(problem.empty(), problem);
    level.mechanics.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    transfer(out, level);
    if (!out.problem().empty()) {
        throw InputError(file, "", "the game cannot be saved: " + out.problem());
    }
    bytes = out.finish();
    write_file_atomically(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void Game::load_game(const std::filesystem::path& file) {
    GameState& game = *state_;
    const std::string bytes = read_file(file, largest_file);
    SaveFile in(tag, version, std::as_bytes(std::span(bytes)));
    SavedLevel level;
    transfer(in, level);
    in.require(std::bit_cast<std::uint64_t>(level.fingerprint) == game.fingerprint,
               "it was saved in " + level.name + ", which is another level or has changed since");
    in.require(level.entities.size() >= game.instances.size());
    for (std::size_t i = 0; i < level.entities.size() && in.problem().empty(); ++i) {
        in.require(revive(game, i, level.entities[i]));
    }
    if (in.problem().empty()) {
        const std::string problem =
            game.mechanics->load_game(EntityNames(game), std::as_bytes(std::span(level.mechanics)));
        in.require(problem.empty(), problem);
    }
    if (!in.problem().empty()) {
        throw InputError(file, "", "cannot be loaded: " + in.problem());
    }
    for (std::size_t i = 0; i < level.entities.size(); ++i) {
        place(game, game.instances[i], level.entities[i]);
    }
    // Last, so that each finds the ground that it stood on.
    for (std::size_t i = 0; i < level.entities.size(); ++i) {
        if (const Instance& instance = game.instances[i]; stands(game, instance)) {
            game.simulation->place_character(instance.part, level.entities[i].feet);
            describe_character(game, instance);
        }
    }
}

}  // namespace spinneret
