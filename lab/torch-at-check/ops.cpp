#include <c10/util/Exception.h>
void check(int size) { AT_CHECK(size > 0, "empty"); }
