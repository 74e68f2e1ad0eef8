#include "plan.h"

#include "encoder.h"

#include <string.h>

enum { OUTPUT, SIZE, FPS, FRAMES, AT, SHEET, VIEW, QUALITY, SAMPLES, NO_SUBTITLES };

const Flag PLAN_FLAGS[] = {
    [OUTPUT] = {"--output", "-o", "FILE", "an .mp4, .webm, .gif, .png or .wav, or name-%04d.png"},
    [SIZE] = {"--size", NULL, "WxH", "of each frame (default: 1280x720; 480x270 on a sheet)"},
    [FPS] = {"--fps", NULL, "N", "frames a second, as 24 or 30000/1001 (default: 30)"},
    [FRAMES] = {"--frames", NULL, "A:B", "only these frames, from 0, both included; or A: or A"},
    [AT] = {"--at", NULL, "SECONDS", "one picture of this moment, as a .png"},
    [SHEET] = {"--sheet", NULL, NULL, "a contact sheet of 16 evenly spaced frames, as a .png"},
    [VIEW] = {"--view", NULL, "NAME", "final (default), or a debug view such as cloth or motion"},
    [QUALITY] = {"--quality", NULL, "NAME", "draft, good (default) or final"},
    [SAMPLES] = {"--samples", NULL, "N", "draw each frame 1, 2, 4, 8 or 16 times, at any quality"},
    [NO_SUBTITLES] = {"--no-subtitles", NULL, NULL, "leave out subtitles and open questions"},
    {0},
};

enum { HIGHEST_RATE = 1000, MOST_DIGITS = 16 };
enum { SHEET_PICTURES = 16, SHEET_PICTURE_WIDTH = 480, SHEET_PICTURE_HEIGHT = 270 };

static bool read_samples(const char *text, int *samples, ScrimError *error) {
    const char *rest = text;
    return (scan_whole(&rest, 1, SCRIM_RENDER_MAX_SUB_SAMPLES, samples) && !*rest &&
            (*samples & (*samples - 1)) == 0) ||
           FAIL_VALUE(error, "--samples", text, "%s", "1, 2, 4, 8 or 16");
}

static bool read_rate(const char *text, double *rate, ScrimError *error) {
    const char *rest = text;
    double frames = 0, seconds = 1;
    bool is_number = scan_number(&rest, 0, 1e9, &frames) &&
                     (!scan_letter(&rest, '/') || scan_number(&rest, 1, 1e9, &seconds)) && !*rest;
    *rate = is_number ? frames / seconds : 0;
    return (*rate >= 0.01 && *rate <= HIGHEST_RATE) ||
           FAIL_VALUE(error, "--fps", text, "a number or a fraction from 0.01 to %d", HIGHEST_RATE);
}

static bool read_frames(const char *text, Plan *plan, ScrimError *error) {
    const char *rest = text;
    int latest = (int)(LATEST_SECOND * plan->frames_per_second);
    bool is_valid = scan_whole(&rest, 0, latest, &plan->first);
    if (!scan_letter(&rest, ':')) {
        plan->last = plan->first;
    } else if (is_valid && *rest) {
        is_valid = scan_whole(&rest, plan->first, latest, &plan->last);
    }
    return (is_valid && !*rest) ||
           FAIL_VALUE(error, "--frames", text, "a first and a last frame from 0 to %d, as in 0:59",
                      latest);
}

/// The last %d or %04d in the file's own name. Any other percent sign is just a letter.
static NumberField find_number_field(const char *path) {
    NumberField field = {0};
    const char *slash = strrchr(path, '/');
    for (const char *sign = slash ? slash : path; (sign = strchr(sign, '%')); sign++) {
        const char *rest = sign + 1;
        int digits = 0;
        if ((*rest == 'd' || scan_whole(&rest, 0, MOST_DIGITS, &digits)) && *rest == 'd') {
            field = (NumberField){(int)(sign - path), (int)(rest + 1 - path), digits};
        }
    }
    return field;
}

static bool choose_kind(const char *const *values, Plan *plan, ScrimError *error) {
    bool is_png = scrim_path_has_extension(plan->path, ".png");
    plan->number = find_number_field(plan->path);
    plan->format = video_format_of(plan->path);
    if (values[AT] && (values[FRAMES] || values[SHEET])) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "--at makes one picture, so it cannot go with %s",
                          values[SHEET] ? "--sheet" : "--frames");
    }
    if (values[AT] || values[SHEET]) {
        plan->kind = values[AT] ? OUTPUT_STILL : OUTPUT_SHEET;
        return (is_png && plan->number.end == 0) ||
               SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "%s writes a single .png file, not \"%s\"",
                          values[AT] ? "--at" : "--sheet", plan->path);
    }
    if (scrim_path_has_extension(plan->path, ".wav")) {
        plan->kind = OUTPUT_SOUND;
        return true;
    }
    if (!is_png) {
        plan->kind = OUTPUT_VIDEO;
        return plan->format || FAIL_VALUE(error, "--output", plan->path, "%s",
                                          "a name that ends in .mp4, .webm, .gif, .png or .wav");
    }
    plan->kind = plan->number.end > 0 ? OUTPUT_SEQUENCE : OUTPUT_STILL;
    return plan->kind == OUTPUT_SEQUENCE || plan->first == plan->last ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "\"%s\" holds one picture: add --at SECONDS or --sheet, or number the "
                      "frames, as in name-%%04d.png",
                      plan->path);
}

bool plan_read(const Arguments *arguments, Plan *plan, ScrimError *error) {
    const char *const *values = arguments->values;
    *plan = (Plan){.path = values[OUTPUT],
                   .picture = scrim_render_options_default(),
                   .frames_per_second = DEFAULT_RATE,
                   .last = values[AT] ? 0 : -1};
    if (!plan->path) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "render needs an output, as in -o film.mp4");
    }
    plan->picture.subtitles = !values[NO_SUBTITLES];
    if (values[SHEET]) {
        plan->picture.width = SHEET_PICTURE_WIDTH;
        plan->picture.height = SHEET_PICTURE_HEIGHT;
    }
    return (!values[SIZE] || arguments_read_size(values[SIZE], &plan->picture, error)) &&
           (!values[VIEW] || arguments_read_view(values[VIEW], &plan->picture, error)) &&
           (!values[QUALITY] || arguments_read_quality(values[QUALITY], &plan->picture, error)) &&
           (!values[SAMPLES] || read_samples(values[SAMPLES], &plan->picture.sub_samples, error)) &&
           (!values[FPS] || read_rate(values[FPS], &plan->frames_per_second, error)) &&
           (!values[FRAMES] || read_frames(values[FRAMES], plan, error)) &&
           (!values[AT] || arguments_read_moment(values[AT], &plan->start_seconds, error)) &&
           choose_kind(values, plan, error);
}

bool plan_find_end(Plan *plan, ScrimCutscene *cutscene, ScrimError *error) {
    if (plan->last >= 0) {
        return true;
    }
    int ticks;
    if (!scrim_cutscene_duration(cutscene, &ticks, error)) {
        if (strstr(error->message, "after an hour")) {
            scrim_error_append(error, "; --frames A:B renders a part of it");
        }
        return false;
    }
    // Each frame that starts before the end is shown, so two seconds at 30 a second are 60 frames.
    double count = ceil(ticks * plan->frames_per_second / SCRIM_TICKS_PER_SECOND - 1e-6);
    plan->last = count > 1 ? (int)count - 1 : 0;
    return plan->first <= plan->last ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE, "--frames starts at %d, but the last frame is %d",
                      plan->first, plan->last);
}

int plan_picture_count(const Plan *plan) {
    int count = plan->last - plan->first + 1;
    return plan->kind == OUTPUT_SHEET && count > SHEET_PICTURES ? SHEET_PICTURES : count;
}

int plan_frame(const Plan *plan, int picture) {
    double stride =
        picture == 0 ? 0 : (plan->last - plan->first) / (plan_picture_count(plan) - 1.0);
    return plan->first + (int)lround(picture * stride);
}

double plan_seconds(const Plan *plan, int frame) {
    return plan->start_seconds + frame / plan->frames_per_second;
}
