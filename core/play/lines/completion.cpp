#include "core/play/lines/completion.h"

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/play/game/authority.h"
#include "core/play/game/legal_orders.h"
#include "core/play/game/receipt.h"
#include "core/play/lines/line.h"
#include "core/play/lines/order_words.h"
#include "core/text/text_file.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

/// The verbs for a unit, or for none. Those that the rules now offer come first.
std::vector<std::string> verbs_for(bool has_unit, const Battle& battle, const RuleSet& rules) {
    const Menu menu = menu_of(battle, rules);
    std::vector<ActionId> actions = menu.actions;
    if (menu.leading) actions.insert(actions.begin(), menu.leading->action);
    for (ActionId id; rules.declaration().actions.has(id); ++id.value) actions.push_back(id);
    std::vector<std::string> verbs;
    for (const ActionId id : actions) {
        const ActionSpec& spec = rules.declaration().actions[id];
        if (id != actions::amend && (spec.needs != Needs::nothing) == has_unit) verbs.push_back(verb_of(spec));
    }
    return verbs;
}

/// What could follow a whole order: the words of its questions, or the answers to the one that was just named.
std::vector<std::string> clause_words(const Session& session, const Seat& seat, const Battle& known,
                                      std::span<const LineWord> words) {
    Line line = read_line(line_from(words), known, session.rules());
    Run run{.order = *translated(line.order, known, session.battle()), .seat = seat, .clauses = &line.clauses};
    run.pilot.decides = Pilot::Decides::as_is_likely;
    const Attempt so_far = attempt_anyway(session.position(), 0, run);
    std::vector<const Request*> requests;
    requests.reserve(so_far.waiting.size() + so_far.settled.size());
    for (const Waiting& each : so_far.waiting) requests.push_back(&each.request);
    for (const Settled& each : so_far.settled) {
        if (each.request.nature != Ask::Nature::assumed && (!each.answer || each.answer->source == Source::computer))
            requests.push_back(&each.request);
    }
    std::erase_if(requests, [&](const Request* request) { return !may_report(seat, *request, session.battle()); });
    const std::string verb = verb_of(session.rules().declaration().actions[line.order.action]);
    std::vector<std::string> next;
    for (const Request* request : requests) {
        if (request->word == words.back().text && request->word != verb) return value_words(*request);
        if (request->word == verb || request->nature == Ask::Nature::ruling) {
            std::ranges::copy(value_words(*request), std::back_inserter(next));
        } else if (request->word != "with" && request->word != "no-bid") {
            next.push_back(request->word);
        }
    }
    if (seat.is_umpire() && run.order.forced) next.emplace_back("anyway");
    return next;
}

std::vector<std::string> next_words(const Session& session, const Seat& seat, std::span<const LineWord> words) try {
    const RuleSet& rules = session.rules();
    const Battle known = known_to(session.battle(), rules.declaration(), seat.viewer);
    const bool has_unit = !words.empty() && !words[0].numbers.empty();
    if (words.size() == (has_unit ? 1U : 0U)) return verbs_for(has_unit, known, rules);
    const auto action = action_called(words[has_unit ? 1 : 0].text, known, rules);
    const auto unit =
        has_unit ? find_unit(known, UnitNumber(whole_number_in(words[0].numbers[0]).value_or(0))) : std::nullopt;
    std::vector<std::string> next;
    if (action && unit && words.size() == 2 && rules.declaration().actions[*action].needs == Needs::unit_and_target) {
        for (const UnitId id : legal_units(known, rules, {*action, unit}))
            next.push_back(std::to_string(known[id].number.value));
        return next;
    }
    if (action != actions::overrule || words.size() > 1) return clause_words(session, seat, known, words);
    for (const Choice& choice : value_choices(*action, known, rules.declaration())) next.push_back(choice.label);
    return next;
} catch (const InputError&) {
    return {};
}

}  // namespace

std::vector<std::string> completions(const Session& session, const Seat& seat, std::string_view typed) {
    constexpr std::size_t most = 40;
    if (typed.size() > longest_line || !is_utf8(typed)) return {};
    std::vector<LineWord> words = words_of(typed);
    std::string begun;
    if (!words.empty() && !typed.ends_with(' ')) {
        begun = words.back().text;
        words.pop_back();
    }
    std::vector<std::string> lines;
    for (const std::string& word : next_words(session, seat, words)) {
        std::string line = words.empty() ? word : line_from(words) + ' ' + word;
        if (word.starts_with(begun) && word != begun && lines.size() < most && std::ranges::count(lines, line) == 0)
            lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace adjutant
