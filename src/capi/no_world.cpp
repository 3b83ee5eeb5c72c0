// Takes the place of world.cpp where there is no world, so that every build exports the same calls.
#include "capi/call.hpp"

namespace {

SpnStatus absent(const char* function) {
    return spinneret::capi::guarded(function, [] {
        spinneret::capi::fail(SPN_NOT_IN_THIS_BUILD,
                              "worlds are not in this build, which lacks the file readers or a physics engine; "
                              "give your own physics to spn_physics_create");
    });
}

template <class T>
SpnStatus absent(const char* function, T** handle) {
    if (handle != nullptr) {
        *handle = nullptr;
    }
    return absent(function);
}

}  // namespace

SpnStatus spn_world_load(const SpnWorldDef*, SpnWorld** world) { return absent(__func__, world); }
SpnStatus spn_world_destroy(SpnWorld* world) { return world != nullptr ? absent(__func__) : SpnStatus{SPN_OK}; }
SpnStatus spn_world_mechanics(SpnWorld*, SpnMechanics** mechanics) { return absent(__func__, mechanics); }
SpnStatus spn_world_physics(SpnWorld*, SpnPhysics** physics) { return absent(__func__, physics); }
SpnStatus spn_world_step(SpnWorld*) { return absent(__func__); }
SpnStatus spn_world_status(const SpnWorld*, SpnWorldStatus*) { return absent(__func__); }
SpnStatus spn_world_warning(const SpnWorld*, uint32_t, char*, uint32_t, uint32_t*) { return absent(__func__); }
SpnStatus spn_world_name(const SpnWorld*, SpnPart, char*, uint32_t, uint32_t*) { return absent(__func__); }
SpnStatus spn_world_part(const SpnWorld*, const char*, SpnPart*) { return absent(__func__); }
SpnStatus spn_world_pose(const SpnWorld*, const char*, SpnPose*) { return absent(__func__); }
SpnStatus spn_world_save(const SpnWorld*, void*, uint32_t, uint32_t*) { return absent(__func__); }
SpnStatus spn_world_restore(SpnWorld*, const void*, uint32_t) { return absent(__func__); }
SpnStatus spn_world_hash(const SpnWorld*, uint64_t*) { return absent(__func__); }
SpnStatus spn_world_save_game(const SpnWorld*, const char*) { return absent(__func__); }
