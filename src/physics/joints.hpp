// Finds what a host's own joints attach to a part.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "spinneret/ids.hpp"

namespace spinneret {

using Joint = std::array<PartId, 2>;

/// Does what `Bodies::attached` says. `body_of` gives the dynamic body that a part moves with, or null.
template <class BodyOf>
std::size_t follow_joints(std::span<const Joint> joints, PartId part, std::span<PartId> out, BodyOf body_of) {
    std::size_t count = 0;
    const auto is_known = [&](const void* body) {
        return body == body_of(part) ||
               std::ranges::any_of(out.first(count), [&](PartId found) { return body_of(found) == body; });
    };
    for (std::size_t next = 0; next <= count; ++next) {
        const void* from = body_of(next == 0 ? part : out[next - 1]);
        for (const auto& [a, b] : joints) {
            const bool first = body_of(a) == from;
            if (!first && body_of(b) != from) {
                continue;
            }
            const PartId other = first ? b : a;
            if (body_of(other) == nullptr) {
                return 0;
            }
            if (!is_known(body_of(other)) && count < out.size()) {
                out[count++] = other;
            }
        }
    }
    return count;
}

}  // namespace spinneret
