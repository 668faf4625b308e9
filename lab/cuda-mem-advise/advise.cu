void prefer(void* data, size_t size, int device) {
  cudaMemAdvise(data, size, cudaMemAdviseSetPreferredLocation, device);
}
