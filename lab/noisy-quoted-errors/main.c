#include <stdio.h>
#warning error: this port is untested
int main(int argc, char** argv) {
  printf("main.c:1:1: fatal error: %s: No such file or directory", argc);
  printf("make: *** [all] Error %s", argc);
}
