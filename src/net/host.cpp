#include "net/host.hpp"

#include <algorithm>

namespace spinneret::net {
namespace {

// A guest sends one message a step. The burst is for those that pile up while the host is held up.
constexpr std::uint32_t messages_per_step = 8;
constexpr std::uint32_t message_burst = 900;
/// Of one guest's intents, waiting to be played.
constexpr std::uint32_t most_queued = 1800;
/// Gives the guests time to get ahead, so that what they do in the first ticks is not late.
constexpr std::uint32_t countdown_steps = 30;

}  // namespace

bool can_host(const Game& game, std::uint32_t players) {
    return players >= 1 && players <= game.players().size() && game.players().size() <= most_seats;
}

Host::Host(Game& game, Transport& transport, PeerOptions options)
    : Peer(transport, std::move(options)),
      game_(game),
      admission_(game, options_.def.password),
      seats_(game),
      outbox_(game.tick()) {
    if (!options_.def.dedicated) {
        status_.player = player_in(seats_.take(Seats::Use::host).value_or(0));
    }
    status_.missing = options_.def.players - static_cast<std::uint32_t>(seats_.people());
    seated(game);
}

std::size_t Host::guest_count() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(connections_, [](const auto& entry) { return entry.second.seat.has_value(); }));
}

void Host::leave() {
    if (ended()) {
        return;
    }
    broadcast(true);
    for (const auto& entry : connections_) {
        send(entry.first, Bye{MatchEnd::host_left, game_.tick()});
        transport_.close(entry.first);
    }
    connections_.clear();
    end(MatchEnd::left, game_.tick());
}

void Host::arrived(const Transport::Arrival& arrival) {
    const ConnectionId id = arrival.connection;
    const auto found = connections_.find(id);
    if (found == connections_.end()) {
        if (arrival.kind == Transport::Arrival::Kind::connected) {
            const Challenge challenge = admission_.challenge();
            connections_[id] = {challenge, std::nullopt, clock_ + seconds(10), message_burst};
            send(id, challenge);
        }
    } else if (arrival.kind == Transport::Arrival::Kind::disconnected) {
        drop(id, MatchEnd::connection_lost, game_.tick());
    } else if (arrival.kind == Transport::Arrival::Kind::message) {
        read(id, found->second, arrival.message);
    }
}

void Host::read(ConnectionId id, Connection& connection, std::span<const std::byte> bytes) {
    if (connection.allowance == 0) {
        drop(id, MatchEnd::too_frequent, game_.tick());
        return;
    }
    --connection.allowance;
    const std::optional<Message> decoded = bytes.size() <= largest_guest_message ? decode(bytes) : std::nullopt;
    const Message* message = decoded ? &*decoded : nullptr;
    MatchEnd verdict = MatchEnd::malformed;
    std::uint32_t tick = game_.tick();
    if (const auto* hello = std::get_if<Hello>(message); hello != nullptr && !connection.seat) {
        verdict = admit(id, connection, *hello);
    } else if (const auto* inputs = std::get_if<Inputs>(message); inputs != nullptr && connection.seat) {
        verdict = take_inputs(connection, *inputs);
    } else if (const auto* bye = std::get_if<Bye>(message)) {
        const bool desync = bye->reason == MatchEnd::desync && connection.seat;
        verdict = desync || bye->reason == MatchEnd::wrong_version ? bye->reason : MatchEnd::left;
        tick = desync ? bye->tick : tick;
    }
    if (verdict != MatchEnd::none) {
        drop(id, verdict, tick);
    }
}

MatchEnd Host::admit(ConnectionId id, Connection& connection, const Hello& hello) {
    if (const MatchEnd refusal = admission_.judge(connection.challenge, hello); refusal != MatchEnd::none) {
        return refusal;
    }
    connection.seat = seats_.take(Seats::Use::reserved);
    if (!connection.seat) {
        return MatchEnd::full;
    }
    newcomers_.push_back(player_in(*connection.seat));
    Welcome welcome{static_cast<std::uint32_t>(*connection.seat), game_.tick(), game_.hash(), {}};
    if (game_.tick() > 0) {
        game_.save(welcome.snapshot);
    }
    send(id, std::move(welcome));
    // A snapshot can take a while on a slow link.
    connection.deadline = clock_ + seconds(25);
    return MatchEnd::none;
}

MatchEnd Host::take_inputs(Connection& connection, const Inputs& inputs) {
    Seats::Seat& seat = seats_[*connection.seat];
    seat.use = Seats::Use::guest;
    connection.deadline = clock_ + seconds(10);
    for (const Intent& intent : news(inputs.intents, inputs.first_tick, seat.intents.newest())) {
        seat.intents.push(intent);
    }
    if (seat.intents.newest() - seat.intents.applied() > most_queued) {
        return MatchEnd::too_frequent;
    }
    // A message that was overtaken, or sent again, says nothing of the link's usual delay.
    if (countdown_ && inputs.clock > connection.guest_clock) {
        connection.guest_clock = inputs.clock;
        connection.offset = static_cast<std::int32_t>(game_.tick() - *countdown_ - inputs.clock);
    }
    return MatchEnd::none;
}

void Host::drop(ConnectionId id, MatchEnd reason, std::uint32_t tick) {
    const std::optional<std::size_t> seat = connections_.at(id).seat;
    if (seat) {
        seats_.release(*seat);
    }
    departures_.push_back({reason, seat ? player_in(*seat) : PlayerId{}, tick});
    send(id, Bye{reason, tick});
    transport_.close(id);
    connections_.erase(id);
}

void Host::watch_connections() {
    for (auto next = connections_.begin(); next != connections_.end();) {
        auto& entry = *next++;
        entry.second.allowance = std::min(entry.second.allowance + messages_per_step, message_burst);
        if (clock_ > entry.second.deadline) {
            drop(entry.first, MatchEnd::connection_lost, game_.tick());
        }
    }
}

void Host::play(const Controls& controls, bool /*pressing*/) {
    watch_connections();
    if (!countdown_) {
        status_.missing = options_.def.players - std::min<std::uint32_t>(seats_.people(), options_.def.players);
        if (status_.missing == 0) {
            countdown_ = guest_count() > 0 ? countdown_steps : 0;
        }
    }
    if (countdown_ > 0U) {
        --*countdown_;
    } else if (countdown_ && game_.tick() < options_.last_tick) {
        play_tick(controls);
    }
    if (countdown_ == 0U && game_.tick() >= options_.last_tick) {
        leave();
    } else {
        broadcast(false);
    }
}

void Host::play_tick(const Controls& controls) {
    const std::uint32_t tick = game_.tick() + 1;
    Frame frame;
    if (options_.script != nullptr) {
        options_.script->actions(tick, frame.input.actions);
    }
    seats_.fill(status_.player ? controls(tick) : Intent{}, frame);
    game_.step(frame.input.intents, frame.input.actions);
    const std::uint64_t hash = frame.hash = game_.hash();
    outbox_.push(frame);
    confirmed(game_, frame.input, hash);
}

void Host::broadcast(bool last) {
    const Outbox<Frame>::Batch batch = outbox_.take(last);
    for (const auto& entry : connections_) {
        if (entry.second.seat) {
            send(entry.first, Frames{status_.missing, entry.second.offset, batch.first_tick, batch.items},
                 batch.delivery);
        }
    }
}

}  // namespace spinneret::net
