#include <scrim/base/transform.h>

ScrimAffine scrim_affine_from_transform(ScrimTransform transform) {
    return (ScrimAffine){scrim_basis_make(transform.rotation, transform.scale), transform.position};
}

ScrimTransform scrim_transform_from_affine(ScrimAffine affine) {
    return (ScrimTransform){affine.origin, scrim_basis_rotation(affine.basis),
                            scrim_basis_scale(affine.basis)};
}

ScrimTransform scrim_transform_blend(ScrimTransform from, ScrimTransform to, float share) {
    return (ScrimTransform){scrim_vec3_lerp(from.position, to.position, share),
                            scrim_quat_slerp(from.rotation, to.rotation, share),
                            scrim_vec3_lerp(from.scale, to.scale, share)};
}

ScrimAffine scrim_affine_inverse(ScrimAffine affine) {
    ScrimBasis basis = scrim_basis_inverse(affine.basis);
    return (ScrimAffine){basis, scrim_vec3_scale(scrim_basis_apply(basis, affine.origin), -1)};
}

static ScrimVec3 absolute(ScrimVec3 vector) {
    return (ScrimVec3){fabsf(vector.x), fabsf(vector.y), fabsf(vector.z)};
}

ScrimBounds scrim_affine_bounds(ScrimAffine affine, ScrimBounds bounds) {
    if (scrim_bounds_is_empty(bounds)) {
        return bounds;
    }
    ScrimBasis widest = {absolute(affine.basis.x), absolute(affine.basis.y),
                         absolute(affine.basis.z)};
    ScrimVec3 middle = scrim_bounds_centre(bounds);
    ScrimVec3 reach = scrim_basis_apply(widest, scrim_vec3_subtract(bounds.high, middle));
    ScrimVec3 centre = scrim_affine_apply(affine, middle);
    return (ScrimBounds){scrim_vec3_subtract(centre, reach), scrim_vec3_add(centre, reach)};
}

bool scrim_place_jumped(ScrimPlace before, ScrimPlace after) {
    float half_turn_cosine =
        scrim_quat_dot(scrim_basis_rotation(before.basis), scrim_basis_rotation(after.basis));
    return scrim_vec3_length(scrim_double3_relative(after.origin, before.origin)) > 1 ||
           half_turn_cosine * half_turn_cosine < 0.49999f;
}
