/// A GL context, with no window or with someone else's, from an EGL that is loaded at run time.
#ifndef SCRIM_RENDER_GPU_CONTEXT_H
#define SCRIM_RENDER_GPU_CONTEXT_H

#include <scrim/base.h>

#include <glad/egl.h>

/// What a thread draws with.
typedef struct ScrimCurrent {
    EGLenum api;
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw, read;
} ScrimCurrent;

typedef struct ScrimContext {
    ScrimCurrent own;
    ScrimCurrent previous; ///< A game that embeds Scrim may have had its own on this thread.
    bool is_borrowed;
} ScrimContext;

/// OpenGL 4.3 or OpenGL ES 3.1, as SCRIM_GL says. GL's functions are loaded when it returns.
bool scrim_context_create(ScrimContext *context, ScrimError *error);
/// Takes the one that is current on this thread, which its owner must make through EGL and keep.
bool scrim_context_borrow(ScrimContext *context, ScrimError *error);
void scrim_context_destroy(ScrimContext *context);

bool scrim_context_enter(ScrimContext *context, ScrimError *error);
void scrim_context_leave(ScrimContext *context);

static inline bool scrim_context_is_es(const ScrimContext *context) {
    return context->own.api == EGL_OPENGL_ES_API;
}

#endif
