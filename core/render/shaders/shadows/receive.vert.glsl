void place_in_shadows(vec3 position, vec3 normal) {}
