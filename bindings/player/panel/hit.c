// What lies under the pointer.
#include "internal.h"

/// How far, in points, the pointer may miss something thin.
enum { SLACK = 4 };

/// Pixels from the pointer to a stretch of time, or 0 within it.
static double distance(const ScrimPanel *panel, double x, int first, int last) {
    return fmax(fmax(scrim_panel_x(panel, first) - x, x - scrim_panel_x(panel, last)), 0);
}

static Hit hit_ruler(const ScrimPanel *panel, const ScrimPanelState *state, double x) {
    double slack = SLACK * panel->layout.scale;
    if (state->loops && distance(panel, x, state->tick, state->tick) > slack) {
        if (distance(panel, x, state->loop.first, state->loop.first) <= slack) {
            return (Hit){ZONE_LOOP_FIRST, 0};
        }
        if (distance(panel, x, state->loop.last, state->loop.last) <= slack) {
            return (Hit){ZONE_LOOP_LAST, 0};
        }
    }
    return (Hit){ZONE_RULER, 0};
}

static Hit hit_moments(const ScrimPanel *panel, const ScrimPanelState *state, double x) {
    Hit hit = {ZONE_RULER, 0};
    double nearest = (SLACK + 2) * panel->layout.scale;
    for (int index = 0; state->outline && index < state->outline->moment_count; index++) {
        const ScrimMoment *moment = &state->outline->moments[index];
        double away = distance(panel, x, moment->tick, moment->tick);
        if (moment->kind != SCRIM_MOMENT_SHOT && away < nearest) {
            nearest = away;
            hit = (Hit){ZONE_MOMENT, index};
        }
    }
    for (int index = 0; index < state->finding_count; index++) {
        ScrimPanelRange ticks = state->findings[index].ticks;
        double away = distance(panel, x, ticks.first, ticks.last) + panel->layout.scale;
        if (away < nearest) {
            nearest = away;
            hit = (Hit){ZONE_FINDING, index};
        }
    }
    return hit;
}

static Hit hit_lanes(const ScrimPanel *panel, const ScrimOutline *outline, double x, double y) {
    const Layout *layout = &panel->layout;
    int row = (int)floor((y - scrim_panel_row_top(panel, 0)) / layout->row_height);
    int found = scrim_lanes_at(&panel->lanes, row);
    const Lane *lane = found >= 0 ? &panel->lanes.items.items[found] : NULL;
    if (box_holds(layout->names, x, y)) {
        return (Hit){lane && lane->is_heading ? ZONE_GROUP : ZONE_NAMES, found};
    }
    Hit hit = {ZONE_LANES, -1};
    if (!lane || lane->is_heading) {
        return hit;
    }
    const ScrimOutlineTrack *track = &outline->tracks[lane->track];
    double nearest = SLACK * layout->scale;
    // The last of several is drawn over the others.
    for (int index = track->first_clip; index < track->first_clip + track->clip_count; index++) {
        const ScrimOutlineClip *clip = &outline->clips[index];
        double away = distance(panel, x, clip->start, clip->hidden);
        if (lane->row + panel->lanes.levels.items[index] == row && away <= nearest) {
            nearest = away;
            hit = (Hit){ZONE_CLIP, index};
        }
    }
    return hit;
}

Hit scrim_panel_hit(const ScrimPanel *panel, const ScrimPanelState *state, double x, double y) {
    const Layout *layout = &panel->layout;
    if (!box_holds(layout->timeline, x, y)) {
        return (Hit){ZONE_PICTURE, 0};
    }
    for (int control = 0; control < CONTROL_COUNT; control++) {
        if (box_holds(layout->controls[control], x, y)) {
            return (Hit){ZONE_CONTROL, control};
        }
    }
    const struct {
        Box box;
        bool is_there;
        Zone zone;
    } PLAIN[] = {
        {layout->grip, true, ZONE_GRIP},
        {layout->source, true, ZONE_SOURCE},
        {layout->inspector, true, ZONE_INSPECTOR},
        {layout->scrollbar, scrim_panel_scroll_thumb(panel).height > 0, ZONE_SCROLLBAR},
        {layout->overview, scrim_panel_overview_thumb(panel).width > 0, ZONE_OVERVIEW},
        {layout->solved, true, ZONE_RULER},
    };
    for (int index = 0; index < SCRIM_COUNT(PLAIN); index++) {
        if (PLAIN[index].is_there && box_holds(PLAIN[index].box, x, y)) {
            return (Hit){PLAIN[index].zone, 0};
        }
    }
    if (box_holds(layout->ruler, x, y)) {
        return hit_ruler(panel, state, x);
    }
    if (box_holds(layout->moments, x, y)) {
        return hit_moments(panel, state, x);
    }
    if (box_holds(layout->lanes, x, y) || box_holds(layout->names, x, y)) {
        return hit_lanes(panel, state->outline, x, y);
    }
    return (Hit){ZONE_NOTHING, 0};
}
