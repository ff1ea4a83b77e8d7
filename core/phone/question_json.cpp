// A question as the page is sent it.
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/engine/rule_set.h"
#include "core/phone/state.h"
#include "core/play/questions/throw_form.h"
#include "core/text/unicode.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant::phone {
namespace {

using Form = Request::Form;

Json option(std::string_view label, Source source, std::vector<int> values) {
    return {{"label", capitalized(label)}, {"source", key_of(source_keys, source)}, {"values", std::move(values)}};
}

Json number_field(const std::string& label, int least, int most, int step, int start) {
    return {{"label", label}, {"least", least}, {"most", most}, {"step", step}, {"start", start}};
}

void add_throw(Json& json, const Request& request, const Battle& known) {
    constexpr int most_buttons = 9;
    const ThrowForm form = throw_form(request, known);
    json["title"] = capitalized(form.title);
    json["detail"] = form.detail;
    for (const Choice& result : form.results)
        json["options"].push_back(option(result.label, Source::outcome, {result.value, 0}));
    const bool totals = *form.noun == 0;
    if (!totals && form.counts.size() == 1 && form.results.empty() && form.counts[0] <= most_buttons) {
        json["caption"] = fmt::format("How many {}s?", form.noun);
        for (int hits = 0; hits <= form.counts[0]; ++hits)
            json["options"].push_back(option(std::to_string(hits), Source::outcome, {hits, 0}));
    } else if (!totals && form.results.empty()) {
        for (Side side = request.side; const int most : form.counts) {
            json["numbers"].push_back(
                number_field(form.counts.size() > 1 ? known[side].name : form.entry_label, 0, most, 1, 0));
            side = enemy_of(side);
        }
    }
    if (form.faces) json["dice"] = {{"count", form.faces->dice}, {"sides", form.faces->sides}};
    const bool card = request.form == Form::dice && !form.faces;
    json["lesser"].push_back(option(card ? "Draw for me" : "Throw for me", Source::app, {}));
}

void add_ask(Json& json, const Request& request) {
    json["title"] = capitalized(request.what);
    json["detail"] = request.detail;
    for (const Choice& choice : request.choices)
        json["options"].push_back(option(choice.label, Source::player, {choice.value}));
    const int likely = request.likely && !request.likely->empty() ? request.likely->front() : request.least;
    if (request.form == Form::number)
        json["numbers"].push_back(number_field("", request.least, request.most, request.multiple, likely));
    if (request.form == Form::number && request.detail.empty())
        json["detail"] = fmt::format("From {} to {}.", request.least, with_commas(request.most));
    if (request.form == Form::length) {
        json["numbers"].push_back(number_field("Inches", 0, request.most, inches(1).hundredths, likely));
        json["numbers"][0]["scale"] = inches(1).hundredths;
    }
    if (request.form != Form::unit && request.form != Form::units) return;
    json["several"] = request.form == Form::units;
    for (const UnitNumber unit : request.units) json["units"].push_back(unit.value);
    if (request.may_decline || request.form == Form::units)
        json["options"].push_back(option("Nobody", Source::player, {}));
}

/// What has been presumed since the last throw, and could still be put right.
Json facts_json(const Question& question) {
    Json facts = Json::array();
    for (const Settled& settled : std::views::reverse(question.settled)) {
        const Request& fact = settled.request;
        if (fact.is_throw() && settled.outcome && settled.answer) break;
        if (fact.presumed == 0 || fact.choices.empty() || (fact.secret_of && fact.about != question.request.about))
            continue;
        Json options = Json::array();
        for (const Choice& choice : fact.choices)
            options.push_back(option(choice.label, Source::player, {choice.value}));
        facts.insert(facts.begin(), Json{{"key", fact.key},
                                         {"label", capitalized(fact.what)},
                                         {"now", settled.values()[0]},
                                         {"options", std::move(options)}});
    }
    return facts;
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
    return fmt::format("{}.{}.{}.{:d}", now.bound, static_cast<int>(now.active), now.phase.value, now.second_turn);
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
    const auto is_his = [&](const Answer& answer) {
        return answer.seat == seat.name && answer.source != Source::computer;
    };
    Json json{{"step", step_name(question, known, rules)},
              {"key", request.key},
              {"heading",
               question.page.heading.empty() ? order_in_words(question.order, known, rules) : question.page.heading},
              {"title", ""},
              {"detail", request.detail},
              {"secret", request.secret_of.has_value()},
              {"notice", question.notice},
              {"so_far", question.so_far},
              {"facts", facts_json(question)},
              {"take_back", begun && std::ranges::any_of(open->answers, is_his)},
              {"cancel", begun && open->seat == seat.name && open->answers.empty()}};
    for (const char* list : {"working", "options", "lesser", "numbers", "units"}) json[list] = Json::array();
    if (question.kind == Question::Kind::ready) json["options"].push_back(option("Carry on", Source::player, {}));
    if (question.kind == Question::Kind::blocked) json["cancel"] = true;
    if (question.kind != Question::Kind::request) return json;

    for (const WorkingLine& sum : question.page.working) {
        if (seat.viewer.may_see(sum.secret_of))
            json["working"].push_back({{"label", sum.label}, {"value", sum.value}, {"total", sum.total}});
    }
    request.is_throw() ? add_throw(json, request, known) : add_ask(json, request);
    if (request.has_detail()) json["lesser"].push_back(option("Throw by throw", Source::detail, {}));
    if (const std::optional<OddsView> odds = question.odds()) json["odds"] = odds_json(*odds);
    const Test* test = request.form == Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
    if (test != nullptr && !begun && question.order.unit && !question.order.target)
        json["test"] = {{"unit", known[*question.order.unit].number.value}, {"needs", test->level}};
    return json;
}

}  // namespace adjutant::phone
