// The `tear` of a `param_edit`. It is noted with the part as the clip starts, since it outlasts the
// cue.
#include "hold_clips.h"

typedef struct TearValues {
    int row;
    const ScrimData *strands;
} TearValues;

static const ScrimProperty TEAR[] = {
    SCRIM_PROPERTY(TearValues, row, INTEGER, "All past this point of a strand is let go.", .low = 1,
                   .high = SCRIM_CLOTH_MAX_STRAND_POINTS - 1, .required = true),
    SCRIM_PROPERTY(TearValues, strands, DATA, "The strands that tear.", .unset = "all"),
    {0},
};

static bool is_strand(const ScrimData *data) {
    double number = data->numbers[0];
    return data->type == SCRIM_DATA_NUMBER && number >= 1 && number <= SCRIM_CLOTH_MAX_STRANDS &&
           number == floor(number);
}

static bool check_strands(const ScrimData *strands, ScrimError *error) {
    const ScrimData *fault =
        scrim_data_is_list(strands, -1) && strands->item_count ? NULL : strands;
    for (int index = 0; !fault && index < strands->item_count; index++) {
        fault = is_strand(&strands->items[index]) ? NULL : &strands->items[index];
    }
    if (fault) {
        scrim_data_mismatch(fault, "a list of one or more whole numbers, from 1", error);
        scrim_error_prefix(error, "strands ");
    }
    return !fault;
}

bool scrim_tear_check(const ScrimData *tear, ScrimError *error) {
    if (tear->type != SCRIM_DATA_TABLE || tear->item_count > 0) {
        scrim_data_mismatch(tear, "{ row = n }, or { row = n, strands = { ... } }", error);
        scrim_error_prefix(error, "tear ");
        return false;
    }
    ScrimArena scratch = {0};
    TearValues values;
    bool fits = scrim_settings_fill(tear, TEAR, NULL, &scratch, &values, error) &&
                (!values.strands || check_strands(values.strands, error));
    scrim_arena_free(&scratch);
    if (!fits) {
        scrim_error_prefix(error, "in tear, ");
    }
    return fits;
}

static bool is_listed(const ScrimData *strands, int strand) {
    for (int index = 0; strands && index < strands->item_count; index++) {
        if (strands->items[index].numbers[0] == strand + 1) {
            return true;
        }
    }
    return !strands;
}

static bool tear_part(ScrimStage *stage, const Cut *cut, TearValues tear, ScrimError *error) {
    Holds *holds = scrim_part_holds(&stage->solver, stage->solver.parts.items[cut->part]);
    const int *counts = cut->shape.point_counts;
    for (int strand = 0, first = 0; holds && strand < cut->shape.strand_count;
         first += counts[strand++]) {
        if (tear.row < counts[strand] && is_listed(tear.strands, strand) &&
            holds->torn_ticks[first + tear.row] == SCRIM_NEVER) {
            holds->torn_ticks[first + tear.row] = stage->scene.tick;
        }
    }
    return holds || SCRIM_FAIL_MEMORY(error);
}

static int longest_strand(const Cut *cut) {
    int most = 0;
    for (int strand = 0; strand < cut->shape.strand_count; strand++) {
        most = cut->shape.point_counts[strand] > most ? cut->shape.point_counts[strand] : most;
    }
    return most;
}

static bool check_listed(const Cut *cut, const char *name, TearValues tear, ScrimError *error) {
    for (int index = 0; index < tear.strands->item_count; index++) {
        int strand = (int)tear.strands->items[index].numbers[0];
        if (strand > cut->shape.strand_count) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "in tear, strands has %d, but those of \"%s\" are from 1 to %d",
                              strand, name, cut->shape.strand_count);
        }
        if (tear.row >= cut->shape.point_counts[strand - 1]) {
            return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                              "in tear, row is %d, but strand %d of \"%s\" has %d points, so it "
                              "must be from 1 to %d",
                              tear.row, strand, name, cut->shape.point_counts[strand - 1],
                              cut->shape.point_counts[strand - 1] - 1);
        }
    }
    return true;
}

bool scrim_stage_tear(ScrimStage *stage, const Cue *cue, const ScrimData *fields,
                      ScrimError *error) {
    TearValues tear = {(int)scrim_data_field(fields, "row")->numbers[0],
                       scrim_data_field(fields, "strands")};
    const Cut *own = scrim_hold_cut(&stage->scene, cue);
    const char *name = scrim_stage_name(stage, cue->target);
    if (tear.strands && !own) {
        return scrim_stage_refuse_target(stage, cue, "one part, for a tear that names strands",
                                         error);
    }
    if (tear.strands && !check_listed(own, name, tear, error)) {
        return false;
    }
    int longest = 0;
    for (int index = 0; index < stage->solver.parts.count; index++) {
        const Part *part = stage->solver.parts.items[index];
        int count = longest_strand(part->cut);
        if (scrim_hold_takes_in(&stage->scene, cue, part)) {
            longest = count > longest ? count : longest;
            if (tear.row < count && !tear_part(stage, part->cut, tear, error)) {
                return false;
            }
        }
    }
    return tear.row < longest ||
           SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                      "in tear, row is %d, but no strand of \"%s\" has more than %d points, so "
                      "nothing lies past it",
                      tear.row, name, longest);
}

const bool *scrim_part_torn(Part *part, int tick) {
    // A part that is starting would spend its warm-up in falling, so it tears on its next tick.
    int last = part->is_running ? tick : tick - 1;
    bool has_any = false;
    for (int point = 0; part->holds && point < part->cut->point_count; point++) {
        part->holds->torn[point] = part->holds->torn_ticks[point] <= last;
        has_any = has_any || part->holds->torn[point];
    }
    return has_any ? part->holds->torn : NULL;
}
