// Takes the place of what the static program's ICU links and does not use.
#include <unicode/utypes.h>

extern "C" {

// 31 MB of data. ICU finds no valid header here and goes on without: the UTF-16 converters and the character
// properties that buildwhy uses are compiled into its code.
alignas(16) extern const char U_ICUDATA_ENTRY_POINT[64] = {};

// For ICU's plug-ins, through `--wrap=dlopen`. With glibc's own, every static link prints a warning.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
void* __wrap_dlopen(const char* /*file*/, int /*mode*/) { return nullptr; }
}
