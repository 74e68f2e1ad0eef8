/// Video files, written by the ffmpeg program from raw frames on a pipe.
#ifndef SCRIM_CLI_ENCODER_H
#define SCRIM_CLI_ENCODER_H

#include "plan.h"

#include <sys/types.h>

typedef struct VideoFormat VideoFormat;

/// A zeroed one is closed.
typedef struct Encoder {
    ScrimArena arena;
    const char *path, *draft;
    pid_t process;
    FILE *input, *messages; ///< ffmpeg's standard input and standard error.
    FILE *sound;            ///< Or NULL.
    uint8_t *bytes;         ///< Room for one frame.
} Encoder;

/// By the path's extension, or NULL.
const VideoFormat *video_format_of(const char *path);

/// It mixes all of the sound first, if the format and the cutscene have any.
bool encoder_open(Encoder *encoder, ScrimCutscene *cutscene, const Plan *plan, ScrimError *error);
bool encoder_write(Encoder *encoder, const ScrimPicture *picture, ScrimError *error);
/// Waits for ffmpeg, and only then puts the video in the place of any old file.
bool encoder_finish(Encoder *encoder, ScrimError *error);
/// Stops ffmpeg and removes an unfinished video. Call it whatever has failed.
void encoder_close(Encoder *encoder);

#endif
