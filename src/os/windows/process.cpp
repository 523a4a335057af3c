#include <algorithm>
#include <array>
#include <cstdio>
#include <cwchar>
#include <map>
#include <memory>
#include <system_error>
#include <vector>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "os/process.hpp"
#include "os/windows/win32.hpp"

// After windows.h, which it needs.
#include <psapi.h>

namespace keyway::os {
namespace {

/// Backslashes are escapes only where a double quote follows them.
std::string quoted_argument(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string::npos) return word;
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char mark : word) {
    if (mark == '"') quoted.append(backslashes + 1, '\\');
    backslashes = mark == '\\' ? backslashes + 1 : 0;
    quoted += mark;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// Quoted so that a C runtime splits it into the same words, and expands no wildcard.
std::wstring command_line(const std::vector<std::string>& words) {
  std::string line = quoted_argument(words.front());
  std::ranges::replace(line, '/', '\\');
  for (std::size_t index = 1; index < words.size(); ++index) {
    line += ' ' + quoted_argument(words[index]);
  }
  return widen(line);
}

/// This process's variables, with `NAME=value` entries that replace or add to them.
std::wstring environment_block(const std::vector<std::string>& changes) {
  std::map<std::wstring, std::wstring> entries;  // Names ignore case, and must come in order.
  const auto set = [&](const std::wstring& entry) {
    std::wstring name = entry.substr(0, entry.find(L'=', 1));
    CharUpperW(name.data());
    entries[name] = entry;
  };
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> ours(GetEnvironmentStringsW(),
                                                                          FreeEnvironmentStringsW);
  for (const wchar_t* entry = ours.get(); *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    set(entry);
  }
  for (const std::string& change : changes) set(widen(change));
  std::wstring block;
  for (const auto& [name, entry] : entries) block += entry + L'\0';
  return block + L'\0';
}

using detail::concat;

[[noreturn]] void fail(std::string_view what, DWORD error) {
  throw InputError(concat("cannot ", what, ": ", error_text(error)));
}

/// Judges give input as a file, and fast readers count on it: they map it, or read it in one call.
Handle make_input_file(std::string_view bytes) {
  const std::wstring name = temporary_folder() + unique_name();
  Handle file(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, share_all, nullptr,
                          CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE,
                          nullptr));
  if (const DWORD error = file ? write_all(file.get(), bytes) : GetLastError()) {
    fail("hold the input in the folder that TMP names", error);
  }
  SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  return file;
}

/// A pipe from the child. It is polled, so it holds what a fast program prints between two polls.
struct Capture {
  Handle reader;
  Handle writer;

  Capture() {
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (CreatePipe(&read_end, &write_end, nullptr, 1 << 20) == 0) {
      fail("make a pipe", GetLastError());
    }
    reader = Handle(read_end);
    writer = Handle(write_end);
  }

  /// Returns whether there was anything. Lines come out as they would on the judge's machine.
  bool take(std::string& text) const {
    DWORD size = 0;
    if (PeekNamedPipe(reader.get(), nullptr, 0, nullptr, &size, nullptr) == 0 || size == 0) {
      return false;
    }
    std::string piece(size, '\0');
    if (ReadFile(reader.get(), piece.data(), size, &size, nullptr) == 0) return false;
    piece.resize(size);
    std::erase(piece, '\r');
    text += piece;
    return true;
  }
};

/// Its processes die with the last handle to it, even if this process is killed.
Handle make_job(const ProcessSpec& spec) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            JOB_OBJECT_LIMIT_JOB_MEMORY;
  // This counts pages that are never touched, which judges do not, so it only guards the machine.
  limits.JobMemoryLimit = 8 * spec.memory_bytes + (std::uint64_t{2} << 30);
  Handle job(CreateJobObjectW(nullptr, nullptr));
  if (!job || SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                      sizeof limits) == 0) {
    fail("make a job object", GetLastError());
  }
  return job;
}

/// The process is in `job` before it runs, and inherits `streams` and nothing else.
Handle spawn(const ProcessSpec& spec, HANDLE job, std::array<HANDLE, 3> streams) {
  std::wstring line = command_line(spec.command);
  std::wstring environment = environment_block(spec.environment);
  for (HANDLE stream : streams) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            streams.data(), sizeof streams, nullptr, nullptr);

  // In a group of its own it does not get Ctrl-C, which would look like a crash.
  constexpr DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                          EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started{};
  DWORD error = 0;
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                     nullptr, &startup.StartupInfo, &started) == 0 ||
      AssignProcessToJobObject(job, started.hProcess) == 0) {
    error = GetLastError();
  }
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  Handle process(started.hProcess);
  const Handle thread(started.hThread);
  if (error != 0) {
    if (process) TerminateProcess(process.get(), 1);
    fail(concat("run '", spec.command.front(), '\''), error);
  }
  ResumeThread(thread.get());
  return process;
}

PROCESS_MEMORY_COUNTERS memory_of(HANDLE process) {
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(process, &memory, sizeof memory);
  return memory;
}

class Job final : public Child {
 public:
  explicit Job(const ProcessSpec& spec)
      : input_(make_input_file(spec.input)),
        job_(make_job(spec)),
        leader_(
            spawn(spec, job_.get(), {input_.get(), output_.writer.get(), errors_.writer.get()})) {
    output_.writer = Handle();
    errors_.writer = Handle();
  }

  [[nodiscard]] bool has_ended() const override {
    return WaitForSingleObject(leader_.get(), 0) != WAIT_TIMEOUT;
  }

  [[nodiscard]] Usage usage() const override {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION times{};
    QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &times, sizeof times,
                              nullptr);
    const auto ticks = times.TotalUserTime.QuadPart + times.TotalKernelTime.QuadPart;
    Usage usage{.cpu_seconds = static_cast<double>(ticks) / 1e7,
                .largest_bytes = memory_of(leader_.get()).PeakWorkingSetSize};
    for (const Handle& process : members()) {
      const PROCESS_MEMORY_COUNTERS memory = memory_of(process.get());
      usage.total_bytes += memory.WorkingSetSize;
      usage.largest_bytes = std::max<std::uint64_t>(usage.largest_bytes, memory.PeakWorkingSetSize);
    }
    return usage;
  }

  void wait_for_output(ProcessResult& result) override {
    const bool printed = output_.take(result.output);
    if (!errors_.take(result.errors) && !printed) {
      WaitForSingleObject(leader_.get(), longest_wait.count());
    }
  }

  Usage finish(ProcessResult& result) override {
    const Usage used = usage();
    const std::vector<Handle> dying = members();
    TerminateJobObject(job_.get(), 1);
    for (const Handle& process : dying) WaitForSingleObject(process.get(), 5000);
    output_.take(result.output);
    errors_.take(result.errors);

    DWORD code = 0;
    GetExitCodeProcess(leader_.get(), &code);
    constexpr DWORD library_missing = 0xC0000135;
    constexpr DWORD function_missing = 0xC0000139;
    if (code == library_missing || code == function_missing) {
      result.errors += "a DLL that the program needs is missing, or is of another version\n";
      code = 127;  // As other systems' loaders exit.
    }
    const bool crashed = code >> 16 == 0xC000 || code == STATUS_BREAKPOINT;
    result.ending = crashed ? Ending::signalled : Ending::exited;
    result.code = static_cast<int>(code);
    result.read_input = SetFilePointer(input_.get(), 0, nullptr, FILE_CURRENT) != 0;
    return used;
  }

 private:
  [[nodiscard]] std::vector<Handle> members() const {
    struct {
      DWORD assigned = 0;
      DWORD listed = 0;
      std::array<ULONG_PTR, 256> ids{};
    } list;  // A JOBOBJECT_BASIC_PROCESS_ID_LIST with room for more than one.
    QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
    std::vector<Handle> processes;
    for (DWORD index = 0; index < list.listed; ++index) {
      Handle process(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | SYNCHRONIZE, FALSE,
                                 static_cast<DWORD>(list.ids[index])));
      if (process) processes.push_back(std::move(process));
    }
    return processes;
  }

  Handle input_;
  Capture output_;
  Capture errors_;
  Handle job_;
  Handle leader_;
};

std::atomic<bool> asked_to_end{false};

BOOL WINAPI on_request_to_end(DWORD event) {
  asked_to_end = true;
  // When the console is closed, the process ends as soon as this returns.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::unique_ptr<Child> start_child(const ProcessSpec& spec) { return std::make_unique<Job>(spec); }

std::uint64_t enlarge_child_stacks() { return 0; }

std::string describe_signal(int signal) {
  constexpr std::array<std::pair<DWORD, std::string_view>, 7> causes{{
      {STATUS_ACCESS_VIOLATION, " (a bad address)"},
      {STATUS_STACK_OVERFLOW, " (a stack overflow)"},
      {STATUS_INTEGER_DIVIDE_BY_ZERO, " (a division by zero)"},
      {STATUS_ILLEGAL_INSTRUCTION, " (an illegal instruction; often a missing return)"},
      {STATUS_NO_MEMORY, " (out of memory)"},
      {0xC0000374, " (a damaged heap)"},
      {0xC0000409, " (a failed assertion, an uncaught exception, or a damaged stack)"},
  }};
  std::array<char, 32> number{};
  std::snprintf(number.data(), number.size(), "exception 0x%08X", static_cast<unsigned>(signal));
  for (const auto& [status, cause] : causes) {
    if (status == static_cast<DWORD>(signal)) return concat(std::string_view(number.data()), cause);
  }
  return number.data();
}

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
