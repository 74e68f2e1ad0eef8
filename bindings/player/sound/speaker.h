/// The player's sound, which follows the playhead.
///
/// The thread that owns the cutscene mixes ahead with speaker_feed, the thread that owns the
/// playhead tells of it with speaker_follow, and a thread of the speaker's own keeps the device
/// supplied. None of them waits for another. Each call but the first takes NULL, and does nothing.
#ifndef SCRIM_PLAYER_SPEAKER_H
#define SCRIM_PLAYER_SPEAKER_H

#include <scrim/host.h>

typedef struct Speaker Speaker;

/// Where the playhead is at this moment, and where it is going.
typedef struct Course {
    double seconds;
    double speed; ///< 0 in a pause or a scrub. The pitch follows it, as a tape's does.
    /// Seconds for which the playhead will yet stand still. See speaker_latency.
    double delay;
    /// Ticks. On reaching the second, the playhead is at the first. With no loop both are 0.
    int loop_from, loop_to;
    int end; ///< The tick at which it will stop, or SCRIM_NEVER.
} Course;

/// Where there is no sound device it gives NULL, and prints nothing. Call it before other threads
/// start, since it shuts standard error for a moment.
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/// Call it when the course changes, or as often as you like. A jump is faded over.
void speaker_follow(Speaker *speaker, Course course);

/// Seconds that sound takes to reach the ear; 0 with no device. A playhead that waits for so long
/// when it starts has the very start of its sound heard.
double speaker_latency(Speaker *speaker);

/// Mixes what is missing of the sound that the playhead will pass in so many seconds of real time.
/// This runs the script that far ahead. From a script's error on, there is silence.
void speaker_feed(Speaker *speaker, ScrimCutscene *cutscene, double seconds_ahead);

/// For after a reload. What has been mixed plays on until speaker_feed replaces it.
void speaker_refresh(Speaker *speaker);

#endif
