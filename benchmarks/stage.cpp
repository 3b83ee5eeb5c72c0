#include "stage.hpp"

namespace spinneret::bench {

namespace {

JoltSimulation* latest = nullptr;

template <Stage::World world>
std::unique_ptr<Simulation> backend(const SimulationDef& def) {
    std::unique_ptr<Simulation> made = jolt_backend()(def);
    latest = static_cast<JoltSimulation*>(made.get());
    if (world == Stage::World::hosts) {
        latest->adapter().borrowed = true;
        latest->system().SetContactListener(nullptr);
    }
    return made;
}

}  // namespace

Stage::Stage(const Scene& scene, World world)
    : game(std::make_unique<Game>(std::make_shared<const Scene>(scene),
                                  GameOptions{world == World::own ? backend<World::own> : backend<World::hosts>})),
      simulation(latest) {
    if (world == World::hosts) {
        scratch_ = std::make_unique<JPH::TempAllocatorImpl>(256 << 20);
        jobs_ = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    }
}

JPH::Body& Stage::body(std::size_t entity) const { return *simulation->adapter().find(own_body(part(entity))); }

int Stage::awake_bodies() const { return static_cast<int>(system().GetNumActiveBodies(JPH::EBodyType::RigidBody)); }

void Stage::keep_awake() const {
    JPH::PhysicsSettings settings = system().GetPhysicsSettings();
    settings.mAllowSleeping = false;
    system().SetPhysicsSettings(settings);
}

void Stage::step() const {
    require(scratch_ != nullptr
                ? system().Update(tick_seconds, 1, scratch_.get(), jobs_.get()) == JPH::EPhysicsUpdateError::None
                : simulation->step(),
            "the world has room for its contacts");
}

void Stage::tick() const {
    mechanics().before_physics({});
    step();
    mechanics().after_physics();
}

}  // namespace spinneret::bench
