#include "gpu/context.h"

#include <glad/gl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DISPLAYS = 16 };

typedef struct Kind {
    const char *name;
    EGLenum api;
    EGLint renderable;
    EGLint attributes[7];
} Kind;

static const Kind KINDS[] = {
    {"core",
     EGL_OPENGL_API,
     EGL_OPENGL_BIT,
     {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE}},
    {"es",
     EGL_OPENGL_ES_API,
     EGL_OPENGL_ES3_BIT,
     {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE}},
};

static const char ADVICE[] = "Scrim needs no GPU: on Debian or Ubuntu, install the packages "
                             "libegl1, libegl-mesa0 and libgl1-mesa-dri";

// glad keeps its function pointers in globals. EGL's are the same for every context, so each set
// is loaded once, and is never written again while another thread draws.
static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static bool has_library, has_egl, has_core, has_es;

// Devices come first, since that is how a GPU is reached on a machine with no screen.
static int list_displays(EGLDisplay *displays) {
    int count = 0;
    EGLDeviceEXT devices[MAX_DISPLAYS - 1];
    EGLint device_count = 0;
    if (eglGetPlatformDisplayEXT && eglQueryDevicesEXT &&
        eglQueryDevicesEXT(SCRIM_COUNT(devices), devices, &device_count)) {
        for (int index = 0; index < device_count; index++) {
            displays[count++] =
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], NULL);
        }
    }
    displays[count++] = eglGetPlatformDisplayEXT
                            ? eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)
                            : eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return count;
}

// A display belongs to the whole process and counts no users, so none is ever terminated.
static bool open_display(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    has_egl = has_egl || gladLoaderLoadEGL(display) >= GLAD_MAKE_VERSION(1, 4);
    return has_egl;
}

static bool load_functions(ScrimContext *context) {
    ScrimError ignored;
    if (!scrim_context_enter(context, &ignored)) {
        return false;
    }
    bool is_es = scrim_context_is_es(context);
    bool *loaded = is_es ? &has_es : &has_core;
    if (!*loaded) {
        *loaded = is_es ? gladLoadGLES2(eglGetProcAddress) : gladLoadGL(eglGetProcAddress);
    }
    scrim_context_leave(context);
    return *loaded;
}

static bool try_kind(ScrimContext *context, EGLDisplay display, const Kind *kind) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, kind->renderable, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    EGLenum previous_api = eglQueryAPI();
    if (!eglChooseConfig(display, wanted, &config, 1, &count) || count == 0 ||
        !eglBindAPI(kind->api)) {
        return false;
    }
    EGLContext made = eglCreateContext(display, config, EGL_NO_CONTEXT, kind->attributes);
    eglBindAPI(previous_api);
    context->own = (ScrimCurrent){.api = kind->api, .display = display, .context = made};
    if (made != EGL_NO_CONTEXT && load_functions(context)) {
        return true;
    }
    scrim_context_destroy(context);
    return false;
}

// Mesa's null driver, with which the CPU's share of a frame is measured, crashes on writes to a
// buffer if it has a thread of its own (seen in 22.3).
static void keep_null_driver_on_one_thread(void) {
    if (getenv("GALLIUM_NOOP")) {
        setenv("GALLIUM_THREAD", "0", 0);
    }
}

static bool load_library(ScrimError *error) {
    if (!has_library) {
        keep_null_driver_on_one_thread();
    }
    has_library = has_library || gladLoaderLoadEGL(EGL_NO_DISPLAY);
    return has_library ||
           SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                      "cannot draw: there is no graphics driver (EGL did not load). %s", ADVICE);
}

static bool find_context(ScrimContext *context, const char *wanted, ScrimError *error) {
    EGLDisplay displays[MAX_DISPLAYS];
    int count = list_displays(displays);
    for (int index = 0; index < count; index++) {
        if (!open_display(displays[index])) {
            continue;
        }
        for (int kind = 0; kind < SCRIM_COUNT(KINDS); kind++) {
            if ((!*wanted || strcmp(wanted, KINDS[kind].name) == 0) &&
                try_kind(context, displays[index], &KINDS[kind])) {
                return true;
            }
        }
    }
    const char *versions = !*wanted                    ? "OpenGL 4.3 or OpenGL ES 3.1"
                           : strcmp(wanted, "es") == 0 ? "OpenGL ES 3.1 (SCRIM_GL=es)"
                                                       : "OpenGL 4.3 (SCRIM_GL=core)";
    return SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                      "cannot draw: there is no graphics driver with %s. %s", versions, ADVICE);
}

bool scrim_context_create(ScrimContext *context, ScrimError *error) {
    const char *wanted = getenv("SCRIM_GL");
    wanted = wanted ? wanted : "";
    if (*wanted && strcmp(wanted, "es") != 0 && strcmp(wanted, "core") != 0) {
        return SCRIM_FAIL(error, SCRIM_ERROR_VALUE,
                          "SCRIM_GL is \"%s\", but it must be \"es\" or \"core\"", wanted);
    }
    pthread_mutex_lock(&loading);
    bool found = load_library(error) && find_context(context, wanted, error);
    pthread_mutex_unlock(&loading);
    return found;
}

static ScrimCurrent get_current(void) {
    return (ScrimCurrent){eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentContext(),
                          eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
}

static bool borrow_current(ScrimContext *context) {
    if (!open_display(eglGetCurrentDisplay())) {
        return false;
    }
    *context = (ScrimContext){.own = get_current(), .is_borrowed = true};
    return load_functions(context);
}

bool scrim_context_borrow(ScrimContext *context, ScrimError *error) {
    pthread_mutex_lock(&loading);
    bool found = load_library(error) &&
                 (borrow_current(context) ||
                  SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                             "cannot draw to a window: this thread has no context from EGL"));
    pthread_mutex_unlock(&loading);
    return found;
}

void scrim_context_destroy(ScrimContext *context) {
    if (context->own.context != EGL_NO_CONTEXT && !context->is_borrowed) {
        eglDestroyContext(context->own.display, context->own.context);
    }
    *context = (ScrimContext){0};
}

static bool make_current(ScrimCurrent current) {
    return eglBindAPI(current.api) &&
           eglMakeCurrent(current.display, current.draw, current.read, current.context);
}

bool scrim_context_enter(ScrimContext *context, ScrimError *error) {
    context->previous = get_current();
    if (!make_current(context->own)) {
        EGLint code = eglGetError();
        eglBindAPI(context->previous.api);
        return SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS,
                          "the graphics driver refused its context to this thread (EGL error %#x)",
                          (unsigned)code);
    }
    return true;
}

void scrim_context_leave(ScrimContext *context) {
    ScrimCurrent previous = context->previous;
    if (previous.context == EGL_NO_CONTEXT) {
        previous.display = context->own.display;
    }
    make_current(previous);
}
