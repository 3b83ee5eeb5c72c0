file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()

find_package(fmt CONFIG REQUIRED)
spinneret_library(commands commands)
target_include_directories(spinneret_commands PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(spinneret_commands PUBLIC spinneret_net fmt::fmt)

# The program looks for its levels in ../share, here as in an installed copy.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/spinneret")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/levels" "${PROJECT_BINARY_DIR}/share/spinneret/levels" SYMBOLIC)
