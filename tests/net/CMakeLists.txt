# Network play needs exact rollback, which only Jolt has.
if(SPINNERET_JOLT)
    spinneret_tests(net FOLDERS . LIBRARIES spinneret::net)
endif()
