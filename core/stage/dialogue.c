// The clips `subtitle`, `sound` and `say`.
#include "clip_rules.h"
#include "dialogue/speech.h"

#include <scrim/base/utf8.h>
#include <scrim/stage/dialogue.h>

#include <string.h>

/// A mouth takes this many seconds to open and to close, if its clip cuts into the speech.
#define MOUTH_EASING 0.06

#define WORDS(...)                                                                                 \
    SCRIM_PROPERTY(DialogueValues, text, TEXT, "Plain text, in UTF-8.", __VA_ARGS__),              \
        SCRIM_PROPERTY(DialogueValues, speaker, TEXT, "A name to show above it.", .unset = "none")
#define RECORDING(...)                                                                             \
    SCRIM_PROPERTY(DialogueValues, file, PATH, "A WAV, FLAC or Ogg file.", __VA_ARGS__),           \
        SCRIM_PROPERTY(DialogueValues, volume, NUMBER, "Multiplies its samples.", .high = 100,     \
                       .initial = {1}),                                                            \
        SCRIM_PROPERTY(DialogueValues, offset, NUMBER, "How far into the file it starts.",         \
                       .unit = "s", .high = SCRIM_MAX_SECONDS, .fixed = true)

static const ScrimProperty SUBTITLE_OWN[] = {WORDS(.required = true), {0}};
static const ScrimProperty SOUND_OWN[] = {RECORDING(.required = true), {0}};
static const ScrimProperty SAY_OWN[] = {
    WORDS(.unset = "no subtitle"), RECORDING(.unset = "the mouth moves from the text"), {0}};

static const ScrimProperty SUBTITLE[] = {
    INLINE_AT(ClipValues, dialogue, SUBTITLE_OWN), INLINE(SCRIM_SPAN_PROPERTIES), {0}};
static const ScrimProperty SOUND[] = {
    INLINE_AT(ClipValues, dialogue, SOUND_OWN), INLINE(SCRIM_SPAN_PROPERTIES), {0}};
static const ScrimProperty SAY[] = {
    SCRIM_PROPERTY(ClipValues, target, NAME, "An actor, or a prop with a model.",
                   .unset = "a voice from off the stage"),
    INLINE_AT(ClipValues, dialogue, SAY_OWN),
    INLINE(SCRIM_SPAN_PROPERTIES),
    {0},
};

static bool check_text(const ScrimData *field, ScrimError *error) {
    if (!field) {
        return true;
    }
    wchar_t codes[MOST_CHARACTERS + 1];
    int count = scrim_utf8_decode(field->text, codes, SCRIM_COUNT(codes));
    if (count > MOST_CHARACTERS) {
        return SCRIM_FAIL(error, SCRIM_ERROR_LIMIT,
                          "%s may have at most %d characters; split it among several clips",
                          field->name, MOST_CHARACTERS);
    }
    // iconv still takes the longer forms that UTF-8 once had.
    for (int index = 0; index < count; index++) {
        if (codes[index] > 0x10ffff) {
            return SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                              "%s is not UTF-8 at character %d, which is past the end of Unicode",
                              field->name, index + 1);
        }
    }
    const char *fault = scrim_utf8_fault(field->text, strlen(field->text));
    return !fault ||
           SCRIM_FAIL(error, SCRIM_ERROR_FORMAT,
                      "%s is not UTF-8 at character %d, the byte 0x%02X; save the file as "
                      "UTF-8",
                      field->name, count + 1, (uint8_t)*fault);
}

static bool check_subtitle(const ScrimClip *clip, ScrimError *error) {
    return check_text(scrim_data_field(clip->fields, "text"), error) &&
           check_text(scrim_data_field(clip->fields, "speaker"), error);
}

static bool check_say(const ScrimClip *clip, ScrimError *error) {
    if (scrim_data_field(clip->fields, "file")) {
        return check_subtitle(clip, error);
    }
    if (!scrim_data_field(clip->fields, "text")) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "it needs a file, a text, or both");
    }
    if (scrim_data_field(clip->fields, "offset")) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "an offset needs a file");
    }
    return check_subtitle(clip, error);
}

/// A subtitle with no duration holds, as any clip does, but only until the next line.
static bool end_held_subtitles(ScrimStage *stage, const Cue *next, ScrimError *error) {
    const Scene *scene = &stage->scene;
    for (int index = 0; index < scrim_scene_stage_cues(scene).count; index++) {
        HeldCue held = scrim_scene_stage_cues(scene).items[index];
        const Cue *cue = scrim_scene_cue(scene, held);
        if (cue->kind != SCRIM_CLIP_SUBTITLE || !isnan(cue->clip->timing.duration) ||
            held.released != SCRIM_NEVER) {
            continue;
        }
        // After a jump, lines that were written one after another all start on one tick.
        bool is_older = next->is_late ? scrim_cue_seconds(cue, scene->tick) >
                                            scrim_cue_seconds(next, scene->tick)
                                      : cue->is_late || !scrim_cue_starts(cue, scene->tick);
        int fade = next->is_late ? 0 : scrim_ticks_from_seconds(cue->clip->timing.blend.second);
        if (is_older && !scrim_stage_release_cue(stage, held.cue, fade, error)) {
            return false;
        }
    }
    return true;
}

static bool load_sound(ScrimStage *stage, Cue *cue, const char *path, ScrimError *error) {
    CueDialogue *own = &cue->dialogue;
    if (!(own->sound = scrim_assets_sound(stage->options.assets, path, error))) {
        return false;
    }
    double seconds = (double)own->sound->frame_count / own->sound->rate;
    own->length = seconds - own->offset;
    return own->length > 0 ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "offset is %g s, but %s lasts only %g s",
                      own->offset, path, seconds);
}

static bool find_mouth(ScrimStage *stage, Cue *cue, const char *path, ScrimError *error) {
    CueDialogue *own = &cue->dialogue;
    const Object *target = scrim_scene_record(&stage->scene, cue->target.object);
    if (!target->asset || cue->target.bone >= 0) {
        return scrim_stage_refuse_target(stage, cue, "an actor or a prop with a model", error);
    }
    // An earlier line of the same speaker has found it, or has said that there is none.
    for (int index = stage->journal.cues.count - 1; !own->mouth && index >= 0; index--) {
        const Cue *other = &stage->journal.cues.items[index];
        if (other->is_bound && other->kind == SCRIM_CLIP_SAY &&
            other->target.object == cue->target.object) {
            own->mouth = other->dialogue.mouth;
        }
    }
    if (!own->mouth) {
        if (!(own->mouth = scrim_mouth_find(target->asset, &stage->journal.arena))) {
            return SCRIM_FAIL_MEMORY(error);
        }
        if (own->mouth->control_count == 0 && own->mouth->jaw < 0) {
            scrim_report(scrim_assets_warnings(stage->options.assets),
                         "%s:%d: say clip: \"%s\" has no mouth to move: it needs an expression or "
                         "a morph such as \"aa\" or \"jawOpen\", or a jaw bone",
                         cue->source.file ? cue->source.file : "?", cue->source.line, target->name);
        }
    }
    own->speech = path ? scrim_assets_speech(stage->options.assets, path, error)
                       : scrim_speech_from_text(own->text, &stage->journal.arena, error);
    return own->speech;
}

static bool bind_dialogue(ScrimStage *stage, Cue *cue, const ScrimData *fields, ScrimError *error) {
    (void)fields;
    DialogueValues values = scrim_cue_values(cue, stage->scene.tick).dialogue;
    CueDialogue *own = &cue->dialogue;
    *own = (CueDialogue){.text = values.text,
                         .speaker = values.speaker,
                         .offset = values.offset,
                         .length = values.text ? scrim_reading_seconds(values.text) : 0};
    if ((values.file && !load_sound(stage, cue, values.file, error)) ||
        (cue->target.object >= 0 && !find_mouth(stage, cue, values.file, error))) {
        return false;
    }
    // Rounded up, so that no sample is lost.
    double seconds = ceil(own->length * SCRIM_TICKS_PER_SECOND - 1e-6) / SCRIM_TICKS_PER_SECOND;
    if (cue->kind == SCRIM_CLIP_SUBTITLE) {
        scrim_stage_prolong(stage, cue, seconds);
    } else {
        scrim_stage_give_duration(stage, cue, seconds);
    }
    own->length = fmin(own->length, cue->clip->timing.duration);
    return !own->text || end_held_subtitles(stage, cue, error);
}

const ClipRules SCRIM_SUBTITLE_RULES = {
    .kind = {"subtitle", "Shows a line of text. With no duration it holds until the next line.",
             SUBTITLE, false},
    .check = check_subtitle,
    .bind = bind_dialogue};

const ClipRules SCRIM_SOUND_RULES = {
    .kind = {"sound", "Plays a sound. With no duration it ends with its file.", SOUND, false},
    .bind = bind_dialogue};

const ClipRules SCRIM_SAY_RULES = {
    .kind = {"say",
             "Plays a sound, shows its text and moves a mouth. With no duration it ends with its "
             "file, or else once its text can have been read.",
             SAY, false},
    .check = check_say,
    .bind = bind_dialogue};

/// The share of the last few ticks in which the cue's time ran. A pause is a silence too.
static double running_share(const Cue *cue, int tick) {
    int ticks = scrim_ticks_from_seconds(MOUTH_EASING), paused = 0;
    for (int past = tick - 1; past >= tick - ticks && past >= cue->started; past--) {
        CueStep step = scrim_cue_step(cue, past);
        paused += step.from == step.to;
    }
    return 1 - (double)paused / ticks;
}

Utterance scrim_say_utterance(const Cue *cue, int tick, double weight) {
    const CueDialogue *own = &cue->dialogue;
    double seconds = scrim_cue_seconds(cue, tick);
    double easing = fmin(seconds, own->length - seconds) / MOUTH_EASING;
    if (!own->speech || easing <= 0) {
        return (Utterance){0};
    }
    return (Utterance){scrim_speech_at(own->speech, own->offset + seconds),
                       (float)(weight * fmin(easing, running_share(cue, tick)))};
}

void scrim_say_pose(const Cue *cue, int tick, double weight, ScrimPose *pose) {
    Utterance utterance = scrim_say_utterance(cue, tick, weight);
    if (utterance.share > 0) {
        scrim_mouth_shape(cue->dialogue.mouth, utterance.lips, utterance.share, pose);
    }
}
