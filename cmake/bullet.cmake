# Makes Bullet::Bullet from the system's Bullet, unless the parent project has that target already.

if(NOT TARGET Bullet::Bullet)
    find_package(Bullet MODULE QUIET)
    if(BULLET_FOUND)
        add_library(Bullet::Bullet INTERFACE IMPORTED GLOBAL)
        target_include_directories(Bullet::Bullet INTERFACE ${BULLET_INCLUDE_DIRS})
        target_link_libraries(Bullet::Bullet INTERFACE ${BULLET_LIBRARIES})
    endif()
endif()
