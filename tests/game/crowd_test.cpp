// More things that touch than an engine has room for at its defaults.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

Vec3 in_a_block(int index) {
    const int row = index / 15 % 15, layer = index / 225;
    return {static_cast<float>(index % 15), 0.5f + layer, static_cast<float>(row)};
}

TEST(Crowd, AWarehouseHasRoomForItsContacts) {
    SKIP_WITHOUT_JOLT();
    std::string crates;
    for (int i = 0; i < 3600; ++i) {
        crates += crate("c" + std::to_string(i), in_a_block(i));
    }
    Play play(ground() + crates);
    EXPECT_EQ(play.count(EventType::physics_overflowed), 0);
    EXPECT_TRUE(play.game.scene().warnings.empty());
}

TEST(Crowd, WhatStillOverflowsIsReported) {
    SKIP_WITHOUT_JOLT();
    std::string crates;
    for (int i = 0; i < 300; ++i) {
        crates += crate("c" + std::to_string(i), {0, 0.5f, 0});
    }
    const Play play(ground() + crates);
    EXPECT_GT(play.count(EventType::physics_overflowed), 0);
    ASSERT_EQ(play.game.scene().warnings.size(), 1U);
    EXPECT_NE(play.game.scene().warnings[0].find("inside 299 other props"), std::string::npos);
}

}  // namespace
}  // namespace spinneret::test
