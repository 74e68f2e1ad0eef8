// Reading the subtitles and the voices of a tick.
#include "internal.h"

#include <scrim/stage/dialogue.h>

#include <stdlib.h>

/// Sound is wanted a little ahead of the picture, so it has a scene of its own.
struct ScrimListener {
    ScrimStage *stage;
    Scene scene;
};

/// Goes through the cues of dialogue that apply. A zeroed one is before the first.
typedef struct Search {
    int object, index;
    int number;
    const Cue *cue;
    double weight;
} Search;

static bool find_next(const Scene *scene, Search *search) {
    for (; search->object < scene->progress.object_count;
         search->object = scrim_scene_next(scene, search->object), search->index = 0) {
        HeldCues cues = scene->states.items[search->object]->cues;
        while (search->index < cues.count) {
            HeldCue held = cues.items[search->index++];
            search->number = held.cue;
            search->cue = scrim_scene_cue(scene, held);
            if (scrim_clip_is_dialogue(search->cue->kind) &&
                scrim_scene_exists(scene, search->object) &&
                scrim_scene_weigh(scene, held, scene->tick, &search->weight)) {
                return true;
            }
        }
    }
    return false;
}

static int compare_orders(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/// Of structs that start with their order.
static void sort_by_order(void *items, int count, size_t size) {
    if (count > 1) {
        qsort(items, (size_t)count, size, compare_orders);
    }
}

bool scrim_stage_subtitles(const ScrimStage *stage, ScrimSubtitles *subtitles, ScrimError *error) {
    subtitles->count = 0;
    for (Search search = {0}; find_next(&stage->scene, &search);) {
        const Cue *cue = search.cue;
        ScrimSubtitle subtitle = {search.number, cue->dialogue.text, cue->dialogue.speaker,
                                  cue->source, search.weight};
        if (subtitle.text && !SCRIM_PUSH(*subtitles, subtitle)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    sort_by_order(subtitles->items, subtitles->count, sizeof *subtitles->items);
    return true;
}

ScrimListener *scrim_listener_create(ScrimStage *stage, ScrimError *error) {
    ScrimListener *listener = scrim_allocate(1, sizeof *listener);
    if (listener || SCRIM_FAIL_MEMORY(error)) {
        *listener = (ScrimListener){
            stage,
            {.journal = &stage->journal, .checkpoints = &stage->scene_checkpoints, .tick = -1}};
    }
    return listener;
}

void scrim_listener_destroy(ScrimListener *listener) {
    if (listener) {
        scrim_scene_free(&listener->scene);
        scrim_free(listener);
    }
}

/// Lets the script see every tick up to this one. The playhead stays.
static bool run_ahead(ScrimStage *stage, int tick, ScrimError *error) {
    int playhead = stage->scene.tick;
    if (tick <= stage->visited || tick <= playhead) {
        return true;
    }
    ScrimError later_error;
    bool has_run = scrim_stage_seek(stage, tick, error);
    return scrim_scene_seek(&stage->scene, playhead, has_run ? error : &later_error) && has_run;
}

bool scrim_listener_hear(ScrimListener *listener, int tick, ScrimVoices *voices,
                         ScrimError *error) {
    voices->count = 0;
    if (tick < 0) {
        return true;
    }
    if (!run_ahead(listener->stage, tick, error) ||
        !scrim_scene_seek(&listener->scene, tick, error)) {
        return false;
    }
    for (Search search = {0}; find_next(&listener->scene, &search);) {
        const CueDialogue *own = &search.cue->dialogue;
        CueStep step = scrim_cue_step(search.cue, tick);
        if (!own->sound || step.to <= step.from) {
            continue;
        }
        ScrimVoice voice = {
            .order = search.number,
            .sound = own->sound,
            .from = own->offset + step.from,
            .to = own->offset + step.to,
            .start = own->offset,
            .end = own->offset + own->length,
            .volume = search.weight * scrim_cue_values(search.cue, tick).dialogue.volume,
            .is_opening = scrim_cue_starts(search.cue, tick) && !search.cue->is_late,
            .is_fading = search.weight < 1};
        if (!SCRIM_PUSH(*voices, voice)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    sort_by_order(voices->items, voices->count, sizeof *voices->items);
    return true;
}

bool scrim_stage_has_sound(ScrimStage *stage, int tick) {
    ScrimError told_when_reached;
    run_ahead(stage, tick, &told_when_reached);
    for (int index = 0; index < stage->journal.cues.count; index++) {
        const Cue *cue = &stage->journal.cues.items[index];
        if (cue->is_bound && scrim_clip_is_dialogue(cue->kind) && cue->dialogue.sound &&
            cue->started <= tick) {
            return true;
        }
    }
    return false;
}
