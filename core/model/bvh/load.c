// Biovision's motion capture files: a tree of joints, and then a line of numbers for each frame.
#include "reader.h"
#include "readers.h"

bool scrim_bvh_load(ScrimModel *model, ScrimReporter warnings, ScrimError *error) {
    BvhReader reader = {.model = model, .warnings = warnings, .error = error, .line = 1};
    bool loaded = bvh_open(&reader) && bvh_read_hierarchy(&reader) && bvh_read_frames(&reader);
    scrim_arena_free(&reader.scratch);
    return loaded;
}
