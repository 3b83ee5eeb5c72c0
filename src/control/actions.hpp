// A mechanic's state for each actor that is using it.
#pragma once

#include "registry/registry.hpp"

namespace spinneret {

/// `T` has an `ActorId actor` and says whether it is `active()`. An action ends by becoming inactive, so one can end
/// while the table is being walked. They are kept in order of seat and then of id, which is the order of updates.
template <class T>
class Actions : public Table<T> {
public:
    explicit Actions(const Limits& limits) : Table<T>(max_actors(limits)) {}

    /// Null unless the actor has an active one.
    [[nodiscard]] const T* of(PartId actor) const {
        return this->find_if([&](const T& action) { return action.actor.part == actor && action.active(); });
    }
    [[nodiscard]] T* of(PartId actor) { return const_cast<T*>(std::as_const(*this).of(actor)); }

    /// Replaces the actor's last one. Null if the table is full. Must not be called while the table is being walked.
    T* start(const T& action) {
        this->erase_if([&](const T& other) { return !other.active() || other.actor.part == action.actor.part; });
        const auto order = [](const T& item) { return std::pair(item.actor.player.value - 1, item.actor.part.value); };
        return this->insert(std::ranges::upper_bound(*this, order(action), {}, order), action);
    }

    /// For a snapshot: whether each active one has a valid actor and passes the test.
    template <class Test>
    [[nodiscard]] bool all_valid(const Registry& registry, Test test) const {
        return std::ranges::all_of(*this, [&](const T& action) {
            return !action.active() || (registry.is_valid(action.actor) && test(action));
        });
    }

    template <class Visit>
    void for_active(Visit visit) {
        for (T& action : *this) {
            if (action.active()) {
                visit(action);
            }
        }
    }
};

}  // namespace spinneret
