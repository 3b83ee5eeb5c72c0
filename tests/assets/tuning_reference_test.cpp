// Keeps docs/tuning.md the same as the declarations in tuning.hpp and game_tuning.hpp.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "assets/game_tuning.hpp"

namespace spinneret::test {
namespace {

std::string reference() {
    std::ostringstream page;
    page << "# Tuning reference\n\n"
            "Set these in a tuning file, under a scene's `tuning` key, on the bench, or in a `Tuning`.\n"
            "The groups `world` and `camera` are the game's, and are not in a `Tuning`.\n"
            "This page is generated from their declarations: `SPINNERET_WRITE_DOCS=1 ./dev test -R TuningReference`.\n";
    page.precision(7);
    std::string_view group;
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.group != group) {
            group = tunable.group;
            page << "\n## " << group << "\n\n| Key | Default | Range | Unit | Meaning |\n|---|---|---|---|---|\n";
        }
        page << "| `" << tunable.name << "` | ";
        if (tunable.kind == Tunable::Kind::flag) {
            page << (tunable.get({}) != 0 ? "true" : "false") << " | ";
        } else {
            page << tunable.get({}) << " | " << tunable.least << " to " << tunable.most;
        }
        page << " | " << tunable.unit << " | " << tunable.meaning << " |\n";
    }
    return page.str();
}

TEST(TuningReference, IsUpToDate) {
    if (std::getenv("SPINNERET_WRITE_DOCS") != nullptr) {
        std::ofstream("docs/tuning.md") << reference();
    }
    std::ostringstream page;
    page << std::ifstream("docs/tuning.md").rdbuf();
    EXPECT_EQ(page.str(), reference());
}

}  // namespace
}  // namespace spinneret::test
