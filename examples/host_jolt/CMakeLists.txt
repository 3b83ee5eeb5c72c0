if(NOT TARGET spinneret::jolt)
    return()
endif()

add_executable(example_host_jolt main.cpp)
target_link_libraries(example_host_jolt PRIVATE spinneret::jolt Jolt::Jolt)
if(NOT MSVC)
    target_compile_options(example_host_jolt PRIVATE -fno-rtti)  # As Jolt itself is built.
endif()
add_test(NAME example_host_jolt COMMAND example_host_jolt)
if(COMMAND spinneret_target)
    spinneret_target(example_host_jolt)
endif()
