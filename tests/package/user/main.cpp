// Plays a second of a level, with something of each library linked in.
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
    return loaded.world->tick() == 60 && !describe(MatchEnd::full).empty() ? 0 : 1;
}
