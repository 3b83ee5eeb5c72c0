// Counts what goes through `operator new` and through Jolt's allocator. That takes a program of its own.
#include <Jolt/Jolt.h>

#include <new>

#include "support/play.hpp"

namespace {
// Set while a test counts.
thread_local int* allocations = nullptr;

void count_one() {
    if (allocations != nullptr) {
        ++*allocations;
    }
}
}  // namespace

void* operator new(std::size_t size) {
    count_one();
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    return memory != nullptr ? memory : throw std::bad_alloc();
}
// Out of line, or GCC takes the `free` for a mismatch with `new`.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace spinneret::test {
namespace {

/// Counts the calls through one of Jolt's allocation functions, while it lives.
template <auto& Function>
class Counted {
public:
    Counted() {
        original = std::exchange(Function, [](auto... arguments) {
            count_one();
            return original(arguments...);
        });
    }
    ~Counted() { Function = original; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

private:
    static inline std::remove_reference_t<decltype(Function)> original;
};

struct JoltCounter : Counted<JPH::Allocate>, Counted<JPH::Reallocate>, Counted<JPH::AlignedAllocate> {};

/// A hold with a ghost, a settling web, a locked one over a ragdoll, a claw, and a line that is held and one that is
/// tied.
class Allocation : public ::testing::Test {
protected:
    void SetUp() override {
        play.aim({-6, 1.3f, 0}).press(Button::web).wait(200);
        play.grab("a").aim({-7, 3, -3}).press(Button::web).aim({3, 0, 0.3f});
        ASSERT_TRUE(play.mechanics().tie_line({{play.part("beam"), play.part("c")}, {9, 5.8f, -9}, {12, 4.5f, -9}}));
        play.seat(2).aim({9, 5.8f, -8}).press(Button::line).move({1, 0}).wait(2);
        play.seat(1).aim({-7, 4, 6}).press(Button::ability);
        ASSERT_TRUE(play.game.restore(std::span(buffer).first(play.game.save(std::span(buffer)))));
    }

    void TearDown() override {
        EXPECT_TRUE(play.seat(0).status().hold.value().ghost);
        EXPECT_EQ(play.game.mechanics().web_count(), 2U);
        EXPECT_EQ(play.game.mechanics().line_count(), 2U);
    }

    template <class Work>
    static int count(Work work) {
        int counted = 0;
        allocations = &counted;
        work();
        allocations = nullptr;
        return counted;
    }

    Play play{ground() + armed() + armed({0, 0, 6}, "p2") + crate("a", {3, 0.5f, 0}) + crate("b", {3, 0.5f, 2}) +
              guard({-6, 0, 0}) + box("wall", {1, 8, 30}, {-7.5f, 4, 0}) + player({5, 0, -8}, "p3") +
              crate("c", {12, 4, -9}) + box("beam", {0.4f, 0.4f, 4}, {9, 6, -9}) +
              box("bar", {0.2f, 0.2f, 4}, {8.8f, 4.5f, -9})};
    std::vector<std::byte> buffer = std::vector<std::byte>(1 << 20);
};

TEST_F(Allocation, ASteadyTickOfAWholeGameHasNoneOfOurs) {
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(count([&] {
                      play.game.step(play.intents);
                      std::ignore = play.game.save(std::span(buffer));
                      std::ignore = play.game.restore(buffer);
                  }),
                  0);
    }
}

TEST_F(Allocation, ASheetOnTrianglesAndItsThreadsHaveNone) {
    const std::vector<Vec3> corners{{-7, -9, -9}, {-7, 19, 0}, {-7, -9, 9}};
    const std::vector<std::uint32_t> indices{0, 1, 2};
    std::array<DrawnMesh, 1> wall{{{.positions = corners, .indices = indices, .caught = true}}};
    Sheet sheet;
    WebThreads threads(1);
    const auto fit = [&] {
        wall[0].transform[12] += 0.001f;
        sheet.update(*play.game.mechanics().web_at(0).blanket, wall, {});
        threads.update(sheet.vertices(), 1, 0);
    };
    fit();
    EXPECT_EQ(count(fit), 0);
}

// Jolt's own step, snapshots and characters do use its allocator, so here the mechanics take their turn alone.
TEST_F(Allocation, TheMechanicsCauseNoneInJolt) {
    const JoltCounter jolt;
    ASSERT_GT(count([&] { std::ignore = play.game.save(std::span(buffer)); }), 0);
    auto& mechanics = const_cast<Mechanics&>(play.game.mechanics());
    Sheet sheet;
    const auto fit_sheet = [&] { sheet.update(*mechanics.web_at(0).blanket, play.game.queries(), {}, {}); };
    fit_sheet();
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(count([&] {
                      mechanics.before_physics(play.intents);
                      std::ignore = mechanics.after_physics();
                      fit_sheet();
                  }),
                  0);
        ASSERT_TRUE(play.game.restore(buffer));
        play.wait(1);
        std::ignore = play.game.save(std::span(buffer));
    }
}

}  // namespace
}  // namespace spinneret::test
