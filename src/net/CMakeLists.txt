find_package(PkgConfig REQUIRED)
pkg_check_modules(SPINNERET_NETWORK REQUIRED IMPORTED_TARGET GLOBAL libenet nettle)

spinneret_library(net "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(spinneret_net PUBLIC spinneret_game PRIVATE PkgConfig::SPINNERET_NETWORK)
target_compile_definitions(spinneret_net PRIVATE SPINNERET_VERSION="${PROJECT_VERSION}")
