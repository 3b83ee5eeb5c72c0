spinneret_library(mechanics core weave claw web takedown)
if(NOT MSVC)
    # Public, because the inline maths must round alike wherever it is compiled.
    target_compile_options(spinneret_mechanics PUBLIC -ffp-contract=off PRIVATE -fno-exceptions -fno-math-errno)
endif()

if(SPINNERET_JOLT)
    include(../cmake/jolt.cmake)
    add_subdirectory(physics/jolt)
endif()
if(SPINNERET_GAME)
    add_subdirectory(assets)
    add_subdirectory(game)
endif()
