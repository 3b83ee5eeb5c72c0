spinneret_library(jolt .)
target_link_libraries(spinneret_jolt PUBLIC spinneret::mechanics PRIVATE Jolt::Jolt)
if(NOT MSVC)
    # Jolt is built without RTTI, so nothing that derives from its classes can have any.
    target_compile_options(spinneret_jolt PRIVATE -fno-rtti)
endif()
