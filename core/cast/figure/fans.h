/// The triangles round each vertex of a shell.
#ifndef SCRIM_CAST_FIGURE_FANS_H
#define SCRIM_CAST_FIGURE_FANS_H

#include "shell.h"

/// Lists of corners, each numbered as 3 * triangle + corner. -1 ends a list.
typedef struct Fans {
    int *first; ///< For each vertex. Free this alone.
    int *next;  ///< For each corner.
} Fans;

static inline int corner_vertex(const Shell *shell, int corner, int ahead) {
    return shell->triangles.items[corner / 3].corners[(corner + ahead) % 3];
}

/// `first` is NULL if the shell has failed, as it does when memory runs out here.
static inline Fans fans_of(Shell *shell) {
    int vertex_count = shell->vertices.count, corner_count = 3 * shell->triangles.count;
    int *first = shell->failed ? NULL : scrim_allocate(vertex_count + corner_count, sizeof(int));
    if (!first) {
        shell->failed = true;
        return (Fans){NULL, NULL};
    }
    Fans fans = {first, first + vertex_count};
    for (int vertex = 0; vertex < vertex_count; vertex++) {
        first[vertex] = -1;
    }
    for (int corner = 0; corner < corner_count; corner++) {
        fans.next[corner] = first[corner_vertex(shell, corner, 0)];
        first[corner_vertex(shell, corner, 0)] = corner;
    }
    return fans;
}

/// Whether some triangle has an edge that runs this way.
static inline bool has_edge(const Shell *shell, Fans fans, int from, int to) {
    for (int corner = fans.first[from]; corner >= 0; corner = fans.next[corner]) {
        if (corner_vertex(shell, corner, 1) == to) {
            return true;
        }
    }
    return false;
}

#endif
