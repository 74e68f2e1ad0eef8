#include "probes/patches.h"

/// How many levels finer and coarser a search goes.
enum { NEAR_LEVELS = 5 };

/// Patches double in width each time that the room for more is halved, until it is this small.
enum { LAST_ROOM = SCRIM_MOST_SURFELS / 16 };

ScrimPatches *scrim_patches_create(const ScrimTracer *tracer) {
    ScrimPatches *patches = scrim_allocate(1, sizeof *patches);
    if (patches) {
        patches->tracer = tracer;
        patches->count = 1;
    }
    return patches;
}

int scrim_patch_level(float size) {
    return ilogbf(scrim_clamp(size, 1e-4f, 1e7f));
}

// A step back along the ray is sure to be in the open, even in a corner.
ScrimSpot scrim_spot_of(const ScrimSurfaceHit *hit, ScrimVec3 direction) {
    ScrimVec3 position =
        scrim_vec3_add_scaled(hit->position, direction, -scrim_min(0.01f, hit->distance / 2));
    return (ScrimSpot){scrim_tracer_lift(position, hit->normal), hit->normal};
}

static uint64_t key_of(ScrimSpot spot, int level) {
    // The odd offset keeps the grid's planes off floors and walls.
    ScrimVec3 place = scrim_vec3_add(scrim_vec3_scale(spot.position, ldexpf(1, -level)),
                                     scrim_vec3(0.37f, 0.37f, 0.37f));
    ScrimVec3 n = spot.normal;
    int facing = fabsf(n.y) >= fabsf(n.x) && fabsf(n.y) >= fabsf(n.z) ? n.y > 0
                 : fabsf(n.x) >= fabsf(n.z)                           ? 2 + (n.x > 0)
                                                                      : 4 + (n.z > 0);
    int64_t parts[] = {(int64_t)floorf(place.x), (int64_t)floorf(place.y), (int64_t)floorf(place.z),
                       (int64_t)level * 6 + facing};
    uint64_t key = 0;
    for (int part = 0; part < SCRIM_COUNT(parts); part++) {
        key = scrim_hash_integer(key, (uint64_t)parts[part]);
    }
    return key;
}

static bool sees(const ScrimPatches *patches, ScrimSpot spot, ScrimVec3 other) {
    ScrimVec3 offset = scrim_vec3_subtract(other, spot.position);
    return !scrim_tracer_is_blocked(patches->tracer, spot.position,
                                    scrim_vec3_normalize(offset, spot.normal),
                                    scrim_vec3_length(offset));
}

int scrim_patches_find(const ScrimPatches *patches, ScrimSpot spot, int level) {
    uint64_t key = key_of(spot, level);
    for (int index = patches->buckets[key % SCRIM_COUNT(patches->buckets)]; index > 0;
         index = patches->items[index].next) {
        if (patches->items[index].key == key && sees(patches, spot, patches->items[index].first)) {
            return index;
        }
    }
    return SCRIM_NO_PATCH;
}

int scrim_patches_find_near(const ScrimPatches *patches, ScrimSpot spot, int level) {
    int found = SCRIM_NO_PATCH;
    for (int step = 0; found == SCRIM_NO_PATCH && step <= 2 * NEAR_LEVELS; step++) {
        found = scrim_patches_find(patches, spot, level + (step % 2 ? -(step + 1) : step) / 2);
    }
    return found;
}

int scrim_patches_obtain(ScrimPatches *patches, ScrimSpot spot, int level) {
    int left = SCRIM_MOST_SURFELS - patches->count;
    if (left == 0) {
        return scrim_patches_find_near(patches, spot, level);
    }
    for (int room = SCRIM_MOST_SURFELS / 2; left < room && room > LAST_ROOM; room /= 2) {
        level++;
    }
    int found = scrim_patches_find(patches, spot, level);
    if (found == SCRIM_NO_PATCH) {
        uint64_t key = key_of(spot, level);
        int *bucket = &patches->buckets[key % SCRIM_COUNT(patches->buckets)];
        found = patches->count++;
        patches->items[found] =
            (ScrimPatch){.key = key, .next = *bucket, .first = spot.position, .level = level};
        *bucket = found;
    }
    return found;
}

void scrim_patch_add(ScrimPatch *patch, ScrimSpot spot, const ScrimSurfaceHit *hit) {
    int earlier = patch->hit_count++;
    uint64_t place = earlier < SCRIM_PATCH_SPOTS
                         ? (uint64_t)earlier
                         : scrim_hash_integer(patch->key, (uint64_t)earlier) % patch->hit_count;
    if (place < SCRIM_PATCH_SPOTS) {
        patch->spots[place] = spot;
    }
    patch->normal = scrim_vec3_add(patch->normal, hit->normal);
    patch->albedo = scrim_vec3_add(patch->albedo, hit->albedo);
    patch->emission = scrim_vec3_add(patch->emission, hit->emission);
}
