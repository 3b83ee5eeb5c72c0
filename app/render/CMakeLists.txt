find_package(PkgConfig REQUIRED)
pkg_check_modules(SPINNERET_GRAPHICS REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy stb libwebp)

# shaders/sky.vert becomes the constant sky_vert, so that the program needs no files beside it.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(constants "")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    file(READ "${shader}" text)
    string(APPEND constants "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/shaders.inc CONTENT "@constants@" @ONLY)

spinneret_library(render "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(spinneret_render PUBLIC "${PROJECT_SOURCE_DIR}/app" "${PROJECT_SOURCE_DIR}/src"
                                            PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(spinneret_render PUBLIC spinneret_game spinneret_assets PkgConfig::SPINNERET_GRAPHICS)
