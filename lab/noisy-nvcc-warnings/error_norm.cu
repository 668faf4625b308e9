#include <algorithm>
__host__ __device__ float larger(float a, float b) { return std::max(a, b); }
__global__ void error_norm(float* x) {
  int error;
  x[0] = fabsf(x[1]);
}
