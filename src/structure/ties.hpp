// The one pool from which every mechanic takes its ties, so that no two ask the back end for the same slot.
#pragma once

#include "base/table.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

using TieId = Id<struct TieTag>;

inline constexpr std::size_t ties_per_web = 32;

class TiePool {
public:
    TiePool(Links* links, std::size_t capacity) : links_(links), slots_(links != nullptr ? capacity : 0) {}

    /// Null if the pool is full, or the back end has no ties.
    TieId add(const Tie& tie) {
        Tie* slot = slots_.find_if([](const Tie& other) { return !other.a.part; });
        slot = slot != nullptr ? &(*slot = tie) : slots_.push(tie);
        if (slot == nullptr) {
            return {};
        }
        const auto index = static_cast<std::uint32_t>(slot - slots_.begin());
        links_->tie(index, tie);
        return {index + 1};
    }

    void remove(TieId id) {
        if (!has(id)) {
            return;
        }
        links_->untie(id.value - 1);
        slots_[id.value - 1] = {};
        while (!slots_.empty() && !slots_[slots_.size() - 1].a.part) {
            slots_.resize(slots_.size() - 1);
        }
    }

    [[nodiscard]] const Tie& operator[](TieId id) const { return slots_[id.value - 1]; }
    [[nodiscard]] bool has(TieId id) const { return id && id.value <= slots_.size() && (*this)[id].a.part; }
    /// The free ones among them have no parts.
    [[nodiscard]] std::span<const Tie> slots() const { return slots_; }

    template <class Archive>
    void archive(Archive& archive) {
        slots_.archive(archive);
    }

private:
    Links* links_;
    Table<Tie> slots_;
};

}  // namespace spinneret
