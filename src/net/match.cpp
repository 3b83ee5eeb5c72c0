#include "spinneret/match.hpp"

#include "game/world_impl.hpp"
#include "net/guest.hpp"
#include "net/host.hpp"

namespace spinneret {

struct Match::Impl {
    std::unique_ptr<net::Peer> peer;
};

std::unique_ptr<Match> Match::host(World& world, Transport& transport, const MatchDef& def) {
    if (!world.impl_->game.is_exact() || !net::can_host(world.impl_->game, def.players)) {
        return nullptr;
    }
    auto impl = std::make_unique<Impl>();
    impl->peer = std::make_unique<net::Host>(world.impl_->game, transport, net::PeerOptions{def});
    return std::unique_ptr<Match>(new Match(std::move(impl)));
}

std::unique_ptr<Match> Match::join(World& world, Transport& transport, const MatchDef& def) {
    World::Impl& level = *world.impl_;
    if (!level.game.is_exact()) {
        return nullptr;
    }
    auto impl = std::make_unique<Impl>();
    impl->peer = std::make_unique<net::Guest>(level.game, std::make_unique<Game>(level.scene, level.options), transport,
                                              net::PeerOptions{def});
    return std::unique_ptr<Match>(new Match(std::move(impl)));
}

Match::Match(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

Match::~Match() = default;

void Match::step(const Intent& intent) { impl_->peer->step(intent); }

void Match::leave() { impl_->peer->leave(); }

MatchStatus Match::status() const { return impl_->peer->status(); }

std::span<const MatchEvent> Match::events() const { return impl_->peer->events(); }

std::span<const Departure> Match::departures() const { return impl_->peer->departures(); }

std::string_view describe(MatchEnd reason) {
    switch (reason) {
        case MatchEnd::none: break;
        case MatchEnd::left: return "the player left";
        case MatchEnd::host_left: return "the host ended the match";
        case MatchEnd::no_host: return "no host answered";
        case MatchEnd::connection_lost: return "the connection was lost";
        case MatchEnd::wrong_version: return "the host and the guest have different versions of Spinneret";
        case MatchEnd::wrong_password: return "the password is wrong";
        case MatchEnd::wrong_level: return "the host and the guest have different levels";
        case MatchEnd::wrong_tuning: return "the host and the guest have different tuning";
        case MatchEnd::full: return "the match is full";
        case MatchEnd::malformed: return "a packet was malformed";
        case MatchEnd::too_frequent: return "packets came too often";
        case MatchEnd::desync: return "desync: the host's and the guest's hashes differ";
    }
    return "";
}

}  // namespace spinneret
