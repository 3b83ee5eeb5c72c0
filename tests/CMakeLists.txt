find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

set(SPINNERET_SAMPLE_DATA "${PROJECT_SOURCE_DIR}/../shared/data"
    CACHE PATH "Other people's glTF models; the tests that need them are skipped without it")

add_library(test_support STATIC support/backend.cpp)
spinneret_target(test_support)
target_include_directories(test_support PRIVATE "${PROJECT_SOURCE_DIR}/tests")
spinneret_link_engines(test_support support/backend.cpp)

add_library(test_play STATIC support/play.cpp)
spinneret_target(test_play)
target_include_directories(test_play PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_play PUBLIC spinneret::game test_support GTest::gtest)
target_compile_options(test_play PRIVATE -O1)

# Makes <name>_tests from every source file in and below FOLDERS. With BOTH_ENGINES, they also run on Bullet.
function(spinneret_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "BOTH_ENGINES" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${name}_tests ${sources})
    spinneret_target(${name}_tests)
    target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} test_support GTest::gtest_main)
    # The tests' own code is not worth the time that optimizing it takes.
    target_compile_options(${name}_tests PRIVATE -O0)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                         PROPERTIES LABELS ${name} TIMEOUT 300
                                    ENVIRONMENT "SPINNERET_SAMPLE_DATA=${SPINNERET_SAMPLE_DATA}")
    if(arg_BOTH_ENGINES AND TARGET spinneret::jolt AND TARGET spinneret::bullet)
        add_test(NAME ${name}_on_bullet COMMAND ${name}_tests --gtest_brief WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
        set_tests_properties(${name}_on_bullet PROPERTIES LABELS ${name}_on_bullet TIMEOUT 900
            ENVIRONMENT "SPINNERET_SAMPLE_DATA=${SPINNERET_SAMPLE_DATA};SPINNERET_TEST_PHYSICS=bullet")
    endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
