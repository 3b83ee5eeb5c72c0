#include "registry/event_log.hpp"

#include <bit>

namespace spinneret {
namespace {

static_assert(offsetof(Event, part_data) == offsetof(Event, actor) + sizeof(PartId), "an event must have no padding");

/// Enough for every part and link to change in one tick.
std::size_t max_events(const Limits& limits) {
    return 256 + 32 * std::size_t{limits.players} + 4 * std::size_t{limits.webs} + limits.parts + limits.links;
}

}  // namespace

EventLog::EventLog(const Limits& limits)
    : pending_(max_events(limits) + 1), delivered_(pending_.capacity()), user_data_(limits.parts) {}

void EventLog::add(Event event) {
    // The last place is kept for the event that reports the loss.
    if (pending_.size() + 1 >= pending_.capacity()) {
        ++dropped_;
        return;
    }
    event.part_data = user_data(event.part);
    event.other_data = user_data(event.other);
    event.actor_data = user_data(event.actor);
    pending_.push(event);
}

std::span<const Event> EventLog::deliver() {
    if (dropped_ > 0) {
        pending_.push({.type = EventType::events_dropped, .reason = Reason::over_capacity, .value = dropped_});
    }
    std::swap(pending_, delivered_);
    pending_.clear();
    dropped_ = 0;
    return delivered_;
}

Status EventLog::set_user_data(PartId part, std::uint64_t data) {
    if (!part) {
        return Status::unknown;
    }
    UserData* place = std::ranges::lower_bound(user_data_, part, {}, &UserData::part);
    if (place != user_data_.end() && place->part == part) {
        user_data_.erase(place);
    }
    const UserData entry{part, std::bit_cast<decltype(UserData::bits)>(data)};
    return data == 0 || user_data_.insert(place, entry) != nullptr ? Status::ok : Status::full;
}

std::uint64_t EventLog::user_data(PartId part) const {
    const UserData* found = std::ranges::lower_bound(user_data_, part, {}, &UserData::part);
    return found != user_data_.end() && found->part == part ? std::bit_cast<std::uint64_t>(found->bits) : 0;
}

bool EventLog::is_valid(std::size_t seats) const {
    return !pending_.full() && std::ranges::is_sorted(user_data_, {}, &UserData::part) &&
           std::ranges::all_of(pending_, [&](const Event& event) { return event.player.value <= seats; });
}

}  // namespace spinneret
