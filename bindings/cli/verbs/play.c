#include "command.h"
#include "player.h"

enum { AT, SIZE, QUALITY };

static const Flag FLAGS[] = {
    [AT] = {"--at", NULL, "SECONDS", "open paused at this moment (default: play from the start)"},
    [SIZE] = {"--size", NULL, "WxH",
              "the film's, which gives the picture its shape (default: 16x9)"},
    [QUALITY] = {"--quality", NULL, "NAME", "draft, good (default) or final"},
    {0},
};

static void print_fault(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static Status play(const Arguments *arguments, ScrimError *error) {
    const char *const *values = arguments->values;
    ScrimRenderOptions film = scrim_render_options_default();
    film.frames_per_second = DEFAULT_RATE;
    double seconds = 0;
    if ((values[SIZE] && !arguments_read_size(values[SIZE], &film, error)) ||
        (values[QUALITY] && !arguments_read_quality(values[QUALITY], &film, error)) ||
        (values[AT] && !arguments_read_moment(values[AT], &seconds, error))) {
        return STATUS_USAGE;
    }
    PlayerOptions options = {.script = arguments->operands.items[0],
                             .cutscene = arguments->cutscene,
                             .errors = {print_fault, NULL},
                             .film = film,
                             .tick = scrim_ticks_from_seconds(seconds),
                             .is_paused = values[AT] != NULL};
    return player_run(&options, error) ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb PLAY_VERB = {
    .name = "play",
    .operand = "SCRIPT",
    .summary = "play a cutscene in a window, and show each save at once",
    .details = "Plays a cutscene in a window, over a timeline to scrub. When the script or any\n"
               "file that it uses is saved, the change shows at the playhead. A broken save\n"
               "leaves the last good cutscene running. Press ? in the window for its keys.",
    .flags = FLAGS,
    .run = play,
};
