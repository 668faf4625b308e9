int part() {
  int unused;
  return 0;
}
