// The matrices with which the points move a mesh.
#include "state.h"

/// The sine of the angle between a sheet's two directions, below which they span no surface.
static const float LEAST_SINE = 0.05f;

/// The row after this one, unless its strand ends or is torn there.
static int row_below(const ScrimCloth *cloth, int strand, int row) {
    return row + (row + 1 < cloth->strands[strand].count && !is_torn(cloth, strand, row + 1));
}

/// This share of the way from the segment that ends at the point to the one that starts there.
static ScrimBasis rod_basis(const ScrimCloth *cloth, int strand, int row, float share) {
    const Strand *record = &cloth->strands[strand];
    ScrimQuat turns[2];
    for (int side = 0; side < 2; side++) {
        int segment = row > 0 && side > 0 ? row_below(cloth, strand, row) : row;
        turns[side] =
            scrim_quat_multiply(scrim_cloth_motion(cloth, strand, segment).rotation,
                                scrim_quat_inverse(cloth->rest_rotations[record->first + segment]));
    }
    ScrimQuat turn = scrim_quat_slerp(turns[0], turns[1], share);
    return scrim_basis_multiply(scrim_basis_make(turn, scrim_vec3(1, 1, 1)), cloth->recipe.sizing);
}

typedef ScrimVec3 Locate(const ScrimCloth *cloth, int strand, int row);

static ScrimVec3 rest_position(const ScrimCloth *cloth, int strand, int row) {
    return cloth->rest_points[cloth->strands[strand].first + row];
}

/// The sheet's two directions at a point, and a normal of length `thickness`.
static bool find_surface(const ScrimCloth *cloth, Locate *locate, int strand, int row,
                         float thickness, ScrimBasis *surface) {
    int above = row - (row > 0 && !is_torn(cloth, strand, row));
    ScrimVec3 along = scrim_vec3_subtract(locate(cloth, strand, row_below(cloth, strand, row)),
                                          locate(cloth, strand, above));
    ScrimVec3 across =
        scrim_vec3_subtract(locate(cloth, scrim_cloth_neighbour(cloth, strand, row, 1), row),
                            locate(cloth, scrim_cloth_neighbour(cloth, strand, row, -1), row));
    ScrimVec3 normal = scrim_vec3_cross(along, across);
    float area = scrim_vec3_length(normal);
    if (!(area > LEAST_SINE * scrim_vec3_length(along) * scrim_vec3_length(across) + 1e-18f)) {
        return false;
    }
    *surface = (ScrimBasis){along, across, scrim_vec3_scale(normal, thickness / area)};
    return true;
}

/// Links do not turn a strand about itself, so a sheet faces where its points say.
static ScrimBasis basis_at(const ScrimCloth *cloth, int strand, int row, float share) {
    float thickness = copysignf(cloth->scale, scrim_basis_determinant(cloth->recipe.sizing));
    ScrimBasis rest, now;
    if (cloth->layout.linked && find_surface(cloth, rest_position, strand, row, 1, &rest) &&
        find_surface(cloth, scrim_cloth_position, strand, row, thickness, &now)) {
        return scrim_basis_multiply(now, scrim_basis_inverse(rest));
    }
    return rod_basis(cloth, strand, row, share);
}

static void skin(const ScrimCloth *cloth, ScrimDouble3 origin, float share, ScrimAffine *matrices) {
    ScrimVec3 anchor = scrim_double3_relative(cloth->anchor.origin, origin);
    for (int strand = 0; strand < cloth->layout.strand_count; strand++) {
        for (int row = 0; row < cloth->strands[strand].count; row++) {
            ScrimBasis basis = basis_at(cloth, strand, row, share);
            ScrimVec3 position = scrim_vec3_add(anchor, scrim_cloth_position(cloth, strand, row));
            ScrimVec3 rest = scrim_basis_apply(basis, rest_position(cloth, strand, row));
            matrices[cloth->strands[strand].first + row] =
                (ScrimAffine){basis, scrim_vec3_subtract(position, rest)};
        }
    }
}

void scrim_cloth_skin(const ScrimCloth *cloth, ScrimDouble3 origin, ScrimAffine *matrices) {
    skin(cloth, origin, 0.5f, matrices);
}

void scrim_cloth_skin_bones(const ScrimCloth *cloth, ScrimDouble3 origin, ScrimAffine *matrices) {
    skin(cloth, origin, 1, matrices);
}
