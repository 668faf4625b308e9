texture<float, 1> table;
__global__ void sample(float* x) { *x = tex1Dfetch(table, 0); }
