// Several things that can be done in any order: tests, attempts in a zone, and fights.
#include <fmt/format.h>

#include <algorithm>

#include "core/desk/desk.h"
#include "core/engine/describer.h"
#include "core/engine/sequence.h"
#include "core/play/game/legal_orders.h"
#include "core/play/lines/line.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

const Test* test_in(const Question& question) {
    return question.request.form == Request::Form::dice ? std::get_if<Test>(&question.request.dice) : nullptr;
}

}  // namespace

bool Desk::is_due_test(const Question& question) const {
    return question.step == StepId() && question.order.unit && !question.order.target &&
           question.kind != Question::Kind::veiled && rules().declaration().tests_on_d100;
}

void Desk::list_tests() {
    Prompt& prompt = dialog_.prompt;
    for (const Question& question : questions_) {
        if (!is_due_test(question)) continue;
        const Unit& unit = battle()[*question.order.unit];
        const Test* test = test_in(question);
        prompt.list.push_back(
            {unit.number, unit.name, test != nullptr ? fmt::format("needs {}", test->level) : "no throw"});
        prompt.involved.push_back(unit.number);
        if (!question.page.topic.empty()) prompt.topic = question.page.topic;
    }
}

void Desk::fail_test(const Question& question) {
    std::vector<Answer> answers;
    if (test_in(question) != nullptr) answers.push_back({question.request.key, Source::outcome, {0, 0}});
    answer(question, std::move(answers));
}

void Desk::show_tests() {
    Prompt& prompt = dialog_.prompt;
    const Order first = question_in_hand()->order;
    list_tests();
    const bool one = prompt.list.size() == 1;
    prompt.title = one ? "One test is due" : fmt::format("{} tests are due", prompt.list.size());
    prompt.detail = "Each needs its number or lower on d100. Click a unit to give its throw.";
    prompt.word = "tests";
    constexpr std::string_view row_keys = "ABEGHJMRSW";
    const auto was_listed = [&](const ListRow& row) { return std::ranges::count(listed_, row.unit) > 0; };
    if (std::ranges::none_of(prompt.list, was_listed)) listed_.clear();
    for (ListRow& row : prompt.list) {
        if (!was_listed(row)) listed_.push_back(row.unit);
        const auto place = static_cast<std::size_t>(std::ranges::find(listed_, row.unit) - listed_.begin());
        if (place >= row_keys.size()) continue;
        row.fails = row_keys[place];
        const Order order{first.action, find_unit(battle(), row.unit)};
        const auto question = std::ranges::find(questions_, order, &Question::order);
        if (question != questions_.end()) dialog_.quiet_key(row.fails, [this, due = *question] { fail_test(due); });
    }
    dialog_.choice('P', one ? "It passed" : "All these passed", [this] { take_tests(false); });
    if (one) {
        dialog_.choice('F', "It failed", [this, question = *question_in_hand()] { fail_test(question); });
    } else {
        dialog_.choice('F', "Name those that failed", [this, first] { name_results(first.action, false); });
    }
    dialog_.key(keys::space, one ? "throw for me" : "throw them all", [this] { take_tests(true); });
    dialog_.quiet_key('/', [this] { take_tests(true); });
    dialog_.key('D', one ? "its throw" : "the first one's throw", [this, first] { picked_ = first; });
    ask_for_unit([this, first](UnitId unit) {
        const Order order{first.action, unit};
        if (std::ranges::count(questions_, order, &Question::order) == 0) return give(order);
        picked_ = order;
    });
}

/// Unless the app throws them, all that can pass do.
void Desk::take_tests(bool by_app) {
    reset();
    for (;;) {
        const std::vector<Question> asked = game_.questions_for(seat_);
        const auto due = std::ranges::find_if(asked, [this](const Question& each) { return is_due_test(each); });
        if (due == asked.end()) return;
        std::vector<Answer> answers;
        if (!by_app && test_in(*due) != nullptr) answers.push_back({due->request.key, Source::outcome, {1, 0}});
        if (!submit({commands::Begin{due->order, std::move(answers), by_app ? pilots::all_dice : Pilot{},
                                     due->occurrence}}))
            return;
    }
}

/// The stands in a zone that can be tried now.
void Desk::list_attempts(ActionId action) {
    for (const UnitId id : legal_units(battle(), rules(), {action})) {
        const Unit& unit = battle()[id];
        dialog_.prompt.list.push_back({unit.number, fmt::format("{} ({} waiting)", unit.name, unit.in_zone.total()),
                                       fmt::format("needs {}", rules().describer().zone_needs(battle(), unit))});
    }
}

void Desk::offer_attempts(ActionId action) {
    list_attempts(action);
    if (dialog_.prompt.list.empty()) return;
    dialog_.choice('P', "Name those that passed", [this, action] { name_results(action, true); });
    dialog_.choice('F', "Name those that failed", [this, action] { name_results(action, false); });
}

/// Each unit that is named has its result at once, so that the numbers of the rest follow.
void Desk::name_results(ActionId action, bool passed) {
    detour([this, action, passed] {
        const bool attempts = action == rules().declaration().zone_action;
        attempts ? list_attempts(action) : list_tests();
        dialog_.prompt.title = passed ? "Who passed?" : "Who failed?";
        dialog_.prompt.detail =
            attempts ? "Click or type a unit for each stand, in the order thrown." : "Click or type each unit in turn.";
        dialog_.choice(keys::enter, attempts ? "That is all" : "The rest passed",
                       [this, attempts] { attempts ? reset() : take_tests(false); });
        if (attempts)
            dialog_.choice(passed ? 'F' : 'P', passed ? "Now one that failed" : "Now one that passed",
                           [this, action, passed] { name_results(action, !passed); });
        ask_for_unit([this, action, passed](UnitId unit) {
            submit(
                {commands::Enter{fmt::format("{} {} {}", battle()[unit].number.value,
                                             verb_of(rules().declaration().actions[action]), passed ? "pass" : "fail"),
                                 {}}});
        });
    });
}

void Desk::offer_fights(const Question* shown) {
    // Keys that no rule set uses. A fight keeps its key while another is looked at.
    constexpr std::string_view keys = "ZQ[]=;'\\";
    std::vector<const Question*> fights;
    for (const Question& question : questions_) {
        const bool listed = !fights.empty() && fights.back()->order == question.order;
        if (!listed && (question.order.target || question.step != StepId())) fights.push_back(&question);
    }
    std::ranges::sort(fights, {},
                      [](const Question* fight) { return std::pair(fight->order.unit, fight->order.action); });
    for (std::size_t i = 0; i < std::min(fights.size(), keys.size()); ++i) {
        const Order& order = fights[i]->order;
        if (shown != nullptr && shown->order == order) continue;
        const std::string words =
            order.target
                ? render({"{} {} {}", *order.unit, rules().declaration().actions[order.action].verb, *order.target},
                         battle())
            : order == Order{} && fights[i]->kind == Question::Kind::veiled
                ? "A secret step"
                : order_in_words(order, battle(), rules().declaration());
        dialog_.fight(keys[i], words + (fights[i]->step != StepId() ? ", begun" : ""),
                      [this, order] { picked_ = order; });
    }
}

}  // namespace adjutant
