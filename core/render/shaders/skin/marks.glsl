void mark_skin(Point point, inout Surface surface) {}
