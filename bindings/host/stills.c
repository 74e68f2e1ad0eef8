#include "cutscene.h"

void scrim_stills_free(Stills *stills) {
    for (int index = 0; index < MOST_STILLS; index++) {
        scrim_frame_free(&stills->ring[index].frame);
        scrim_free(stills->ring[index].subtitles.items);
    }
    scrim_frame_free(&stills->scratch);
}

static bool describe(ScrimCutscene *cutscene, int tick, ScrimFrame *frame, ScrimError *error) {
    return scrim_cutscene_seek(cutscene, tick, error) &&
           scrim_stage_describe(cutscene->stage, frame, error);
}

bool scrim_stills_cover(Stills *stills, ScrimCutscene *cutscene, int first, int last,
                        ScrimError *error) {
    int next = stills->first + stills->count;
    if (first < stills->first || first >= next) {
        next = first;
    }
    // What lies ahead may yet change, with an answer.
    next = next > last ? last + 1 : next;
    stills->first = first;
    stills->count = next - first;
    // A stage sees a jump by the last tick that it described, which may have been for another.
    if (next > first && next <= last && !describe(cutscene, next - 1, &stills->scratch, error)) {
        return false;
    }
    for (; next <= last; next++, stills->count++) {
        Still *still = scrim_stills_at(stills, next);
        if (!describe(cutscene, next, &still->frame, error) ||
            !scrim_stage_subtitles(cutscene->stage, &still->subtitles, error)) {
            return false;
        }
    }
    return scrim_cutscene_seek(cutscene, last, error);
}
