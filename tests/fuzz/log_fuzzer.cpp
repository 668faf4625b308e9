// Any bytes, as a log: the report must not depend on how they are cut, and every format must be able to write it.
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>

#include "tests/fuzz/checks.hpp"
#include "tests/support/diagnosis.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace buildwhy;
  const std::string_view log(reinterpret_cast<const char*>(data), size);
  const Report report = diagnose(log);
  require(report == diagnose_in_chunks(log, 1 + size % 61), "the chunk size changes the report");
  check_report(report);
  require(nlohmann::json::accept(render(report, Format::json)), "the JSON is invalid");
  return 0;
}
