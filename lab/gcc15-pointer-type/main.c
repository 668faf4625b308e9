void measure(long* size) { *size = 0; }
int main(void) {
  int size;
  measure(&size);
}
