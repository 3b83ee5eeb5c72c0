#include "bench.hpp"

namespace spinneret::bench {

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

Spread spread_of(const std::function<std::vector<double>()>& play) {
    std::vector<double> ticks = play();
    for (int round = 0; round < 4; ++round) {
        std::ranges::transform(ticks, play(), ticks.begin(), [](double a, double b) { return std::min(a, b); });
    }
    std::ranges::sort(ticks);
    return {ticks[ticks.size() / 2], ticks.back()};
}

std::size_t Block::add_to(Scene& scene, Vec3 corner, float strength) const {
    const std::size_t first = scene.entities.size();
    std::string cubes;
    for (int i = 0; i < count(); ++i) {
        cubes += entity(cube, corner + place(i));
        if (i > 0) {
            scene.links.emplace_back(first + parent(i), first + i);
        }
        if (i > 0 && strength > 0) {
            const Vec3 between = corner + lerp(place(i), place(parent(i)), 0.5f);
            scene.joints.push_back({first + parent(i), first + i, {{.strength = strength}, between}});
        }
    }
    std::ranges::move(scene_of(cubes).entities, std::back_inserter(scene.entities));
    return first;
}

void add_clusters(Scene& scene, float strength) {
    constexpr Block field{8, 4, 1};
    for (int cluster = 0; cluster < field.count(); ++cluster) {
        cluster_block.add_to(scene, field.place(cluster) * 6, strength);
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
