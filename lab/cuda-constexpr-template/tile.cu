constexpr int round_up(int n, int to) { return (n + to - 1) / to * to; }
template <int Tile> __global__ void pad(int* n) {
  *n = round_up(*n, Tile);
}
template __global__ void pad<16>(int*);
template __global__ void pad<32>(int*);
