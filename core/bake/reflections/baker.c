#include "reflections/reflections.h"

#include <string.h>

static const int WIDTHS[] = {
    [SCRIM_BAKE_DRAFT] = 128, [SCRIM_BAKE_GOOD] = 256, [SCRIM_BAKE_FINAL] = 512};

static ScrimBakerNeeds needs(const ScrimBakeSettings *settings) {
    uint64_t digest = scrim_hash_integer(0, (uint64_t)settings->bounces);
    for (int index = 0; index < settings->site_count; index++) {
        const ScrimReflectionSite *site = &settings->sites[index];
        digest = scrim_hash_bytes(digest, &site->position, sizeof site->position);
        digest = scrim_hash_bytes(digest, &site->box, sizeof site->box);
        digest = scrim_hash_bytes(digest, &site->blend, sizeof site->blend);
    }
    return (ScrimBakerNeeds){settings->reflections, SCRIM_FROM_ALL, digest};
}

static float volume_of(const ScrimReflectionSite *site) {
    ScrimVec3 size = scrim_vec3_subtract(site->box.high, site->box.low);
    return size.x * size.y * size.z;
}

static void sort_by_volume(ScrimReflectionSite *sites, int count) {
    for (int next = 1; next < count; next++) {
        ScrimReflectionSite site = sites[next];
        int place = next;
        for (; place > 0 && volume_of(&sites[place - 1]) > volume_of(&site); place--) {
            sites[place] = sites[place - 1];
        }
        sites[place] = site;
    }
}

static size_t count_pixels(const ScrimReflections *reflections) {
    return (size_t)reflections->count * reflections->width * reflections->width / 2;
}

static void take_pixels(ScrimReflections *reflections, const ScrimPackedLight *pixels) {
    reflections->pixels = pixels;
    reflections->digest = scrim_hash_bytes((uint64_t)reflections->width, pixels,
                                           count_pixels(reflections) * sizeof *pixels);
}

static bool bake_reflections(const ScrimBaking *baking, ScrimBake *bake, ScrimError *error) {
    ScrimReflections *reflections = SCRIM_NEW(baking->arena, ScrimReflections, 1);
    if (!reflections) {
        return SCRIM_FAIL_MEMORY(error);
    }
    memcpy(reflections->sites, baking->settings.sites, sizeof reflections->sites);
    reflections->count = baking->settings.site_count > 0
                             ? baking->settings.site_count
                             : scrim_reflections_find_sites(baking, reflections->sites);
    reflections->width = WIDTHS[baking->quality];
    sort_by_volume(reflections->sites, reflections->count);
    ScrimPackedLight *pixels =
        SCRIM_NEW(baking->arena, ScrimPackedLight, count_pixels(reflections));
    if (!(pixels || SCRIM_FAIL_MEMORY(error)) ||
        !scrim_reflections_capture(baking, reflections, pixels, error)) {
        return false;
    }
    take_pixels(reflections, pixels);
    bake->reflections = reflections->count > 0 ? reflections : NULL;
    return true;
}

static void write_reflections(const ScrimBake *bake, ScrimWriter *writer) {
    const ScrimReflections *reflections = bake->reflections;
    scrim_write_int(writer, reflections->count);
    scrim_write_int(writer, reflections->width);
    for (int index = 0; index < reflections->count; index++) {
        SCRIM_WRITE(writer, reflections->sites[index].position);
        SCRIM_WRITE(writer, reflections->sites[index].box);
        SCRIM_WRITE(writer, reflections->sites[index].blend);
    }
    scrim_write_items(writer, reflections->pixels, count_pixels(reflections),
                      sizeof *reflections->pixels);
}

static void read_site(ScrimReader *reader, ScrimReflectionSite *site) {
    site->position = scrim_read_position(reader);
    SCRIM_READ(reader, site->box);
    SCRIM_READ(reader, site->blend);
    ScrimVec3 size = scrim_vec3_subtract(site->box.high, site->box.low);
    bool is_sound = size.x >= 0 && size.y >= 0 && size.z >= 0 && site->blend >= 1e-4f &&
                    scrim_vec3_length(size) + scrim_vec3_length(site->box.low) + site->blend < 1e8f;
    scrim_read_require(reader, is_sound, "a probe's box is out of range");
}

static void read_reflections(ScrimReader *reader, ScrimBake *bake) {
    ScrimReflections *reflections = scrim_read_room(reader, 1, sizeof *reflections);
    if (!reflections) {
        return;
    }
    reflections->count = scrim_read_int(reader, 1, SCRIM_MAX_REFLECTION_PROBES);
    int width = scrim_read_int(reader, WIDTHS[SCRIM_BAKE_DRAFT], WIDTHS[SCRIM_BAKE_FINAL]);
    scrim_read_require(reader, (width & (width - 1)) == 0, "a width is not a power of two");
    reflections->width = width;
    for (int index = 0; index < reflections->count; index++) {
        read_site(reader, &reflections->sites[index]);
    }
    const ScrimPackedLight *pixels =
        scrim_read_items(reader, count_pixels(reflections), sizeof *pixels);
    if (pixels) {
        take_pixels(reflections, pixels);
        bake->reflections = reflections;
    }
}

const ScrimBaker scrim_reflection_baker = {.tag = {'R', 'E', 'F', 'L'},
                                           .name = "reflections",
                                           .needs = needs,
                                           .bake = bake_reflections,
                                           .write = write_reflections,
                                           .read = read_reflections};
