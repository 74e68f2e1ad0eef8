#include "studio.h"

#include <stdio.h>
#include <string.h>

static ScrimCutscene *current;
static char warned[4096];

void record(const char *name, SF_INFO format, double seconds, Signal *signal) {
    SNDFILE *file = sf_open(scratch_path(name), SFM_WRITE, &format);
    float frame[16];
    require(file && format.channels <= SCRIM_COUNT(frame));
    int count = (int)lround(seconds * format.samplerate);
    for (int index = 0; index < count; index++) {
        for (int channel = 0; channel < format.channels; channel++) {
            frame[channel] = (float)signal((double)index / format.samplerate, channel);
        }
        sf_writef_float(file, frame, 1);
    }
    require(sf_close(file) == 0);
}

SF_INFO float_wav(int rate, int channels) {
    return (SF_INFO){
        .samplerate = rate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
}

static void note_warning(void *context, const char *message) {
    (void)context;
    size_t length = strlen(warned);
    snprintf(warned + length, sizeof warned - length, "%s\n", message);
}

const char *warnings(void) {
    return warned;
}

int close_script(void **fixture) {
    (void)fixture;
    scrim_cutscene_close(current);
    current = NULL;
    warned[0] = '\0';
    return 0;
}

ScrimCutscene *try_script(const char *body, ScrimError *error) {
    char text[4096];
    int length = snprintf(
        text, sizeof text,
        "local scrim = require('scrim') local clip, keys, timeline = scrim.clip, scrim.keys, "
        "scrim.timeline return function(stage) local function play(clips, options) return "
        "stage:play(timeline(clips), options) end\n%s\nend",
        body);
    close_script(NULL);
    ScrimCutsceneOptions options = scrim_cutscene_options_default();
    options.threads = 1;
    options.viewer = true;
    options.warnings = (ScrimReporter){note_warning, NULL};
    current = scrim_cutscene_open(scratch_file("scene.lua", text, (size_t)length), &options, error);
    return current;
}

ScrimCutscene *script(const char *format, ...) {
    char body[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(body, sizeof body, format, arguments);
    va_end(arguments);
    ScrimError error;
    if (!try_script(body, &error)) {
        fail_requirement(error.message, __FILE__, __LINE__);
    }
    return current;
}

void seek(ScrimCutscene *cutscene, double seconds) {
    ScrimError error;
    require(scrim_cutscene_seek(cutscene, (int)lround(seconds * SCRIM_TICKS_PER_SECOND), &error));
}

const Pair *mix(ScrimCutscene *cutscene, double seconds) {
    static Pair pairs[4 * SECOND];
    ScrimError error;
    require(seconds * SECOND <= SCRIM_COUNT(pairs));
    if (!scrim_cutscene_mix(cutscene, 0, (int)(seconds * SECOND), &pairs->left, &error)) {
        fail_requirement(error.message, __FILE__, __LINE__);
    }
    return pairs;
}
