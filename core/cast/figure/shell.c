#include "shell.h"

void scrim_shell_free(Shell *shell) {
    scrim_free(shell->vertices.items);
    scrim_free(shell->triangles.items);
    *shell = (Shell){0};
}

int scrim_shell_add_vertex(Shell *shell, ShellVertex vertex) {
    shell->failed = shell->failed || !SCRIM_PUSH(shell->vertices, vertex);
    return shell->vertices.count - 1;
}

void scrim_shell_add_triangle(Shell *shell, int a, int b, int c) {
    if (a != b && b != c && c != a) {
        shell->failed = shell->failed || !SCRIM_PUSH(shell->triangles, (ShellTriangle){{a, b, c}});
    }
}

void scrim_shell_add_quad(Shell *shell, int a, int b, int c, int d) {
    scrim_shell_add_triangle(shell, a, b, c);
    scrim_shell_add_triangle(shell, a, c, d);
}

void scrim_shell_join_grid(Shell *shell, int columns, int rows, bool is_tube) {
    int first = shell->vertices.count - columns * rows;
    for (int row = 0; row + 1 < rows; row++) {
        int below = first + row * columns, above = below + columns;
        for (int column = 0; column < (is_tube ? columns : columns - 1); column++) {
            int next = (column + 1) % columns;
            scrim_shell_add_quad(shell, below + column, below + next, above + next, above + column);
        }
    }
}

void scrim_shell_absorb(Shell *shell, Shell *part) {
    int first = shell->vertices.count;
    shell->failed = shell->failed || part->failed;
    for (int vertex = 0; vertex < part->vertices.count; vertex++) {
        scrim_shell_add_vertex(shell, part->vertices.items[vertex]);
    }
    for (int triangle = 0; triangle < part->triangles.count; triangle++) {
        const int *corners = part->triangles.items[triangle].corners;
        scrim_shell_add_triangle(shell, first + corners[0], first + corners[1], first + corners[2]);
    }
    scrim_shell_free(part);
}

void scrim_shell_mirror(Shell *shell) {
    int vertex_count = shell->vertices.count, triangle_count = shell->triangles.count;
    for (int index = 0; index < vertex_count; index++) {
        ShellVertex *vertex = &shell->vertices.items[index];
        if (fabsf(vertex->position.x) < 1e-6f) {
            vertex->position.x = vertex->normal.x = 0;
            vertex->normal = scrim_vec3_normalize(vertex->normal, scrim_vec3(0, 0, 1));
        }
        ShellVertex image = *vertex;
        image.position.x = -image.position.x;
        image.normal.x = -image.normal.x;
        image.uv.x = 1 - image.uv.x;
        scrim_shell_add_vertex(shell, image);
    }
    for (int index = 0; index < triangle_count; index++) {
        ShellTriangle triangle = shell->triangles.items[index];
        scrim_shell_add_triangle(shell, vertex_count + triangle.corners[0],
                                 vertex_count + triangle.corners[2],
                                 vertex_count + triangle.corners[1]);
    }
}

/// Each corner counts inversely to its edges' lengths, which is exact on a sphere however uneven
/// the triangles are (Max, "Weights for computing vertex normals from facet normals").
void scrim_shell_smooth(Shell *shell) {
    ShellVertex *vertices = shell->vertices.items;
    for (int vertex = 0; vertex < shell->vertices.count; vertex++) {
        vertices[vertex].normal = scrim_vec3(0, 0, 0);
    }
    for (int triangle = 0; triangle < shell->triangles.count; triangle++) {
        const int *corners = shell->triangles.items[triangle].corners;
        for (int corner = 0; corner < 3; corner++) {
            ShellVertex *here = &vertices[corners[corner]];
            ScrimVec3 ahead =
                scrim_vec3_subtract(vertices[corners[(corner + 1) % 3]].position, here->position);
            ScrimVec3 behind =
                scrim_vec3_subtract(vertices[corners[(corner + 2) % 3]].position, here->position);
            float lengths = scrim_vec3_dot(ahead, ahead) * scrim_vec3_dot(behind, behind);
            here->normal = scrim_vec3_add_scaled(here->normal, scrim_vec3_cross(ahead, behind),
                                                 1 / (lengths + 1e-16f));
        }
    }
    for (int vertex = 0; vertex < shell->vertices.count; vertex++) {
        vertices[vertex].normal =
            scrim_vec3_normalize(vertices[vertex].normal, scrim_vec3(0, 0, 1));
    }
}
