// The parts that the registry has had and has no more. A host may restore a snapshot before it makes their bodies
// again, so their ids are not foreign. This is not part of a snapshot.
#pragma once

#include <algorithm>
#include <vector>

#include "spinneret/ids.hpp"

namespace spinneret {

class PastParts {
public:
    explicit PastParts(std::size_t capacity) : ids_(capacity) {}

    /// When it is full, the oldest goes.
    void add(PartId id) { ids_[added_++ % ids_.size()] = id; }
    [[nodiscard]] bool has(PartId id) const { return std::ranges::find(ids_, id) != ids_.end(); }

private:
    std::vector<PartId> ids_;
    std::size_t added_ = 0;
};

}  // namespace spinneret
