#include <scrim/timeline/keys.h>

#define FAMILY(name) "in_" name, "out_" name, "in_out_" name

const char *const SCRIM_EASE_NAMES[] = {
    "linear",        "step",          "smooth",          "spline",         FAMILY("quad"),
    FAMILY("cubic"), FAMILY("quart"), FAMILY("quint"),   FAMILY("sine"),   FAMILY("expo"),
    FAMILY("circ"),  FAMILY("back"),  FAMILY("elastic"), FAMILY("bounce"), NULL,
};

typedef enum Family { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE } Family;
enum { FIRST_FAMILY = SCRIM_EASE_SPLINE + 1, EASES_PER_FAMILY = 3 };

/// The height of a dropped ball whose every bounce is half as long as the last. It lands for the
/// fourth time at 2.75 times the length of its first fall.
static double bounce_height(double share) {
    double from_top = share * 2.75, half_length = 1;
    while (from_top > half_length && half_length > 0.125) {
        from_top -= 1.5 * half_length;
        half_length /= 2;
    }
    return half_length * half_length - from_top * from_top;
}

/// Robert Penner's curves, which animation tools know by these names. As half of an `in_out_`
/// curve, two of them swing further, so that the overshoot is about as large.
static double ease_in(Family family, double share, bool is_half) {
    double square = share * share;
    double pull = is_half ? 1.70158 * 1.525 : 1.70158, period = is_half ? 0.45 : 0.3;
    switch (family) {
    case QUAD:
        return square;
    case CUBIC:
        return square * share;
    case QUART:
        return square * square;
    case QUINT:
        return square * square * share;
    case SINE:
        return 1 - scrim_cos(share * SCRIM_PI / 2);
    case EXPO:
        return scrim_pow(2, 10 * share - 10);
    case CIRC:
        return 1 - sqrt(1 - square);
    case BACK:
        return square * ((pull + 1) * share - pull); // It backs off by a tenth.
    case ELASTIC:
        return scrim_pow(2, 10 * share - 10) * scrim_cos((1 - share) / period * 2 * SCRIM_PI);
    default:
        return bounce_height(1 - share);
    }
}

double scrim_ease(int ease, double share) {
    if (share <= 0 || share >= 1) {
        return share >= 1;
    }
    if (ease < FIRST_FAMILY) {
        double smooth = share * share * (3 - 2 * share);
        return ease == SCRIM_EASE_STEP ? 0 : ease == SCRIM_EASE_SMOOTH ? smooth : share;
    }
    Family family = (Family)((ease - FIRST_FAMILY) / EASES_PER_FAMILY);
    switch ((ease - FIRST_FAMILY) % EASES_PER_FAMILY) {
    case 0:
        return ease_in(family, share, false);
    case 1:
        return 1 - ease_in(family, 1 - share, false);
    default:
        return share < 0.5 ? ease_in(family, 2 * share, true) / 2
                           : 1 - ease_in(family, 2 - 2 * share, true) / 2;
    }
}
