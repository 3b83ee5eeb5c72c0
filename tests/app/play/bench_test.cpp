// The bench's workings: the timeline, reloading, the palette and recording.
#include <gtest/gtest.h>

#include "app/play/yard.hpp"
#include "assets/blueprint.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/tuning_file.hpp"
#include "play/bench/palette.hpp"
#include "play/level.hpp"
#include "support/files.hpp"

namespace spinneret::app::test {
namespace {

using spinneret::test::Scratch;
using Reload = Level::Reload;

const Intent walking{.move = {-1, 0}};

void advance(LocalSession& session, int ticks, const Intent& intent = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
        session.advance(intent);
    }
}

void set_walk_speed(LocalSession& session, float speed) {
    GameTuning tuning = session.game().tuning();
    tuning.character.walk_speed = speed;
    session.set_tuning(tuning);
}

std::string edited(std::string_view from, std::string_view to) {
    std::string text(yard);
    return text.replace(text.find(from), from.size(), to);
}

void combine_crates(Yard& yard) {
    yard.grab_crate();
    yard.point_at({3, 0, -0.6f});
    yard.run(50);
    yard.tap("mouse:right");
    yard.run(40);
    ASSERT_EQ(yard.count(EventType::weave_combined), 1);
}

TEST(Timeline, GoesBackAndForthExactly) {
    SKIP_WITHOUT_JOLT();
    Yard yard;
    std::vector<std::uint64_t> hashes{yard.session.game().hash()};
    yard.stage.on_tick = [&, heard = yard.stage.on_tick](const View& view) {
        heard(view);
        hashes.push_back(yard.session.game().hash());
    };
    combine_crates(yard);
    for (const std::uint32_t tick : {70U, 0U, 92U, 30U, 29U, 55U}) {
        yard.session.seek(tick);
        EXPECT_EQ(yard.session.game().hash(), hashes[tick]) << tick;
    }
    yard.run(1);
    EXPECT_EQ(yard.session.timeline().last(), 56U);
}

TEST(Timeline, ThePastKeepsItsTuningAndThePresentItsOwn) {
    SKIP_WITHOUT_JOLT();
    Yard yard;
    advance(yard.session, 20, walking);
    const Vec3 then = yard.place("me");
    set_walk_speed(yard.session, 9);
    advance(yard.session, 20, walking);
    yard.session.seek(20);
    EXPECT_EQ(yard.place("me"), then);
    EXPECT_EQ(yard.session.game().tuning().character.walk_speed, 9);
}

TEST(Timeline, KeepsTheLastMinute) {
    Yard yard;
    advance(yard.session, Timeline::ticks_kept + 100);
    yard.session.seek(0);
    EXPECT_EQ(yard.session.game().tick(), 90U);
}

TEST(Recording, ReplaysAfterRetuningAndScrubbing) {
    SKIP_WITHOUT_JOLT();
    const Scratch scratch;
    Level level(scratch.write("yard.json", yard), "", {test_backend()});
    LocalSession& session = level.session();
    session.record(scratch.path("go.rec"));
    advance(session, 40, walking);
    session.seek(25);
    set_walk_speed(session, 2);
    advance(session, 30, walking);
    session.finish_recording();

    const spinneret::Recording recording = read_recording(scratch.path("go.rec"));
    ASSERT_EQ(recording.ticks.size(), 56U);
    Game game(std::make_shared<const Scene>(level.scene()), {test_backend()});
    for (TickInput input; game.tick() < 55;) {
        recording.step(game, input);
    }
    EXPECT_EQ(game.hash(), session.game().hash());
}

struct Reloading : testing::Test {
    Scratch scratch;
    Level level{scratch.write("yard.json", yard), scratch.write("tuning.toml", "[claw]\nreach = 9"), {test_backend()}};

    Reloading() { advance(level.session(), 10, walking); }
    Reload save(const std::string& name, std::string_view text) {
        scratch.write(name, text);
        return level.follow_files();
    }
    [[nodiscard]] const Game& game() const { return level.session().game(); }
};

TEST_F(Reloading, TuningChangesInMidPlayAndKeepsTheSliders) {
    EXPECT_EQ(level.follow_files(), Reload::nothing);
    set_walk_speed(level.session(), 7);
    EXPECT_EQ(save("tuning.toml", "[claw]\nreach = 30"), Reload::retuned);
    EXPECT_EQ(game().tick(), 10U);
    level.restart();
    EXPECT_EQ(game().tick(), 0U);
    EXPECT_EQ(game().tuning().claw.reach, 30);
    EXPECT_EQ(game().tuning().character.walk_speed, 7);
}

TEST_F(Reloading, NewWordsKeepTheGameAndNewGeometryStartsItAgain) {
    EXPECT_EQ(save("yard.json", edited("{", R"({"title": "Yard", "hints": [{"text": "Hi"}],)")), Reload::continued);
    EXPECT_EQ(game().tick(), 10U);
    EXPECT_EQ(title_of(game().scene()), "Yard");
    EXPECT_EQ(game().scene().guide.hints.at(0).text, "Hi");
    EXPECT_EQ(save("yard.json", edited("[3, 0.5, -3]", "[-6, 0.5, -3]")), Reload::restarted);
    EXPECT_EQ(place_of(game(), "crate").x, -6);
}

TEST_F(Reloading, ABrokenEditShowsItsErrorAndKeepsTheLastGoodState) {
    const std::uint64_t hash = game().hash();
    EXPECT_EQ(save("tuning.toml", "[claw]\nraech = 30"), Reload::failed);
    EXPECT_NE(level.error().find("raech"), std::string::npos) << level.error();
    EXPECT_EQ(save("yard.json", edited("[3, 0.5, -3]", "[-6, 0.5, -3]")), Reload::failed);
    EXPECT_EQ(game().hash(), hash);

    // The edit to the level, which had to wait, comes in with the mended tuning.
    EXPECT_EQ(save("tuning.toml", "[claw]\nreach = 3"), Reload::restarted);
    EXPECT_EQ(level.error(), "");
    EXPECT_EQ(save("yard.json", edited(R"("player")", R"("enemy")")), Reload::failed);
    std::filesystem::remove(scratch.path("yard.json"));
    EXPECT_EQ(level.follow_files(), Reload::failed);
    EXPECT_EQ(place_of(game(), "crate").x, -6);
}

TEST_F(Reloading, SavedTuningIsFollowedFromThenOn) {
    set_walk_speed(level.session(), 7);
    level.save_tuning(scratch.path("mine.toml"));
    EXPECT_EQ(load_tuning(scratch.path("mine.toml")).character.walk_speed, 7);
    EXPECT_EQ(level.follow_files(), Reload::nothing);
    EXPECT_EQ(save("mine.toml", "[character]\nwalk_speed = 5"), Reload::retuned);
    EXPECT_EQ(game().tuning().character.walk_speed, 5);
    EXPECT_THROW(level.save_tuning(scratch.path("no/such/folder.toml")), InputError);
}

TEST_F(Reloading, SavedTuningLeavesEachLevelItsOwn) {
    save("yard.json", edited("{", R"({"tuning": {"weave": {"reach": 10}, "claw": {"reach": 9}},)"));
    set_walk_speed(level.session(), 7);
    for (int saves = 0; saves < 2; ++saves) {
        level.save_tuning(scratch.path("mine.toml"));
        GameTuning other;
        other.weave.reach = 3;
        other.claw.speed = 11;
        other = load_tuning(scratch.path("mine.toml"), other);
        EXPECT_EQ(other.weave.reach, 3);
        EXPECT_EQ(other.claw.speed, 11);
        EXPECT_EQ(other.claw.reach, 9);
        EXPECT_EQ(other.character.walk_speed, 7);
    }
}

TEST_F(Reloading, NewWordsKeepWhatWasAdded) {
    level.session().act({Action::Kind::spawn, static_cast<std::uint32_t>(game().find("crate").value()), {8, 1, 8}});
    advance(level.session(), 5);
    level.session().add(load_blueprint("levels/blueprints/arch.json"), {6, 0, 3});
    advance(level.session(), 5);
    const std::size_t count = game().entity_count();
    const Vec3 lintel = game().entity(count - 1).pose.position;
    for (const char* title : {R"({"title": "One",)", R"({"title": "Other",)"}) {
        ASSERT_EQ(save("yard.json", edited("{", title)), Reload::continued);
        advance(level.session(), 30);
        ASSERT_EQ(game().entity_count(), count);
        EXPECT_EQ(game().mechanics().link_count(), 2U);
        EXPECT_LT(distance(game().entity(count - 1).pose.position, lintel), 0.03f);
    }
}

TEST(Timeline, KnowsOfTuningThatWaitsForTheNextTick) {
    Yard yard;
    advance(yard.session, 20);
    set_walk_speed(yard.session, 9);
    yard.session.seek(10);
    EXPECT_FALSE(yard.session.has_news());
    set_walk_speed(yard.session, 3);
    EXPECT_TRUE(yard.session.has_news());
    advance(yard.session, 1);
    EXPECT_FALSE(yard.session.has_news());
}

struct Adding : testing::Test {
    Scratch scratch;
    Notices notices;
    Palette palette{scratch.path("blueprints"), notices};
    Yard yard;

    [[nodiscard]] const Game& game() const { return yard.session.game(); }
};

TEST_F(Adding, PropsLandOnFreeGround) {
    ASSERT_EQ(Palette::props(game()).size(), 1U);
    for (int copy = 0; copy < 5; ++copy) {
        palette.add_prop(yard.session, Palette::props(game()).front());
        yard.run(30);
    }
    ASSERT_EQ(game().entity_count(), 9U);
    for (std::size_t entity = 4; entity < 9; ++entity) {
        EXPECT_NEAR(game().entity(entity).pose.position.y, 0.5f, 0.03f);
        EXPECT_LT(length(game().entity(entity).pose.position), 6);
    }
    EXPECT_LT(length(yard.place("me")), 0.03f);
}

TEST_F(Adding, AHeldClusterIsSavedAndBuiltAgain) {
    combine_crates(yard);
    palette.save_held(yard.session, "../pair");
    palette.save_held(yard.session, "../pair");
    ASSERT_EQ(palette.blueprints(game().scene()).size(), 2U);

    Yard other;
    palette.add_blueprint(other.session, palette.blueprints(game().scene()).front());
    other.run(30);
    const Game& built = other.session.game();
    ASSERT_EQ(built.entity_count(), 6U);
    EXPECT_EQ(built.mechanics().link_count(), 1U);
    EXPECT_NEAR(distance(built.entity(4).pose.position, built.entity(5).pose.position), 1, 1e-3);
    EXPECT_NEAR(built.entity(4).pose.position.y, 0.5f, 0.03f);
}

TEST_F(Adding, BlueprintsBesideTheSceneAreOfferedToo) {
    std::filesystem::create_directories(scratch.path("levels/blueprints"));
    const std::vector files{scratch.write("levels/blueprints/arch.json", "{}")};
    EXPECT_EQ(palette.blueprints(Scene{scratch.path("levels/yard.json")}), files);
}

TEST_F(Adding, ADroppedModelBecomesAPropAndABadOneIsRefused) {
    palette.add_model(yard.session, scratch.write("bad.glb", "nothing"));
    palette.add_model(yard.session, scratch.write("notes.txt", "nothing"));
    EXPECT_EQ(std::ranges::count(notices.all(), true, &Notice::trouble), 2);
    EXPECT_EQ(game().entity_count(), 4U);

    palette.add_model(yard.session, scratch.write("a \"wedge\".gltf", wedge));
    ASSERT_EQ(game().entity_count(), 5U) << notices.all().back().text;
    EXPECT_EQ(game().definition(4).role, Role::weaveable);
    yard.run(40);
    yard.session.seek(0);
    EXPECT_EQ(game().entity_count(), 5U);
}

}  // namespace
}  // namespace spinneret::app::test
