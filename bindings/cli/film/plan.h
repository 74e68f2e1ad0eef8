/// What `scrim render` was asked for: which frames, at what size, and into what kind of file.
#ifndef SCRIM_CLI_PLAN_H
#define SCRIM_CLI_PLAN_H

#include "command.h"

typedef enum OutputKind {
    OUTPUT_VIDEO,
    OUTPUT_SEQUENCE,
    OUTPUT_STILL,
    OUTPUT_SHEET,
    OUTPUT_SOUND,
} OutputKind;

/// Where the frame's number goes in the name of a sequence: the %04d of name-%04d.png.
typedef struct NumberField {
    int start, end; ///< Bytes into the path. Both are 0 if it has no such field.
    int digits;
} NumberField;

typedef struct Plan {
    const char *path;
    OutputKind kind;
    const struct VideoFormat *format; ///< Of a video.
    NumberField number;               ///< Of a sequence.
    ScrimRenderOptions picture;
    double frames_per_second;
    double start_seconds; ///< The time of frame 0. Only --at moves it.
    int first, last;      ///< `last` is -1 until the cutscene's end is known.
} Plan;

extern const Flag PLAN_FLAGS[];

/// Fails only on wrong usage.
bool plan_read(const Arguments *arguments, Plan *plan, ScrimError *error);

/// Gives a range that was left open the cutscene's last frame.
bool plan_find_end(Plan *plan, ScrimCutscene *cutscene, ScrimError *error);

int plan_picture_count(const Plan *plan);
/// The frame that a picture shows. A sheet skips frames; all else takes each in turn.
int plan_frame(const Plan *plan, int picture);
/// It depends on the frame's number alone, so that any range gives the same pictures.
double plan_seconds(const Plan *plan, int frame);

#endif
