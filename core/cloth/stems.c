// Which strands grow from which, and how long the trees are that they make.
#include "state.h"

/// Metres, for a strand that has no length.
static const float LEAST_HEIGHT = 1e-9f;

/// A branch's first point is really its stem's, so what grows from there grows from the stem.
static ScrimClothPlace true_stem(const ScrimClothShape *shape, int number) {
    ScrimClothPlace stem = shape->stems[number];
    while (stem.strand >= 0 && stem.index == 0 && shape->stems[stem.strand].strand >= 0) {
        stem = shape->stems[stem.strand];
    }
    return stem;
}

static void find_stems(ScrimCloth *cloth, const ScrimClothShape *shape) {
    Layout *layout = &cloth->layout;
    for (int strand = 0; strand < layout->strand_count; strand++) {
        ScrimClothPlace stem = true_stem(shape, cloth->strands[strand].number);
        layout->stems[strand] = (Stem){.strand = -1};
        if (stem.strand >= 0) {
            int slot = cloth->slots[stem.strand], generation = layout->stems[slot].generation + 1;
            layout->stems[strand] = (Stem){slot, stem.index, generation};
            cloth->strands[strand].root = cloth->strands[slot].root;
            layout->last_generation =
                generation > layout->last_generation ? generation : layout->last_generation;
        }
    }
}

bool scrim_cloth_arrange(ScrimCloth *cloth, const ScrimClothShape *shape) {
    Layout *layout = &cloth->layout;
    bool has_stems = false, has_tips = false;
    for (int number = 0; number < shape->strand_count; number++) {
        Strand *strand = &cloth->strands[number];
        strand->has_pinned_tip = shape->pinned_tips && shape->pinned_tips[number];
        strand->is_slit = shape->slits && shape->slits[number];
        strand->stiffening = shape->stiffenings ? shape->stiffenings[number] : 1;
        has_tips = has_tips || strand->has_pinned_tip;
        if (shape->stems && shape->stems[number].strand >= 0) {
            has_stems = true;
            strand->sort_key = cloth->strands[true_stem(shape, number).strand].sort_key + 1;
        }
    }
    int lanes = cloth->kernels->lane_count;
    size_t lane_total = (size_t)(shape->strand_count + lanes - 1) / lanes * lanes;
    layout->stems = has_stems ? scrim_allocate(shape->strand_count, sizeof(Stem)) : NULL;
    layout->tips = has_tips ? scrim_allocate(lane_total, sizeof(Tip)) : NULL;
    if ((has_stems && !layout->stems) || (has_tips && !layout->tips)) {
        return false;
    }
    if (!layout->linked) {
        scrim_cloth_order_strands(cloth);
    }
    for (int strand = 0; strand < shape->strand_count; strand++) {
        cloth->slots[cloth->strands[strand].number] = cloth->strands[strand].root = strand;
    }
    if (has_stems) {
        find_stems(cloth, shape);
    }
    return true;
}

static float distance_to(const ScrimCloth *cloth, int strand, int last_row) {
    float distance = 0;
    for (int row = 1; row <= last_row; row++) {
        distance += scrim_vec3_length(scrim_cloth_sized_segment(cloth, strand, row));
    }
    return distance;
}

float scrim_cloth_share_at(const Strand *strand, float distance) {
    return strand->first_share + (1 - strand->first_share) * (distance / strand->height);
}

void scrim_cloth_measure_strands(ScrimCloth *cloth) {
    int count = cloth->layout.strand_count;
    for (int strand = 0; strand < count; strand++) {
        Strand *record = &cloth->strands[strand];
        record->length = distance_to(cloth, strand, record->count - 1);
        record->height = record->whole_length = record->length + LEAST_HEIGHT;
    }
    for (int strand = count - 1; strand >= 0; strand--) {
        Stem stem = stem_of(cloth, strand);
        if (stem.strand >= 0) {
            Strand *branch = &cloth->strands[strand], *carrier = &cloth->strands[stem.strand];
            carrier->height = scrim_max(carrier->height,
                                        distance_to(cloth, stem.strand, stem.row) + branch->height);
            carrier->whole_length += branch->whole_length;
        }
    }
    for (int strand = 0; strand < count; strand++) {
        Stem stem = stem_of(cloth, strand);
        if (stem.strand >= 0) {
            Strand *branch = &cloth->strands[strand], *carrier = &cloth->strands[stem.strand];
            float distance = distance_to(cloth, stem.strand, stem.row);
            branch->first_arc = carrier->first_arc + distance;
            branch->first_share = scrim_cloth_share_at(carrier, distance);
        }
    }
}
