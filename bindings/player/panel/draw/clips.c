// The clips in a lane: their bars, blends, keys and names.
#include "panel/internal.h"

/// Points. Clips narrower than this are drawn as plain strokes, many at once.
enum { SLIVER = 5 };

Color scrim_kind_color(ScrimClipKind kind) {
    switch (kind) {
    case SCRIM_CLIP_SHOT:
    case SCRIM_CLIP_SHAKE:
        return 0x5f97e0;
    case SCRIM_CLIP_ANIMATE:
    case SCRIM_CLIP_MOVE:
    case SCRIM_CLIP_ATTACH:
        return 0xdb8f58;
    case SCRIM_CLIP_LOOK_AT:
    case SCRIM_CLIP_REACH:
    case SCRIM_CLIP_EXPRESSION:
        return 0xd97a9c;
    case SCRIM_CLIP_LIGHTING:
        return 0xd6bb5c;
    case SCRIM_CLIP_SUBTITLE:
    case SCRIM_CLIP_SOUND:
    case SCRIM_CLIP_SAY:
        return 0x6fb872;
    case SCRIM_CLIP_TIMELINE:
        return 0x9d88de;
    case SCRIM_CLIP_SET:
        return 0x8f9db3;
    default:
        return 0x4fb8b3;
    }
}

static Box bar_of(const Paint *paint, const ScrimPanel *panel, const ScrimOutlineClip *clip,
                  int row) {
    Box lanes = panel->layout.lanes;
    int line = dots(paint, 1), margin = dots(paint, 20);
    int left = greater(scrim_panel_x(panel, clip->start), lanes.x - margin);
    int right = lesser(scrim_panel_x(panel, clip->hidden) - line, box_right(lanes) + margin);
    return (Box){left, scrim_panel_row_top(panel, row) + line, greater(right - left, line),
                 panel->layout.row_height - 3 * line};
}

/// Shades what a blend leaves out. It goes from no weight at one tick to all at another.
static void draw_ramp(Paint *paint, const ScrimPanel *panel, Box bar, int none, int all,
                      Color color) {
    double from = scrim_panel_x(panel, none), to = scrim_panel_x(panel, all);
    if (fabs(to - from) < 2 * paint->scale || fmax(from, to) < bar.x ||
        fmin(from, to) > box_right(bar)) {
        return;
    }
    scrim_paint_triangle(paint, (double[]){from, bar.y, to, bar.y, from, box_bottom(bar)},
                         color_faded(COLOR_WELL, 0.62));
    cairo_move_to(paint->cairo, from, box_bottom(bar));
    cairo_line_to(paint->cairo, to, bar.y);
    cairo_set_line_width(paint->cairo, paint->scale);
    scrim_paint_color(paint, color_faded(color, 0.4));
    cairo_stroke(paint->cairo);
}

/// They sit on the bar's lower edge, clear of its name.
static void draw_keys(Paint *paint, const ScrimPanel *panel, Box bar,
                      const ScrimOutlineClip *clip) {
    double reach = 3 * paint->scale, last = bar.x - 2 * reach - 1;
    for (int index = 0; index < clip->key_count; index++) {
        double x = scrim_panel_x(panel, clip->keys[index]) + dots(paint, 1) / 2.0;
        if (x > box_right(bar) + reach) {
            break;
        }
        if (x > last + 1.5 * reach) {
            double y = box_bottom(bar) - 1.5 * paint->scale;
            scrim_paint_diamond(paint, x, y, reach + 1.2 * paint->scale, COLOR_WELL);
            scrim_paint_diamond(paint, x, y, reach, COLOR_TEXT);
            last = x;
        }
    }
}

static void draw_clip(Paint *paint, const ScrimPanel *panel, Box bar, const ScrimOutlineClip *clip,
                      Color color) {
    bool is_foreseen = clip->order < 0;
    Box moving = bar;
    if (clip->rest < clip->hidden) {
        moving.width = lesser(greater(scrim_panel_x(panel, clip->rest) - bar.x, 0), bar.width);
        scrim_paint_rounded(paint, bar, 2.5, scrim_color_mix(COLOR_WELL, color, 0.17));
    }
    scrim_paint_rounded(paint, moving, 2.5,
                        scrim_color_mix(COLOR_WELL, color, is_foreseen ? 0.3 : 0.5));
    scrim_paint_within(paint, bar);
    draw_ramp(paint, panel, bar, clip->start, clip->blended_in, color);
    if (clip->end != SCRIM_NEVER) {
        draw_ramp(paint, panel, bar, clip->end, clip->blending_out, color);
    }
    scrim_paint_box(paint,
                    (Box){scrim_panel_x(panel, clip->start), bar.y, dots(paint, 2), bar.height},
                    color_faded(color, is_foreseen ? 0.6 : 1));
    cairo_restore(paint->cairo);
    // The name stays in view while any of its clip does, and clear of the blend if there is room.
    Box label = bar;
    scrim_box_take_left(&label, greater(panel->layout.lanes.x - bar.x, 0) + dots(paint, 7));
    scrim_box_take_right(&label, dots(paint, 3));
    int ramp = scrim_panel_x(panel, clip->blended_in) - label.x + dots(paint, 3);
    if (ramp > 0 && ramp + scrim_text_width(paint, clip->name, FONT_SMALL) <= label.width) {
        scrim_box_take_left(&label, ramp);
    }
    scrim_paint_text(paint, label, clip->name,
                     (Style){.font = FONT_SMALL, .color = is_foreseen ? COLOR_MUTED : 0xf2f4f7});
    draw_keys(paint, panel, bar, clip);
}

static bool is_in_view(const ScrimPanel *panel, const ScrimOutlineClip *clip) {
    return clip->hidden >= panel->view.first && clip->start <= panel->view.first + panel->view.span;
}

/// Joins narrow clips that touch, so that a lane costs no more strokes than it has pixels.
static void add_sliver(Paint *paint, Box *pending, Box bar, Color color) {
    if (pending->width > 0 && bar.width > 0 && bar.x <= box_right(*pending)) {
        pending->width = greater(pending->width, box_right(bar) - pending->x);
        return;
    }
    scrim_paint_box(paint, *pending, scrim_color_mix(COLOR_WELL, color, 0.68));
    *pending = bar;
}

static void draw_track(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline,
                       const Lane *lane, const ScrimOutlineTrack *track) {
    Color color = scrim_kind_color(track->kind);
    Box slivers[MOST_STACKED] = {{0}};
    for (int index = track->first_clip; index < track->first_clip + track->clip_count; index++) {
        const ScrimOutlineClip *clip = &outline->clips[index];
        if (!is_in_view(panel, clip)) {
            continue;
        }
        int level = lane->is_heading ? 0 : panel->lanes.levels.items[index];
        Box bar = bar_of(paint, panel, clip, lane->row + level);
        if (lane->is_heading) {
            int moving = scrim_panel_x(panel, clip->rest) - bar.x;
            bar.width = lesser(bar.width, greater(moving, dots(paint, 2)));
            add_sliver(paint, slivers, box_inset(bar, 0, dots(paint, 6)), color);
        } else if (bar.width < dots(paint, SLIVER)) {
            // One of no length, such as a blend_pose, must not pass for a line of the grid.
            bar.width = greater(bar.width, clip->end - clip->start <= 1 ? dots(paint, SLIVER) : 0);
            add_sliver(paint, &slivers[level], bar, color);
        } else {
            add_sliver(paint, &slivers[level], (Box){0}, color);
            draw_clip(paint, panel, bar, clip, color);
        }
    }
    for (int level = 0; level < MOST_STACKED; level++) {
        add_sliver(paint, &slivers[level], (Box){0}, color);
    }
}

void scrim_draw_clips(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline,
                      const Lane *lane) {
    // A folded heading shows a summary of what it hides.
    int count = lane->is_heading && !lane->is_folded ? 0 : lane->track_count;
    for (int track = lane->track; track < lane->track + count; track++) {
        draw_track(paint, panel, outline, lane, &outline->tracks[track]);
    }
}

static void highlight(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline, int index,
                      double strength) {
    int row = scrim_lanes_row_of(&panel->lanes, outline, index);
    if (row >= 0 && is_in_view(panel, &outline->clips[index])) {
        Box bar = bar_of(paint, panel, &outline->clips[index], row);
        scrim_paint_rounded(paint, bar, 2.5, color_faded(COLOR_WHITE, 0.07));
        scrim_paint_frame(paint, box_inset(bar, -dots(paint, 1), -dots(paint, 1)), 3.5,
                          color_faded(COLOR_WHITE, strength));
    }
}

void scrim_draw_highlights(Paint *paint, const ScrimPanel *panel, const ScrimOutline *outline) {
    scrim_paint_within(paint, panel->layout.lanes);
    if (panel->hover.zone == ZONE_CLIP) {
        highlight(paint, panel, outline, panel->hover.index, 0.3);
    }
    if (scrim_lanes_selected(&panel->lanes, outline)) {
        highlight(paint, panel, outline, panel->lanes.selection.clip, 0.95);
    }
    cairo_restore(paint->cairo);
}
