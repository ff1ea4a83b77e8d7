// The desk's dialog for a question that is no throw.
#include <fmt/core.h>

#include <algorithm>

#include "core/desk/conversation.h"
#include "core/text/wording.h"

namespace adjutant {

void Desk::Conversation::show_ask(const Request& request, const Reply& reply) {
    using Form = Request::Form;
    Prompt& prompt = dialog_.prompt;
    const bool decision = request.nature == Ask::Nature::decision;
    prompt.title = decision || request.has_detail() ? request.what : capitalized(request.what);
    prompt.detail = request.detail;
    const auto give = [reply](std::vector<int> values) { reply({.values = std::move(values)}); };

    switch (request.form) {
    case Form::choice:
        for (const Choice& choice : request.choices) {
            const auto choose = [give, value = choice.value] { give({value}); };
            choice.key != 0 ? dialog_.choice(choice.key, choice.label, choose) : dialog_.numbered(choice.label, choose);
        }
        break;
    case Form::unit:
    case Form::units: show_unit_ask(request, give); break;
    case Form::number:
        prompt.entry_label = "Number";
        if (prompt.detail.empty() && decision)
            prompt.detail = fmt::format("From {} to {}{}.", request.least, with_commas(request.most),
                                        request.multiple == 100 ? ", in hundreds. Type it and press Enter" : "");
        dialog_.read = [least = request.least, most = request.most, multiple = request.multiple](Typed typed) {
            return read_amount(typed, least, most, multiple);
        };
        dialog_.accept = give;
        for (const int change : {request.multiple, -request.multiple}) {
            const int value = request.nudges ? request.advised[0] + change : -1;
            if (value >= request.least && value <= request.most)
                dialog_.choice(change > 0 ? '+' : '-', "Make it " + with_commas(value),
                               [give, value] { give({value}); });
        }
        break;
    case Form::length:
        prompt.entry_label = "Distance";
        dialog_.takes_length = true;
        dialog_.read = [this, most = Length{request.most}](Typed typed) { return read_length(typed, measure, most); };
        dialog_.accept = give;
        break;
    default:
        prompt.entry_label = "Name";
        prompt.wants_text = true;
        dialog_.on_text = [reply](std::string_view text) { reply({.text = std::string(text)}); };
        return;
    }

    if (request.likely) {
        const bool of_units = request.form == Form::unit || request.form == Form::units;
        prompt.placeholder = of_units && request.likely->empty() ? "nobody" : reply_in_words(request, *request.likely);
        dialog_.choice(keys::enter, prompt.placeholder, [give, likely = *request.likely] { give(likely); });
        if (!decision) dialog_.quiet_key(keys::space, [give, likely = *request.likely] { give(likely); });
    }
    if (!decision || !seat.viewer.knows(request.side)) return;
    const auto take_advice = [give, advised = request.advised] { give(advised); };
    if (suggesting_) {
        prompt.advice = fmt::format("Suggested: {}{}{}.", reply_in_words(request, request.advised),
                                    request.reason.empty() ? "" : ": ", request.reason);
        dialog_.choice(keys::space, "Take the suggestion", take_advice);
    } else {
        dialog_.key('?', "suggest", [this] { suggesting_ = true; });
        dialog_.key(keys::space, "decide for me", take_advice);
    }
}

void Desk::Conversation::show_unit_ask(const Request& request, const std::function<void(std::vector<int>)>& reply) {
    dialog_.prompt.candidates = request.units;
    ask_for_unit([this, reply](UnitId unit) { reply({battle()[unit].number.value}); });
    if (request.form == Request::Form::unit) return;

    std::vector<int> numbers;
    numbers.reserve(battle().units.size());
    for (const Unit& unit : battle().units) numbers.push_back(unit.number.value);
    dialog_.prompt.entry_label = "Units";
    if (dialog_.prompt.detail.empty()) dialog_.prompt.detail = "Type their numbers, and then Enter.";
    if (!request.advised.empty()) dialog_.choice('-', "None", [reply] { reply({}); });
    dialog_.read = [numbers](Typed typed) { return read_some_of(typed, numbers, "unit"); };
    dialog_.accept = [reply](const std::vector<int>& typed) {
        std::vector<int> each_once;
        for (const int number : typed) {
            if (std::ranges::count(each_once, number) == 0) each_once.push_back(number);
        }
        reply(each_once);
    };
    // A click adds to the list.
    dialog_.lists_units = true;
}

}  // namespace adjutant
