/// Takes out the vertices that a surface does not need, by merging each into a neighbour. Those
/// that remain have not moved, so they keep their true normals.
#include "fans.h"

enum { PASSES = 13, BORDER_PASSES = 4 };

/// The most that the normal may turn along an edge, as the length of its change.
static const float MOST_TURN = 0.62f;

/// How far a border may stray from its line, as a share of the tolerance.
static const float BORDER_SHARE = 0.3f;

typedef struct Limits {
    float tolerance, longest;
    bool is_for_borders;
} Limits;

/// What it costs to merge `from` into `to`, as a share of what is allowed.
static float merge_cost(const Shell *shell, Fans fans, int from, int to, Limits limits) {
    const ShellVertex *vertices = shell->vertices.items, *kept = &vertices[to];
    float cost = 0;
    int shared = 0;
    for (int corner = fans.first[from]; corner >= 0 && cost < 1; corner = fans.next[corner]) {
        int ahead = corner_vertex(shell, corner, 1), behind = corner_vertex(shell, corner, 2);
        if (ahead == to) {
            continue;
        }
        shared += has_edge(shell, fans, to, ahead);
        if (behind == to) {
            continue;
        }
        ScrimVec3 edge = scrim_vec3_subtract(vertices[ahead].position, kept->position);
        ScrimVec3 other = scrim_vec3_subtract(vertices[behind].position, kept->position);
        ScrimVec3 turn = scrim_vec3_subtract(vertices[ahead].normal, kept->normal);
        float length = scrim_vec3_dot(edge, edge), turned = scrim_vec3_dot(turn, turn);
        float facing = scrim_vec3_dot(scrim_vec3_cross(edge, other), kept->normal);
        if (facing <
            (limits.is_for_borders ? 0.005f : 0.1f) * (length + scrim_vec3_dot(other, other))) {
            return INFINITY; // The triangle would be a sliver, or face inward.
        }
        // An arc lies an eighth of its length times its angle from its chord.
        cost = scrim_max(cost, length * turned / squared(8 * limits.tolerance));
        cost = scrim_max(cost,
                         scrim_max(length / squared(limits.longest), turned / squared(MOST_TURN)));
    }
    // With any more neighbours in common, the merge would pinch the surface.
    return shared == (limits.is_for_borders ? 1 : 2) ? cost : INFINITY;
}

/// The neighbour to merge into, or -1.
static int best_merge(const Shell *shell, Fans fans, const bool *is_stale, int from,
                      Limits limits) {
    int best = -1;
    float least = 1;
    for (int corner = fans.first[from]; corner >= 0; corner = fans.next[corner]) {
        int to = corner_vertex(shell, corner, 1);
        if (!has_edge(shell, fans, to, from)) {
            return -1;
        }
        float cost = is_stale[to] ? INFINITY : merge_cost(shell, fans, from, to, limits);
        best = cost < least ? to : best;
        least = scrim_min(cost, least);
    }
    return best;
}

/// The next vertex along the border, if this one is on a straight stretch of it. Or else -1.
static int border_merge(const Shell *shell, Fans fans, const bool *is_stale, int from,
                        Limits limits) {
    int next = -1, last = -1;
    for (int corner = fans.first[from]; corner >= 0; corner = fans.next[corner]) {
        int ahead = corner_vertex(shell, corner, 1), behind = corner_vertex(shell, corner, 2);
        next = has_edge(shell, fans, ahead, from) ? next : ahead;
        last = has_edge(shell, fans, from, behind) ? last : behind;
    }
    if (next < 0 || last < 0 || is_stale[next] || is_stale[last]) {
        return -1;
    }
    const ShellVertex *vertices = shell->vertices.items;
    ScrimVec3 chord = scrim_vec3_subtract(vertices[next].position, vertices[last].position);
    ScrimVec3 offset = scrim_vec3_subtract(vertices[from].position, vertices[last].position);
    float length = scrim_vec3_length(chord);
    bool is_straight =
        length < limits.longest && scrim_vec3_length(scrim_vec3_cross(chord, offset)) <
                                       BORDER_SHARE * limits.tolerance * length;
    return is_straight && merge_cost(shell, fans, from, next, limits) < 1 ? next : -1;
}

/// A merge makes the fans round it stale, so those vertices wait for the next pass.
static void merge_once(Shell *shell, Limits limits) {
    Fans fans = fans_of(shell);
    bool *is_stale = scrim_allocate(shell->vertices.count, sizeof(bool));
    shell->failed = shell->failed || !is_stale;
    for (int from = 0; fans.first && is_stale && from < shell->vertices.count; from++) {
        int to = is_stale[from] ? -1
                                : (limits.is_for_borders ? border_merge : best_merge)(
                                      shell, fans, is_stale, from, limits);
        for (int corner = fans.first[from]; to >= 0 && corner >= 0; corner = fans.next[corner]) {
            is_stale[corner_vertex(shell, corner, 1)] = is_stale[corner_vertex(shell, corner, 2)] =
                true;
            shell->triangles.items[corner / 3].corners[corner % 3] = to;
        }
    }
    int count = shell->triangles.count;
    shell->triangles.count = 0;
    for (int triangle = 0; triangle < count; triangle++) {
        const int *corners = shell->triangles.items[triangle].corners;
        scrim_shell_add_triangle(shell, corners[0], corners[1], corners[2]);
    }
    scrim_free(fans.first);
    scrim_free(is_stale);
}

void scrim_shell_simplify(Shell *shell, float tolerance, float longest) {
    // The limits widen by degrees, so that the cheapest merges come first.
    for (int pass = 0; pass < PASSES; pass++) {
        float share = scrim_min(0.5f + 0.1f * (float)pass, 1);
        merge_once(shell, (Limits){tolerance * share, longest * share, false});
    }
}

void scrim_shell_simplify_borders(Shell *shell, float tolerance, float longest) {
    for (int pass = 0; pass < BORDER_PASSES; pass++) {
        merge_once(shell, (Limits){tolerance, longest, true});
    }
}
