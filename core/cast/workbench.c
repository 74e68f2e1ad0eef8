#include "workbench.h"

#include "capsule_fit.h"
#include "girth.h"

/// Of cloth that is laid over the body, as a share of its height to the neck.
static const float CLEARANCE = 0.005f;

/// An animal has all the bones of a humanoid, and cloth cut for it would stand out like a fan.
static bool check_upright(const Surface *surface, const char *garment, ScrimError *error) {
    bool has_foot = surface->humanoid->nodes[SCRIM_BONE_FOOT] >= 0;
    ScrimVec3 leg = scrim_vec3_subtract(
        scrim_surface_joint(surface, has_foot ? SCRIM_BONE_FOOT : SCRIM_BONE_LOWER_LEG),
        scrim_surface_joint(surface, SCRIM_BONE_UPPER_LEG));
    return -leg.y >= fabsf(leg.z) / 2 ||
           SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED,
                      "%s does not stand upright, so it cannot wear a %s: at rest its legs lie "
                      "across the line of its spine, as on all fours",
                      surface->rest->model->path, garment);
}

static bool lay_capsules(Workbench *bench) {
    const ScrimBody *body = bench->body;
    ScrimShape *capsules = SCRIM_NEW(bench->scratch, ScrimShape, body->capsule_count);
    for (int i = 0; capsules && i < body->capsule_count; i++) {
        capsules[i] = scrim_capsule_moved(
            body->capsules[i].shape, scrim_surface_node(&bench->surface, body->capsules[i].node));
    }
    bench->capsules = capsules;
    return capsules || SCRIM_FAIL_MEMORY(bench->error);
}

const ScrimGarment *scrim_workbench_cut(const ScrimFitting *fitting, const char *garment,
                                        Cutter *cut, ScrimArena *arena, ScrimError *error) {
    ScrimArena scratch = {0};
    Workbench bench = {.body = fitting->body,
                       .measures = fitting->measures,
                       .arena = arena,
                       .scratch = &scratch,
                       .error = error};
    bool is_ready =
        scrim_surface_make(fitting->model, fitting->humanoid, &scratch, &bench.surface, error) &&
        check_upright(&bench.surface, garment, error) &&
        scrim_surface_stand(&bench.surface, &scratch, error) && lay_capsules(&bench);
    const ScrimGarment *made = is_ready ? cut(&bench) : NULL;
    scrim_arena_free(&scratch);
    return made;
}

bool scrim_workbench_carries(const Workbench *bench, uint64_t bones, int capsule) {
    for (int bone = 0; bone < SCRIM_HUMANOID_BONE_COUNT; bone++) {
        if (bones >> bone & 1 &&
            bench->surface.humanoid->nodes[bone] == bench->body->capsules[capsule].node) {
            return true;
        }
    }
    return false;
}

float scrim_workbench_clearance(const Workbench *bench, uint64_t bones, ScrimVec3 point) {
    float nearest = INFINITY;
    for (int i = 0; i < bench->body->capsule_count; i++) {
        float distance = scrim_shape_distance(&bench->capsules[i], point);
        if (distance < nearest && scrim_workbench_carries(bench, bones, i)) {
            nearest = distance;
        }
    }
    return nearest;
}

ScrimVec3 scrim_workbench_hang(const Workbench *bench, ScrimVec3 start, ScrimVec3 heading,
                               double lean, float length) {
    const double notch = 4 * SCRIM_RADIANS_PER_DEGREE;
    const double highest = 140 * SCRIM_RADIANS_PER_DEGREE;
    float wanted = CLEARANCE * bench->surface.height;
    float best = -INFINITY;
    ScrimVec3 best_end = start;
    for (int notches = 0; best < wanted && lean + notches * notch < highest; notches++) {
        ScrimVec3 way = scrim_vec3_scale(heading, (float)scrim_sin(lean + notches * notch));
        way.y = -(float)scrim_cos(lean + notches * notch);
        ScrimVec3 end = scrim_vec3_add_scaled(start, way, length);
        float clearance = scrim_workbench_clearance(bench, UINT64_MAX, end);
        if (clearance > best) {
            best = clearance;
            best_end = end;
        }
    }
    return best_end;
}

static bool check_width(const Draping *draping, float width, ScrimError *error) {
    float narrowest = draping->drape(draping->context, draping->least_fullness);
    float widest = draping->drape(draping->context, draping->most_fullness);
    if (widest < 1.03f * narrowest) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "on this body, a %s %.3g m long is too short to be given a width: "
                          "it is as wide as its seam, %.3g m",
                          draping->garment, draping->length, narrowest);
    }
    return (width >= narrowest && width <= widest) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "on this body, a %s %.3g m long can have a width from %.3g to %.3g m, not %g",
                      draping->garment, draping->length, narrowest * 1.005, widest * 0.995, width);
}

bool scrim_workbench_drape(const Workbench *bench, const Draping *draping, float *fullness) {
    float asked = (float)bench->measures.width, width = asked > 0 ? asked : draping->fitted_width;
    if (asked > 0 && !check_width(draping, asked, bench->error)) {
        return false;
    }
    float least = draping->least_fullness, most = draping->most_fullness;
    for (int halving = 0; halving < 10; halving++) {
        *fullness = (least + most) / 2;
        *(draping->drape(draping->context, *fullness) < width ? &least : &most) = *fullness;
    }
    return true;
}

bool scrim_workbench_limit_body(const Workbench *bench, Contact contact, ScrimGarment *garment) {
    ScrimBody *body = SCRIM_NEW(bench->arena, ScrimBody, 1);
    ScrimBodyCapsule *capsules =
        SCRIM_NEW(bench->arena, ScrimBodyCapsule, bench->body->capsule_count);
    if (!body || !capsules) {
        return SCRIM_FAIL_MEMORY(bench->error);
    }
    uint64_t hands = scrim_bone_pair(SCRIM_BONE_LOWER_ARM) | scrim_bone_pair(SCRIM_BONE_HAND);
    *body = *bench->body;
    body->capsules = capsules;
    body->capsule_count = 0;
    for (int i = 0; i < bench->body->capsule_count; i++) {
        float level = (bench->capsules[i].from.y + bench->capsules[i].to.y) / 2;
        if (scrim_workbench_carries(bench, contact.bones, i) && level < contact.ceiling) {
            ScrimBodyCapsule *capsule = &capsules[body->capsule_count++];
            *capsule = bench->body->capsules[i];
            capsule->shape.radius *= scrim_max(contact.least_radius / bench->capsules[i].radius, 1);
            capsule->escape =
                scrim_workbench_carries(bench, hands, i) ? contact.escape : (ScrimVec3){0};
        }
    }
    garment->body = body;
    return true;
}

bool scrim_workbench_add_trim(const Workbench *bench, const ScrimVec3 *points, const Pin *pins,
                              int rib_count, int rib_length, ScrimGarment *garment) {
    int *counts = SCRIM_NEW(bench->scratch, int, rib_count);
    if (!counts) {
        return SCRIM_FAIL_MEMORY(bench->error);
    }
    for (int rib = 0; rib < rib_count; rib++) {
        counts[rib] = rib_length;
    }
    ScrimClothShape shape = {.strand_count = rib_count,
                             .point_counts = counts,
                             .points = points,
                             .links = SCRIM_LINKS_RING};
    garment->trim = scrim_cloth_mesh(&shape, (ScrimTaper){0}, bench->arena, bench->error);
    garment->trim_joint_count = rib_count * rib_length;
    garment->trim_pins = pins;
    return garment->trim != NULL;
}
