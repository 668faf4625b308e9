// Each compiler that reads this holds a few hundred megabytes.
template <int N, int Id> struct Tree : Tree<N - 1, 2 * Id>, Tree<N - 1, 2 * Id + 1> {};
template <int Id> struct Tree<0, Id> {};
Tree<13, 1> tree;
