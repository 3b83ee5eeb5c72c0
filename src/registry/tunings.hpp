// The values that single actors have over the shared tuning.
#pragma once

#include "base/table.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

class Tunings {
public:
    Tunings(const Tuning& shared, std::size_t actors)
        : shared_(clamped(shared)), values_(actors * tunables().size()), merged_(actors) {}

    [[nodiscard]] const Tuning& shared() const { return shared_; }
    void set_shared(const Tuning& tuning);

    /// Valid until any tuning next changes.
    [[nodiscard]] const Tuning& of(PartId actor) const;
    Status set(PartId actor, const Tunable& tunable, std::optional<double> value);
    void forget(PartId actor);

    template <class Archive>
    void archive(Archive& archive) {
        values_.archive(archive);
        if constexpr (std::is_same_v<Archive, SnapshotReader>) {
            archive.require(merge());
        }
    }

private:
    struct Value {
        PartId actor;
        std::uint32_t tunable = 0;  ///< An index into `tunables()`.
        float value = 0;
    };
    struct Merged {
        PartId actor;
        Tuning tuning;
    };

    /// Works `merged_` out again. False if the values are out of order or out of range, or there is no room.
    bool merge();

    Tuning shared_;
    Table<Value> values_;   ///< In order of actor, and then of tunable.
    Table<Merged> merged_;  ///< In order of actor.
};

}  // namespace spinneret
