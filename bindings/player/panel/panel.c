// A panel's life, and its layers. Each is drawn again only when the digest of what it shows
// changes.
#include "internal.h"

#include <string.h>

ScrimPanel *scrim_panel_create(ScrimError *error) {
    ScrimPanel *panel = scrim_allocate(1, sizeof *panel);
    if (!panel) {
        (void)SCRIM_FAIL_MEMORY(error);
        return NULL;
    }
    panel->pointer_x = panel->pointer_y = -1;
    scrim_lanes_select(&panel->lanes, NULL, -1);
    return panel;
}

void scrim_panel_destroy(ScrimPanel *panel) {
    if (panel) {
        cairo_surface_destroy(panel->sheet.surface);
        cairo_surface_destroy(panel->timeline.surface);
        cairo_surface_destroy(panel->messages.surface);
        scrim_typist_close(&panel->typist);
        scrim_lanes_free(&panel->lanes);
        scrim_free(panel);
    }
}

ScrimPanelBox scrim_panel_picture_box(const ScrimPanel *panel, const ScrimPanelState *state) {
    return scrim_panel_lay_out(panel, state).picture;
}

void scrim_panel_fit(ScrimPanel *panel) {
    panel->view.is_zoomed = false;
}

void scrim_panel_zoom(ScrimPanel *panel, const ScrimPanelState *state, double factor) {
    if (factor > 0 && scrim_panel_update(panel, state)) {
        scrim_time_view_reveal(&panel->view, state->tick);
        scrim_time_view_zoom(&panel->view, state->tick, factor);
    }
}

bool scrim_panel_deselect(ScrimPanel *panel) {
    bool was_selected = panel->lanes.selection.clip >= 0;
    scrim_lanes_select(&panel->lanes, NULL, -1);
    return was_selected;
}

static uint64_t digest_numbers(uint64_t digest, const double *numbers, int count) {
    return scrim_hash_bytes(digest, numbers, (size_t)count * sizeof *numbers);
}

static uint64_t digest_text(uint64_t digest, const char *text) {
    return text ? scrim_hash_text(digest, text) : scrim_hash_integer(digest, 0);
}

static uint64_t digest_sheet(const ScrimPanel *panel, const ScrimPanelState *state) {
    Box lanes = panel->layout.lanes;
    const double numbers[] = {panel->layout.scale, panel->view.first, panel->view.span,
                              panel->scroll,       lanes.x,           lanes.y,
                              lanes.width,         lanes.height,      state->width};
    return digest_numbers(panel->lanes.version, numbers, SCRIM_COUNT(numbers));
}

static uint64_t digest_timeline(const ScrimPanel *panel, const ScrimPanelState *state) {
    bool is_over = panel->hover.zone == ZONE_CLIP;
    const double numbers[] = {state->tick,
                              state->is_playing,
                              state->speed,
                              state->loops,
                              state->loop.first,
                              state->loop.last,
                              state->has_cloth,
                              round(10 * state->frame_ms),
                              round(10 * state->solver_ms),
                              state->key_count,
                              panel->hover.zone,
                              panel->hover.index,
                              is_over ? panel->pointer_x : 0,
                              panel->drag.gesture,
                              panel->lanes.selection.clip,
                              panel->inspector_scroll,
                              panel->view.whole_span};
    uint64_t digest = digest_numbers(panel->sheet.digest, numbers, SCRIM_COUNT(numbers));
    for (int index = 0; index < state->solved_count; index++) {
        digest = scrim_hash_bytes(digest, &state->solved[index], sizeof *state->solved);
    }
    for (int index = 0; index < state->finding_count; index++) {
        const ScrimPanelFinding *finding = &state->findings[index];
        digest = scrim_hash_bytes(digest, &finding->ticks, sizeof finding->ticks);
        digest = digest_text(digest, finding->text);
    }
    return digest;
}

static uint64_t digest_messages(const Layout *layout, const ScrimPanelState *state) {
    const double numbers[] = {
        layout->scale,          layout->picture.width,
        layout->picture.height, state->fault.source.line,
        state->badge_count,     state->task ? round(100 * state->progress) : 0};
    const char *const texts[] = {state->fault.message, state->fault.source.file,
                                 state->fault.source_line, state->task, state->notice};
    uint64_t digest = digest_numbers(0, numbers, SCRIM_COUNT(numbers));
    for (int index = 0; index < SCRIM_COUNT(texts); index++) {
        digest = digest_text(digest, texts[index]);
    }
    for (int index = 0; index < state->badge_count; index++) {
        digest = digest_text(digest, state->badges[index]);
    }
    for (int index = 0; index < state->key_count; index++) {
        digest =
            digest_text(digest_text(digest, state->keys[index].keys), state->keys[index].meaning);
    }
    return digest;
}

typedef void Drawing(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state);

static void draw_sheet(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    scrim_paint_box(paint, panel->layout.timeline, COLOR_PANEL);
    scrim_draw_lanes(paint, panel, state);
    scrim_draw_ruler(paint, panel, state);
}

static void draw_thumb(Paint *paint, Box track, Box thumb, bool is_lit) {
    if (thumb.width > 0 && thumb.height > 0) {
        scrim_paint_box(paint, track, color_faded(COLOR_SEAM, 0.85));
    }
    scrim_paint_rounded(paint, box_inset(thumb, dots(paint, 2), dots(paint, 2)), 3,
                        color_faded(COLOR_WHITE, is_lit ? 0.55 : 0.26));
}

static void draw_timeline(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    Box box = panel->layout.timeline;
    cairo_set_source_surface(paint->cairo, panel->sheet.surface, box.x, box.y);
    cairo_set_operator(paint->cairo, CAIRO_OPERATOR_SOURCE);
    cairo_paint(paint->cairo);
    cairo_set_operator(paint->cairo, CAIRO_OPERATOR_OVER);
    scrim_draw_ruler_marks(paint, panel, state);
    scrim_draw_highlights(paint, panel, state->outline);
    scrim_draw_playhead(paint, panel, state);
    draw_thumb(paint, panel->layout.scrollbar, scrim_panel_scroll_thumb(panel),
               panel->hover.zone == ZONE_SCROLLBAR || panel->drag.gesture == GESTURE_SCROLLBAR);
    draw_thumb(paint, panel->layout.overview, scrim_panel_overview_thumb(panel),
               panel->hover.zone == ZONE_OVERVIEW || panel->drag.gesture == GESTURE_OVERVIEW);
    scrim_draw_inspector(paint, panel, state);
    scrim_draw_transport(paint, panel, state);
    scrim_draw_hint(paint, panel, state);
}

static void draw_messages(Paint *paint, const ScrimPanel *panel, const ScrimPanelState *state) {
    cairo_set_operator(paint->cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(paint->cairo);
    cairo_set_operator(paint->cairo, CAIRO_OPERATOR_OVER);
    scrim_draw_messages(paint, panel->layout.picture, state);
}

/// Makes a canvas show what `wanted` describes.
static bool refresh(ScrimPanel *panel, const ScrimPanelState *state, Canvas *canvas, Canvas wanted,
                    Drawing *draw, ScrimError *error) {
    Box box = wanted.box;
    if (canvas->surface && canvas->digest == wanted.digest) {
        return true;
    }
    if (!canvas->surface || canvas->box.width != box.width || canvas->box.height != box.height) {
        cairo_surface_destroy(canvas->surface);
        canvas->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
    }
    *canvas = (Canvas){canvas->surface, box, wanted.digest};
    Paint paint = {cairo_create(canvas->surface), &panel->typist, panel->layout.scale};
    cairo_translate(paint.cairo, -box.x, -box.y);
    draw(&paint, panel, state);
    cairo_status_t status = cairo_status(paint.cairo);
    cairo_destroy(paint.cairo);
    cairo_surface_flush(canvas->surface);
    if (status == CAIRO_STATUS_SUCCESS) {
        return true;
    }
    cairo_surface_destroy(canvas->surface);
    canvas->surface = NULL;
    return SCRIM_FAIL(error, SCRIM_ERROR_GRAPHICS, "cannot draw the player's panel: %s",
                      cairo_status_to_string(status));
}

static ScrimPanelLayer layer_of(const Canvas *canvas) {
    const void *data = cairo_image_surface_get_data(canvas->surface);
    return (ScrimPanelLayer){data, canvas->box, canvas->digest};
}

bool scrim_panel_draw(ScrimPanel *panel, const ScrimPanelState *state, ScrimPanelLayers *layers,
                      ScrimError *error) {
    *layers = (ScrimPanelLayers){0};
    if (!scrim_panel_update(panel, state)) {
        return SCRIM_FAIL_MEMORY(error);
    }
    // Found afresh, since what lies under a resting pointer changes with the view and the outline.
    panel->hover = panel->drag.gesture > GESTURE_HELD
                       ? (Hit){ZONE_NOTHING, 0}
                       : scrim_panel_hit(panel, state, panel->pointer_x, panel->pointer_y);
    Box below = panel->layout.timeline, above = panel->layout.picture;
    if (below.width > 0 && below.height > 0) {
        if (!refresh(panel, state, &panel->sheet, (Canvas){NULL, below, digest_sheet(panel, state)},
                     draw_sheet, error) ||
            !refresh(panel, state, &panel->timeline,
                     (Canvas){NULL, below, digest_timeline(panel, state)}, draw_timeline, error)) {
            return false;
        }
        layers->timeline = layer_of(&panel->timeline);
    }
    bool has_messages = state->fault.message || state->task || state->notice ||
                        state->badge_count > 0 || state->key_count > 0;
    if (has_messages && above.width > 0 && above.height > 0) {
        if (!refresh(panel, state, &panel->messages,
                     (Canvas){NULL, above, digest_messages(&panel->layout, state)}, draw_messages,
                     error)) {
            return false;
        }
        layers->messages = layer_of(&panel->messages);
    }
    return true;
}
