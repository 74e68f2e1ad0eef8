// The colliders and winds that reach a group, in the order in which the solver meets them. How far
// away they are is not known here, so all count.
#include "clip_rules.h"

/// Any odd number would do. A list is digested as a polynomial in it.
static const uint64_t BASE = 0x9e3779b97f4a7c15u;

/// Whether a command since the last tick has changed which colliders stand still.
static bool note_commands(Causes *causes) {
    const Scene *scene = &causes->now.scene;
    bool has_changed = causes->cursor == 0;
    for (; causes->cursor < scene->progress.cursor; causes->cursor++) {
        Command command = scene->journal->commands.items[causes->cursor];
        bool is_cue = command.type == COMMAND_START || command.type == COMMAND_RELEASE;
        const Cue *cue = is_cue ? &scene->journal->cues.items[command.subject] : NULL;
        if (cue && scrim_cue_only_paints(scene, cue)) {
            continue;
        }
        int object = cue ? scrim_cue_holder(cue) : command.subject;
        bool *has_had_cue = &causes->has_had_cue.items[object];
        has_changed |=
            scrim_object_collides(scrim_scene_record(scene, object)) && !(is_cue && *has_had_cue);
        *has_had_cue |= is_cue;
    }
    return has_changed;
}

static bool list_stretches(Causes *causes) {
    const Scene *scene = &causes->now.scene;
    const Journal *journal = scene->journal;
    const Stretch empty = {.factor = 1, .object = -1};
    Stretch stretch = empty;
    causes->stretches.count = 0;
    for (int index = 0; index < journal->colliders.count; index++) {
        int object = journal->colliders.items[index];
        const Object *record = scrim_scene_record(scene, object);
        if (!scrim_scene_exists(scene, object)) {
            continue;
        }
        if (causes->has_had_cue.items[object] || record->parent.object >= 0 ||
            record->values.solid.affects) {
            stretch.object = object;
            if (!SCRIM_PUSH(causes->stretches, stretch)) {
                return false;
            }
            stretch = empty;
        } else if (!record->values.solid.trigger) {
            stretch.factor *= BASE;
            stretch.sum = stretch.sum * BASE +
                          scrim_births_digest(&causes->births, journal, object, &record->values);
        }
    }
    return SCRIM_PUSH(causes->stretches, stretch);
}

static bool list_influences(Causes *causes) {
    const Scene *scene = &causes->now.scene;
    HeldCues cues = scrim_scene_stage_cues(scene);
    causes->influences.count = 0;
    for (int index = 0; index < cues.count; index++) {
        Influence influence = {.held = cues.items[index],
                               .digest = scrim_digest_handling(scene, cues.items[index], false)};
        if (!influence.digest) {
            continue;
        }
        const ScrimSetting *affects =
            scrim_settings_find(scrim_scene_cue(scene, influence.held)->settings,
                                offsetof(ClipValues, collider.affects));
        influence.affects = affects ? affects->value.data : NULL;
        if (!SCRIM_PUSH(causes->influences, influence)) {
            return false;
        }
    }
    return true;
}

bool scrim_causes_survey(Causes *causes) {
    while (causes->has_had_cue.count < causes->now.scene.progress.object_count) {
        if (!SCRIM_PUSH(causes->has_had_cue, false)) {
            return false;
        }
    }
    return (!note_commands(causes) || list_stretches(causes)) && list_influences(causes);
}

static uint64_t add_collider(uint64_t list, Moment *now, int object, Part *const *parts,
                             int count) {
    for (int index = 0; scrim_scene_exists(&now->scene, object) && index < count; index++) {
        if (scrim_collider_reaches(&now->scene, object, parts[index])) {
            scrim_moment_include(now, object);
            return list * BASE + scrim_scene_record(&now->scene, object)->mark.key;
        }
    }
    return list;
}

static bool affects_any(const ScrimData *affects, Scene *scene, Part *const *parts, int count) {
    for (int index = 0; index < count; index++) {
        if (scrim_affects(affects, scene, parts[index]->object)) {
            return true;
        }
    }
    return false;
}

uint64_t scrim_digest_surroundings(uint64_t digest, Causes *causes, Part *const *parts, int count,
                                   bool is_split) {
    Moment *now = &causes->now;
    Scene *scene = &now->scene;
    uint64_t list = 0;
    for (int index = 0; index < causes->stretches.count; index++) {
        const Stretch *stretch = &causes->stretches.items[index];
        list =
            add_collider(list * stretch->factor + stretch->sum, now, stretch->object, parts, count);
    }
    for (int index = 0; index < scene->journal->skins.count; index++) {
        list = add_collider(list, now, scene->journal->skins.items[index], parts, count);
    }
    digest = scrim_hash_integer(digest, list);
    for (int index = 0; index < causes->influences.count; index++) {
        const Influence *influence = &causes->influences.items[index];
        if (!affects_any(influence->affects, scene, parts, count)) {
            continue;
        }
        digest = scrim_hash_integer(digest,
                                    is_split ? scrim_digest_handling(scene, influence->held, true)
                                             : influence->digest);
        CueNeeds needs = scrim_cue_needs(scrim_scene_cue(scene, influence->held));
        for (int other = 0; other < SCRIM_COUNT(needs.objects); other++) {
            scrim_moment_include(now, needs.objects[other]);
        }
    }
    return digest;
}
