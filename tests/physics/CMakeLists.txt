spinneret_tests(physics FOLDERS conformance LIBRARIES spinneret::conformance)
spinneret_link_engines(physics_tests "conformance/kit.cpp;conformance/stage.cpp")
if(TARGET spinneret::bullet)
    target_sources(physics_tests PRIVATE
        bullet_host/adapter_test.cpp bullet_host/bodies_test.cpp bullet_host/joints_test.cpp)
    target_link_libraries(physics_tests PRIVATE Bullet::Bullet)
endif()
if(TARGET spinneret::jolt)
    set(jolt_tests jolt_rays_test.cpp jolt_host/bodies_test.cpp jolt_host/joints_test.cpp jolt_host/mechanics_test.cpp
        jolt_host/soak_test.cpp jolt_host/stage.cpp)
    target_sources(physics_tests PRIVATE ${jolt_tests})
    set_source_files_properties(${jolt_tests} PROPERTIES COMPILE_OPTIONS -fno-rtti)
    target_link_libraries(physics_tests PRIVATE Jolt::Jolt)
endif()
