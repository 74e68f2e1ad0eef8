/// Buffers that many meshes share, so that going from one to the next changes no binding.
#ifndef SCRIM_RENDER_SHELVES_H
#define SCRIM_RENDER_SHELVES_H

#include "gpu/gpu.h"

enum { SCRIM_SHELF_BUFFERS = 2 };

/// A run of vertices or indices.
typedef struct ScrimSpan {
    int first, count;
} ScrimSpan;

/// Buffers of equal length, in which a span has the same place. A zeroed one is empty.
typedef struct ScrimShelf {
    ScrimGpuBuffer buffers[SCRIM_SHELF_BUFFERS];
    int end;                     ///< Of the last span that is taken.
    SCRIM_ARRAY(ScrimSpan) gaps; ///< Before that, in order. No two touch.
} ScrimShelf;

typedef struct ScrimShelfKind {
    size_t strides[SCRIM_SHELF_BUFFERS]; ///< 0 for a buffer that it does not have.
    int step;                            ///< Every span starts at a multiple of this.
    bool has_indices;
} ScrimShelfKind;

/// Takes the first gap that is long enough, or else the end. The buffers grow as needed and keep
/// their names. The span may be longer than was asked for, and is empty if there is no room.
ScrimSpan scrim_shelf_take(ScrimShelf *shelf, const ScrimShelfKind *kind, ScrimGpu *gpu, int count);
void scrim_shelf_give_back(ScrimShelf *shelf, ScrimSpan span);
/// Shrinks buffers that are mostly unused.
void scrim_shelf_trim(ScrimShelf *shelf, const ScrimShelfKind *kind, ScrimGpu *gpu);
/// With a NULL device, which is about to be destroyed, it frees host memory alone.
void scrim_shelf_free(ScrimShelf *shelf, const ScrimGpu *gpu);

#endif
