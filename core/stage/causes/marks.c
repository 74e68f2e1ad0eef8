// What must be noted of an object or a cue at the moment that it joins the journal: a name that
// another stage would give it too, and the contents of the files that it has just read.
#include "digest.h"

static uint64_t digest_model(uint64_t digest, ScrimAssets *assets, const char *path) {
    ScrimError error;
    const ScrimModelAsset *asset = scrim_assets_model(assets, path, &error);
    // What cannot be read again matches nothing.
    return scrim_hash_integer(digest, asset ? asset->digest : scrim_unique_id());
}

static uint64_t digest_files(const Object *record, ScrimAssets *assets) {
    if (record->asset) {
        return DIGEST_OF(record->asset->digest, record->asset->humanoid.nodes);
    }
    const char *path = record->cut                             ? record->values.cloth.model
                       : record->kind == SCRIM_OBJECT_COLLIDER ? record->values.solid.shape.model
                                                               : NULL;
    return path ? digest_model(0, assets, path) : 0;
}

/// Cloth is fitted to an actor without the bones that are cloth, even if they become so later on
/// the same tick.
static void loosen_bones(Journal *journal, const Object *chains) {
    Object *actor = journal->objects.items[chains->cut->actor];
    actor->rig = scrim_hash_bytes(actor->rig, chains->cut->chains->is_loose,
                                  (size_t)actor->asset->model->node_count * sizeof(bool));
    for (int object = journal->objects.count - 1;
         object > STAGE_OBJECT && journal->objects.items[object]->made_tick == chains->made_tick;
         object--) {
        Object *other = journal->objects.items[object];
        if (other->cut && other->cut->actor == chains->cut->actor) {
            other->mark.digest = scrim_hash_integer(other->mark.digest, actor->rig);
        }
    }
}

static void mark_object(Journal *journal, ScrimAssets *assets, Object *record) {
    uint64_t before = record->namesake < 0 ? 0 : journal->objects.items[record->namesake]->mark.key;
    record->mark = (Hallmark){scrim_hash_text(before, record->name), digest_files(record, assets)};
    if (record->cut && record->cut->actor >= 0) {
        record->mark.digest = scrim_hash_integer(record->mark.digest,
                                                 journal->objects.items[record->cut->actor]->rig);
    }
    if (record->cut && scrim_cut_own_chains(record->cut)) {
        loosen_bones(journal, record);
    }
}

static uint64_t digest_pose_file(uint64_t digest, const ScrimPoseFile *file) {
    for (int index = 0; index < file->part_count; index++) {
        const ScrimStoredPose *pose = &file->parts[index];
        ScrimClothShape shape = {pose->strand_count, pose->point_counts, .points = pose->points};
        digest = scrim_digest_shape(scrim_hash_text(digest, pose->name), &shape);
        const ScrimSegmentPose *segment = pose->segments;
        for (int strand = 0; strand < pose->strand_count; strand++) {
            for (int row = 0; row < pose->point_counts[strand]; row++, segment++) {
                digest = scrim_hash_bytes(digest, segment,
                                          offsetof(ScrimSegmentPose, is_torn) + sizeof(bool));
                digest = DIGEST_OF(DIGEST_OF(digest, segment->gap), segment->parting);
            }
        }
    }
    return digest;
}

/// All but its timing and its keys, which count tick by tick.
static uint64_t digest_constants(const Cue *cue, ScrimAssets *assets) {
    uint64_t digest = cue->kind;
    for (int index = 0; index < cue->settings.count; index++) {
        const ScrimSetting *setting = &cue->settings.items[index];
        const ScrimProperty *property = setting->slot.property;
        if (setting->slot.offset < sizeof(ScrimTiming)) {
            continue;
        }
        digest = scrim_hash_integer(digest, setting->slot.offset);
        if (property->type != SCRIM_PROPERTY_PATH) {
            digest = setting->keys.count > 0 ? digest
                                             : scrim_digest_value(digest, property, setting->value);
        } else if (cue->kind == SCRIM_CLIP_CLOTH_POSE) {
            digest = digest_pose_file(digest, cue->cloth_pose.file);
        } else {
            digest = digest_model(digest, assets, setting->value.text);
        }
    }
    return digest;
}

/// A wind or a collider is known by when it starts and what it is for, and then by its place among
/// those that share these. So one that is added for other cloth renames none of this cloth's.
static void mark_force(const Journal *journal, Cue *cue) {
    const Form *form = cue->force.form;
    if (form && form->skin) {
        cue->mark.digest = scrim_digest_skin(cue->mark.digest, journal, form->skin);
    }
    cue->force.family = scrim_digest_data(scrim_hash_integer(cue->kind, (uint64_t)cue->started),
                                          scrim_data_field(cue->clip->fields, "affects"));
    uint64_t before = cue->force.family;
    for (int index = journal->commands.count - 1;
         index >= 0 && journal->commands.items[index].tick == cue->started; index--) {
        const Command *command = &journal->commands.items[index];
        const Cue *other =
            command->type == COMMAND_START ? &journal->cues.items[command->subject] : NULL;
        if (other && other->kind == cue->kind && other->force.family == cue->force.family) {
            before = other->mark.key;
            break;
        }
    }
    cue->mark.key = scrim_hash_integer(before, 1);
}

static void mark_cue(const Journal *journal, ScrimAssets *assets, Cue *cue) {
    switch (cue->kind) {
    case SCRIM_CLIP_WIND:
    case SCRIM_CLIP_COLLIDER:
        cue->mark.digest = digest_constants(cue, assets);
        mark_force(journal, cue);
        break;
    // A scene's values show all that these do, or they do nothing to cloth.
    case SCRIM_CLIP_SET:
    case SCRIM_CLIP_MOVE:
    case SCRIM_CLIP_ATTACH:
    case SCRIM_CLIP_PARAM_EDIT:
    case SCRIM_CLIP_SHOT:
    case SCRIM_CLIP_SHAKE:
    case SCRIM_CLIP_LIGHTING:
    case SCRIM_CLIP_SUBTITLE:
    case SCRIM_CLIP_SOUND:
    case SCRIM_CLIP_SAY:
    case SCRIM_CLIP_TIMELINE:
    case SCRIM_CLIP_EVENT:
    case SCRIM_CLIP_MARKER:
        break;
    default:
        cue->mark.digest = digest_constants(cue, assets);
    }
}

void scrim_journal_mark(Journal *journal, ScrimAssets *assets, Command command) {
    if (command.type == COMMAND_MAKE) {
        mark_object(journal, assets, journal->objects.items[command.subject]);
    } else if (command.type == COMMAND_START) {
        mark_cue(journal, assets, &journal->cues.items[command.subject]);
    } else if (command.type == COMMAND_REMOVE) {
        const Object *record = journal->objects.items[command.subject];
        if (record->cut && scrim_cut_own_chains(record->cut)) {
            Object *actor = journal->objects.items[record->cut->actor];
            actor->rig = scrim_hash_integer(actor->rig, record->mark.key);
        }
    }
}
