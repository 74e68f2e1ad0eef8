/// How large a preview the graphics can draw and still keep up.
#ifndef SCRIM_PLAYER_PACE_H
#define SCRIM_PLAYER_PACE_H

/// A zeroed one is at full size.
typedef struct Pace {
    int level;  ///< The higher, the smaller.
    int streak; ///< Pictures in a row that had time to spare; or, below zero, that were late.
} Pace;

/// The share of each side at which to draw a moving picture that is shown this high.
double pace_share(const Pace *pace, int height);

/// Tells it how long such a picture took.
void pace_note(Pace *pace, int height, double seconds);

#endif
