#pragma once

#include "core/engine/order.h"
#include "core/play/questions/request.h"

namespace adjutant {

/// Format 1 knew an answer by its question's wording and numbers, and not by a key.
bool is_from_format_1(const Answer& answer);

/// Finds the answers of a format 1 step for today's questions.
class Format1Answers {
public:
    Format1Answers(std::span<const Answer> answers, const Order& order);

    /// The next that is for this request, under the request's key.
    std::optional<Answer> take(const Request& request, const Battle& battle);
    /// Whether the step went on without being asked this, as it could for supports and bids.
    bool passed_over(const Request& request) const;

private:
    struct Old {
        std::string wording;
        Side side = Side::first;
        std::string numbers;
        Answer answer;
        bool taken = false;
    };

    std::vector<Old> old_;
    std::optional<UnitId> target_;
};

}  // namespace adjutant
