// The fields of the `timeline` clip and of `stage:play`.
#include "clip_rules.h"

static const ScrimProperty SHARED[] = {
    SCRIM_PROPERTY(NestingValues, cast, DATA,
                   "Renames what its clips name: with { he = \"ren\" }, \"he/head\" is Ren's.",
                   .unset = "the names as written", .lua_type = "table<string, string>"),
    SCRIM_PROPERTY(NestingValues, origin, NAME, "The object or bone in whose space it is set.",
                   .unset = "that of the timeline around it, or the stage"),
    {0},
};

static const ScrimProperty OWN[] = {
    SCRIM_PROPERTY(NestingValues, timeline, DATA, "A timeline, or a file that returns one.",
                   .required = true, .lua_type = "scrim.Timeline|string"),
    SCRIM_PROPERTY(NestingValues, speed, NUMBER, "How fast all that is in it runs.", .high = 100,
                   .initial = {1}),
    SCRIM_PROPERTY(NestingValues, offset, NUMBER,
                   "How far into it it starts. No event before that fires.", .unit = "s",
                   .high = SCRIM_MAX_SECONDS, .fixed = true),
    SCRIM_PROPERTY(NestingValues, loop, BOOLEAN, "Starts it afresh each time that it ends."),
    INLINE(SHARED),
    {0},
};

static const ScrimProperty TIMELINE[] = {
    INLINE_AT(ClipValues, nesting, OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static const ScrimProperty PLAY_OWN[] = {
    SCRIM_PROPERTY(NestingValues, loop, BOOLEAN, "Starts it again until the cutscene ends."),
    INLINE(SHARED),
    {0},
};

static const ScrimProperty PLAY[] = {INLINE_AT(ClipValues, nesting, PLAY_OWN), {0}};

const ScrimKind SCRIM_PLAY_OPTIONS = {"play", "The options of `stage:play`.", PLAY, false};

static bool bind_timeline(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    (void)error;
    if (cue->inner_origin) {
        cue->inner_origin->first_place = scrim_cue_origin(&stage->scene, cue);
    }
    return true;
}

/// Only a clip that is made without its timeline comes here.
static bool refuse_clip(const ScrimClip *clip, ScrimError *error) {
    return SCRIM_FAIL_MISMATCH(scrim_data_field(clip->fields, "timeline"),
                               "made by scrim_stage_timeline_clip, from a timeline", error);
}

const ClipRules SCRIM_TIMELINE_RULES = {
    .kind = {"timeline", "Plays another timeline within this one.", TIMELINE, false},
    .leaves_a_mark = true,
    .check = refuse_clip,
    .bind = bind_timeline};

static bool fill_nesting(ScrimNesting *nesting, const ScrimClip *clip, const ScrimTimeline *inner,
                         ScrimArena *arena, ScrimError *error) {
    ClipValues values;
    scrim_properties_reset(TIMELINE, &values);
    scrim_settings_apply(clip->settings, 0, 1, &values);
    const ScrimSetting *speed =
        scrim_settings_find(clip->settings, offsetof(ClipValues, nesting.speed));
    nesting->offset = scrim_ticks_from_seconds(values.nesting.offset);
    nesting->loops = values.nesting.loop;
    nesting->timeline = scrim_timeline_recast(inner, values.nesting.cast, arena, error);
    return nesting->timeline &&
           (scrim_speed_make(speed, arena, &nesting->speed) || SCRIM_FAIL_MEMORY(error));
}

const ScrimClip *scrim_stage_timeline_clip(const ScrimTimeline *inner, const ScrimData *fields,
                                           ScrimSource source, ScrimArena *arena,
                                           ScrimError *error) {
    const ScrimClip *plain =
        scrim_clip_make(&SCRIM_TIMELINE_RULES.kind, fields, source, arena, error);
    ScrimClip *clip = plain ? scrim_arena_copy(arena, plain, 1, sizeof *plain) : NULL;
    ScrimNesting *nesting = SCRIM_NEW(arena, ScrimNesting, 1);
    if (plain && ((clip && nesting) || SCRIM_FAIL_MEMORY(error)) &&
        fill_nesting(nesting, clip, inner, arena, error)) {
        clip->nesting = nesting;
        return clip;
    }
    scrim_error_prefix(error, "timeline clip: ");
    scrim_error_locate(error, source);
    return NULL;
}
