#include "desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 180, GLANCE_NANOSECONDS = 40000000 };

ScrimPicture screenshot;

static pid_t server, player;
static Display *display;
static Window window;

/// The line must `exec` its program, which then dies with this one even if that crashes.
static pid_t launch(const char *line) {
    const char *folder = scratch_path(".");
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (chdir(folder) == 0) {
            execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        }
        _exit(127);
    }
    require(process > 0);
    return process;
}

/// A window may be resized or closed in the middle of a look at it.
static int ignore_error(Display *from, XErrorEvent *event) {
    (void)from, (void)event;
    return 0;
}

int desktop_open(void **fixture) {
    (void)fixture;
    int ends[2];
    char line[256], name[16] = ":";
    require(pipe(ends) == 0);
    // The server picks a free display, and writes its number once it is ready.
    snprintf(line, sizeof line,
             "exec Xvfb -displayfd %d -screen 0 1600x1200x24 -nolisten tcp 2>xvfb.log", ends[1]);
    server = launch(line);
    close(ends[1]);
    FILE *numbers = fdopen(ends[0], "r");
    require(numbers && fgets(name + 1, sizeof name - 1, numbers));
    fclose(numbers);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    setenv("ALSOFT_DRIVERS", "null", 1);
    require((display = XOpenDisplay(name)));
    XSetErrorHandler(ignore_error);
    return 0;
}

int desktop_close(void **fixture) {
    (void)fixture;
    if (display) {
        XCloseDisplay(display);
    }
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    scrim_picture_free(&screenshot);
    return 0;
}

void desktop_set_density(int dots_per_inch) {
    char text[32];
    int length = snprintf(text, sizeof text, "Xft.dpi: %d\n", dots_per_inch);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)text, length);
    XSync(display, False);
}

void be_patient(double began, const char *condition, const char *file, int line) {
    bool has_died = player && waitpid(player, NULL, WNOHANG) == player;
    if (has_died || scrim_clock_seconds() > began + PATIENCE_SECONDS) {
        ScrimError error;
        player = has_died ? 0 : player;
        if (screenshot.width > 0) {
            scrim_picture_save(&screenshot, "last-screenshot.png", &error);
        }
        fputs(shell("cat player.log").output, stderr);
        fail_requirement(condition, file, line);
    }
    nanosleep(&(struct timespec){0, GLANCE_NANOSECONDS}, NULL);
}

/// With no window manager, the player's is the only one that is shown.
static bool find_window(void) {
    Window root, parent, *children = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    window = 0;
    for (unsigned index = 0; index < count; index++) {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display, children[index], &attributes) &&
            attributes.map_state == IsViewable) {
            window = children[index];
        }
    }
    XFree(children);
    return window != 0;
}

void take_screenshot(void) {
    XWindowAttributes size;
    XImage *image = window && XGetWindowAttributes(display, window, &size)
                        ? XGetImage(display, window, 0, 0, (unsigned)size.width,
                                    (unsigned)size.height, AllPlanes, ZPixmap)
                        : NULL;
    if (!image) {
        return;
    }
    ScrimError error;
    require(scrim_picture_resize(&screenshot, image->width, image->height, &error));
    ScrimVec4 *pixel = screenshot.pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            unsigned long rgb = XGetPixel(image, x, y);
            *pixel++ = (ScrimVec4){(rgb >> 16 & 255) / 255.0f, (rgb >> 8 & 255) / 255.0f,
                                   (rgb & 255) / 255.0f, 1};
        }
    }
    XDestroyImage(image);
}

void player_resize(int width, int height) {
    expect(0, "xdotool windowmove %lu 0 0 windowsize %lu %d %d windowfocus %lu", window, window,
           width, height, window);
    AWAIT(screenshot.width == width && screenshot.height == height);
}

void player_start(const char *arguments, int width, int height) {
    char line[1024];
    snprintf(line, sizeof line, "exec '%s/scrim' play %s >player.log 2>&1", SCRIM_FOLDER,
             arguments);
    window = 0;
    scrim_picture_free(&screenshot);
    AWAIT(!find_window()); // The server may not yet have noticed that the last player is gone.
    player = launch(line);
    AWAIT(find_window());
    player_resize(width, height);
}

int player_stop(int signal) {
    int ending = 0;
    pid_t process = player;
    kill(process, signal);
    for (double began = scrim_clock_seconds(); waitpid(process, &ending, WNOHANG) != process;) {
        require(scrim_clock_seconds() < began + PATIENCE_SECONDS);
        nanosleep(&(struct timespec){0, GLANCE_NANOSECONDS}, NULL);
    }
    player = 0;
    int status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    if (status != 0 && signal != SIGKILL) {
        fputs(shell("cat player.log").output, stderr);
    }
    return status;
}

int player_kill(void **fixture) {
    (void)fixture;
    if (player) {
        player_stop(SIGKILL);
    }
    return 0;
}

double player_processor_seconds(void) {
    clockid_t clock;
    struct timespec time;
    require(clock_getcpuclockid(player, &clock) == 0 && clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}
