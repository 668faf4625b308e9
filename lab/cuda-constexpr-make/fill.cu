#include <limits>
__global__ void fill(float* x) {
  x[threadIdx.x] = std::numeric_limits<float>::lowest();
}
