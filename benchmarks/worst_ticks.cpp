// What happens all at once: a game feels its worst tick, not its median.
#include "crowd.hpp"

#include <cstdio>

namespace spinneret::bench {
namespace {

constexpr int ticks = 120;

Scene ground() {
    return scene_of(entity(R"("box": [200, 1, 200])", {0, -1, 0}),
                    R"(, "tuning": {"weave": {"max_parts": 256, "max_mass": 20000}})");
}

/// `script` is called before each tick with its number. The physics is left out.
template <class Script>
std::vector<double> play(Host& host, EventType wanted, Script script) {
    std::vector<double> times;
    for (int tick = 0; tick < ticks; ++tick) {
        host.call([&](Mechanics& mechanics) { script(mechanics, tick); });
        times.push_back(host.tick().ours());
    }
    require(host.seen.contains(wanted), "the worst tick happens");
    return times;
}

std::vector<double> combine() {
    constexpr Block half{8, 4, 4};
    Scene scene = ground();
    half.add_to(scene, {});
    const std::size_t held = half.add_to(scene, {0, 0, 4.3f});
    Host host(scene);
    return play(host, EventType::weave_combined, [&](Mechanics& mechanics, int tick) {
        tick == 0 ? mechanics.grab({}, host.stage.part(held)) : tick == 80 ? mechanics.combine({}) : Result{};
    });
}

std::vector<double> collapse() {
    Scene scene = ground();
    Block{16, 4, 4}.add_to(scene, {0, 2, 0}, 3000);
    scene.entities.push_back(scene_of(entity(R"("box": [1, 2, 6])", {7.5f, 0.5f, 1.5f})).entities[0]);
    Host host(scene);
    return play(host, EventType::link_broken, [](Mechanics& /*mechanics*/, int /*tick*/) {});
}

/// The clusters of `breaking`, which rest there, and so are judged in only one tick of eight.
std::vector<double> slide() {
    Scene scene = ground();
    add_clusters(scene, 1e5f);
    Host host(scene);
    std::vector<double> times(ticks);
    for (double& time : times) {
        for (std::size_t first = 1; first < scene.entities.size(); first += cluster_block.count()) {
            host.stage.simulation->bodies().set_velocity(host.stage.part(first), {1, 0, 0}, {});
        }
        time = host.tick().ours();
    }
    require(host.stage.game->entity(1).pose.position.x > 1 && !host.seen.contains(EventType::link_broken),
            "they slide");
    return times;
}

std::vector<double> eight_webs() {
    const auto chest = [](int guard) { return Vec3{4.0f * static_cast<float>(guard), 1.2f, 0}; };
    std::string entities = entity(R"("box": [200, 1, 200])", {0, -0.5f, 0});
    for (int guard = 0; guard < 8; ++guard) {
        entities += entity(R"("role": "enemy")", level(chest(guard)));
    }
    Host host(scene_of(entities));
    return play(host, EventType::web_locked, [&](Mechanics& mechanics, int tick) {
        for (int guard = 0; tick == 10 && guard < 8; ++guard) {
            mechanics.shoot_web({}, chest(guard), chest(guard) + Vec3{0, 0, 3});
        }
    });
}

void print(const char* what, const Spread& spread) {
    std::printf("%-44s %10.1f %10.1f\n", what, spread.median * 1e6, spread.worst * 1e6);
}

}  // namespace

void print_worst_ticks() {
    std::printf("\n%-44s %10s %10s\n", "worst, us", "median", "worst");
    print("Holding 128 parts, and combining with 128", spread_of(combine));
    print("256 parts collapsing", spread_of(collapse));
    print("32 clusters with breakable links, sliding", spread_of(slide));
    print("Eight webs shot at once", spread_of(eight_webs));
    Crowd crowd;
    for (const auto& [what, share] : {std::pair("The overhead game: the mechanics", &Spent::mechanics),
                                      std::pair("The overhead game: sheets and curves", &Spent::drawing)}) {
        print(what, spread_of([&crowd, member = share] {
                  std::vector<double> times(Crowd::routine);
                  std::ranges::generate(times, [&] { return crowd.play().*member; });
                  return times;
              }));
    }
}

}  // namespace spinneret::bench
