// Changes the light of the lightmaps as that of the probes has changed.
#include "passes/passes.h"

#include <scrim/frame/lightmaps.h>

typedef struct Following {
    const ScrimLightmaps *maps;
    const ScrimProbedTexel *texels;
    ScrimRelight *now;
    ScrimVec4 *pixels;
} Following;

static float share_left(float now, float then) {
    return now < then ? now / then : 1;
}

// A texel keeps the share of its light that its probes have kept in every colour. The rest of
// theirs is new, and it takes as much of that as it took of the old. A ratio for each colour would
// leave green where a red bounce has gone, since probes and texels never quite agree.
static ScrimVec3 follow(ScrimVec3 texel, ScrimVec3 then, ScrimVec3 now) {
    const float DARK = 1e-5f, MOST_TAKEN = 2;
    float kept = scrim_min(share_left(now.x, then.x),
                           scrim_min(share_left(now.y, then.y), share_left(now.z, then.z)));
    float taken = (scrim_light_sum(texel) + DARK) / (scrim_light_sum(then) + DARK);
    return scrim_vec3_add_scaled(scrim_vec3_scale(texel, kept),
                                 scrim_vec3_add_scaled(now, then, -kept),
                                 scrim_min(taken, MOST_TAKEN));
}

static void follow_row(void *context, int row) {
    const Following *following = context;
    int width = following->maps->width;
    for (int index = row * width; index < (row + 1) * width; index++) {
        const ScrimLightmapTexel *texel = &following->maps->texels[index];
        ScrimVec3 light = texel->light;
        if (following->texels && scrim_vec3_length(following->texels[index].normal) > 0) {
            const ScrimProbedTexel *probed = &following->texels[index];
            light = follow(light, probed->baked, scrim_probed_texel_light(probed, following->now));
        }
        following->pixels[index] = scrim_lightmaps_pixel(texel, light);
    }
}

void scrim_probes_relight_lightmaps(ScrimGraph *graph) {
    ScrimProbeState *state = &graph->probes;
    ScrimLightmapState *lightmaps = &graph->scene.lightmaps;
    const ScrimLightmaps *maps = graph->scene.frame->bake->lightmaps;
    // A lightmap that holds the sun's own light and shadows cannot follow it.
    bool follows = state->is_changed && !maps->holds_direct;
    uint64_t light = follows ? scrim_hash_integer(lightmaps->version, state->shine_count) | 1 : 0;
    if (lightmaps->light == light) {
        return;
    }
    ScrimVec4 *pixels = scrim_allocate((size_t)maps->width * maps->height, sizeof *pixels);
    if (!pixels || (follows && !scrim_probed_texels_find(&state->texels, graph))) {
        scrim_free(pixels);
        scrim_gpu_fail_memory(graph->gpu);
        return;
    }
    for (int probe = 0; follows && probe < state->now.probes->probe_count; probe++) {
        if (state->texels.is_used[probe]) {
            scrim_relight_probe(&state->now, probe);
        }
    }
    scrim_jobs_run(graph->scene.options.jobs, maps->height, follow_row,
                   &(Following){maps, follows ? state->texels.texels : NULL, &state->now, pixels});
    scrim_gpu_texture_fill_rows(graph->gpu, &lightmaps->texture, maps->height, pixels);
    scrim_free(pixels);
    if (!scrim_gpu_failed(graph->gpu)) {
        lightmaps->light = light;
    }
}
