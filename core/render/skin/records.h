/// Lists for vertex shaders, which OpenGL ES 3.1 lets read textures but no storage.
#ifndef SCRIM_RENDER_SKIN_RECORDS_H
#define SCRIM_RENDER_SKIN_RECORDS_H

#include "gpu/gpu.h"

/// Lays out this many bytes of ScrimVec4s for `fetch_record` in records.glsl.
void scrim_records_fill(ScrimGpu *gpu, ScrimGpuTexture *texture, const void *records, size_t size);

#endif
