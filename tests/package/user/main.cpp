// Plays a second of a level, and sees that only an engine with exact rollback hosts a match.
#include <cstdio>

#include "spinneret/match.hpp"

int main(int count, char** arguments) {
    using namespace spinneret;
    const World::Loaded loaded = World::load({.scene = count > 1 ? arguments[1] : "", .backend = BACKEND()});
    if (!loaded.world) {
        std::puts(loaded.error.c_str());
        return 1;
    }
    for (int tick = 0; tick < 60; ++tick) {
        loaded.world->step({});
    }
    const UdpTransport udp = UdpTransport::listen(0);
    const bool hosts = udp.transport && Match::host(*loaded.world, *udp.transport, {.players = 1}) != nullptr;
    return loaded.world->tick() == 60 && (hosts ? 1 : 0) == HOSTS ? 0 : 1;
}
