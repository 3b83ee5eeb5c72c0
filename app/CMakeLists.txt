file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
spinneret_library(commands commands)
target_include_directories(spinneret_commands PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(spinneret_commands PUBLIC spinneret_net spinneret_render spinneret_play fmt::fmt
                                         PRIVATE nlohmann_json::nlohmann_json)
spinneret_link_engines(spinneret_commands commands/physics.cpp)

find_package(CLI11 CONFIG REQUIRED)
add_executable(spinneret main.cpp)
spinneret_target(spinneret)
target_link_libraries(spinneret PRIVATE spinneret_commands CLI11::CLI11)
target_compile_definitions(spinneret PRIVATE SPINNERET_VERSION="${PROJECT_VERSION}")
# Reading the command line is not worth the time that optimizing CLI11 takes.
target_compile_options(spinneret PRIVATE -O0)

# The program looks for its levels in ../share, here as in an installed copy.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/spinneret")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/levels" "${PROJECT_BINARY_DIR}/share/spinneret/levels" SYMBOLIC)
