// Fits light of any brightness into a picture.
vec3 shown_light(vec3 light) {
    return sqrt(light / (0.5 + largest(light)));
}
