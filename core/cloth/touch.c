// Hands the kernels the contacts that are found one point at a time.
#include "state.h"

#include <string.h>

bool scrim_cloth_reserve_touches(ScrimCloth *cloth) {
    Layout *layout = &cloth->layout;
    size_t lanes = (size_t)layout->bundle_count * layout->row_count * cloth->kernels->lane_count;
    return layout->touches ||
           (layout->touches = scrim_allocate(lanes * TOUCHES_PER_POINT, sizeof(Touch)));
}

static float read_field(const ScrimCloth *cloth, const float *lane, size_t offset) {
    return lane[offset / sizeof(float) * cloth->kernels->lane_count];
}

void scrim_cloth_touch(ScrimCloth *cloth, int strand, int row, Touch touch) {
    const Layout *layout = &cloth->layout;
    size_t record = (size_t)(strand / cloth->kernels->lane_count) * layout->row_count + row;
    float *chosen = NULL, widest = touch.gap;
    for (int slot = 0; slot < TOUCHES_PER_POINT; slot++) {
        float *lane = lane_in(cloth, layout->touches, sizeof(Touch),
                              record * TOUCHES_PER_POINT + slot, strand);
        if (read_field(cloth, lane, offsetof(Touch, firmness)) == 0) {
            uint8_t *count = &layout->rows[record].touch_count;
            *count = slot < *count ? *count : (uint8_t)(slot + 1);
            chosen = lane;
            break;
        }
        if (read_field(cloth, lane, offsetof(Touch, gap)) > widest) {
            widest = read_field(cloth, lane, offsetof(Touch, gap));
            chosen = lane;
        }
    }
    if (chosen) {
        scrim_cloth_scatter(cloth, chosen, &touch, sizeof touch);
    }
}

void scrim_cloth_clear_touches(ScrimCloth *cloth) {
    const Layout *layout = &cloth->layout;
    size_t size = sizeof(Touch) * cloth->kernels->lane_count;
    for (int record = 0; layout->touches && record < layout->bundle_count * layout->row_count;
         record++) {
        memset((char *)layout->touches + (size_t)record * TOUCHES_PER_POINT * size, 0,
               layout->rows[record].touch_count * size);
        layout->rows[record].touch_count = 0;
    }
}

ScrimDouble3 scrim_cloth_origin_after(const ScrimCloth *cloth, int substeps) {
    return cloth->is_moving ? scrim_double3_lerp(cloth->anchor.origin, cloth->next.origin,
                                                 (double)substeps / cloth->tick.substep_count)
                            : cloth->anchor.origin;
}
