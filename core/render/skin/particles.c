#include "passes/passes.h"
#include "skin/records.h"

#include <stdlib.h>

// As in particles.vert.glsl.
typedef struct Record {
    ScrimVec3 position;
    float radius;
    ScrimVec3 tail;
    float shading;
    ScrimVec3 color;
    float alpha;
} Record;

typedef struct Rank {
    float distance;
    int index; ///< Among the frame's particles.
} Rank;

static Record describe_particle(const ScrimFrame *frame, int index) {
    const ScrimParticle *particle = &frame->particles.items[index];
    return (Record){scrim_double3_relative(particle->position, frame->camera.position),
                    particle->size / 2,
                    particle->tail,
                    (float)particle->shading,
                    scrim_vec3_max(particle->color, (ScrimVec3){0}),
                    scrim_min(particle->alpha, 1)};
}

static bool is_seen(ScrimFrustum *frustum, const Record *record) {
    // A small one is drawn wider than it is, by up to a pixel or two.
    float pixel =
        scrim_vec3_length(record->position) * frustum->half_size.x * frustum->pixel_size.x;
    float reach = record->radius + 2 * pixel;
    ScrimVec3 end = scrim_vec3_add(record->position, record->tail), margin = {reach, reach, reach};
    ScrimBounds bounds = {scrim_vec3_subtract(scrim_vec3_min(record->position, end), margin),
                          scrim_vec3_add(scrim_vec3_max(record->position, end), margin)};
    return record->alpha > 0 && record->radius > 0 &&
           isfinite(scrim_vec3_distance(bounds.low, bounds.high)) &&
           scrim_frustum_include(frustum, bounds);
}

static int compare_ranks(const void *first, const void *second) {
    const Rank *one = first, *other = second;
    if (one->distance != other->distance) {
        return one->distance > other->distance ? -1 : 1;
    }
    return one->index - other->index;
}

/// Gives how many the camera sees.
static int rank_particles(ScrimScene *scene, Rank *ranks) {
    int count = 0;
    for (int index = 0; index < scene->frame->particles.count; index++) {
        Record record = describe_particle(scene->frame, index);
        if (is_seen(&scene->frustum, &record)) {
            ranks[count++] = (Rank){scrim_vec3_dot(record.position, scene->frustum.forward), index};
        }
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    return count;
}

static bool join_batch(ScrimParticleState *state, const ScrimFrame *frame, Rank rank, int place) {
    const ScrimParticle *particle = &frame->particles.items[rank.index];
    int lighting = particle->lighting < frame->lightings.count ? particle->lighting : -1;
    bool is_new = place == 0 || state->batches.items[state->batches.count - 1].lighting != lighting;
    if (is_new &&
        !SCRIM_PUSH(state->batches, (ScrimParticleBatch){.first = place, .lighting = lighting})) {
        return false;
    }
    ScrimParticleBatch *batch = &state->batches.items[state->batches.count - 1];
    batch->count++;
    batch->is_lit |= particle->shading != SCRIM_PARTICLE_GLOW;
    return true;
}

static bool light_by_probes(ScrimGraph *graph, const Rank *ranks, int count) {
    ScrimProbeRecord *lights = scrim_allocate((size_t)count, sizeof *lights);
    if (!lights) {
        return false;
    }
    for (int place = 0; place < count; place++) {
        lights[place] = scrim_probes_light_particle(
            graph, &graph->scene.frame->particles.items[ranks[place].index]);
    }
    scrim_records_fill(graph->gpu, &graph->probes.particles, lights, count * sizeof *lights);
    scrim_free(lights);
    return true;
}

void scrim_particles_prepare(ScrimGraph *graph) {
    const ScrimFrame *frame = graph->scene.frame;
    ScrimParticleState *state = &graph->skin.particles;
    state->batches.count = 0;
    if (frame->particles.count == 0) {
        return;
    }
    Rank *ranks = scrim_allocate((size_t)frame->particles.count, sizeof *ranks);
    Record *records = scrim_allocate((size_t)frame->particles.count, sizeof *records);
    bool has_room = ranks && records;
    int count = has_room ? rank_particles(&graph->scene, ranks) : 0;
    for (int place = 0; has_room && place < count; place++) {
        records[place] = describe_particle(frame, ranks[place].index);
        has_room = join_batch(state, frame, ranks[place], place);
    }
    if (has_room && (!graph->probes.is_on || light_by_probes(graph, ranks, count))) {
        scrim_records_fill(graph->gpu, &state->records, records, (size_t)count * sizeof *records);
    } else {
        scrim_gpu_fail_memory(graph->gpu);
    }
    scrim_free(ranks);
    scrim_free(records);
}

void scrim_particles_free(ScrimParticleState *particles, const ScrimGpu *gpu) {
    if (gpu) {
        scrim_gpu_texture_free(&particles->records);
    }
    scrim_free(particles->batches.items);
    *particles = (ScrimParticleState){0};
}
