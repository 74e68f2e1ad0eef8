// A cloth's memory.
#include "layers/layers.h"

#include <string.h>

static const Kernels *const KERNELS[SCRIM_ISA_COUNT] = {
    [SCRIM_ISA_SCALAR] = &scrim_cloth_kernels_scalar,
#ifdef __x86_64__
    [SCRIM_ISA_AVX2] = &scrim_cloth_kernels_avx2,
#endif
};

static int least_of(int a, int b) {
    return a < b ? a : b;
}

static bool copy_shape(ScrimCloth *cloth, const ScrimClothShape *shape) {
    cloth->layout.strand_count = shape->strand_count;
    cloth->layout.linked = shape->links != SCRIM_LINKS_NONE && shape->strand_count > 1;
    // A ring of two would link the same points twice.
    cloth->links = shape->strand_count > 2 ? shape->links : SCRIM_LINKS_SHEET;
    cloth->normal = shape->normal;
    cloth->strands = scrim_allocate(shape->strand_count, sizeof(Strand));
    cloth->slots = scrim_allocate(shape->strand_count, sizeof(int));
    if (!cloth->strands || !cloth->slots) {
        return false;
    }
    for (int number = 0; number < shape->strand_count; number++) {
        int count = shape->point_counts[number];
        cloth->strands[number] =
            (Strand){.first = cloth->point_count, .count = count, .number = number};
        cloth->point_count += count;
    }
    cloth->rest_points = scrim_allocate(cloth->point_count, sizeof(ScrimVec3));
    cloth->rest_rotations = scrim_allocate(cloth->point_count, sizeof(ScrimQuat));
    cloth->torn = scrim_allocate(cloth->point_count, sizeof *cloth->torn);
    cloth->pieces = scrim_allocate(cloth->point_count, sizeof *cloth->pieces);
    if (!cloth->rest_points || !cloth->rest_rotations || !cloth->torn || !cloth->pieces) {
        return false;
    }
    memcpy(cloth->rest_points, shape->points, cloth->point_count * sizeof(ScrimVec3));
    return true;
}

static bool make_bundles(ScrimCloth *cloth) {
    Layout *layout = &cloth->layout;
    int lanes = cloth->kernels->lane_count;
    layout->bundle_count = (layout->strand_count + lanes - 1) / lanes;
    layout->bundle_rows = scrim_allocate(layout->bundle_count, sizeof(int));
    for (int strand = 0; layout->bundle_rows && strand < layout->strand_count; strand++) {
        int count = cloth->strands[strand].count, *rows = &layout->bundle_rows[strand / lanes];
        *rows = count > *rows ? count : *rows;
        layout->row_count = count > layout->row_count ? count : layout->row_count;
    }
    return layout->bundle_rows != NULL;
}

static bool make_lanes(ScrimCloth *cloth) {
    Layout *layout = &cloth->layout;
    int lanes = cloth->kernels->lane_count;
    size_t rows = (size_t)layout->bundle_count * layout->row_count;
    layout->points = scrim_allocate(rows * lanes, sizeof(Point));
    layout->pins = scrim_allocate((size_t)layout->bundle_count * lanes, sizeof(Pin));
    layout->rows = scrim_allocate(rows, sizeof(Row));
    layout->traits = scrim_allocate(rows * lanes, sizeof(Traits));
    cloth->spare_makeups = scrim_allocate(rows * lanes, sizeof(Makeup));
    layout->scratch_size = cloth->kernels->scratch_size(layout);
    if (!layout->points || !layout->pins || !layout->rows || !layout->traits ||
        !cloth->spare_makeups) {
        return false;
    }
    // Lanes that hold no point are solved all the same, and need a rotation to stay finite.
    for (int strand = 0; strand < layout->bundle_count * lanes; strand++) {
        Pin pin = {.from.rotation = SCRIM_QUAT_IDENTITY, .to.rotation = SCRIM_QUAT_IDENTITY};
        scrim_cloth_scatter(cloth, lane_in(cloth, layout->pins, sizeof pin, strand / lanes, strand),
                            &pin, sizeof pin);
        for (int row = 0; row < layout->row_count; row++) {
            scrim_cloth_set_motion(cloth, strand, row, (Motion){.rotation = SCRIM_QUAT_IDENTITY});
        }
    }
    return true;
}

ScrimCloth *scrim_cloth_create(const ScrimClothShape *shape, ScrimError *error) {
    ScrimIsa isa;
    if (!scrim_cloth_check_shape(shape, error) || !scrim_isa_choose(&isa, error)) {
        return NULL;
    }
    ScrimCloth *cloth = scrim_allocate(1, sizeof *cloth);
    if (cloth) {
        cloth->kernels = KERNELS[isa];
    }
    if (!cloth || !copy_shape(cloth, shape) || !scrim_cloth_arrange(cloth, shape) ||
        !make_bundles(cloth) || !make_lanes(cloth)) {
        scrim_cloth_destroy(cloth);
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    return cloth;
}

ScrimIsa scrim_cloth_isa(const ScrimCloth *cloth) {
    return cloth->kernels->isa;
}

void scrim_cloth_destroy(ScrimCloth *cloth) {
    if (!cloth) {
        return;
    }
    scrim_cloth_free_surfaces(cloth->surfaces);
    scrim_layers_destroy(cloth->layer);
    scrim_cloth_free_air(cloth);
    const Layout *layout = &cloth->layout;
    void *blocks[] = {layout->bundle_rows,
                      layout->points,
                      layout->pins,
                      layout->rows,
                      layout->traits,
                      layout->tips,
                      layout->stems,
                      cloth->spare_makeups,
                      layout->near,
                      layout->pin_depths,
                      layout->touches,
                      layout->link_touches,
                      layout->scratch,
                      cloth->strands,
                      cloth->slots,
                      cloth->tracks.items,
                      cloth->rest_points,
                      cloth->rest_rotations,
                      cloth->colliders.items,
                      cloth->solids.items,
                      cloth->passages.items,
                      cloth->torn,
                      layout->braces,
                      cloth->pieces,
                      layout->guides,
                      layout->grips,
                      cloth->goals.guide.items,
                      cloth->goals.grips.items,
                      cloth->goals.next_grips.items,
                      cloth->goals.reachable.items,
                      cloth};
    for (int index = 0; index < SCRIM_COUNT(blocks); index++) {
        scrim_free(blocks[index]);
    }
}

static bool reserve_near_lists(ScrimCloth *cloth, int solid_count) {
    Layout *layout = &cloth->layout;
    if (layout->near && solid_count <= layout->solid_capacity) {
        return true;
    }
    size_t entries = (size_t)layout->bundle_count * 2 * solid_count;
    Near *near = scrim_allocate(entries * layout->row_count, sizeof(Near));
    float *depths = scrim_allocate(entries * cloth->kernels->lane_count, sizeof(float));
    bool has_both = near && depths;
    scrim_free(has_both ? layout->near : near);
    scrim_free(has_both ? layout->pin_depths : depths);
    if (has_both) {
        layout->near = near;
        layout->pin_depths = depths;
        layout->solid_capacity = solid_count;
    }
    return has_both;
}

bool scrim_cloth_reserve_rows(const ScrimCloth *cloth, float **records, size_t size) {
    const Layout *layout = &cloth->layout;
    size_t count = (size_t)layout->bundle_count * layout->row_count * cloth->kernels->lane_count;
    return *records || (*records = scrim_allocate(count, size));
}

static bool reserve_scratch(ScrimCloth *cloth, int task_count) {
    if (task_count <= cloth->task_capacity) {
        return true;
    }
    char *scratch = scrim_allocate(task_count, cloth->layout.scratch_size);
    if (scratch) {
        scrim_free(cloth->layout.scratch);
        cloth->layout.scratch = scratch;
        cloth->task_capacity = task_count;
    }
    return scratch != NULL;
}

bool scrim_cloth_reserve(ScrimCloth *cloth, const ScrimClothInput *input, int thread_count) {
    int solid_count = least_of(input->collider_count, SCRIM_CLOTH_MAX_NEAR_COLLIDERS);
    // One set for each end of each substep, and one for the sweep of the whole tick.
    int solid_sets = SCRIM_CLOTH_MAX_SUBSTEPS + 2;
    // A branch and its stem are solved together, wherever their lanes are.
    int task_count = cloth->layout.stems ? 1 : least_of(thread_count, cloth->layout.bundle_count);
    return (cloth->started || reserve_scratch(cloth, task_count)) &&
           reserve_near_lists(cloth, solid_count) && scrim_cloth_reserve_leads(cloth, input) &&
           (!input->torn || !cloth->layout.linked ||
            scrim_cloth_reserve_rows(cloth, &cloth->layout.braces, sizeof(Braces))) &&
           SCRIM_RESERVE(cloth->solids, solid_count * solid_sets + 1) &&
           SCRIM_RESERVE(cloth->passages, solid_count) &&
           SCRIM_RESERVE(cloth->colliders, input->collider_count) &&
           scrim_cloth_reserve_air(cloth, input->wind_count);
}
