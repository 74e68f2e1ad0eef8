// Draws a frame's lines over a picture. They are few and hide behind nothing, so this needs no GPU.
#include <scrim/frame.h>

/// What is left of the picture's brightness, so that the lines stand out.
static const float DIMMING = 0.4f;
/// Widths are for a picture this many pixels high.
static const float USUAL_HEIGHT = 720;

/// Cuts off what is behind the camera. False if all of it is.
static bool project(const ScrimCamera *camera, const ScrimPicture *picture, const ScrimLine *line,
                    ScrimVec2 *ends) {
    float aspect = (float)picture->width / (float)picture->height,
          nearest = camera->subject * 1e-3f;
    const ScrimDouble3 points[2] = {line->from, line->to};
    const float depths[2] = {scrim_camera_project(camera, aspect, line->from).z,
                             scrim_camera_project(camera, aspect, line->to).z};
    if (!(depths[0] > nearest) && !(depths[1] > nearest)) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        float cut =
            depths[end] < nearest ? (nearest - depths[end]) / (depths[1 - end] - depths[end]) : 0;
        ScrimVec3 seen = scrim_camera_project(
            camera, aspect, scrim_double3_lerp(points[end], points[1 - end], cut));
        ends[end] = (ScrimVec2){seen.x * (float)picture->width, seen.y * (float)picture->height};
    }
    return isfinite(ends[0].x + ends[0].y + ends[1].x + ends[1].y);
}

static float distance_to(const ScrimVec2 *ends, float x, float y) {
    ScrimVec3 way = {ends[1].x - ends[0].x, ends[1].y - ends[0].y, 0};
    ScrimVec3 offset = {x - ends[0].x, y - ends[0].y, 0};
    float share =
        scrim_clamp(scrim_vec3_dot(offset, way) / (scrim_vec3_dot(way, way) + 1e-12f), 0, 1);
    return scrim_vec3_length(scrim_vec3_add_scaled(offset, way, -share));
}

/// Where the line is at this height, or at its nearest end.
static float x_at(const ScrimVec2 *ends, float y, float otherwise) {
    float rise = ends[1].y - ends[0].y;
    return fabsf(rise) < 1e-3f
               ? otherwise
               : scrim_lerp(ends[0].x, ends[1].x, scrim_clamp((y - ends[0].y) / rise, 0, 1));
}

static void draw_line(ScrimPicture *picture, const ScrimVec2 *ends, float half_width,
                      ScrimVec4 color) {
    float reach = half_width + 1, width = (float)picture->width, height = (float)picture->height;
    int bottom = (int)scrim_clamp(scrim_max(ends[0].y, ends[1].y) + reach, 0, height);
    for (int y = (int)scrim_clamp(scrim_min(ends[0].y, ends[1].y) - reach, 0, height); y < bottom;
         y++) {
        float above = x_at(ends, (float)y - reach, ends[0].x),
              below = x_at(ends, (float)y + reach, ends[1].x);
        int right = (int)scrim_clamp(scrim_max(above, below) + reach, 0, width);
        for (int x = (int)scrim_clamp(scrim_min(above, below) - reach, 0, width); x < right; x++) {
            float cover =
                color.w *
                scrim_clamp(half_width + 0.5f - distance_to(ends, x + 0.5f, y + 0.5f), 0, 1);
            ScrimVec4 *pixel = &picture->pixels[y * picture->width + x];
            *pixel = (ScrimVec4){scrim_lerp(pixel->x, color.x, cover),
                                 scrim_lerp(pixel->y, color.y, cover),
                                 scrim_lerp(pixel->z, color.z, cover), pixel->w};
        }
    }
}

void scrim_frame_draw_lines(const ScrimFrame *frame, ScrimPicture *picture) {
    for (int index = 0; index < picture->width * picture->height; index++) {
        ScrimVec4 *pixel = &picture->pixels[index];
        *pixel = (ScrimVec4){pixel->x * DIMMING, pixel->y * DIMMING, pixel->z * DIMMING, pixel->w};
    }
    for (const ScrimLine *line = frame->lines.items; line < frame->lines.items + frame->lines.count;
         line++) {
        ScrimVec2 ends[2];
        if (project(&frame->camera, picture, line, ends)) {
            float width = line->width * (float)picture->height / USUAL_HEIGHT;
            draw_line(picture, ends, scrim_max(width, 1) / 2, line->color);
        }
    }
}
