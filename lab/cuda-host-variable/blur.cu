float weights[3] = {0.25f, 0.5f, 0.25f};
__global__ void blur(float* x) { *x *= weights[threadIdx.x]; }
