// Writes a finished step as a line.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/plan_numbers.h"
#include "core/play/lines/line.h"
#include "core/play/lines/order_words.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string place_words(Pose pose, Measure measure) {
    return fmt::format("to {},{} facing {}", number_in(pose.at.x, measure), number_in(pose.at.y, measure),
                       pose.facing.degrees());
}

bool went_into_detail(const Settled& settled) {
    if (!settled.request.has_detail()) return false;
    return settled.answer ? goes_into_detail(settled.request, *settled.answer) : !settled.request.units.empty();
}

/// Whether a line that left it out would come to the same.
bool goes_without_saying(const Settled& settled) {
    const Request& request = settled.request;
    if (request.is_throw() || request.nature == Ask::Nature::ruling) return false;
    if (!settled.answer) return true;
    return request.likely && std::ranges::equal(settled.values(), *request.likely);
}

std::string clause_word(const Settled& settled, const Attempt& step, const Order& order) {
    const Request& request = settled.request;
    if (!request.about || request.word == "hits") return request.word;
    const auto is_it = [&](std::optional<UnitId> id) { return id && step.battle[*id].number == request.about; };
    const bool only_subject = std::ranges::none_of(step.settled, [&](const Settled& other) {
        return other.request.word == request.word && other.request.about != request.about;
    });
    return only_subject && (is_it(order.unit) || is_it(order.target))
               ? request.word
               : fmt::format("{} {}", request.word, request.about->value);
}

std::vector<StoryLine> clauses_of(const StepForm& form) {
    std::vector<StoryLine> clauses;
    const Field* last = nullptr;
    for (const Field& field : form.fields) {
        if (!field.in_line) continue;
        const bool pairs_up = field.word == "hits" && last != nullptr && last->word == "hits" &&
                              last->secret_of == field.secret_of && !field.bare &&
                              (clauses.back().text + field.value).find_first_of("-,") == std::string::npos;
        if (pairs_up) {
            clauses.back().text += '-' + field.value;
        } else {
            clauses.push_back({field.bare ? field.value : field.word + ' ' + field.value, field.secret_of});
        }
        last = &field;
    }
    if (form.insists) clauses.push_back({"anyway"});
    return clauses;
}

}  // namespace

std::string write_order(const Order& order, const Position& position, std::span<const UnitNumber> supports) {
    const Battle& battle = position.battle;
    const RuleSet& rules = *position.rules;
    const ActionSpec& spec = rules.declaration().actions[order.action];
    if (order.action == actions::setting) return write_setting(order, battle);
    const auto party = [&](std::optional<UnitId> lead) {
        if (!lead) return std::string();
        std::string numbers = std::to_string(battle[*lead].number.value);
        for (const UnitNumber number : supports) {
            if (battle[*find_unit(battle, number)].side == battle[*lead].side)
                numbers += fmt::format(",{}", number.value);
        }
        return numbers;
    };
    std::vector<std::string> parts{party(order.unit), verb_of(spec), party(order.target)};
    if (action_called(parts[1], battle, rules) != order.action) parts[1] = verb_of({.key = spec.key});
    if (order.ahead) {
        parts.push_back(number_in(*order.ahead, battle.measure));
        if (order.turn != 0)
            parts.push_back(fmt::format("{} {}", order.turn < 0 ? "left" : "right", std::abs(order.turn)));
    } else if (order.to) {
        parts.push_back(place_words(*order.to, battle.measure));
    }
    for (const Placement& other : order.others) {
        parts[0] += fmt::format(",{}", battle[other.unit].number.value);
        parts.push_back(place_words(other.to, battle.measure));
    }
    const bool passes_on = order.action != actions::next || (!battle.second_turn && rules.both_act(battle)) ||
                           !menu_of(battle, rules).passes_on.empty();
    if (order.action == actions::overrule || (passes_on && order.value != usual_value(order.action, battle, rules))) {
        if (spec.line.value >= Names::side && spec.line.value <= Names::brigade) parts.emplace_back("for");
        parts.push_back(word_for(order.value, value_choices(order.action, battle, rules.declaration())));
    }
    return joined(parts, " ");
}

StepForm form_of(const Order& order, const Attempt& finished, const Position& before) {
    const std::string verb = verb_of(before.rules->declaration().actions[order.action]);
    StepForm form{.insists = order.forced};
    std::vector<UnitNumber> supports;
    std::vector<std::optional<std::size_t>> fields(finished.settled.size());
    bool all_bare = true;
    for (std::size_t i = 0; i < finished.settled.size(); ++i) {
        const Settled& settled = finished.settled[i];
        const Request& request = settled.request;
        form.insists = form.insists || (settled.answer && settled.answer->source == Source::insisted);
        if (went_into_detail(settled) && !(request.is_throw() && settled.says_all)) continue;
        if (request.word == "with" && !settled.catching_up && !settled.values().empty()) {
            for (const int number : settled.values()) {
                const auto id = find_unit(before.battle, UnitNumber(number));
                if (id != order.unit && id != order.target) supports.emplace_back(number);
            }
            continue;
        }
        Field field{capitalized(request.what), clause_word(settled, finished, order),
                    write_value(settled, finished.battle.measure), value_words(request), request.secret_of};
        if (field.value.empty() || (request.word == "with" && request.has_detail())) continue;
        field.within = settled.within ? fields[*settled.within] : std::nullopt;
        field.in_line = !field.within && !goes_without_saying(settled);
        field.bare = all_bare && field.in_line && !settled.catching_up && request.presumed == 0 &&
                     (request.word == verb || request.nature == Ask::Nature::ruling || request.word == "formation");
        all_bare = all_bare && (field.bare || !field.in_line);
        fields[i] = form.fields.size();
        form.fields.push_back(std::move(field));
    }
    // Clauses of one word are taken in turn, so none may be left out before one that is said. A unit says whose it is.
    for (std::size_t i = 0; i < finished.settled.size(); ++i) {
        if (!fields[i] || finished.settled[i].request.form == Request::Form::unit) continue;
        Field& field = form.fields[*fields[i]];
        const auto later = std::span(form.fields).subspan(*fields[i] + 1);
        field.in_line = field.in_line || (!field.within && std::ranges::any_of(later, [&](const Field& other) {
                            return other.in_line && other.word == field.word;
                        }));
    }
    form.order = write_order(order, before, supports);
    return form;
}

std::string line_of(const StepForm& edited, const StepForm& original) {
    StepForm form = edited;
    for (std::size_t i = 0; i < form.fields.size(); ++i) {
        Field& field = form.fields[i];
        if (field.value == original.fields[i].value) continue;
        field.in_line = !field.value.empty();
        // A die that is changed decides the result afresh, unless that is changed too.
        if (field.within && form.fields[*field.within].value == original.fields[*field.within].value)
            form.fields[*field.within].in_line = false;
    }
    std::string line = form.order;
    for (const StoryLine& clause : clauses_of(form)) line += ' ' + clause.text;
    return line;
}

std::vector<StoryLine> write_line(const Order& order, const Attempt& finished, const Position& before) {
    const StepForm form = form_of(order, finished, before);
    std::vector<StoryLine> parts = clauses_of(form);
    if (order.action == actions::setting && order.value == static_cast<int>(Setting::plan) && !order.numbers.empty())
        parts.push_back({fmt::format("{}", fmt::join(plan_numbers(order), ",")),
                         order.numbers[0] == 0 ? Side::first : Side::second});
    for (const auto& [id, to] : final_places(order, finished.battle)) {
        const Unit& placed = finished.battle[id];
        parts.push_back({fmt::format("place {} {}", placed.number.value, place_words(to, before.battle.measure)),
                         placed.hidden ? std::optional(placed.side) : std::nullopt});
    }
    const Unit* unit = order.unit ? &finished.battle[*order.unit] : nullptr;
    if (order.action == actions::setting && order.value == static_cast<int>(Setting::glance)) {
        for (const int id : order.numbers) {
            if (finished.battle.units.has(UnitId(id)) && finished.battle[UnitId(id)].hidden)
                unit = &finished.battle[UnitId(id)];
        }
    }
    const auto hidden =
        std::ranges::find_if(order.others, [&](const Placement& other) { return finished.battle[other.unit].hidden; });
    if (hidden != order.others.end()) unit = &finished.battle[hidden->unit];
    parts.insert(parts.begin(),
                 {form.order, unit != nullptr && unit->hidden ? std::optional(unit->side) : std::nullopt});
    return parts;
}

}  // namespace adjutant
