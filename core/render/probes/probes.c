#include "passes/passes.h"

#include <string.h>

static bool is_same_light(const ScrimDaylight *one, const ScrimDaylight *other) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): equal bits
    return memcmp(one, other, sizeof *one) == 0;
}

static bool relight(ScrimProbeState *state, const ScrimFrame *frame) {
    const ScrimLightProbes *probes = frame->bake->probes;
    bool is_new = state->bake != frame->bake->id || state->now.probes != probes;
    ScrimDaylight daylight = *probes->daylight;
    if ((probes->is_relit &&
         !scrim_daylight_describe(frame, probes->ray_count, &state->panorama, &daylight)) ||
        (is_new && !scrim_relight_begin(&state->now, probes))) {
        return false;
    }
    if (is_new) {
        scrim_probed_texels_free(&state->texels);
        state->bake = frame->bake->id;
    }
    if (is_new || !is_same_light(&daylight, &state->now.daylight)) {
        scrim_relight_shine(&state->now, &daylight);
        state->lights.set_version = 0;
        state->shine_count++;
    }
    state->is_changed = !is_same_light(&daylight, probes->daylight);
    return true;
}

void scrim_probes_relight(ScrimGraph *graph) {
    const ScrimFrame *frame = graph->scene.frame;
    ScrimProbeState *state = &graph->probes;
    state->is_on = frame->bake && frame->bake->probes;
    if (state->is_on && !relight(state, frame)) {
        state->is_on = false;
        scrim_gpu_fail_memory(graph->gpu);
    }
}

void scrim_probes_prepare(ScrimGraph *graph) {
    if (!graph->probes.is_on) {
        return;
    }
    scrim_probes_light_objects(graph);
    if (graph->scene.lightmaps.version) {
        scrim_probes_relight_lightmaps(graph);
    }
    for (int index = 0; index < graph->scene.items.count; index++) {
        ScrimItem *item = &graph->scene.items.items[index];
        if (!(item->switches.lighting & SCRIM_ON(SCRIM_LIGHTING_LIGHTMAP))) {
            item->switches.lighting |= SCRIM_ON(SCRIM_LIGHTING_PROBES);
            if (item->batch) {
                scrim_probes_light_instances(graph);
            }
        } else if (scrim_probes_light_latecomers(graph)) {
            item->switches.lighting |= SCRIM_ON(SCRIM_LIGHTING_LATECOMERS);
        }
    }
}

void scrim_probes_bind_item(ScrimGraph *graph, int index) {
    const ScrimProbeState *state = &graph->probes;
    const ScrimItem *item = &graph->scene.items.items[index];
    bool is_probed = item->switches.lighting & SCRIM_ON(SCRIM_LIGHTING_PROBES);
    if (!state->is_on || scrim_gpu_failed(graph->gpu)) {
        return;
    }
    if (is_probed && !item->batch) {
        scrim_blocks_bind(
            &state->blocks, graph->gpu, SCRIM_BLOCK_PROBES,
            state->object_of_draw.items[item->draw - graph->scene.frame->draws.items]);
    } else if (is_probed || item->switches.lighting & SCRIM_ON(SCRIM_LIGHTING_LATECOMERS)) {
        scrim_gpu_bind_texture(graph->gpu, SCRIM_SLOT_PROBES, &state->lights.texture,
                               (ScrimGpuSampler){0});
    }
}

ScrimProbeRecord scrim_probe_record(ScrimHarmonics light, bool is_of_actor) {
    const ScrimVec3 *t = light.terms;
    return (ScrimProbeRecord){{{t[0].x, t[1].x, t[2].x, t[3].x},
                               {t[0].y, t[1].y, t[2].y, t[3].y},
                               {t[0].z, t[1].z, t[2].z, t[3].z},
                               {t[4].x, t[5].x, t[6].x, t[7].x},
                               {t[4].y, t[5].y, t[6].y, t[7].y},
                               {t[4].z, t[5].z, t[6].z, t[7].z},
                               {t[8].x, t[8].y, t[8].z, is_of_actor}}};
}

ScrimProbeRecord scrim_probes_light_particle(ScrimGraph *graph, const ScrimParticle *particle) {
    if (particle->shading == SCRIM_PARTICLE_GLOW) {
        return (ScrimProbeRecord){0};
    }
    return scrim_probe_record(
        scrim_relight_point(&graph->probes.now, SCRIM_PROPS_PROBES, particle->position),
        particle->lighting >= 0 && particle->lighting < graph->scene.frame->lightings.count);
}

void scrim_probes_free(ScrimProbeState *state, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_buffer_free(&state->blocks.buffer);
        scrim_gpu_texture_free(&state->lights.texture);
        scrim_gpu_texture_free(&state->particles);
        scrim_gpu_texture_free(&state->shown);
    }
    scrim_relight_free(&state->now);
    scrim_probed_texels_free(&state->texels);
    scrim_free(state->objects.items);
    scrim_free(state->object_of_draw.items);
    memset(state, 0, sizeof *state);
}
