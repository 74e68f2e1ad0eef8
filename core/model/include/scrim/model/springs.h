/// A VRM's spring bones, in one form for 0.x and 1.0.
#ifndef SCRIM_MODEL_SPRINGS_H
#define SCRIM_MODEL_SPRINGS_H

#include <scrim/model.h>

/// A capsule, whose ends coincide for a sphere; or a plane through `from`. Points and the normal
/// are in its node's space, but the radius is in the model's metres.
typedef struct ScrimSpringCollider {
    int node;
    ScrimVec3 from, to, normal;
    float radius;
    bool is_plane;
    bool is_hollow; ///< It keeps bones inside it.
} ScrimSpringCollider;

/// As the file gives them.
typedef struct ScrimSpringJoint {
    float stiffness, gravity_power, drag_force, hit_radius;
} ScrimSpringJoint;

typedef struct ScrimSpring {
    const char *name; ///< Empty if the file gives none.
    int root;
    int last;   ///< The node at its tip; or -1 for all below the root, with tips added.
    int center; ///< The node whose motion it does not feel, or -1.
    ScrimSpringJoint first_joint, last_joint;
    int collider_count;
    const int *colliders;
} ScrimSpring;

typedef struct ScrimSprings {
    int spring_count, collider_count;
    const ScrimSpring *springs;
    const ScrimSpringCollider *colliders;
} ScrimSprings;

#endif
