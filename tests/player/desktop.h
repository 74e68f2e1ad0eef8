/// An X server of the test's own, with the built scrim on it, and a look at its window.
#ifndef SCRIM_TEST_DESKTOP_H
#define SCRIM_TEST_DESKTOP_H

#include "shell.h"

#include <scrim/base/clock.h>
#include <scrim/frame/picture.h>

/// For a group of tests. Commands run by `shell` then reach this display.
int desktop_open(void **fixture);
int desktop_close(void **fixture);

/// For windows that open later.
void desktop_set_density(int dots_per_inch);

/// Starts `scrim play` in the scratch folder, and waits for its window, which it puts at the top
/// left and gives this size. What it prints goes to player.log.
void player_start(const char *arguments, int width, int height);
void player_resize(int width, int height);
/// Gives its exit status. With no signal, it waits for it to end by itself.
int player_stop(int signal);
/// For the end of each test.
int player_kill(void **fixture);
/// Seconds of processor time so far.
double player_processor_seconds(void);

/// The window as it was last looked at.
extern ScrimPicture screenshot;
void take_screenshot(void);

/// Takes screenshots until the condition holds. On giving up, it keeps the last one in the folder
/// that the test runs in.
#define AWAIT(condition)                                                                           \
    for (double began = scrim_clock_seconds(); take_screenshot(), !(condition);) {                 \
        be_patient(began, #condition, __FILE__, __LINE__);                                         \
    }
void be_patient(double began, const char *condition, const char *file, int line);

#endif
