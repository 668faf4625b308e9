__global__ void sum(double* total, double x) { atomicAdd(total, x); }
