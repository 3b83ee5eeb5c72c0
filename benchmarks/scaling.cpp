// The same scenes at two sizes, one ten times the other.
#include <malloc.h>

#include <cstdio>

#include "base/geometry.hpp"
#include "crowd.hpp"
#include "game/view.hpp"
#include "rough_ground.hpp"

namespace spinneret::bench {
namespace {

/// `times.ours` is the larger scene's.
void print(const char* what, const Times& times, double unit, double goal = 12) {
    const double ratio = times.ours / times.baseline;
    std::printf("%-44s %10.1f %10.1f %7.1f %5.1f%s\n", what, times.baseline * unit, times.ours * unit, ratio, goal,
                ratio > goal ? "  missed" : "");
}

double bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// What it holds beyond an empty game, whose fixed tables would hide any growth.
template <class Make>
double memory_of(Make make) {
    const Stage warm_up(scene_of(""));
    const double start = bytes_in_use();
    const Stage empty(scene_of(""));
    const double middle = bytes_in_use();
    const auto made = make();
    return bytes_in_use() - middle - (middle - start);
}

void props() {
    Crowd few(1000);
    Crowd many(10000);
    Times mechanics;
    const auto tick_of = [](Crowd& crowd, double& own) {
        return timed([&] { own = crowd.time_mechanics().ours; }) / Crowd::routine;
    };
    const Times whole{tick_of(many, mechanics.ours), tick_of(few, mechanics.baseline)};
    print("1,000 awake props: the mechanics, us", mechanics, 1e6);
    print("1,000 awake props: the whole tick, us", whole, 1e6);
    const Scene small = few.stage.game->scene();
    const Scene large = many.stage.game->scene();
    print("1,000 props: memory, MB", {memory_of([&] { return Stage(large); }), memory_of([&] { return Stage(small); })},
          1e-6);
}

void idle_props() {
    Crowd few(1000, false);
    Crowd many(10000, false);
    print("1,000 idle props: the mechanics, us",
          median_of(5,
                    [&] {
                        return Times{many.time_mechanics().ours, few.time_mechanics().ours};
                    }),
          1e6, 1.2);
}

/// Webs that go on settling, each over a guard, with their sheets.
struct Webs {
    explicit Webs(int count) : stage(scene_for(count)) {
        for (int i = 0; i < count; ++i) {
            Intent intent{.aim = place(i, count) + up, .steering = Steering::pointer};
            intent.press(Button::web);
            const Action go{Action::Kind::teleport, 0, place(i, count) + Vec3{0, 0, 1.5f}};
            stage.game->step({}, {&go, 1});
            stage.game->step({&intent, 1});
        }
        stage.wait(120);
        tick();
        const auto settling = std::ranges::count(view.webs, false, &WebView::locked);
        require(settling == count, "every web is settling");
    }

    static Vec3 place(int index, int count) { return {5.0f * static_cast<float>(index - count), 0, 0}; }

    static Scene scene_for(int count) {
        std::string entities = entity(R"("role": "player")", {}) + entity(R"("box": [900, 1, 20])", {0, -0.5f, 0});
        for (int i = 0; i < count; ++i) {
            entities += entity(R"("role": "enemy")", place(i, count));
        }
        return scene_of(entities, R"(, "tuning": {"web": {"settle_time": 10, "max_settle_time": 10}})");
    }

    double tick() {
        stage.wait(1);
        return stage.game->costs().web + timed([&] { viewer.capture(*stage.game, {}, view); });
    }

    Stage stage;
    Viewer viewer;
    View view;
};

void webs() {
    Webs few(6);
    Webs many(60);
    print("6 settling webs, with sheets, us", median_of(101, [&] { return Times{many.tick(), few.tick()}; }), 1e6);
    print("6 webs and their guards: memory, MB",
          {memory_of([] { return Webs(60); }), memory_of([] { return Webs(6); })}, 1e-6);
}

void triangles() {
    const Scene coarse = guard_on_rough_ground(201);
    const Scene fine = guard_on_rough_ground(633);
    print("80,000 triangles: starting the game, ms",
          median_of(3,
                    [&] {
                        return Times{timed([&] { Stage{fine}; }), timed([&] { Stage{coarse}; })};
                    }),
          1e3);
    print("80,000 triangles: memory, MB",
          {memory_of([&] { return Stage(fine); }), memory_of([&] { return Stage(coarse); })}, 1e-6);
    const Stage few(coarse);
    const Stage many(fine);
    const WebTuning tuning{.settle_time = 10, .max_settle_time = 10};
    Sheet sheet;
    const auto tick = [&](const Stage& stage, Blanket& blanket) {
        return timed([&] {
            update_blanket(blanket, stage.game->queries(), {}, tuning, tick_seconds);
            sheet.update(blanket, stage.game->queries(), {}, tuning);
        });
    };
    Blanket on_few = make_blanket({{3, 0.1f, 3}}, tuning);
    Blanket on_many = on_few;
    print("80,000 triangles: a settling web on them, us",
          median_of(301,
                    [&] {
                        return Times{tick(many, on_many), tick(few, on_few)};
                    }),
          1e6);
}

}  // namespace

void print_scaling() {
    std::printf("\n%-44s %10s %10s %7s %5s\n", "scaling", "as named", "ten times", "ratio", "goal");
    props();
    idle_props();
    webs();
    triangles();
}

}  // namespace spinneret::bench
