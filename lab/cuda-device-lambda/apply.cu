template <class F> __global__ void apply(F f) { f(threadIdx.x); }
void clear(float* x) {
  apply<<<1, 32>>>([=] __device__(int i) { x[i] = 0; });
}
