// Where one instance of a set is. A shader that reads `position` itself takes it through
// `instanced` first, which leaves the point of any other draw as it is.

layout(location = 8) in vec4 instance_x;
layout(location = 9) in vec4 instance_y;
layout(location = 10) in vec4 instance_z;
#ifdef INSTANCED
layout(location = 11) in vec4 instance_spare;
#else
// Any other draw is one instance too. Its rows hold only the fraction of its origin.
layout(location = 11) in vec4 instance_whole;
#endif

// It multiplies from the right, and gives metres from the origin of the view.
mat3x4 instance_place() {
    return mat3x4(instance_x, instance_y, instance_z);
}

vec3 instanced(vec3 point) {
#ifdef INSTANCED
    return vec4(point, 1.0) * instance_place();
#else
    return point;
#endif
}

// By the cofactors, which unlike the inverse exist for a flattened thing too. A mirrored instance
// gets it backward.
vec3 instanced_normal(vec3 normal) {
    vec3 x = instance_x.xyz, y = instance_y.xyz, z = instance_z.xyz;
    return normal * mat3(cross(y, z), cross(z, x), cross(x, y));
}

float instance_handedness() {
    return dot(instance_x.xyz, cross(instance_y.xyz, instance_z.xyz)) < 0.0 ? -1.0 : 1.0;
}
