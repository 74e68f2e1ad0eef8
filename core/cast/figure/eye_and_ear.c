/// The parts of the head that no expression changes.
#include "face.h"

/// Where the pupil is when the eye looks ahead: a little outward, as the lids are.
static ScrimAffine gaze(float side) {
    ScrimVec3 centre = {side * EYE_CENTRE.x, EYE_CENTRE.y, EYE_CENTRE.z};
    return scrim_form_frame(centre, scrim_vec3(0, 1, 0), scrim_vec3(side * 0.11f, 0, 1));
}

/// A point on the front of the eye, from its place across it. Its normals bulge over the iris as
/// a cornea does, which keeps highlights there when the eye is seen from the side.
static ShellVertex eye_vertex(ScrimAffine frame, ScrimVec3 way, float radius) {
    float bulge = 1 + 1.7f / (1 + 2 * (1 - way.z * way.z));
    ScrimVec3 normal = scrim_vec3_normalize(scrim_vec3(bulge * way.x, bulge * way.y, way.z), way);
    return (ShellVertex){.position = scrim_affine_apply(frame, scrim_vec3_scale(way, radius)),
                         .normal = scrim_basis_apply(frame.basis, normal),
                         .color = {1, 1, 1},
                         .uv = {0.5f + way.x, 0.5f - way.y}};
}

Shell scrim_face_eye(void) {
    enum { SIDES = 20, RINGS = 10 };
    Shell shell = {0};
    for (int ring = RINGS - 1; ring >= 0; ring--) {
        float polar = (float)ring * (0.13f + 0.008f * (float)ring);
        for (int side = 0; side < SIDES; side++) {
            float turn = 2 * SCRIM_PI * (float)side / SIDES;
            ScrimVec3 way = {sine(polar) * cosine(turn), sine(polar) * sine(turn), cosine(polar)};
            scrim_shell_add_vertex(&shell, eye_vertex(gaze(1), way, EYE_RADIUS));
        }
    }
    scrim_shell_join_grid(&shell, SIDES, RINGS, true);
    return shell;
}

/// The ear is rings about its canal, each a share of its outline.
typedef struct EarRing {
    float share;
    float height; ///< Out from the ear's plane.
    float lobe;   ///< The same in the lobe, which has no folds.
    float light;
} EarRing;

static const EarRing EAR_RINGS[] = {
    {0.62f, -0.016f, -0.012f, 0.6f},  {0.74f, -0.007f, -0.005f, 0.8f},
    {0.95f, -0.003f, -0.002f, 1},     {1, -0.0005f, -0.0003f, 1},
    {0.97f, 0.0016f, 0.0012f, 1},     {0.89f, 0.0021f, 0.0019f, 1},
    {0.82f, 0.0008f, 0.002f, 0.85f},  {0.77f, -0.0014f, 0.0018f, 0.55f},
    {0.66f, -0.0003f, 0.0015f, 0.9f}, {0.55f, 0.0006f, 0.001f, 1},
    {0.44f, -0.001f, 0, 0.85f},       {0.3f, -0.0035f, -0.003f, 0.55f},
    {0, -0.0045f, -0.0045f, 0.3f}};

Shell scrim_face_ear(const Face *face) {
    enum { SIDES = 24 };
    // Backward and upward from the canal, starting at the front and ending there.
    static const ScrimVec3 OUTLINE[] = {
        {-0.008f, 0, 0},       {-0.007f, 0.014f, 0},  {-0.001f, 0.025f, 0}, {0.010f, 0.0275f, 0},
        {0.019f, 0.019f, 0},   {0.020f, 0.005f, 0},   {0.014f, -0.009f, 0}, {0.007f, -0.019f, 0},
        {-0.001f, -0.022f, 0}, {-0.007f, -0.013f, 0}, {-0.008f, 0, 0}};
    ScrimVec3 outward, canal = scrim_face_point(face, (ScrimVec2){0.133f, -0.018f}, &outward);
    float size = by_body(face, 0.9f, 1);
    Shell shell = {0};
    for (int ring = 0; ring < SCRIM_COUNT(EAR_RINGS); ring++) {
        for (int side = 0; side < SIDES; side++) {
            const EarRing *at = &EAR_RINGS[ring];
            ScrimVec3 edge = spline(OUTLINE, SCRIM_COUNT(OUTLINE), 1 - (float)side / SIDES);
            float lobe = ramp(-0.004f, -0.016f, edge.y);
            float back = edge.x * at->share * size, up = edge.y * at->share * size;
            float out = 0.005f + 0.5f * back + 0.16f * up + scrim_lerp(at->height, at->lobe, lobe) -
                        0.003f * ramp(0, -0.008f, back);
            float light = scrim_lerp(at->light, 1, lobe * ramp(0.3f, 0.6f, at->share));
            scrim_shell_add_vertex(
                &shell, (ShellVertex){.position = {canal.x + out, canal.y + up, canal.z - back},
                                      .color = {sqrtf(light), 0.9f * light, 0.88f * light},
                                      .uv = chart_uv((ScrimVec2){0.133f + back, canal.y + up})});
        }
    }
    scrim_shell_join_grid(&shell, SIDES, SCRIM_COUNT(EAR_RINGS), true);
    scrim_shell_smooth(&shell);
    return shell;
}
