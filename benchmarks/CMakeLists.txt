find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(spinneret_bench ${sources})
spinneret_target(spinneret_bench)
target_link_libraries(spinneret_bench PRIVATE spinneret::game spinneret::jolt Jolt::Jolt nlohmann_json::nlohmann_json)
target_compile_options(spinneret_bench PRIVATE -fno-rtti)
