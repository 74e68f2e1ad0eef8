#include <scrim/frame/visible_set.h>

const uint8_t *scrim_visible_clusters(const ScrimFrame *frame, ScrimDouble3 eye, float near_reach) {
    const ScrimVisibleSet *visible = frame->bake ? frame->bake->visible_set : NULL;
    if (!visible || !frame->set || frame->set->version != frame->bake->set_version ||
        frame->set->cluster_count != visible->cluster_count ||
        near_reach > SCRIM_VISIBLE_SET_MARGIN) {
        return NULL;
    }
    const double offsets[] = {eye.x - visible->corner.x, eye.y - visible->corner.y,
                              eye.z - visible->corner.z};
    size_t cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        double place = offsets[axis] / visible->cell_size;
        if (!(place >= 0 && place < visible->cells[axis])) {
            return NULL;
        }
        cell = cell * (size_t)visible->cells[axis] + (size_t)place;
    }
    return visible->bits + cell * scrim_visible_set_row_size(visible);
}
