if(NOT TARGET spinneret::c)
    return()
endif()

add_library(example_tiny_physics STATIC tiny_physics.c)
target_include_directories(example_tiny_physics PUBLIC .)
target_link_libraries(example_tiny_physics PUBLIC spinneret::c $<$<BOOL:${UNIX}>:m>)

add_executable(example_c main.c)
target_link_libraries(example_c PRIVATE example_tiny_physics)
add_test(NAME example.c COMMAND example_c)

set_target_properties(example_tiny_physics example_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(NOT MSVC)
    foreach(target IN ITEMS example_tiny_physics example_c)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SPINNERET_WERROR}>:-Werror>)
    endforeach()
endif()
