spinneret_tests(soak BOTH_ENGINES FOLDERS . LIBRARIES test_play)
# Here the tests' own checks are most of the work.
target_compile_options(soak_tests PRIVATE -O1)
