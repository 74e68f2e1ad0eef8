// A blur is a sum over the whole panorama, taken in small patches near the middle of the lobe and
// in ever larger ones away from it. Unlike random samples, that leaves no speckles around a sun.
#include "prefilter.h"

enum {
    MIRROR_WIDTH = 512,
    LEVELS = 6, // Of patches. Each has twice the columns and rows of the one before.
    TOP_WIDTH = 8,
    FINEST_WIDTH = TOP_WIDTH << (LEVELS - 1),
};

static const int SIDES[] = {256, 128, 64, 32, 32, 32};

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

static ScrimVec3 to_vec3(ScrimVec4 vector) {
    return scrim_vec3(vector.x, vector.y, vector.z);
}

static ScrimVec4 to_pixel(ScrimVec3 light) {
    return (ScrimVec4){light.x, light.y, light.z, 1};
}

// How much of pixel `index` lies between `low` and `high`.
static float overlap(int index, double low, double high) {
    return (float)(fmin(index + 1, high) - fmax(index, low));
}

void scrim_panorama_resample(const ScrimPanorama *panorama, int width, int height,
                             ScrimVec4 *pixels) {
    for (int y = 0; y < height; y++) {
        double top = (double)y * panorama->height / height;
        double bottom = (double)(y + 1) * panorama->height / height;
        for (int x = 0; x < width; x++) {
            double left = (double)x * panorama->width / width;
            double right = (double)(x + 1) * panorama->width / width;
            ScrimVec3 sum = {0};
            for (int row = (int)top; row < bottom; row++) {
                const ScrimVec3 *source = panorama->pixels + (size_t)row * panorama->width;
                float share = overlap(row, top, bottom) / (float)((bottom - top) * (right - left));
                for (int column = (int)left; column < right; column++) {
                    sum = scrim_vec3_add_scaled(sum, source[column],
                                                share * overlap(column, left, right));
                }
            }
            *pixels++ = to_pixel(sum);
        }
    }
}

static void make_finest_patches(const ScrimVec4 *pixels, Patch *patches) {
    const float step = 2 * (float)SCRIM_PI / FINEST_WIDTH;
    for (int y = 0; y < FINEST_WIDTH / 2; y++) {
        float radius = sinf((y + 0.5f) * step), height = cosf((y + 0.5f) * step);
        float area = radius * step * step;
        for (int x = 0; x < FINEST_WIDTH; x++) {
            float turn = (x + 0.5f) * step;
            ScrimVec3 centre = {-radius * sinf(turn), height, radius * cosf(turn)};
            *patches++ = (Patch){area, centre, scrim_vec3_scale(to_vec3(*pixels++), area), centre};
        }
    }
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

static bool make_patches(const ScrimPanorama *panorama, ScrimArena *arena, Patch **levels) {
    ScrimVec4 *pixels = SCRIM_NEW(arena, ScrimVec4, FINEST_WIDTH * FINEST_WIDTH / 2);
    for (int level = LEVELS - 1; level >= 0; level--) {
        int width = TOP_WIDTH << level;
        levels[level] = SCRIM_NEW(arena, Patch, width * width / 2);
        if (!pixels || !levels[level]) {
            return false;
        }
        if (level == LEVELS - 1) {
            scrim_panorama_resample(panorama, width, width / 2, pixels);
            make_finest_patches(pixels, levels[level]);
            continue;
        }
        for (int index = 0; index < width * width / 2; index++) {
            int first = index / width * 4 * width + index % width * 2;
            levels[level][index] = merge_patches(levels[level + 1] + first, 2 * width);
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
    if (level < LEVELS - 1 &&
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

static ScrimVec3 look_up(const ScrimVec4 *mirror, ScrimVec3 direction) {
    const float per_radian = MIRROR_WIDTH / (2 * (float)SCRIM_PI);
    float x = 1.5f * MIRROR_WIDTH + atan2f(direction.x, -direction.z) * per_radian - 0.5f;
    float y = acosf(scrim_clamp(direction.y, -1, 1)) * per_radian - 0.5f;
    y = scrim_clamp(y, 0, MIRROR_WIDTH / 2.0f - 1.001f);
    ScrimVec3 rows[2];
    for (int row = 0; row < 2; row++) {
        const ScrimVec4 *pixels = mirror + ((int)y + row) * MIRROR_WIDTH;
        rows[row] = scrim_vec3_lerp(to_vec3(pixels[(int)x % MIRROR_WIDTH]),
                                    to_vec3(pixels[((int)x + 1) % MIRROR_WIDTH]), x - floorf(x));
    }
    return scrim_vec3_lerp(rows[0], rows[1], y - floorf(y));
}

// The inverse of to_octahedron in shading.glsl.
static ScrimVec3 texel_direction(int column, int row, int side) {
    float x = 2.0f * column / (side - 1) - 1, z = 2.0f * row / (side - 1) - 1;
    float y = 1 - fabsf(x) - fabsf(z);
    ScrimVec3 direction =
        y < 0 ? scrim_vec3(copysignf(1 - fabsf(z), x), y, copysignf(1 - fabsf(x), z))
              : scrim_vec3(x, y, z);
    return scrim_vec3_normalize(direction, direction);
}

bool scrim_prefilter(const ScrimPanorama *panorama, ScrimVec4 *atlas) {
    ScrimArena arena = {0};
    Patch *levels[LEVELS];
    ScrimVec4 *mirror = SCRIM_NEW(&arena, ScrimVec4, MIRROR_WIDTH * MIRROR_WIDTH / 2);
    bool has_memory = mirror && make_patches(panorama, &arena, levels);
    if (has_memory) {
        scrim_panorama_resample(panorama, MIRROR_WIDTH, MIRROR_WIDTH / 2, mirror);
    }
    for (int square = 0; has_memory && square < SCRIM_COUNT(SIDES); square++) {
        int side = SIDES[square];
        float roughness = (float)square / (SCRIM_COUNT(SIDES) - 1);
        for (int index = 0; index < side * side; index++) {
            ScrimVec3 direction = texel_direction(index % side, index / side, side);
            atlas[index / side * SCRIM_ATLAS_WIDTH + index % side] = to_pixel(
                square == 0 ? look_up(mirror, direction) : blur(levels, direction, roughness));
        }
        atlas += side;
    }
    scrim_arena_free(&arena);
    return has_memory;
}
