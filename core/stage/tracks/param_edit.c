// The `param_edit` clip.
#include "hold_clips.h"

#include <string.h>

static const ScrimProperty OWN[] = {
    SCRIM_PROPERTY(
        EditValues, tear, DATA,
        "Lets go for good of all past point `row`, in every strand or only in `strands`.",
        .unset = "none", .lua_type = "{ row: integer, strands: integer[]? }"),
    SCRIM_PROPERTY(ClothValues, fabric, CHOICE,
                   "A preset for the fields below that it does not give, and for the look.",
                   .choices = SCRIM_FABRIC_NAMES, .unset = "as it was"),
    INLINE(SCRIM_CLOTH_CHANGES),
    {0},
};
_Static_assert(offsetof(EditValues, cloth) == 0, "its rows are those of ClothValues");

static const ScrimProperty PARAM_EDIT[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "A cloth, a part, or an actor for all of its parts.",
                   .required = true),
    INLINE_AT(ClipValues, hold.edit, OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

/// The kind is open only so that a field of cloth that it lacks can be told from a slip of the pen.
static bool check_field(const char *name, ScrimError *error) {
    const ScrimProperty *const tables[] = {SCRIM_CLOTH_PROPERTIES, SCRIM_GARMENT_PROPERTIES,
                                           SCRIM_CHAINS_PROPERTIES};
    if (scrim_properties_find(PARAM_EDIT, name).property) {
        return true;
    }
    for (int index = 0; index < SCRIM_COUNT(tables); index++) {
        const ScrimProperty *row = scrim_properties_find(tables[index], name).property;
        if (row && row->fixed) {
            return SCRIM_FAIL(error, SCRIM_ERROR_STATE,
                              "%s cannot change once the cloth is made; remove it and make another",
                              name);
        }
    }
    if (scrim_properties_find(SCRIM_OBJECT_KINDS[SCRIM_OBJECT_CLOTH].table, name).property ||
        scrim_properties_find(SCRIM_GARMENT_PROPERTIES, name).property) {
        return SCRIM_FAIL(error, SCRIM_ERROR_NAME,
                          "%s is no field of the cloth itself; change it with a set clip", name);
    }
    ScrimSuggestion suggestion = {.wanted = name};
    scrim_properties_offer(PARAM_EDIT, &suggestion);
    scrim_error_set(error, SCRIM_ERROR_NAME, "there is no field \"%s\"", name);
    scrim_suggestion_explain(&suggestion, "fields", error);
    return false;
}

static bool check_edit(const ScrimClip *clip, ScrimError *error) {
    for (int index = 0; index < clip->fields->field_count; index++) {
        if (!check_field(clip->fields->fields[index].name, error)) {
            return false;
        }
    }
    const ScrimData *tear = scrim_data_field(clip->fields, "tear");
    return !tear || scrim_tear_check(tear, error);
}

static bool bind_edit(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    const ScrimData *tear = scrim_data_field(fields, "tear");
    return scrim_hold_check_target(stage, cue, true, error) &&
           (!tear || scrim_stage_tear(stage, cue, tear, error));
}

const ClipRules SCRIM_PARAM_EDIT_RULES = {
    .kind = {"param_edit", "Changes the fields of cloth for its span, or tears it for good.",
             PARAM_EDIT, true},
    .leaves_a_mark = true,
    .check = check_edit,
    .bind = bind_edit,
    .covers = scrim_settings_cover};

/// The cloth under the cue at its full weight.
static ClothValues edited(const Object *record, const Cue *cue, int tick, ClothValues values) {
    const ScrimSetting *fabric =
        scrim_settings_find(cue->settings, offsetof(ClipValues, hold.edit.cloth.fabric));
    if (fabric) {
        ClothValues preset = values;
        scrim_slot_blend((ScrimSlot){fabric->slot.property, offsetof(ClothValues, fabric)}, &preset,
                         fabric->value, 1);
        scrim_cloth_take_fabric(record->kind, &preset);
        // These say what the cloth is for, and not what it is made of.
        preset.color = values.color, preset.type = values.type, preset.layer = values.layer;
        preset.inertia = values.inertia, preset.body = values.body, preset.attach = values.attach;
        values = preset;
    }
    ClipValues clip = {.hold.edit.cloth = values};
    scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, tick), 1, &clip);
    return clip.hold.edit.cloth;
}

/// What stands for a field that is off, so that it can blend from there or to there. `other` is the
/// value at the other end, which has this share.
static double when_off(const Object *record, size_t offset, double other, double share) {
    switch (offset) {
    case offsetof(ClothValues, angle_limit):
        return 180;
    case offsetof(ClothValues, max_distance):
    case offsetof(ClothValues, backstop):
        return fmax(2 * record->cut->longest, other);
    default:
        // So `stretch` and `max_speed` come out as other / share: their inverses blend from zero.
        return fmin(other + other / share, 1e6);
    }
}

static void blend_field(const Object *record, ScrimSlot slot, ScrimValue from, ScrimValue to,
                        double weight, ClothValues *values) {
    bool is_taper = slot.property->type == SCRIM_PROPERTY_TAPER;
    for (int end = 0; is_taper && end < 2; end++) {
        if (isnan(from.numbers[end])) {
            from.numbers[end] = when_off(record, slot.offset, to.numbers[end], weight);
        } else if (isnan(to.numbers[end])) {
            to.numbers[end] = when_off(record, slot.offset, from.numbers[end], 1 - weight);
        }
    }
    scrim_slot_blend(slot, values, from, 1);
    scrim_slot_blend(slot, values, to, weight);
}

static bool is_same(ScrimValue a, ScrimValue b) {
    bool same = a.text == b.text;
    for (int index = 0; index < SCRIM_COUNT(a.numbers); index++) {
        same = same && (a.numbers[index] == b.numbers[index] ||
                        (isnan(a.numbers[index]) && isnan(b.numbers[index])));
    }
    return same;
}

static void apply_edit(const Object *record, const Cue *cue, int tick, double weight,
                       ClothValues *values) {
    const ClothValues beneath = *values, whole = edited(record, cue, tick, beneath);
    if (weight >= 1) {
        *values = whole;
        return;
    }
    ScrimSlot slot;
    for (int row = 0; (slot = scrim_properties_at(SCRIM_CLOTH_CHANGES, row)).property; row++) {
        ScrimValue from = scrim_slot_load(slot, &beneath), to = scrim_slot_load(slot, &whole);
        // One that follows `bend` at both ends goes on doing so, or else must be written out.
        bool leads_apart = slot.property->leader != 0 &&
                           memcmp((const char *)&beneath + slot.offset,
                                  (const char *)&whole + slot.offset, sizeof(ScrimPair)) != 0;
        if (slot.property->leader != 0 ? leads_apart : !is_same(from, to)) {
            blend_field(record, slot, from, to, weight, values);
        }
    }
    values->fabric = weight < 0.5 ? beneath.fabric : whole.fabric;
}

void scrim_scene_edit_cloth(const Scene *scene, int object, ClothValues *values) {
    const Object *record = scrim_scene_record(scene, object);
    bool has_edit = false;
    HeldCue held;
    for (CueWalk walk = scrim_cloth_cues(scene, object);
         !has_edit && scrim_cloth_next_cue(&walk, &held);) {
        has_edit = scrim_scene_cue(scene, held)->kind == SCRIM_CLIP_PARAM_EDIT;
    }
    if (!has_edit) {
        return;
    }
    ObjectValues mixed = record->values;
    for (CueWalk walk = scrim_cloth_cues(scene, object); scrim_cloth_next_cue(&walk, &held);) {
        const Cue *cue = scrim_scene_cue(scene, held);
        double weight;
        if (!scrim_scene_weigh(scene, held, scene->tick, &weight)) {
            continue;
        }
        if (cue->kind == SCRIM_CLIP_SET && cue->target.object == object) {
            scrim_settings_apply(cue->settings, scrim_cue_seconds(cue, scene->tick), weight,
                                 &mixed);
        } else if (cue->kind == SCRIM_CLIP_PARAM_EDIT && weight > 0) {
            apply_edit(record, cue, scene->tick, weight, &mixed.cloth);
        }
    }
    *values = mixed.cloth;
}
