#include <sodium.h>
int main(void) { return sodium_init(); }
