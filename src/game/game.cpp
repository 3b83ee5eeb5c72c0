#include "game/game.hpp"

#include <chrono>

#include "assets/input_error.hpp"
#include "game/characters.hpp"
#include "game/fingerprint.hpp"
#include "game/getting_up.hpp"
#include "game/goals.hpp"
#include "game/guards.hpp"
#include "game/hazards.hpp"
#include "game/instances.hpp"
#include "game/make_room.hpp"
#include "game/movers.hpp"
#include "game/senses.hpp"
#include "game/takedown_clip.hpp"
#include "game/wires.hpp"

namespace spinneret {
namespace {

class Stopwatch final : public Profiler {
public:
    explicit Stopwatch(Costs& costs) : costs_(costs = {}) {}

    void begin(Section /*section*/) override { start_ = Clock::now(); }
    void end(Section section) override {
        const std::array<double*, 4> sums{&costs_.weave, &costs_.claw, &costs_.web, &costs_.takedown};
        *sums[static_cast<std::size_t>(section)] += elapsed();
    }
    template <class Work>
    void measure(double& sum, Work work) {
        start_ = Clock::now();
        work();
        sum += elapsed();
    }

private:
    using Clock = std::chrono::steady_clock;
    [[nodiscard]] double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    Costs& costs_;
    Clock::time_point start_;
};

template <class Visit>
void for_standing(GameState& game, Visit visit) {
    for (const std::size_t index : game.lively) {
        Instance& instance = game.instances[index];
        if (instance.exists && !instance.ragdoll && is_character(game.entity(instance).role)) {
            visit(instance);
        }
    }
}

/// Those of the scene, and those that its script spawns.
std::uint32_t dynamic_bodies(const Scene& scene) {
    std::uint32_t count = 0;
    for (const Entity& entity : scene.entities) {
        count += entity.role != Role::terrain ? part_count(entity) : 0;
    }
    for (const ScriptLine& line : scene.script) {
        for (const Action& action : line.actions) {
            count += action.kind == Action::Kind::spawn ? part_count(scene.entities[action.entity]) : 0;
        }
    }
    return std::min(count, SimulationDef{}.max_parts);
}

std::uint32_t lines_in(const Scene& scene) {
    const auto is_line = [](const JointDef& joint) { return joint.settings.kind == JointKind::line; };
    auto count = std::ranges::count_if(scene.joints, is_line, &SceneJoint::def);
    for (const Build& build : scene.builds) {
        count += std::ranges::count_if(build.blueprint.joints, is_line);
    }
    return static_cast<std::uint32_t>(count);
}

/// What a snapshot needs of the game that it is restored into.
struct Header {
    std::uint64_t fingerprint = 0, definitions = 0, engine = 0;
};

std::uint64_t engine_of(const GameState& game) { return checksum(std::as_bytes(std::span(game.simulation->name()))); }

template <class Archive>
void archive_rules(GameState& game, Archive& archive) {
    archive.value(game.tick);
    archive.value(game.next_part);
    game.instances.archive(archive);
    // A level without guards keeps the hashes that its recordings have.
    if constexpr (std::is_same_v<Archive, Hasher>) {
        archive.values(std::span(game.watches.begin(), game.watches.end()));
    } else {
        game.watches.archive(archive);
        archive.value(game.environment);
    }
}

Environment environment_of(const WorldTuning& world) { return {world.gravity, world.damping, world.rolling_damping}; }

/// What sleeps must feel a new gravity too.
void follow_tuning(GameState& game) {
    if (const Environment wanted = environment_of(game.tuning.world); wanted != game.environment) {
        game.simulation->set_environment(game.environment = wanted);
        for (PartId part{1}; part.value < game.next_part; ++part.value) {
            if (const BodyState body = game.simulation->bodies().body(part); body.mass > 0) {
                game.simulation->bodies().set_velocity(part, body.velocity, body.spin);
            }
        }
    }
}

}  // namespace

GameState::GameState(std::shared_ptr<const Scene> level, const GameOptions& options)
    : scene(std::move(level)),
      tuning(scene->tuning),
      simulation(options.backend(
          {.threads = options.threads, .tick_seconds = tick_seconds, .dynamic_bodies = dynamic_bodies(*scene)})),

      fingerprint(fingerprint_of(*scene)),
      instances(SimulationDef{}.max_parts),
      watches(Limits{}.characters),
      environment(environment_of(tuning.world)),
      found(instances.capacity()) {
    simulation->set_environment(environment);
    Limits limits{.parts = SimulationDef{}.max_parts, .links = 2 * SimulationDef{}.max_parts};
    limits.webs = std::max(limits.webs, static_cast<std::uint32_t>(clamped(scene->tuning).web.capacity));
    limits.lines += lines_in(*scene);
    mechanics = Mechanics::create({.queries = &simulation->queries(),
                                   .bodies = &simulation->bodies(),
                                   .links = &simulation->links(),
                                   .ragdolls = this,
                                   .tick_seconds = tick_seconds,
                                   .tuning = scene->tuning,
                                   .limits = limits,
                                   .takedowns = takedown_moves});
    events.reserve(256);
}

Instance* GameState::instance_of(PartId part) {
    Instance* after = std::ranges::upper_bound(instances, part, {}, &Instance::part);
    return part && part.value < next_part ? after - 1 : nullptr;
}

void GameState::knock_down(PartId enemy) {
    if (Instance& instance = *instance_of(enemy); !instance.ragdoll) {
        instance.ragdoll = true;
        simulation->remove_character(instance.part);
        simulation->make_ragdoll(instance.part);
    }
}

bool GameState::stand_up(PartId enemy, Vec3 feet) {
    start_getting_up(*this, *instance_of(enemy), feet);
    return true;
}

Game::Game(std::shared_ptr<const Scene> scene, const GameOptions& options)
    : state_(std::make_unique<GameState>(std::move(scene), options)) {
    populate(*state_, *state_->scene, {});
    state_->simulation->finish_loading();
    if (!options.saved_game.empty()) {
        load_game(options.saved_game);
    }
}

Game::~Game() = default;

void Game::step(std::span<const Intent> intents, std::span<const Action> actions) {
    GameState& game = *state_;
    Stopwatch stopwatch(game.costs);
    game.mechanics->set_profiler(&stopwatch);
    game.events.clear();
    ++game.tick;
    follow_tuning(game);
    for (const Action& action : actions) {
        apply(game, action);
    }
    decide_guards(game);
    if (!actions.empty() || std::ranges::count(game.events, EventType::player_caught, &Event::type) > 0) {
        free_players(game);
    }
    for_standing(game, [&](const Instance& instance) { describe_character(game, instance); });
    follow_wires(game);
    game.mechanics->before_physics(intents);
    move_platforms_and_doors(game);
    stopwatch.measure(game.costs.characters, [&] {
        for_standing(game, [&](Instance& instance) { move_character(game, instance, intents); });
    });
    note_flying_props(game);
    stopwatch.measure(game.costs.physics, [&] {
        if (!game.simulation->step()) {
            game.events.push_back({EventType::physics_overflowed, Reason::over_capacity});
        }
    });
    alarm_guards_by_crashes(game);
    weigh_plates(game);
    apply_hazards(game);
    apply_goals(game);
    if (std::ranges::count(game.events, EventType::player_respawned, &Event::type) > 0) {
        free_players(game);
    }
    for_standing(game, [&](const Instance& instance) { describe_character(game, instance); });
    const std::span<const Event> events = game.mechanics->after_physics();
    game.events.insert(game.events.end(), events.begin(), events.end());
    alarm_guards_by_events(game);
    game.mechanics->set_profiler(nullptr);
}

std::size_t Game::add(const Scene& fragment, Vec3 offset) {
    if (std::ranges::count(fragment.entities, Role::player, &Entity::role) > 0) {
        throw InputError(fragment.file, "", "players cannot be added to a running game");
    }
    return populate(*state_, state_->fragments.emplace_back(fragment), offset);
}

std::size_t Game::save(std::span<std::byte> buffer) const {
    GameState& game = *state_;
    // The mechanics' snapshot has a seal of its own, and follows the game's.
    const std::size_t size = write_sealed(buffer, [&](SnapshotWriter& out) {
        const Header header{game.fingerprint, game.definitions.size(), engine_of(game)};
        out.value(header);
        archive_rules(game, out);
        game.simulation->save(out);
    });
    return size + game.mechanics->save(buffer.subspan(std::min(size, buffer.size())));
}

void Game::save(std::vector<std::byte>& buffer) const {
    const std::size_t size = save(std::span(buffer));
    if (size > buffer.size()) {
        buffer.resize(size);
        std::ignore = save(std::span(buffer));
    }
    buffer.resize(size);
}

bool Game::restore(std::span<const std::byte> snapshot) {
    GameState& game = *state_;
    SnapshotReader in = read_sealed(snapshot);
    const std::size_t size = sizeof(Seal) + in.rest().size();
    Header header;
    in.value(header);
    if (in.failed() || header.fingerprint != game.fingerprint || header.definitions > game.definitions.size() ||
        header.engine != engine_of(game) || read_sealed(snapshot.subspan(size)).failed()) {
        return false;
    }
    archive_rules(game, in);
    game.simulation->set_environment(game.environment);
    game.events.clear();
    game.lively.clear();
    for (std::size_t index = 0; index < game.instances.size(); ++index) {
        if (is_lively(game.entity(game.instances[index]).role)) {
            game.lively.push_back(index);
        }
    }
    // The bodies come first, since the mechanics refuse parts that they have never seen.
    return game.simulation->restore(in) && game.mechanics->restore(snapshot.subspan(size)) == Status::ok;
}

std::uint64_t Game::hash() const {
    GameState& game = *state_;
    Hasher hasher;
    hasher.mix(game.mechanics->hash());
    archive_rules(game, hasher);
    for (const Instance& instance : game.instances) {
        const Entity& entity = game.entity(instance);
        for (std::uint32_t i = 0; instance.exists && i < part_count(entity); ++i) {
            const BodyState body = game.simulation->bodies().body({instance.part.value + i});
            const Pose pose = game.pose({instance.part.value + i});
            hasher.value(pose);
            hasher.value(body.velocity);
            hasher.value(body.spin);
        }
        if (is_character(entity.role)) {
            const CharacterPose pose = game.simulation->character(instance.part);
            hasher.value(pose);
        }
    }
    return hasher.result();
}

EntityStatus Game::entity(std::size_t entity) const {
    GameState& game = *state_;
    const Instance& instance = game.instances[entity];
    const Role role = game.entity(instance).role;
    const bool exists = instance.exists && (role != Role::pickup || game.mechanics->pickup_available(instance.part));
    const bool standing = instance.exists && is_character(role) && !instance.ragdoll;
    const Watch* watch = role == Role::enemy ? game.watch_of(instance) : nullptr;
    const bool is_watching = watch != nullptr && is_on_duty(game, instance);
    return {exists,
            instance.part,
            standing ? root_of(game, instance) : queries().pose(instance.part).value_or(instance.home),
            instance.animation,
            instance.ragdoll,
            instance.active,
            instance.filled,
            standing && role == Role::enemy ? game.mechanics->control(instance.part).getting_up : 0,
            is_watching ? watch->alert : Alert::calm,
            is_watching ? watch->suspicion : 0};
}

std::string Game::name(std::size_t entity) const {
    const bool added = entity >= state_->scene->entities.size();
    return added ? definition(entity).name + "#" + std::to_string(entity) : definition(entity).name;
}

std::optional<std::size_t> Game::entity_of(PartId part) const {
    const Instance* instance = state_->instance_of(part);
    return instance != nullptr ? std::optional<std::size_t>(instance - state_->instances.begin()) : std::nullopt;
}

std::optional<std::size_t> Game::find(std::string_view name) const {
    for (std::size_t entity = 0; entity < entity_count(); ++entity) {
        if (name.starts_with(definition(entity).name) && this->name(entity) == name) {
            return entity;
        }
    }
    return std::nullopt;
}

std::uint32_t Game::tick() const { return state_->tick; }
std::span<const Event> Game::events() const { return state_->events; }
std::uint64_t Game::fingerprint() const { return state_->fingerprint; }
const GameTuning& Game::tuning() const { return state_->tuning; }
void Game::set_tuning(const GameTuning& tuning) { state_->mechanics->set_tuning(state_->tuning = tuning); }
const Costs& Game::costs() const { return state_->costs; }
const Scene& Game::scene() const { return *state_->scene; }
const Mechanics& Game::mechanics() const { return *state_->mechanics; }
const Queries& Game::queries() const { return state_->simulation->queries(); }
const Bodies& Game::bodies() const { return state_->simulation->bodies(); }
std::string_view Game::physics() const { return state_->simulation->name(); }
bool Game::is_exact() const { return state_->simulation->is_exact(); }
std::size_t Game::entity_count() const { return state_->instances.size(); }
const Entity& Game::definition(std::size_t entity) const { return state_->entity(state_->instances[entity]); }
std::span<const std::size_t> Game::players() const { return state_->players; }

}  // namespace spinneret
