// Draws and dispatches. A draw of geometry waits until something changes, so that a run of them
// becomes one call.
#include "gpu/device.h"

#include <string.h>

// GL takes an offset into a bound buffer as a pointer.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static const void *first_index(ScrimGpuCommand command) {
    return as_pointer(command.first_index * sizeof(uint32_t));
}

// Each picture uses the buffer from its start, so one with the last one's draws uploads none.
static size_t store_commands(ScrimGpu *gpu, int count) {
    ScrimGpuBatch *batch = &gpu->batch;
    int first = batch->next + count <= SCRIM_GPU_KEPT_DRAWS ? batch->next : 0;
    size_t offset = first * sizeof(ScrimGpuCommand), size = count * sizeof(ScrimGpuCommand);
    batch->next = first + count;
    scrim_gpu_buffer_resize(gpu, &batch->buffer, sizeof batch->kept, false);
    if (memcmp(batch->kept + first, batch->waiting, size) != 0) {
        memcpy(batch->kept + first, batch->waiting, size);
        scrim_gpu_buffer_write(gpu, (ScrimGpuRange){batch->buffer, offset, size}, batch->waiting);
    }
    scrim_gpu_bind_commands(gpu, batch->buffer.name);
    return offset;
}

void scrim_gpu_flush(ScrimGpu *gpu) {
    int count = gpu->batch.count;
    gpu->batch.count = 0;
    if (count == 0 || !scrim_gpu_is_working(gpu)) {
        return;
    }
    gpu->counts.calls++;
    if (count == 1) {
        ScrimGpuCommand only = gpu->batch.waiting[0];
        gpu->draw_from(GL_TRIANGLES, (GLsizei)only.index_count, GL_UNSIGNED_INT, first_index(only),
                       (GLsizei)only.instance_count, only.first_vertex, only.first_instance);
        return;
    }
    size_t offset = store_commands(gpu, count);
    if (scrim_gpu_is_working(gpu)) {
        gpu->draw_many(GL_TRIANGLES, GL_UNSIGNED_INT, as_pointer(offset), count, 0);
    }
}

void scrim_gpu_allow_multi_draw(ScrimGpu *gpu, bool is_allowed) {
    scrim_gpu_flush(gpu);
    gpu->batch.is_allowed = is_allowed && gpu->abilities.multi_draw;
}

// Each stream is bound this many vertices or instances past the start of its range.
static void bind_geometry(ScrimGpu *gpu, const ScrimGpuGeometry *geometry, int vertices,
                          int instances) {
    const ScrimGpuLayout *layout = gpu->state.pipeline.layout;
    for (int stream = 0; stream < SCRIM_GPU_STREAMS; stream++) {
        const ScrimGpuRange *range = &geometry->streams[stream];
        size_t stride = layout->strides[stream];
        if (stride > 0) {
            size_t skipped = stride * (layout->per_instance[stream] ? instances : vertices);
            scrim_gpu_bind_stream(
                gpu, stream,
                (ScrimGpuBinding){range->buffer.name, range->offset + skipped, stride});
        }
    }
    scrim_gpu_bind_indices(gpu, geometry->indices.name);
}

static ScrimGpuCommand make_command(const ScrimGpuGeometry *geometry) {
    uint32_t all = (uint32_t)(geometry->indices.size / sizeof(uint32_t));
    return (ScrimGpuCommand){
        .index_count = geometry->index_count ? (uint32_t)geometry->index_count : all,
        .instance_count = geometry->instance_count ? geometry->instance_count : 1,
        .first_index = geometry->first_index,
        .first_vertex = geometry->first_vertex,
        .first_instance = geometry->first_instance};
}

void scrim_gpu_draw(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                    const ScrimGpuGeometry *geometry) {
    if (!geometry) {
        scrim_gpu_draw_vertices(gpu, pipeline, 3);
        return;
    }
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    ScrimGpuBatch *batch = &gpu->batch;
    ScrimGpuCommand command = make_command(geometry);
    scrim_gpu_use_pipeline(gpu, pipeline);
    if (!batch->is_allowed) {
        bind_geometry(gpu, geometry, geometry->first_vertex, geometry->first_instance);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)command.index_count, GL_UNSIGNED_INT,
                                first_index(command), (GLsizei)command.instance_count);
        gpu->counts.calls++;
        return;
    }
    bind_geometry(gpu, geometry, 0, 0);
    batch->waiting[batch->count++] = command;
    if (batch->count == SCRIM_GPU_BATCH_DRAWS) {
        scrim_gpu_flush(gpu);
    }
}

void scrim_gpu_draw_indirect(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                             const ScrimGpuGeometry *geometry, ScrimGpuRange commands) {
    if (!scrim_gpu_is_working(gpu) || commands.size == 0) {
        return;
    }
    scrim_gpu_flush(gpu);
    scrim_gpu_use_pipeline(gpu, pipeline);
    bind_geometry(gpu, geometry, geometry->first_vertex, geometry->first_instance);
    scrim_gpu_bind_commands(gpu, commands.buffer.name);
    if (gpu->batch.is_allowed) {
        gpu->draw_many(GL_TRIANGLES, GL_UNSIGNED_INT, as_pointer(commands.offset),
                       (GLsizei)(commands.size / sizeof(ScrimGpuCommand)), 0);
        gpu->counts.calls++;
        return;
    }
    for (size_t done = 0; done < commands.size; done += sizeof(ScrimGpuCommand)) {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, as_pointer(commands.offset + done));
        gpu->counts.calls++;
    }
}

void scrim_gpu_draw_vertices(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline, int count) {
    if (scrim_gpu_is_working(gpu)) {
        scrim_gpu_flush(gpu);
        scrim_gpu_use_pipeline(gpu, pipeline);
        glDrawArrays(GL_TRIANGLES, 0, count);
        gpu->counts.calls++;
    }
}

void scrim_gpu_dispatch(ScrimGpu *gpu, ScrimGpuProgram program, int groups) {
    if (scrim_gpu_within(gpu, groups, SCRIM_GPU_MAX_GROUPS, "groups in a dispatch")) {
        scrim_gpu_flush(gpu);
        scrim_gpu_use_program(gpu, program);
        glDispatchCompute(groups, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                        GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                        GL_UNIFORM_BARRIER_BIT);
    }
}
