#include <thrust/pair.h>
thrust::pair<int, int> origin() { return {0, 0}; }
