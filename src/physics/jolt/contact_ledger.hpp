// A member's contact is with its own body or with its compound, and changes over at a join or a split. To the host's
// listener it is one contact throughout, which is added once and removed once.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/SubShapeIDPair.h>

#include <map>
#include <mutex>
#include <optional>

namespace spinneret {

/// `raw` is a contact as Jolt names it, with a compound. `told` is the same with members, as the host hears of it.
/// The calls may come from any of Jolt's threads.
class ContactLedger {
public:
    using Pair = JPH::SubShapeIDPair;

    /// A compound's contact was added or persists. `touched` says whether the two own bodies touched in the last step.
    /// Returns whether the contact is news to the host.
    bool touch(const Pair& raw, const Pair& told, bool added, bool touched) {
        const std::scoped_lock lock(mutex_);
        const auto [place, fresh] = contacts_.try_emplace(told);
        Contact& contact = place->second;
        contact.routes += told_.try_emplace(raw, told).second ? 1 : 0;
        if (fresh && (touched || !added)) {
            // The host may know of it as the member's own. If so, `remove` hears of that at the end of this step.
            contact.announced = !added;
            return false;
        }
        contact.handed_back = false;
        return !(added && touched) && !std::exchange(contact.announced, true);
    }

    /// A contact between bodies of the host's was added. Returns whether it is news to the host.
    bool add_own(const Pair& pair) {
        const std::scoped_lock lock(mutex_);
        const auto found = contacts_.find(pair);
        if (found == contacts_.end()) {
            return true;
        }
        found->second.handed_back = true;
        return !found->second.announced;
    }

    /// Returns what the host must be told is over, if anything. `told` stands in for a contact that is not on record.
    std::optional<Pair> remove(const Pair& raw, const Pair& told) {
        const std::scoped_lock lock(mutex_);
        const auto route = told_.extract(raw);
        const auto found = contacts_.find(route ? route.mapped() : told);
        if (found == contacts_.end()) {
            return told;
        }
        const Pair pair = found->first;
        Contact& contact = found->second;
        if (!route) {
            // The compound carries on what the host knows as the member's own.
            contact.announced = true;
            return std::nullopt;
        }
        if (--contact.routes > 0) {
            return std::nullopt;
        }
        const bool over = contact.announced && !contact.handed_back;
        contacts_.erase(found);
        return over ? std::optional(pair) : std::nullopt;
    }

    // Between steps.

    [[nodiscard]] bool empty() const { return contacts_.empty(); }
    void clear() {
        told_.clear();
        contacts_.clear();
    }

private:
    struct Contact {
        int routes = 0;            ///< How many of Jolt's contacts with compounds stand for it.
        bool announced = false;    ///< The host knows of it.
        bool handed_back = false;  ///< It goes on as the member's own.
    };

    std::mutex mutex_;
    std::map<Pair, Pair> told_;
    std::map<Pair, Contact> contacts_;
};

}  // namespace spinneret
