#include "bench.hpp"

#include "physics/jolt/simulation.hpp"

namespace spinneret::bench {
namespace {

JPH::PhysicsSystem* latest_system = nullptr;

std::unique_ptr<Simulation> observed_backend(const SimulationDef& def) {
    std::unique_ptr<Simulation> simulation = jolt_backend()(def);
    latest_system = &static_cast<JoltSimulation&>(*simulation).system();
    return simulation;
}

}  // namespace

Times median_of(int rounds, const std::function<Times()>& round) {
    std::vector<Times> all(rounds);
    std::ranges::generate(all, round);
    const auto median = [&](double Times::*side) {
        std::ranges::sort(all, {}, side);
        return all[all.size() / 2].*side;
    };
    return {median(&Times::ours), median(&Times::baseline)};
}

void require(bool fact, const char* claim) {
    if (!fact) {
        throw std::runtime_error(std::string("it is not so that ") + claim);
    }
}

Stage::Stage(const Scene& scene)
    : game(std::make_unique<Game>(std::make_shared<const Scene>(scene), GameOptions{observed_backend})),
      system(latest_system) {}

void Stage::keep_awake() const {
    JPH::PhysicsSettings settings = system->GetPhysicsSettings();
    settings.mAllowSleeping = false;
    system->SetPhysicsSettings(settings);
}

void Stage::wait(int ticks) const {
    for (int tick = 0; tick < ticks; ++tick) {
        game->step({});
    }
}

std::string entity(const std::string& keys, Vec3 position) {
    static int count = 0;
    return R"({"name": "e)" + std::to_string(++count) + R"(", )" + keys + R"(, "position": [)" +
           std::to_string(position.x) + "," + std::to_string(position.y) + "," + std::to_string(position.z) + "]},";
}

Scene scene_of(const std::string& entities, const std::string& more) {
    return parse_scene(R"({"entities": [)" + entities + "]" + more + "}", "bench.json");
}

}  // namespace spinneret::bench
