// Remembers where in a table an id was last found. A hint is checked before it is used, so any change to the table is
// allowed, and nothing here is state.
#pragma once

#include <bit>

#include "base/table.hpp"
#include "spinneret/ids.hpp"

namespace spinneret {

template <class Record, PartId Record::*key>
class Hints {
public:
    explicit Hints(std::size_t records) : places_(std::bit_ceil(2 * records)), mask_(places_.size() - 1) {}

    /// `search` finds the record the slow way, or returns null.
    template <class Search>
    const Record* find(const Table<Record>& table, PartId id, Search search) const {
        std::uint32_t& place = places_[id.value & mask_];
        if (place < table.size() && table[place].*key == id) {
            return &table[place];
        }
        const Record* found = search();
        place = found != nullptr ? static_cast<std::uint32_t>(found - table.begin()) : place;
        return found;
    }

private:
    mutable std::vector<std::uint32_t> places_;
    std::size_t mask_;
};

}  // namespace spinneret
