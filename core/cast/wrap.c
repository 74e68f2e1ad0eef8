// Each coil is a closed roll of cloth with creases that wind along it. The coils slant different
// ways, and so dive under each other as the turns of one length would.
#include "wrap.h"

#include "cloth_mesh.h"

#include <string.h>

enum { LEVELS = 40, STEPS = 3 * WRAP_SPOKES, SIDES = 36 };

/// A share of the body's height to the neck.
static const float THICKNESS = 0.0125f;

/// In thicknesses, from the base of the neck.
typedef struct Coil {
    float level;
    float sag, slant;  ///< How much lower it is at the front, and on the left.
    float slack;       ///< How far it may lie out from the neck.
    float half_height; ///< Of its section, which is one thickness deep on each side.
} Coil;

static const Coil COILS[WRAP_COILS] = {{0.0f, 3.0f, 0.3f, 2.4f, 1.35f},
                                       {0.9f, 1.9f, -0.9f, 1.5f, 1.3f},
                                       {2.0f, 1.3f, 0.55f, 0.6f, 1.2f}};

/// The body from the chest to the jaw, with the head on it.
typedef struct Bust {
    ScrimVec3 axis;
    float low, step;
    float radii[LEVELS][WRAP_SPOKES];
    float means[LEVELS];
} Bust;

static uint64_t neck_bones(void) {
    uint64_t bones = scrim_bone_pair(SCRIM_BONE_SHOULDER);
    for (int bone = SCRIM_BONE_SPINE; bone <= SCRIM_BONE_NECK; bone++) {
        bones |= scrim_bone_pair(bone);
    }
    return bones;
}

static void measure_bust(const Surface *surface, Bust *bust) {
    ScrimVec3 head = scrim_surface_joint(surface, SCRIM_BONE_HEAD);
    float shoulders = scrim_surface_joint(surface, SCRIM_BONE_UPPER_ARM).y;
    bust->axis = scrim_vec3_scale(head, 0.5f);
    ScrimBounds neck = scrim_girth_bounds(surface, neck_bones(), bust->axis.y);
    bust->axis.z = scrim_bounds_is_empty(neck) ? bust->axis.z : scrim_bounds_centre(neck).z;
    bust->low = scrim_min(shoulders, 0) - 0.05f * surface->height;
    bust->step =
        (scrim_max(head.y, shoulders) + 0.04f * surface->height - bust->low) / (LEVELS - 1);
    for (int level = 0; level < LEVELS; level++) {
        bust->axis.y = bust->low + bust->step * (float)level;
        Girth girth = scrim_girth_measure(surface, neck_bones() | scrim_bone_pair(SCRIM_BONE_HEAD),
                                          bust->axis, WRAP_SPOKES);
        scrim_radii_tighten(girth.radii, WRAP_SPOKES);
        bust->means[level] = girth.hit_count > 0 ? 0 : INFINITY;
        for (int spoke = 0; spoke < WRAP_SPOKES; spoke++) {
            bust->radii[level][spoke] = girth.radii[spoke];
            bust->means[level] += girth.radii[spoke] / WRAP_SPOKES;
        }
    }
}

/// The lowest level that is nearly as slim as the slimmest, or -1 if none has skin.
static int find_base(const Bust *bust) {
    float slimmest = INFINITY;
    for (int level = 0; level < LEVELS; level++) {
        slimmest = scrim_min(slimmest, bust->means[level]);
    }
    for (int level = 0; level < LEVELS; level++) {
        if (bust->means[level] < 1.2f * slimmest) {
            return level;
        }
    }
    return -1;
}

/// How far out a ball of this radius must be, at this height, to clear the body.
static float ball_reach(const Bust *bust, int spoke, float height, float radius) {
    float reach = 0;
    for (int level = 0; level < LEVELS; level++) {
        float above =
            scrim_max(fabsf(bust->low + bust->step * (float)level - height) - bust->step / 2, 0);
        if (above < radius) {
            reach = scrim_max(reach,
                              bust->radii[level][spoke] + sqrtf(radius * radius - above * above));
        }
    }
    return reach;
}

static void smooth_path(ScrimVec3 *path) {
    for (int round = 0; round < 4; round++) {
        ScrimVec3 last = path[WRAP_SPOKES - 1], first = path[0];
        for (int spoke = 0; spoke < WRAP_SPOKES; spoke++) {
            ScrimVec3 own = path[spoke], next = spoke + 1 < WRAP_SPOKES ? path[spoke + 1] : first;
            path[spoke] = scrim_vec3_lerp(own, scrim_vec3_lerp(last, next, 0.5f), 0.5f);
            last = own;
        }
    }
}

/// A coil rides up the slope of a shoulder, and tucks under a chin or hair.
static void lay_coil(const Bust *bust, int base, const Coil *coil, float unit, ScrimVec3 *path) {
    float base_height = bust->low + bust->step * (float)base;
    for (int spoke = 0; spoke < WRAP_SPOKES; spoke++) {
        ScrimVec3 heading = scrim_spoke_heading((float)spoke, WRAP_SPOKES);
        float front = (1 + heading.z) / 2;
        float height = base_height +
                       unit * (coil->level - coil->sag * front * front - coil->slant * heading.x);
        float snug = bust->radii[base][spoke] + unit, farthest = snug + unit * coil->slack;
        while (height < base_height + unit && ball_reach(bust, spoke, height, unit) > farthest) {
            height += unit / 16;
        }
        float reach = scrim_clamp(ball_reach(bust, spoke, height, unit),
                                  scrim_lerp(snug, farthest, 0.5f) - unit / 2, farthest);
        path[spoke] =
            scrim_vec3_add_scaled(scrim_vec3(bust->axis.x, height, bust->axis.z), heading, reach);
    }
    smooth_path(path);
    // Smoothing cuts the corners of a neck that is not round.
    float least[WRAP_SPOKES];
    memcpy(least, bust->radii[base], sizeof least);
    scrim_radii_round(least, WRAP_SPOKES);
    for (int spoke = 0; spoke < WRAP_SPOKES; spoke++) {
        ScrimVec3 heading = scrim_spoke_heading((float)spoke, WRAP_SPOKES);
        float reach = scrim_vec3_dot(scrim_vec3_subtract(path[spoke], bust->axis), heading);
        path[spoke] = scrim_vec3_add_scaled(path[spoke], heading,
                                            scrim_max(least[spoke] + 0.7f * unit - reach, 0));
    }
}

bool scrim_wrap_wind(const Workbench *bench, Wrap *wrap) {
    const Surface *surface = &bench->surface;
    Bust bust;
    measure_bust(surface, &bust);
    int base = find_base(&bust);
    if (base < 0) {
        return SCRIM_FAIL(bench->error, SCRIM_ERROR_UNSUPPORTED,
                          "%s has no neck for a scarf: its spine and head move no mesh there",
                          surface->rest->model->path);
    }
    // A stout neck needs a stout scarf.
    wrap->thickness = scrim_max(THICKNESS * surface->height, 0.16f * bust.means[base]);
    bust.axis.y = bust.low + bust.step * (float)base - wrap->thickness;
    wrap->neck = scrim_girth_measure(surface, neck_bones(), bust.axis, WRAP_SPOKES);
    for (int coil = 0; coil < WRAP_COILS; coil++) {
        lay_coil(&bust, base, &COILS[coil], wrap->thickness, wrap->paths[coil]);
    }
    return true;
}

static ScrimVec3 path_at(const ScrimVec3 *path, float spoke) {
    int whole = (int)floorf(spoke);
    ScrimVec3 near[4];
    for (int i = 0; i < 4; i++) {
        near[i] = path[(whole + i - 1 + 2 * WRAP_SPOKES) % WRAP_SPOKES];
    }
    return scrim_curve_between(near, spoke - (float)whole);
}

Pin scrim_wrap_pin(const Workbench *bench, const Wrap *wrap, float spoke) {
    // It is thick, and does not follow each strap or plate beneath it.
    SurfaceHit skin[WRAP_SPOKES / 4 + 1];
    for (int i = 0; i < SCRIM_COUNT(skin); i++) {
        int first = (int)(spoke + WRAP_SPOKES + 0.5f) - SCRIM_COUNT(skin) / 2;
        skin[i] = wrap->neck.hits[(first + i) % WRAP_SPOKES];
    }
    Pin pin = scrim_pin_among(&bench->surface, skin, SCRIM_COUNT(skin),
                              bench->surface.humanoid->nodes[bench->surface.chest]);
    pin.point = path_at(wrap->paths[0], spoke);
    return pin;
}

/// From 0 on a ridge to 1 in a crease. `along` and `around` are in radians.
static float crease_at(int coil, double along, double around) {
    double winding = coil % 2 ? -1 : 1;
    double phase = 2.5 * around + winding * along + 0.7 * scrim_sin(2 * along + 2 * coil) +
                   0.35 * scrim_sin(3 * along + around);
    float valley = 1 - fabsf((float)scrim_sin(phase));
    return valley * valley * (0.7f + 0.3f * (float)scrim_sin(3 * along + 2 * around + coil));
}

/// `around` starts on the side of the neck, and goes over the top.
static ScrimVec3 coil_point(const Wrap *wrap, int coil, float spoke, double around) {
    double along = 2 * SCRIM_PI * spoke / WRAP_SPOKES;
    ScrimVec3 heading = scrim_spoke_heading(spoke, WRAP_SPOKES);
    float size = wrap->thickness * (1.05f - 0.3f * crease_at(coil, along, around));
    // It lies slanted on the slope of the neck, and hangs fuller at the front.
    float up = COILS[coil].half_height * (1 + 0.15f * heading.z) * (float)scrim_sin(around);
    float out = -0.92f * (float)scrim_cos(around) - 0.25f * up;
    ScrimVec3 point = scrim_vec3_add_scaled(path_at(wrap->paths[coil], spoke), heading, size * out);
    point.y += size * up;
    return point;
}

static ClothVertex coil_vertex(const Wrap *wrap, int coil, int step, int side) {
    const float nudge = 0.1f;
    float spoke = (float)(step % STEPS) * WRAP_SPOKES / STEPS;
    double around = 2 * SCRIM_PI * (side % SIDES) / SIDES;
    ScrimVec3 right = scrim_vec3_subtract(coil_point(wrap, coil, spoke + nudge, around),
                                          coil_point(wrap, coil, spoke - nudge, around));
    ScrimVec3 down = scrim_vec3_subtract(coil_point(wrap, coil, spoke, around + nudge),
                                         coil_point(wrap, coil, spoke, around - nudge));
    right = scrim_vec3_normalize(right, scrim_vec3(1, 0, 0));
    down = scrim_vec3_normalize(down, scrim_vec3(0, -1, 0));
    int joint = (int)spoke;
    float share = spoke - (float)joint;
    return (ClothVertex){
        .position = coil_point(wrap, coil, spoke, around),
        .normal = scrim_vec3_normalize(scrim_vec3_cross(down, right), scrim_vec3(0, 1, 0)),
        .tangent = {right.x, right.y, right.z, 1},
        .uv = {(float)step / STEPS, (float)side / SIDES},
        .influences = {{(uint16_t)joint, (uint16_t)((joint + 1) % WRAP_SPOKES)},
                       {1 - share, share}},
        .shadow = 0.45f * crease_at(coil, 2 * SCRIM_PI * spoke / WRAP_SPOKES, around)};
}

bool scrim_wrap_add_trim(const Workbench *bench, const Wrap *wrap, ScrimGarment *garment) {
    Pin *pins = SCRIM_NEW(bench->arena, Pin, WRAP_SPOKES);
    for (int spoke = 0; pins && spoke < WRAP_SPOKES; spoke++) {
        pins[spoke] = scrim_wrap_pin(bench, wrap, (float)spoke);
    }
    ClothMesher mesher = {0};
    bool has_room = pins != NULL;
    for (int coil = 0; coil < WRAP_COILS; coil++) {
        for (int i = 0; has_room && i < (STEPS + 1) * (SIDES + 1); i++) {
            has_room = SCRIM_PUSH(mesher.vertices,
                                  coil_vertex(wrap, coil, i / (SIDES + 1), i % (SIDES + 1)));
        }
        has_room = has_room && scrim_mesher_join_grid(&mesher, STEPS + 1, SIDES + 1, false);
    }
    garment->trim = has_room ? scrim_mesher_keep(&mesher, bench->arena) : NULL;
    garment->trim_joint_count = WRAP_SPOKES;
    garment->trim_pins = pins;
    scrim_free(mesher.vertices.items);
    scrim_free(mesher.indices.items);
    return garment->trim || SCRIM_FAIL_MEMORY(bench->error);
}
