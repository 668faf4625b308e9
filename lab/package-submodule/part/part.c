int part(void) { return 1; }
