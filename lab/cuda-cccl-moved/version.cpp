#include <thrust/version.h>
int version() { return THRUST_VERSION; }
