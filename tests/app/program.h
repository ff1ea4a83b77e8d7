#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"

namespace adjutant {

using Words = std::vector<std::string>;

inline constexpr int by_kill = -9;

struct Finished {
    int status = 0;  ///< Or minus the signal that ended it.
    std::string out;
    std::string err;
};

/// The real program, running in `folder` with no display.
class Process {
public:
    Process(const ScratchFolder& folder, Words words, std::optional<std::uintmax_t> largest_file = {});

    void kill() const;
    Finished wait() const;

private:
    ScratchFolder streams_;
    std::intptr_t id_ = 0;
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
