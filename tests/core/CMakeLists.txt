find_package(rapidcheck CONFIG REQUIRED)

spinneret_tests(mechanics BOTH_ENGINES FOLDERS ../base ../drape ../structure ../control ../mechanics ../runtime LIBRARIES test_play rapidcheck)

add_test(NAME layers_include_only_what_is_above_them
         COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/includes.cmake")
add_test(NAME docs_quote_the_examples
         COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake")
