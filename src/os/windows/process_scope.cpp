#include "os/process.hpp"

#include <system_error>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "os/windows/win32.hpp"

namespace keyway::os {
namespace {

std::atomic<bool> asked_to_end{false};

BOOL WINAPI on_request_to_end(DWORD event) {
  asked_to_end = true;
  // When the console is closed, the process ends as soon as this returns.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

// No process can leave its job object, so there are no orphans to look for.
ProcessScope::ProcessScope() {
  // Children inherit this, and so crash without a dialog box.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetConsoleCtrlHandler(on_request_to_end, TRUE);
}

ProcessScope::~ProcessScope() {
  // A program's file stays locked for a moment after it has ended.
  std::error_code locked;
  for (int tries = 0; !folder_.empty() && tries < 20; ++tries) {
    std::filesystem::remove_all(folder_, locked);
    if (!locked) break;
    Sleep(50);
  }
  if (asked_to_end) ExitProcess(STATUS_CONTROL_C_EXIT);
  SetConsoleCtrlHandler(on_request_to_end, FALSE);
}

const std::filesystem::path& ProcessScope::folder() {
  if (!folder_.empty()) return folder_;
  const std::wstring parent = temporary_folder();
  const std::wstring name = parent + unique_name();
  if (CreateDirectoryW(name.c_str(), nullptr) == 0) {
    const std::string cause = error_text(GetLastError());
    throw InputError(detail::concat("cannot make a temporary folder in ", narrow(parent), ": ",
                                    cause, "; set TMP to a folder that can be written"));
  }
  folder_ = name;
  return folder_;
}

const std::atomic<bool>& interrupted() { return asked_to_end; }

}  // namespace keyway::os
