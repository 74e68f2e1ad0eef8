/// Tailoring: cuts a piece out of a shell, and hems it.
#include "fans.h"

/// A vertex made on an edge. Those on the edges from one kept vertex form a list.
typedef struct Crossing {
    int dropped, vertex, next;
} Crossing;

/// For a vertex of the whole. Both count from 1, and are 0 for none.
typedef struct Copy {
    int vertex, first_crossing;
} Copy;

typedef struct Cutter {
    const Shell *whole;
    const float *measures;
    Copy *copies;
    SCRIM_ARRAY(Crossing) crossings;
    Shell piece;
} Cutter;

static int keep(Cutter *cutter, int vertex) {
    Copy *copy = &cutter->copies[vertex];
    if (!copy->vertex) {
        copy->vertex =
            1 + scrim_shell_add_vertex(&cutter->piece, cutter->whole->vertices.items[vertex]);
    }
    return copy->vertex - 1;
}

static int cross(Cutter *cutter, int kept, int dropped) {
    int *first = &cutter->copies[kept].first_crossing;
    for (int link = *first; link; link = cutter->crossings.items[link - 1].next) {
        if (cutter->crossings.items[link - 1].dropped == dropped) {
            return cutter->crossings.items[link - 1].vertex;
        }
    }
    float share = cutter->measures[kept] / (cutter->measures[kept] - cutter->measures[dropped]);
    ShellVertex made = cutter->whole->vertices.items[kept];
    const ShellVertex *far = &cutter->whole->vertices.items[dropped];
    made.position = scrim_vec3_lerp(made.position, far->position, share);
    made.color = scrim_vec3_lerp(made.color, far->color, share);
    made.normal =
        scrim_vec3_normalize(scrim_vec3_lerp(made.normal, far->normal, share), made.normal);
    int vertex = scrim_shell_add_vertex(&cutter->piece, made);
    if (SCRIM_PUSH(cutter->crossings, (Crossing){dropped, vertex, *first})) {
        *first = cutter->crossings.count;
    } else {
        cutter->piece.failed = true;
    }
    return vertex;
}

Shell scrim_shell_cut(const Shell *shell, const float *measures) {
    Cutter cutter = {.whole = shell,
                     .measures = measures,
                     .copies = scrim_allocate(shell->vertices.count, sizeof(Copy))};
    cutter.piece.failed = shell->failed || !cutter.copies || !SCRIM_RESERVE(cutter.crossings, 256);
    for (int triangle = 0; !cutter.piece.failed && triangle < shell->triangles.count; triangle++) {
        int outline[4], count = 0;
        for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
            int here = corner_vertex(shell, corner, 0), next = corner_vertex(shell, corner, 1);
            bool is_kept = measures[here] > 0;
            if (is_kept) {
                outline[count++] = keep(&cutter, here);
            }
            if (is_kept != (measures[next] > 0)) {
                outline[count++] =
                    is_kept ? cross(&cutter, here, next) : cross(&cutter, next, here);
            }
        }
        for (int last = 2; last < count; last++) {
            scrim_shell_add_triangle(&cutter.piece, outline[0], outline[last - 1], outline[last]);
        }
    }
    scrim_free(cutter.copies);
    scrim_free(cutter.crossings.items);
    return cutter.piece;
}

/// For a vertex on a border.
typedef struct Border {
    int next; ///< Counts from 1, and is 0 where no hem starts.
    ScrimVec3 outward;
    int foot;
} Border;

static void find_borders(const Shell *shell, Fans fans, Border *borders) {
    for (int corner = 0; corner < 3 * shell->triangles.count; corner++) {
        int from = corner_vertex(shell, corner, 0), to = corner_vertex(shell, corner, 1);
        const ShellVertex *start = &shell->vertices.items[from], *end = &shell->vertices.items[to];
        if (has_edge(shell, fans, to, from) || start->position.x + end->position.x < 1e-6f) {
            continue;
        }
        ScrimVec3 outward =
            scrim_vec3_cross(scrim_vec3_subtract(end->position, start->position), start->normal);
        borders[from].next = to + 1;
        borders[from].outward = scrim_vec3_add(borders[from].outward, outward);
        borders[to].outward = scrim_vec3_add(borders[to].outward, outward);
    }
}

/// The vertex at the foot of the hem, in its shade. Its normal makes the hem look round. A steep,
/// dark hem would be thinner than a pixel, and break into dots.
static ShellVertex hem_foot(ShellVertex top, ScrimVec3 outward, float depth) {
    outward.x = top.position.x < 1e-6f ? 0 : outward.x;
    ShellVertex foot = {.normal = scrim_vec3_normalize(outward, top.normal),
                        .color = scrim_vec3_scale(top.color, 0.68f)};
    foot.position = scrim_vec3_add_scaled(top.position, foot.normal, scrim_min(depth, 0.003f));
    foot.position = scrim_vec3_add_scaled(foot.position, top.normal, -depth);
    foot.normal =
        scrim_vec3_normalize(scrim_vec3_add_scaled(foot.normal, top.normal, 0.7f), top.normal);
    foot.position.x = scrim_max(foot.position.x, 0);
    return foot;
}

void scrim_shell_hem(Shell *shell, float depth) {
    int count = shell->vertices.count;
    Fans fans = fans_of(shell);
    Border *borders = scrim_allocate(count, sizeof(Border));
    if (fans.first && borders) {
        find_borders(shell, fans, borders);
        for (int vertex = 0; vertex < count; vertex++) {
            if (scrim_vec3_length(borders[vertex].outward) > 0) {
                borders[vertex].foot = scrim_shell_add_vertex(
                    shell, hem_foot(shell->vertices.items[vertex], borders[vertex].outward, depth));
            }
        }
        for (int from = 0; from < count; from++) {
            int to = borders[from].next - 1;
            if (to >= 0 && borders[from].foot && borders[to].foot) {
                scrim_shell_add_quad(shell, to, from, borders[from].foot, borders[to].foot);
            }
        }
    }
    shell->failed = shell->failed || !borders;
    scrim_free(fans.first);
    scrim_free(borders);
}
