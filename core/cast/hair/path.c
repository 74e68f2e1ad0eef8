#include "path.h"

static float step_to(const Path *path, int index) {
    return scrim_vec3_distance(path->places[index - 1].point, path->places[index].point);
}

static PathPlace blend(PathPlace from, PathPlace to, float share) {
    return (PathPlace){
        scrim_vec3_lerp(from.point, to.point, share),
        scrim_vec3_normalize(scrim_vec3_lerp(from.outward, to.outward, share), from.outward)};
}

float scrim_path_length(const Path *path) {
    float length = 0;
    for (int i = 1; i < path->count; i++) {
        length += step_to(path, i);
    }
    return length;
}

PathPlace scrim_path_at(const Path *path, float distance) {
    int next = 1;
    for (; next < path->count - 1 && step_to(path, next) < distance; next++) {
        distance -= step_to(path, next);
    }
    float share = scrim_clamp(distance / scrim_max(step_to(path, next), 1e-30f), 0, 1);
    return blend(path->places[next - 1], path->places[next], share);
}

void scrim_path_divide(const Path *path, int count, ScrimVec3 *points) {
    float step = scrim_path_length(path) / (float)(count - 1);
    for (int i = 0; i < count; i++) {
        points[i] = scrim_path_at(path, step * (float)i).point;
    }
}

void scrim_path_even_out(Path *path) {
    Path before = *path;
    float step = scrim_path_length(path) / (float)(path->count - 1);
    for (int i = 1; i < path->count - 1; i++) {
        path->places[i] = scrim_path_at(&before, step * (float)i);
    }
}

void scrim_path_smooth(Path *path, int first, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        PathPlace before = path->places[first - 1];
        for (int i = first; i < path->count - 1; i++) {
            PathPlace own = path->places[i];
            path->places[i] = blend(own, blend(before, path->places[i + 1], 0.5f), 0.5f);
            before = own;
        }
    }
}

void scrim_path_bridge(Path *path, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        for (int i = 1; i < path->count - 1; i++) {
            PathPlace *place = &path->places[i];
            float before = step_to(path, i);
            float share = before / scrim_max(before + step_to(path, i + 1), 1e-30f);
            ScrimVec3 chord = scrim_vec3_lerp(place[-1].point, place[1].point, share);
            float depth = scrim_vec3_dot(scrim_vec3_subtract(chord, place->point), place->outward);
            place->point = scrim_vec3_add_scaled(place->point, place->outward, scrim_max(depth, 0));
        }
    }
}
