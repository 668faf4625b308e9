#include <string>
uint32_t id(const std::string& name) { return name.size(); }
