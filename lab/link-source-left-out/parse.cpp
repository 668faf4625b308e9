int parse(const char* text) { return *text; }
