void place_marks() {}
