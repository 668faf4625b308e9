int parse(const char* text);
int main() { return parse(""); }
