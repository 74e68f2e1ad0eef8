/// Folds in the clothes, as a normal map that is seen from the front and serves the back too. A
/// fold that reaches the side of a limb therefore runs on round it.
#include "paint.h"

/// The part of the left side that the map covers.
static const float MAP_WIDTH = 0.6f, MAP_HEIGHT = 1.5f;

enum { MAX_FOLDS = 96 };

/// Folds that are spread along a limb. Lengths are metres.
typedef struct Cluster {
    bool is_on_arm;
    int count;
    ScrimVec2 first, last; ///< Each is a distance along the limb, and one outward from its middle.
    float angle, zigzag;   ///< Radians from straight across it, and by which every other differs.
    float length, width, height;
} Cluster;

static const Cluster SLEEVE[] = {
    {true, 5, {0.225f, 0}, {0.315f, 0}, 0, 0.38f, 0.05f, 0.013f, 0.0028f},
    {true, 3, {0.085f, -0.03f}, {0.15f, -0.012f}, -0.75f, 0.1f, 0.07f, 0.014f, 0.0026f},
    {0}};
static const Cluster GATHERED_SLEEVE[] = {
    {true, 7, {0.345f, -0.03f}, {0.345f, 0.03f}, 1.57f, 0.08f, 0.06f, 0.0065f, 0.0018f},
    {true, 5, {0.01f, -0.012f}, {-0.005f, 0.045f}, 1.57f, 0.06f, 0.06f, 0.008f, 0.0016f},
    {0}};
static const Cluster LONG_SLEEVE[] = {
    {true, 5, {0.44f, -0.026f}, {0.44f, 0.026f}, 1.57f, 0.16f, 0.07f, 0.008f, 0.0022f}, {0}};
static const Cluster LEGGINGS[] = {
    {false, 3, {0.435f, 0}, {0.475f, 0}, 0, 0.22f, 0.06f, 0.01f, 0.0011f}, {0}};
static const Cluster TROUSERS[] = {
    {false, 4, {0.16f, 0}, {0.25f, 0}, 0, 0.45f, 0.06f, 0.018f, 0.004f},
    {false, 3, {0.44f, 0}, {0.53f, 0}, 0.1f, 0.35f, 0.075f, 0.02f, 0.0032f},
    {false, 2, {0.8f, -0.025f}, {0.845f, -0.025f}, 0.5f, 0.12f, 0.09f, 0.017f, 0.0032f},
    {false, 1, {0.48f, 0}, {0.48f, 0}, 1.58f, 0, 0.42f, 0.011f, 0.0022f},
    {0}};
static const Cluster BLOUSED[] = {
    {false, 3, {1.015f, -0.02f}, {1.085f, 0.03f}, 0.25f, 0.15f, 0.1f, 0.018f, 0.003f}, {0}};

typedef struct Fold {
    ScrimVec2 middle, along;
    float length, width, height;
} Fold;

typedef struct Folds {
    int count;
    Fold items[MAX_FOLDS];
} Folds;

static void add_cluster(Folds *folds, const Anatomy *anatomy, const Cluster *cluster) {
    ScrimVec3 down = cluster->is_on_arm ? anatomy->arm.frame.basis.y : scrim_vec3(0, 1, 0);
    ScrimVec3 out = cluster->is_on_arm ? scrim_vec3(-down.y, down.x, 0) : scrim_vec3(1, 0, 0);
    for (int index = 0; index < cluster->count && folds->count < MAX_FOLDS; index++) {
        int seed = folds->count;
        float share = ((float)index + 0.3f + 0.4f * scatter(seed, 1)) / (float)cluster->count;
        float turn = index % 2 ? 1 : -1, angle = cluster->angle + turn * cluster->zigzag;
        ScrimVec3 middle = scrim_form_middle(cluster->is_on_arm ? &anatomy->arm : &anatomy->leg,
                                             scrim_lerp(cluster->first.x, cluster->last.x, share));
        middle.y =
            cluster->is_on_arm ? middle.y : scrim_lerp(cluster->first.x, cluster->last.x, share);
        middle = scrim_vec3_add_scaled(middle, out,
                                       scrim_lerp(cluster->first.y, cluster->last.y, share) +
                                           0.035f * turn * cluster->zigzag * fabsf(cosine(angle)));
        ScrimVec3 along =
            scrim_vec3_add_scaled(scrim_vec3_scale(out, cosine(angle)), down, sine(angle));
        float size = 0.8f + 0.4f * scatter(seed, 2);
        folds->items[folds->count++] = (Fold){{middle.x, middle.y},
                                              {along.x, along.y},
                                              cluster->length * size,
                                              cluster->width,
                                              cluster->height * size};
    }
}

static ScrimVec4 paint_folds(const void *context, ScrimVec2 uv) {
    const Folds *folds = context;
    ScrimVec3 normal = {0, 0, 1};
    for (const Fold *fold = folds->items; fold < folds->items + folds->count; fold++) {
        float x = uv.x * MAP_WIDTH - fold->middle.x, y = (1 - uv.y) * MAP_HEIGHT - fold->middle.y;
        float across = (y * fold->along.x - x * fold->along.y) / fold->width;
        if (fabsf(across) < 1) {
            // The slope of a bell across the fold, which fades toward its ends.
            float fall = 6 * across * squared(1 - across * across) * fold->height / fold->width *
                         bell((x * fold->along.x + y * fold->along.y) / fold->length);
            normal =
                scrim_vec3_add_scaled(normal, scrim_vec3(-fold->along.y, fold->along.x, 0), fall);
        }
    }
    normal = scrim_vec3_normalize(normal, normal);
    return (ScrimVec4){0.5f + normal.x / 2, 0.5f + normal.y / 2, 0.5f + normal.z / 2, 1};
}

ScrimTexture scrim_paint_folds(const Anatomy *anatomy, ScrimFigureOutfit outfit,
                               ScrimArena *arena) {
    static const Cluster *const CLUSTERS[][5] = {
        [SCRIM_FIGURE_BODICE] = {SLEEVE, GATHERED_SLEEVE, LEGGINGS},
        [SCRIM_FIGURE_WAISTCOAT] = {SLEEVE, LONG_SLEEVE, TROUSERS},
        [SCRIM_FIGURE_SWEATER] = {SLEEVE, LONG_SLEEVE, TROUSERS, BLOUSED},
        [SCRIM_FIGURE_LEOTARD] = {LEGGINGS}};
    Folds folds = {0};
    for (const Cluster *const *list = CLUSTERS[outfit]; *list; list++) {
        for (const Cluster *cluster = *list; cluster->count; cluster++) {
            add_cluster(&folds, anatomy, cluster);
        }
    }
    return scrim_paint((Canvas){.width = 192,
                                .height = 480,
                                .is_linear = true,
                                .uv_set = 1,
                                .paint = paint_folds,
                                .context = &folds},
                       arena);
}

ScrimVec2 scrim_paint_folds_uv(ScrimVec3 point) {
    return (ScrimVec2){fabsf(point.x) / MAP_WIDTH, 1 - point.y / MAP_HEIGHT};
}

ScrimVec4 scrim_paint_folds_tangent(ScrimVec3 point, ScrimVec3 normal, bool is_back) {
    // The map's right is away from the middle of the body, on each side and from each face.
    float sign = (point.x < 0) == is_back ? 1 : -1;
    ScrimVec3 level = scrim_vec3_normalize(scrim_vec3(normal.z, 0, -normal.x), scrim_vec3(1, 0, 0));
    return (ScrimVec4){sign * level.x, 0, sign * level.z, sign};
}
