__device__ int twice(int x) { return 2 * x; }
int four() { return twice(2); }
