// The same scenes at two sizes, one ten times the other.
#include "crowd.hpp"

#include <malloc.h>

#include <cstdio>

#include "rough_ground.hpp"

namespace spinneret::bench {
namespace {

/// `times.ours` is the larger scene's.
void print(const char* what, const Times& times, double unit) {
    std::printf("%-44s %10.1f %10.1f %7.1f\n", what, times.baseline * unit, times.ours * unit,
                times.ours / times.baseline);
}

double bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// What its game holds beyond an empty one, whose fixed tables would hide any growth.
double memory_of(const Scene& scene) {
    const double start = bytes_in_use();
    const Stage empty(scene_of(""));
    const double middle = bytes_in_use();
    const Stage made(scene);
    return bytes_in_use() - middle - (middle - start);
}

void props(bool awake) {
    Crowd few(1000, awake), many(10000, awake);
    const Spent small = few.play_routine(), large = many.play_routine();
    print(awake ? "1,000 awake props: the mechanics, us" : "1,000 sleeping props: the mechanics, us",
          {large.mechanics, small.mechanics}, 1e6);
    if (awake) {
        print("1,000 props: memory, MB",
              {memory_of(many.host.stage.game->scene()), memory_of(few.host.stage.game->scene())}, 1e-6);
    }
}

/// Every cube is linked to one slab, which is then uncombined.
double take_apart(int rows) {
    const Block cubes{10, rows, 1};
    Scene scene = scene_of(entity(R"("role": "weaveable", "box": [10, 1, )" + std::to_string(rows) + R"(], "mass": 20)",
                                  {4.5f, -1, static_cast<float>(rows - 1) / 2}),
                           R"(, "tuning": {"weave": {"max_parts": 1024, "max_mass": 100000}})");
    cubes.add_to(scene, {});
    scene.links.clear();
    for (int i = 1; i <= cubes.count(); ++i) {
        scene.links.emplace_back(0, i);
    }
    const Stage stage(scene);
    stage.mechanics().grab({}, stage.part(0));
    stage.tick();
    const double seconds = timed([&] { stage.mechanics().uncombine({}); });
    require(stage.mechanics().link_count() == 0, "the cluster comes apart");
    return seconds;
}

}  // namespace

void print_scaling() {
    std::printf("\n%-44s %10s %10s %7s\n", "scaling", "as named", "ten times", "ratio");
    print("100 parts: taking a cluster apart, us",
          median_of(15,
                    [] {
                        return Times{take_apart(100), take_apart(10)};
                    }),
          1e6);
    props(true);
    props(false);
    print("80,000 triangles: memory, MB",
          {memory_of(guard_on_rough_ground(633)), memory_of(guard_on_rough_ground(201))}, 1e-6);
}

}  // namespace spinneret::bench
