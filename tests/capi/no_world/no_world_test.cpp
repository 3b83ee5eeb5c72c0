#include <gtest/gtest.h>

#include "spinneret/spinneret.h"

TEST(CApiWithoutWorld, SaysThatItIsNotInThisBuild) {
    const SpnWorldDef def{.size = sizeof def, .scene = "levels/tour.json"};
    int stale = 0;
    auto* world = reinterpret_cast<SpnWorld*>(&stale);
    EXPECT_EQ(spn_world_load(&def, &world), SPN_NOT_IN_THIS_BUILD);
    EXPECT_EQ(world, nullptr);
    EXPECT_TRUE(std::string(spn_last_error()).starts_with("spn_world_load: worlds are not in this build"));
    EXPECT_EQ(spn_world_step(world), SPN_NOT_IN_THIS_BUILD);
    EXPECT_EQ(spn_world_destroy(world), SPN_OK);
}
