find_package(PkgConfig REQUIRED)
pkg_check_modules(SPINNERET_IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

spinneret_library(play "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(spinneret_play PUBLIC spinneret_render PkgConfig::SPINNERET_IMGUI
                                     PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
