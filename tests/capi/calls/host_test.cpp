// The optional callbacks for a world that is a game's own.
#include "capi/calls/stage.hpp"

namespace spinneret::test {
namespace {

using CApiHost = Stage;

TEST_F(CApiHost, AFilterAnswersForManyPartsAtOnce) {
    static decltype(callbacks.cast_rays) cast = nullptr;
    static int turned_down = 0;
    cast = callbacks.cast_rays;
    callbacks.cast_rays = [](void* user, const SpnRay* rays, uint32_t count, const SpnFilter* filter, SpnHit* hits) {
        std::array<SpnPart, 6> parts{0, 1, 2, 3, 4, 5};
        spn_filter_parts(filter, parts.data(), parts.size());
        for (SpnPart part = 1; part < parts.size(); ++part) {
            EXPECT_EQ(parts[part], spn_filter_accepts(filter, part) != 0 ? part : 0);
            turned_down += parts[part] == 0 ? 1 : 0;
        }
        cast(user, rays, count, filter, hits);
    };
    start();
    play({3, 0, 0}, SPN_BUTTON_WEB, 5);
    EXPECT_GT(turned_down, 0);
}

TEST_F(CApiHost, APartThatCannotJoinIsRefusedAndOneThatHasGoneIsSplitOff) {
    static SpnPart shy = 0, gone = 0;
    callbacks.can_join = [](void*, SpnPart part) -> SpnBool { return part != shy; };
    callbacks.catch_up = [](void*) { return std::exchange(gone, 0); };
    start();
    const SpnPart held = add_crate(3, 0);
    shy = add_crate(3, 2);
    play(at(held), SPN_BUTTON_WEAVE, 30);
    play(at(held), SPN_BUTTON_COMBINE, 40);
    EXPECT_EQ(seen(SPN_EVENT_WEAVE_COMBINED), 0);
    const SpnPart other = std::exchange(shy, 0);
    play(at(held), SPN_BUTTON_COMBINE, 40);
    EXPECT_EQ(seen(SPN_EVENT_WEAVE_COMBINED), 1);
    gone = other;
    play(at(held), 0, 1);
    EXPECT_EQ(seen(SPN_EVENT_WEAVE_UNCOMBINED), 1);
}

}  // namespace
}  // namespace spinneret::test
