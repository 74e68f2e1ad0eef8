// From a time, which may lie between two ticks, to a picture.
#include "cutscene.h"

#include <string.h>

/// A time this close to a tick, as a share of one, is that tick: 1 / 30 s is no exact number.
#define TICK_TOLERANCE 1e-6

#define COPY_ARRAY(to, from)                                                                       \
    (SCRIM_RESERVE(to, (from).count) &&                                                            \
     (((to).count = (from).count) == 0 ||                                                          \
      memcpy((to).items, (from).items, (size_t)(from).count * sizeof *(from).items)))

void scrim_film_free(Film *film) {
    scrim_frame_free(&film->before.frame);
    scrim_frame_free(&film->after.frame);
    scrim_frame_free(&film->between);
    scrim_free(film->before.subtitles.items);
    scrim_free(film->after.subtitles.items);
    scrim_free(film->subtitles.items);
    scrim_overlay_destroy(film->overlay);
    scrim_mixer_destroy(film->mixer);
}

void scrim_film_forget(Film *film) {
    film->before.is_filled = film->after.is_filled = false;
    film->subtitles.count = 0;
    scrim_mixer_destroy(film->mixer);
    film->mixer = NULL;
}

static bool copy_frame(ScrimFrame *to, const ScrimFrame *from) {
    ScrimFrame room = *to;
    *to = *from;
    to->draws = room.draws;
    to->lights = room.lights;
    to->lightings = room.lightings;
    to->joints = room.joints;
    to->weights = room.weights;
    to->lines = room.lines;
    return COPY_ARRAY(to->draws, from->draws) && COPY_ARRAY(to->lights, from->lights) &&
           COPY_ARRAY(to->lightings, from->lightings) && COPY_ARRAY(to->joints, from->joints) &&
           COPY_ARRAY(to->weights, from->weights);
}

static bool holds(const Still *still, int tick) {
    return still->is_filled && still->tick == tick;
}

static bool take_still(ScrimCutscene *cutscene, Still *still, int tick, ScrimError *error) {
    if (!holds(still, tick)) {
        still->tick = tick;
        still->is_filled = scrim_cutscene_seek(cutscene, tick, error) &&
                           scrim_stage_describe(cutscene->stage, &still->frame, error) &&
                           scrim_stage_subtitles(cutscene->stage, &still->subtitles, error);
    }
    return still->is_filled;
}

/// Gives the tick at or before a time, and how far that time is toward the next.
static int tick_before(double seconds, double *share) {
    int tick = (int)floor(seconds * SCRIM_TICKS_PER_SECOND + TICK_TOLERANCE);
    *share = seconds * SCRIM_TICKS_PER_SECOND - tick;
    return tick;
}

static ScrimFrame *frame_at(ScrimCutscene *cutscene, double seconds, ScrimError *error) {
    Film *film = &cutscene->film;
    double share;
    int tick = tick_before(seconds, &share);
    if (holds(&film->after, tick)) {
        Still spare = film->before;
        film->before = film->after;
        film->after = spare;
    }
    film->after.is_filled = holds(&film->before, tick) && holds(&film->after, tick + 1);
    if (!take_still(cutscene, &film->before, tick, error)) {
        return NULL;
    }
    if (share < TICK_TOLERANCE) {
        return scrim_cutscene_seek(cutscene, tick, error) ? &film->before.frame : NULL;
    }
    if (!take_still(cutscene, &film->after, tick + 1, error) ||
        !scrim_cutscene_seek(cutscene, tick + 1, error) ||
        !(copy_frame(&film->between, &film->before.frame) || SCRIM_FAIL_MEMORY(error))) {
        return NULL;
    }
    scrim_frame_blend(&film->between, &film->after.frame, (float)share);
    return &film->between;
}

/// Follows frame_at for the same time.
static bool write_over(ScrimCutscene *cutscene, double seconds, ScrimPicture *picture,
                       ScrimError *error) {
    Film *film = &cutscene->film;
    double share;
    int tick = tick_before(seconds, &share);
    if (!COPY_ARRAY(film->subtitles, film->before.subtitles)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    for (int index = 0; share >= TICK_TOLERANCE && index < film->subtitles.count; index++) {
        ScrimSubtitle *subtitle = &film->subtitles.items[index];
        for (int later = 0; later < film->after.subtitles.count; later++) {
            const ScrimSubtitle *next = &film->after.subtitles.items[later];
            subtitle->weight +=
                next->order == subtitle->order ? (next->weight - subtitle->weight) * share : 0;
        }
    }
    return scrim_overlay_lay(cutscene, tick, picture, error);
}

static bool check_time(double seconds, ScrimError *error) {
    return (seconds >= 0 && seconds <= SCRIM_MAX_SECONDS) ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "a picture's time must be from 0 to %g s, not %g",
                      SCRIM_MAX_SECONDS, seconds);
}

const ScrimFrame *scrim_cutscene_frame(ScrimCutscene *cutscene, double seconds, ScrimError *error) {
    return check_time(seconds, error) ? frame_at(cutscene, seconds, error) : NULL;
}

bool scrim_film_draw(ScrimCutscene *cutscene, ScrimRenderer **renderer, double seconds,
                     const ScrimRenderOptions *options, ScrimPicture *picture, ScrimError *error) {
    if (!check_time(seconds, error)) {
        return false;
    }
    // Lines show the solver's own state, so their picture is of a whole tick.
    bool has_lines = options->view == SCRIM_VIEW_CLOTH;
    double tick_seconds = scrim_seconds_from_ticks(scrim_ticks_from_seconds(seconds));
    ScrimFrame *frame = frame_at(cutscene, has_lines ? tick_seconds : seconds, error);
    return frame && (!has_lines || scrim_stage_sketch(cutscene->stage, frame, error)) &&
           (*renderer || (*renderer = scrim_renderer_create(error))) &&
           scrim_renderer_draw(*renderer, frame, options, picture, &cutscene->film.stats, error) &&
           (options->view != SCRIM_VIEW_FINAL || !options->subtitles ||
            write_over(cutscene, seconds, picture, error));
}
