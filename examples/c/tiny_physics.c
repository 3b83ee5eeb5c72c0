#include "tiny_physics.h"

#include <math.h>
#include <stddef.h>

static const SpnVec3 zero = {0, 0, 0};
static const SpnVec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const SpnVec3 gravity = {0, -9.81f, 0};
/// Boxes that overlap by less than this slide past each other, m.
static const float skin = 1e-3f;

static SpnVec3 add(SpnVec3 a, SpnVec3 b) { return (SpnVec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static SpnVec3 sub(SpnVec3 a, SpnVec3 b) { return (SpnVec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static SpnVec3 scale(SpnVec3 a, float k) { return (SpnVec3){a.x * k, a.y * k, a.z * k}; }
static float dot(SpnVec3 a, SpnVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static float clamp(float value, float most) { return fmaxf(-most, fminf(value, most)); }

static SpnBool exists(const TinyWorld* world, SpnPart part) { return part != 0 && part <= world->last; }
static SpnBool together(const TinyWorld* world, SpnPart a, SpnPart b) {
    return exists(world, a) && world->boxes[a].cluster == world->boxes[b].cluster;
}

/// How deep a box at `center` lies in another, and the shortest way out. Negative if they are apart.
static float depth_in(const TinyBox* box, SpnVec3 center, SpnVec3 half, SpnVec3* out) {
    float least = INFINITY;
    for (int i = 0; i < 3; ++i) {
        const float offset = dot(sub(center, box->center), axes[i]);
        const float depth = dot(add(half, box->half), axes[i]) - fabsf(offset);
        if (depth < least) {
            least = depth;
            *out = scale(axes[i], copysignf(1, offset));
        }
    }
    return least;
}

/// How far a box of size `half` goes along the ray before it meets another. A ray is a box of no size.
static float distance_to(const TinyBox* box, const SpnRay* ray, SpnVec3 half, SpnVec3* normal) {
    const SpnBool solid = dot(half, half) > 0;
    if (depth_in(box, ray->origin, half, normal) > 0) {
        return !solid || dot(*normal, ray->direction) < -1e-4f ? 0 : INFINITY;
    }
    float enter = -INFINITY;
    float leave = INFINITY;
    for (int i = 0; i < 3; ++i) {
        const float offset = dot(sub(box->center, ray->origin), axes[i]);
        const float reach = dot(add(half, box->half), axes[i]);
        const float speed = dot(ray->direction, axes[i]);
        if (fabsf(speed) < 1e-6f) {
            leave = fabsf(offset) < reach - (solid ? skin : 0) ? leave : -INFINITY;
            continue;
        }
        const float side = copysignf(reach, speed);
        leave = fminf(leave, (offset + side) / speed);
        if ((offset - side) / speed > enter) {
            enter = (offset - side) / speed;
            *normal = scale(axes[i], -copysignf(1, speed));
        }
    }
    return enter < leave && leave > skin ? fmaxf(enter, 0) : INFINITY;
}

/// Keeps the nearest hit in `hit`, leaving out the cluster of `own`.
static void cast(const TinyWorld* world, const SpnRay* ray, SpnVec3 half, SpnPart own, const SpnFilter* filter,
                 SpnHit* hit) {
    for (SpnPart part = 1; part <= world->last; ++part) {
        const TinyBox* box = &world->boxes[part];
        SpnVec3 normal = zero;
        const float distance = distance_to(box, ray, half, &normal);
        if (distance <= ray->length && (hit->part == 0 || distance < hit->distance) && !together(world, own, part) &&
            spn_filter_accepts(filter, part)) {
            const SpnVec3 at = sub(add(ray->origin, scale(ray->direction, distance)), box->center);
            const SpnVec3 on = {clamp(at.x, box->half.x), clamp(at.y, box->half.y), clamp(at.z, box->half.z)};
            *hit = (SpnHit){part, distance, add(box->center, on), normal};
        }
    }
}

// Queries.

static void cast_rays(void* user, const SpnRay* rays, uint32_t count, const SpnFilter* filter, SpnHit* hits) {
    for (uint32_t i = 0; i < count; ++i) {
        cast(user, &rays[i], zero, 0, filter, &hits[i]);
    }
}

static void cast_sphere(void* user, const SpnRay* ray, float radius, const SpnFilter* filter, SpnHit* hit) {
    cast(user, ray, (SpnVec3){radius, radius, radius}, 0, filter, hit);
}

static SpnBool get_pose(void* user, SpnPart part, SpnPose* pose) {
    const TinyWorld* world = user;
    pose->position = exists(world, part) ? world->boxes[part].center : zero;
    return exists(world, part);
}

// Bodies.

static void get_body(void* user, SpnPart part, SpnBodyState* state) {
    const TinyWorld* world = user;
    for (SpnPart member = 1; member <= world->last; ++member) {
        const TinyBox* box = &world->boxes[member];
        if (together(world, part, member) && box->mass > 0 && !box->anchored) {
            state->mass += box->mass;
            state->center = add(state->center, scale(sub(box->center, state->center), box->mass / state->mass));
            state->velocity = box->velocity;
            state->gravity = gravity;
        }
    }
}

static void get_bounds(void* user, SpnPart part, SpnBox* box) {
    const TinyWorld* world = user;
    if (exists(world, part)) {
        *box = (SpnBox){scale(world->boxes[part].half, -1), world->boxes[part].half};
    }
}

static uint32_t parts_in(void* user, const SpnBox* box, const SpnFilter* filter, SpnPart* parts, uint32_t capacity) {
    const TinyWorld* world = user;
    const SpnVec3 half = scale(sub(box->max, box->min), 0.5f);
    uint32_t count = 0;
    SpnVec3 out;
    for (SpnPart part = 1; part <= world->last && count < capacity; ++part) {
        if (depth_in(&world->boxes[part], add(box->min, half), half, &out) >= 0 && spn_filter_accepts(filter, part)) {
            parts[count++] = part;
        }
    }
    return count;
}

/// Where `member` would be if `part`, of the same cluster, were at `position`.
static SpnVec3 carried(const TinyWorld* world, SpnPart member, SpnPart part, SpnVec3 position) {
    return add(position, sub(world->boxes[member].center, world->boxes[part].center));
}

static void sweep(void* user, SpnPart part, const SpnPose* from, const SpnVec3* move, const SpnFilter* filter,
                  SpnHit* hit) {
    const TinyWorld* world = user;
    const float length = sqrtf(dot(*move, *move));
    for (SpnPart member = 1; member <= world->last && length > 0; ++member) {
        if (together(world, part, member)) {
            const SpnRay ray = {carried(world, member, part, from->position), scale(*move, 1 / length), length};
            cast(world, &ray, world->boxes[member].half, part, filter, hit);
        }
    }
}

static float overlap(void* user, SpnPart part, const SpnPose* at, const SpnFilter* filter) {
    const TinyWorld* world = user;
    float deepest = 0;
    SpnVec3 out;
    for (SpnPart member = 1; member <= world->last; ++member) {
        for (SpnPart other = 1; other <= world->last && together(world, part, member); ++other) {
            if (!together(world, part, other) && spn_filter_accepts(filter, other)) {
                const SpnVec3 center = carried(world, member, part, at->position);
                deepest = fmaxf(deepest, depth_in(&world->boxes[other], center, world->boxes[member].half, &out));
            }
        }
    }
    return deepest;
}

static SpnHit first_in_the_way(TinyWorld* world, SpnPart part, SpnVec3 move) {
    SpnPose from = {0};
    SpnHit hit = {0};
    get_pose(world, part, &from);
    sweep(world, part, &from, &move, NULL, &hit);
    return hit;
}

static uint32_t supports(void* user, SpnPart part, SpnPart* parts, uint32_t capacity) {
    const SpnPart below = first_in_the_way(user, part, (SpnVec3){0, -0.02f, 0}).part;
    if (below == 0 || capacity == 0) {
        return 0;
    }
    parts[0] = below;
    return 1;
}

static void set_velocity(void* user, SpnPart part, const SpnVec3* velocity, const SpnVec3* spin) {
    TinyWorld* world = user;
    (void)spin;
    for (SpnPart member = 1; member <= world->last; ++member) {
        if (together(world, part, member)) {
            world->boxes[member].velocity = *velocity;
        }
    }
}

static void shift(TinyWorld* world, SpnPart part, SpnVec3 move) {
    for (SpnPart member = 1; member <= world->last; ++member) {
        if (together(world, part, member)) {
            world->boxes[member].center = add(world->boxes[member].center, move);
        }
    }
}

static void set_pose(void* user, SpnPart part, const SpnPose* pose) {
    TinyWorld* world = user;
    if (exists(world, part)) {
        shift(world, part, sub(pose->position, world->boxes[part].center));
    }
}

// Links.

static SpnBool join(void* user, const SpnMember* members, uint32_t count, const SpnPose* frame, SpnBool anchored) {
    TinyWorld* world = user;
    for (uint32_t i = 0; i < count; ++i) {
        TinyBox* box = &world->boxes[members[i].part];
        box->center = add(frame->position, members[i].local.position);
        box->velocity = world->boxes[members[0].part].velocity;
        box->cluster = members[0].part;
        box->anchored = anchored;
    }
    return 1;
}

static void split(void* user, SpnPart part) {
    TinyWorld* world = user;
    const SpnPart cluster = exists(world, part) ? world->boxes[part].cluster : 0;
    for (SpnPart member = 1; member <= world->last; ++member) {
        if (world->boxes[member].cluster == cluster) {
            world->boxes[member].cluster = member;
            world->boxes[member].anchored = 0;
        }
    }
}

static void add_tie(void* user, uint32_t slot, const SpnTie* tie) {
    if (slot < TINY_MAX_TIES) {
        ((TinyWorld*)user)->ties[slot] = *tie;
    }
}

static void untie(void* user, uint32_t slot) { add_tie(user, slot, &(SpnTie){0}); }

/// An enemy here is one box, which becomes low and loose.
static void knock_down(void* user, SpnPart enemy) {
    TinyBox* box = &((TinyWorld*)user)->boxes[enemy];
    box->half.y = 0.25f;
    box->mass = 70;
}

SpnPhysicsDef tiny_callbacks(TinyWorld* world) {
    return (SpnPhysicsDef){.size = sizeof(SpnPhysicsDef),
                           .user = world,
                           .cast_rays = cast_rays,
                           .pose = get_pose,
                           .cast_sphere = cast_sphere,
                           .body = get_body,
                           .bounds = get_bounds,
                           .parts_in = parts_in,
                           .sweep = sweep,
                           .overlap = overlap,
                           .supports = supports,
                           .set_velocity = set_velocity,
                           .set_pose = set_pose,
                           .join = join,
                           .split = split,
                           .tie = add_tie,
                           .untie = untie,
                           .knock_down = knock_down};
}

// The engine's own work.

SpnPart tiny_add(TinyWorld* world, SpnVec3 center, SpnVec3 half, float mass) {
    if (world->last == TINY_MAX_BOXES) {
        return 0;
    }
    const SpnPart part = ++world->last;
    world->boxes[part] = (TinyBox){.center = center, .half = half, .mass = mass, .cluster = part};
    return part;
}

/// The velocity less what would stretch the ropes that the part hangs on.
static SpnVec3 restrained(const TinyWorld* world, SpnPart part, SpnVec3 velocity) {
    for (const SpnTie* tie = world->ties; tie != world->ties + TINY_MAX_TIES; ++tie) {
        if (together(world, tie->a, part) && exists(world, tie->b)) {
            const SpnVec3 rope =
                sub(add(world->boxes[tie->a].center, tie->on_a), add(world->boxes[tie->b].center, tie->on_b));
            if (dot(rope, rope) > tie->length * tie->length && dot(rope, velocity) > 0) {
                velocity = sub(velocity, scale(rope, dot(rope, velocity) / dot(rope, rope)));
            }
        }
    }
    return velocity;
}

void tiny_step(TinyWorld* world, float seconds) {
    for (SpnPart part = 1; part <= world->last; ++part) {
        const TinyBox* box = &world->boxes[part];
        if (box->cluster != part || box->mass == 0 || box->anchored) {
            continue;
        }
        SpnVec3 velocity = restrained(world, part, add(box->velocity, scale(gravity, seconds)));
        for (int i = 0; i < 3; ++i) {
            const float speed = dot(velocity, axes[i]);
            const SpnHit hit = first_in_the_way(world, part, scale(axes[i], speed * seconds));
            shift(world, part, scale(axes[i], hit.part != 0 ? copysignf(hit.distance, speed) : speed * seconds));
            if (hit.part != 0) {
                const float friction = hit.normal.y > 0 ? 0.8f : 1;
                velocity = scale(sub(velocity, scale(axes[i], speed)), friction);
            }
        }
        set_velocity(world, part, &velocity, &zero);
    }
}

SpnStatus tiny_set_character(TinyWorld* world, SpnMechanics* mechanics, SpnPart part) {
    const TinyBox* box = &world->boxes[part];
    SpnCharacterState state = {.size = sizeof state, .feet = sub(box->center, scale(axes[1], box->half.y))};
    supports(world, part, &state.ground, 1);
    return spn_mechanics_set_character(mechanics, part, &state);
}

SpnStatus tiny_drive_character(TinyWorld* world, const SpnMechanics* mechanics, SpnPart part, float seconds) {
    SpnCharacterControl control = {.size = sizeof control};
    const SpnStatus status = spn_mechanics_control(mechanics, part, &control);
    if (control.driven) {
        world->boxes[part].velocity = sub(control.velocity, scale(gravity, control.gravity_off ? seconds : 0));
    }
    return status;
}
