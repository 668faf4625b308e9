#include "report/masker.hpp"

#include <gmock/gmock.h>

#include "buildwhy/render.hpp"
#include "report/redactor.hpp"
#include "tests/report/samples.hpp"

namespace buildwhy {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string masked(const std::string& text) { return Masker().mask(text); }
std::string redacted(const std::string& text) { return Masker(MaskScope::secrets_and_personal).mask(text); }

std::string key_marker(const std::string& which) { return "-----" + which + " RSA PRIVATE KEY-----"; }

std::vector<std::string> tokens() {
  std::vector<std::string> all{"AKIA" + random_text(16, "ABCDEFG234567"), "hf_" + random_text(34, "aBcDeFgHiJ"),
                               "ghs_123_eyJ" + random_text(30) + ".ey-" + random_text(30) + "." + random_text(30),
                               "eyJ" + random_text(20) + ".eyJ" + random_text(20) + "." + random_text(20),
                               "xoxb-1234-5678-" + random_text(24)};
  for (const auto& [prefix, size] : std::vector<std::pair<std::string, std::size_t>>{{"ghp_", 36},
                                                                                     {"gho_", 36},
                                                                                     {"github_pat_", 82},
                                                                                     {"glpat-", 20},
                                                                                     {"glrt-", 30},
                                                                                     {"npm_", 36},
                                                                                     {"pypi-AgE", 70},
                                                                                     {"sk-", 48},
                                                                                     {"sk-proj-", 124},
                                                                                     {"sk-ant-api03-", 95},
                                                                                     {"AIza", 35}}) {
    all.push_back(prefix + random_text(size));
  }
  return all;
}

TEST(Masker, MasksEachKindOfToken) {
  for (const std::string& token : tokens()) EXPECT_EQ(masked("got " + token + " here"), "got *** here") << token;
}

TEST(Masker, MasksATokenWrappedAnywhere) {
  for (const std::string& token : tokens()) {
    // A last few characters may stay: alone they look like a word, and tell nothing.
    for (std::size_t at = 1; at + 6 < token.size(); ++at) {
      const std::string text = "got " + token.substr(0, at) + "\n      " + token.substr(at) + " here";
      EXPECT_EQ(masked(text), "got ***\n*** here") << text;
    }
  }
}

TEST(Masker, MasksATokenWrappedBehindPrefixes) {
  const std::string token = "ghp_" + random_text(36);
  EXPECT_EQ(masked("#7 1.20 " + token.substr(0, 20) + "\r\n#7 1.21 " + token.substr(20)), "#7 1.20 ***\n***");
}

TEST(Masker, LeavesTheLineAfterAWholeSecret) {
  EXPECT_EQ(masked("ghp_" + random_text(36) + "\nerror: denied"), "***\nerror: denied");
  EXPECT_EQ(masked("A_TOKEN=\nPATH=/usr/bin\nB_TOKEN=abcdef\nCC=gcc"), "A_TOKEN=\nPATH=/usr/bin\nB_TOKEN=***\nCC=gcc");
}

TEST(Masker, MasksATokenSplitByColour) {
  EXPECT_EQ(cleaned("\x1b[1mghp_" + random_text(10) + "\x1b[0m\x1b[K" + random_text(26)), "***");
}

TEST(Masker, MasksPasswordsAndSecretValues) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"https://bob:hunter2@example.com/a@b", "https://***@example.com/a@b"},
           {"https://bob:p@ss@example.com/x", "https://***@example.com/x"},
           {"https://bob:pa/ss@example.com/x", "https://***@example.com/x"},
           {"https://0a1b2c3d@example.com/x", "https://***@example.com/x"},
           {"tool --password hunter2 -v", "tool --password *** -v"},
           {"tool --password=hunter2 -v", "tool --password=*** -v"},
           {"tool --api-key 'two words' -v", "tool --api-key '***' -v"},
           {"curl -fsS -u bob:hunter2 example.com", "curl -fsS -u bob:*** example.com"},
           {"docker login -u bob -p hunter2 example.com", "docker login -u bob -p *** example.com"},
           {"AWS_SECRET_ACCESS_KEY=/wJal7rXU/tn3FE9MI make", "AWS_SECRET_ACCESS_KEY=*** make"},
           {"export DB_PASS=\"two words\"", "export DB_PASS=\"***\""},
           {"-DAPI_TOKEN:STRING=swordfish -DX=1", "-DAPI_TOKEN:STRING=*** -DX=1"},
           {"  NPM_TOKEN: swordfish", "  NPM_TOKEN: ***"},
           {"password: swordfish", "password: ***"},
           {"{'MY_TOKEN': 'swordfish', 'CC': 'gcc'}", "{'MY_TOKEN': '***', 'CC': 'gcc'}"},
           {"aws_secret_access_key = wJal7rXU9tn", "aws_secret_access_key = ***"},
           {"//example.com/:_authToken=swordfish", "//example.com/:_authToken=***"},
           {"GET /a?X-Amz-Signature=0a1b2c 403", "GET /a?X-Amz-Signature=*** 403"},
           {"-H 'Authorization: Basic Ym9iOnB3'", "-H 'Authorization: Basic ***'"},
       }) {
    EXPECT_EQ(masked(text), expected);
  }
}

TEST(Masker, MasksAPrivateKeyWholeOrInPart) {
  const std::string body = random_text(64) + "\n" + random_text(64) + "\n";
  EXPECT_EQ(masked(key_marker("BEGIN") + "\n" + body + "aB3d==\n" + key_marker("END") + "\nnext"),
            key_marker("BEGIN") + "\n***\n***\n***\n" + key_marker("END") + "\nnext");
  EXPECT_EQ(masked(key_marker("BEGIN") + "\n" + body + "error: bad key"),
            key_marker("BEGIN") + "\n***\n***\nerror: bad key");
  EXPECT_EQ(masked(body + key_marker("END")), "***\n***\n" + key_marker("END"));
}

TEST(Masker, LeavesOrdinaryBuildOutput) {
  for (const std::string text : {
           "a.cc:1:2: error: expected ';' before '}' token",
           "error: unexpected token: identifier",
           "   12 |   Token token = lexer.next();",
           "   13 |   case TOKEN_PLUS: return key;",
           "   14 |   if (token==other) return;",
           "TOKENIZERS_PARALLELISM=false -DUSE_AUTH=ON TOKEN_FILE=/run/secrets/pip GH_TOKEN=${GH_TOKEN}",
           "grep: /etc/passwd: No such file or directory",
           "hf_hub_download npm_config_cache disk-usage-of-the-whole-build-folder-in-bytes",
           "git+ssh://git@example.com/a/b.git@v1.2 https://example.com:8443/a@b",
           "commit 0123456789abcdef0123456789abcdef01234567 memcpy@GLIBC_2.14 python@3.11 std::function<void()>",
           "nvidia-curand-cu12==10.3.2.106 libcufft.so.10.9.0.58",
           "Found TensorRT 10.0.1.6, Windows SDK 10.0.19041.0",
           "src/home/view.cpp:3: 8.8.8.8",
           "subprojects_highs_extern_reader_of_the_input_files.cpp.obj flask-admin-with-a-long-name-of-a-folder-for-it",
           "undefined reference to `cudaFree@libcudart.so.12'",
           "git fetch git@example.org:a/b.git +refs/heads/* # again",
       }) {
    EXPECT_EQ(redacted(text), text);
  }
}

TEST(Masker, RedactsPersonalDetailsOnlyWhenAsked) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"/home/alice/app/a.cu -I/Users/bob.k/inc", "/home/<user>/app/a.cu -I/Users/<user>/inc"},
           {R"(C:\Users\Ann Lee\app\a.cpp(3))", R"(C:\Users\<user>\app\a.cpp(3))"},
           {R"('c:\\users\\ann\\app')", R"('c:\\users\\<user>\\app')"},
           {"(base) alice@gpu-7:~/app$ make", "(base) <user>@<host>:~/app$ make"},
           {"[alice@login.example.edu app]$ make", "[<user>@<host> app]$ make"},
           {"alice@laptop app % make", "<user>@<host> app % make"},
           {"Author: a.b+c@example.org", "Author: <email>"},
           {"connect to 10.1.2.3:80, 192.168.0.7 or 172.20.1.1.", "connect to <ip>:80, <ip> or <ip>."},
       }) {
    EXPECT_EQ(redacted(text), expected);
    EXPECT_EQ(masked(text), text);
  }
  EXPECT_EQ(redacted("https://bob:hunter2@example.com/x"), "https://***@example.com/x");
}

TEST(Masker, FollowsASecretIntoTheTextsThatARuleMade) {
  const std::string secret = random_text(30);
  Finding finding = error_saying("bad option --token=" + secret);
  finding.title = "bad value `" + secret.substr(0, 20) + "...`";
  finding.fixes = {{"leave out " + secret, "tool " + secret}, {"update", "tool update"}};
  const Finding clean = cleaned(finding);
  EXPECT_EQ(clean.title, "bad value `***...`");
  EXPECT_EQ(clean.fixes, (std::vector<Fix>{{"leave out ***", {}}, {"update", "tool update"}}));
}

TEST(Masker, MasksAWrappedTokenInTheRejoinedMessage) {
  const std::string token = "ghp_" + random_text(36);
  Finding finding = error_saying("got " + token.substr(0, 9) + " " + token.substr(9) + " here");
  finding.excerpt = {{5, "got " + token.substr(0, 9)}, {6, token.substr(9) + " here"}};
  EXPECT_EQ(cleaned(finding).message, "got *** *** here");
}

TEST(Masker, EveryFormatMasksBeforeItShortens) {
  const std::string token = "ghp_" + random_text(36);
  for (std::size_t padding = 0; padding < 420; padding += 21) {
    Report report = failure(error_saying(std::string(padding, 'x') + " " + token + " " + std::string(500, 'y')));
    report.source = report.builds[0].command = report.builds[0].environment["gcc"].value = token;
    report.notes = {token};
    for (int format = 0; format <= static_cast<int>(Format::junit); ++format) {
      EXPECT_THAT(render(report, static_cast<Format>(format), {.width = 80}), Not(HasSubstr("ghp_"))) << format;
    }
  }
}

TEST(LogRedactor, KeepsLinesAndCountsAtAnyChunkSize) {
  const std::string token = "ghp_" + random_text(36);
  std::string log;
  std::string expected;
  for (int i = 0; i < 3000; ++i) {
    const std::string step = "step " + std::to_string(i * i) + " ";
    log += step + "\x1b[1m/home/alice/a.c\x1b[0m " + token.substr(0, 20) + "\n" + token.substr(20) + "\r\n" +
           key_marker("BEGIN") + "\n" + random_text(64) + "\n" + key_marker("END") + "\n";
    expected += step + "/home/<user>/a.c ***\n***\r\n" + key_marker("BEGIN") + "\n***\n" + key_marker("END") + "\n";
  }
  for (const std::size_t chunk : {std::size_t{7}, log.size()}) {
    LogRedactor redactor;
    std::string out;
    for (std::size_t at = 0; at < log.size(); at += chunk)
      out += redactor.feed(std::string_view(log).substr(at, chunk));
    EXPECT_GT(out.size(), expected.size() / 2) << "it must stream";
    EXPECT_TRUE(out + redactor.finish() == expected);
    EXPECT_EQ(describe(redactor.counts()), "1 private key, 1 token, 1 user name");
  }
}

TEST(LogRedactor, StreamsALineWithNoEnd) {
  LogRedactor redactor;
  const std::string line(1'000'000, 'x');
  const std::string early = redactor.feed(line);
  EXPECT_GT(early.size(), 700'000U);
  EXPECT_TRUE(early + redactor.finish() == line);
}

}  // namespace
}  // namespace buildwhy
