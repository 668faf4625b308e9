#include "report/sensitive_patterns.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr SensitiveKind kToken{"token", "***"};
constexpr SensitiveKind kPassword{"password", "***"};
constexpr SensitiveKind kSecret{"secret value", "***"};
constexpr SensitiveKind kPrivateKey{"private key", "***"};
constexpr SensitiveKind kEmail{"e-mail address", "<email>", true};
constexpr SensitiveKind kUser{"user name", "<user>", true};
constexpr SensitiveKind kHost{"host name", "<host>", true};
constexpr SensitiveKind kAddress{"private IP address", "<ip>", true};

// A switch, a path, a reference to a variable, or a value that the CI has masked already.
bool is_setting(std::string_view text, std::size_t begin, std::size_t length) {
  const std::string_view value = text.substr(begin, length);
  const std::string word = lower(value.substr(0, value.find_last_not_of(",;.)]}") + 1));
  if (word.size() < 3 || is_any(word, "off|yes|true|false|none|null|nullptr|auto|read|write|required|git")) return true;
  if (value.starts_with("***") || value.starts_with("${") || value.starts_with("$(")) return true;
  if (is_one_of(value[0], "$%") && std::ranges::none_of(value, is_ascii_lower)) return true;
  return is_one_of(value[0], "/~.") && has(value, "/") && !looks_random(value);
}

// After `token: ` or `token = `, most text is a compiler's message or source code.
bool is_word_or_code(std::string_view text, std::size_t begin, std::size_t length) {
  const std::string_view value = text.substr(begin, length);
  return is_setting(text, begin, length) || has_any(value, "(|[|::|->") ||
         (!looks_random(value) && (length < 7 || std::ranges::none_of(value, is_ascii_digit)));
}

bool is_plain_user(std::string_view text, std::size_t begin, std::size_t length) {
  return is_any(text.substr(begin, length), "git|***") || is_one_of(text[begin], "$<");
}

// As in `flask-admin-...` and `disk-CHECKSUM`.
bool ends_a_word(std::string_view text, std::size_t begin, std::size_t length) {
  const std::string_view value = text.substr(begin, length);
  return begin > 0 && is_ascii_lower(text[begin - 1]) && std::ranges::none_of(value, is_ascii_upper);
}

bool is_git_host(std::string_view text, std::size_t begin, std::size_t /*length*/) {
  return text.substr(0, begin).ends_with("git@");
}

// A git remote, a versioned symbol such as `cudaFree@libcudart.so.12`, or a file's name.
bool is_no_mailbox(std::string_view text, std::size_t begin, std::size_t length) {
  const std::string_view value = text.substr(begin, length);
  return value.starts_with("git@") ||
         is_any(value.substr(value.rfind('.') + 1), "so|dll|dylib|lib|obj|cpp|header|po|service|txt|png|gz|zip");
}

// As in `src/home/view.cpp`, and the folders beside the users' own.
bool is_no_user(std::string_view text, std::size_t begin, std::size_t length) {
  const std::string_view name = text.substr(begin, length);
  const std::size_t dot = name.rfind('.');
  return is_any(name, "Shared|Public|linuxbrew") || name.starts_with('.') ||
         (dot != std::string_view::npos && is_any(name.substr(dot + 1), "c|cc|cpp|cxx|cu|cuh|h|hpp|o|py|rs|txt|cmake"));
}

// cuRAND, cuFFT and TensorRT have versions such as 10.3.2.106.
bool is_version(std::string_view text, std::size_t begin, std::size_t length) {
  const std::size_t reach = std::min<std::size_t>(begin, 160);
  const std::string near = lower(text.substr(begin - reach, reach));
  const std::string_view before = split(near, '\n').back();
  const std::string_view after = text.substr(begin + length, 2);
  if (before.ends_with("://") || before.ends_with('@')) return false;
  if (after.size() == 2 && is_one_of(after[0], ".-+") && is_ascii_alnum(after[1])) return true;
  if (!before.empty() && is_one_of(before.back(), ".-/")) return true;
  if (has_any(before, "connect|host|proxy|address|server|resolv")) return before.ends_with("==");
  return before.ends_with("==") || before.ends_with(">=") || before.ends_with("<=") ||
         has_any(before, "version|tensorrt|nvinfer|curand|cufft|cusolver|cusparse|cublas|cuda|nvidia");
}

#define BUILDWHY_VALUE R"(\\?("[^"\n]*"?|'[^'\n]*'?|[^\s"'`=][^\s"'`]*))"
#define BUILDWHY_KEY_LINE R"(PRIVATE KEY(?: BLOCK)?-----)"
#define BUILDWHY_OCTET R"(\.(?:25[0-5]|2[0-4]\d|1?\d?\d))"
#define BUILDWHY_AFTER_HOST R"((?::[~/][^\n$#]*[$#]| [^\s\]]+\][$#]| \S+ [%$#] | MINGW| MSYS|:~))"

constexpr auto kPatterns = std::to_array<SensitivePattern>({
    {&kToken, "ghp_|gho_|ghu_|ghr_|github_pat_", R"((gh[pour]_[A-Za-z0-9]{30,}|github_pat_\w{30,}))", Wraps::yes},
    {&kToken, "ghs_", R"((ghs_(?:[A-Za-z0-9]{30,}|\d+_[\w.-]{20,}[\w-])))", Wraps::yes},
    {&kToken, "glpat-|glrt-|gldt-|glft-|glffct-|glsoat-|glcbt-|glptt-|gloas-|glagent-|glimt-",
     R"((gl(?:pat|rt|dt|ft|ffct|soat|cbt|ptt|oas|agent|imt)-[\w.-]{19,}[\w-]))", Wraps::yes},
    {&kToken, "hf_|api_org_|npm_", R"(((?:hf|api_org|npm)_[A-Za-z0-9]{34,}))", Wraps::yes},
    {&kToken, "akia|asia|abia|acca", R"(((?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}))", Wraps::yes},
    {&kToken, "pypi-age|aiza", R"((pypi-AgE[\w-]{40,}|AIza[\w-]{35,}))", Wraps::yes},
    {&kToken, "xox|xapp-", R"(((?:xox[abeoprs]-|xoxe\.|xapp-)[A-Za-z0-9.-]{9,}[A-Za-z0-9]))", Wraps::yes},
    {&kToken, "hooks.slack", R"(hooks\.slack\.com/(?:services|workflows|triggers)/([\w/+]{20,}))", Wraps::yes},
    {&kToken, "sk-", R"((sk-(?:proj|svcacct|admin|ant)-[\w-]{32,}|sk-[A-Za-z0-9]{32,}))", Wraps::yes, ends_a_word},
    {&kToken, "eyj", R"((eyJ[\w-]{8,}\.ey[\w-]{8,}\.[\w-]*))", Wraps::yes},
    {&kToken, "/t/", R"(/t/([a-z]{2}-[0-9a-f-]{36}))", Wraps::yes},  // A conda channel's.
    {&kToken, "authorization", R"((?i)authorization["']?: *["']?(?:bearer|basic|token) +([^\s"'`]+))", Wraps::yes,
     is_setting},
    {&kToken, "bearer|authorization", R"((?i)(?:bearer\s+|authorization: *)([\w.~+/=-]{12,}))", Wraps::no,
     is_word_or_code},

    {&kPrivateKey, "private key", "BEGIN [A-Z ]*" BUILDWHY_KEY_LINE R"(((?s:.*?))-----END)"},
    // An excerpt may hold only the start or the end of a key.
    {&kPrivateKey, "private key",
     "BEGIN [A-Z ]*" BUILDWHY_KEY_LINE
     R"(((?:[^\n]*[A-Za-z0-9+/]{16}[^\n]*)?\r?(?:\n[^\n]*[A-Za-z0-9+/]{32}[^\n]*)*))"},
    {&kPrivateKey, "private key",
     R"(((?:[A-Za-z0-9+/]{32,}\s+)*[A-Za-z0-9+/]{4,}=*)\s+-----END [A-Z ]*)" BUILDWHY_KEY_LINE},

    {&kPassword, "://", R"(://([^\s/?#"'`]+)@)", Wraps::no, is_plain_user, "@"},
    // A password that holds `/` or `#` is why some downloads fail. Digits alone are a port.
    {&kPassword, "://", R"(://([^\s/:@"'`]+:\d*[^\s/@"'`\d][^\s@"'`]*)@)", Wraps::yes, is_plain_user, "@"},
    {&kPassword, "curl ", R"(\bcurl .*?(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"'-][^\s:"']*:([^\s"'`/][^\s"'`]*))",
     Wraps::no, is_setting},
    {&kPassword, "login|twine|sshpass", R"(\b(?:login|twine upload|sshpass)(?: .*?)? -p[ =]?)" BUILDWHY_VALUE,
     Wraps::no, is_setting},
    {&kPassword, "password|passwd|passphrase", R"((?i)pass(?:word|wd|phrase)(?::STRING)?=)" BUILDWHY_VALUE, Wraps::yes,
     is_setting},
    {&kPassword, "password", R"((?im)password(?::| =) +([^\s"'`;(]+)\r?$)", Wraps::no, is_setting},

    {&kSecret, "token=|token_|token:|secret|password|credential|key=|key_|key:|_pwd|_pass=|_pass:|_pat=|_pat:|_auth",
     R"((?:(?:TOKEN|SECRET|PASSWORD|API_?KEY|CREDENTIALS?)(?:_[A-Z0-9_]+)?|_(?:KEY|PWD|PASS|PAT|AUTH))(?::[A-Z]+)?=)" BUILDWHY_VALUE,
     Wraps::yes, is_setting},
    {&kSecret, "token=|secret=|key=|_auth=|sig=|signature=|credential=",
     R"((?i)(?:token|secret|(?:api|access|secret|account)[_-]?key|_auth|[?&](?:sig|key|[\w-]*signature|[\w-]*credential))=)" BUILDWHY_VALUE,
     Wraps::yes, is_setting},
    {&kSecret, "-passw|-passphrase|-token|-secret|-key|-apikey|-accesskey",
     R"(--(?:[a-z]+-)*(?:password|passwd|passphrase|token|secret|(?:api|access|secret)-?key)\s+("[^"\n]*"|'[^'\n]*'|[^\s"'`-][^\s"'`]*))",
     Wraps::no, is_setting},
    {&kSecret, "token:|token =|secret|password|key:|key =",
     R"((?:_TOKEN|SECRET|PASSWORD|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)(?:: | = )([^\s"'`]+)(?m:\r?$))", Wraps::no,
     is_setting},
    {&kSecret, "token\"|token'|token:|token=|token =|secret|password|key\"|key'|key:|key=|key =",
     R"((?i)(?:[_-]token|["']token|secret|password|(?:api|access|secret)[_-]?key)["']? *[:=] *("[^"\n]*"|'[^'\n]*'))",
     Wraps::no, is_setting},
    {&kSecret, "token:|token =|secret|password|key:|key =",
     R"((?i)(?:token|secret|password|(?:api|access|secret)[_-]?key)(?:: +| += +))" BUILDWHY_VALUE, Wraps::no,
     is_word_or_code},

    {&kUser, "", R"(([\w.-]+)@[\w.-]+)" BUILDWHY_AFTER_HOST, Wraps::no, is_plain_user},
    {&kHost, "", R"([\w.-]@([\w.-]+))" BUILDWHY_AFTER_HOST, Wraps::no, is_git_host},
    {&kHost, "", R"(\b(ip-(?:10|172|192)(?:-\d{1,3}){3})\b)"},
    {&kEmail, "", R"((\w[\w.+-]*@(?:[A-Za-z][\w-]*|\d{3,})(?:\.[\w-]+)*\.[a-z]{2,})\b)", Wraps::no, is_no_mailbox},
    {&kUser, "", R"((?:/(?:home\d*|homes|Users|users|scratch)/|/pytest-of-|/_bazel_)([\w.@\x80-\xff-]*[\w\x80-\xff]))",
     Wraps::no, is_no_user},
    // A Windows name may hold spaces, where the path goes on after it.
    {&kUser, "", R"((?i)\b[a-z]:?[\\/]+users[\\/]+([^\s\\/:"'`<>|]+(?: [^\s\\/:"'`<>|]+){0,2})[\\/>])", Wraps::no,
     is_no_user},
    {&kUser, "", R"((?i)\\users\\+([^\s\\/:"'`<>|]+))", Wraps::no, is_no_user},
    {&kAddress, "", R"(\b((?:192\.168|172\.(?:1[6-9]|2\d|3[01])|169\.254))" BUILDWHY_OCTET BUILDWHY_OCTET R"()\b)"},
    {&kAddress, "", R"(\b(10)" BUILDWHY_OCTET BUILDWHY_OCTET BUILDWHY_OCTET R"()\b)", Wraps::no, is_version},
    {&kAddress, "", R"(\b((?:fd[0-9a-f]{2}|fe80)(?::[0-9a-f]{0,4}){2,7})\b)"},
});
static_assert(kPatterns.size() <= 64);

}  // namespace

std::span<const SensitivePattern> sensitive_patterns() { return kPatterns; }

bool looks_random(std::string_view text) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const char before = text[i - 1];
    const char c = text[i];
    if (before == '=' && c != '=') return false;
    if (!is_ascii_alnum(before) || !is_ascii_alnum(c)) continue;
    if (is_ascii_digit(before) != is_ascii_digit(c) || (is_ascii_lower(before) && is_ascii_upper(c))) ++changes;
  }
  return changes >= 2 && changes * 6 >= text.size();
}

}  // namespace buildwhy
