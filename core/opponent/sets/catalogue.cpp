// Finds a rule set's tactics by its key.
#include <stdexcept>

#include "core/opponent/sets/tactician.h"

namespace adjutant {

const Tactics& tactics_for(const RuleSet& rules) {
    static constexpr std::array<std::pair<std::string_view, const Tactics*>, 6> by_key{{
        {"napoleonic", &napoleonic::tactics},
        {"civil-war", &civil_war::tactics},
        {"revolution", &revolution::tactics},
        {"medieval", &medieval::tactics},
        {"ww2", &ww2::tactics},
        {"club", &club::tactics},
    }};
    for (const auto& [key, tactics] : by_key) {
        if (key == rules.declaration().key) return *tactics;
    }
    throw std::logic_error("The computer has no tactics for these rules.");
}

}  // namespace adjutant
