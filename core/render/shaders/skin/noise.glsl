// Random numbers that belong to a place, and are the same on every driver.

// Four, from 0 up to 1, for a cell of a grid.
vec4 lots_of(vec3 cell) {
    uvec3 number = uvec3(ivec3(cell) + 0x10000);
    uint key = number.x * 0x9e3779b1u + number.y * 0x85ebca77u + number.z * 0xc2b2ae3du;
    key = (key ^ key >> 15u) * 0x2c1b3c6du;
    key = (key ^ key >> 13u) * 0x297a2d39u;
    key ^= key >> 16u;
    return vec4((uvec4(key) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 256.0;
}

// Turns a grid so that no side of a head lies along it.
const mat3 ASKEW = mat3(2.0, 3.0, 6.0, 3.0, -6.0, 2.0, 6.0, 2.0, -3.0) / 7.0;

// Three smooth numbers from -1 to 1, with blotches about 3 wide. Waves that bend each other cost
// far less than a lattice does.
vec3 mottle(vec3 place) {
    vec3 turned = ASKEW * place;
    return sin(turned + 1.6 * sin(0.83 * place.yzx + 1.3 * sin(0.61 * turned.zxy)));
}
