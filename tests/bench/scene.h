/// The scene of two dressed actors that `reload` and `frame` share, as files in a scratch folder.
#ifndef SCRIM_BENCH_SCENE_H
#define SCRIM_BENCH_SCENE_H

#include "bench.h"

#include <scrim/host.h>

/// `set` is more lines for its script.
void save_scene(const char *set);
void remove_scene(void);

/// With a timeline of this length, and one thread.
ScrimCutscene *open_scene(int seconds);

void save_timeline(int seconds, int lamp, int lens);
void save_broken_timeline(void);
/// The corners of its one model: all of them, or half of the file.
void save_corners(int height, bool is_whole);

#endif
