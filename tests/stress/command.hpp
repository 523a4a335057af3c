#pragma once

// Runs the keyway program as a user does, and sees that it leaves no temporary file.

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <sstream>

#include "contest/programs/program.hpp"
#include "os/environment.hpp"
#include "os/process.hpp"
#include "support/files.hpp"

namespace keyway::stress {

namespace fs = std::filesystem;
using os::ProcessResult;

inline ::testing::AssertionResult holds(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text.substr(0, 3000);
}

class Command : public ::testing::Test {
 protected:
  Command() { fs::create_directory(temporary()); }
  void TearDown() override { EXPECT_TRUE(fs::is_empty(temporary())); }

  [[nodiscard]] fs::path temporary() const { return scratch.path() / "temporary"; }
  [[nodiscard]] std::string ids() const { return scratch.path() / "ids"; }

  ProcessResult run(const Words& command, std::string_view input = {}) const {
    Words environment{"TMPDIR=" + temporary().string(),
                      "XDG_CACHE_HOME=" + (scratch.path() / "cache").string()};

    for (const auto& [name, value] : variables) environment.push_back((name + '=').append(value));
    return os::run_process(
        {.command = command, .input = input, .environment = environment, .seconds = 300});
  }

  ProcessResult keyway(Words words, std::string_view input = {}) const {
    words.insert(words.begin(), KEYWAY_PROGRAM);
    return run(words, input);
  }

  ProcessResult stress(const std::string& problem, const Words& rest) const {
    Words words{"stress", problem, "--seed", "1", "--seconds", "200"};
    words.insert(words.end(), rest.begin(), rest.end());
    return keyway(words);
  }

  ProcessResult unruly(const std::string& behaviour, const std::string& seconds = "30") const {
    return stress("boj-2206",
                  {"--time-limit", seconds, "--json", "--", KEYWAY_UNRULY, behaviour, ids()});
  }

  void expect_no_process_left() const {
    std::istringstream list(testing::read_file(ids()));
    int count = 0;
    for (int id = 0; list >> id; ++count) EXPECT_NE(kill(id, 0), 0) << id << " is still there";
    EXPECT_GT(count, 0);
  }

  testing::ScratchFolder scratch;
  // A version manager's Python takes ten times as long to start.
  std::map<std::string, std::string> variables{
      {"PATH", "/usr/bin:" + os::environment_value("PATH")}, {"LC_ALL", "C.UTF-8"}};
};

}  // namespace keyway::stress
