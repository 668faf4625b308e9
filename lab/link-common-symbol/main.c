#include "log.h"
int main(void) { return verbose; }
