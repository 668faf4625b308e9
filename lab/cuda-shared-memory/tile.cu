constexpr int kTile = 128;
__global__ void transpose(float* x) {
  __shared__ float tile[kTile][kTile];
  tile[threadIdx.y][threadIdx.x] = *x;
  __syncthreads();
  *x = tile[threadIdx.x][threadIdx.y];
}
