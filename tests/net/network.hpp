// A network in memory, with delay and loss, and peers that play on it.
#pragma once

#include <algorithm>
#include <list>
#include <map>
#include <random>

#include "net/guest.hpp"
#include "net/host.hpp"
#include "support/backend.hpp"

namespace spinneret::test {

/// One host's endpoint and any number of guests'. Time is in steps.
class Network {
public:
    struct Quality {
        std::uint32_t delay = 1;   ///< One way.
        std::uint32_t jitter = 0;  ///< Up to this much is added.
        std::uint32_t loss_percent = 0;
    };
    /// 150 ms there and back on average.
    static constexpr Quality bad{3, 3, 10};

    class Endpoint final : public Transport {
    public:
        explicit Endpoint(Network& network) : network_(network) {}

        std::optional<Arrival> receive() override {
            if (inbox_.empty() || inbox_.begin()->first > network_.now_) {
                return std::nullopt;
            }
            current_ = std::move(inbox_.extract(inbox_.begin()).mapped());
            return Arrival{current_.kind, current_.connection, current_.bytes};
        }
        void send(ConnectionId connection, std::span<const std::byte> message, Delivery delivery) override {
            sent.insert(sent.end(), message.begin(), message.end());
            post({Arrival::Kind::message, connection, {message.begin(), message.end()}}, delivery);
        }
        void close(ConnectionId connection) override {
            post({Arrival::Kind::disconnected, connection, {}}, Delivery::reliable);
            routes_.erase(connection);
        }

        bool unplugged = false;       ///< Nothing comes or goes, and nobody is told.
        std::vector<std::byte> sent;  ///< All of it, end to end.

    private:
        friend Network;
        struct Parcel {
            Arrival::Kind kind{};
            ConnectionId connection;
            std::vector<std::byte> bytes;
        };
        struct Route {
            Endpoint* to = nullptr;
            std::uint32_t last_reliable = 0;
        };

        /// A lost reliable message is sent again after a timeout, and holds up the reliable ones behind it.
        void post(Parcel parcel, Delivery delivery) {
            const auto found = routes_.find(parcel.connection);
            if (found == routes_.end() || unplugged || found->second.to->unplugged) {
                return;
            }
            const Quality& line = network_.quality;
            std::uint32_t due = network_.now_ + line.delay + network_.random_() % (line.jitter + 1);
            while (network_.random_() % 100 < line.loss_percent) {
                if (delivery == Delivery::unreliable) {
                    return;
                }
                due += 3 * (line.delay + line.jitter);
            }
            if (delivery == Delivery::reliable) {
                due = found->second.last_reliable = std::max(due, found->second.last_reliable);
            }
            found->second.to->inbox_.emplace(due, std::move(parcel));
        }

        Network& network_;
        std::map<ConnectionId, Route> routes_;
        std::multimap<std::uint32_t, Parcel> inbox_;
        Parcel current_;
    };

    /// A new guest's endpoint. Connections are numbered from 1.
    Endpoint& dial() {
        Endpoint& guest = guests_.emplace_back(*this);
        const ConnectionId id{static_cast<std::uint32_t>(guests_.size())};
        guest.routes_[id].to = &host;
        host.routes_[id].to = &guest;
        guest.post({Transport::Arrival::Kind::connected, id, {}}, Transport::Delivery::reliable);
        host.post({Transport::Arrival::Kind::connected, id, {}}, Transport::Delivery::reliable);
        return guest;
    }
    void pass_time() { ++now_; }

    Quality quality;
    Endpoint host{*this};

private:
    std::list<Endpoint> guests_;
    std::mt19937 random_{7};
    std::uint32_t now_ = 0;
};

/// A peer with its game, and a log of all that it reported.
struct Machine {
    Machine(const std::shared_ptr<const Scene>& scene, Network::Endpoint& wire)
        : game(scene, {test_backend()}), endpoint(wire) {}

    void step() {
        controls ? peer->step(controls) : peer->step(std::exchange(next_intent, {}));
        for (const MatchEvent& event : peer->events()) {
            (event.predicted ? predicted : confirmed).push_back(event);
        }
        departures.insert(departures.end(), peer->departures().begin(), peer->departures().end());
    }
    [[nodiscard]] std::vector<std::uint32_t> ticks_of(EventType type) const {
        std::vector<std::uint32_t> ticks;
        for (const MatchEvent& event : confirmed) {
            if (event.event.type == type) {
                ticks.push_back(event.tick);
            }
        }
        return ticks;
    }
    [[nodiscard]] const MatchStatus& status() const { return peer->status(); }

    Game game;
    Network::Endpoint& endpoint;
    net::Controls controls;  ///< Without them it plays `next_intent`, once.
    Intent next_intent;
    std::map<std::uint32_t, std::uint64_t> hashes;
    std::vector<TickInput> inputs;
    std::vector<MatchEvent> confirmed, predicted;
    std::vector<Departure> departures;
    std::unique_ptr<net::Peer> peer;
};

/// A host and its guests.
class Party {
public:
    Party(std::shared_ptr<const Scene> level, const MatchDef& def, Network::Quality quality = {})
        : scene(std::move(level)), host(machines_.emplace_back(scene, network.host)) {
        network.quality = quality;
        host.peer = std::make_unique<net::Host>(host.game, network.host, options_for(host, def));
    }

    Machine& join(const MatchDef& def = {}, std::shared_ptr<const Scene> level = nullptr) {
        level = level ? level : scene;
        Machine& guest = machines_.emplace_back(level, network.dial());
        guest.peer =
            std::make_unique<net::Guest>(guest.game, std::make_unique<Game>(level, GameOptions{test_backend()}),
                                         guest.endpoint, options_for(guest, def));
        return guest;
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            network.pass_time();
            for (Machine& machine : machines_) {
                machine.step();
            }
        }
    }
    template <class Done>
    bool run_until(Done done, int most_steps = 2000) {
        for (int step = 0; step < most_steps && !done(); ++step) {
            run(1);
        }
        return done();
    }
    bool run_to_tick(std::uint32_t tick) {
        return run_until([&] { return host.game.tick() >= tick; });
    }

    Network network;
    std::shared_ptr<const Scene> scene;

private:
    static net::PeerOptions options_for(Machine& machine, const MatchDef& def) {
        net::PeerOptions options{def};
        options.on_confirmed = [&machine](const TickInput& input) {
            machine.hashes[machine.status().confirmed_tick] = machine.status().confirmed_hash;
            machine.inputs.push_back(input);
        };
        return options;
    }

    std::list<Machine> machines_;

public:
    Machine& host;
};

/// Three players, two crates, a letter and a guard. `extra` is more keys for the scene, each with a comma in front.
inline std::shared_ptr<const Scene> yard(const std::string& extra = "") {
    return std::make_shared<const Scene>(parse_scene(R"({"entities": [
        {"name": "floor", "box": [60, 1, 60], "position": [0, -0.5, 0]},
        {"name": "ann", "role": "player", "position": [0, 0, 0], "ability": "claw"},
        {"name": "bob", "role": "player", "position": [10, 0, 0]},
        {"name": "cy", "role": "player", "position": [-10, 0, -10]},
        {"name": "left", "role": "weaveable", "box": [1, 1, 1], "position": [3, 0.5, 3], "mass": 20},
        {"name": "right", "role": "weaveable", "box": [1, 1, 1], "position": [7, 0.5, 3], "mass": 20},
        {"name": "letter", "role": "collectible", "sphere": 0.3, "position": [-9, 0.3, 2]},
        {"name": "guard", "role": "enemy", "position": [0, 0, -6]}])" +
                                                         extra + "}",
                                                     "yard.json"));
}

}  // namespace spinneret::test
