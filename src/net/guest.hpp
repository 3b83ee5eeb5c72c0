// A peer that joins a host. It runs ahead on guesses, and goes back when the host's frames prove one wrong.
#pragma once

#include <deque>

#include "net/intent_queue.hpp"
#include "net/outbox.hpp"
#include "net/peer.hpp"

namespace spinneret::net {

/// It has two games. The confirmed one only ever plays the host's frames, so it is the one point to roll back to, and
/// right guesses cost no snapshot at all.
class Guest final : public Peer {
public:
    /// `shown` and the transport are borrowed. `confirmed` is a new game of the same scene.
    Guest(Game& shown, std::unique_ptr<Game> confirmed, Transport& transport, PeerOptions options);
    ~Guest() override { leave(); }

    void leave() override { quit(MatchEnd::left, status_.confirmed_tick); }

private:
    void arrived(const Transport::Arrival& arrival) override;
    void play(const Controls& controls, bool pressing) override;

    void read(std::span<const std::byte> bytes);
    void greet(const Challenge& challenge);
    void take_seat(const Welcome& welcome);
    void take_frames(const Frames& frames);
    void confirm(const Frame& frame);
    void quit(MatchEnd reason, std::uint32_t tick);

    [[nodiscard]] std::uint32_t ticks_to_play(bool pressing) const;
    void roll_back();
    void predict();
    [[nodiscard]] std::size_t seat() const { return status_.player.value - 1; }

    Game& shown_;
    std::unique_ptr<Game> confirmed_;
    ConnectionId host_;
    bool greeted_ = false;
    std::uint32_t deadline_;            ///< The step by which the host must next be heard from.
    std::deque<std::int32_t> offsets_;  ///< The latest, as in `Frames`.

    Outbox<Intent> outbox_;
    IntentQueue unconfirmed_;  ///< Our intents, as they stand at the confirmed tick.
    IntentQueue unpredicted_;  ///< The same at the shown tick.
    std::vector<Intent> last_confirmed_;
    std::deque<std::vector<Intent>> guesses_;  ///< For each tick that is shown and not confirmed.
    bool guessed_wrong_ = false;
    std::uint32_t furthest_predicted_ = 0;
    std::vector<std::byte> snapshot_;
};

}  // namespace spinneret::net
