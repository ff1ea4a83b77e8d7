// A question as the page is sent it.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/rule_set.h"
#include "core/phone/state.h"
#include "core/play/questions/form.h"
#include "core/text/unicode.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant::phone {
namespace {

Json controls_json(const Controls& controls, Measure measure) {
    constexpr std::array<std::string_view, 4> role_keys{"answer", "count", "likely", "helper"};
    Json json{{"title", capitalized(controls.title)},
              {"detail", controls.detail},
              {"counted", controls.counted},
              {"buttons", Json::array()},
              {"entries", Json::array()}};
    for (const Button& button : controls.buttons)
        json["buttons"].push_back({{"label", capitalized(button.label)},
                                   {"role", key_of(role_keys, button.role)},
                                   {"source", key_of(source_keys, button.source)},
                                   {"values", button.values}});
    for (const Entry& entry : controls.entries) {
        const double scale = entry.kind == Entry::Kind::length ? 1 / measure.of(Length{1}) : 1;
        Json ranges = Json::array();
        for (const Entry::Range& range : entry.ranges)
            ranges.push_back({{"label", range.label},
                              {"least", range.least / scale},
                              {"most", range.most / scale},
                              {"step", range.step / scale},
                              {"start", range.start / scale}});
        Json units = Json::array();
        for (const UnitNumber unit : entry.units) units.push_back(unit.value);
        json["entries"].push_back({{"kind", key_of(entry_keys, entry.kind)},
                                   {"label", entry.label},
                                   {"ranges", std::move(ranges)},
                                   {"units", std::move(units)}});
    }
    return json;
}

Json odds_json(const OddsView& odds) {
    Json shares = Json::array();
    for (const OddsView::Share& share : odds.shares)
        shares.push_back({{"label", share.label},
                          {"chance", share.chance},
                          {"side", share.side ? Json(static_cast<int>(*share.side)) : Json()}});
    return {{"title", odds.title + (odds.estimate ? " (an estimate)" : "")}, {"shares", std::move(shares)}};
}

}  // namespace

std::string moment_name(const Battle& battle) {
    const Moment now = moment_of(battle);
    return fmt::format("{}.{}.{}.{}", now.bound, static_cast<int>(now.active), now.phase.value,
                       2 * now.turns + (now.second_turn ? 1 : 0));
}

std::string step_name(const Question& question, const Battle& known, const Declaration& rules) {
    const auto number = [&](std::optional<UnitId> id) { return id ? known[*id].number.value : 0; };
    const Order& order = question.order;
    return fmt::format("{} {} {} {} {} #{}", moment_name(known), number(order.unit), rules.actions[order.action].key,
                       number(order.target), order.value, question.occurrence);
}

Json question_json(const Question& question, const Battle& known, const Session& session, const Seat& seat) {
    const Declaration& rules = session.rules().declaration();
    const Request& request = question.request;
    const auto open = std::ranges::find(session.open(), question.step, &OpenStep::id);
    const bool begun = open != session.open().end();
    const QuestionForm form = form_for(question, known, rules, seat);
    Json json{{"step", step_name(question, known, rules)},
              {"key", request.key},
              {"heading", form.page.heading.empty() ? order_in_words(question.order, known, rules) : form.page.heading},
              {"secret", request.secret_of.has_value()},
              {"notice", form.notice},
              {"so_far", form.so_far},
              {"working", Json::array()},
              {"facts", Json::array()},
              {"take_back", question.may_take_back},
              {"cancel", question.kind == Question::Kind::blocked ||
                             (begun && open->seat == seat.name && open->answers.empty())}};
    json.update(controls_json(form.controls, known.measure));
    for (const WorkingLine& sum : form.page.working)
        json["working"].push_back({{"label", sum.label}, {"value", sum.value}, {"total", sum.total}});
    for (const Presumed& fact : form.facts) {
        json["facts"].push_back(controls_json(fact.controls, known.measure));
        json["facts"].back().update({{"key", fact.key}, {"label", fact.label}, {"now", fact.values}});
    }
    if (form.odds) json["odds"] = odds_json(*form.odds);
    const Test* test = request.form == Request::Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
    if (test != nullptr && !begun && question.order.unit && !question.order.target)
        json["test"] = {{"unit", known[*question.order.unit].number.value}, {"needs", test->level}};
    return json;
}

}  // namespace adjutant::phone
