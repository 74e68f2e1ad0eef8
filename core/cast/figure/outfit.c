/// Clothes are panels cut from the body's own mesh, lifted off it and hemmed. Skin is cut the same
/// way, so there is none under them to show through.
#include "outfit.h"

enum { MAX_CUTS = 5 };

/// How far the mesh may be from the true surface. Edges stay short enough for joints to bend.
static const float TOLERANCE = 0.0005f, LONGEST_EDGE = 0.03f;

/// What a cut follows. Each is in metres.
typedef enum Measure {
    NO_CUT,
    LEVEL,    ///< Height, with the arms counted as high as the chest.
    REACH,    ///< Along the arm from the shoulder.
    ARMHOLE,  ///< Past the seam of a sleeve.
    ASIDE,    ///< From the middle.
    FORWARD,  ///< Toward the front.
    COLLAR,   ///< Up the neck from its base.
    SCOOP,    ///< Into a deep, round neckline.
    VEE,      ///< Into a waistcoat's opening.
    BUSTLINE, ///< Above the top of a bodice.
    POINT,    ///< Above a hem that dips to a point in front.
    POINTS,   ///< Above a waistcoat's hem.
    BOOT,     ///< Above the top of a tall boot.
    SLIPPER,  ///< Above the edge of a low shoe.
    SOLE,     ///< Above the top of the sole.
    TREAD,    ///< Above its underside.
    WING,     ///< Above the edge of a turned-down collar.
    WING_GAP, ///< Outside the gap between its points.
    TIE,      ///< Into a necktie.
    SEAM,     ///< Outside the seam that shapes a bodice.
} Measure;

typedef struct Cut {
    Measure measure;
    float side; ///< 1 keeps what is above `at`, and -1 what is below.
    float at;
} Cut;

#define ABOVE(measure, at)                                                                         \
    { measure, 1, at }
#define BELOW(measure, at)                                                                         \
    { measure, -1, at }
#define BETWEEN(measure, low, high) ABOVE(measure, low), BELOW(measure, high)

#define SOLE_PANELS(dye, lift, top)                                                                \
    {STUFF_LEATHER, dye, lift, {BELOW(SOLE, top), ABOVE(TREAD, 0)}}, {                             \
        STUFF_LEATHER, dye, lift, {                                                                \
            BELOW(TREAD, 0)                                                                        \
        }                                                                                          \
    }

typedef enum Dye { PLAIN, TOP, TOP_TRIM, SHIRT, TROUSERS, SHOES, SHOE_TRIM, SOLES, DYE_COUNT } Dye;

typedef struct Panel {
    Stuff stuff;
    Dye dye;
    float lift; ///< Millimetres off the body.
    Cut cuts[MAX_CUTS];
} Panel;

typedef struct Outfit {
    Panel panels[20]; ///< Up to the first with no cuts.
    int button_count;
    float lowest_button, highest_button;
} Outfit;

static const Outfit OUTFITS[] = {
    [SCRIM_FIGURE_BODICE] =
        {{{STUFF_SKIN, PLAIN, 0, {ABOVE(SCOOP, -0.012f)}},
          {STUFF_SKIN, PLAIN, 0, {ABOVE(REACH, 0.385f)}},
          {STUFF_CLOTH,
           SHIRT,
           1.5f,
           {BELOW(SCOOP, 0), BELOW(REACH, 0.38f), ABOVE(BUSTLINE, -0.012f)}},
          {STUFF_CLOTH, SHIRT, 3, {BETWEEN(SCOOP, -0.009f, 0.001f)}},
          {STUFF_CLOTH, SHIRT, 3.5f, {BETWEEN(REACH, 0.375f, 0.4f)}},
          {STUFF_CLOTH, TOP, 3.5f, {BELOW(BUSTLINE, 0), ABOVE(POINT, 0)}},
          {STUFF_CLOTH,
           TOP_TRIM,
           4.1f,
           {BETWEEN(SEAM, 0, 0.003f), BELOW(BUSTLINE, 0), ABOVE(POINT, 0)}},
          {STUFF_METAL, PLAIN, 4.5f, {BETWEEN(BUSTLINE, -0.003f, 0.001f)}},
          {STUFF_METAL, PLAIN, 4.5f, {BETWEEN(POINT, -0.001f, 0.003f)}},
          {STUFF_CLOTH, TROUSERS, 1, {BELOW(POINT, 0.015f), ABOVE(BOOT, -0.015f)}},
          {STUFF_LEATHER, SHOES, 3, {BELOW(BOOT, -0.02f), ABOVE(SOLE, 0.008f)}},
          {STUFF_LEATHER, SHOE_TRIM, 5.5f, {BETWEEN(BOOT, -0.035f, 0)}},
          SOLE_PANELS(SOLES, 4.5f, 0.01f)},
         5,
         1.03f,
         1.21f},
    [SCRIM_FIGURE_WAISTCOAT] =
        {{{STUFF_SKIN, PLAIN, 0, {ABOVE(COLLAR, 0)}},
          {STUFF_SKIN, PLAIN, 0, {ABOVE(REACH, 0.47f)}},
          {STUFF_CLOTH, SHIRT, 1.5f, {BELOW(COLLAR, 0.005f), ABOVE(VEE, -0.015f)}},
          {STUFF_CLOTH, SHIRT, 1.5f, {ABOVE(ARMHOLE, -0.025f), BELOW(REACH, 0.47f)}},
          {STUFF_CLOTH, SHIRT, 2.5f, {BETWEEN(COLLAR, 0, 0.024f)}},
          {STUFF_CLOTH,
           SHIRT,
           7,
           {BETWEEN(COLLAR, -0.06f, 0.022f), ABOVE(WING, 0), ABOVE(WING_GAP, 0)}},
          {STUFF_CLOTH,
           TROUSERS,
           3.5f,
           {ABOVE(VEE, -0.008f), BELOW(COLLAR, -0.01f), ABOVE(TIE, 0)}},
          {STUFF_CLOTH, TROUSERS, 6, {BETWEEN(COLLAR, -0.016f, 0.014f), ABOVE(TIE, 0)}},
          {STUFF_CLOTH, SHIRT, 4, {BETWEEN(REACH, 0.45f, 0.492f)}},
          {STUFF_CLOTH, TOP, 4.5f, {BELOW(VEE, 0), BELOW(ARMHOLE, -0.018f), ABOVE(POINTS, 0)}},
          {STUFF_CLOTH, TOP_TRIM, 6, {BETWEEN(VEE, -0.012f, 0.001f)}},
          {STUFF_CLOTH,
           TOP_TRIM,
           6,
           {BETWEEN(LEVEL, 1.05f, 1.062f), BETWEEN(ASIDE, 0.05f, 0.108f), ABOVE(FORWARD, 0)}},
          {STUFF_CLOTH, TROUSERS, 1.5f, {BELOW(POINTS, 0.015f), ABOVE(LEVEL, 0.12f)}},
          {STUFF_CLOTH, TROUSERS, 4.5f, {BETWEEN(LEVEL, 0.112f, 0.14f)}},
          {STUFF_LEATHER, SHOES, 1.5f, {BELOW(LEVEL, 0.12f), ABOVE(SOLE, 0.008f)}},
          SOLE_PANELS(SOLES, 4, 0.012f)},
         5,
         1.01f,
         1.2f},
    [SCRIM_FIGURE_SWEATER] =
        {{{STUFF_SKIN, PLAIN, 0, {ABOVE(COLLAR, 0)}},
          {STUFF_SKIN, PLAIN, 0, {ABOVE(REACH, 0.47f)}},
          {STUFF_CLOTH, TOP, 4, {BELOW(COLLAR, -0.004f), BELOW(REACH, 0.46f), ABOVE(LEVEL, 0.99f)}},
          {STUFF_CLOTH, TOP_TRIM, 5.5f, {BETWEEN(COLLAR, -0.008f, 0.012f)}},
          {STUFF_CLOTH, TOP_TRIM, 3, {BETWEEN(REACH, 0.45f, 0.497f)}},
          {STUFF_CLOTH, TOP_TRIM, 3, {BETWEEN(LEVEL, 0.955f, 1)}},
          {STUFF_CLOTH, SHIRT, 4.6f, {BETWEEN(LEVEL, 1.17f, 1.195f)}},
          {STUFF_CLOTH, TROUSERS, 1, {BETWEEN(LEVEL, 0.12f, 0.97f)}},
          {STUFF_CLOTH, TROUSERS, 4, {BETWEEN(LEVEL, 0.112f, 0.14f)}},
          {STUFF_LEATHER, SHOES, 1.5f, {BELOW(LEVEL, 0.12f), ABOVE(SOLE, 0.008f)}},
          SOLE_PANELS(SHIRT, 4, 0.017f)},
         0,
         0,
         0},
    [SCRIM_FIGURE_LEOTARD] =
        {{{STUFF_SKIN, PLAIN, 0, {ABOVE(SCOOP, -0.012f), BELOW(ARMHOLE, -0.03f)}},
          {STUFF_SKIN, PLAIN, 0, {ABOVE(ARMHOLE, -0.03f)}},
          {STUFF_CLOTH, TOP, 1.5f, {BELOW(SCOOP, 0), BELOW(ARMHOLE, -0.016f), ABOVE(LEVEL, 1.04f)}},
          {STUFF_CLOTH, TOP_TRIM, 2.5f, {BETWEEN(SCOOP, -0.006f, 0.001f), BELOW(ARMHOLE, -0.016f)}},
          {STUFF_CLOTH, TOP_TRIM, 3, {BETWEEN(LEVEL, 1.03f, 1.06f)}},
          {STUFF_CLOTH, TROUSERS, 1, {BETWEEN(LEVEL, 0.15f, 1.04f)}},
          {STUFF_SKIN, PLAIN, 0, {BELOW(LEVEL, 0.165f), ABOVE(SLIPPER, -0.01f)}},
          {STUFF_LEATHER, SHOES, 2, {BELOW(SLIPPER, 0), ABOVE(TREAD, 0)}},
          {STUFF_LEATHER, SOLES, 2, {BELOW(TREAD, 0)}}},
         0,
         0,
         0},
};

typedef struct Tailor {
    const Anatomy *anatomy;
    ScrimVec3 dyes[DYE_COUNT];
} Tailor;

/// Follows the slope of the shoulders, and is lower at the throat than at the nape.
static float up_neck(const Anatomy *anatomy, ScrimVec3 point) {
    float radius = anatomy->neck.sections[1].width;
    float out = sqrtf(squared(point.x) + squared(point.z + 0.016f)) - radius;
    return point.y + 0.36f * point.z - 1.415f - 0.5f * scrim_max(out - 0.012f, 0);
}

static float measure_neckline(const Anatomy *anatomy, Measure measure, ScrimVec3 point) {
    float front = ramp(-0.05f, 0.02f, point.z), neck = anatomy->neck.sections[1].width;
    if (measure == SCOOP) {
        float width = neck + 0.052f, depth = scrim_lerp(0.075f, 0.115f, front);
        float below = scrim_max(1.43f - point.y, 0);
        return width * (1 - sqrtf(squared(point.x / width) + squared(below / depth)));
    }
    float opening = smooth_min(0.4f * (point.y - 1.225f), neck + 0.02f, 0.03f) - point.x;
    return scrim_lerp(scrim_min(up_neck(anatomy, point) + 0.008f, 0.02f), opening, front);
}

static float measure_neckwear(const Anatomy *anatomy, Measure measure, ScrimVec3 point) {
    float up = up_neck(anatomy, point), behind = scrim_max(-point.z, 0);
    if (measure == TIE) {
        return 0.008f + 0.1f * scrim_max(-0.016f - up, 0) + 0.35f * scrim_max(up + 0.016f, 0) -
               point.x - behind;
    }
    if (measure == WING_GAP) {
        return point.x + 2 * behind - 0.85f * (1.424f - point.y);
    }
    float point_edge = point.y - 1.368f - 1.35f * (point.x - anatomy->neck.sections[1].width);
    return scrim_lerp(up + 0.004f, 0.6f * point_edge, ramp(-0.04f, 0, point.z));
}

/// The sole arches up from the heel, and comes down again under the ball of the foot.
static float tread_height(ScrimVec3 point) {
    return 0.015f * ramp(-0.012f, 0.004f, point.z) * ramp(0.085f, -0.005f, point.z);
}

static float measure_at(const Anatomy *anatomy, Measure measure, ScrimVec3 point) {
    float front = ramp(-0.03f, 0.05f, point.z);
    float level = point.y + 8 * scrim_max(point.x - 0.24f, 0);
    switch (measure) {
    case REACH:
        return point.x > 0.27f ? along_form(&anatomy->arm, point) : 0;
    case ARMHOLE:
        return scrim_anatomy_past_armhole(anatomy, point);
    case ASIDE:
        return point.x;
    case FORWARD:
        return point.z;
    case COLLAR:
        return up_neck(anatomy, point);
    case SCOOP:
    case VEE:
        return measure_neckline(anatomy, measure, point);
    case BUSTLINE:
        return scrim_max(level - 1.215f -
                             front * (0.05f * ramp(0.15f, 0.07f, point.x) -
                                      0.022f * ramp(0.06f, -0.02f, point.x)),
                         point.y > 1.1f ? scrim_anatomy_past_armhole(anatomy, point) + 0.008f : -1);
    case POINT:
        return level - 1.015f + front * 0.055f * squared(scrim_max(1 - point.x / 0.15f, 0));
    case POINTS:
        return level - 0.99f + front * scrim_min(0.012f + 1.3f * point.x, 0.056f - 0.4f * point.x);
    case BOOT:
        return point.y - 0.405f - 0.25f * point.z;
    case SLIPPER:
        return point.y - 0.036f - 0.02f * ramp(0, -0.06f, point.z) -
               0.03f * ramp(0.07f, 0.12f, point.z);
    case SOLE:
        return point.y - 0.016f * ramp(0.09f, -0.01f, point.z);
    case TREAD:
        return point.y - tread_height(point);
    case WING:
    case WING_GAP:
    case TIE:
        return measure_neckwear(anatomy, measure, point);
    case SEAM:
        return point.x - 0.046f - 0.9f * squared(point.y - 1.07f);
    default:
        return level;
    }
}

static Shell apply_cut(const Anatomy *anatomy, const Shell *shell, Cut cut) {
    float *measures = scrim_allocate(shell->vertices.count, sizeof(float));
    if (!measures) {
        return (Shell){.failed = true};
    }
    for (int vertex = 0; vertex < shell->vertices.count; vertex++) {
        ScrimVec3 point = shell->vertices.items[vertex].position;
        measures[vertex] = cut.side * (measure_at(anatomy, cut.measure, point) - cut.at);
    }
    Shell piece = scrim_shell_cut(shell, measures);
    scrim_free(measures);
    return piece;
}

static void recut(const Anatomy *anatomy, Shell *shell, Cut cut) {
    Shell piece = apply_cut(anatomy, shell, cut);
    scrim_shell_free(shell);
    *shell = piece;
}

static Shell make_panel(const Tailor *tailor, const Shell *body, const Panel *panel) {
    Shell shell = apply_cut(tailor->anatomy, body, panel->cuts[0]);
    for (int cut = 1; cut < MAX_CUTS && panel->cuts[cut].measure != NO_CUT; cut++) {
        recut(tailor->anatomy, &shell, panel->cuts[cut]);
    }
    scrim_shell_simplify_borders(&shell, TOLERANCE, LONGEST_EDGE);
    float lift = panel->lift / 1000;
    for (int index = 0; index < shell.vertices.count; index++) {
        ShellVertex *vertex = &shell.vertices.items[index];
        vertex->position = scrim_vec3_add_scaled(vertex->position, vertex->normal, lift);

        vertex->color = scrim_vec3_multiply(vertex->color, tailor->dyes[panel->dye]);
    }
    bool is_tread = panel->cuts[0].measure == TREAD && panel->cuts[0].side < 0;
    if (lift > 0 && !is_tread) {
        scrim_shell_hem(&shell, lift + 0.0005f);
    }
    for (int index = 0; index < shell.vertices.count; index++) {
        ShellVertex *vertex = &shell.vertices.items[index];
        vertex->position.y = scrim_max(vertex->position.y, tread_height(vertex->position));
        vertex->normal = is_tread ? scrim_vec3(0, -1, 0) : vertex->normal;
    }
    return shell;
}

/// The left half of a dome, on the middle of the chest.
static void add_button(Shell *shell, const Anatomy *anatomy, float height) {
    enum { SIDES = 6, RINGS = 4 };
    Solid solid = scrim_anatomy_solid(anatomy);
    ScrimVec3 centre = {0, height, 0};
    centre.z = scrim_solid_exit(solid, centre, scrim_vec3(0, 0, 1), 0.2f);
    ScrimVec3 normal = scrim_solid_settle(solid, &centre, 0.001f);
    ScrimVec3 up = scrim_vec3_cross(normal, scrim_vec3(1, 0, 0));
    centre = scrim_vec3_add_scaled(centre, normal, 0.004f);
    for (int ring = RINGS - 1; ring >= 0; ring--) {
        for (int side = 0; side < SIDES; side++) {
            float polar = 0.55f * (float)ring, turn = SCRIM_PI * (float)side / (SIDES - 1);
            ScrimVec3 way = scrim_vec3_add_scaled(scrim_vec3(sine(turn), 0, 0), up, -cosine(turn));
            way = scrim_vec3_add_scaled(scrim_vec3_scale(way, sine(polar)), normal,
                                        0.7f * cosine(polar));
            scrim_shell_add_vertex(
                shell, (ShellVertex){.position = scrim_vec3_add_scaled(centre, way, 0.0058f),
                                     .normal = scrim_vec3_normalize(way, normal),
                                     .color = {1, 1, 1}});
        }
    }
    scrim_shell_join_grid(shell, SIDES, RINGS, false);
}

/// Fingers need the finest cells. Necklines, armholes and shoes need finer ones than the rest.
static int body_detail(const void *context, ScrimVec3 point) {
    const Anatomy *anatomy = context;
    if (point.x > 0.3f && along_form(&anatomy->palm, point) > 0.01f) {
        return 2;
    }
    return (point.y > -0.01f && point.y < 0.11f) || point.y > 1.2f || point.x > 0.3f;
}

/// The neck ends just inside the head's skin, which covers it.
static void meet_head(Shell *body) {
    for (int index = 0; index < body->vertices.count; index++) {
        ShellVertex *vertex = &body->vertices.items[index];
        float sink = 0.002f * ramp(NECK_SEAM, NECK_SEAM + 0.02f, vertex->position.y);
        vertex->position = scrim_vec3_add_scaled(vertex->position, vertex->normal, -sink);
    }
}

static Shell mesh_body(const Anatomy *anatomy) {
    Contour contour = {.solid = scrim_anatomy_solid(anatomy),
                       .bounds = {{-0.05f, -0.08f, -0.3f}, {0.8f, 1.49f, 0.3f}},
                       .cell = 0.0135f,
                       .detail = body_detail};
    Shell body = scrim_shell_contour(&contour);
    scrim_shell_simplify(&body, TOLERANCE, LONGEST_EDGE);
    recut(anatomy, &body, (Cut)ABOVE(ASIDE, 0));
    for (int index = 0; index < body.vertices.count; index++) {
        ShellVertex *vertex = &body.vertices.items[index];
        if (vertex->position.x < 1e-6f) {
            vertex->position.x = vertex->normal.x = 0;
        }
        float open = scrim_solid_openness(contour.solid, vertex->position, vertex->normal, 0.03f);
        float light = scrim_lerp(0.62f, 1, ramp(0, 0.85f, open));
        // Fingers are a little redder toward their tips.
        float tip = vertex->position.x > 0.3f
                        ? ramp(0.04f, 0.17f, along_form(&anatomy->palm, vertex->position))
                        : 0;
        vertex->color = scrim_vec3_scale(scrim_vec3(1, 1 - 0.16f * tip, 1 - 0.16f * tip), light);
    }
    return body;
}

void scrim_outfit_tailor(const Anatomy *anatomy, const ScrimFigureDef *def,
                         Shell shells[STUFF_COUNT]) {
    const Outfit *outfit = &OUTFITS[def->outfit];
    Tailor tailor = {anatomy,
                     {[PLAIN] = {1, 1, 1},
                      [TOP] = def->top,
                      [TOP_TRIM] = scrim_vec3_scale(def->top, 0.6f),
                      [SHIRT] = def->shirt,
                      [TROUSERS] = def->trousers,
                      [SHOES] = def->shoes,
                      [SHOE_TRIM] = scrim_vec3_scale(def->shoes, 0.65f),
                      [SOLES] = scrim_vec3_scale(def->shoes, 0.18f)}};
    Shell body = mesh_body(anatomy);
    for (const Panel *panel = outfit->panels; panel->cuts[0].measure != NO_CUT; panel++) {
        Shell piece = make_panel(&tailor, &body, panel);
        scrim_shell_absorb(&shells[panel->stuff], &piece);
    }
    meet_head(&shells[STUFF_SKIN]);
    for (int button = 0; button < outfit->button_count; button++) {
        add_button(&shells[STUFF_METAL], anatomy,
                   scrim_lerp(outfit->lowest_button, outfit->highest_button,
                              (float)button / (float)(outfit->button_count - 1)));
    }
    scrim_shell_free(&body);
}
