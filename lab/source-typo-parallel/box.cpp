struct Box { int width; };
int width(Box box) { return box.widht; }
