#include <thrust/pair.h>
int* dedupe(int* first, int* last) { return thrust::unique(first, last); }
