/// A mesh while it is being made. Once memory runs out, each function leaves it marked as failed
/// and does nothing more, so that a maker need check only at the end.
#ifndef SCRIM_CAST_FIGURE_SHELL_H
#define SCRIM_CAST_FIGURE_SHELL_H

#include "form.h"

typedef struct ShellVertex {
    ScrimVec3 position, normal, color;
    float clearness; ///< 0 is opaque.
    ScrimVec2 uv;
} ShellVertex;

typedef struct ShellTriangle {
    int corners[3]; ///< Counter-clockwise from the front.
} ShellTriangle;

/// A zeroed one is empty.
typedef struct Shell {
    SCRIM_ARRAY(ShellVertex) vertices;
    SCRIM_ARRAY(ShellTriangle) triangles;
    bool failed;
} Shell;

void scrim_shell_free(Shell *shell);
/// Gives its index.
int scrim_shell_add_vertex(Shell *shell, ShellVertex vertex);
/// Leaves out a triangle that has one vertex twice.
void scrim_shell_add_triangle(Shell *shell, int a, int b, int c);
void scrim_shell_add_quad(Shell *shell, int a, int b, int c, int d);
/// Joins the last vertices, which were added row by row. From the front, a row runs to the right
/// and the rows rise. In a tube, each row's last vertex also joins its first.
void scrim_shell_join_grid(Shell *shell, int columns, int rows, bool is_tube);
/// Moves all of `part` into the shell, and frees it.
void scrim_shell_absorb(Shell *shell, Shell *part);
/// Adds the mirror image in x = 0. Its vertices follow in the same order, with u as 1 - u.
void scrim_shell_mirror(Shell *shell);
/// Works out every normal from the triangles.
void scrim_shell_smooth(Shell *shell);

/// What to mesh, and how finely.
typedef struct Contour {
    Solid solid;
    ScrimBounds bounds;
    float cell; ///< The side of the largest cells. The grid has a corner at the origin.
    /// How many times they are halved about a point, up to 3. It gets the solid's context.
    int (*detail)(const void *context, ScrimVec3 point);
} Contour;

/// The solid's surface within the bounds, with normals from its field.
Shell scrim_shell_contour(const Contour *contour);

/// Merges vertices wherever the surface stays within `tolerance` and no edge grows past `longest`.
/// Those on a border stay.
void scrim_shell_simplify(Shell *shell, float tolerance, float longest);

/// The same for the vertices on its borders alone, which keep their line.
void scrim_shell_simplify_borders(Shell *shell, float tolerance, float longest);

/// The part where a measure is positive, given its value at each vertex. Triangles are cut along
/// the line where it is zero, so the edge is clean however coarse they are.
Shell scrim_shell_cut(const Shell *shell, const float *measures);
/// Rolls each border but that on x = 0 inward by `depth`, so that a sheet looks thick.
void scrim_shell_hem(Shell *shell, float depth);

#endif
