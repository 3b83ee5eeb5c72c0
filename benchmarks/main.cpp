// Usage: spinneret_bench OUT.json [KEY...], from the checkout. It exits with 1 if a goal is missed, and 2 on an error.
#include <algorithm>
#include <cstdio>

#include "assets/json_output.hpp"
#include "assets/output_file.hpp"
#include "bench.hpp"

namespace spinneret::bench {
namespace {

struct Case {
    const char* key;
    Times (*run)();
    double goal;
};

constexpr std::array<Case, 12> cases{{{"overhead", overhead, 0.02},
                                      {"clusters", clusters, 0.01},
                                      {"clusters_borrowed", clusters_borrowed, 0.1},
                                      {"breaking", breaking, 0.03},
                                      {"contraptions", contraptions, 0.2},
                                      {"line", line, 0.05},
                                      {"web_settling", web_settling, 0.05},
                                      {"web_locked", web_locked, 0.01},
                                      {"snap_search", snap_search, 0.5},
                                      {"snapshot", snapshot, 0.3},
                                      {"rollback", rollback, 1.05},
                                      {"start_scaling", start_scaling, 12}}};

/// Whether every goal was met.
bool run(const char* output, std::vector<std::string_view> keys) {
    std::ranges::replace(keys, std::string_view("followers"), std::string_view("clusters_borrowed"));
    for (const std::string_view key : keys) {
        if (key != "worst" && key != "scaling" && key != "bundles" && std::ranges::count(cases, key, &Case::key) == 0) {
            throw std::runtime_error("there is no case '" + std::string(key) + "'; docs/performance.md lists them");
        }
    }
    const auto is_wanted = [&](std::string_view key) { return keys.empty() || std::ranges::count(keys, key) > 0; };
    Json json;
    bool all_met = true;
    std::printf("%-18s %12s %14s %9s %7s\n", "case", "ours, us", "baseline, us", "ratio", "goal");
    for (const Case& each : cases) {
        if (is_wanted(each.key)) {
            const Times times = each.run();
            const double ratio = times.ours / times.baseline;
            const bool met = ratio > 0 && ratio <= each.goal;
            std::printf("%-18s %12.1f %14.1f %9.4f %7.2f%s\n", each.key, times.ours * 1e6, times.baseline * 1e6, ratio,
                        each.goal, met ? "" : "  missed");
            json[each.key] = ratio;
            all_met = all_met && met;
        }
    }
    if (!json.empty()) {
        write_file_atomically(output, json.dump(2) + "\n");
    }
    is_wanted("worst") ? print_worst_ticks() : void();
    is_wanted("scaling") ? print_scaling() : void();
    is_wanted("bundles") ? print_bundles() : void();
    return all_met;
}

}  // namespace
}  // namespace spinneret::bench

int main(int count, char** words) {
    try {
        spinneret::bench::require(count >= 2, "the first argument names the output file");
        return spinneret::bench::run(words[1], {words + 2, words + count}) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "spinneret_bench: %s\n", error.what());
        return 2;
    }
}
