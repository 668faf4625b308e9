#include <c10/util/Exception.h>
void check(int size) { TORCH_CHECK(size > 0, "empty"); }
