set(kind SHARED)
if(EMSCRIPTEN)
    set(kind STATIC)
endif()
add_library(spinneret_c ${kind} call.cpp commands.cpp host_physics.cpp mechanics.cpp saved_games.cpp sheet.cpp
                                standalone.cpp tuning.cpp views.cpp)
add_library(spinneret::c ALIAS spinneret_c)
spinneret_target(spinneret_c)
set_target_properties(spinneret_c PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL SPN_EXPORTS
    INTERFACE_COMPILE_FEATURES "" # Its users need no C++.
    SOVERSION 1)
target_include_directories(spinneret_c PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                       PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(spinneret_c PRIVATE spinneret::mechanics)
set_property(SOURCE call.cpp PROPERTY COMPILE_DEFINITIONS SPINNERET_VERSION="${PROJECT_VERSION}")

# Worlds run on the first engine that is built.
foreach(engine IN ITEMS jolt bullet)
    if(TARGET spinneret::game AND TARGET spinneret::${engine})
        set(world_engine ${engine})
        break()
    endif()
endforeach()
if(world_engine)
    target_sources(spinneret_c PRIVATE world.cpp)
    target_link_libraries(spinneret_c PRIVATE spinneret::game spinneret::${world_engine})
    set_property(SOURCE world.cpp PROPERTY COMPILE_DEFINITIONS SPINNERET_BACKEND=${world_engine}_backend)
else()
    target_sources(spinneret_c PRIVATE no_world.cpp)
endif()

if(NOT EMSCRIPTEN)
    target_sources(spinneret_c PRIVATE number_text.cpp)
endif()

if(MINGW)
    # One file to hand to an engine, under the name that Windows programs look for.
    set_target_properties(spinneret_c PROPERTIES PREFIX "")
    target_link_options(spinneret_c PRIVATE -static)
elseif(APPLE)
    target_link_options(spinneret_c PRIVATE "LINKER:-exported_symbol,_spn_*")
elseif(UNIX)
    # Hidden visibility alone would still export the static libraries and the standard library's templates.
    target_link_options(spinneret_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                                            LINKER:--no-undefined)
endif()
