/// The graphics device, as buffers, textures, pipelines and passes. Only this folder calls GL.
///
/// Work lies between scrim_gpu_begin and scrim_gpu_end. The first failure is kept, later commands
/// do nothing, and scrim_gpu_end reports it, so callers need not check each one.
///
/// The device knows what is bound, and drops a binding that would change nothing. Draws with
/// nothing changed between them go to the driver as one call, where it can take that.
#ifndef SCRIM_RENDER_GPU_H
#define SCRIM_RENDER_GPU_H

#include <scrim/base.h>

/// The least that OpenGL ES 3.1 promises. Going past one fails even where the driver allows more,
/// so that what works on one machine works on all.
enum {
    SCRIM_GPU_MAX_ATTRIBUTES = 16,
    SCRIM_GPU_MAX_TEXTURES = 16,       ///< That one shader reads.
    SCRIM_GPU_MAX_UNIFORM_BLOCKS = 12, ///< The same.
    SCRIM_GPU_TEXTURE_SLOTS = 47,      ///< One more is kept for uploads.
    SCRIM_GPU_UNIFORM_SLOTS = 36,
    SCRIM_GPU_MAX_UNIFORM_BYTES = 16384,
    SCRIM_GPU_MAX_STORAGE_BLOCKS = 4,
    SCRIM_GPU_MAX_STORAGE_BYTES = 1 << 27,
    SCRIM_GPU_MAX_GROUP_SIZE = 128,
    SCRIM_GPU_MAX_GROUPS = 65535,
    SCRIM_GPU_MAX_LAYERS = 256,
    SCRIM_GPU_OFFSET_ALIGNMENT = 256, ///< Of a range of uniforms or storage.
};

enum { SCRIM_GPU_STREAMS = 6, SCRIM_GPU_MORE_COLORS = 3 };

typedef struct ScrimGpu ScrimGpu;

/// What differs between drivers, and is made use of where it is there.
typedef struct ScrimGpuAbilities {
    int texture_side; ///< At least 2048.
    bool multi_draw;  ///< One call takes many commands, and they may have a first instance.
    char description[256];
} ScrimGpuAbilities;

/// Makes a headless context, of the kind that the environment variable SCRIM_GL names.
ScrimGpu *scrim_gpu_create(ScrimError *error);
/// Uses the window's context that is current on this thread.
ScrimGpu *scrim_gpu_borrow(ScrimError *error);
/// What was made on it goes with its context, which for a borrowed one is its owner's to end.
void scrim_gpu_destroy(ScrimGpu *gpu);
const ScrimGpuAbilities *scrim_gpu_abilities(const ScrimGpu *gpu);

/// Takes the device for this thread.
bool scrim_gpu_begin(ScrimGpu *gpu, ScrimError *error);
/// Whether a command has failed since scrim_gpu_begin.
bool scrim_gpu_failed(ScrimGpu *gpu);
/// Fails the device for lack of the host's memory, so that a pass need return nothing.
void scrim_gpu_fail_memory(ScrimGpu *gpu);
/// Waits until all commands so far are done.
void scrim_gpu_finish(ScrimGpu *gpu);
/// Gives the thread back the context that it had, and reports the first failure.
bool scrim_gpu_end(ScrimGpu *gpu, ScrimError *error);

/// What has reached the driver since scrim_gpu_begin.
typedef struct ScrimGpuCounts {
    int calls;    ///< That draw. One may hold many draws.
    int bindings; ///< Of programs, buffers, textures and samplers, for draws and dispatches.
    int uploads;  ///< To buffers.
    size_t uploaded_bytes;
} ScrimGpuCounts;

ScrimGpuCounts scrim_gpu_counts(ScrimGpu *gpu);
/// Turned off, every draw is a call of its own, as on a driver without `multi_draw`.
void scrim_gpu_allow_multi_draw(ScrimGpu *gpu, bool is_allowed);

// Buffers and textures. A zeroed one is empty.

typedef struct ScrimGpuBuffer {
    unsigned name;
    size_t size;
    uint64_t digest; ///< Of what scrim_gpu_buffer_update gave it.
} ScrimGpuBuffer;

typedef struct ScrimGpuRange {
    ScrimGpuBuffer buffer;
    size_t offset, size;
} ScrimGpuRange;

static inline ScrimGpuRange scrim_gpu_whole(ScrimGpuBuffer buffer) {
    return (ScrimGpuRange){buffer, 0, buffer.size};
}

/// The first offset from here at which a range may start.
static inline size_t scrim_gpu_align(size_t offset) {
    return (offset + SCRIM_GPU_OFFSET_ALIGNMENT - 1) & ~(size_t)(SCRIM_GPU_OFFSET_ALIGNMENT - 1);
}

/// Replaces its size and contents; earlier commands still see the old ones. `bytes` may be NULL.
void scrim_gpu_buffer_fill(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const void *bytes, size_t size);
/// The same, unless these are the bytes that this function last gave it. Nothing else may write it.
void scrim_gpu_buffer_update(ScrimGpu *gpu, ScrimGpuBuffer *buffer, const void *bytes, size_t size);
/// Changes its size, and keeps its name and as much of its contents as fits. An empty one is made,
/// for indices if `has_indices`.
void scrim_gpu_buffer_resize(ScrimGpu *gpu, ScrimGpuBuffer *buffer, size_t size, bool has_indices);
/// Sets a part of a buffer that has its size already. Earlier commands still see the old contents.
void scrim_gpu_buffer_write(ScrimGpu *gpu, ScrimGpuRange range, const void *bytes);
/// Waits for all that writes it, and copies it out.
void scrim_gpu_buffer_read(ScrimGpu *gpu, ScrimGpuRange range, void *bytes);
void scrim_gpu_buffer_free(ScrimGpuBuffer *buffer);

typedef enum ScrimGpuFormat {
    SCRIM_GPU_RGBA8,
    SCRIM_GPU_SRGBA8,
    SCRIM_GPU_RGBA16F, ///< Filled from floats, as all that end in F are.
    SCRIM_GPU_RGBA32F, ///< Formats of 32 bits can be neither filtered nor blended.
    SCRIM_GPU_R8,
    SCRIM_GPU_R16F,
    SCRIM_GPU_RG16F,
    SCRIM_GPU_R32F,
    SCRIM_GPU_DEPTH,
} ScrimGpuFormat;

typedef struct ScrimGpuShape {
    ScrimGpuFormat format;
    int width, height;
    int layers; ///< 0 unless it is an array.
    bool mipmaps;
} ScrimGpuShape;

typedef struct ScrimGpuTexture {
    unsigned name;
    ScrimGpuShape shape;
} ScrimGpuTexture;

/// Gives it this shape. One that has it already is left as it is.
void scrim_gpu_texture_shape(ScrimGpu *gpu, ScrimGpuTexture *texture, ScrimGpuShape shape);
/// Shapes it and sets all of its pixels, layers and mipmaps included.
void scrim_gpu_texture_fill(ScrimGpu *gpu, ScrimGpuTexture *texture, ScrimGpuShape shape,
                            const void *pixels);
/// Sets the first rows of the first layer of a texture that has layers.
void scrim_gpu_texture_fill_rows(ScrimGpu *gpu, ScrimGpuTexture *texture, int count,
                                 const void *pixels);
/// Lets shaders read only these mipmaps, the first as level 0, so that a pass may draw to another.
void scrim_gpu_texture_levels(ScrimGpu *gpu, const ScrimGpuTexture *texture, int first, int last);
/// Waits for an RGBA8 or RGBA32F texture to be drawn, and copies it out.
void scrim_gpu_texture_read(ScrimGpu *gpu, const ScrimGpuTexture *texture, void *pixels);
/// Makes `copy` the same as a texture with no layers. It ends the pass.
void scrim_gpu_texture_copy(ScrimGpu *gpu, const ScrimGpuTexture *texture, ScrimGpuTexture *copy);
void scrim_gpu_texture_free(ScrimGpuTexture *texture);

typedef enum ScrimGpuWrap { SCRIM_GPU_CLAMP, SCRIM_GPU_REPEAT, SCRIM_GPU_MIRROR } ScrimGpuWrap;

typedef enum ScrimGpuFilter {
    SCRIM_GPU_NEAREST,
    SCRIM_GPU_LINEAR,
    SCRIM_GPU_MIPMAPS,
    SCRIM_GPU_MIPMAPS_BLOCKY, ///< Nearest when magnified.
    SCRIM_GPU_EACH_LEVEL,     ///< Unfiltered, for a shader that fetches from the mipmaps itself.
    SCRIM_GPU_COMPARED, ///< For a shadow sampler: the share of four depths that are no nearer.
} ScrimGpuFilter;

typedef struct ScrimGpuSampler {
    ScrimGpuFilter filter;
    ScrimGpuWrap wrap_u, wrap_v;
} ScrimGpuSampler;

// Pipelines.

/// The text of each stage. A program has the first two stages, or the third.
typedef struct ScrimGpuSources {
    const char *vertex, *fragment, *compute;
    const char *legend; ///< Says, for an error, which file each number of a `#line` stands for.
} ScrimGpuSources;

/// Zero if it could not be made.
typedef struct ScrimGpuProgram {
    unsigned name;
} ScrimGpuProgram;

ScrimGpuProgram scrim_gpu_program_create(ScrimGpu *gpu, const ScrimGpuSources *sources);

/// Attributes are floats. An attribute's index is its location in the shader.
typedef struct ScrimGpuLayout {
    int strides[SCRIM_GPU_STREAMS];
    bool per_instance[SCRIM_GPU_STREAMS]; ///< It steps once for each instance, not each vertex.
    struct {
        int stream, offset, floats;
    } attributes[SCRIM_GPU_MAX_ATTRIBUTES];
} ScrimGpuLayout;

typedef enum ScrimGpuFaces { SCRIM_GPU_BOTH, SCRIM_GPU_FRONT, SCRIM_GPU_BACK } ScrimGpuFaces;

typedef enum ScrimGpuBlend {
    SCRIM_GPU_REPLACE,
    SCRIM_GPU_OVER, ///< Of colours already multiplied by alpha.
    SCRIM_GPU_ADD,
    SCRIM_GPU_MULTIPLY,
    SCRIM_GPU_NO_COLOR,
} ScrimGpuBlend;

/// What is kept, where a pass has a depth target.
typedef enum ScrimGpuDepthTest {
    SCRIM_GPU_NO_FARTHER,
    SCRIM_GPU_AS_NEAR,
    SCRIM_GPU_FARTHER,
    SCRIM_GPU_ANY_DEPTH,
} ScrimGpuDepthTest;

typedef struct ScrimGpuPipeline {
    ScrimGpuProgram program;
    const ScrimGpuLayout *layout; ///< Must last as long as the device. NULL for no attributes.
    ScrimGpuFaces faces;          ///< Those that are drawn.
    bool clockwise;               ///< Which way a front face winds.
    bool writes_depth;
    ScrimGpuDepthTest depth_test;
    ScrimGpuBlend blend;
} ScrimGpuPipeline;

// Passes and their commands.

/// Pixels from the bottom left.
typedef struct ScrimGpuArea {
    int x, y, width, height;
} ScrimGpuArea;

typedef struct ScrimGpuPass {
    const ScrimGpuTexture *color, *depth;                      ///< Either may be NULL.
    const ScrimGpuTexture *more_colors[SCRIM_GPU_MORE_COLORS]; ///< A shader's later outputs.
    int layer, level;  ///< Of every target. The level is a mipmap's.
    ScrimGpuArea area; ///< All that is cleared and drawn to, or empty for the whole target.
    bool clears_color, clears_depth; ///< To `clear`, and to the farthest depth.
    ScrimVec4 clear;                 ///< For `color`. The other colours are cleared to zero.
} ScrimGpuPass;

/// Later draws go to these targets. It unbinds all textures, so a pass reads only what it binds.
void scrim_gpu_pass(ScrimGpu *gpu, const ScrimGpuPass *pass);

/// Later draws go to a borrowed context's window, which is cleared to this colour.
void scrim_gpu_window_pass(ScrimGpu *gpu, ScrimVec3 color);
/// Confines them to a box, in pixels from the bottom left.
void scrim_gpu_viewport(int x, int y, int width, int height);

void scrim_gpu_bind_texture(ScrimGpu *gpu, int slot, const ScrimGpuTexture *texture,
                            ScrimGpuSampler sampler);
void scrim_gpu_bind_uniforms(ScrimGpu *gpu, int slot, ScrimGpuRange range);
void scrim_gpu_bind_storage(ScrimGpu *gpu, int slot, ScrimGpuRange range);

typedef struct ScrimGpuGeometry {
    ScrimGpuRange streams[SCRIM_GPU_STREAMS];
    ScrimGpuBuffer indices;
    int first_index, index_count; ///< A count of 0 stands for the whole buffer.
    int instance_count;           ///< 0 stands for 1.
    /// Where the streams are read from. Unlike their offsets, these change no binding. Whether
    /// gl_VertexID counts the first vertex differs between drivers.
    int first_vertex, first_instance;
} ScrimGpuGeometry;

/// One draw, as a buffer holds it. A compute shader may write it.
typedef struct ScrimGpuCommand {
    uint32_t index_count, instance_count, first_index;
    int32_t first_vertex;    ///< Added to each index.
    uint32_t first_instance; ///< Must be 0 without `multi_draw`: move the stream's offset instead.
} ScrimGpuCommand;

/// Draws triangles. With no geometry, it draws one, of three vertices that have no attributes.
void scrim_gpu_draw(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                    const ScrimGpuGeometry *geometry);
/// Draws each ScrimGpuCommand of a range, in order. They stand in for the geometry's counts.
void scrim_gpu_draw_indirect(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline,
                             const ScrimGpuGeometry *geometry, ScrimGpuRange commands);
/// Draws triangles of this many vertices, which have no attributes.
void scrim_gpu_draw_vertices(ScrimGpu *gpu, const ScrimGpuPipeline *pipeline, int count);
/// It may read bound textures. Later commands see what it wrote, however they use the buffer.
void scrim_gpu_dispatch(ScrimGpu *gpu, ScrimGpuProgram program, int groups);

#endif
