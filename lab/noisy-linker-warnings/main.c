#include <netdb.h>
#include <stdio.h>
int main(void) { return tmpnam(0) && gethostbyname(""); }
