/// A quick look around a cell of the octree: where its probe can go, and what is near it.
#ifndef SCRIM_BAKE_PROBES_SURVEY_H
#define SCRIM_BAKE_PROBES_SURVEY_H

#include <scrim/bake/tracer.h>
#include <scrim/frame/probes.h>

/// Metres above a floor that an actor fills.
#define SCRIM_HEADROOM 2.2f

typedef struct ScrimCellSurvey {
    ScrimVec3 position;
    bool has_room;    ///< That position is outside every solid.
    bool is_near;     ///< A surface is in the cell, or just beside it.
    bool is_standing; ///< An actor on a floor could reach into it.
    bool is_plain;    ///< All that is around lies in one plane, or is the inside of a solid.
} ScrimCellSurvey;

ScrimCellSurvey scrim_cell_survey(const ScrimTracer *tracer, const ScrimProbeCell *cell);

#endif
