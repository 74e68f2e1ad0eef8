#include "lightmaps/section.h"

#include <scrim/frame/lightmaps.h>

#include <limits.h>

static void write_unwrap(const ScrimUnwrap *unwrap, ScrimWriter *writer) {
    scrim_write_int(writer, unwrap->source_count);
    scrim_write_int(writer, unwrap->vertex_count);
    scrim_write_int(writer, unwrap->index_count);
    scrim_write_int(writer, unwrap->chart_count);
    scrim_write_items(writer, unwrap->sources, unwrap->vertex_count, sizeof *unwrap->sources);
    scrim_write_items(writer, unwrap->places, unwrap->vertex_count, sizeof *unwrap->places);
    scrim_write_items(writer, unwrap->indices, unwrap->index_count, sizeof *unwrap->indices);
}

void scrim_lightmaps_write(const ScrimBake *bake, ScrimWriter *writer) {
    const ScrimLightmaps *maps = bake->lightmaps;
    scrim_write_int(writer, maps->holds_direct);
    scrim_write_int(writer, maps->width);
    scrim_write_int(writer, maps->height);
    scrim_write_int(writer, maps->area_count);
    scrim_write_int(writer, maps->use_count);
    scrim_write_items(writer, maps->areas, maps->area_count, sizeof *maps->areas);
    scrim_write_items(writer, maps->uses, maps->use_count, sizeof *maps->uses);
    scrim_write_items(writer, maps->texels, (size_t)maps->width * maps->height,
                      sizeof *maps->texels);
    scrim_write_int(writer, maps->unwrap_count);
    for (int index = 0; index < maps->unwrap_count; index++) {
        write_unwrap(&maps->unwraps[index], writer);
    }
}

static const uint32_t *read_indices(ScrimReader *reader, int count, int limit) {
    const uint32_t *indices = scrim_read_items(reader, count, sizeof *indices);
    for (int index = 0; indices && index < count; index++) {
        scrim_read_require(reader, indices[index] < (uint32_t)limit,
                           "a lightmap's vertex is out of range");
    }
    return indices;
}

static void read_unwrap(ScrimReader *reader, ScrimUnwrap *unwrap) {
    unwrap->source_count = scrim_read_int(reader, 0, INT_MAX);
    unwrap->vertex_count = scrim_read_int(reader, 0, INT_MAX);
    unwrap->index_count = scrim_read_int(reader, 0, INT_MAX);
    unwrap->chart_count = scrim_read_int(reader, 0, unwrap->index_count / 3);
    unwrap->sources = read_indices(reader, unwrap->vertex_count, unwrap->source_count);
    unwrap->places = scrim_read_floats(reader, unwrap->vertex_count, sizeof *unwrap->places);
    unwrap->indices = read_indices(reader, unwrap->index_count, unwrap->vertex_count);
    for (int index = 0; unwrap->places && index < unwrap->vertex_count; index++) {
        float chart = unwrap->places[index].z;
        scrim_read_require(reader, chart >= 0 && chart < (float)unwrap->chart_count,
                           "a lightmap's chart is out of range");
    }
}

static bool is_sound_use(const ScrimLightmaps *maps, ScrimLightmapUse use) {
    if (use.level_count == 0) {
        return true;
    }
    if (use.level_count < 0 || use.level_count > SCRIM_MAX_LEVELS || use.first_unwrap < 0 ||
        use.first_unwrap > maps->unwrap_count - use.level_count || use.first_area < 0 ||
        use.side_count < 1 || use.side_count > 2) {
        return false;
    }
    int64_t end = use.first_area;
    for (int level = 0; level < use.level_count; level++) {
        end += (int64_t)use.side_count * maps->unwraps[use.first_unwrap + level].chart_count;
    }
    return end <= maps->area_count;
}

static void check(ScrimReader *reader, const ScrimLightmaps *maps) {
    scrim_read_require(reader,
                       maps->height + scrim_lightmap_table_rows(maps->area_count, maps->width) <=
                           SCRIM_LIGHTMAP_SIDE,
                       "the lightmaps are too large");
    for (int index = 0; index < maps->area_count; index++) {
        ScrimChartArea area = maps->areas[index];
        scrim_read_require(
            reader, area.x + area.width <= maps->width && area.y + area.height <= maps->height,
            "a chart is outside the lightmaps");
    }
    for (int index = 0; index < maps->use_count; index++) {
        scrim_read_require(reader, is_sound_use(maps, maps->uses[index]),
                           "an instance's lightmap is out of range");
    }
    for (int index = 0; index < maps->width * maps->height; index++) {
        scrim_read_require(reader, maps->texels[index].pocket.source < 16,
                           "a lightmap's texel is out of range");
        scrim_read_require(reader, isfinite(scrim_vec3_length(maps->texels[index].light)),
                           "a lightmap's light is not finite");
    }
}

void scrim_lightmaps_read(ScrimReader *reader, ScrimBake *bake) {
    enum { LEAST_UNWRAP_BYTES = 16 };
    ScrimLightmaps *maps = scrim_read_room(reader, 1, sizeof *maps);
    if (!maps) {
        return;
    }
    maps->holds_direct = scrim_read_int(reader, 0, 1);
    maps->width = scrim_read_int(reader, 1, SCRIM_LIGHTMAP_SIDE);
    maps->height = scrim_read_int(reader, 1, SCRIM_LIGHTMAP_SIDE);
    maps->area_count = scrim_read_int(reader, 1, SCRIM_LIGHTMAP_SIDE * SCRIM_LIGHTMAP_SIDE);
    maps->use_count = scrim_read_int(reader, 0, INT_MAX);
    maps->areas = scrim_read_items(reader, maps->area_count, sizeof *maps->areas);
    maps->uses = scrim_read_items(reader, maps->use_count, sizeof *maps->uses);
    maps->texels =
        scrim_read_items(reader, (size_t)maps->width * maps->height, sizeof *maps->texels);
    maps->unwrap_count = scrim_read_int(reader, 0, (int)(reader->left / LEAST_UNWRAP_BYTES));
    ScrimUnwrap *unwraps = scrim_read_room(reader, maps->unwrap_count, sizeof *unwraps);
    for (int index = 0; unwraps && index < maps->unwrap_count; index++) {
        read_unwrap(reader, &unwraps[index]);
    }
    maps->unwraps = unwraps;
    if (maps->areas && maps->uses && maps->texels && unwraps && !reader->problem) {
        check(reader, maps);
        bake->lightmaps = maps;
    }
}
