#include "form.h"

static FormSection add_scaled(FormSection sum, FormSection term, float factor) {
    return (FormSection){sum.y + term.y * factor, sum.width + term.width * factor,
                         sum.front + term.front * factor, sum.back + term.back * factor,
                         sum.x + term.x * factor};
}

/// A cubic Hermite curve through the sections. It is level at each end, to meet the dome smoothly.
static FormSection section_at(const Form *form, float y) {
    if (y <= form->sections[0].y) {
        return form->sections[0];
    }
    int next = 1;
    while (next < form->count && form->sections[next].y < y) {
        next++;
    }
    FormSection from = form->sections[next - 1];
    if (next == form->count) {
        return from;
    }
    float span = form->sections[next].y - from.y, past = (y - from.y) / span, rest = 1 - past;
    FormSection section =
        add_scaled(from, add_scaled(form->sections[next], from, -1), past * past * (3 - 2 * past));
    section = add_scaled(section, form->slopes[next - 1], span * past * rest * rest);
    section = add_scaled(section, form->slopes[next], -span * past * past * rest);
    section.y = y;
    return section;
}

Form scrim_form_sweep(ScrimAffine frame, const FormSection *sections, float low_dome,
                      float high_dome) {
    Form form = {.frame = frame, .low_dome = low_dome, .high_dome = high_dome};
    ScrimBounds bounds = scrim_bounds_empty();
    for (; form.count < FORM_MAX_SECTIONS && sections[form.count].width > 0; form.count++) {
        FormSection cut = form.sections[form.count] = sections[form.count];
        bounds = scrim_bounds_merge(
            bounds, (ScrimBounds){{cut.x - cut.width, cut.y - low_dome, cut.back},
                                  {cut.x + cut.width, cut.y + high_dome, cut.front}});
    }
    for (int index = 1; index + 1 < form.count; index++) {
        FormSection change = add_scaled(sections[index + 1], sections[index - 1], -1);
        form.slopes[index] = add_scaled((FormSection){0}, change, 1 / change.y);
    }
    form.bounds = scrim_affine_bounds(frame, bounds);
    return form;
}

Form scrim_form_ellipsoid(ScrimVec3 centre, ScrimVec3 radii) {
    const FormSection sections[2] = {{0, radii.x, radii.z, -radii.z, 0}};
    return scrim_form_sweep((ScrimAffine){SCRIM_BASIS_IDENTITY, centre}, sections, radii.y,
                            radii.y);
}

Form scrim_form_cone(ScrimVec3 from, float from_radius, ScrimVec3 to, float to_radius) {
    const FormSection sections[3] = {
        {0, from_radius, from_radius, -from_radius, 0},
        {scrim_vec3_distance(from, to), to_radius, to_radius, -to_radius, 0}};
    ScrimVec3 along = scrim_vec3_subtract(to, from);
    return scrim_form_sweep(scrim_form_frame(from, along, scrim_vec3_perpendicular(along)),
                            sections, from_radius, to_radius);
}

ScrimAffine scrim_form_frame(ScrimVec3 origin, ScrimVec3 along, ScrimVec3 front) {
    ScrimVec3 y = scrim_vec3_normalize(along, scrim_vec3(0, 1, 0));
    ScrimVec3 x = scrim_vec3_normalize(scrim_vec3_cross(y, front), scrim_vec3(1, 0, 0));
    return (ScrimAffine){{x, y, scrim_vec3_cross(x, y)}, origin};
}

ScrimVec3 scrim_form_middle(const Form *form, float y) {
    FormSection cut = section_at(form, y);
    return scrim_affine_apply(form->frame, scrim_vec3(cut.x, y, (cut.front + cut.back) / 2));
}

float scrim_form_distance(const Form *form, ScrimVec3 point) {
    ScrimVec3 offset = scrim_vec3_subtract(point, form->frame.origin);
    float along = scrim_vec3_dot(offset, form->frame.basis.y);
    FormSection cut = section_at(form, along);
    float depth = (cut.front - cut.back) / 2;
    float dome = along < cut.y ? form->low_dome : form->high_dome;
    float z = (scrim_vec3_dot(offset, form->frame.basis.z) - cut.back) / depth - 1;
    float width = cut.width * (1 - form->taper * z / sqrtf(1 + z * z));
    float x = (scrim_vec3_dot(offset, form->frame.basis.x) - cut.x) / width;
    float y = (along - cut.y) / dome;
    float round = x * x + z * z;
    float across = scrim_lerp(round, sqrtf(squared(x * x) + squared(z * z)), form->squareness);
    // How far the point is from the unit shape, over how fast that changes with its position.
    float rate = squared(x / width) + squared(y / dome) + squared(z / depth);
    return (sqrtf(across + y * y) - 1) *
           sqrtf((round + y * y + 1e-9f * depth * depth) / (rate + 1e-9f));
}

float scrim_form_blend(const Form *form, ScrimVec3 point, float distance, float blend) {
    // Most forms are far from most points. The margin covers the error in a form's distance.
    ScrimVec3 nearest = scrim_vec3_min(scrim_vec3_max(point, form->bounds.low), form->bounds.high);
    ScrimVec3 gap = scrim_vec3_subtract(point, nearest);
    bool is_far = scrim_vec3_dot(gap, gap) > squared(1.5f * (scrim_max(distance, 0) + blend));
    return is_far ? distance : smooth_min(distance, scrim_form_distance(form, point), blend);
}

ScrimVec3 scrim_solid_settle(Solid solid, ScrimVec3 *point, float step) {
    // Four samples on a tetrahedron give both the value and its gradient.
    static const ScrimVec3 CORNERS[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    ScrimVec3 gradient = {0, 0, 0};
    float mean = 0;
    for (int corner = 0; corner < SCRIM_COUNT(CORNERS); corner++) {
        float distance =
            solid.distance(solid.context, scrim_vec3_add_scaled(*point, CORNERS[corner], step));
        gradient = scrim_vec3_add_scaled(gradient, CORNERS[corner], distance / (4 * step));
        mean += distance / 4;
    }
    ScrimVec3 normal = scrim_vec3_normalize(gradient, scrim_vec3(0, 1, 0));
    *point =
        scrim_vec3_add_scaled(*point, normal, -mean / scrim_max(scrim_vec3_length(gradient), 0.5f));
    return normal;
}

/// The Illinois method: false position, which halves the weight of an end that stays put.
float scrim_solid_exit(Solid solid, ScrimVec3 origin, ScrimVec3 direction, float reach) {
    float kept = 0, kept_distance = solid.distance(solid.context, origin);
    float last = reach;
    float last_distance =
        solid.distance(solid.context, scrim_vec3_add_scaled(origin, direction, reach));
    for (int round = 0; round < 24 && fabsf(last_distance) > 1e-6f; round++) {
        float next = scrim_lerp(last, kept, last_distance / (last_distance - kept_distance));
        float distance =
            solid.distance(solid.context, scrim_vec3_add_scaled(origin, direction, next));
        bool crossed = (distance < 0) != (last_distance < 0);
        kept = crossed ? last : kept;
        kept_distance = crossed ? last_distance : kept_distance / 2;
        last = next;
        last_distance = distance;
    }
    return last;
}

float scrim_solid_openness(Solid solid, ScrimVec3 point, ScrimVec3 normal, float reach) {
    float sum = 0;
    for (int step = 1; step <= 2; step++) {
        float away = reach * (float)step / 2;
        float distance = solid.distance(solid.context, scrim_vec3_add_scaled(point, normal, away));
        sum += scrim_clamp(distance / away, 0, 1);
    }
    return sum / 2;
}
