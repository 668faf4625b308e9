__global__ void reduce(float* x) { *x += __shfl_down(*x, 16); }
