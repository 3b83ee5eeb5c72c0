// Makes the module's imports the C API's callbacks, so that JavaScript needs no function pointers.
#include "imports.hpp"

#include <array>
#include <type_traits>

#include "capi/call.hpp"
#include "glue.h"

// clang-format off
#define SPN_QUERY_CALLBACKS(X) X(cast_rays) X(pose)
#define SPN_OTHER_CALLBACKS(X) \
    X(cast_sphere) X(body) X(bounds) X(parts_in) X(sweep) X(overlap) X(supports) X(set_velocity) X(set_pose) \
    X(join) X(split) X(tie) X(untie) X(knock_down) X(stand_up) X(attached) X(can_join) X(catch_up) \
    X(set_joint) X(clear_joint) X(joint_load) X(part_body) X(find_contacts) X(set_bends)
// clang-format on

#define SPN_DECLARE(name) SPN_IMPORT(name) std::remove_pointer_t<decltype(SpnPhysicsDef::name)> host_##name;
#define SPN_ASSIGN(name) def.name = host_##name;

extern "C" {
SPN_QUERY_CALLBACKS(SPN_DECLARE)
SPN_OTHER_CALLBACKS(SPN_DECLARE)
SPN_IMPORT(allows) std::remove_pointer_t<decltype(SpnMechanicsDef::allows)> host_allows;
SPN_IMPORT(accepts) std::remove_pointer_t<decltype(SpnMechanicsDef::accepts)> host_accepts;
SPN_IMPORT(number_text) void host_number_text(double number, char* text);
}

std::string spinneret::capi::number_text(double number) {
    std::array<char, 32> text{};
    host_number_text(number, text.data());
    return text.data();
}

SpnStatus spn_js_physics_create(void* user, SpnBool whole, SpnPhysics** physics) {
    SpnPhysicsDef def{sizeof def, user};
    SPN_QUERY_CALLBACKS(SPN_ASSIGN)
    if (whole != 0) {
        SPN_OTHER_CALLBACKS(SPN_ASSIGN)
    }
    return spn_physics_create(&def, physics);
}

SpnStatus spn_js_mechanics_create(const SpnMechanicsDef* def, SpnBool allows, SpnBool accepts,
                                  SpnMechanics** mechanics) {
    SpnMechanicsDef own = *def;
    own.allows = allows != 0 ? host_allows : nullptr;
    own.accepts = accepts != 0 ? host_accepts : nullptr;
    return spn_mechanics_create(&own, mechanics);
}
