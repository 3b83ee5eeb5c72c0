// The events of the tick in progress, and the host's user data that goes into them.
#pragma once

#include "base/table.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

class EventLog {
public:
    explicit EventLog(const Limits& limits);

    /// Adds the user data. If there is no room, the event is counted instead.
    void add(Event event);
    /// All since the last call, and a last one that says how many were dropped if any were. Valid until the next call.
    std::span<const Event> deliver();

    void shift(Vec3 move) {
        for (Event& event : pending_) {
            event.pose.position += move;
        }
    }

    Status set_user_data(PartId part, std::uint64_t data);
    [[nodiscard]] std::uint64_t user_data(PartId part) const;

    [[nodiscard]] bool is_valid(std::size_t seats) const;
    template <class Archive>
    void archive(Archive& archive) {
        archive.value(dropped_);
        if constexpr (std::is_same_v<Archive, Hasher>) {
            // User data may be pointers, which differ between machines that agree on everything else.
            for (const Event& event : pending_) {
                archive.bytes(&event, offsetof(Event, part_data));
            }
        } else {
            pending_.archive(archive);
            user_data_.archive(archive);
        }
    }

private:
    struct UserData {
        PartId part;
        std::array<std::uint32_t, 2> bits{};  ///< As two words, for a struct without padding.
    };

    Table<Event> pending_, delivered_;
    std::uint32_t dropped_ = 0;
    Table<UserData> user_data_;  ///< In order of part.
};

}  // namespace spinneret
