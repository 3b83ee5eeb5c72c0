find_package(GTest CONFIG QUIET)
if(NOT TARGET spinneret::conformance OR NOT TARGET spinneret::bullet OR NOT GTest_FOUND)
    return()
endif()

add_executable(example_conformance stage.cpp)
target_link_libraries(example_conformance PRIVATE
    spinneret::conformance GTest::gtest_main spinneret::bullet Bullet::Bullet)
add_test(NAME example_conformance COMMAND example_conformance)
if(COMMAND spinneret_target)
    spinneret_target(example_conformance)
    target_compile_options(example_conformance PRIVATE -O0)
endif()
