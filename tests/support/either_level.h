#pragma once

#include <gtest/gtest.h>

#include "tests/support/drill.h"

namespace adjutant::testing {

/// A position that is put to a recruit and to a veteran.
class EitherLevel : public ::testing::TestWithParam<Level> {
public:
    static std::string name_of(const ::testing::TestParamInfo<Level>& level) {
        return std::string(key_of(level_keys, level.param));
    }

protected:
    /// A veteran here has no plan, so that only its tactics are tried.
    Drill& set_out(const std::string& toml, std::string_view phase) {
        drill_.emplace(toml);
        for (const Side side : both_sides) {
            drill_->battle[side].level = GetParam();
            drill_->battle[side].planned_in = drill_->battle.last_bound;
        }
        return drill_->in_phase(phase);
    }

    static bool is_a_veteran() { return GetParam() == Level::veteran; }

private:
    std::optional<Drill> drill_;
};

}  // namespace adjutant::testing
