#pragma once

#include "core/desk/prompt.h"

namespace adjutant {

/// A sentence or two at each new thing in the first bound of the guided battle.
class Guide {
public:
    struct Tip {
        std::string title;
        std::string text;
        bool is_last = false;
    };

    /// The scenario's TOML, and the seed that its dice are fixed by.
    static std::string_view scenario_text();
    static constexpr std::uint64_t seed = 1;

    /// Throws InputError if resources/guide/tips.toml is faulty.
    Guide();

    /// The first tip that suits the prompt, if one does.
    std::optional<Tip> tip_for(const Prompt& prompt, const Battle& battle, const Declaration& rules) const;

private:
    struct Entry {
        std::string phase;  ///< Each of these two suits any, if it is empty.
        std::string word;
        Tip tip;
    };

    std::vector<Entry> entries_;
    Tip last_;
};

}  // namespace adjutant
