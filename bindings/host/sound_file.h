/// Sound files, decoded by libsndfile and resampled by libsoxr.
#ifndef SCRIM_HOST_SOUND_FILE_H
#define SCRIM_HOST_SOUND_FILE_H

#include <scrim/stage/assets.h>

/// More than two channels are folded down to two.
ScrimSoundReader scrim_sound_read;

#endif
