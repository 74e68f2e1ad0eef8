// A blur is a sum over the whole panorama, taken in small patches near the middle of the lobe and
// in ever larger ones away from it. Unlike random samples, that leaves no speckles around a sun.
#include "lighting/prefilter.h"

// Each level of patches has twice the columns and rows of the one before. The last is the image.
enum { LEVELS = 7, TOP_WIDTH = SCRIM_PREFILTER_WIDTH >> (LEVELS - 1) };

static const int SIDES[] = {256, 128, 64, 64, 64, 64};
// These are odd, so that points lie on the folds of the octahedron.
static const int SMOOTH_SIDES[] = {129, 33, 25, 17, 17, 17};

// A patch is split while it is wider than this share of the angle over which the lobe changes.
static const float COARSENESS = 0.5f;

typedef struct Patch {
    float area;
    ScrimVec3 centre;
    ScrimVec3 light;        ///< Radiance times area.
    ScrimVec3 light_centre; ///< Where the light comes from, which keeps a sun in its place.
} Patch;

typedef struct Lobe {
    Patch *const *levels;
    ScrimVec3 axis;
    float width_squared; ///< GGX's alpha, squared.
    ScrimVec3 light;
    float area;
} Lobe;

static Patch pixel_patch(ScrimSkyImage image, int x, int y) {
    float area = scrim_sky_image_area(image, y);
    ScrimVec3 centre = scrim_sky_image_direction(image, x, y);
    return (Patch){area, centre, scrim_vec3_scale(scrim_sky_image_light(image, x, y), area),
                   centre};
}

// The centres are means and are not made unit vectors again, so that a cosine taken with one is
// the mean cosine over its patch.
static Patch merge_patches(const Patch *finer, int finer_width) {
    Patch merged = {0};
    double total = 0;
    for (int part = 0; part < 4; part++) {
        const Patch *patch = &finer[part / 2 * finer_width + part % 2];
        double brightness = 1e-30 * patch->area + patch->light.x + patch->light.y + patch->light.z;
        total += brightness;
        merged.area += patch->area;
        merged.light = scrim_vec3_add(merged.light, patch->light);
        merged.centre = scrim_vec3_lerp(merged.centre, patch->centre, patch->area / merged.area);
        merged.light_centre =
            scrim_vec3_lerp(merged.light_centre, patch->light_centre, (float)(brightness / total));
    }
    return merged;
}

static bool make_patches(ScrimSkyImage image, ScrimArena *arena, Patch **levels) {
    int finest = LEVELS - 1;
    while (finest > 0 && TOP_WIDTH << finest > image.width) {
        finest--;
    }
    for (int level = finest; level >= 0; level--) {
        int width = TOP_WIDTH << level;
        levels[level] = SCRIM_NEW(arena, Patch, width * width / 2);
        if (!levels[level]) {
            return false;
        }
        for (int index = 0; index < width * width / 2; index++) {
            int x = index % width, y = index / width;
            levels[level][index] =
                level == finest
                    ? pixel_patch(image, x, y)
                    : merge_patches(levels[level + 1] + 4 * y * width + 2 * x, 2 * width);
        }
    }
    return true;
}

// GGX times the cosine, for an eye along the normal (Karis, "Real shading in Unreal Engine 4").
static float lobe_weight(const Lobe *lobe, float cosine) {
    float spread = scrim_lerp(1, lobe->width_squared, (1 + cosine) / 2);
    return scrim_max(cosine, 0) / (spread * spread);
}

static void add_patch(Lobe *lobe, int level, int x, int y) {
    int width = TOP_WIDTH << level;
    const Patch *patch = &lobe->levels[level][y * width + x];
    float size = 2 * (float)SCRIM_PI / (float)width;
    float cosine = scrim_vec3_dot(lobe->axis, patch->centre);
    if (cosine < -size) {
        return;
    }
    float change_squared = 2 * (1 - cosine) + 4 * lobe->width_squared;
    bool is_on_horizon = level == 0 && cosine < size;
    if (level < LEVELS - 1 && lobe->levels[level + 1] &&
        (is_on_horizon || size * size > COARSENESS * COARSENESS * change_squared)) {
        for (int part = 0; part < 4; part++) {
            add_patch(lobe, level + 1, 2 * x + part % 2, 2 * y + part / 2);
        }
        return;
    }
    float weight = lobe_weight(lobe, scrim_vec3_dot(lobe->axis, patch->light_centre));
    lobe->light = scrim_vec3_add_scaled(lobe->light, patch->light, weight);
    lobe->area += patch->area * lobe_weight(lobe, cosine);
}

static ScrimVec3 blur(Patch *const *levels, ScrimVec3 direction, float roughness) {
    float width = roughness * roughness;
    Lobe lobe = {.levels = levels, .axis = direction, .width_squared = width * width};
    for (int index = 0; index < TOP_WIDTH * TOP_WIDTH / 2; index++) {
        add_patch(&lobe, 0, index % TOP_WIDTH, index / TOP_WIDTH);
    }
    return scrim_vec3_scale(lobe.light, 1 / lobe.area);
}

static ScrimVec3 look_up(ScrimSkyImage image, ScrimVec3 direction) {
    float per_radian = image.height / (float)SCRIM_PI;
    float x = 1.5f * image.width + atan2f(direction.x, -direction.z) * per_radian - 0.5f;
    float y = acosf(scrim_clamp(direction.y, -1, 1)) * per_radian - 0.5f;
    y = scrim_clamp(y, 0, image.height - 1.001f);
    int left = (int)x % image.width, right = (left + 1) % image.width;
    ScrimVec3 rows[2];
    for (int row = 0; row < 2; row++) {
        rows[row] =
            scrim_vec3_lerp(scrim_sky_image_light(image, left, (int)y + row),
                            scrim_sky_image_light(image, right, (int)y + row), x - floorf(x));
    }
    return scrim_vec3_lerp(rows[0], rows[1], y - floorf(y));
}

// The inverse of to_octahedron in environment.glsl.
static ScrimVec3 texel_direction(int column, int row, int side) {
    float x = 2.0f * column / (side - 1) - 1, z = 2.0f * row / (side - 1) - 1;
    float y = 1 - fabsf(x) - fabsf(z);
    ScrimVec3 direction =
        y < 0 ? scrim_vec3(copysignf(1 - fabsf(z), x), y, copysignf(1 - fabsf(x), z))
              : scrim_vec3(x, y, z);
    return scrim_vec3_normalize(direction, direction);
}

static ScrimVec3 read_between(const ScrimVec3 *points, int side, float x, float y) {
    int left = (int)scrim_min(x, side - 2.0f), top = (int)scrim_min(y, side - 2.0f);
    const ScrimVec3 *first = points + top * side + left;
    return scrim_vec3_lerp(scrim_vec3_lerp(first[0], first[1], x - left),
                           scrim_vec3_lerp(first[side], first[side + 1], x - left), y - top);
}

static void stretch(const ScrimVec3 *points, int points_side, ScrimVec4 *square, int side) {
    float scale = (float)(points_side - 1) / (float)(side - 1);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            ScrimVec3 light = read_between(points, points_side, x * scale, y * scale);
            square[y * SCRIM_ATLAS_WIDTH + x] = (ScrimVec4){light.x, light.y, light.z, 1};
        }
    }
}

bool scrim_prefilter(ScrimSkyImage image, bool is_smooth, ScrimVec4 *atlas) {
    const int *sides = is_smooth ? SMOOTH_SIDES : SIDES;
    ScrimArena arena = {0};
    Patch *levels[LEVELS] = {0};
    ScrimVec3 *points = SCRIM_NEW(&arena, ScrimVec3, sides[0] * sides[0]);
    bool has_memory = points && make_patches(image, &arena, levels);
    for (int square = 0; has_memory && square < SCRIM_COUNT(SIDES); square++) {
        int side = sides[square];
        float roughness = (float)square / (SCRIM_COUNT(SIDES) - 1);
        for (int index = 0; index < side * side; index++) {
            ScrimVec3 direction = texel_direction(index % side, index / side, side);
            points[index] =
                square == 0 ? look_up(image, direction) : blur(levels, direction, roughness);
        }
        stretch(points, side, atlas, SIDES[square]);
        atlas += SIDES[square];
    }
    scrim_arena_free(&arena);
    return has_memory;
}
