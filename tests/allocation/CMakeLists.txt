if(SPINNERET_JOLT)
    spinneret_tests(allocation FOLDERS . LIBRARIES test_play Jolt::Jolt)
endif()
