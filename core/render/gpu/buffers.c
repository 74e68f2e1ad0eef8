// Buffers. They are edited through the targets for copying, which no draw reads.
#include "gpu/device.h"

#include <string.h>

static void count_upload(ScrimGpu *gpu, size_t size) {
    gpu->counts.uploads++;
    gpu->counts.uploaded_bytes += size;
}

void scrim_gpu_buffer_fill(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const void *bytes, size_t size) {
    if (!scrim_gpu_is_working(gpu)) {
        return;
    }
    scrim_gpu_flush(gpu);
    GLenum usage = buffer->name ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    if (!buffer->name) {
        glGenBuffers(1, &buffer->name);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, usage);
    buffer->size = size;
    buffer->digest = 0;
    if (bytes) {
        count_upload(gpu, size);
    }
}

void scrim_gpu_buffer_update(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const void *bytes,
                             size_t size) {
    uint64_t digest = scrim_hash_bytes(gpu->failures, bytes, size);
    if (buffer->digest != digest) {
        scrim_gpu_buffer_fill(gpu, buffer, bytes, size);
        buffer->digest = digest;
    }
}

static void copy_buffer(ScrimGpuBuffer from, ScrimGpuBuffer to, size_t size) {
    if (size > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, from.name);
        glBindBuffer(GL_COPY_WRITE_BUFFER, to.name);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)size);
    }
}

// A driver may choose a buffer's memory by the target through which it is given a size.
static void make_storage(ScrimGpu *gpu, ScrimGpuBuffer *buffer, size_t size, bool has_indices) {
    if (!buffer->name) {
        glGenBuffers(1, &buffer->name);
    }
    if (has_indices) {
        scrim_gpu_bind_indices(gpu, buffer->name);
    } else {
        glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    }
    glBufferData(has_indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL,
                 GL_STATIC_DRAW);
    buffer->size = size;
}

void scrim_gpu_buffer_resize(ScrimGpu *gpu, ScrimGpuBuffer *buffer, size_t size, bool has_indices) {
    if (!scrim_gpu_is_working(gpu) || size == buffer->size) {
        return;
    }
    scrim_gpu_flush(gpu);
    size_t kept = size < buffer->size ? size : buffer->size;
    ScrimGpuBuffer saved = {0};
    make_storage(gpu, &saved, kept, false);
    copy_buffer(*buffer, saved, kept);
    make_storage(gpu, buffer, size, has_indices);
    if (!scrim_gpu_failed(gpu)) {
        copy_buffer(saved, *buffer, kept);
    }
    scrim_gpu_buffer_free(&saved);
}

static bool bind_for_copying(ScrimGpu *gpu, ScrimGpuRange range) {
    if (range.size == 0 ||
        !scrim_gpu_within(gpu, range.offset + range.size, range.buffer.size, "bytes of a buffer")) {
        return false;
    }
    scrim_gpu_flush(gpu);
    glBindBuffer(GL_COPY_WRITE_BUFFER, range.buffer.name);
    return true;
}

void scrim_gpu_buffer_write(ScrimGpu *gpu, ScrimGpuRange range, const void *bytes) {
    if (bind_for_copying(gpu, range)) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)range.offset, (GLsizeiptr)range.size,
                        bytes);
        count_upload(gpu, range.size);
    }
}

void scrim_gpu_buffer_read(ScrimGpu *gpu, ScrimGpuRange range, void *bytes) {
    if (!bind_for_copying(gpu, range)) {
        return;
    }
    const void *mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)range.offset,
                                          (GLsizeiptr)range.size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(bytes, mapped, range.size);
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    }
}

void scrim_gpu_buffer_free(ScrimGpuBuffer *buffer) {
    if (buffer->name) {
        scrim_gpu_forget_buffer(scrim_gpu_current(), buffer->name);
        glDeleteBuffers(1, &buffer->name);
    }
    *buffer = (ScrimGpuBuffer){0};
}
