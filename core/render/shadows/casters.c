// What each map draws. A lamp's map is kept while a digest of all that went into it is the same.
#include "shadows/shadows.h"

#define DIGEST(digest, value) scrim_hash_bytes(digest, &(value), sizeof(value))

static uint64_t digest_holes(uint64_t digest, const ScrimFrame *frame,
                             const ScrimMaterial *material) {
    digest = scrim_hash_integer(digest, material->alpha_mode);
    if (material->alpha_mode == SCRIM_ALPHA_OPAQUE) {
        return digest;
    }
    // Its padding can only make a map be drawn needlessly. An image may have an old one's address.
    digest = DIGEST(digest, *material);
    for (int slot = 0; slot < SCRIM_COUNT(material->textures); slot++) {
        const ScrimImage *image = material->textures[slot].image;
        digest = scrim_hash_integer(digest, image ? image->id : 0);
    }
    return material->is_toon ? DIGEST(digest, frame->time) : digest;
}

static uint64_t digest_item(uint64_t digest, const ScrimFrame *frame, const ScrimItem *item) {
    const ScrimDraw *draw = item->draw;
    if (item->batch) {
        // A lamp draws the finest level alone. Which others have items depends on the camera.
        return item->level > 0 ? 0
                               : digest_holes(scrim_hash_integer(digest, frame->set->version),
                                              frame, &draw->material);
    }
    digest = scrim_hash_integer(digest, draw->mesh->id);
    digest = DIGEST(DIGEST(digest, draw->place.basis), draw->place.origin);
    if (item->is_skinned) {
        digest = scrim_hash_bytes(digest, frame->joints.items + draw->first_joint,
                                  draw->joint_count * sizeof(ScrimAffine));
    }
    if (item->is_morphed) {
        digest = scrim_hash_bytes(digest, frame->weights.items + draw->first_weight,
                                  draw->mesh->morph_count * sizeof(float));
    }
    return digest_holes(digest, frame, &draw->material);
}

static uint64_t digest_map(const ScrimShadowMap *map, const ScrimScene *scene,
                           const ScrimCaster *casters, int count) {
    ScrimVec2 depths = scrim_map_depth_mapping(map);
    uint64_t start = DIGEST(DIGEST(DIGEST(0, map->tile), map->middle), map->axes);
    start = DIGEST(DIGEST(start, map->half_side), depths);
    float last = scrim_map_last_receiver(map);
    start = DIGEST(start, last);
    // A sum, since the items are in the camera's order, which makes no difference to a map.
    uint64_t digest = start;
    for (int index = 0; index < count; index++) {
        digest += digest_item(start, scene->frame, &scene->items.items[casters[index].item]);
    }
    return digest;
}

static bool is_kept(const ScrimShadows *shadows, uint64_t digest) {
    for (int index = 0; index < shadows->kept_count; index++) {
        if (shadows->kept[index] == digest) {
            return true;
        }
    }
    return false;
}

static bool list_casters(ScrimShadows *shadows, const ScrimScene *scene, int number) {
    ScrimShadowMap *map = &shadows->maps[number];
    int first = shadows->casters.count;
    if (!SCRIM_RESERVE(shadows->casters, first + scene->items.count + 1)) {
        return false;
    }
    for (int item = 0; item < scene->items.count; item++) {
        const ScrimItem *caster = &scene->items.items[item];
        bool casts = !map->is_unseen &&
                     scrim_map_include(map, caster->bounds, scene->frame->camera.position,
                                       caster->batch && map->caching != SCRIM_CACHING_NONE);
        if (casts || !scene->options.shadow_culling) {
            shadows->casters.items[shadows->casters.count++] = (ScrimCaster){number, item};
        }
    }
    if (map->is_lamp) {
        map->digest =
            digest_map(map, scene, shadows->casters.items + first, shadows->casters.count - first);
        map->is_kept = scene->options.shadow_atlas_cache && is_kept(shadows, map->digest);
        shadows->casters.count = map->is_kept ? first : shadows->casters.count;
    }
    return true;
}

bool scrim_shadows_find_casters(ScrimShadows *shadows, ScrimScene *scene) {
    shadows->casters.count = 0;
    for (int map = 0; map < shadows->map_count; map++) {
        if (!list_casters(shadows, scene, map)) {
            return false;
        }
    }
    for (int index = 0; index < shadows->casters.count; index++) {
        scene->items.items[shadows->casters.items[index].item].is_caster = true;
    }
    return true;
}
