# The npm package's WebAssembly. Other builds only compile these sources, for the warnings and for clang-tidy.
set(src "${PROJECT_SOURCE_DIR}/src")
add_library(spinneret_js OBJECT imports.cpp rig.cpp solver.cpp)
add_library(spinneret_js_stage OBJECT conformance.cpp)
foreach(target IN ITEMS spinneret_js spinneret_js_stage)
    spinneret_target(${target})
    target_include_directories(${target} PRIVATE "${src}" "${PROJECT_SOURCE_DIR}/conformance")
    target_link_libraries(${target} PUBLIC spinneret::mechanics spinneret::c)
endforeach()
if(NOT EMSCRIPTEN)
    # `./dev test` builds what these need, where it can.
    foreach(suite IN ITEMS node browser)
        add_test(NAME js.${suite} COMMAND "${PROJECT_SOURCE_DIR}/scripts/js.sh" test ${suite})
        set_tests_properties(js.${suite} PROPERTIES LABELS js SKIP_RETURN_CODE 77 TIMEOUT 1200
                                                    ENVIRONMENT "SPINNERET_SAMPLE_DATA=${SPINNERET_SAMPLE_DATA}")
    endforeach()
    return()
endif()

# Of the machine's own headers, only GLM's may be seen.
find_path(SPINNERET_GLM glm.hpp PATHS /usr/include/glm /usr/local/include/glm NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/include")
file(CREATE_LINK "${SPINNERET_GLM}" "${CMAKE_CURRENT_BINARY_DIR}/include/glm" SYMBOLIC)
target_include_directories(spinneret_js SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
file(GLOB rig_sources CONFIGURE_DEPENDS "${src}/assets/rig/*.cpp")
target_sources(spinneret_js PRIVATE ${rig_sources} "${src}/assets/transform.cpp")

target_compile_options(spinneret_c PUBLIC -fwasm-exceptions)
target_link_options(spinneret_c INTERFACE -fwasm-exceptions)
set_target_properties(spinneret_mechanics PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# At -Oz small vector maths is not inlined, which the loops over a web's triangles and vertices cannot afford.
set_property(SOURCE "${src}/drape/mesh_scan.cpp" "${src}/drape/stalks.cpp" "${src}/drape/drawn_mesh.cpp"
             TARGET_DIRECTORY spinneret_mechanics
             APPEND PROPERTY COMPILE_OPTIONS -Os -msimd128)

# The package's build lists the calls that it uses.
function(spinneret_wasm target)
    set(exports "${PROJECT_BINARY_DIR}/${target}.exports")
    add_executable(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES SUFFIX .wasm LINK_DEPENDS "${exports}")
    target_link_libraries(${target} PRIVATE spinneret_js)
    target_link_options(${target} PRIVATE --no-entry -Wno-version-check -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sGLOBAL_BASE=1024
                        -sMALLOC=emmalloc -sFILESYSTEM=0 "-sEXPORTED_FUNCTIONS=@${exports}")
endfunction()

spinneret_wasm(spinneret)
# Functions that are not inlined, and lie beside their like, compress better. That takes their names, so this does the
# optimizing in place of the link.
target_link_options(spinneret PRIVATE -O1 --profiling-funcs)
add_custom_command(TARGET spinneret POST_BUILD COMMAND "$ENV{EM_BINARYEN_ROOT}/bin/wasm-opt"
    --enable-exception-handling --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
    --enable-mutable-globals --enable-reference-types --enable-multivalue --enable-simd
    -Oz --one-caller-inline-max-function-size=20 --low-memory-unused --zero-filled-memory -Oz
    --reorder-functions-by-name --strip-debug --strip-producers "$<TARGET_FILE:spinneret>" -o "$<TARGET_FILE:spinneret>")

find_path(SPINNERET_GTEST src/gtest-all.cc PATHS /usr/src/googletest/googletest NO_CMAKE_FIND_ROOT_PATH)
if(SPINNERET_GTEST)
    spinneret_wasm(conformance EXCLUDE_FROM_ALL "${SPINNERET_GTEST}/src/gtest-all.cc")
    target_link_libraries(conformance PRIVATE spinneret_js_stage spinneret::conformance)
    foreach(target IN ITEMS conformance spinneret_js_stage)
        target_include_directories(${target} SYSTEM PRIVATE "${SPINNERET_GTEST}" "${SPINNERET_GTEST}/include")
        target_compile_options(${target} PRIVATE -O0)
    endforeach()
    target_link_options(conformance PRIVATE -O1)
endif()
