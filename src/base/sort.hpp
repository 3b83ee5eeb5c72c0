// Sorting by a key. The standard library's sorts take some kilobytes for each use, which a build for size cannot spare.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace spinneret {

#ifdef __OPTIMIZE_SIZE__
inline constexpr bool built_for_size = true;
#else
inline constexpr bool built_for_size = false;
#endif

/// With a gap of 1 it is an insertion sort, which is stable.
template <class Item, class Key>
void shell_sort(std::span<Item> items, Key key, std::size_t gap) {
    for (; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (std::size_t next = gap; next < items.size(); ++next) {
            for (std::size_t i = next; i >= gap && std::invoke(key, items[i]) < std::invoke(key, items[i - gap]);
                 i -= gap) {
                std::swap(items[i], items[i - gap]);
            }
        }
    }
}

template <class Range, class Key = std::identity>
void sort_by(Range&& items, Key key = {}) {
    if constexpr (built_for_size) {
        const std::span all(items.begin(), items.end());
        shell_sort(all, key, all.size() / 2);
    } else if (!std::ranges::is_sorted(items, {}, key)) {
        std::ranges::sort(items, {}, key);
    }
}

/// For short lists.
template <class Range, class Key>
void stable_sort_by(Range& items, Key key) {
    shell_sort(std::span(items.begin(), items.end()), key, 1);
}

/// Visits each run of items that follow each other and have the same key, as a span.
template <class Range, class Key, class Visit>
void for_runs(Range& items, Key key, Visit visit) {
    for (auto first = items.begin(), end = first; first != items.end(); first = end) {
        end = std::find_if(first, items.end(),
                           [&](const auto& item) { return std::invoke(key, item) != std::invoke(key, *first); });
        visit(std::span(first, end));
    }
}

}  // namespace spinneret
