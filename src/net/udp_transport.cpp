#include <enet/enet.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <map>
#include <system_error>
#include <utility>

#include "spinneret/match.hpp"

namespace spinneret {
namespace {

/// Well above the seats, so that there is a connection on which to say that the match is full.
constexpr std::size_t most_connections = 64;
/// What a host keeps of one guest's messages, in bytes. It is above the match's own limit, which gives the reason.
constexpr std::size_t largest_message_to_host = 64 * 1024;
constexpr std::size_t most_waiting_at_host = 1024 * 1024;
/// The match gives up on a silent peer sooner than this.
constexpr enet_uint32 timeout_ms = 30'000;
constexpr auto farewell_time = std::chrono::seconds(3);

class EnetTransport final : public Transport {
public:
    explicit EnetTransport(ENetHost* host) : host_(host) {}
    EnetTransport(const EnetTransport&) = delete;
    EnetTransport& operator=(const EnetTransport&) = delete;

    ~EnetTransport() override {
        for (const auto& entry : peers_) {
            enet_peer_disconnect_later(entry.second, 0);
        }
        // The disconnection itself is not waited for: when both ends ask for it at once, one is never answered.
        const auto is_delivering = [](const auto& entry) {
            return entry.second->state == ENET_PEER_STATE_DISCONNECT_LATER;
        };
        const auto deadline = std::chrono::steady_clock::now() + farewell_time;
        while (std::ranges::any_of(peers_, is_delivering) && std::chrono::steady_clock::now() < deadline) {
            service(10);
        }
        enet_host_flush(host_);
        enet_packet_destroy(packet_);
        enet_host_destroy(host_);
    }

    std::optional<Arrival> receive() override { return service(0); }

    void send(ConnectionId connection, std::span<const std::byte> message, Delivery delivery) override {
        const auto found = peers_.find(connection);
        if (found == peers_.end()) {
            return;
        }
        // On a channel of their own, unreliable messages do not wait for a lost reliable one.
        const bool reliable = delivery == Delivery::reliable;
        const enet_uint32 flags =
            reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
        ENetPacket* packet = enet_packet_create(message.data(), message.size(), flags);
        // ENet has one limit for both directions, and a host's must not hold back its own snapshots.
        const std::size_t limit = std::exchange(host_->maximumPacketSize, ENET_HOST_DEFAULT_MAXIMUM_PACKET_SIZE);
        if (packet != nullptr && enet_peer_send(found->second, reliable ? 0 : 1, packet) != 0) {
            enet_packet_destroy(packet);
        }
        host_->maximumPacketSize = limit;
    }

    void close(ConnectionId connection) override {
        if (const auto found = peers_.find(connection); found != peers_.end()) {
            enet_peer_disconnect_later(found->second, 0);
        }
    }

    void flush() override { enet_host_flush(host_); }

private:
    std::optional<Arrival> service(enet_uint32 wait_ms) {
        enet_packet_destroy(packet_);
        packet_ = nullptr;
        ENetEvent event{};
        if (enet_host_service(host_, &event, wait_ms) <= 0) {
            return std::nullopt;
        }
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_timeout(event.peer, 0, timeout_ms, timeout_ms);
            // ENet would otherwise drop unreliable messages whenever the link's delay varies.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            peers_[ConnectionId{++connections_made_}] = event.peer;
            return Arrival{Arrival::Kind::connected, ConnectionId{connections_made_}, {}};
        }
        const auto found = std::ranges::find_if(peers_, [&](const auto& entry) { return entry.second == event.peer; });
        const ConnectionId id = found != peers_.end() ? found->first : ConnectionId{};
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            peers_.erase(id);
            return Arrival{Arrival::Kind::disconnected, id, {}};
        }
        packet_ = event.packet;
        return Arrival{Arrival::Kind::message, id, std::as_bytes(std::span(packet_->data, packet_->dataLength))};
    }

    ENetHost* host_;
    ENetPacket* packet_ = nullptr;  ///< Of the last arrival.
    std::map<ConnectionId, ENetPeer*> peers_;
    std::uint32_t connections_made_ = 0;
};

constexpr std::size_t channels = 2;

UdpTransport failure(const std::string& host, std::uint16_t port, const std::string& cause) {
    return {nullptr, host + ":" + std::to_string(port) + ": " + cause, port};
}

std::optional<ENetAddress> resolve(const std::string& host, std::uint16_t port) {
    static const bool started = enet_initialize() == 0;
    ENetAddress address{0, port};
    if (!started || host.empty() || enet_address_set_host(&address, host.c_str()) != 0) {
        return std::nullopt;
    }
    return address;
}

constexpr const char* unresolved = "that is neither an IPv4 address nor a name that has one";

}  // namespace

UdpTransport UdpTransport::listen(std::uint16_t port, const std::string& address) {
    const std::optional<ENetAddress> resolved = resolve(address, port);
    if (!resolved) {
        return failure(address, port, unresolved);
    }
    ENetHost* host = enet_host_create(&*resolved, most_connections, channels, 0, 0);
    if (host == nullptr) {
        const int code = errno;
        return failure(address, port,
                       code == EADDRINUSE ? "the port is in use"
                                          : "cannot listen there: " + std::generic_category().message(code));
    }
    host->maximumPacketSize = largest_message_to_host;
    host->maximumWaitingData = most_waiting_at_host;
    return {std::make_unique<EnetTransport>(host), {}, host->address.port};
}

UdpTransport UdpTransport::connect(const std::string& host, std::uint16_t port) {
    const std::optional<ENetAddress> resolved = resolve(host, port);
    if (!resolved) {
        return failure(host, port, unresolved);
    }
    ENetHost* own = enet_host_create(nullptr, 1, channels, 0, 0);
    if (own == nullptr) {
        return failure(host, port, "cannot open a socket: " + std::generic_category().message(errno));
    }
    auto transport = std::make_unique<EnetTransport>(own);
    if (enet_host_connect(own, &*resolved, channels, 0) == nullptr) {
        return failure(host, port, "cannot connect");
    }
    return {std::move(transport), {}, port};
}

}  // namespace spinneret
