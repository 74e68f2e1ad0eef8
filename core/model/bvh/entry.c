#include "readers.h"

bool scrim_bvh_load(ScrimModel *model, ScrimReporter warnings, ScrimError *error) {
    (void)warnings;
    return SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "%s: BVH is not read", model->path);
}
