typedef int bool;
int main(void) { return 0; }
