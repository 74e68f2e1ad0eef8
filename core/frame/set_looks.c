// What the groups of a set look like.
#include <scrim/frame.h>
#include <scrim/frame/set.h>

/// Adds the members of a struct from `first` up to but not `end`. They must have no padding.
#define HASH_RUN(digest, value, first, end)                                                        \
    scrim_hash_bytes(digest, &(value)->first,                                                      \
                     (size_t)((const char *)&(value)->end - (const char *)&(value)->first))

static uint64_t hash_texture(uint64_t digest, const ScrimTexture *texture) {
    if (!texture->image) {
        return scrim_hash_integer(digest, 0);
    }
    digest = scrim_hash_integer(digest, 2 * texture->image->id + texture->nearest);
    digest = HASH_RUN(digest, texture, wrap_u, nearest);
    digest = HASH_RUN(digest, texture, uv_set, uv_origin);
    return scrim_hash_bytes(digest, &texture->uv_origin, sizeof texture->uv_origin);
}

static uint64_t hash_material(const ScrimMaterial *material) {
    // The last run ends with the flags, which are bytes and may be followed by padding.
    uint64_t digest = HASH_RUN(0, material, shading, is_toon);
    digest = scrim_hash_integer(digest, material->is_toon);
    digest = HASH_RUN(digest, material, hiding, toon);
    digest = scrim_hash_bytes(digest, &material->toon, sizeof material->toon);
    for (int slot = 0; slot < SCRIM_TEXTURE_SLOT_COUNT; slot++) {
        digest = hash_texture(digest, &material->textures[slot]);
    }
    digest = hash_texture(digest, &material->skin_masks);
    return scrim_hash_integer(digest, material->reflection ? material->reflection->id : 0);
}

uint64_t scrim_set_look_digest(const ScrimSetLook *look) {
    uint64_t digest = scrim_hash_bytes(hash_material(&look->material), &look->from, sizeof(float));
    digest = scrim_hash_integer(digest, (uint64_t)look->nearer_levels);
    for (int level = 0; level < look->level_count; level++) {
        digest = scrim_hash_integer(digest, look->levels[level].mesh->id);
        digest = scrim_hash_bytes(digest, &look->levels[level].until, sizeof(float));
    }
    return digest;
}

ScrimSetLook scrim_set_look_plain(const ScrimMesh *mesh, const ScrimMaterial *material) {
    return (ScrimSetLook){.material = *material, .level_count = 1, .levels = {{mesh, INFINITY}}};
}

int scrim_instance_level(const ScrimGroup *group, const ScrimInstance *instance, ScrimDouble3 eye,
                         float lens) {
    float distance =
        scrim_vec3_distance(instance->anchor, scrim_double3_relative(eye, group->origin)) *
        instance->distance_scale * scrim_lens_distance_scale(lens);
    for (int level = 0; distance >= group->look.from && level < group->look.level_count; level++) {
        if (distance < group->look.levels[level].until) {
            return level;
        }
    }
    return -1;
}

ScrimSet *scrim_set_from_draws(const ScrimDraw *draws, int count, ScrimError *error) {
    ScrimArena arena = {0};
    SCRIM_ARRAY(ScrimSetLook) looks = {0};
    uint64_t *digests = SCRIM_NEW(&arena, uint64_t, count);
    ScrimPlacement *placements = SCRIM_NEW(&arena, ScrimPlacement, count);
    bool is_well = digests && placements;
    for (int index = 0; is_well && index < count; index++) {
        ScrimSetLook look = scrim_set_look_plain(draws[index].mesh, &draws[index].material);
        uint64_t digest = digests[looks.count] = scrim_set_look_digest(&look);
        int found = 0;
        while (digests[found] != digest) {
            found++;
        }
        is_well = found < looks.count || SCRIM_PUSH(looks, look);
        placements[index] =
            (ScrimPlacement){.place = draws[index].place, .look = found, .number = index};
    }
    ScrimSet *set = is_well || SCRIM_FAIL_MEMORY(error)
                        ? scrim_set_create(looks.items, placements, count, error)
                        : NULL;
    scrim_free(looks.items);
    scrim_arena_free(&arena);
    return set;
}
