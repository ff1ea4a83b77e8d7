// Runs the real program. It is in a folder of its own, so that the macros of windows.h reach nothing else.
#include "tests/app/program.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#endif

namespace adjutant {

#ifdef _WIN32
namespace {

constexpr UINT killed = 0xDEAD;

HANDLE handle_of(std::intptr_t id) {
    return reinterpret_cast<HANDLE>(id);
}

}  // namespace

Process::Process(const ScratchFolder& folder, Words words, std::optional<std::uintmax_t> /*largest_file*/) {
    std::string line = ADJUTANT_PROGRAM;
    for (const std::string& word : words) {
        line += " \"";
        for (const char letter : word) line += letter == '"' ? std::string("\\\"") : std::string(1, letter);
        line += '"';
    }
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto stream = [&](const char* name) {
        return CreateFileW((streams_ / name).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                           CREATE_ALWAYS, 0, nullptr);
    };
    STARTUPINFOW start{
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = stream("out"), .hStdError = stream("err")};
    PROCESS_INFORMATION made{};
    std::wstring wide = path_from(line).native();
    EXPECT_TRUE(
        CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, 0, nullptr, folder.path().c_str(), &start, &made));
    for (HANDLE handle : {start.hStdOutput, start.hStdError, made.hThread}) CloseHandle(handle);
    id_ = reinterpret_cast<std::intptr_t>(made.hProcess);
}

void Process::kill() const {
    TerminateProcess(handle_of(id_), killed);
}

Finished Process::wait() const {
    DWORD status = 0;
    WaitForSingleObject(handle_of(id_), INFINITE);
    GetExitCodeProcess(handle_of(id_), &status);
    if (status == killed) return {by_kill};
    return {static_cast<int>(status), bytes_of(streams_ / "out"), bytes_of(streams_ / "err")};
}
#else
Process::Process(const ScratchFolder& folder, Words words, std::optional<std::uintmax_t> largest_file) {
    words.insert(words.begin(), ADJUTANT_PROGRAM);
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    id_ = fork();
    if (id_ != 0) return;
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) unsetenv(name);
    setenv("HOME", streams_.path().c_str(), 1);
    setenv("XDG_CONFIG_HOME", (folder / "settings").c_str(), 1);
    const rlimit limit{largest_file.value_or(0), largest_file.value_or(0)};
    if (largest_file) setrlimit(RLIMIT_FSIZE, &limit);
    dup2(creat((streams_ / "out").c_str(), 0600), STDOUT_FILENO);
    dup2(creat((streams_ / "err").c_str(), 0600), STDERR_FILENO);
    if (chdir(folder.path().c_str()) == 0) execv(argv[0], argv.data());
    _exit(127);
}

void Process::kill() const {
    ::kill(static_cast<pid_t>(id_), SIGKILL);
}

Finished Process::wait() const {
    int status = 0;
    waitpid(static_cast<pid_t>(id_), &status, 0);
    if (WIFSIGNALED(status)) return {-WTERMSIG(status)};
    return {WEXITSTATUS(status), bytes_of(streams_ / "out"), bytes_of(streams_ / "err")};
}
#endif

}  // namespace adjutant
