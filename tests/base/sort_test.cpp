#include "base/sort.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace spinneret {
namespace {

TEST(Sort, TheSmallOnesAgreeWithTheStandardLibrary) {
    for (int count = 0; count < 200; ++count) {
        std::vector<std::pair<int, int>> items;
        items.reserve(count);
        for (int i = 0; i < count; ++i) {
            items.emplace_back(i * 7919 % 31, i);
        }
        std::vector stable = items, shell = items;
        stable_sort_by(stable, &std::pair<int, int>::first);
        shell_sort(std::span(shell), std::identity{}, shell.size() / 2);
        std::ranges::sort(items);
        ASSERT_EQ(stable, items);
        ASSERT_EQ(shell, items);
    }
}

}  // namespace
}  // namespace spinneret
