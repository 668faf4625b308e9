#include <cuda_runtime.h>
void wait_for_gpu() { cudaThreadSynchronize(); }
