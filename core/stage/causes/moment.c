#include "moment.h"

void scrim_moment_free(Moment *moment) {
    scrim_scene_free(&moment->scene);
    scrim_free(moment->glimpses.items);
    scrim_free(moment->needs.items);
    scrim_free(moment->walked.items);
}

bool scrim_moment_seek(Moment *moment, int tick, ScrimError *error) {
    Scene *scene = &moment->scene;
    moment->needs.count = 0;
    moment->lacks_memory = false;
    while (moment->glimpses.count < scene->journal->objects.count) {
        if (!SCRIM_PUSH(moment->glimpses, (Glimpse){0})) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return (scrim_births_reserve(moment->births, scene->journal) || SCRIM_FAIL_MEMORY(error)) &&
           scrim_scene_seek(scene, tick, error);
}

static void need(Moment *moment, int object) {
    if (object > STAGE_OBJECT && !SCRIM_PUSH(moment->needs, object)) {
        moment->lacks_memory = true;
    }
}

static uint64_t digest_pose(uint64_t digest, Moment *moment, HeldCues cues) {
    for (int index = 0; index < cues.count; index++) {
        uint64_t own = scrim_digest_posing(&moment->scene, cues.items[index]);
        if (own) {
            CueNeeds needs = scrim_cue_needs(scrim_scene_cue(&moment->scene, cues.items[index]));
            for (int other = 0; other < SCRIM_COUNT(needs.objects); other++) {
                need(moment, needs.objects[other]);
            }
            digest = scrim_hash_integer(digest, own);
        }
    }
    return digest;
}

/// Its values hold all that sets, moves, attaches, edits, origins and root motion do to it.
static uint64_t digest_present(Moment *moment, int object) {
    Scene *scene = &moment->scene;
    const Object *record = scrim_scene_record(scene, object);
    const ObjectState *state = scrim_scene_values(scene, object);
    uint64_t digest = scrim_births_digest(moment->births, scene->journal, object, &state->values);
    digest = scrim_digest_handle(digest, scene->journal, state->parent);
    // Only what is driven is moved part of the way in a split tick.
    const int8_t flags[] = {(int8_t)state->teleport, (int8_t)scrim_scene_is_driven(scene, object),
                            (int8_t)(moment->glimpses.items[object].carrier_stamp == scene->stamp)};
    digest = DIGEST_OF(digest, flags);
    if (state->parent_cue && state->parent_cue->kind == SCRIM_CLIP_ATTACH) {
        digest = scrim_digest_place(digest, state->parent_cue->placing->taken);
    }
    need(moment, state->parent.object);
    if (record->cut) {
        need(moment, record->cut->actor);
        need(moment, record->cut->over);
        for (int body = 0; body < record->cut->body_count; body++) {
            need(moment, record->cut->bodies[body].actor);
        }
    }
    need(moment, record->skin ? record->skin->actor : -1);
    return record->asset ? digest_pose(digest, moment, state->cues) : digest;
}

/// What has been removed stays where it last was.
static uint64_t digest_absent(const Scene *scene, int object) {
    const Object *record = scrim_scene_record(scene, object);
    if (object >= scene->progress.object_count) {
        return record->mark.key;
    }
    size_t bones = record->final_bones ? (size_t)record->asset->model->node_count : 0;
    return scrim_hash_bytes(scrim_digest_place(record->mark.key, record->final_place),
                            record->final_bones, bones * sizeof(ScrimAffine));
}

static const Glimpse *glimpse_of(Moment *moment, int object) {
    Glimpse *glimpse = &moment->glimpses.items[object];
    Scene *scene = &moment->scene;
    if (glimpse->stamp != scene->stamp) {
        glimpse->stamp = scene->stamp;
        glimpse->first_need = moment->needs.count;
        glimpse->digest = scrim_scene_exists(scene, object) ? digest_present(moment, object)
                                                            : digest_absent(scene, object);
        glimpse->need_count = moment->needs.count - glimpse->first_need;
    }
    return glimpse;
}

void scrim_moment_begin_walk(Moment *moment) {
    moment->walk++;
    moment->walked.count = 0;
}

void scrim_moment_include(Moment *moment, int object) {
    if (object > STAGE_OBJECT && moment->glimpses.items[object].walk != moment->walk) {
        moment->glimpses.items[object].walk = moment->walk;
        moment->lacks_memory |= !SCRIM_PUSH(moment->walked, object);
    }
}

uint64_t scrim_moment_end_walk(Moment *moment, uint64_t digest) {
    for (int index = 0; index < moment->walked.count; index++) {
        const Glimpse *glimpse = glimpse_of(moment, moment->walked.items[index]);
        digest = scrim_hash_integer(digest, glimpse->digest);
        for (int other = 0; other < glimpse->need_count; other++) {
            scrim_moment_include(moment, moment->needs.items[glimpse->first_need + other]);
        }
    }
    return digest;
}
