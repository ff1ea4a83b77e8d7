#pragma once

#include "core/play/questions/request.h"

namespace adjutant {

/// A throw in words, with what can be given in place of its dice.
struct ThrowForm {
    std::string title;
    std::string detail;
    std::string entry_label;
    std::vector<Choice> results;
    std::vector<int> counts;       ///< The most of each count that stands for the dice, where counts will do.
    std::optional<Handful> faces;  ///< The dice themselves, unless it is a card or a sum of several throws.
    const char* noun = "hit";      ///< What one count counts. It is empty where the counts are totals of the faces.
};

ThrowForm throw_form(const Request& request, const Battle& battle);

}  // namespace adjutant
