/// A Frame in, pixels out. Unless it is live or has `shadow_cache`, a picture depends on its frame
/// and options alone, never on an earlier one. The graphics driver is loaded when the first
/// renderer is made.
#ifndef SCRIM_RENDER_H
#define SCRIM_RENDER_H

#include <scrim/frame/past.h>

enum { SCRIM_RENDER_MAX_LIGHTS = 256, SCRIM_RENDER_MAX_SUB_SAMPLES = 16 };

typedef enum ScrimView {
    SCRIM_VIEW_FINAL,       ///< Through the lens, exposed, tone-mapped, faded and in sRGB.
    SCRIM_VIEW_LINEAR,      ///< The light that reaches the camera.
    SCRIM_VIEW_SHADOW_MASK, ///< Red is 1 where the sun reaches.
    SCRIM_VIEW_NORMAL,      ///< The shading normal in the world, from 0 to 1.
    SCRIM_VIEW_CLOTH,       ///< The final view, sharp and dimmed, under the frame's lines.
    SCRIM_VIEW_DEPTH,
    SCRIM_VIEW_MOTION,
    SCRIM_VIEW_LIGHTS,
    SCRIM_VIEW_SUMMED_LIGHT,
    SCRIM_VIEW_SHADOW_MAPS,
    SCRIM_VIEW_SHADOW_CHOICE,
    SCRIM_VIEW_PENUMBRA,
    SCRIM_VIEW_OCCLUSION,
    SCRIM_VIEW_ALBEDO,
    SCRIM_VIEW_SCATTER,
    SCRIM_VIEW_SKIN_MASKS,
    SCRIM_VIEW_PARTICLES,
    SCRIM_VIEW_DEFOCUS,
    SCRIM_VIEW_BLOOM,
    SCRIM_VIEW_LIGHTMAPS,
    SCRIM_VIEW_PROBES,
    SCRIM_VIEW_LEVELS,
} ScrimView;

/// Trades time for smoother edges and finer effects.
typedef enum ScrimQuality {
    SCRIM_QUALITY_DRAFT,
    SCRIM_QUALITY_GOOD,
    SCRIM_QUALITY_FINAL
} ScrimQuality;

/// In the order of ScrimView and of ScrimQuality. Each ends with NULL.
extern const char *const SCRIM_VIEW_NAMES[], *const SCRIM_QUALITY_NAMES[];

/// Asked after each pass. If it says no, the picture fails with SCRIM_ERROR_GIVEN_UP.
typedef struct ScrimRenderPatience {
    bool (*goes_on)(void *context); ///< Or NULL.
    void *context;
} ScrimRenderPatience;

typedef struct ScrimRenderOptions {
    int width, height;
    ScrimView view;
    bool culling;            ///< Leave out what the camera cannot see. The picture is the same.
    bool visible_set;        ///< With culling, leave out what the bake says is hidden too.
    bool shadow_culling;     ///< Leave out casters that miss a shadow map. The picture is the same.
    bool shadow_cache;       ///< Keep the set in the last cascade from picture to picture.
    bool penumbra;           ///< Filter shadows finely only at their edges.
    bool shadow_atlas_cache; ///< Keep a lamp's shadow map while nothing in it moves.
    bool light_prepass;      ///< Add lamps up in volumes, so that any number can light a pixel.
    bool multi_draw; ///< Join draws into one call, where the driver can. The picture is the same.
    ScrimQuality quality;
    /// How many times the scene is drawn, each shifted within the pixel: 1, 2, 4, 8 or 16. At 0 the
    /// quality says.
    int sub_samples;
    /// Of the film. The camera's shutter is open for its share of one frame, and what moves in that
    /// time is blurred. At 0 the picture is a still.
    double frames_per_second;
    ScrimPast past; ///< Of the frame. It should reach back scrim_render_past_ticks.
    /// For a window: it is drawn once, with no blur of motion, and is smoothed with the live
    /// pictures just before it.
    bool is_live;
    ScrimRenderPatience patience;
    ScrimJobs *jobs; ///< Shares out culling and the relighting of lightmaps, or is NULL.
    bool subtitles;  ///< A host lays subtitles and the open question over the final view.
    /// For a benchmark, or NULL. It is called once the device has finished each pass.
    void (*after_pass)(void *context, const char *name);
    void *context;
} ScrimRenderOptions;

/// For one sub-sample of a picture.
typedef struct ScrimRenderStats {
    int draw_calls;       ///< In all passes.
    int instances;        ///< Draws that the camera drew.
    int shadow_instances; ///< Summed over the shadow maps.
    /// What reached the driver for the whole picture, with all of its sub-samples.
    int driver_calls, bindings;
    size_t uploaded_bytes; ///< To buffers.
} ScrimRenderStats;

typedef struct ScrimRenderer ScrimRenderer;

/// 1280 by 720, the final view, a still of good quality, and every optimisation on.
ScrimRenderOptions scrim_render_options_default(void);

/// How far into a frame's past a picture with these options may look.
double scrim_render_past_ticks(const ScrimRenderOptions *options);

/// Makes a headless context. Several renderers may live at once, each used by one thread at a time.
ScrimRenderer *scrim_renderer_create(ScrimError *error);
void scrim_renderer_destroy(ScrimRenderer *renderer);

/// The next live picture starts afresh, as it does by itself on a cut or at a new size.
void scrim_renderer_forget(ScrimRenderer *renderer);

/// The driver's name and version, for a bug report or a benchmark.
const char *scrim_renderer_describe(const ScrimRenderer *renderer);

/// Resizes and fills the picture. The renderer keeps its own copies of meshes and images, by their
/// ids, and drops those that go unused; it keeps no pointer into the frame.
bool scrim_renderer_draw(ScrimRenderer *renderer, const ScrimFrame *frame,
                         const ScrimRenderOptions *options, ScrimPicture *picture,
                         ScrimRenderStats *stats, ScrimError *error);

#endif
