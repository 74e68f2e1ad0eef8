// From a time, which may lie between two ticks, to a picture.
#include "cutscene.h"

#include <string.h>

/// A time this close to a tick, as a share of one, is that tick: 1 / 30 s is no exact number.
#define TICK_TOLERANCE 1e-6

void scrim_film_free(Film *film) {
    scrim_stills_free(&film->stills);
    scrim_frame_free(&film->between);
    scrim_free(film->subtitles.items);
    scrim_overlay_destroy(film->overlay);
    scrim_mixer_destroy(film->mixer);
}

void scrim_film_forget(Film *film) {
    film->stills.count = 0;
    film->subtitles.count = 0;
    scrim_mixer_destroy(film->mixer);
    film->mixer = NULL;
}

/// The tick at or before a time, and how far that time is toward the next.
typedef struct Instant {
    int tick;
    float share;
} Instant;

static Instant instant_at(double seconds) {
    double ticks = seconds * SCRIM_TICKS_PER_SECOND, whole = floor(ticks + TICK_TOLERANCE);
    // A share of 1 would stand for a whole tick.
    float share = fminf((float)(ticks - whole), nextafterf(1, 0));
    return (Instant){(int)whole, share < TICK_TOLERANCE ? 0 : share};
}

/// With as much of its past as lies within this many ticks.
static ScrimFrame *frame_at(ScrimCutscene *cutscene, double seconds, double ticks, ScrimPast *past,
                            ScrimError *error) {
    Film *film = &cutscene->film;
    Instant now = instant_at(seconds);
    int first = instant_at(fmax(seconds - ticks / SCRIM_TICKS_PER_SECOND, 0)).tick;
    int last = now.tick + (now.share > 0);
    if (!scrim_stills_cover(&film->stills, cutscene, first, last, error)) {
        return NULL;
    }
    *past = (ScrimPast){.gap = now.share > 0 ? now.share : 1};
    for (int tick = last - 1; tick >= first && past->count < SCRIM_PAST_MAX; tick--) {
        past->frames[past->count++] = &scrim_stills_at(&film->stills, tick)->frame;
    }
    ScrimFrame *before = &scrim_stills_at(&film->stills, now.tick)->frame;
    if (now.share == 0) {
        return before;
    }
    if (!(scrim_frame_copy(&film->between, before) || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    scrim_frame_blend(&film->between, &scrim_stills_at(&film->stills, last)->frame, now.share);
    return &film->between;
}

/// Follows frame_at for the same time.
static bool write_over(ScrimCutscene *cutscene, double seconds, const ScrimFrame *frame,
                       ScrimPicture *picture, ScrimError *error) {
    Film *film = &cutscene->film;
    Instant now = instant_at(seconds);
    ScrimSubtitles before = scrim_stills_at(&film->stills, now.tick)->subtitles;
    ScrimSubtitles after = scrim_stills_at(&film->stills, now.tick + (now.share > 0))->subtitles;
    film->subtitles.count = 0;
    for (int index = 0; index < before.count; index++) {
        ScrimSubtitle subtitle = before.items[index];
        for (int later = 0; later < after.count; later++) {
            const ScrimSubtitle *next = &after.items[later];
            subtitle.weight +=
                next->order == subtitle.order ? (next->weight - subtitle.weight) * now.share : 0;
        }
        if (!SCRIM_PUSH(film->subtitles, subtitle)) {
            return SCRIM_FAIL_MEMORY(error);
        }
    }
    return scrim_overlay_lay(cutscene, now.tick, frame, picture, error);
}

static bool check_time(double seconds, ScrimError *error) {
    return (seconds >= 0 && seconds <= SCRIM_MAX_SECONDS) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a picture's time must be from 0 to %g s, not %g",
                      SCRIM_MAX_SECONDS, seconds);
}

const ScrimFrame *scrim_cutscene_frame(ScrimCutscene *cutscene, double seconds, ScrimError *error) {
    ScrimPast past;
    return check_time(seconds, error) ? frame_at(cutscene, seconds, 0, &past, error) : NULL;
}

static void set_features(ScrimRenderOptions *options, ScrimOptimisations features) {
    options->culling = features.culling;
    options->shadow_culling = features.shadow_culling;
    options->light_prepass = features.light_prepass;
    options->shadow_cache = features.shadow_cache;
    options->visible_set = features.visible_set;
    options->penumbra = features.penumbra;
    options->shadow_atlas_cache = features.shadow_atlas_cache;
}

const ScrimFrame *scrim_cutscene_shoot(ScrimCutscene *cutscene, double seconds,
                                       ScrimRenderOptions *options, ScrimError *error) {
    if (!check_time(seconds, error)) {
        return NULL;
    }
    // Lines show the solver's own state, so their picture is of a whole tick.
    bool has_lines = options->view == SCRIM_VIEW_CLOTH;
    double tick_seconds = scrim_seconds_from_ticks(scrim_ticks_from_seconds(seconds));
    ScrimFrame *frame = frame_at(cutscene, has_lines ? tick_seconds : seconds,
                                 scrim_render_past_ticks(options), &options->past, error);
    set_features(options, scrim_stage_features(cutscene->stage));
    bool is_ready = frame && (!has_lines || scrim_stage_sketch(cutscene->stage, frame, error));
    return is_ready ? frame : NULL;
}

bool scrim_film_draw(ScrimCutscene *cutscene, ScrimRenderer **renderer, double seconds,
                     const ScrimRenderOptions *options, const ScrimOptimisations *features,
                     ScrimPicture *picture, ScrimError *error) {
    ScrimRenderOptions with_past = *options;
    with_past.jobs = cutscene->jobs;
    const ScrimFrame *frame = scrim_cutscene_shoot(cutscene, seconds, &with_past, error);
    if (features) {
        set_features(&with_past, *features);
    }
    return frame && (*renderer || (*renderer = scrim_renderer_create(error))) &&
           scrim_renderer_draw(*renderer, frame, &with_past, picture, &cutscene->film.stats,
                               error) &&
           (options->view != SCRIM_VIEW_FINAL || !options->subtitles ||
            write_over(cutscene, seconds, frame, picture, error));
}
