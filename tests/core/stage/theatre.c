#include "theatre.h"

#include "document.h"

#include <string.h>

static ScrimSource here(const Theatre *theatre) {
    return (ScrimSource){"play.lua", scrim_stage_tick(theatre->stage) + 1};
}

static bool run_script(void *context, ScrimSource *waiting, ScrimError *error) {
    Theatre *theatre = context;
    int tick = scrim_stage_tick(theatre->stage);
    if (tick <= theatre->production.last_tick) {
        theatre->script_runs++;
        theatre->production.script(theatre, tick);
    }
    if (tick < theatre->production.last_tick) {
        *waiting = here(theatre);
    }
    if (theatre->error.code) {
        *error = theatre->error;
    }
    return !theatre->error.code;
}

bool theatre_try_open(Theatre *theatre, Production production, ScrimError *error) {
    *theatre = (Theatre){.production = production};
    theatre->assets = scrim_assets_create((ScrimReporter){0}, error);
    // Without history there is a budget all the same, which must go unused.
    size_t budget = production.budget > 0 ? production.budget : AMPLE_BUDGET;
    ScrimStageOptions options = {.script = {run_script, theatre},
                                 .assets = theatre->assets,
                                 .jobs = production.jobs,
                                 .history = production.budget > 0,
                                 .checkpoint_budget = budget,
                                 .patience = production.patience};
    return theatre->assets && (theatre->stage = scrim_stage_create(&options, error));
}

static void require_success(bool succeeded, const ScrimError *error) {
    if (!succeeded) {
        print_error("%s\n", error->message);
    }
    require(succeeded);
}

void theatre_open(Theatre *theatre, Production production) {
    ScrimError error;
    require_success(theatre_try_open(theatre, production, &error), &error);
}

void theatre_close(Theatre *theatre) {
    scrim_frame_free(&theatre->frame);
    scrim_stage_destroy(theatre->stage);
    scrim_assets_destroy(theatre->assets);
    scrim_arena_free(&theatre->arena);
}

void theatre_make(Theatre *theatre, ScrimObjectKind kind, const char *name,
                  const ScrimData *fields) {
    int made;
    if (!theatre->error.code) {
        scrim_stage_make(theatre->stage, kind, name, -1, fields, here(theatre), &made,
                         &theatre->error);
    }
}

static ScrimHandle find(const Theatre *theatre, const char *name) {
    ScrimHandle handle = {scrim_stage_find(theatre->stage, name), -1};
    require(handle.object >= 0);
    return handle;
}

void theatre_set(Theatre *theatre, const char *name, const ScrimData *fields) {
    if (!theatre->error.code) {
        scrim_stage_set(theatre->stage, find(theatre, name), fields, here(theatre),
                        &theatre->error);
    }
}

void theatre_remove(Theatre *theatre, const char *name) {
    if (!theatre->error.code) {
        scrim_stage_remove(theatre->stage, find(theatre, name).object, here(theatre),
                           &theatre->error);
    }
}

static const ScrimTimeline *make_timeline(Theatre *theatre, const ScrimData *clips);

static const ScrimClip *make_clip(Theatre *theatre, const ScrimData *pair) {
    if (pair->item_count == 3) {
        const ScrimTimeline *inner = make_timeline(theatre, &pair->items[2]);
        return inner ? scrim_stage_timeline_clip(inner, &pair->items[1], here(theatre),
                                                 &theatre->arena, &theatre->error)
                     : NULL;
    }
    int kind = 0;
    while (strcmp(SCRIM_CLIP_KINDS[kind]->name, pair->items[0].text) != 0) {
        require(++kind < SCRIM_CLIP_KIND_COUNT);
    }
    return scrim_stage_clip((ScrimClipKind)kind, &pair->items[1], here(theatre), &theatre->arena,
                            &theatre->error);
}

static const ScrimTimeline *make_timeline(Theatre *theatre, const ScrimData *clips) {
    const ScrimClip *made[64];
    for (int index = 0; !theatre->error.code && index < clips->item_count; index++) {
        made[index] = make_clip(theatre, &clips->items[index]);
    }
    return theatre->error.code
               ? NULL
               : scrim_timeline_make(made, clips->item_count, written("nil"), here(theatre),
                                     &theatre->arena, &theatre->error);
}

void theatre_play(Theatre *theatre, const ScrimData *clips, const ScrimData *options) {
    const ScrimTimeline *timeline = make_timeline(theatre, clips);
    int playback;
    if (timeline && scrim_stage_play(theatre->stage, timeline, options, here(theatre), &playback,
                                     &theatre->error)) {
        assert_int_equal(playback, theatre->playback_count++);
    }
}

void theatre_stop(Theatre *theatre, int playback, const ScrimData *options) {
    if (!theatre->error.code) {
        scrim_stage_stop(theatre->stage, playback, options, here(theatre), &theatre->error);
    }
}

void theatre_pause(Theatre *theatre, int playback, bool is_paused) {
    if (!theatre->error.code) {
        scrim_stage_pause(theatre->stage, playback, is_paused, here(theatre), &theatre->error);
    }
}

void theatre_jump(Theatre *theatre, int playback, double seconds) {
    int steps;
    if (!theatre->error.code) {
        scrim_stage_jump(theatre->stage, playback, (ScrimNamedNumber){seconds, NULL}, here(theatre),
                         &steps, &theatre->error);
    }
}

void theatre_light(Theatre *theatre, bool pushes, const ScrimData *options) {
    if (!theatre->error.code) {
        (pushes ? scrim_stage_push_lighting : scrim_stage_pop_lighting)(
            theatre->stage, options, here(theatre), &theatre->error);
    }
}

void theatre_seek(Theatre *theatre, int tick) {
    ScrimError error;
    require_success(scrim_stage_seek(theatre->stage, tick, &error), &error);
}

ScrimDouble3 theatre_position(Theatre *theatre, const char *name) {
    return scrim_stage_place(theatre->stage, find(theatre, name)).origin;
}

#define DIGEST(value) (digest = scrim_hash_bytes(digest, &(value), sizeof(value)))

/// Cuts and teleports are left out, since they depend on what was described before.
static uint64_t digest_frame(const ScrimFrame *frame, uint64_t digest) {
    DIGEST(frame->post.exposure);
    DIGEST(frame->environment.color);
    for (int index = 0; index < frame->draws.count; index++) {
        DIGEST(frame->draws.items[index].id);
        DIGEST(frame->draws.items[index].place.origin);
        DIGEST(frame->draws.items[index].material.roughness);
    }
    for (int index = 0; index < frame->lights.count; index++) {
        DIGEST(frame->lights.items[index].radiance);
    }
    for (int index = 0; index < frame->lightings.count; index++) {
        DIGEST(frame->lightings.items[index].key);
        DIGEST(frame->lightings.items[index].rim);
    }
    for (int index = 0; index < frame->joints.count; index++) {
        DIGEST(frame->joints.items[index]);
    }
    return digest;
}

bool theatre_try_observe(Theatre *theatre, uint64_t *observed, ScrimError *error) {
    ScrimActiveClips clips = {0};
    uint64_t digest = 0;
    bool is_read = scrim_stage_hash(theatre->stage, &digest, error) &&
                   scrim_stage_describe(theatre->stage, &theatre->frame, error) &&
                   scrim_stage_active(theatre->stage, &clips, error);
    for (int index = 0; index < clips.count; index++) {
        DIGEST(clips.items[index].order);
        DIGEST(clips.items[index].weight);
    }
    scrim_free(clips.items);
    digest = scrim_hash_integer(digest, (uint64_t)scrim_stage_event_count(theatre->stage));
    *observed = is_read ? digest_frame(&theatre->frame, digest) : 0;
    return is_read;
}

uint64_t theatre_observe(Theatre *theatre) {
    ScrimError error;
    uint64_t digest;
    require_success(theatre_try_observe(theatre, &digest, &error), &error);
    return digest;
}

const char *theatre_model(void) {
    static const char *path;
    if (!path) {
        document_begin_everything();
        ScrimBytes file = document_glb();
        path = document_save("player.glb", file.data, file.size);
    }
    return path;
}

size_t allocation_count;

void *count_allocation(size_t size) {
    allocation_count++;
    return aligned_alloc(SCRIM_ALIGNMENT, size);
}
