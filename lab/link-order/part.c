int part(void) { return 0; }
