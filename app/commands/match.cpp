#include <fmt/core.h>

#include <algorithm>

#include "assets/input_error.hpp"
#include "commands/commands.hpp"
#include "commands/levels.hpp"
#include "commands/match_session.hpp"
#include "commands/metronome.hpp"
#include "commands/outputs.hpp"
#include "commands/physics.hpp"
#include "game/bot.hpp"
#include "net/guest.hpp"
#include "net/host.hpp"
#include "play/play.hpp"

namespace spinneret::app {
namespace {

using Phase = MatchStatus::Phase;

/// At once, because whoever started a host may be waiting to read it.
void say(const std::string& line) {
    fmt::print("{}\n", line);
    std::fflush(stdout);
}

UdpTransport opened(UdpTransport udp) {
    if (!udp.transport) {
        throw std::runtime_error(udp.error);
    }
    return udp;
}

/// This machine's part in a match, as the host or as a guest.
class Participant {
public:
    Participant(const MatchOptions& match, const RunOptions& options)
        : match_(match),
          options_(options),
          engine_(game_options(options.world)),
          scene_(open_scene(options.world)),
          game_(scene_, engine_),
          script_(*scene_) {
        require_exact_rollback(game_, "network play");
    }

    int host() {
        net::PeerOptions options = peer_options();
        const auto people =
            std::ranges::count_if(game_.players(), [&](std::size_t seat) { return !game_.definition(seat).bot; });
        options.def.players = match_.players.value_or(std::max<std::uint32_t>(people, 1));
        if (!net::can_host(game_, options.def.players)) {
            throw InputError(scene_->file, "",
                             fmt::format("a match for {} needs as many players, and the scene has {}",
                                         options.def.players, game_.players().size()));
        }
        const UdpTransport udp = opened(UdpTransport::listen(match_.port, match_.address));
        net::Host host(game_, *udp.transport, options);
        say(fmt::format("Hosting {} on {}:{}; it starts with {} of {} players", scene_->file.filename().string(),
                        match_.address, udp.port, options.def.players, game_.players().size()));
        const auto deserted = [&] {
            return match_.dedicated && !match_.headless && host.status().phase == Phase::playing &&
                   host.guest_count() == 0;
        };
        return take_part(host, deserted);
    }

    int join() {
        if (!options_.output.trace.empty()) {
            const OutputFile trial(options_.output.trace);
        }
        auto confirmed = std::make_unique<Game>(scene_, engine_);
        const UdpTransport udp = opened(UdpTransport::connect(match_.address, match_.port));
        net::Guest guest(game_, std::move(confirmed), *udp.transport, peer_options());
        // A refusal should not cost a window.
        for (Metronome metronome; guest.status().phase == Phase::connecting;) {
            metronome.wait() ? guest.step(controls(guest)) : guest.leave();
        }
        if (guest.status().player) {
            say(fmt::format("Joined as {}", player_name(guest.status().player)));
        }
        return take_part(guest, [] { return false; });
    }

private:
    net::PeerOptions peer_options() {
        net::PeerOptions options;
        options.def = {match_.password, 1, match_.dedicated};
        options.last_tick = options_.ticks.value_or(match_.headless ? scene_->ticks : options.last_tick);
        options.script = match_.headless ? &script_ : nullptr;
        options.on_seated = [this](const Game& confirmed) { outputs_.emplace(confirmed, options_.output); };
        options.on_confirmed = [this](const TickInput& input) {
            began_ = true;
            outputs_->observe(input);
        };
        return options;
    }

    [[nodiscard]] net::Controls controls(const net::Peer& peer) const {
        return [this, &peer](std::uint32_t tick) {
            return unattended_intent(game_, script_, peer.status().player.value - 1, tick);
        };
    }

    int take_part(net::Peer& peer, const std::function<bool()>& deserted) {
        if (match_.headless || match_.dedicated) {
            for (Metronome metronome; !peer.ended() && !deserted() && metronome.wait();) {
                peer.step(controls(peer));
                report(peer);
            }
        } else if (!peer.ended()) {
            MatchSession session(game_, peer, [&] { report(peer); });
            play(session);
        }
        peer.leave();
        if (outputs_ && (began_ || options_.ticks == 0U)) {
            outputs_->finish();
        } else if (outputs_) {
            say("The match did not begin, so nothing was written");
        }
        std::fflush(stdout);
        return exit_status(peer.status().end);
    }

    [[nodiscard]] std::string player_name(PlayerId player) const {
        return game_.name(game_.players()[player.value - 1]);
    }

    void report(const net::Peer& peer) {
        for (const PlayerId player : peer.newcomers()) {
            say(fmt::format("{} is in at tick {}", player_name(player), peer.status().confirmed_tick));
        }
        for (const Departure& departure : peer.departures()) {
            const std::string who =
                departure.player ? player_name(departure.player) + " is out" : "A guest was turned away";
            const std::string line = fmt::format("{} at tick {}: {}", who, departure.tick, describe(departure.reason));
            if (departure.reason == MatchEnd::desync) {
                saw_desync_ = true;
                fmt::print(stderr, "{}\n", line);
            } else {
                say(line);
            }
        }
    }

    [[nodiscard]] int exit_status(const Departure& end) const {
        if (end.reason == MatchEnd::left || end.reason == MatchEnd::host_left) {
            if (end.reason == MatchEnd::host_left) {
                say(fmt::format("The host ended the match at tick {}", end.tick));
            }
            return saw_desync_ ? exit_mismatch : exit_done;
        }
        const bool desync = end.reason == MatchEnd::desync;
        fmt::print(stderr, "spinneret: {}:{}: {}{}\n", match_.address, match_.port, describe(end.reason),
                   desync || end.player ? fmt::format(" at tick {}", end.tick) : "");
        return desync ? exit_mismatch : exit_bad_input;
    }

    const MatchOptions& match_;
    const RunOptions& options_;
    GameOptions engine_;
    std::shared_ptr<const Scene> scene_;
    Game game_;
    Script script_;
    std::optional<Outputs> outputs_;
    bool began_ = false, saw_desync_ = false;
};

}  // namespace

int host(const MatchOptions& match, const RunOptions& options) { return Participant(match, options).host(); }

int join(const MatchOptions& match, const RunOptions& options) { return Participant(match, options).join(); }

}  // namespace spinneret::app
