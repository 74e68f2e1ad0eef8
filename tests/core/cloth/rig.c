#include "rig.h"

#include <stdlib.h>

Rig *rig_create(void) {
    Rig *rig = calloc(1, sizeof *rig);
    require(rig);
    rig->shape = (ScrimClothShape){.point_counts = rig->counts,
                                   .points = rig->points,
                                   .stems = rig->stems,
                                   .pinned_tips = rig->pinned_tips};
    for (int strand = 0; strand < RIG_STRANDS; strand++) {
        rig->stems[strand].strand = -1;
    }
    rig->input = (ScrimClothInput){.place = SCRIM_PLACE_IDENTITY,
                                   .material = {.density = EVEN(DENSITY),
                                                .damping = EVEN(2),
                                                .radius = EVEN(0.005f),
                                                .friction = EVEN(0.2f)},
                                   .gravity = {0, -GRAVITY, 0},
                                   .substeps = 5,
                                   .colliders = rig->colliders,
                                   .winds = rig->winds};
    rig_set_stiffness(rig, 1e-4f);
    return rig;
}

void rig_destroy(Rig *rig) {
    scrim_cloth_destroy(rig->cloth);
    free(rig);
}

void rig_add_line(Rig *rig, ScrimVec3 from, ScrimVec3 step, int count) {
    require(rig->shape.strand_count < RIG_STRANDS && rig->point_count + count <= RIG_POINTS);
    rig->counts[rig->shape.strand_count++] = count;
    for (int index = 0; index < count; index++) {
        rig->points[rig->point_count++] = scrim_vec3_add_scaled(from, step, (float)index);
    }
}

void rig_add_branch(Rig *rig, ScrimClothPlace stem, ScrimVec3 step, int count) {
    int first = 0;
    for (int strand = 0; strand < stem.strand; strand++) {
        first += rig->counts[strand];
    }
    rig_add_line(rig, rig->points[first + stem.index], step, count);
    rig->stems[rig->shape.strand_count - 1] = stem;
}

void rig_add_curtain(Rig *rig, int strands, int points, float spacing) {
    for (int strand = 0; strand < strands; strand++) {
        float x = spacing * ((float)strand - (float)(strands - 1) / 2);
        rig_add_line(rig, scrim_vec3(x, 0, 0), scrim_vec3(0, -SEGMENT, 0), points);
    }
    rig->shape.links = SCRIM_LINKS_SHEET;
}

void rig_add_skirt(Rig *rig, int strands, int points, float waist) {
    for (int strand = 0; strand < strands; strand++) {
        double angle = 2 * SCRIM_PI * (strand + 0.5) / strands;
        ScrimVec3 out = {(float)scrim_sin(angle), 0, (float)scrim_cos(angle)};
        ScrimVec3 way = scrim_vec3_add_scaled(scrim_vec3(0, -0.93969f, 0), out, 0.34202f);
        rig_add_line(rig, scrim_vec3_scale(out, waist), scrim_vec3_scale(way, SEGMENT), points);
    }
    rig->shape.links = SCRIM_LINKS_RING;
}

float rig_add_beam(Rig *rig, int segments) {
    float length = (float)segments * SEGMENT;
    rig_add_line(rig, scrim_vec3(0, 0, 0), scrim_vec3(0, 0, SEGMENT), segments + 1);
    // A cantilever under its own weight w sags by w L^4 / (8 E I).
    rig_set_stiffness(rig, DENSITY * GRAVITY * length * length * length / (8 * 0.05f));
    rig->input.material.damping = EVEN(3);
    return 0.05f * length;
}

ScrimClothCollider *rig_add_collider(Rig *rig, ScrimShape shape, ScrimVec3 position) {
    require(rig->input.collider_count < RIG_COLLIDERS);
    int index = rig->input.collider_count++;
    rig->colliders[index] = (ScrimClothCollider){.id = (uint64_t)index + 1,
                                                 .shape = shape,
                                                 .position = {position.x, position.y, position.z},
                                                 .rotation = SCRIM_QUAT_IDENTITY};
    return &rig->colliders[index];
}

ScrimWind *rig_add_wind(Rig *rig, ScrimVec3 velocity, float turbulence) {
    require(rig->input.wind_count < RIG_WINDS);
    int index = rig->input.wind_count++;
    rig->winds[index] =
        (ScrimWind){.id = (uint64_t)index + 1, .velocity = velocity, .turbulence = turbulence};
    return &rig->winds[index];
}

void rig_set_stiffness(Rig *rig, float stiffness) {
    ScrimClothMaterial *material = &rig->input.material;
    material->bend = material->bend_side = material->twist = EVEN(stiffness);
}

void rig_tear(Rig *rig, int first_strand, int last_strand, int row) {
    for (int strand = 0, first = 0; strand <= last_strand; first += rig->counts[strand++]) {
        if (strand >= first_strand && row < rig->counts[strand]) {
            rig->torn[first + row] = true;
        }
    }
    rig->input.torn = rig->torn;
}

ScrimClothGrip *rig_add_grip(Rig *rig, ScrimClothPlace place, ScrimVec3 point) {
    require(rig->input.grip_count < RIG_GRIPS);
    ScrimClothGrip *grip = &rig->grips[rig->input.grip_count++];
    *grip = (ScrimClothGrip){.place = place, .point = point, .weight = 1};
    rig->input.grips = rig->grips;
    return grip;
}

void rig_guide(Rig *rig, ScrimQuat turn, float weight) {
    for (int point = 0; point < rig->point_count; point++) {
        rig->turns[point] = turn;
    }
    rig->input.guide = (ScrimClothGuide){.turns = rig->turns, .weight = weight};
}

ScrimShape sphere_shape(float radius) {
    return (ScrimShape){.kind = SCRIM_SHAPE_SPHERE, .radius = radius};
}

ScrimShape capsule_shape(ScrimVec3 from, ScrimVec3 to, float radius) {
    return (ScrimShape){.kind = SCRIM_SHAPE_CAPSULE, .radius = radius, .from = from, .to = to};
}

ScrimShape box_shape(float x, float y, float z) {
    return (ScrimShape){.kind = SCRIM_SHAPE_BOX, .size = {x, y, z}};
}

ScrimShape plane_shape(ScrimVec3 normal) {
    return (ScrimShape){.kind = SCRIM_SHAPE_PLANE, .normal = normal};
}

static void succeed(bool succeeded, const ScrimError *error) {
    if (!succeeded) {
        fail_requirement(error->message, __FILE__, __LINE__);
    }
}

void rig_start(Rig *rig, float warm_up_seconds) {
    ScrimError error;
    if (!rig->cloth) {
        rig->cloth = scrim_cloth_create(&rig->shape, &error);
    }
    succeed(rig->cloth &&
                scrim_cloth_start(rig->cloth, &rig->input, warm_up_seconds, rig->jobs, &error),
            &error);
}

void rig_run(Rig *rig, int ticks) {
    ScrimError error;
    for (int tick = 0; tick < ticks; tick++) {
        for (int index = 0; index < rig->input.wind_count; index++) {
            rig->winds[index].age += 1.0 / SCRIM_TICKS_PER_SECOND;
        }
        succeed(scrim_cloth_step(rig->cloth, &rig->input, rig->jobs, &error), &error);
    }
}

ScrimVec3 rig_point(const Rig *rig, int strand, int index) {
    return scrim_double3_relative(scrim_cloth_point(rig->cloth, strand, index),
                                  rig->input.place.origin);
}

ScrimVec3 rig_tip(const Rig *rig, int strand) {
    return rig_point(rig, strand, rig->counts[strand] - 1);
}

ScrimClothMeasure rig_worst(Rig *rig, int ticks) {
    ScrimClothMeasure worst = {0};
    for (int tick = 0; tick < ticks; tick++) {
        rig_run(rig, 1);
        ScrimClothMeasure now = scrim_cloth_measure(rig->cloth);
        worst = (ScrimClothMeasure){
            scrim_max(worst.stretch, now.stretch), scrim_max(worst.link_stretch, now.link_stretch),
            scrim_max(worst.penetration, now.penetration), scrim_max(worst.speed, now.speed)};
    }
    return worst;
}

static ScrimVec3 random_vector(uint64_t *seed, float size) {
    float x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return scrim_vec3(x, y, random_between(seed, -size, size));
}

static int random_below(uint64_t *seed, int count) {
    return (int)(scrim_random_next(seed) * count);
}

static ScrimTaper random_taper(uint64_t *seed, float low, float high) {
    float root = low * (float)scrim_pow(high / low, scrim_random_next(seed));
    return (ScrimTaper){root, root * random_between(seed, 0.5f, 1)};
}

static ScrimQuat random_turn(uint64_t *seed, float radians) {
    ScrimVec3 axis = scrim_vec3_normalize(random_vector(seed, 1), scrim_vec3(0, 1, 0));
    return scrim_quat_from_axis(axis, random_between(seed, 0, radians));
}

static void add_random_collider(Rig *rig, uint64_t *seed) {
    ScrimShape shape = {.kind = random_below(seed, 4), .normal = {0, 1, 0}};
    shape.radius = random_between(seed, 0.03f, 0.12f);
    shape.to = random_vector(seed, 0.2f);
    shape.size = scrim_vec3_add(random_vector(seed, 0.1f), scrim_vec3(0.15f, 0.15f, 0.15f));
    bool is_floor = shape.kind == SCRIM_SHAPE_PLANE;
    ScrimVec3 position = random_vector(seed, 0.15f);
    position.y -= is_floor ? 0.4f : 0.25f;
    rig_add_collider(rig, shape, position)->rotation = random_turn(seed, is_floor ? 0.3f : 3);
}

static void randomise_material(ScrimClothMaterial *material, uint64_t *seed) {
    material->density = random_taper(seed, 0.003f, 0.1f);
    material->bend = material->bend_side = material->twist = random_taper(seed, 1e-6f, 1e-3f);
    material->damping = random_taper(seed, 1, 4);
    material->radius = random_taper(seed, 0.003f, 0.012f);
    material->friction = random_taper(seed, 0.05f, 1);
    if (random_below(seed, 2)) {
        material->bend_side = random_taper(seed, 1e-6f, 1e-3f);
        material->twist = random_taper(seed, 1e-6f, 1e-3f);
    }
    if (random_below(seed, 2)) {
        material->drag = random_taper(seed, 0.2f, 3);
        material->lift = random_taper(seed, 0.5f, 10);
    }
}

Rig *rig_create_random(uint64_t *seed) {
    Rig *rig = rig_create();
    int strands = 1 + random_below(seed, 20), points = 2 + random_below(seed, 14);
    int raggedness = random_below(seed, 2) * 4;
    for (int strand = 0; strand < strands; strand++) {
        double angle = 2 * SCRIM_PI * strand / strands;
        ScrimVec3 out = {(float)scrim_sin(angle), 0, (float)scrim_cos(angle)};
        ScrimVec3 step = scrim_vec3_add_scaled(random_vector(seed, 0.002f), out, 0.012f);
        step.y -= SEGMENT;
        rig_add_line(rig, scrim_vec3_scale(out, 0.1f), step,
                     points + random_below(seed, raggedness));
    }
    rig->shape.links = random_below(seed, 3);
    rig->input.substeps = 3 + random_below(seed, 4);
    randomise_material(&rig->input.material, seed);
    for (int left = random_below(seed, 5); left > 0; left--) {
        add_random_collider(rig, seed);
    }
    for (int left = random_below(seed, RIG_WINDS + 1); left > 0; left--) {
        rig_add_wind(rig, random_vector(seed, 4), 0.5f)->seed = (uint32_t)left;
    }
    return rig;
}

static ScrimTaper sometimes(uint64_t *seed, float low, float high) {
    return random_below(seed, 5) == 0 ? random_taper(seed, low, high) : EVEN(0);
}

void rig_complicate(Rig *rig, uint64_t *seed) {
    bool pins_tips = random_below(seed, 4) == 0;
    for (int strand = 0; pins_tips && strand < rig->shape.strand_count; strand++) {
        rig->pinned_tips[strand] = random_below(seed, 3) == 0;
    }
    for (int left = random_below(seed, 3) ? 0 : 1 + random_below(seed, 6); left > 0; left--) {
        int strand = random_below(seed, rig->shape.strand_count);
        ScrimClothPlace stem = {strand, random_below(seed, rig->counts[strand])};
        ScrimVec3 step = random_vector(seed, random_below(seed, 8) ? 0.025f : 0);
        rig_add_branch(rig, stem, step, 2 + random_below(seed, 6));
    }
    ScrimClothMaterial *material = &rig->input.material;
    material->stretch = sometimes(seed, 1, 100);
    material->numbness = sometimes(seed, 0.2f, 1);
    material->max_speed = sometimes(seed, 0.3f, 3);
    material->angle_limit = sometimes(seed, 0.1f, 1);
    material->max_distance = sometimes(seed, 0.02f, 0.2f);
    material->backstop = sometimes(seed, 0.005f, 0.05f);
    rig->input.substeps *= random_below(seed, 2);
}

void rig_meddle(Rig *rig, uint64_t *seed) {
    int choice = random_below(seed, 20), strand = random_below(seed, rig->shape.strand_count);
    int row = 1 + random_below(seed, rig->counts[strand] - 1);
    float weight = scrim_min(random_between(seed, 0, 2), 1);
    if (choice < 2) {
        rig_tear(rig, choice * strand, rig->shape.strand_count - 1, row);
    } else if (choice < 4 && rig->input.grip_count < RIG_GRIPS) {
        ScrimClothGrip *grip =
            rig_add_grip(rig, (ScrimClothPlace){strand, row}, random_vector(seed, 0.3f));
        grip->weight = weight;
        grip->enters = choice == 2;
    } else if (choice == 4) {
        rig_guide(rig, random_turn(seed, 1), weight);
    } else if (choice == 5) {
        rig->input.grip_count = 0;
        rig->input.guide.weight = 0;
    }
}

void rig_stir(Rig *rig, uint64_t *seed) {
    ScrimPlace *place = &rig->input.place;
    place->origin = scrim_double3_offset(place->origin, random_vector(seed, 0.008f));
    place->basis = scrim_basis_multiply(
        scrim_basis_make(random_turn(seed, 0.04f), scrim_vec3(1, 1, 1)), place->basis);
    for (int index = 0; index < rig->input.collider_count; index++) {
        ScrimClothCollider *collider = &rig->colliders[index];
        collider->position = scrim_double3_offset(collider->position, random_vector(seed, 0.008f));
        collider->rotation =
            scrim_quat_normalize(scrim_quat_multiply(random_turn(seed, 0.04f), collider->rotation));
    }
}
