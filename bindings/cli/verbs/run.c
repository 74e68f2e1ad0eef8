#include "command.h"
#include "console.h"

/// Prints those from `first` on, and gives the number there are.
static int print_events(const ScrimCutscene *cutscene, int first) {
    int count = scrim_cutscene_event_count(cutscene);
    for (int index = first; index < count; index++) {
        ScrimCutsceneEvent event = scrim_cutscene_event(cutscene, index);
        printf("%8.3f  ", (double)event.tick / SCRIM_TICKS_PER_SECOND);
        console_print_name(event.name);
        printf("%s%s\n", event.data ? "  " : "", event.data ? event.data : "");
    }
    return count;
}

static bool play_to_the_end(ScrimCutscene *cutscene, ScrimError *error) {
    int printed = print_events(cutscene, 0);
    for (bool ended = false; !ended;) {
        bool advanced = scrim_cutscene_advance(cutscene, &ended, error);
        printed = print_events(cutscene, printed);
        if (!advanced) {
            return false;
        }
    }
    char digits[17];
    if (!scrim_cutscene_hash(cutscene, digits, error)) {
        return false;
    }
    puts(digits);
    return true;
}

static Status run(const Arguments *arguments, ScrimError *error) {
    ScrimCutsceneOptions options = arguments->cutscene;
    options.history = false;
    ScrimCutscene *cutscene = scrim_cutscene_open(arguments->operands.items[0], &options, error);
    if (!cutscene) {
        return STATUS_FAILURE;
    }
    bool played = play_to_the_end(cutscene, error);
    scrim_cutscene_close(cutscene);
    return played ? STATUS_SUCCESS : STATUS_FAILURE;
}

const Verb RUN_VERB = {
    .name = "run",
    .operand = "SCRIPT",
    .summary = "play a cutscene unseen, and print its events and its hash",
    .details = "Plays a cutscene to its end, as fast as it can and without graphics. It prints\n"
               "each event with its time in seconds. The last line is the last tick's hash,\n"
               "which changes if any object or point of cloth ends up elsewhere.",
    .flags = (const Flag[]){{0}},
    .run = run,
};
