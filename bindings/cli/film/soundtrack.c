#include "soundtrack.h"

#include "interrupt.h"

#include <scrim/host/sound.h>

#include <sndfile.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_PAIRS = 4800 };

/// From the frame's number alone, so that nothing adds up, and ranges join without a gap.
static int64_t first_sample(const Plan *plan, int frame) {
    return llround(plan_seconds(plan, frame) * SCRIM_SAMPLE_RATE);
}

static bool fail_to_write(const Plan *plan, const char *cause, ScrimError *error) {
    return SCRIM_FAIL(error, SCRIM_ERROR_FILE, "cannot write the sound of %s: %s", plan->path,
                      cause);
}

/// Closes the file.
static bool fill(SNDFILE *file, ScrimCutscene *cutscene, const Plan *plan, ScrimError *error) {
    if (!file) {
        return fail_to_write(plan, sf_strerror(NULL), error);
    }
    // Without it, samples are scaled by one step less than they are read with.
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    float samples[2 * BLOCK_PAIRS];
    bool is_well = true;
    int64_t end = first_sample(plan, plan->last + 1);
    for (int64_t at = first_sample(plan, plan->first); is_well && at < end; at += BLOCK_PAIRS) {
        int count = end - at < BLOCK_PAIRS ? (int)(end - at) : BLOCK_PAIRS;
        is_well = scrim_cutscene_mix(cutscene, at, count, samples, error) &&
                  (sf_writef_float(file, samples, count) == count ||
                   fail_to_write(plan, sf_strerror(file), error));
    }
    int failure = sf_close(file);
    return is_well && (!failure || fail_to_write(plan, sf_error_number(failure), error));
}

static SF_INFO wav_format(void) {
    return (SF_INFO){
        .samplerate = SCRIM_SAMPLE_RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_24};
}

bool soundtrack_prepare(ScrimCutscene *cutscene, const Plan *plan, FILE **file, ScrimError *error) {
    *file = NULL;
    if (!scrim_cutscene_has_sound(cutscene, first_sample(plan, plan->last + 1))) {
        return true;
    }
    if (!(*file = tmpfile())) {
        return fail_to_write(plan, strerror(errno), error);
    }
    SF_INFO format = wav_format();
    return fill(sf_open_fd(dup(fileno(*file)), SFM_WRITE, &format, SF_TRUE), cutscene, plan,
                error) &&
           (lseek(fileno(*file), 0, SEEK_SET) == 0 || fail_to_write(plan, strerror(errno), error));
}

bool soundtrack_save(ScrimCutscene *cutscene, const Plan *plan, ScrimError *error) {
    ScrimArena arena = {0};
    SF_INFO format = wav_format();
    Litter *litter = interrupt_hold();
    const char *draft = litter->file = scrim_file_draft(plan->path, &arena, error);
    SNDFILE *file = draft ? sf_open(draft, SFM_WRITE, &format) : NULL;
    interrupt_release();
    bool is_saved = draft && fill(file, cutscene, plan, error);
    interrupt_hold()->file = NULL;
    if (is_saved) {
        is_saved = scrim_file_publish(draft, plan->path, error);
    } else if (draft) {
        unlink(draft);
    }
    interrupt_release();
    scrim_arena_free(&arena);
    return is_saved;
}
