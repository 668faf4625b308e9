__device__ int twice(int x);
__global__ void run(int* x) { *x = twice(*x); }
int main() {}
