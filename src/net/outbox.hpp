// A stream of one item for each tick, sent so that a lost message costs no time and no item is ever lost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "spinneret/match.hpp"

namespace spinneret::net {

/// Every message repeats the last few items, and every few items one message goes reliably. The receiver takes items
/// only in order, so after a long outage the reliable messages fill the gap.
template <class Item>
class Outbox {
public:
    static constexpr std::size_t repeats = 6;

    struct Batch {
        std::uint32_t first_tick = 0;
        std::vector<Item> items;
        Transport::Delivery delivery = Transport::Delivery::unreliable;
    };

    /// The first item will be for the tick after this one.
    explicit Outbox(std::uint32_t tick = 0) : newest_(tick) {}

    void push(Item item) {
        items_.push_back(std::move(item));
        ++newest_;
        ++unsafe_;
    }

    /// What to send now. The `last` batch of a stream is always reliable.
    Batch take(bool last = false) {
        const std::size_t kept = std::min(items_.size(), std::max(unsafe_, repeats));
        items_.erase(items_.begin(), items_.end() - static_cast<std::ptrdiff_t>(kept));
        Batch batch{newest_ + 1 - static_cast<std::uint32_t>(kept), items_};
        if (last || unsafe_ >= repeats) {
            batch.delivery = Transport::Delivery::reliable;
            unsafe_ = 0;
        }
        return batch;
    }

private:
    std::vector<Item> items_;
    std::uint32_t newest_;
    std::size_t unsafe_ = 0;  ///< Items that have not yet gone reliably.
};

/// The items of a message that follow on from tick `known`: none if there would be a gap.
template <class Item>
std::span<const Item> news(const std::vector<Item>& items, std::uint32_t first_tick, std::uint32_t known) {
    const std::uint64_t next = std::uint64_t{known} + 1;
    if (first_tick > next || next - first_tick >= items.size()) {
        return {};
    }
    return std::span(items).subspan(next - first_tick);
}

}  // namespace spinneret::net
