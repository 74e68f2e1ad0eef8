// Metres toward a light within which a caster leaves no shadow on a toon surface, so that a nose
// does not mark a drawn face. The shade's edge may lie past where a body turns from the light. Its
// own shadow would cut that short with a faceted line, so the chord through a round body is passed
// over too. `facing` is the cosine of the light's angle.
float toon_clearance(float facing) {
    const float LEAST = 0.02, BODY_WIDTH = 0.4;
    return LEAST + BODY_WIDTH * max(0.1 - facing, 0.0);
}
