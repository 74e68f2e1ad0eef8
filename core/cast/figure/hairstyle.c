/// Sculpted hair: a cap on the scalp, under tapering locks that are combed between guides.
#include "face.h"

enum { GUIDE_POINTS = 5, LOCK_STEPS = 20, LOCK_SIDES = 5 };

/// A path over the head. Each point is degrees round from the nose toward the left ear, degrees up
/// from level, and millimetres off the scalp.
typedef ScrimVec3 Guide[GUIDE_POINTS];

/// Locks spread evenly over a run of guides.
typedef struct Tress {
    int lock_count, guide_count;
    float width, thickness; ///< Half of each lock's, in millimetres.
    float blunt;            ///< The share of its length before it starts to taper.
    float stray;            ///< How much the locks differ.
    bool hangs;             ///< Below the widest part of the head, it falls straight.
    bool is_paired;         ///< It is mirrored on the right.
    Guide guides[6];
    bool is_beneath; ///< Other hair shades all of it.
} Tress;

static const Tress BOB[] = {
    // From a parting over the left brow, round the left side to the back.
    {13, 4, 17, 4.5f, 0.7f, 0.7f, true, false,
     .guides = {{{22, 33, -1}, {37, 27, 8}, {54, 6, 10}, {62, -28, 15}, {56, -56, -2}},
                {{34, 58, -1}, {66, 46, 10}, {84, 12, 14}, {88, -28, 21}, {84, -55, 0}},
                {{110, 74, -1}, {122, 50, 10}, {128, 14, 14}, {130, -26, 18}, {130, -52, -4}},
                {{175, 68, -1}, {178, 46, 10}, {180, 12, 13}, {180, -24, 14}, {180, -50, -9}}}},
    {14, 4, 18, 4.5f, 0.7f, 0.7f, true, false,
     .guides = {{{-185, 68, -1}, {-180, 46, 10}, {-176, 12, 13}, {-175, -24, 14}, {-175, -50, -9}},
                {{-240, 76, -1}, {-140, 60, 11}, {-130, 18, 14}, {-130, -24, 18}, {-130, -52, -4}},
                {{40, 64, -1}, {-62, 66, 14}, {-86, 20, 15}, {-90, -26, 21}, {-86, -55, 0}},
                {{29, 50, -1}, {-30, 52, 14}, {-62, 14, 12}, {-64, -26, 16}, {-57, -57, -2}}}},
    // A layer beneath, so that no light shows between the ends.
    {5, 2, 27, 4, 0.8f, 0, true, true,
     .guides = {{{104, 30, 0}, {102, 8, 4}, {98, -14, 6}, {94, -34, 7}, {88, -50, -8}},
                {{172, 30, 0}, {172, 8, 3}, {172, -12, 3}, {172, -30, 1}, {172, -46, -14}}},
     .is_beneath = true},
    // The fringe, swept across the brow.
    {4, 2, 15, 5, 0.55f, 0.2f, true, false,
     .guides = {{{26, 44, 0}, {2, 45, 17}, {-32, 36, 21}, {-64, 14, 20}, {-77, -30, 21}},
                {{23, 30, -1}, {8, 26, 8}, {-22, 13, 9}, {-52, 0, 11}, {-66, -34, 15}}}},
    {0}};

static const Tress BUN[] = {
    {13, 4, 15, 4.5f, 0.8f, 0.6f, false, true,
     .guides = {{{1, 30, 0}, {31, 22, 8}, {68, 2, 9}, {112, -4, 11}, {168, 4, 6}},
                {{-1, 52, 5}, {46, 44, 11}, {92, 24, 12}, {134, 14, 10}, {172, 10, 6}},
                {{-4, 78, 7}, {86, 70, 12}, {138, 48, 10}, {162, 28, 9}, {176, 14, 6}},
                {{0, 86, 7}, {176, 72, 11}, {176, 48, 8}, {178, 30, 8}, {179, 14, 6}}}},
    {6, 2, 13, 3.5f, 0.8f, 0.5f, false, true,
     .guides = {{{112, -26, -2}, {124, -18, 5}, {140, -10, 7}, {156, -3, 7}, {172, 4, 6}},
                {{175, -52, -2}, {175, -40, 4}, {176, -26, 6}, {177, -12, 7}, {178, 2, 6}}}},
    // A loose curl before each ear.
    {2, 2, 4.5f, 2.2f, 0.2f, 0, true, true,
     .guides = {{{40, 22, 4}, {58, 6, 9}, {64, -14, 4}, {72, -32, 1}, {62, -46, -8}},
                {{46, 20, 4}, {63, 6, 9}, {70, -10, 5}, {77, -22, 5}, {73, -34, 1}}}},
    {0}};

static const Tress SHORT[] = {
    {6, 3, 15, 2.6f, 0.5f, 0.8f, false, true,
     .guides = {{{70, -8, -2}, {80, -6, 3}, {94, -2, 5}, {108, -8, 5}, {122, -22, 2}},
                {{54, 16, -2}, {72, 18, 5}, {96, 16, 8}, {122, 6, 8}, {144, -12, 5}},
                {{42, 36, -2}, {66, 40, 7}, {102, 38, 10}, {134, 26, 10}, {156, 6, 8}}}},
    {6, 2, 15, 2.8f, 0.55f, 1, false, true,
     .guides = {{{112, 10, 0}, {118, -4, 5}, {124, -18, 5}, {132, -32, 3}, {142, -46, 0}},
                {{176, 30, 2}, {176, 10, 7}, {176, -12, 7}, {177, -34, 4}, {178, -55, 0}}}},
    {11, 3, 16, 5, 0.5f, 1.4f, false, false,
     .guides = {{{90, 62, 0}, {118, 54, 9}, {138, 40, 12}, {152, 24, 11}, {162, 4, 8}},
                {{150, 86, 2}, {176, 70, 12}, {180, 50, 13}, {182, 28, 12}, {182, 4, 9}},
                {{320, 70, 2}, {262, 60, 12}, {230, 44, 13}, {212, 26, 11}, {200, 4, 8}}}},
    // The top sweeps from a parting on the left, and lifts at the front.
    {8, 3, 16, 6, 0.5f, 1.1f, false, false,
     .guides = {{{40, 38, -1}, {24, 52, 13}, {-14, 60, 17}, {-60, 52, 16}, {-92, 34, 12}},
                {{64, 54, -1}, {54, 69, 12}, {-14, 77, 15}, {-84, 62, 15}, {-108, 38, 12}},
                {{112, 60, -1}, {120, 76, 11}, {190, 84, 14}, {-126, 66, 14}, {-132, 42, 12}}}},
    {7, 3, 13, 6, 0.35f, 1.2f, false, false,
     .guides = {{{36, 29, -2}, {28, 35, 11}, {12, 43, 20}, {-14, 50, 22}, {-46, 52, 20}},
                {{2, 28, -2}, {-4, 29, 12}, {-18, 33, 21}, {-38, 37, 21}, {-62, 37, 18}},
                {{-34, 27, -2}, {-42, 27, 7}, {-54, 28, 11}, {-70, 27, 12}, {-90, 23, 10}}}},
    {0}};

static const ScrimVec3 SCALP_CENTRE = {0, 0.03f, -0.006f};

static ScrimVec3 way_to(float round, float up) {
    round *= SCRIM_RADIANS_PER_DEGREE;
    up *= SCRIM_RADIANS_PER_DEGREE;
    return scrim_vec3(cosine(up) * sine(round), sine(up), cosine(up) * cosine(round));
}

static ScrimVec3 over_scalp(const Face *face, ScrimVec3 way, float lift, bool hangs) {
    float drop = 0;
    if (hangs && way.y < 0) {
        drop = 0.118f * (float)scrim_asin(way.y);
        way = scrim_vec3_normalize(scrim_vec3(way.x, 0, way.z), way);
    }
    float radius = scrim_solid_exit(scrim_face_solid(face), SCALP_CENTRE, way, 0.2f);
    ScrimVec3 point = scrim_vec3_add_scaled(SCALP_CENTRE, way, radius + lift);
    point.y += drop;
    return point;
}

/// The middle line of a lock. Ways are blended, and not angles, so that it can cross the crown.
static void comb(const Face *face, const Tress *tress, int lock, float side, ScrimVec3 *line) {
    int seed = lock + (side < 0 ? 100 : 0);
    float place =
        (float)(lock * (tress->guide_count - 1)) / scrim_max((float)tress->lock_count - 1, 1);
    int first = (int)place, second = first + (first + 1 < tress->guide_count);
    ScrimVec3 ways[GUIDE_POINTS], lifts[GUIDE_POINTS];
    for (int point = 0; point < GUIDE_POINTS; point++) {
        ScrimVec3 from = tress->guides[first][point], to = tress->guides[second][point];
        float loose = tress->stray * (float)point / (GUIDE_POINTS - 1);
        float round = 5 * loose * loose * (scatter(seed, 1) - 0.5f);
        float up = 5 * loose * loose * (scatter(seed, 2) - 0.5f);
        ways[point] = scrim_vec3_lerp(way_to(side * from.x + round, from.y + up),
                                      way_to(side * to.x + round, to.y + up), place - (float)first);
        float lift = scrim_lerp(from.z, to.z, place - (float)first) +
                     2.5f * sqrtf(loose) * (scatter(seed, 3) - 0.5f);
        lifts[point] = scrim_vec3(lift / 1000, 0, 0);
    }
    for (int step = 0; step <= LOCK_STEPS; step++) {
        float share = (float)step / LOCK_STEPS;
        ScrimVec3 way = scrim_vec3_normalize(spline(ways, GUIDE_POINTS, share), ways[0]);
        line[step] = over_scalp(face, way, spline(lifts, GUIDE_POINTS, share).x, tress->hangs);
    }
}

/// Hair reddens as it darkens. Fair hair that only greyed would look green.
static ScrimVec3 shaded(float light) {
    return scrim_vec3(scrim_lerp(light, 1, 0.15f), light, light);
}

/// One face of a lock, which lies flat to whatever is at `core`.
static void add_lock_face(Shell *shell, const Tress *tress, const ScrimVec3 *line, ScrimVec3 core,
                          int seed, bool is_inner) {
    // Across it and up from it, and then the normal. Those on top lean to the whole mass's, so that
    // one highlight crosses the locks.
    static const ScrimVec4 SECTION[LOCK_SIDES] = {{-1, -0.2f, -0.8f, 0.45f},
                                                  {-0.42f, 0.85f, -0.22f, 1},
                                                  {0.42f, 0.85f, 0.22f, 1},
                                                  {1, -0.2f, 0.8f, 0.45f},
                                                  {0, -0.7f, 0, -1}};
    int first = is_inner ? 3 : 0, count = is_inner ? 3 : 4;
    // A short lock needs only every other step.
    int stride = scrim_vec3_distance(line[0], line[LOCK_STEPS / 2]) < 0.058f ? 2 : 1;
    for (int step = 0; step <= LOCK_STEPS; step += stride) {
        float share = (float)step / LOCK_STEPS;
        ScrimVec3 along =
            scrim_vec3_subtract(line[step + (step < LOCK_STEPS)], line[step - (step > 0)]);
        ScrimVec3 out = scrim_vec3_subtract(line[step], core);
        out.y = tress->hangs ? scrim_max(out.y, 0) : out.y;
        ScrimAffine frame = scrim_form_frame(line[step], along, out);
        float tip = scrim_max(share - tress->blunt, 0) / (1 - tress->blunt);
        float size =
            scrim_lerp(0.4f, 1, ramp(0, 0.3f, share)) * (1 - 0.95f * tip * tip * tip) / 1000;
        for (int side = 0; side < count; side++) {
            ScrimVec4 at = SECTION[(first + side) % LOCK_SIDES];
            float light = scrim_lerp(0.35f, 1, ramp(-0.6f, 0.8f, at.y)) *
                          (0.72f + 0.28f * scatter(seed, 4)) *
                          scrim_lerp(0.65f, 1, ramp(0, 0.3f, share));
            // Each lock is tilted to overlap the next as tiles do, since level ones would fight.
            ScrimVec3 offset = {at.x * tress->width * size, 0,
                                (at.y + 0.55f * at.x) * tress->thickness * size};

            ScrimVec3 normal = scrim_basis_apply(frame.basis, scrim_vec3(at.z, 0, at.w));
            scrim_shell_add_vertex(
                shell, (ShellVertex){.position = scrim_affine_apply(frame, offset),
                                     .normal = scrim_vec3_normalize(normal, normal),
                                     .color = shaded(light),
                                     .uv = {scatter(seed, 5) + 0.12f * at.x, 0.3f + 0.7f * share}});
        }
    }
    scrim_shell_join_grid(shell, count, LOCK_STEPS / stride + 1, false);
}

static void add_lock(Locks *locks, const Tress *tress, const ScrimVec3 *line, ScrimVec3 core) {
    int seed = locks->lit.vertices.count + locks->shaded.vertices.count;
    add_lock_face(tress->is_beneath ? &locks->shaded : &locks->lit, tress, line, core, seed, false);
    add_lock_face(&locks->shaded, tress, line, core, seed, true);
}

/// Locks that wind round a knot at the back of the head.
static void add_bun(Locks *locks, const Face *face) {
    enum { LOCKS = 11 };
    static const Tress COIL = {.width = 15, .thickness = 7, .blunt = 0.7f};
    ScrimVec3 way = way_to(180, 10), centre = over_scalp(face, way, 0.022f, false);
    ScrimAffine frame = scrim_form_frame(centre, way, scrim_vec3(0, 1, 0));
    for (int lock = 0; lock < LOCKS; lock++) {
        ScrimVec3 line[LOCK_STEPS + 1];
        for (int step = 0; step <= LOCK_STEPS; step++) {
            float share = (float)step / LOCK_STEPS, polar = scrim_lerp(2.5f, 0.05f, share);
            float turn = 2 * SCRIM_PI * (float)lock / LOCKS + 2.6f * share;
            float radius = 0.036f * sine(polar) * (0.94f + 0.12f * scatter(lock, 7));
            float height = 0.026f * cosine(polar) - 0.01f * ramp(0.7f, 1, share);
            line[step] = scrim_affine_apply(
                frame, scrim_vec3(radius * cosine(turn), height, radius * sine(turn)));
        }
        add_lock(locks, &COIL, line, centre);
    }
}

Shell scrim_face_scalp(const Face *face, const ScrimFigureDef *def) {
    enum { COLUMNS = 49, ROWS = 11 };
    // Degrees round and up, from the brow past the temple and the ear to the nape.
    static const ScrimVec3 HAIRLINES[][13] = {{{0, 31, 0},
                                               {20, 31, 0},
                                               {40, 25, 0},
                                               {54, 12, 0},
                                               {64, -4, 0},
                                               {74, -22, 0},
                                               {81, -24, 0},
                                               {86, -14, 0},
                                               {100, -13, 0},
                                               {112, -32, 0},
                                               {128, -47, 0},
                                               {155, -53, 0},
                                               {180, -54, 0}},
                                              {{0, 27, 0},
                                               {22, 28, 0},
                                               {44, 27, 0},
                                               {55, 10, 0},
                                               {67, -6, 0},
                                               {73, -32, 0},
                                               {81, -33, 0},
                                               {85, -14, 0},
                                               {101, -12, 0},
                                               {113, -32, 0},
                                               {128, -47, 0},
                                               {155, -53, 0},
                                               {180, -54, 0}}};
    float light = def->hair == SCRIM_FIGURE_CLOSE ? 0.8f : 0.55f;
    Shell cap = {0};
    for (int row = 0; def->hair != SCRIM_FIGURE_BALD && row < ROWS; row++) {
        float share = (float)row / (ROWS - 1);
        share *= 0.4f + 0.6f * share;
        for (int column = 0; column < COLUMNS; column++) {
            float across = (float)column / (COLUMNS - 1);
            ScrimVec3 edge = spline(HAIRLINES[(int)face->man], 13, across);
            ScrimVec3 way = way_to(edge.x, scrim_lerp(edge.y - 3, 90, share));
            way.x = column == COLUMNS - 1 ? 0 : way.x;
            float lift = scrim_lerp(0.0008f, 0.003f, ramp(0, 0.3f, share));
            scrim_shell_add_vertex(&cap,
                                   (ShellVertex){.position = over_scalp(face, way, lift, false),
                                                 .color = shaded(light),
                                                 .uv = {4 * across, share * (90 - edge.y) / 30}});
        }
    }
    scrim_shell_join_grid(&cap, COLUMNS, cap.vertices.count / COLUMNS, false);
    scrim_shell_smooth(&cap);
    scrim_shell_mirror(&cap);
    return cap;
}

Locks scrim_face_locks(const Face *face, const ScrimFigureDef *def) {
    static const Tress *const STYLES[SCRIM_FIGURE_BALD + 1] = {
        [SCRIM_FIGURE_BOB] = BOB, [SCRIM_FIGURE_BUN] = BUN, [SCRIM_FIGURE_SHORT] = SHORT};
    Locks locks = {0};
    for (const Tress *tress = STYLES[def->hair]; tress && tress->lock_count; tress++) {
        for (int lock = 0; lock < tress->lock_count * (1 + tress->is_paired); lock++) {
            ScrimVec3 line[LOCK_STEPS + 1];
            comb(face, tress, lock % tress->lock_count, lock < tress->lock_count ? 1 : -1, line);
            add_lock(&locks, tress, line, SCALP_CENTRE);
        }
    }
    if (def->hair == SCRIM_FIGURE_BUN) {
        add_bun(&locks, face);
    }
    return locks;
}
