#pragma once

#include "core/play/questions/controls.h"
#include "core/play/questions/melee_parts.h"

namespace adjutant {

/// Something that has been presumed since the last throw, and can still be put right.
struct Presumed {
    std::string key;  ///< Of its request.
    char hotkey = 0;
    std::string label;  ///< With what was presumed: "Where 73 stands: in the open".
    std::vector<int> values;
    std::optional<Side> secret_of;
    Controls controls;  ///< Empty once the seat can no longer change it.
};

/// A question as its seat is to see it. The desk and the phones' page only draw this, and send back answers.
struct QuestionForm {
    Page page;
    std::optional<OddsView> odds;
    std::vector<std::string> so_far;  ///< The story of the step, oldest first.
    std::vector<MeleePart> parts;
    std::string notice;
    std::vector<Presumed> facts;
    std::optional<Side> side;  ///< Who is asked, unless it is a fact or a ruling.
    Controls controls;
};

/// Its unit's player if it has one, and else the side.
std::string person_asked(const Request& request, const Battle& battle);

/// `known` is the battle as the seat knows it.
QuestionForm form_for(const Question& question, const Battle& known, const Declaration& rules, const Seat& seat);

}  // namespace adjutant
