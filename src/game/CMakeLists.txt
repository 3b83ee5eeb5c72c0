find_package(fmt CONFIG REQUIRED)

spinneret_library(game .)
target_link_libraries(spinneret_game PUBLIC spinneret::assets PRIVATE fmt::fmt)
