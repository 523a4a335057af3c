#include <sys/resource.h>

#include <csignal>
#include <random>

#include "cli/cli_fixture.hpp"
#include "os/files.hpp"

namespace keyway {
namespace {

/// Far too much scattered loot for the shortest tour to be proved.
std::string endless_tour() {
  std::mt19937 random(1);
  std::string level;
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 120; ++x) level += x + y == 0 ? '@' : random() % 20 == 0 ? '$' : '.';
    level += '\n';
  }
  return level;
}

/// Runs `command` with JSON output, and sends it SIGINT as soon as it catches that signal.
/// Its name is read first, since until then it is a shell, which catches it too.
std::string interrupted(std::string_view command) {
  return concat(
      command, " --collect loot --timeout 60 --json & ",
      "until grep -q keyway /proc/$!/comm && grep -Eq 'SigCgt:.*[2367abef]$' /proc/$!/status; do "
      "kill -0 $! || break; sleep 0.01; done; kill -INT $!; wait $!");
}

TEST_F(Cli, CtrlCInASearchAnswersUnknown) {
  folder.write("tour.txt", endless_tour());
  const Ran ran = run(interrupted("keyway route tour.txt"));
  EXPECT_EQ(ran.code, 3);
  EXPECT_EQ(ran.json()["status"], "unknown");
  EXPECT_EQ(ran.json()["limit"], "cancelled");
  EXPECT_TRUE(ran.json().contains("lower_bound"));
}

/// A limit on a file's size is the one way to be sure of a signal in the middle of a write.
void write_until_signalled(const fs::path& file, int signal) {
  static volatile std::sig_atomic_t to_raise = 0;
  to_raise = signal;
  os::write_errors("");  // The first write installs a handler, which must be replaced.
  std::signal(signal, SIG_DFL);
  std::signal(SIGXFSZ, [](int) { std::raise(to_raise); });
  const rlimit size{1000, 1000};
  setrlimit(RLIMIT_FSIZE, &size);
  os::write_file(file, std::string(2000, '.'));
}

TEST_F(Cli, ASignalDuringAWriteLeavesNoTemporaryFile) {
  const fs::path file = folder.write("map.svg", "old");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EXIT(write_until_signalled(file, signal), ::testing::KilledBySignal(signal), "");
    EXPECT_EQ(run("ls -A").output, "map.svg\n");
    EXPECT_EQ(testing::read_file(file), "old");
  }
}

}  // namespace
}  // namespace keyway
