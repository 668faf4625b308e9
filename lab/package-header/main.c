#include <popt.h>
int main(void) { return !poptStrerror(0); }
