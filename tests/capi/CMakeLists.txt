if(NOT SPINNERET_C)
    return()
endif()

spinneret_tests(capi FOLDERS calls LIBRARIES example_tiny_physics)

# What a build without the file readers does, such as the one for Windows.
set(capi "${PROJECT_SOURCE_DIR}/src/capi")
spinneret_tests(capi_no_world FOLDERS no_world LIBRARIES spinneret::mechanics)
target_sources(capi_no_world_tests PRIVATE "${capi}/call.cpp" "${capi}/no_world.cpp")
target_compile_definitions(capi_no_world_tests PRIVATE SPN_EXPORTS SPINNERET_VERSION="${PROJECT_VERSION}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME capi.exports
             COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:spinneret_c>"
                     "-DHEADER=${PROJECT_SOURCE_DIR}/include/spinneret/spinneret.h"
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
endif()

# A runtime is looked for when the test runs, since it may have been installed after the build was configured.
foreach(runtime IN ITEMS mono dotnet)
    add_test(NAME capi.csharp.${runtime} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/csharp/run.sh" ${runtime}
        "$<TARGET_FILE_DIR:spinneret_c>" "${CMAKE_CURRENT_BINARY_DIR}/${runtime}")
    set_tests_properties(capi.csharp.${runtime} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
