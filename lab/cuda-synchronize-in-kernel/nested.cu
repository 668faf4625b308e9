__global__ void step() {}
__global__ void run() {
  step<<<1, 1>>>();
  cudaDeviceSynchronize(); step<<<1, 1>>>();
}
