// Reads a list that records.c has laid out in the rows of a texture.

vec4 fetch_record(sampler2D records, int index) {
    const int ROW = 2048;
    return texelFetch(records, ivec2(index % ROW, index / ROW), 0);
}
