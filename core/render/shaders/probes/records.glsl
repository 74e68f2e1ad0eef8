// The light of each instance of a set, or of each particle.

#include "probes/terms.glsl"
#include "skin/records.glsl"

layout(binding = 30) uniform sampler2D probe_records;

void fetch_probe_rows(int index, out vec4 rows[PROBE_ROWS]) {
    for (int row = 0; row < PROBE_ROWS; row++) {
        rows[row] = fetch_record(probe_records, PROBE_ROWS * index + row);
    }
}
