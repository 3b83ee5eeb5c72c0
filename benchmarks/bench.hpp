// Each case is timed beside its baseline, turn and turn about, so that both meet the same machine.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>

#include "game/game.hpp"

namespace spinneret::bench {

/// Seconds.
struct Times {
    double ours = 0, baseline = 0;
};

template <class Work>
double timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median of each side over so many rounds.
Times median_of(int rounds, const std::function<Times()>& round);

/// A case that is not what it claims to be must not give a figure.
void require(bool fact, const char* claim);

/// The middle and the longest of a run of ticks, in seconds.
struct Spread {
    double median = 0, worst = 0;
};
/// Plays the same ticks several times. Each counts with its shortest time, which leaves out the machine's hiccups.
Spread spread_of(const std::function<std::vector<double>()>& play);

/// Cubes of 1 m, side by side.
struct Block {
    int wide, deep, high;

    [[nodiscard]] int count() const { return wide * deep * high; }
    [[nodiscard]] Vec3 place(int i) const {
        const std::array<int, 3> cell{i % wide, i / (wide * deep), i / wide % deep};
        return {static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2])};
    }
    /// The neighbour that a cube is linked to, which makes the block a tree.
    [[nodiscard]] int parent(int i) const {
        return i % wide > 0 ? i - 1 : i / wide % deep > 0 ? i - wide : i - wide * deep;
    }
    /// Adds it to the scene, linked, and returns the index of its first cube. A strength of 0 is none.
    std::size_t add_to(Scene& scene, Vec3 corner, float strength = 0) const;
};

/// Each cluster of `add_clusters`.
inline constexpr Block cluster_block{4, 4, 2};
/// Adds 32 of them, side by side.
void add_clusters(Scene& scene, float strength);

inline const std::string cube = R"("role": "weaveable", "box": [1, 1, 1], "mass": 20)";

/// One entity of a scene file, and a comma.
std::string entity(const std::string& keys, Vec3 position);
Scene scene_of(const std::string& entities, const std::string& more = "");

Times overhead();
Times clusters();
Times clusters_borrowed();
Times breaking();
Times contraptions();
Times line();
Times web_settling();
Times web_locked();
Times snap_search();
Times snapshot();
Times rollback();
Times start_scaling();

/// Prints the worst tick beside the median, for what happens all at once.
void print_worst_ticks();
/// Prints what ten times the props, webs and triangles cost.
void print_scaling();
/// Prints what a web's rays cost in bundles, and one by one.
void print_bundles();

}  // namespace spinneret::bench
