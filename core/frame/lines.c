// Draws a frame's lines over a picture. They are few and hide behind nothing, so this needs no GPU.
#include <scrim/frame.h>

/// What is left of the picture's brightness, so that the lines stand out.
static const float DIMMING = 0.4f;
/// Widths are for a picture this many pixels high.
static const float USUAL_HEIGHT = 720;
/// Of the dark edge round a line on a canvas: its width on each side, and its opacity.
static const float EDGE_WIDTH = 0.8f, EDGE_OPACITY = 0.5f;

/// A picture, or else a canvas.
typedef struct Target {
    int width, height;
    ScrimPicture *picture;
    ScrimCanvas canvas;
} Target;

/// Cuts off what is behind the camera. False if all of it is.
static bool project(const ScrimCamera *camera, const Target *target, const ScrimLine *line,
                    ScrimVec2 *ends) {
    float aspect = (float)target->width / (float)target->height, nearest = camera->subject * 1e-3f;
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
        ends[end] = (ScrimVec2){seen.x * (float)target->width, seen.y * (float)target->height};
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

static uint32_t blend_byte(uint32_t pixel, int shift, float value, float cover) {
    return (uint32_t)lrintf(scrim_lerp((float)(pixel >> shift & 255), value * 255, cover)) << shift;
}

static void plot(const Target *target, int x, int y, ScrimVec4 color, float cover) {
    if (target->picture) {
        ScrimVec4 *pixel = &target->picture->pixels[y * target->width + x];
        *pixel =
            (ScrimVec4){scrim_lerp(pixel->x, color.x, cover), scrim_lerp(pixel->y, color.y, cover),
                        scrim_lerp(pixel->z, color.z, cover), pixel->w};
        return;
    }
    uint32_t *pixel = &target->canvas.pixels[y * target->canvas.stride + x];
    *pixel = blend_byte(*pixel, 24, 1, cover) | blend_byte(*pixel, 16, color.x, cover) |
             blend_byte(*pixel, 8, color.y, cover) | blend_byte(*pixel, 0, color.z, cover);
}

static void draw_line(const Target *target, const ScrimVec2 *ends, float half_width,
                      ScrimVec4 color) {
    float reach = half_width + 1, width = (float)target->width, height = (float)target->height;
    int bottom = (int)scrim_clamp(scrim_max(ends[0].y, ends[1].y) + reach, 0, height);
    for (int y = (int)scrim_clamp(scrim_min(ends[0].y, ends[1].y) - reach, 0, height); y < bottom;
         y++) {
        float above = x_at(ends, (float)y - reach, ends[0].x),
              below = x_at(ends, (float)y + reach, ends[1].x);
        int right = (int)scrim_clamp(scrim_max(above, below) + reach, 0, width);
        for (int x = (int)scrim_clamp(scrim_min(above, below) - reach, 0, width); x < right; x++) {
            float cover = half_width + 0.5f - distance_to(ends, x + 0.5f, y + 0.5f);
            if (cover > 0) {
                plot(target, x, y, color, color.w * scrim_min(cover, 1));
            }
        }
    }
}

static void draw_lines(const Target *target, const ScrimCamera *camera, const ScrimLine *lines,
                       int count, bool as_edges) {
    float scale = (float)target->height / USUAL_HEIGHT;
    for (int index = 0; index < count; index++) {
        const ScrimLine *line = &lines[index];
        ScrimVec2 ends[2];
        if (project(camera, target, line, ends)) {
            float half_width = scrim_max(line->width * scale, 1) / 2;
            ScrimVec4 dark = {0, 0, 0, line->color.w * EDGE_OPACITY};
            draw_line(target, ends, half_width + (as_edges ? EDGE_WIDTH * scale : 0),
                      as_edges ? dark : line->color);
        }
    }
}

void scrim_frame_draw_lines(const ScrimFrame *frame, ScrimPicture *picture) {
    for (int index = 0; index < picture->width * picture->height; index++) {
        ScrimVec4 *pixel = &picture->pixels[index];
        *pixel = (ScrimVec4){pixel->x * DIMMING, pixel->y * DIMMING, pixel->z * DIMMING, pixel->w};
    }
    Target target = {picture->width, picture->height, .picture = picture};
    draw_lines(&target, &frame->camera, frame->lines.items, frame->lines.count, false);
}

void scrim_canvas_draw_lines(ScrimCanvas canvas, const ScrimCamera *camera, const ScrimLine *lines,
                             int count) {
    Target target = {canvas.width, canvas.height, .canvas = canvas};
    // All edges go first, or each would nick the line before it where they join.
    draw_lines(&target, camera, lines, count, true);
    draw_lines(&target, camera, lines, count, false);
}
