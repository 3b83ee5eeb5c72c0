find_package(fmt CONFIG REQUIRED)

spinneret_library(game "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(spinneret_game PUBLIC spinneret_mechanics PRIVATE fmt::fmt)
