#include "free_camera.h"

#include <stdio.h>
#include <string.h>

/// Of a drag across the whole picture.
static const double ORBIT_DEGREES = 300;
/// What one step of the wheel multiplies by.
static const double DOLLY_FACTOR = 0.85, ZOOM_FACTOR = 1.08;
/// Metres to the pivot.
static const double NEAREST = 0.02, FARTHEST = 1e4;
/// Millimetres, as a shot allows.
static const double WIDEST_LENS = 1, LONGEST_LENS = 5000;
/// Metres a second. Within these, it flies its distance to the pivot in a second.
static const double SLOWEST_FLIGHT = 0.25, FASTEST_FLIGHT = 200;
/// Of the picture, by what is framed.
static const double FILLED_SHARE = 0.85;
/// A shot's numbers are rounded to this share of the picture's width, which no one can see.
static const double UNSEEN_SHARE = 1.0 / 4000;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static ScrimQuat rotation_of(const FreeCamera *camera) {
    return scrim_quat_from_euler((ScrimDouble3){camera->pitch, camera->yaw, camera->roll});
}

static ScrimDouble3 moved(ScrimDouble3 point, ScrimVec3 way, double metres) {
    return (ScrimDouble3){point.x + way.x * metres, point.y + way.y * metres,
                          point.z + way.z * metres};
}

static ScrimVec3 backward_of(ScrimQuat rotation) {
    return scrim_quat_rotate(rotation, scrim_vec3(0, 0, 1));
}

static ScrimDouble3 position_of(const FreeCamera *camera) {
    return moved(camera->pivot, backward_of(rotation_of(camera)), camera->distance);
}

/// Of the picture, one metre ahead.
static double width_of(const FreeCamera *camera) {
    return 2 * scrim_camera_half_width(&(ScrimCamera){.lens = (float)camera->lens});
}

/// Takes the yaw and pitch that a shot has whose back faces this way, and the roll that then comes
/// nearest to `rotation`. A shot that looks straight up or down has no yaw.
static void take_angles(FreeCamera *camera, ScrimVec3 back, ScrimQuat rotation) {
    double level = hypot((double)back.x, back.z);
    bool is_plumb = fabsf(back.x) + fabsf(back.z) < 1e-6f * fabsf(back.y);
    camera->yaw = is_plumb ? 0 : atan2((double)back.x, back.z) / SCRIM_RADIANS_PER_DEGREE;
    camera->pitch = atan2(-back.y, level) / SCRIM_RADIANS_PER_DEGREE;
    camera->roll = 0;
    ScrimQuat rest = scrim_quat_multiply(scrim_quat_inverse(rotation_of(camera)), rotation);
    camera->roll = remainder(2 * atan2((double)rest.z, rest.w) / SCRIM_RADIANS_PER_DEGREE, 360);
}

FreeCamera free_camera_from(const ScrimCamera *camera) {
    ScrimVec3 back = backward_of(camera->rotation);
    bool is_apart =
        camera->opening > 0 && fabsf(camera->focus - camera->subject) > 1e-5f * camera->subject;
    FreeCamera made = {.pivot = moved(camera->position, back, -camera->subject),
                       .distance = camera->subject,
                       .lens = camera->lens,
                       .aperture = camera->opening > 0 ? 1.0 / camera->opening : 0,
                       .focus = is_apart ? camera->focus : 0};
    take_angles(&made, back, camera->rotation);
    return made;
}

ScrimCamera free_camera_view(const FreeCamera *camera) {
    return (ScrimCamera){.position = position_of(camera),
                         .rotation = rotation_of(camera),
                         .lens = (float)camera->lens,
                         .subject = (float)camera->distance,
                         .opening = camera->aperture > 0 ? (float)(1 / camera->aperture) : 0,
                         .focus = (float)(camera->focus > 0 ? camera->focus : camera->distance)};
}

/// The degrees are along the picture's own sides, which a roll has turned.
static void turn(FreeCamera *camera, double right, double down) {
    double roll = camera->roll * SCRIM_RADIANS_PER_DEGREE;
    camera->yaw = remainder(camera->yaw - right * cos(roll) - down * sin(roll), 360);
    camera->pitch = clamp(camera->pitch + right * sin(roll) - down * cos(roll), -90, 90);
}

void free_camera_orbit(FreeCamera *camera, double right, double down) {
    turn(camera, right * ORBIT_DEGREES, down * ORBIT_DEGREES);
}

void free_camera_look(FreeCamera *camera, double right, double down) {
    ScrimDouble3 position = position_of(camera);
    double degrees = fmin(width_of(camera) / SCRIM_RADIANS_PER_DEGREE, ORBIT_DEGREES);
    turn(camera, right * degrees, down * degrees);
    camera->pivot = moved(position, backward_of(rotation_of(camera)), -camera->distance);
}

void free_camera_pan(FreeCamera *camera, double right, double down) {
    ScrimVec3 way = scrim_quat_rotate(rotation_of(camera), scrim_vec3(-right, down, 0));
    camera->pivot = moved(camera->pivot, way, width_of(camera) * camera->distance);
}

void free_camera_dolly(FreeCamera *camera, double steps) {
    double wanted = camera->distance * pow(DOLLY_FACTOR, steps);
    double distance =
        clamp(wanted, fmin(NEAREST, camera->distance), fmax(FARTHEST, camera->distance));
    // What was sharp stays so, until the camera passes it.
    camera->focus = camera->focus > 0 ? fmax(camera->focus + distance - camera->distance, 0) : 0;
    camera->distance = distance;
}

void free_camera_zoom(FreeCamera *camera, double steps) {
    camera->lens = clamp(camera->lens * pow(ZOOM_FACTOR, steps), WIDEST_LENS, LONGEST_LENS);
}

void free_camera_fly(FreeCamera *camera, ScrimVec3 way, double seconds) {
    ScrimVec3 course = scrim_quat_rotate(rotation_of(camera), scrim_vec3(way.x, 0, -way.z));
    course.y += way.y;
    camera->pivot = moved(camera->pivot, course,
                          seconds * clamp(camera->distance, SLOWEST_FLIGHT, FASTEST_FLIGHT));
}

void free_camera_frame(FreeCamera *camera, ScrimDouble3 low, ScrimDouble3 high, double aspect) {
    ScrimQuat inward = scrim_quat_inverse(rotation_of(camera));
    double slope = width_of(camera) / 2 * FILLED_SHARE;
    camera->pivot = scrim_double3_lerp(low, high, 0.5);
    camera->distance = NEAREST;
    camera->focus = 0;
    ScrimVec3 half = scrim_double3_relative(high, camera->pivot);
    for (int corner = 0; corner < 8; corner++) {
        ScrimVec3 sides = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
        ScrimVec3 seen = scrim_quat_rotate(inward, scrim_vec3_multiply(half, sides));
        double across = fmax(fabsf(seen.x), fabsf(seen.y) * aspect);
        camera->distance = fmax(camera->distance, seen.z + across / slope);
    }
}

static double rounded(double value, int decimals) {
    double scale = pow(10, decimals);
    return round(value * scale) / scale;
}

static ScrimDouble3 rounded_point(ScrimDouble3 point, int decimals) {
    return (ScrimDouble3){rounded(point.x, decimals), rounded(point.y, decimals),
                          rounded(point.z, decimals)};
}

static void write_words(char *text, const char *words) {
    size_t length = strlen(text);
    snprintf(text + length, SHOT_TEXT_SIZE - length, "%s", words);
}

/// With no needless zeros, and with a point in any locale.
static void write_number(char *text, const char *before, double value, int decimals) {
    long long scale = llround(pow(10, decimals)), units = llround(fabs(value) * (double)scale);
    char digits[64];
    int length = snprintf(digits, sizeof digits, "%s%lld.%0*lld", value < 0 && units > 0 ? "-" : "",
                          units / scale, decimals, units % scale);
    while (digits[length - 1] == '0') {
        length--;
    }
    digits[length - (digits[length - 1] == '.')] = '\0';
    write_words(text, before);
    write_words(text, digits);
}

static void write_point(char *text, const char *before, ScrimDouble3 point, int decimals) {
    write_words(text, before);
    write_number(text, "{ ", point.x, decimals);
    write_number(text, ", ", point.y, decimals);
    write_number(text, ", ", point.z, decimals);
    write_words(text, " }");
}

void free_camera_write_shot(const FreeCamera *camera, double seconds, char text[SHOT_TEXT_SIZE]) {
    double unseen = camera->distance * fmin(width_of(camera), 1) * UNSEEN_SHARE;
    int decimals = (int)clamp(ceil(-log10(unseen)), 3, 9);
    ScrimDouble3 position = rounded_point(position_of(camera), decimals);
    ScrimDouble3 look_at = rounded_point(camera->pivot, decimals);
    // From nearly overhead, rounding swings the picture round. The roll makes up for that.
    FreeCamera shot = *camera;
    take_angles(&shot, scrim_double3_relative(position, look_at), rotation_of(camera));
    text[0] = '\0';
    write_number(text, "clip.shot({ at = ", seconds, 3);
    write_point(text, ", position = ", position, decimals);
    write_point(text, ", look_at = ", look_at, decimals);
    write_number(text, ", lens = ", shot.lens, shot.lens < 20 ? 4 : 2);
    if (fabs(shot.roll) * SCRIM_RADIANS_PER_DEGREE > UNSEEN_SHARE) {
        write_number(text, ", roll = ", shot.roll, 2);
    }
    if (shot.aperture > 0) {
        write_number(text, ", aperture = ", shot.aperture, 3);
    }
    if (shot.aperture > 0 && shot.focus > 0) {
        write_number(text, ", focus = ", fmax(shot.focus, 1e-3), decimals);
    }
    write_words(text, " }),");
}
