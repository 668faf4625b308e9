#include <cub/thread/thread_operators.cuh>
__global__ void add(int* x) { x[0] = cub::Sum()(x[0], x[1]); }
