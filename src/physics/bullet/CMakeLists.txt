include("${PROJECT_SOURCE_DIR}/cmake/bullet.cmake")
if(NOT TARGET Bullet::Bullet)
    message(FATAL_ERROR "Bullet 3 was not found. Install it (libbullet-dev on Debian), or set SPINNERET_BULLET=OFF.")
endif()

spinneret_library(bullet .)
target_link_libraries(spinneret_bullet PUBLIC spinneret::mechanics PRIVATE Bullet::Bullet)
