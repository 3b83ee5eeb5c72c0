# Settings that all of the project's own targets share.

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    set(CMAKE_CXX_EXTENSIONS OFF)
    find_program(SPINNERET_CCACHE ccache)
    if(SPINNERET_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER "${SPINNERET_CCACHE}")
    endif()
endif()

function(spinneret_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                                 $<$<BOOL:${SPINNERET_WERROR}>:-Werror>)
    endif()
endfunction()

# Makes spinneret_<name>, also known as spinneret::<name>, from every source file in and below the folders.
function(spinneret_library name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(spinneret_${name} STATIC ${sources})
    add_library(spinneret::${name} ALIAS spinneret_${name})
    set_target_properties(spinneret_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(spinneret_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                 PRIVATE "${PROJECT_SOURCE_DIR}/src")
    spinneret_target(spinneret_${name})
endfunction()

# Links the physics engines that are built, and tells one source file which they are.
function(spinneret_link_engines target source)
    foreach(engine IN ITEMS jolt bullet)
        if(TARGET spinneret::${engine})
            string(TOUPPER "SPINNERET_${engine}" definition)
            target_link_libraries(${target} PRIVATE spinneret::${engine})
            set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS ${definition})
        endif()
    endforeach()
endfunction()
