/// A dummy in one garment, solved as a stage would solve it.
#ifndef SCRIM_TEST_WEARER_H
#define SCRIM_TEST_WEARER_H

#include "dummy.h"

enum { WEARER_MAX_STRANDS = 64, WEARER_MAX_CAPSULES = 128 };

typedef struct Wearer {
    Dummy *dummy;
    const ScrimBody *body;
    const ScrimPattern *pattern;
    const ScrimGarment *garment;
    int strands, points;
    const char *fabric; ///< The pattern's, unless a test changes it.
    ScrimWind wind;
    ScrimCloth *cloth; ///< NULL until the first step.
} Wearer;

Wearer wearer_dress(DummyStyle style, const ScrimPattern *pattern);
void wearer_destroy(Wearer *wearer);
/// Cuts its garment again.
bool wearer_cut(Wearer *wearer, ScrimMeasures measures, ScrimError *error);
/// For fail_each_allocation, with a Wearer as the context.
bool wearer_cut_once(void *context, ScrimError *error);

/// The first call puts the garment on, and each later one solves a tick.
void wearer_step(Wearer *wearer);

/// From the cloth's own space to the model's, which the points below are in.
ScrimAffine wearer_place(const Wearer *wearer);
ScrimVec3 wearer_rest_point(const Wearer *wearer, int strand, int index);
ScrimVec3 wearer_moved_pin(const Wearer *wearer, int strand);
ScrimVec3 wearer_point(const Wearer *wearer, int strand, int index);
/// Writes where each vertex of the trim is, in the dummy's pose. Free it with scrim_free.
ScrimVec3 *wearer_trim(const Wearer *wearer);

/// At rest: along the links of a row, and along a strand.
float wearer_width(const Wearer *wearer, int index);
float wearer_length(const Wearer *wearer, int strand);

#endif
