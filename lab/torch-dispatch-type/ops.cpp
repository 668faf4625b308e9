#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
void clear(at::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.type(), "clear", [&] { *x.data_ptr<scalar_t>() = 0; });
}
