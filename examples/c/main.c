// A game in plain C, with its own physics, gains Weave, the claw and webs.
#include <spinneret/spinneret.h>
#include <stdio.h>
#include <stdlib.h>

#include "tiny_physics.h"

static const float tick_seconds = 1.0f / 50;

static TinyWorld world;
static SpnMechanics* mechanics;
static SpnPart hero, guard;

static void check(SpnStatus status) {
    if (status != SPN_OK) {
        fprintf(stderr, "%s (%s)\n", spn_last_error(), spn_status_name(status));
        exit(EXIT_FAILURE);
    }
}

static void tick(SpnVec3 aim, uint32_t buttons) {
    const SpnIntent intent = {.size = sizeof intent, .aim = aim, .steering = SPN_STEERING_POINTER, .buttons = buttons};
    check(spn_mechanics_set_intent(mechanics, 1, &intent));
    check(tiny_set_character(&world, mechanics, hero));
    check(tiny_set_character(&world, mechanics, guard));
    check(spn_mechanics_before_physics(mechanics));
    check(tiny_drive_character(&world, mechanics, hero, tick_seconds));
    tiny_step(&world, tick_seconds);
    check(spn_mechanics_after_physics(mechanics));
}

/// Prints the events of the last tick, and returns whether `type` is among them.
static SpnBool print_events(uint32_t type) {
    SpnBool found = 0;
    uint32_t count = 0;
    check(spn_mechanics_event_count(mechanics, &count));
    for (uint32_t i = 0; i < count; ++i) {
        SpnEvent event = {.size = sizeof event};
        check(spn_mechanics_event(mechanics, i, &event));
        printf("%-20s part %u  %s\n", spn_event_name(event.type), (unsigned)event.part, spn_reason_text(event.reason));
        found |= event.type == type;
    }
    return found;
}

/// Points for a second, presses a button, and plays until the event comes.
static void play(SpnVec3 aim, uint32_t button, uint32_t awaited) {
    const int press = 50;
    for (int i = 0; i < 300; ++i) {
        tick(aim, i == press ? button : 0);
        if (print_events(awaited)) {
            return;
        }
    }
    fprintf(stderr, "%s did not happen\n", spn_event_name(awaited));
    exit(EXIT_FAILURE);
}

static uint32_t add_crate_type(void) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    SpnVec3 corners[8];
    for (int i = 0; i < 8; ++i) {
        corners[i] = (SpnVec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
    }
    const SpnShape cube = {
        .size = sizeof cube, .vertices = corners, .vertex_count = 8, .indices = indices, .index_count = 36};
    SpnSnapPoint points[16];
    SpnWeaveableDef crate = {.size = sizeof crate, .snap_points = points};
    uint32_t type = 0;
    check(spn_snap_points(&cube, points, 16, &crate.snap_point_count));
    check(spn_mechanics_add_weaveable_type(mechanics, &crate, &type));
    return type;
}

static void create_mechanics(void) {
    const SpnPhysicsDef callbacks = tiny_callbacks(&world);
    SpnPhysics* physics = NULL;
    SpnTuning* tuning = NULL;
    check(spn_physics_create(&callbacks, &physics));
    check(spn_tuning_create(&tuning));
    check(spn_tuning_set(tuning, "claw.reach", 20));
    const SpnMechanicsDef def = {
        .size = sizeof def, .tick_seconds = tick_seconds, .physics = physics, .tuning = tuning};
    check(spn_mechanics_create(&def, &mechanics));
    // The mechanics keep what they need of these two.
    check(spn_tuning_destroy(tuning));
    check(spn_physics_destroy(physics));
}

int main(void) {
    const SpnVec3 person = {0.3f, 0.9f, 0.3f};
    const SpnVec3 cube = {0.5f, 0.5f, 0.5f};
    tiny_add(&world, (SpnVec3){0, -0.5f, 0}, (SpnVec3){30, 0.5f, 30}, 0);
    hero = tiny_add(&world, (SpnVec3){0, 0.9f, 0}, person, 70);
    guard = tiny_add(&world, (SpnVec3){-5, 0.9f, 0}, person, 0);
    const SpnPart crate = tiny_add(&world, (SpnVec3){3, 0.5f, 0}, cube, 20);
    const SpnPart other_crate = tiny_add(&world, (SpnVec3){3, 0.5f, 4}, cube, 20);
    const SpnPart letter = tiny_add(&world, (SpnVec3){0, 0.2f, -17}, (SpnVec3){0.2f, 0.2f, 0.2f}, 1);

    create_mechanics();
    const uint32_t crate_type = add_crate_type();
    check(spn_mechanics_add_player(mechanics, 1, hero));
    check(spn_mechanics_add_enemy(mechanics, &guard, 1, 0));
    check(spn_mechanics_add_weaveable(mechanics, crate, crate_type));
    check(spn_mechanics_add_weaveable(mechanics, other_crate, crate_type));
    check(spn_mechanics_add_collectible(mechanics, letter));
    check(spn_mechanics_give_ability(mechanics, 1, SPN_ABILITY_CLAW));

    play(world.boxes[crate].center, SPN_BUTTON_WEAVE, SPN_EVENT_WEAVE_GRABBED);
    play((SpnVec3){3, 0, 2.5f}, SPN_BUTTON_COMBINE, SPN_EVENT_WEAVE_COMBINED);
    play((SpnVec3){3, 0, 2.5f}, SPN_BUTTON_WEAVE, SPN_EVENT_WEAVE_RELEASED);
    play(world.boxes[letter].center, SPN_BUTTON_ABILITY, SPN_EVENT_CLAW_CAUGHT);
    play(world.boxes[guard].center, SPN_BUTTON_WEB, SPN_EVENT_WEB_LOCKED);

    SpnPose joints[100];
    uint32_t count = 0;
    check(spn_mechanics_web_joints(mechanics, 0, joints, 100, &count));
    printf("Spinneret %s: two crates combined, a letter fetched, and a web of %u joints\n", spn_version(),
           (unsigned)count);
    check(spn_mechanics_destroy(mechanics));
    return EXIT_SUCCESS;
}
