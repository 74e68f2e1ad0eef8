// Sends a colour through the frame's colour tables, of which there are TABLE_1 and so on.

struct Grid {
    vec3 low;
    float size; // 0 if the table lacks this part.
    vec3 steps_per_unit;
    float share; // The table's.
};

// The curves of each table, and then its cube.
layout(std140, binding = 2) uniform TablesBlock {
    Grid grids[8];
} tables;

layout(binding = 0) uniform sampler2D first_table;
layout(binding = 1) uniform sampler2D second_table;
layout(binding = 2) uniform sampler2D third_table;
layout(binding = 3) uniform sampler2D fourth_table;

// Entries are in rows of 2048.
vec3 entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0).rgb;
}

// Gives how far the colour is across its cell.
vec3 find_cell(Grid grid, vec3 color, out ivec3 cell) {
    vec3 place = clamp((color - grid.low) * grid.steps_per_unit, 0.0, grid.size - 1.0);
    cell = min(ivec3(place), int(grid.size) - 2);
    return place - vec3(cell);
}

vec3 through_curves(sampler2D table, Grid grid, vec3 color) {
    ivec3 cell;
    vec3 rest = find_cell(grid, color, cell);
    vec3 below = vec3(entry(table, cell.r).r, entry(table, cell.g).g, entry(table, cell.b).b);
    cell++;
    vec3 above = vec3(entry(table, cell.r).r, entry(table, cell.g).g, entry(table, cell.b).b);
    return mix(below, above, rest);
}

// Between four corners of the cell and not all eight, so that a grey takes only greys' entries.
vec3 through_cube(sampler2D table, Grid grid, int first, vec3 color) {
    ivec3 cell;
    vec3 rest = find_cell(grid, color, cell);
    int size = int(grid.size);
    ivec3 strides = ivec3(1, size, size * size);
    float most = largest(rest), least = -largest(-rest);
    float middle = rest.r + rest.g + rest.b - most - least;
    int along_most = rest.r == most ? strides.r : rest.g == most ? strides.g : strides.b;
    int along_least = rest.b == least ? strides.b : rest.g == least ? strides.g : strides.r;
    int low = first + cell.r + strides.g * cell.g + strides.b * cell.b;
    int high = low + strides.r + strides.g + strides.b;
    return (1.0 - most) * entry(table, low) + (most - middle) * entry(table, low + along_most) +
           (middle - least) * entry(table, high - along_least) + least * entry(table, high);
}

vec3 change(sampler2D table, int index, vec3 color) {
    Grid curves = tables.grids[2 * index], cube = tables.grids[2 * index + 1];
    vec3 graded = color;
    if (curves.size > 0.0) {
        graded = through_curves(table, curves, graded);
    }
    if (cube.size > 0.0) {
        graded = through_cube(table, cube, int(curves.size), graded);
    }
    return cube.share * (clamp(graded, 0.0, 1.0) - color);
}

vec3 through_tables(vec3 color) {
    vec3 sum = color;
#ifdef TABLE_1
    sum += change(first_table, 0, color);
#endif
#ifdef TABLE_2
    sum += change(second_table, 1, color);
#endif
#ifdef TABLE_3
    sum += change(third_table, 2, color);
#endif
#ifdef TABLE_4
    sum += change(fourth_table, 3, color);
#endif
    return sum;
}
