#include <string>
int greet(const std::string& name) { return name.size(); }
