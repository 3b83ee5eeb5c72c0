# Finds Jolt: one that the parent project or the system has, or else the one in SPINNERET_JOLT_FALLBACK.

if(NOT TARGET Jolt::Jolt)
    find_package(Jolt CONFIG QUIET GLOBAL)
endif()
if(NOT TARGET Jolt::Jolt)
    find_package(Jolt CONFIG QUIET GLOBAL PATHS "${SPINNERET_JOLT_FALLBACK}" NO_DEFAULT_PATH)
endif()
if(NOT TARGET Jolt::Jolt)
    return()
endif()

# A Distribution build exports these two definitions to Debug and Release users although it was built without them,
# and they change the layout of Jolt's classes.
get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
    # Jolt's headers turn on assertions, and with them more members, unless told that this is no debug build.
    list(APPEND jolt_definitions JPH_NO_DEBUG)
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions}")
endif()
