#include <cudnn.h>
void choose(cudnnHandle_t h, cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, cudnnConvolutionDescriptor_t c) {
  cudnnConvolutionFwdAlgo_t best;
  cudnnGetConvolutionForwardAlgorithm(h, x, w, c, x, CUDNN_CONVOLUTION_FWD_PREFER_FASTEST, 0, &best);
}
