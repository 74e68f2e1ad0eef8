#include <scrim/base/exact.h>

#include <math.h>
#include <stdbool.h>

// Each function shrinks its argument, then sums a Taylor series from its smallest term.

// Split constants: the high part has so few bits that its multiples are exact (Cody and Waite).
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LOG_2_HIGH = 0x1.62e42feep-1, LOG_2_LOW = 0x1.a39ef35793c76p-33;

/// 1 / (n (n + 1)), the ratio of neighbouring terms of the sine and the cosine, from n = 1.
static const double TERM_RATIOS[] = {
    1.0 / 2,  1.0 / 6,   1.0 / 12,  1.0 / 20,  1.0 / 30,  1.0 / 42,  1.0 / 56,  1.0 / 72,
    1.0 / 90, 1.0 / 110, 1.0 / 132, 1.0 / 156, 1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272};

/// The sine of the angle plus some quarter turns.
static double shifted_sine(double radians, int quarter_turns) {
    if (!isfinite(radians)) {
        return NAN;
    }
    if (fabs(radians) > 1e6) {
        radians = fmod(radians, 2 * SCRIM_PI);
    }
    double quarters = floor(radians * (2 / SCRIM_PI) + 0.5);
    double rest = radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW;
    unsigned quadrant = (unsigned)((int)quarters + quarter_turns) % 4;
    bool is_sine = quadrant % 2 == 0;
    double sum = 1;
    for (int term = is_sine ? 15 : 14; term >= 0; term -= 2) {
        sum = 1 - rest * rest * TERM_RATIOS[term] * sum;
    }
    double value = is_sine ? rest * sum : sum;
    return quadrant < 2 ? value : -value;
}

double scrim_sin(double radians) {
    return shifted_sine(radians, 0);
}

double scrim_cos(double radians) {
    return shifted_sine(radians, 1);
}

double scrim_tan(double radians) {
    return scrim_sin(radians) / scrim_cos(radians);
}

/// 1 + ratio / 3 + ratio^2 / 5 + ..., for a ratio within 0.04 of zero.
static double odd_series(double ratio) {
    double sum = 0;
    for (int divisor = 23; divisor > 0; divisor -= 2) {
        sum = 1.0 / divisor + ratio * sum;
    }
    return sum;
}

/// For a slope from 0 to 1.
static double arc_tangent(double slope) {
    double halvings = 1;
    while (slope > 0.2) {
        slope /= 1 + sqrt(1 + slope * slope);
        halvings *= 2;
    }
    return halvings * slope * odd_series(-slope * slope);
}

double scrim_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == run) {
        angle = rise == 0 ? 0 : SCRIM_PI / 4;
    } else {
        angle = rise < run ? arc_tangent(rise / run) : SCRIM_PI / 2 - arc_tangent(run / rise);
    }
    return copysign(signbit(x) ? SCRIM_PI - angle : angle, y);
}

double scrim_asin(double sine) {
    return scrim_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double scrim_acos(double cosine) {
    return scrim_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double scrim_exp(double exponent) {
    if (!(fabs(exponent) < 800)) {
        return exponent < 0 ? 0 : exponent * INFINITY;
    }
    double doublings = floor(exponent / LOG_2_HIGH + 0.5);
    double rest = exponent - doublings * LOG_2_HIGH - doublings * LOG_2_LOW;
    double sum = 1;
    for (int term = 14; term > 0; term--) {
        sum = 1 + rest / term * sum;
    }
    return ldexp(sum, (int)doublings);
}

double scrim_log(double value) {
    if (!(value > 0) || isinf(value)) {
        return value == 0 ? -INFINITY : value > 0 ? value : NAN;
    }
    int doublings;
    double rest = frexp(value, &doublings);
    if (rest * rest < 0.5) {
        rest *= 2;
        doublings--;
    }
    double ratio = (rest - 1) / (rest + 1);
    return doublings * LOG_2_HIGH + (doublings * LOG_2_LOW + 2 * ratio * odd_series(ratio * ratio));
}

/// By repeated squaring, so that 2 to the 10th is exactly 1024.
static double whole_power(double base, unsigned exponent) {
    double product = 1;
    for (; exponent > 0; exponent /= 2, base *= base) {
        product *= exponent % 2 == 1 ? base : 1;
    }
    return product;
}

double scrim_pow(double base, double exponent) {
    bool is_whole = exponent == floor(exponent);
    if (is_whole && fabs(exponent) <= 1024) {
        double power = whole_power(base, (unsigned)fabs(exponent));
        if (exponent >= 0) {
            return power;
        }
        // A power that overflows may still have a reciprocal above zero.
        return isinf(power) ? whole_power(1 / base, (unsigned)-exponent) : 1 / power;
    }
    double size = is_whole || isinf(base) || base == 0 ? fabs(base) : base;
    double power =
        exponent == 0.5 || size == 1 ? sqrt(size) : scrim_exp(exponent * scrim_log(size));
    return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -power : power;
}
