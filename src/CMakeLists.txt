spinneret_library(mechanics base drape registry structure control mechanics runtime physics/solver)
if(NOT MSVC)
    # Public, because the inline maths must round alike wherever it is compiled.
    target_compile_options(spinneret_mechanics PUBLIC -ffp-contract=off PRIVATE -fno-exceptions -fno-math-errno)
    if(NOT EMSCRIPTEN)
        # Their short loops pay for being unrolled and vectorized. That changes no result.
        set_property(SOURCE physics/solver/articulation.cpp physics/solver/articulation_system.cpp
                            structure/contact_forces.cpp structure/statics.cpp
                     PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
    endif()
endif()

if(SPINNERET_JOLT)
    set(SPINNERET_JOLT_FALLBACK "${PROJECT_SOURCE_DIR}/.deps/jolt")
    include(../cmake/jolt.cmake)
    if(NOT TARGET Jolt::Jolt)
        message(FATAL_ERROR "Jolt Physics 5.5 was not found. Run `./dev build` once to fetch it, add your own copy to "
                            "CMAKE_PREFIX_PATH, or set SPINNERET_JOLT=OFF to play on Bullet.")
    endif()
    add_subdirectory(physics/jolt)
endif()
if(SPINNERET_BULLET)
    add_subdirectory(physics/bullet)
endif()
if(SPINNERET_GAME)
    add_subdirectory(assets)
    add_subdirectory(game)
    add_subdirectory(net)
endif()
if(SPINNERET_C)
    add_subdirectory(capi)
endif()
