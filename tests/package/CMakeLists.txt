# Spinneret as others get it: packaged, installed and fetched.
if(NOT SPINNERET_INSTALL OR NOT SPINNERET_APP OR NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(environment "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
                "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" "CONFIG=$<CONFIG>"
                "JOLT=$<TARGET_EXISTS:spinneret::jolt>" "BULLET=$<TARGET_EXISTS:spinneret::bullet>" "JOLT_DIR=${Jolt_DIR}")
foreach(check IN ITEMS unpacks plays_the_tour has_no_way_back builds_the_examples finds_each_component
                       finds_the_mechanics_alone is_fetched_from_git)
    add_test(NAME Package.${check} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${check} "${PROJECT_SOURCE_DIR}"
                                           "${PROJECT_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/work")
    set_tests_properties(Package.${check} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}")
    if(check STREQUAL "unpacks")
        set_tests_properties(Package.${check} PROPERTIES FIXTURES_SETUP package)
    elseif(NOT check STREQUAL "is_fetched_from_git")
        set_tests_properties(Package.${check} PROPERTIES FIXTURES_REQUIRED package)
    endif()
endforeach()

# Only so that the linter knows how the outside project's sources are compiled.
add_library(package_user OBJECT EXCLUDE_FROM_ALL user/main.cpp user/mechanics.cpp)
spinneret_target(package_user)
target_compile_definitions(package_user PRIVATE BACKEND=bullet_backend HOSTS=0)
target_link_libraries(package_user PRIVATE spinneret::mechanics)
