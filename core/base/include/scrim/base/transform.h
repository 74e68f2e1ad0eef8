/// Where things are: relative to a parent, in floats, and in the world, in doubles.
#ifndef SCRIM_BASE_TRANSFORM_H
#define SCRIM_BASE_TRANSFORM_H

#include <scrim/base/rotation.h>

/// The form that can be blended: scale, then turn, then move.
typedef struct ScrimTransform {
    ScrimVec3 position;
    ScrimQuat rotation;
    ScrimVec3 scale;
} ScrimTransform;

/// The form that can be chained.
typedef struct ScrimAffine {
    ScrimBasis basis;
    ScrimVec3 origin;
} ScrimAffine;

/// An affine in the world. Work in floats relative to a nearby origin; see scrim_place_relative.
typedef struct ScrimPlace {
    ScrimBasis basis;
    ScrimDouble3 origin;
} ScrimPlace;

#define SCRIM_TRANSFORM_IDENTITY ((ScrimTransform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define SCRIM_AFFINE_IDENTITY ((ScrimAffine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})
#define SCRIM_PLACE_IDENTITY ((ScrimPlace){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline ScrimVec3 scrim_affine_apply(ScrimAffine affine, ScrimVec3 point) {
    return scrim_vec3_add(scrim_basis_apply(affine.basis, point), affine.origin);
}

static inline ScrimAffine scrim_affine_multiply(ScrimAffine parent, ScrimAffine child) {
    return (ScrimAffine){scrim_basis_multiply(parent.basis, child.basis),
                         scrim_affine_apply(parent, child.origin)};
}

/// One term of a weighted sum, as skinning makes.
static inline ScrimAffine scrim_affine_add_scaled(ScrimAffine sum, ScrimAffine affine,
                                                  float weight) {
    return (ScrimAffine){{scrim_vec3_add_scaled(sum.basis.x, affine.basis.x, weight),
                          scrim_vec3_add_scaled(sum.basis.y, affine.basis.y, weight),
                          scrim_vec3_add_scaled(sum.basis.z, affine.basis.z, weight)},
                         scrim_vec3_add_scaled(sum.origin, affine.origin, weight)};
}

static inline ScrimDouble3 scrim_place_apply(ScrimPlace place, ScrimVec3 point) {
    return scrim_double3_offset(place.origin, scrim_basis_apply(place.basis, point));
}

static inline ScrimPlace scrim_place_multiply(ScrimPlace parent, ScrimAffine child) {
    return (ScrimPlace){scrim_basis_multiply(parent.basis, child.basis),
                        scrim_place_apply(parent, child.origin)};
}

/// The place as seen from `origin`, along the world's axes.
static inline ScrimAffine scrim_place_relative(ScrimPlace place, ScrimDouble3 origin) {
    return (ScrimAffine){place.basis, scrim_double3_relative(place.origin, origin)};
}

ScrimAffine scrim_affine_from_transform(ScrimTransform transform);
/// Shear is lost.
ScrimTransform scrim_transform_from_affine(ScrimAffine affine);
ScrimTransform scrim_transform_blend(ScrimTransform from, ScrimTransform to, float share);
ScrimAffine scrim_affine_inverse(ScrimAffine affine);
/// The box around a moved box. An empty one stays empty.
ScrimBounds scrim_affine_bounds(ScrimAffine affine, ScrimBounds bounds);

/// Whether a change within one tick is too large to be motion: over 1 m or 90 degrees.
bool scrim_place_jumped(ScrimPlace before, ScrimPlace after);

#endif
