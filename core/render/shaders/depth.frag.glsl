// Depth alone, with holes where a surface is cut out or mostly clear.

void main() {
#if defined(ALPHA_MASK)
    if (describe_surface(this_point()).alpha < draw.alpha_cutoff) {
        discard;
    }
#elif defined(ALPHA_BLEND)
    if (describe_surface(this_point()).alpha < view.solid_alpha) {
        discard;
    }
#endif
}
