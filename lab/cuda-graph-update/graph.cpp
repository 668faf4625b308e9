#include <cuda_runtime_api.h>
void update(cudaGraphExec_t instance, cudaGraph_t graph) {
  cudaGraphNode_t node; cudaGraphExecUpdateResult result;
  cudaGraphExecUpdate(instance, graph, &node, &result);
}
