#pragma once

// Runs the real program through a shell, as its users do.

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/concat.hpp"
#include "support/files.hpp"

namespace keyway {

namespace fs = std::filesystem;
using detail::concat;
using Json = nlohmann::json;

inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// Where `keyway` is. KEYWAY_TEST_PATH names a folder with another, such as one for Windows.
inline std::string program_folder() {
  const char* other = std::getenv("KEYWAY_TEST_PATH");
  return other != nullptr ? other : fs::path(KEYWAY_PROGRAM).parent_path().string();
}

struct Ran {
  int code = 0;
  std::string output{};
  std::string errors{};

  [[nodiscard]] std::vector<Json> lines() const {
    std::vector<Json> values;
    std::istringstream stream(output);
    for (std::string line; std::getline(stream, line);) values.push_back(Json::parse(line));
    return values;
  }
  [[nodiscard]] Json json() const { return Json::parse(output); }
};

class Cli : public ::testing::Test {
 protected:
  /// Runs a shell command in the scratch folder, with `input` on standard input.
  Ran run(std::string_view command, std::string_view input = "") {
    const fs::path in = streams_.write("in", input);
    const fs::path out = streams_.path() / "out";
    const fs::path errors = streams_.path() / "errors";
    const std::string script =
        concat("unset NO_COLOR COLUMNS LINES GITHUB_ACTIONS; PATH='", program_folder(),
               "':$PATH; cd '", folder.path().string(), "' && { ", command, "\n} <'", in.string(),
               "' >'", out.string(), "' 2>'", errors.string(), '\'');
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), testing::read_file(out), testing::read_file(errors)};
  }

  Json steps(std::string_view flags, std::string_view level) {
    return run(concat("keyway route - --json ", flags), level).json()["steps"];
  }

  void expect_refusal(std::string_view command, std::string_view input, std::string_view message) {
    const Ran ran = run(command, input);
    EXPECT_EQ(ran.code, 2) << command;
    EXPECT_EQ(ran.output, "") << command;
    EXPECT_PRED2(has, ran.errors, message) << command;
  }

  testing::ScratchFolder folder;

 private:
  testing::ScratchFolder streams_;
};

}  // namespace keyway
