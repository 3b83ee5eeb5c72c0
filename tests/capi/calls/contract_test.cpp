// What the C API promises of every call: sizes, wrong arguments, wrong callbacks, and values that never change.
#include <array>
#include <cmath>
#include <cstddef>
#include <fstream>
#include <stdexcept>

#include "capi/calls/stage.hpp"

namespace spinneret::test {
namespace {

using CApiContract = Stage;

template <class... Arguments>
SpnStatus with_zeros(SpnStatus (*call)(Arguments...)) {
    return call(Arguments{}...);
}

/// With a good handle and nothing else, the call may or may not make sense, but it returns.
template <class Handle, class... Arguments>
SpnStatus with_handle(SpnMechanics* mechanics, SpnStatus (*call)(Handle*, Arguments...)) {
    return call(mechanics, Arguments{}...);
}

TEST_F(CApiContract, EveryCallRefusesNull) {
    const auto refuse = [](auto... calls) { return std::array{with_zeros(calls)...}; };
    for (const SpnStatus status :
         refuse(spn_tunable, spn_tuning_create, spn_tuning_set, spn_tuning_get, spn_physics_create, spn_snap_points,
                spn_mechanics_create, spn_sheet_create, spn_sheet_vertices, spn_blanket_frame, spn_blanket_create,
                spn_blanket_set_frame, spn_blanket_update, spn_blanket_status, spn_blanket_joints, spn_blanket_sheet,
                spn_camera_create, spn_camera_at, spn_strand_warp, spn_world_load, spn_world_mechanics,
                spn_world_physics, spn_world_step, spn_world_status, spn_world_warning, spn_world_name, spn_world_part,
                spn_world_pose, spn_world_save, spn_world_restore, spn_world_hash, spn_find_anchor, spn_line_curve)) {
        EXPECT_TRUE(status == SPN_INVALID) << spn_status_name(status);
    }
    const auto both = [&](auto... calls) {
        return std::array{std::pair{with_zeros(calls), with_handle(mechanics, calls)}...};
    };
    for (const auto& [without, with] :
         both(spn_mechanics_set_tuning, spn_mechanics_get_tuning, spn_mechanics_add_weaveable_type,
              spn_mechanics_add_weaveable, spn_mechanics_add_collectible, spn_mechanics_add_pickup,
              spn_mechanics_add_player, spn_mechanics_add_familiar, spn_mechanics_add_enemy, spn_mechanics_set_surface,
              spn_mechanics_remove, spn_mechanics_remove_player, spn_mechanics_teleported, spn_mechanics_reset,
              spn_mechanics_link, spn_mechanics_blueprint, spn_mechanics_build, spn_mechanics_give_ability,
              spn_mechanics_end_ability, spn_mechanics_set_character, spn_mechanics_set_intent,
              spn_mechanics_before_physics, spn_mechanics_control, spn_mechanics_after_physics,
              spn_mechanics_event_count, spn_mechanics_event, spn_mechanics_save, spn_mechanics_restore,
              spn_mechanics_hash, spn_mechanics_pick, spn_mechanics_player, spn_mechanics_landing,
              spn_mechanics_claw_preview, spn_mechanics_cluster, spn_mechanics_links, spn_mechanics_pickup_available,
              spn_mechanics_web_count, spn_mechanics_web, spn_mechanics_web_joints, spn_mechanics_web_sheet,
              spn_mechanics_shoot_line, spn_mechanics_fasten, spn_mechanics_tie_line, spn_mechanics_release_line,
              spn_mechanics_line_count, spn_mechanics_line, spn_mechanics_line_points)) {
        EXPECT_EQ(without, SPN_INVALID);
        EXPECT_TRUE(with == SPN_OK || with == SPN_INVALID || with == SPN_UNKNOWN) << spn_status_name(with);
    }
}

TEST_F(CApiContract, SaysWhatIsWrong) {
    auto* mistaken = reinterpret_cast<SpnMechanics*>(physics);
    EXPECT_TRUE(
        fails(spn_mechanics_before_physics(mistaken), SPN_INVALID, "spn_mechanics_before_physics: mechanics is not"));
    EXPECT_TRUE(fails(spn_mechanics_destroy(mistaken), SPN_INVALID, "not a handle of that kind"));
    EXPECT_TRUE(fails(spn_mechanics_add_player(mechanics, 1, hero), SPN_DUPLICATE, "already"));
    EXPECT_TRUE(fails(spn_mechanics_add_collectible(mechanics, 99), SPN_UNKNOWN, "no such part"));
    const SpnCharacterState lost{.size = sizeof lost, .feet = {NAN, 0, 0}};
    EXPECT_TRUE(fails(spn_mechanics_set_character(mechanics, hero, &lost), SPN_INVALID, "feet holds a number"));

    const std::array<SpnVec3, 3> corners{};
    const std::array<uint32_t, 3> indices{0, 1, 3};
    const SpnShape shape{sizeof shape, 3, 3, 0, corners.data(), indices.data()};
    uint32_t count = 0;
    EXPECT_TRUE(fails(spn_snap_points(&shape, nullptr, 0, &count), SPN_INVALID, "below vertex_count"));

    SpnMechanics* other = mechanics;
    def.tick_seconds = 60;
    EXPECT_TRUE(fails(spn_mechanics_create(&def, &other), SPN_INVALID, "tick"));
    EXPECT_EQ(other, nullptr);
    SpnPhysics* partial = nullptr;
    callbacks.sweep = nullptr;
    EXPECT_TRUE(fails(spn_physics_create(&callbacks, &partial), SPN_INVALID, "sweep is null"));
}

TEST_F(CApiContract, AnOlderStructGetsDefaultsAndIsNotOverrun) {
    callbacks.size = offsetof(SpnPhysicsDef, join);
    start();
    const SpnLink link{add_crate(3, 0), add_crate(3, 1)};
    EXPECT_TRUE(fails(spn_mechanics_link(mechanics, &link, 1), SPN_INVALID, "no link callbacks"));

    SpnPlayerStatus status{.size = offsetof(SpnPlayerStatus, controlling), .controlling = 77};
    ASSERT_TRUE(ok(spn_mechanics_player(mechanics, 1, &status)));
    EXPECT_EQ(status.size, 8U);
    EXPECT_EQ(status.body, hero);
    EXPECT_EQ(status.controlling, 77U);
    for (const uint32_t size : {0U, 6U, 0xCDCDCDCCU}) {
        status.size = size;
        EXPECT_TRUE(fails(spn_mechanics_player(mechanics, 1, &status), SPN_INVALID, "sizeof"));
    }
}

template <class T>
struct Newer {
    T known{sizeof(Newer)};
    uint32_t added = 0;
};

TEST_F(CApiContract, ANewerStructWorksUntilItUsesANewField) {
    Newer<SpnIntent> intent;
    EXPECT_TRUE(ok(spn_mechanics_set_intent(mechanics, 1, &intent.known)));
    intent.added = 1;
    EXPECT_TRUE(fails(spn_mechanics_set_intent(mechanics, 1, &intent.known), SPN_NOT_IN_THIS_BUILD, "newer"));
    Newer<SpnPlayerStatus> status{.added = 77};
    ASSERT_TRUE(ok(spn_mechanics_player(mechanics, 1, &status.known)));
    EXPECT_EQ(status.known.body, hero);
    EXPECT_EQ(status.added, 0U);
}

TEST_F(CApiContract, ACallbackCanVetoButNotReenter) {
    def.user = &mechanics;
    def.allows = [](void* user, uint32_t action, SpnPlayer, SpnPart, SpnPart) -> SpnBool {
        SpnMechanics* caller = *static_cast<SpnMechanics**>(user);
        EXPECT_EQ(spn_mechanics_remove_player(caller, 1), SPN_BUSY);
        EXPECT_EQ(spn_mechanics_destroy(caller), SPN_BUSY);
        return action != SPN_ACTION_GRAB;
    };
    start();
    play(at(add_crate(3, 0)), SPN_BUTTON_WEAVE);
    EXPECT_EQ(player().target_refusal, SPN_REASON_VETOED);
    EXPECT_EQ(seen(SPN_EVENT_WEAVE_REFUSED), 1);
}

TEST_F(CApiContract, SurvivesCallbacksThatAnswerNonsense) {
    callbacks.cast_rays = [](void*, const SpnRay*, uint32_t count, const SpnFilter*, SpnHit* hits) {
        std::fill_n(hits, count, SpnHit{1, NAN, {INFINITY, 0, 0}});
    };
    callbacks.supports = [](void*, SpnPart, SpnPart*, uint32_t) { return UINT32_MAX; };
    callbacks.overlap = [](void*, SpnPart, const SpnPose*, const SpnFilter*) { return NAN; };
    start();
    const SpnPart crate = add_crate(3, 0);
    play(at(crate), SPN_BUTTON_WEAVE, 5);
    play({NAN, 0, 0}, UINT32_MAX, 30);
    EXPECT_TRUE(std::isfinite(at(crate).x + at(crate).y + at(crate).z + player().heading.x));
}

TEST_F(CApiContract, TunesByName) {
    SpnTuning* tuning = nullptr;
    ASSERT_TRUE(ok(spn_tuning_create(&tuning)));
    double value = 0;
    for (uint32_t i = 0; i < spn_tunable_count(); ++i) {
        SpnTunable tunable{sizeof tunable};
        ASSERT_TRUE(ok(spn_tunable(i, &tunable)));
        const std::string name = std::string(tunable.group) + "." + tunable.name;
        EXPECT_TRUE(ok(spn_tuning_get(tuning, name.c_str(), &value)));
        EXPECT_EQ(value, tunable.initial);
    }
    EXPECT_TRUE(fails(spn_tuning_set(tuning, "reach", 3), SPN_UNKNOWN, "'reach'"));
    EXPECT_TRUE(fails(spn_tuning_set(tuning, "web.lattice", 2.5), SPN_INVALID, "whole number from 2 to 10"));
    EXPECT_TRUE(ok(spn_tuning_set(tuning, "weave.max_mass", 5)));
    EXPECT_TRUE(ok(spn_mechanics_set_tuning(mechanics, tuning)));
    spn_tuning_destroy(tuning);
    play(at(add_crate(3, 0)));
    EXPECT_EQ(player().target_refusal, SPN_REASON_TOO_HEAVY);
}

/// The header's constants that begin with `prefix`, in order and without it, against the library's names.
void expect_names(const std::string& prefix, const char* (*name_of)(uint32_t)) {
    std::ifstream header("include/spinneret/spinneret.h");
    uint32_t value = 0;
    for (std::string word; header >> word;) {
        if (word.starts_with(prefix)) {
            std::string name = name_of(value++);
            std::ranges::transform(name, name.begin(), [](char c) { return c == '.' ? '_' : std::toupper(c); });
            EXPECT_EQ(word, prefix + name + ",");
        }
    }
    EXPECT_STREQ(name_of(value), "") << "spinneret.h lacks a value that the library has";
}

TEST_F(CApiContract, TheHeaderHasTheLibrarysEventsAndReasons) {
    expect_names("SPN_EVENT_", spn_event_name);
    expect_names("SPN_REASON_", spn_reason_name);
}

}  // namespace
}  // namespace spinneret::test
