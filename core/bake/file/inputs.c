// Digests of what a bake is made from. They cover contents, and never ids, names or paths, so a
// project can be moved. Lists are summed, so their order does not matter.
#include "file/sections.h"

#define ADD(digest, value) scrim_hash_bytes(digest, &(value), sizeof(value))

/// Many groups share a few large images.
typedef struct KnownImages {
    struct {
        const ScrimImage *image;
        uint64_t digest;
    } slots[256];
} KnownImages;

static uint64_t add_array(uint64_t digest, const void *items, int count, size_t item_size) {
    return items ? scrim_hash_bytes(digest, items, (size_t)count * item_size) : digest;
}

uint64_t scrim_bake_digest_mesh(const ScrimMesh *mesh) {
    uint64_t digest = add_array(0, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    return add_array(digest, mesh->positions, mesh->vertex_count, sizeof *mesh->positions);
}

static uint64_t add_texture(uint64_t digest, const ScrimTexture *texture, const ScrimMesh *mesh,
                            KnownImages *known) {
    const ScrimImage *image = texture->image;
    if (!image) {
        return scrim_hash_integer(digest, 0);
    }
    size_t slot = image->id % SCRIM_COUNT(known->slots);
    if (known->slots[slot].image != image) {
        known->slots[slot].image = image;
        known->slots[slot].digest =
            add_array((uint64_t)image->width, image->pixels, image->width * image->height, 4);
    }
    const float mapping[] = {texture->u_axis.x,      texture->u_axis.y,     texture->v_axis.x,
                             texture->v_axis.y,      texture->uv_origin.x,  texture->uv_origin.y,
                             (float)texture->wrap_u, (float)texture->wrap_v};
    digest = ADD(scrim_hash_integer(digest, known->slots[slot].digest), mapping);
    return add_array(digest, mesh->uvs[texture->uv_set], mesh->vertex_count, sizeof(ScrimVec2));
}

/// Of just what the tracer reads, so that a change of roughness needs no new bake.
static uint64_t digest_material(const ScrimMaterial *material, const ScrimMesh *mesh,
                                KnownImages *known) {
    bool is_opaque = material->alpha_mode == SCRIM_ALPHA_OPAQUE;
    const float numbers[] = {(float)material->alpha_mode, is_opaque ? 1 : material->alpha,
                             is_opaque ? 0 : material->alpha_cutoff, material->double_sided,
                             material->unlit};
    uint64_t digest = ADD(ADD(ADD(0, numbers), material->color), material->emissive);
    digest = add_array(digest, mesh->colors, mesh->vertex_count, sizeof *mesh->colors);
    digest = add_texture(digest, &material->textures[SCRIM_TEXTURE_COLOR], mesh, known);
    return add_texture(digest, &material->textures[SCRIM_TEXTURE_EMISSIVE], mesh, known);
}

/// A position is rounded, since its last bits depend on which group holds the instance.
static uint64_t add_place(uint64_t digest, ScrimPlace place) {
    const double STEPS_PER_METRE = 999;
    const int64_t steps[] = {llround(place.origin.x * STEPS_PER_METRE),
                             llround(place.origin.y * STEPS_PER_METRE),
                             llround(place.origin.z * STEPS_PER_METRE)};
    return ADD(ADD(digest, steps), place.basis);
}

static Inputs digest_set(const ScrimSet *set) {
    Inputs sums = {0};
    KnownImages known = {0};
    for (int index = 0; set && index < set->group_count; index++) {
        const ScrimGroup *group = &set->groups[index];
        if (group->look.from > 0) {
            continue;
        }
        const ScrimMesh *mesh = group->look.levels[0].mesh;
        uint64_t shape = scrim_bake_digest_mesh(mesh);
        uint64_t material = digest_material(&group->look.material, mesh, &known);
        for (int count = 0; count < group->instance_count; count++) {
            const ScrimInstance *instance = &set->instances[group->first_instance + count];
            uint64_t number = (uint64_t)instance->number;
            sums.shapes +=
                add_place(scrim_hash_integer(shape, number), scrim_instance_place(group, instance));
            sums.materials += scrim_hash_integer(material, number);
        }
    }
    return sums;
}

static uint64_t digest_light(const ScrimLight *light) {
    uint64_t digest = ADD(ADD((uint64_t)light->type, light->radiance), light->shadow);
    if (light->type != SCRIM_LIGHT_POINT) {
        digest = ADD(digest, light->direction);
    }
    if (light->type != SCRIM_LIGHT_SUN) {
        digest = ADD(ADD(ADD(digest, light->position), light->range), light->leak);
    }
    if (light->type == SCRIM_LIGHT_SPOT) {
        digest = ADD(ADD(digest, light->inner_angle), light->outer_angle);
    }
    return digest;
}

static uint64_t digest_environment(const ScrimFrame *frame) {
    const ScrimPanorama *panorama = frame->environment.panorama;
    const ScrimSky *sky = &frame->sky;
    uint64_t digest = ADD(0, frame->environment.color);
    if (sky->is_shown) {
        return ADD(ADD(ADD(digest, sky->toward_sun), sky->haze), sky->ground);
    }
    return panorama ? add_array(ADD(digest, panorama->width), panorama->pixels,
                                panorama->width * panorama->height, sizeof *panorama->pixels)
                    : digest;
}

static uint64_t digest_lights(const ScrimFrame *frame, unsigned sources, uint64_t environment) {
    uint64_t sum = sources & SCRIM_FROM_ENVIRONMENT ? environment : 0;
    for (int index = 0; index < frame->lights.count; index++) {
        const ScrimLight *light = &frame->lights.items[index];
        unsigned source = light->type == SCRIM_LIGHT_SUN ? SCRIM_FROM_SUNS : SCRIM_FROM_LAMPS;
        sum += sources & source && scrim_light_is_baked(light) ? digest_light(light) : 0;
    }
    return sum;
}

void scrim_bake_digest(const ScrimFrame *frame, const ScrimBakeSettings *settings, Inputs *inputs) {
    Inputs of_set = digest_set(frame->set);
    uint64_t environment = digest_environment(frame);
    for (int index = 0; index < SECTION_COUNT; index++) {
        const ScrimBaker *baker = SCRIM_BAKE_SECTIONS[index].baker;
        ScrimBakerNeeds needs = baker->needs(settings);
        inputs[index] = baker->digest_set && frame->set
                            ? (Inputs){.shapes = baker->digest_set(frame->set)}
                            : of_set;
        inputs[index].lights = digest_lights(frame, needs.sources, environment);
        inputs[index].settings = needs.settings;
    }
}
