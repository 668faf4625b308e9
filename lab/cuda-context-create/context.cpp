#include <cuda.h>
CUresult open_context(CUcontext* context, CUdevice device) {
  return cuCtxCreate(context, 0, device);
}
