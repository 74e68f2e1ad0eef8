// Refuses what the solver cannot take. Within these bounds no number in it can overflow.
#include "state.h"

static const double MOST_SIZE = 1e6, MOST_DISTANCE = 1e9, MOST_AGE = 1e9;
static const float LEAST_DENSITY = 1e-9f;

static bool is_sane(double value) {
    return fabs(value) <= MOST_SIZE;
}

static bool is_sane_vector(ScrimVec3 vector) {
    return is_sane(vector.x) && is_sane(vector.y) && is_sane(vector.z);
}

static bool is_sane_basis(ScrimBasis basis) {
    return is_sane_vector(basis.x) && is_sane_vector(basis.y) && is_sane_vector(basis.z);
}

static bool is_in_world(ScrimDouble3 position) {
    return fabs(position.x) <= MOST_DISTANCE && fabs(position.y) <= MOST_DISTANCE &&
           fabs(position.z) <= MOST_DISTANCE;
}

static bool check_points(const ScrimVec3 *points, int count, int strand, ScrimError *error) {
    for (int index = 0; index < count; index++) {
        if (!is_sane_vector(points[index])) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "strand %d, point %d: each coordinate must be a number within %g",
                              strand + 1, index + 1, MOST_SIZE);
        }
    }
    return true;
}

static bool check_stem(const ScrimClothShape *shape, int strand, ScrimError *error) {
    ScrimClothPlace stem = shape->stems[strand];
    bool fits = stem.strand == -1 || (stem.strand >= 0 && stem.strand < strand && stem.index >= 0 &&
                                      stem.index < shape->point_counts[stem.strand]);
    return fits || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "strand %d grows from point %lld of strand %lld; that must be a "
                              "point of an earlier strand",
                              strand + 1, stem.index + 1LL, stem.strand + 1LL);
}

bool scrim_cloth_check_shape(const ScrimClothShape *shape, ScrimError *error) {
    if (shape->strand_count < 1) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a cloth needs at least one strand");
    }
    if (shape->strand_count > SCRIM_CLOTH_MAX_STRANDS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "it has %d strands; the limit is %d",
                          shape->strand_count, SCRIM_CLOTH_MAX_STRANDS);
    }
    int total = 0;
    for (int strand = 0; strand < shape->strand_count; strand++) {
        int count = shape->point_counts[strand];
        if (count < 2) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "strand %d needs at least 2 points, and has %d", strand + 1, count);
        }
        if (count > SCRIM_CLOTH_MAX_STRAND_POINTS) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT, "strand %d has %d points; the limit is %d",
                              strand + 1, count, SCRIM_CLOTH_MAX_STRAND_POINTS);
        }
        if (total + count > SCRIM_CLOTH_MAX_POINTS) {
            return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                              "strand %d takes it past the limit of %d points", strand + 1,
                              SCRIM_CLOTH_MAX_POINTS);
        }
        if (!check_points(shape->points + total, count, strand, error) ||
            (shape->stems && !check_stem(shape, strand, error))) {
            return false;
        }
        total += count;
    }
    return is_sane_vector(shape->normal) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "its normal must be numbers within %g", MOST_SIZE);
}

static bool check_taper(ScrimTaper taper, const char *name, float least, ScrimError *error) {
    bool fits =
        taper.root >= least && taper.tip >= least && is_sane(taper.root) && is_sane(taper.tip);
    return fits || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "%s is %g at the root and %g at the tip; it must be from %g to %g",
                              name, taper.root, taper.tip, least, MOST_SIZE);
}

static bool check_share(ScrimTaper taper, const char *name, ScrimError *error) {
    bool fits = taper.root >= 0 && taper.tip >= 0 && taper.root <= 1 && taper.tip <= 1;
    return fits || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "%s is %g at the root and %g at the tip; it must be from 0 to 1",
                              name, taper.root, taper.tip);
}

static bool check_material(const ScrimClothMaterial *material, ScrimError *error) {
    return check_taper(material->density, "density", LEAST_DENSITY, error) &&
           check_taper(material->bend, "bend", 0, error) &&
           check_taper(material->bend_side, "bend_side", 0, error) &&
           check_taper(material->twist, "twist", 0, error) &&
           check_taper(material->damping, "damping", 0, error) &&
           check_taper(material->drag, "drag", 0, error) &&
           check_taper(material->lift, "lift", 0, error) &&
           check_taper(material->radius, "radius", 0, error) &&
           check_taper(material->friction, "friction", 0, error) &&
           check_taper(material->stretch, "stretch", 0, error) &&
           check_share(material->numbness, "numbness", error) &&
           check_taper(material->max_speed, "max_speed", 0, error) &&
           check_taper(material->angle_limit, "angle_limit", 0, error) &&
           check_taper(material->max_distance, "max_distance", 0, error) &&
           check_taper(material->backstop, "backstop", 0, error);
}

static bool is_sane_solid(const ScrimSolid *solid) {
    const ScrimShape *shape = &solid->shape;
    return is_in_world(solid->position) && is_sane(shape->radius) && is_sane_vector(shape->from) &&
           is_sane_vector(shape->to) && is_sane_vector(shape->size) &&
           is_sane_vector(shape->normal) &&
           fabsf(scrim_quat_dot(solid->rotation, solid->rotation) - 1) < 0.01f;
}

static bool check_collider(const ScrimClothCollider *collider, ScrimError *error) {
    bool fits =
        is_sane_solid(&(ScrimSolid){collider->shape, collider->position, collider->rotation});
    return fits || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "a collider at (%g, %g, %g) must be within %g m of the origin, no "
                              "larger than %g m, and turned by a unit quaternion",
                              collider->position.x, collider->position.y, collider->position.z,
                              MOST_DISTANCE, MOST_SIZE);
}

static bool check_wind(const ScrimWind *wind, ScrimError *error) {
    bool fits = is_sane_vector(wind->velocity) && is_sane(wind->outward) &&
                is_sane_vector(wind->swirl) && is_sane(wind->turbulence) && is_sane(wind->gusts) &&
                (wind->gusts == 0 || wind->gust_period >= 1 / MOST_SIZE) &&
                fabs(wind->age) <= MOST_AGE;
    if (!fits) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "a wind's speed, turbulence and gusts must be numbers within %g, its "
                          "gusts' period above zero, and its age within %g s",
                          MOST_SIZE, MOST_AGE);
    }
    ScrimSolid solid = {wind->shape, wind->position, wind->rotation};
    fits = wind->is_confined ? is_sane_solid(&solid) && scrim_solid_check(&solid, error) &&
                                   wind->falloff >= 0 && is_sane(wind->falloff)
                             : is_in_world(wind->position);
    return fits || SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "a wind's shape must be within %g m of the origin, no larger than "
                              "%g m, as its falloff must be, and turned by a unit quaternion",
                              MOST_DISTANCE, MOST_SIZE);
}

static bool check_moves(const ScrimCloth *cloth, const ScrimAffine *moves, const char *name,
                        ScrimError *error) {
    for (int strand = 0; moves && strand < cloth->layout.strand_count; strand++) {
        if (!is_sane_basis(moves[strand].basis) || !is_sane_vector(moves[strand].origin)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "the %s of strand %d must be moved and scaled by at most %g", name,
                              strand + 1, MOST_SIZE);
        }
    }
    return true;
}

static bool check_place(const ScrimCloth *cloth, const ScrimClothInput *input, ScrimError *error) {
    if (!is_in_world(input->place.origin) || !is_sane_basis(input->place.basis)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "it must be within %g m of the origin, and scaled by at most %g",
                          MOST_DISTANCE, MOST_SIZE);
    }
    return check_moves(cloth, input->pin_moves, "pin", error) &&
           check_moves(cloth, input->tip_moves, "tip", error);
}

bool scrim_cloth_check_input(const ScrimCloth *cloth, const ScrimClothInput *input,
                             ScrimError *error) {
    if (input->substeps < 0 || input->substeps > SCRIM_CLOTH_MAX_SUBSTEPS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "substeps is %d; it must be from 0 to %d",
                          input->substeps, SCRIM_CLOTH_MAX_SUBSTEPS);
    }
    if (input->seconds != 0 && !(input->seconds >= 1e-6f && input->seconds <= 0.2f)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a step is %g s; it must be from 1e-6 to 0.2",
                          input->seconds);
    }
    if (!is_sane_vector(input->gravity)) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "gravity must be numbers within %g", MOST_SIZE);
    }
    bool fits = check_place(cloth, input, error) && check_material(&input->material, error) &&
                scrim_cloth_check_leads(cloth, input, error);
    for (int index = 0; fits && index < input->collider_count; index++) {
        fits = input->colliders[index].surface || check_collider(&input->colliders[index], error);
    }
    for (int index = 0; fits && index < input->wind_count; index++) {
        fits = check_wind(&input->winds[index], error);
    }
    return fits;
}
