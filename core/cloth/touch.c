// Hands the kernels the contacts that are found one point at a time.
#include "state.h"

#include <string.h>

bool scrim_cloth_reserve_touches(ScrimCloth *cloth) {
    Layout *layout = &cloth->layout;
    size_t lanes = (size_t)layout->bundle_count * layout->row_count * cloth->kernels->lane_count;
    if (layout->linked && !layout->link_touches &&
        !(layout->link_touches = scrim_allocate(lanes * TOUCHES_PER_LINK, sizeof(Touch)))) {
        return false;
    }
    return layout->touches ||
           (layout->touches = scrim_allocate(lanes * TOUCHES_PER_POINT, sizeof(Touch)));
}

static float read_field(const ScrimCloth *cloth, const float *lane, size_t offset) {
    return lane[offset / sizeof(float) * cloth->kernels->lane_count];
}

/// `lane` is in the first of a row's slots, and `used` counts those that any lane has filled.
static void fill_slot(const ScrimCloth *cloth, float *lane, int slot_count, uint8_t *used,
                      const Touch *touch) {
    float *chosen = NULL, widest = touch->gap;
    for (int slot = 0; slot < slot_count; slot++) {
        if (read_field(cloth, lane, offsetof(Touch, firmness)) == 0) {
            *used = slot < *used ? *used : (uint8_t)(slot + 1);
            chosen = lane;
            break;
        }
        if (read_field(cloth, lane, offsetof(Touch, gap)) > widest) {
            widest = read_field(cloth, lane, offsetof(Touch, gap));
            chosen = lane;
        }
        lane += sizeof(Touch) / sizeof(float) * cloth->kernels->lane_count;
    }
    if (chosen) {
        scrim_cloth_scatter(cloth, chosen, touch, sizeof *touch);
    }
}

static size_t record_of(const ScrimCloth *cloth, int strand, int row) {
    return (size_t)(strand / cloth->kernels->lane_count) * cloth->layout.row_count + row;
}

void scrim_cloth_touch(ScrimCloth *cloth, int strand, int row, Touch touch) {
    const Layout *layout = &cloth->layout;
    size_t record = record_of(cloth, strand, row);
    fill_slot(cloth,
              lane_in(cloth, layout->touches, sizeof touch, record * TOUCHES_PER_POINT, strand),
              TOUCHES_PER_POINT, &layout->rows[record].touch_count, &touch);
}

void scrim_cloth_touch_link(ScrimCloth *cloth, int strand, int row, Touch touch) {
    const Layout *layout = &cloth->layout;
    size_t record = record_of(cloth, strand, row);
    fill_slot(cloth,
              lane_in(cloth, layout->link_touches, sizeof touch, record * TOUCHES_PER_LINK, strand),
              TOUCHES_PER_LINK, &layout->rows[record].link_touch_count, &touch);
}

static void clear_slots(const ScrimCloth *cloth, float *slots, size_t first, uint8_t *used) {
    if (*used > 0) {
        memset(lane_in(cloth, slots, sizeof(Touch), first, 0), 0,
               *used * sizeof(Touch) * cloth->kernels->lane_count);
        *used = 0;
    }
}

void scrim_cloth_clear_touches(ScrimCloth *cloth) {
    const Layout *layout = &cloth->layout;
    size_t count = layout->touches ? (size_t)layout->bundle_count * layout->row_count : 0;
    for (size_t record = 0; record < count; record++) {
        Row *row = &layout->rows[record];
        clear_slots(cloth, layout->touches, record * TOUCHES_PER_POINT, &row->touch_count);
        clear_slots(cloth, layout->link_touches, record * TOUCHES_PER_LINK, &row->link_touch_count);
    }
}

ScrimDouble3 scrim_cloth_origin_after(const ScrimCloth *cloth, int substeps) {
    return cloth->is_moving ? scrim_double3_lerp(cloth->anchor.origin, cloth->next.origin,
                                                 (double)substeps / cloth->tick.substep_count)
                            : cloth->anchor.origin;
}
