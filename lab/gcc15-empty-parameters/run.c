int twice();
int run(void) { return twice(2); }
