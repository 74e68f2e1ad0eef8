// Casts the rays of every probe. Jobs take a batch of probes and only read the patches. Then one
// thread adds the batch's hits in order, so that any number of threads gives the same bake.
#include "probes/patches.h"
#include "probes/steps.h"

enum { BATCH = 32, GOOD_RAYS = 512, LEAST_RAYS = 128 };

/// A large set has fewer rays for each probe, so that all of them come to about this many.
enum { GOOD_TOTAL_RAYS = 3 << 20 };

/// Past this many probes, patches grow so that there are enough of them.
static const float PROBES_OF_FINE_PATCHES = 4000;

typedef struct Looking {
    ScrimPatches *patches;
    ScrimLightProbe *batch; ///< Its first probe.
    int ray_count;
    float coarseness;
    ScrimVec3 directions[SCRIM_MOST_PROBE_RAYS];
    ScrimSurfaceHit hits[BATCH][SCRIM_MOST_PROBE_RAYS];
    int found[BATCH][SCRIM_MOST_PROBE_RAYS];
    int last_found[BATCH];
} Looking;

/// A patch is as wide as the gap between rays, but no finer than the probe can tell.
static int level_of(const Looking *looking, int job, const ScrimSurfaceHit *hit) {
    float gap = hit->distance * sqrtf(4 * (float)SCRIM_PI / (float)looking->ray_count);
    return scrim_patch_level(looking->coarseness * scrim_max(gap, looking->batch[job].size / 2));
}

static void cast_rays(void *context, int job) {
    Looking *looking = context;
    ScrimLightProbe *probe = &looking->batch[job];
    looking->last_found[job] = SCRIM_BLACK_PATCH;
    for (int ray = 0; ray < looking->ray_count; ray++) {
        ScrimSurfaceHit *hit = &looking->hits[job][ray];
        ScrimVec3 direction = looking->directions[ray];
        if (!scrim_tracer_cast(looking->patches->tracer, probe->position, direction, INFINITY,
                               hit)) {
            hit->distance = INFINITY;
            continue;
        }
        looking->found[job][ray] =
            hit->is_back ? SCRIM_BLACK_PATCH
                         : scrim_patches_find(looking->patches, scrim_spot_of(hit, direction),
                                              level_of(looking, job, hit));
    }
    scrim_probe_enclose(probe, looking->hits[job], looking->ray_count);
}

static ScrimSight add_hit(Looking *looking, int job, int ray) {
    const ScrimSurfaceHit *hit = &looking->hits[job][ray];
    if (isinf(hit->distance)) {
        return (ScrimSight)ray;
    }
    ScrimSpot spot = scrim_spot_of(hit, looking->directions[ray]);
    int patch = looking->found[job][ray];
    if (patch == SCRIM_NO_PATCH) {
        patch = scrim_patches_obtain(looking->patches, spot, level_of(looking, job, hit));
    }
    if (patch == SCRIM_NO_PATCH) {
        // Another surface that this probe sees is a fair guess, and cannot be behind a wall.
        patch = looking->last_found[job];
    } else if (patch != SCRIM_BLACK_PATCH) {
        looking->last_found[job] = patch;
        scrim_patch_add(&looking->patches->items[patch], spot, hit);
    }
    return (ScrimSight)(looking->ray_count + patch);
}

static int choose_ray_count(const ScrimBaking *baking, int probe_count) {
    int good = GOOD_TOTAL_RAYS / probe_count;
    int count = scrim_baking_samples(baking, good < GOOD_RAYS ? good : GOOD_RAYS);
    return (int)scrim_clamp((float)count, LEAST_RAYS, SCRIM_MOST_PROBE_RAYS);
}

static bool look_from_all(const ScrimBaking *baking, Looking *looking, int probe_count,
                          ScrimSight *sights, ScrimError *error) {
    for (int done = 0; done < probe_count;) {
        int count = probe_count - done < BATCH ? probe_count - done : BATCH;
        scrim_jobs_run(baking->jobs, count, cast_rays, looking);
        for (int index = 0; index < count * looking->ray_count; index++) {
            *sights++ = add_hit(looking, index / looking->ray_count, index % looking->ray_count);
        }
        looking->batch += count;
        done += count;
        if (baking->progress &&
            !baking->progress(baking->context, "light probes", (double)done / probe_count)) {
            return SCRIM_FAIL(error, SCRIM_ERROR_GIVEN_UP, "the bake was interrupted");
        }
    }
    return true;
}

bool scrim_probes_look(const ScrimBaking *baking, ScrimLightProbes *probes, ScrimLightProbe *placed,
                       ScrimError *error) {
    probes->ray_count = choose_ray_count(baking, probes->probe_count);
    probes->sight_count = probes->probe_count * probes->ray_count;
    ScrimSight *sights = SCRIM_NEW(baking->arena, ScrimSight, probes->sight_count);
    Looking *looking = scrim_allocate(1, sizeof *looking);
    ScrimPatches *patches = scrim_patches_create(baking->tracer);
    bool is_well = (sights && looking && patches) || SCRIM_FAIL_MEMORY(error);
    if (is_well) {
        looking->patches = patches;
        looking->batch = placed;
        looking->ray_count = probes->ray_count;
        looking->coarseness =
            sqrtf(scrim_max((float)probes->probe_count / PROBES_OF_FINE_PATCHES, 1));
        for (int ray = 0; ray < probes->ray_count; ray++) {
            looking->directions[ray] = scrim_even_direction(ray, probes->ray_count);
        }
        probes->sights = sights;
        is_well = look_from_all(baking, looking, probes->probe_count, sights, error) &&
                  scrim_patches_finish(baking, patches, probes, error);
    }
    scrim_free(looking);
    scrim_free(patches);
    return is_well;
}
