float clip(float x) { return x < 0 ? 0 : x; }
__global__ void relu(float* x) { *x = clip(*x); }
