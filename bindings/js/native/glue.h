// What the npm package needs of its WebAssembly besides the C API. It follows that API's rules, but is not public.
#pragma once

#include "spinneret/spinneret.h"

extern "C" {

/// Physics whose callbacks are the module's imports, each of which is given `user`. Without `whole` it has only
/// `cast_rays` and `pose`.
SPN_API SpnStatus spn_js_physics_create(void* user, SpnBool whole, SpnPhysics** physics);
/// As `spn_mechanics_create`, with the imports `allows` and `accepts` where they are asked for.
SPN_API SpnStatus spn_js_mechanics_create(const SpnMechanicsDef* def, SpnBool allows, SpnBool accepts,
                                          SpnMechanics** mechanics);

// ---- The joint solver, for an engine that does not tell its joints' loads, and has no pulleys ----

typedef struct SpnSolverBody {
    SpnPose pose;            ///< Its centre of mass and principal axes.
    SpnVec3 velocity, spin;  ///< As they would be after the step, without joints.
    float inverse_mass;      ///< 0 when forces do not move it.
    SpnVec3 inverse_inertia;
} SpnSolverBody;

/// Its parts, and those of its bends, are bodies counted from 1.
typedef struct SpnSolverJoint {
    SpnPartJoint joint;
    uint32_t bend_count;
    const SpnAnchor* bends;
} SpnSolverJoint;

typedef struct SpnSolverLoad {
    SpnVec3 force, moment;
    float effort;  ///< Along a line: below 0 while it pulls.
} SpnSolverLoad;

/// Finds what each joint must do in a step. With `close`, it also moves the bodies' poses to close visible gaps.
SPN_API SpnStatus spn_js_solve(SpnSolverBody* bodies, uint32_t body_count, const SpnSolverJoint* joints,
                               uint32_t joint_count, float seconds, SpnBool close, SpnSolverLoad* loads);

// ---- A ragdoll from a skinned model ----

typedef struct SpnModelNode {
    const char* name;
    const char* limb;  ///< Optional: the limb that a bone map gives it.
    int32_t parent;    ///< An earlier node, or -1.
    SpnPose pose;
    SpnVec3 scale;
} SpnModelNode;

/// The palette of `mesh` holds inverse bind matrices.
typedef struct SpnModelMesh {
    uint32_t node;
    SpnDrawnMesh mesh;
    const uint32_t* joint_nodes;
} SpnModelMesh;

enum { SPN_TRACK_POSITION, SPN_TRACK_QUATERNION, SPN_TRACK_SCALE };

typedef struct SpnModelTrack {
    uint32_t node, path, key_count;
    const float* times;
    const float* values;  ///< Four for each key.
} SpnModelTrack;

typedef struct SpnModelClip {
    const char* name;
    uint32_t track_count;
    const SpnModelTrack* tracks;
} SpnModelClip;

typedef struct SpnModelDef {
    const char* name;
    float height, mass;
    uint32_t node_count, mesh_count, clip_count;
    const SpnModelNode* nodes;
    const SpnModelMesh* meshes;
    const SpnModelClip* clips;
} SpnModelDef;

/// As `LimbDef`.
typedef struct SpnRigLimb {
    const char* name;
    uint32_t node;
    int32_t parent;
    SpnPose rest;
    float radius, half_length, mass;
    SpnVec3 pivot, twist_axis, bend_axis;
    SpnQuat middle;
    float bend, side, twist;
} SpnRigLimb;

/// As `Rig`. What it points to lasts until the next fit.
typedef struct SpnRig {
    float to_character[16];
    float height;
    uint32_t limb_count, chest, left_hand, right_hand;
    const SpnRigLimb* limbs;
    const int32_t* carriers;  ///< One for each node.
    const int32_t* clips;     ///< One for each motion.
    const char* build;
    const char* facing;
} SpnRig;

SPN_API SpnStatus spn_js_fit_rig(const SpnModelDef* def, SpnRig* rig);
}
