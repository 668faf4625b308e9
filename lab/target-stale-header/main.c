#include "old.h"
int main(void) { return 0; }
