#pragma once

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"

namespace adjutant {

using Words = std::vector<std::string>;

struct Finished {
    int status = 0;  ///< Or minus the signal that ended it.
    std::string out;
    std::string err;
};

/// The real program, running in `folder` with no display.
class Process {
public:
    Process(const ScratchFolder& folder, Words words, rlim_t largest_file = RLIM_INFINITY) {
        words.insert(words.begin(), ADJUTANT_PROGRAM);
        std::vector<char*> argv;
        for (std::string& word : words) argv.push_back(word.data());
        argv.push_back(nullptr);
        id_ = fork();
        if (id_ != 0) return;
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) unsetenv(name);
        setenv("XDG_CONFIG_HOME", (folder / "settings").c_str(), 1);
        const rlimit limit{largest_file, largest_file};
        if (largest_file != RLIM_INFINITY) setrlimit(RLIMIT_FSIZE, &limit);
        dup2(creat((streams_ / "out").c_str(), 0600), STDOUT_FILENO);
        dup2(creat((streams_ / "err").c_str(), 0600), STDERR_FILENO);
        if (chdir(folder.path().c_str()) == 0) execv(argv[0], argv.data());
        _exit(127);
    }

    void kill() const { ::kill(id_, SIGKILL); }

    Finished wait() const {
        int status = 0;
        waitpid(id_, &status, 0);
        if (WIFSIGNALED(status)) return {-WTERMSIG(status)};
        return {WEXITSTATUS(status), bytes_of(streams_ / "out"), bytes_of(streams_ / "err")};
    }

private:
    ScratchFolder streams_;
    pid_t id_ = 0;
};

struct Program : testing::Test {
    Finished run(const Words& words) const { return Process(folder, words).wait(); }

    /// What a command that must succeed prints.
    std::string say(const Words& words) const {
        const Finished outcome = run(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    nlohmann::json json(Words words) const {
        words.emplace_back("--json");
        return nlohmann::json::parse(say(words));
    }

    ScratchFolder folder;
};

}  // namespace adjutant
