// Stands in for a game's physics engine: boxes that never turn, and that stop dead when they meet.
#ifndef TINY_PHYSICS_H
#define TINY_PHYSICS_H

#include <spinneret/spinneret.h>

enum { TINY_MAX_BOXES = 32, TINY_MAX_TIES = 256 };

typedef struct TinyBox {
    SpnVec3 center, half, velocity;
    float mass;       ///< 0 for what never moves.
    SpnPart cluster;  ///< Boxes that share this move as one.
    SpnBool anchored;
} TinyBox;

/// Zero it to start. Part N is box N, so box 0 is not used.
typedef struct TinyWorld {
    TinyBox boxes[TINY_MAX_BOXES + 1];
    SpnPart last;
    SpnTie ties[TINY_MAX_TIES];
} TinyWorld;

/// 0 if the world is full.
SpnPart tiny_add(TinyWorld* world, SpnVec3 center, SpnVec3 half, float mass);
void tiny_step(TinyWorld* world, float seconds);
/// The table to give to `spn_physics_create`.
SpnPhysicsDef tiny_callbacks(TinyWorld* world);
/// Tells the mechanics where a box that is a character stands.
SpnStatus tiny_set_character(TinyWorld* world, SpnMechanics* mechanics, SpnPart part);
/// Gives that box the velocity that the mechanics ask for, if they do.
SpnStatus tiny_drive_character(TinyWorld* world, const SpnMechanics* mechanics, SpnPart part, float seconds);

#endif
