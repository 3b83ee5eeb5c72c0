// Usage: spinneret_bench OUT.json [KEY...], from the checkout.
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

constexpr std::array<Case, 8> cases{{{"clusters", clusters, 0.01},
                                     {"followers", followers, 0.01},
                                     {"overhead", overhead, 0.05},
                                     {"web_settling", web_settling, 0.1},
                                     {"web_locked", web_locked, 0.01},
                                     {"snap_search", snap_search, 0.02},
                                     {"snapshot", snapshot, 0.75},
                                     {"rollback", rollback, 1.25}}};

void run(const char* output, const std::vector<std::string_view>& keys) {
    for (const std::string_view key : keys) {
        if (key != "scaling" && std::ranges::count(cases, key, &Case::key) == 0) {
            throw std::runtime_error("there is no case '" + std::string(key) + "'; docs/performance.md lists them");
        }
    }
    Json json;
    std::printf("%-14s %12s %14s %9s %7s\n", "case", "ours, us", "baseline, us", "ratio", "goal");
    for (const Case& each : cases) {
        if (keys.empty() || std::ranges::count(keys, each.key) > 0) {
            const Times times = each.run();
            const double ratio = times.ours / times.baseline;
            std::printf("%-14s %12.1f %14.1f %9.4f %7.2f%s\n", each.key, times.ours * 1e6, times.baseline * 1e6, ratio,
                        each.goal, ratio > each.goal ? "  missed" : "");
            json[each.key] = ratio;
        }
    }
    if (!json.empty()) {
        write_file_atomically(output, json.dump(2) + "\n");
    }
    if (keys.empty() || std::ranges::count(keys, "scaling") > 0) {
        print_scaling();
    }
}

}  // namespace
}  // namespace spinneret::bench

int main(int count, char** words) {
    try {
        spinneret::bench::require(count >= 2, "the first argument names the output file");
        spinneret::bench::run(words[1], {words + 2, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "spinneret_bench: %s\n", error.what());
        return 2;
    }
}
