/// Transcendental functions made of + - * / and sqrt, which IEEE 754 fixes to the bit. The C
/// library's differ between versions and processors, so nothing that feeds a tick may call those.
#ifndef SCRIM_BASE_EXACT_H
#define SCRIM_BASE_EXACT_H

#define SCRIM_PI 3.14159265358979323846
#define SCRIM_RADIANS_PER_DEGREE (SCRIM_PI / 180)

double scrim_sin(double radians);
double scrim_cos(double radians);
double scrim_tan(double radians);
double scrim_asin(double sine);
double scrim_acos(double cosine);
double scrim_atan2(double y, double x);
double scrim_exp(double exponent);
double scrim_log(double value);
double scrim_pow(double base, double exponent);

#endif
