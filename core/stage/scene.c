// Replaying the journal.
#include "clip_rules.h"

#include <string.h>

/// Replaying this many commands takes microseconds.
enum { COMMANDS_PER_CHECKPOINT = 256 };

typedef struct SavedScene {
    SceneProgress progress;
    int cue_count;
    HeldCue cues[];
} SavedScene;

void scrim_scene_free(Scene *scene) {
    for (int object = 0; object < scene->states.count; object++) {
        scrim_free(scene->states.items[object]->cues.items);
    }
    scrim_free(scene->states.items);
    scrim_arena_free(&scene->arena);
}

bool scrim_scene_exists(const Scene *scene, int object) {
    return object >= 0 && object < scene->progress.object_count &&
           scene->progress.cursor <= scrim_scene_record(scene, object)->removal;
}

bool scrim_cue_only_paints(const Scene *scene, const Cue *cue) {
    ScrimObjectKind kind = scrim_scene_record(scene, scrim_cue_holder(cue))->kind;
    bool paints = cue->kind == SCRIM_CLIP_SET && cue->target.bone < 0 && cue->teleport < 0;
    for (int index = 0; paints && index < cue->settings.count; index++) {
        paints = scrim_slot_is_look(kind, cue->settings.items[index].slot);
    }
    return paints;
}

bool scrim_scene_is_driven(const Scene *scene, int object) {
    HeldCues cues =
        scrim_scene_exists(scene, object) ? scene->states.items[object]->cues : (HeldCues){0};
    for (int index = 0; index < cues.count; index++) {
        if (!scrim_cue_only_paints(scene, scrim_scene_cue(scene, cues.items[index]))) {
            return true;
        }
    }
    return false;
}

static bool add_states(Scene *scene, int object_count) {
    if (!scene->blank && !(scene->blank = SCRIM_NEW(&scene->arena, ObjectState, 1))) {
        return false;
    }
    while (scene->states.count < object_count) {
        const Object *record = scrim_scene_record(scene, scene->states.count);
        const ScrimModelAsset *asset = record->still ? NULL : record->asset;
        ObjectState *state =
            record->still ? scene->blank : SCRIM_NEW(&scene->arena, ObjectState, 1);
        if (state && asset) {
            state->pose = scrim_pose_create(asset->model, &scene->arena);
            state->animated = scrim_pose_create(asset->model, &scene->arena);
        }
        if (!state || (asset && !(state->pose && state->animated)) ||
            !SCRIM_PUSH(scene->states, state)) {
            return false;
        }
        state->remembered_tick = SCRIM_NEVER;
    }
    return true;
}

ObjectState *scrim_scene_state(Scene *scene, int object) {
    ObjectState **state = &scene->states.items[object];
    if (*state == scene->blank) {
        ObjectState *own = SCRIM_NEW(&scene->arena, ObjectState, 1);
        *state = own ? own : scene->blank;
        **state = (ObjectState){.remembered_tick = SCRIM_NEVER};
    }
    return *state;
}

/// Or NULL, if memory runs out.
static HeldCues *cues_to_add_to(Scene *scene, const Cue *cue) {
    ObjectState *state = scrim_scene_state(scene, scrim_cue_holder(cue));
    return state == scene->blank ? NULL : &state->cues;
}

/// Whether one `:set` hides all of another for good, so that a script which sets a value on every
/// tick leaves one cue behind and not thousands. Clips stay, since they can be stopped and listed.
static bool hides(const Cue *upper, const Cue *lower) {
    if (upper->kind != SCRIM_CLIP_SET || lower->kind != SCRIM_CLIP_SET || upper->clip ||
        lower->clip || !upper->span.hold || upper->span.blending.first > 0 ||
        upper->target.bone != lower->target.bone ||
        (lower->teleport >= 0 && lower->started == upper->started)) {
        return false;
    }
    for (int index = 0; index < lower->settings.count; index++) {
        if (!scrim_settings_find(upper->settings, lower->settings.items[index].slot.offset)) {
            return false;
        }
    }
    return scrim_material_changes_cover(upper->materials, lower->materials);
}

/// Whether a cue that stays has been replaced for good, as it is each time that a loop goes round.
/// One that starts on this tick has yet to see what lies beneath it.
static bool is_replaced(const Scene *scene, HeldCues cues, int index, int tick) {
    const Cue *lower = scrim_scene_cue(scene, cues.items[index]);
    for (int above = index + 1; above < cues.count; above++) {
        const Cue *upper = scrim_scene_cue(scene, cues.items[above]);
        if (scrim_cue_stays(upper) && upper->started < tick && upper->placing->is_settled &&
            scrim_placing_hides(scene, upper, lower)) {
            return true;
        }
    }
    return false;
}

/// Whether one jump has both started and released it, and it leaves nothing behind.
static bool was_only_passed(const Cue *cue, HeldCue held) {
    return cue->is_late && held.released == cue->started && held.fade == 0 &&
           !scrim_clip_rules(cue->kind)->leaves_a_mark;
}

static bool start_cue(Scene *scene, int number, int tick) {
    const Cue *cue = &scene->journal->cues.items[number];
    HeldCues *cues = cues_to_add_to(scene, cue);
    if (!cues || !SCRIM_RESERVE(*cues, cues->count + 1)) {
        return false;
    }
    int kept = 0;
    for (int index = 0; index < cues->count; index++) {
        HeldCue held = cues->items[index];
        const Cue *other = scrim_scene_cue(scene, held);
        double weight;
        // One that ends on this very tick stays, since its end may be a cut.
        bool matters = (other->started == tick && !was_only_passed(other, held)) ||
                       scrim_scene_weigh(scene, held, tick - 1, &weight) ||
                       (scrim_cue_stays(other) && !is_replaced(scene, *cues, index, tick));
        if (matters && !hides(cue, other)) {
            cues->items[kept++] = held;
        }
    }
    // A cue that waited for its target to be made goes beneath those that came after it.
    cues->count = kept + 1;
    for (; kept > 0 && cues->items[kept - 1].cue > number; kept--) {
        cues->items[kept] = cues->items[kept - 1];
    }
    cues->items[kept] = (HeldCue){number, SCRIM_NEVER, 0};
    if (cue->kind == SCRIM_CLIP_SET && cue->target.object == STAGE_OBJECT &&
        scrim_settings_find(cue->settings, offsetof(ObjectValues, stage.environment))) {
        scene->progress.is_lit = true;
    }
    return true;
}

static void release_cue(Scene *scene, Command command) {
    const Cue *cue = &scene->journal->cues.items[command.subject];
    HeldCues cues = scene->states.items[scrim_cue_holder(cue)]->cues;
    for (int index = 0; index < cues.count; index++) {
        if (cues.items[index].cue == command.subject && cues.items[index].released == SCRIM_NEVER) {
            cues.items[index] = (HeldCue){command.subject, command.tick, command.fade};
        }
    }
}

static bool apply(Scene *scene, Command command) {
    switch (command.type) {
    case COMMAND_MAKE:
        if (!add_states(scene, command.subject + 1)) {
            return false;
        }
        scene->progress.object_count = command.subject + 1;
        scene->progress.static_changes += scrim_scene_record(scene, command.subject)->still != NULL;
        if (scrim_scene_record(scene, command.subject)->kind == SCRIM_OBJECT_LIGHT) {
            scene->progress.is_lit = true;
        }
        return true;
    case COMMAND_REMOVE:
        scene->states.items[command.subject]->cues.count = 0;
        scene->progress.static_changes += scrim_scene_record(scene, command.subject)->still != NULL;
        return true;
    case COMMAND_START:
        return start_cue(scene, command.subject, command.tick);
    default:
        release_cue(scene, command);
        return true;
    }
}

void scrim_scene_save(const Scene *scene) {
    const Checkpoint *last = scrim_checkpoints_before(scene->checkpoints, scene->tick);
    int since = scene->progress.cursor - (last ? ((SavedScene *)last->bytes)->progress.cursor : 0);
    // A restore visits all that are awake, so it is no quicker than a replay of fewer commands.
    if (scene->checkpoints->budget == 0 || since < COMMANDS_PER_CHECKPOINT ||
        since < scene->journal->awake.count) {
        return;
    }
    size_t size = sizeof(SavedScene);
    for (int object = 0; object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        size += (size_t)scene->states.items[object]->cues.count * sizeof(HeldCue);
    }
    SavedScene *saved = scrim_checkpoints_add(scene->checkpoints, scene->tick, size);
    for (int object = 0; saved && object < scene->progress.object_count;
         object = scrim_scene_next(scene, object)) {
        HeldCues cues = scene->states.items[object]->cues;
        for (int index = 0; index < cues.count; index++) {
            saved->cues[saved->cue_count++] = cues.items[index];
        }
        saved->progress = scene->progress;
    }
}

static void rewind_to_start(Scene *scene) {
    for (int object = 0; object < scene->states.count; object = scrim_scene_next(scene, object)) {
        scene->states.items[object]->cues.count = 0;
    }
    scene->progress = (SceneProgress){0};
}

static bool restore(Scene *scene, const SavedScene *saved) {
    rewind_to_start(scene);
    bool has_room = add_states(scene, saved->progress.object_count);
    for (int index = 0; has_room && index < saved->cue_count; index++) {
        HeldCue held = saved->cues[index];
        HeldCues *cues = cues_to_add_to(scene, scrim_scene_cue(scene, held));
        has_room = cues && SCRIM_PUSH(*cues, held);
    }
    if (has_room) {
        scene->progress = saved->progress;
    } else {
        rewind_to_start(scene);
    }
    return has_room;
}

bool scrim_scene_seek(Scene *scene, int tick, ScrimError *error) {
    const Command *commands = scene->journal->commands.items;
    SceneProgress *progress = &scene->progress;
    scene->stamp++;
    if (progress->cursor > 0 && commands[progress->cursor - 1].tick > tick) {
        rewind_to_start(scene);
    }
    const Checkpoint *checkpoint = scrim_checkpoints_before(scene->checkpoints, tick);
    const SavedScene *saved = checkpoint ? checkpoint->bytes : NULL;
    if (saved && saved->progress.cursor > progress->cursor + COMMANDS_PER_CHECKPOINT / 2 &&
        !restore(scene, saved)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (; progress->cursor < scene->journal->commands.count; progress->cursor++) {
        if (commands[progress->cursor].tick > tick) {
            break;
        }
        if (!apply(scene, commands[progress->cursor])) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    scene->tick = tick;
    return true;
}
