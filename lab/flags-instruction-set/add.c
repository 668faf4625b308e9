#include <immintrin.h>
void twice(__m256i* x) { *x = _mm256_add_epi32(*x, *x); }
