#include <optional>
std::optional<int> find() { return 1; }
