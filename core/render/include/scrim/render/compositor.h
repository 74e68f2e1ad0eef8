/// Lays finished pixels over each other in a window, so that a window's owner need not call GL.
#ifndef SCRIM_RENDER_COMPOSITOR_H
#define SCRIM_RENDER_COMPOSITOR_H

#include <scrim/base.h>

enum { SCRIM_COMPOSITOR_MAX_LAYERS = 8 };

typedef struct ScrimLayer {
    /// 0xAARRGGBB in sRGB, premultiplied, in rows from the top. NULL leaves the layer out.
    const uint32_t *pixels;
    int width, height;
    uint64_t digest; ///< While this stays the same, the pixels are not read again.
    bool is_opaque;
    /// What it is stretched over, in pixels from the window's top left.
    struct {
        int x, y, width, height;
    } box;
} ScrimLayer;

typedef struct ScrimCompositor ScrimCompositor;

/// For the window whose context is current on this thread: OpenGL 4.3 or OpenGL ES 3.1, from EGL.
/// The window must outlast it.
ScrimCompositor *scrim_compositor_create(ScrimError *error);
void scrim_compositor_destroy(ScrimCompositor *compositor);

/// Draws the layers in order over a background in sRGB. The caller swaps the window's buffers.
bool scrim_compositor_draw(ScrimCompositor *compositor, int window_height, ScrimVec3 background,
                           const ScrimLayer *layers, int count, ScrimError *error);

#endif
