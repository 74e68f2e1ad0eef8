// What `actor:wear` cuts.
#include "internal.h"

#include <scrim/cast/hair.h>

const char *const SCRIM_GARMENT_NAMES[] = {"cape",     "skirt", "petticoat", "scarf",
                                           "ponytail", "hair",  "necklace",  NULL};
const ScrimPattern *const SCRIM_PATTERNS[] = {&SCRIM_CAPE,    &SCRIM_SKIRT,    &SCRIM_PETTICOAT,
                                              &SCRIM_SCARF,   &SCRIM_PONYTAIL, &SCRIM_HAIR,
                                              &SCRIM_NECKLACE};

static double or_fitted(double measure) {
    return isnan(measure) ? 0 : measure;
}

bool scrim_stage_fit_garment(ScrimStage *stage, Object *object, Cut *cut, ScrimError *error) {
    const ClothValues *values = &object->values.cloth;
    const ScrimPattern *pattern = SCRIM_PATTERNS[values->garment];
    ScrimHumanoid humanoid;
    ScrimFitting fitting = {scrim_scene_record(&stage->scene, cut->actor)->asset->model, &humanoid,
                            scrim_stage_body(stage, cut->actor, NULL, error), values->measures};
    fitting.measures.length = or_fitted(fitting.measures.length);
    fitting.measures.width = or_fitted(fitting.measures.width);
    if (!fitting.body || !scrim_stage_shape_of(stage, cut->actor, NULL, &humanoid, error) ||
        !(pattern->cut || SCRIM_FAIL(error, SCRIM_ERROR_UNSUPPORTED, "it cannot be cut")) ||
        !(cut->garment = pattern->cut(&fitting, &stage->journal.arena, error))) {
        return false;
    }
    cut->shape = cut->garment->shape;
    cut->offset = &cut->garment->offset;
    object->parent.bone = cut->garment->node;
    return true;
}
