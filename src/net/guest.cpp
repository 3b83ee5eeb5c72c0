#include "net/guest.hpp"

#include <algorithm>

#include "net/admission.hpp"

namespace spinneret::net {
namespace {

using Phase = MatchStatus::Phase;

constexpr std::uint32_t patience_seconds = 8;
/// Intents are timed for the slowest of this many recent messages, and then this many ticks early.
constexpr std::size_t offset_samples = 30;
constexpr std::int64_t safety_ticks = 2;
/// Being this little too far ahead is not worth a skipped tick.
constexpr std::int64_t slack_ticks = 3;
/// Further than this ahead of the confirmed tick, a guest waits.
constexpr std::int64_t most_predicted = 60;

}  // namespace

Guest::Guest(Game& shown, std::unique_ptr<Game> confirmed, Transport& transport, PeerOptions options)
    : Peer(transport, std::move(options)),
      shown_(shown),
      confirmed_(std::move(confirmed)),
      deadline_(seconds(patience_seconds)),
      last_confirmed_(shown.players().size()) {}

void Guest::quit(MatchEnd reason, std::uint32_t tick) {
    if (ended()) {
        return;
    }
    if (host_) {
        send(host_, Bye{reason, tick});
        transport_.close(host_);
    }
    end(reason, tick);
}

void Guest::arrived(const Transport::Arrival& arrival) {
    if (arrival.kind == Transport::Arrival::Kind::disconnected) {
        end(host_ ? MatchEnd::connection_lost : MatchEnd::no_host, status_.confirmed_tick);
    } else if (arrival.kind == Transport::Arrival::Kind::connected) {
        host_ = arrival.connection;
    } else {
        deadline_ = clock_ + seconds(patience_seconds);
        read(arrival.message);
    }
}

void Guest::read(std::span<const std::byte> bytes) {
    const std::optional<Message> decoded = decode(bytes);
    const Message* message = decoded ? &*decoded : nullptr;
    if (const auto* frames = std::get_if<Frames>(message)) {
        // They can overtake the welcome, and will come again.
        if (status_.player) {
            take_frames(*frames);
        }
    } else if (const auto* challenge = std::get_if<Challenge>(message); challenge != nullptr && !greeted_) {
        greet(*challenge);
    } else if (const auto* welcome = std::get_if<Welcome>(message); welcome != nullptr && !status_.player) {
        take_seat(*welcome);
    } else if (const auto* bye = std::get_if<Bye>(message)) {
        transport_.close(host_);
        end(bye->reason, bye->tick);
    } else {
        quit(MatchEnd::malformed, status_.confirmed_tick);
    }
}

void Guest::greet(const Challenge& challenge) {
    greeted_ = true;
    if (challenge.protocol == protocol_version) {
        send(host_, answer(challenge, *confirmed_, options_.def.password));
    } else {
        quit(MatchEnd::wrong_version, 0);
    }
}

void Guest::take_seat(const Welcome& welcome) {
    if (welcome.seat >= shown_.players().size() || (welcome.tick > 0 && !confirmed_->restore(welcome.snapshot))) {
        quit(MatchEnd::malformed, welcome.tick);
        return;
    }
    if (confirmed_->tick() != welcome.tick || confirmed_->hash() != welcome.hash) {
        quit(MatchEnd::desync, welcome.tick);
        return;
    }
    status_.player = player_in(welcome.seat);
    outbox_ = Outbox<Intent>(welcome.tick);
    unconfirmed_ = IntentQueue(welcome.tick);
    guessed_wrong_ = true;
    seated(*confirmed_);
}

void Guest::take_frames(const Frames& frames) {
    status_.missing = frames.missing;
    if (frames.offset) {
        offsets_.push_back(*frames.offset);
        if (offsets_.size() > offset_samples) {
            offsets_.pop_front();
        }
    }
    for (const Frame& frame : news(frames.frames, frames.first_tick, confirmed_->tick())) {
        if (!ended() && confirmed_->tick() < options_.last_tick) {
            confirm(frame);
        }
    }
}

void Guest::confirm(const Frame& frame) {
    if (frame.input.intents.size() != last_confirmed_.size()) {
        quit(MatchEnd::malformed, confirmed_->tick());
        return;
    }
    confirmed_->step(frame.input.intents, frame.input.actions);
    const std::uint64_t hash = confirmed_->hash();
    confirmed(*confirmed_, frame.input, hash);
    if (hash != frame.hash) {
        quit(MatchEnd::desync, confirmed_->tick());
        return;
    }
    last_confirmed_ = frame.input.intents;
    unconfirmed_.confirm(frame.applied[seat()], frame.input.intents[seat()]);
    guessed_wrong_ |= guesses_.empty() || guesses_.front() != frame.input.intents || !frame.input.actions.empty();
    if (!guesses_.empty()) {
        guesses_.pop_front();
    }
}

std::uint32_t Guest::ticks_to_play(bool pressing) const {
    if (offsets_.empty()) {
        return 0;
    }
    const std::int64_t newest = unconfirmed_.newest();
    const std::int64_t wanted = std::int64_t{clock_} + std::ranges::max(offsets_) + 1 + safety_ticks;
    const bool keeps_going = status_.phase == Phase::playing && (pressing || newest < wanted + slack_ticks);
    const std::int64_t count = std::max<std::int64_t>(wanted - newest, keeps_going ? 1 : 0);
    const std::int64_t room = std::min(confirmed_->tick() + most_predicted - newest, most_predicted);
    return static_cast<std::uint32_t>(std::max<std::int64_t>(std::min(count, room), 0));
}

void Guest::play(const Controls& controls, bool pressing) {
    if (clock_ > deadline_) {
        quit(greeted_ ? MatchEnd::connection_lost : MatchEnd::no_host, status_.confirmed_tick);
        return;
    }
    if (!status_.player) {
        return;
    }
    if (confirmed_->tick() >= options_.last_tick) {
        leave();
        return;
    }
    if (guessed_wrong_) {
        roll_back();
    }
    predict();
    for (std::uint32_t count = ticks_to_play(pressing); count > 0; --count) {
        status_.phase = Phase::playing;
        const Intent intent = clamped(controls(unconfirmed_.newest() + 1));
        outbox_.push(intent);
        unconfirmed_.push(intent);
        unpredicted_.push(intent);
        predict();
    }
    Outbox<Intent>::Batch batch = outbox_.take();
    send(host_, Inputs{clock_, batch.first_tick, std::move(batch.items)}, batch.delivery);
}

void Guest::roll_back() {
    confirmed_->save(snapshot_);
    shown_.restore(snapshot_);
    unpredicted_ = unconfirmed_;
    guesses_.clear();
    guessed_wrong_ = false;
}

void Guest::predict() {
    while (shown_.tick() < unpredicted_.newest()) {
        // The others are taken to go on as they were, and to press nothing.
        std::vector<Intent> guess = last_confirmed_;
        for (Intent& intent : guess) {
            intent.buttons = 0;
        }
        guess[seat()] = unpredicted_.take(shown_.tick() + 1);
        shown_.step(guess);
        guesses_.push_back(std::move(guess));
        if (shown_.tick() > furthest_predicted_) {
            furthest_predicted_ = shown_.tick();
            report_events(shown_, true);
        }
    }
}

}  // namespace spinneret::net
