#include <algorithm>
#include <exception>

#include "game/world_impl.hpp"

namespace spinneret {

World::Loaded World::load(const WorldDef& def) {
    Loaded loaded;
    if (def.backend == nullptr) {
        loaded.error = "WorldDef::backend is not set; jolt_backend() gives one";
        return loaded;
    }
    try {
        const auto scene = std::make_shared<const Scene>(load_scene(def.scene, def.tuning));
        loaded.warnings = scene->warnings;
        loaded.world.reset(new World(
            std::make_unique<Impl>(scene, GameOptions{def.backend, std::max(def.threads, 1), def.saved_game})));
    } catch (const std::exception& error) {
        loaded.error = error.what();
    }
    return loaded;
}

World::World(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

World::~World() = default;

void World::step(std::span<const Intent> intents) {
    impl_->intents.assign(intents.begin(), intents.end());
    impl_->intents.resize(player_count());
    impl_->game.step(impl_->intents);
}

std::uint32_t World::tick() const { return impl_->game.tick(); }

std::span<const Event> World::events() const { return impl_->game.events(); }

std::size_t World::player_count() const { return impl_->game.players().size(); }

std::optional<Pose> World::pose(std::string_view entity) const {
    const std::optional<std::size_t> index = impl_->game.find(entity);
    const EntityStatus status = index ? impl_->game.entity(*index) : EntityStatus{};
    return status.exists ? std::optional(status.pose) : std::nullopt;
}

std::string World::name(PartId part) const {
    const std::optional<std::size_t> index = impl_->game.entity_of(part);
    return index ? impl_->game.name(*index) : std::string{};
}

PartId World::part(std::string_view entity) const {
    const std::optional<std::size_t> index = impl_->game.find(entity);
    return index ? impl_->game.entity(*index).part : PartId{};
}

const Mechanics& World::mechanics() const { return impl_->game.mechanics(); }

const Queries& World::queries() const { return impl_->game.queries(); }

std::size_t World::save(std::span<std::byte> buffer) const { return impl_->game.save(buffer); }

Status World::restore(std::span<const std::byte> snapshot) {
    return impl_->game.restore(snapshot) ? Status::ok : Status::invalid;
}

std::uint64_t World::hash() const { return impl_->game.hash(); }

std::string World::save_game(const std::filesystem::path& file) const {
    try {
        impl_->game.save_game(file);
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

}  // namespace spinneret
