#include "core/engine/step.h"

#include <algorithm>

#include "core/model/limits.h"

namespace adjutant {
namespace {

Ask fact(Ask::Kind kind, Known known) {
    return {.kind = kind,
            .nature = known.from_map ? Ask::Nature::assumed : Ask::Nature::fact,
            .presumed = known.from_map ? '\0' : known.presumed};
}

std::vector<UnitId> units_in(const Reply& reply) {
    return {reply.values.begin(), reply.values.end()};
}

std::vector<Option> yes_or_no() {
    return {{1, "Yes", 'Y'}, {0, "No", 'N'}};
}

}  // namespace

int Step::choose(const Why& why, std::vector<Option> options, std::optional<int> otherwise) const {
    const int first = options[0].value;
    if (options.size() == 1) return first;
    return players_.ask(why, {.options = std::move(options), .advised = {otherwise.value_or(first)}}).values[0];
}

bool Step::agree(const Why& why, std::optional<bool> usual, char presumed, std::any at_stake) const {
    const Ask question{.options = yes_or_no(),
                       .advised = {usual.value_or(false) ? 1 : 0},
                       .usual = usual,
                       .presumed = presumed,
                       .at_stake = std::move(at_stake)};
    return players_.ask(why, question).values[0] == 1;
}

UnitId Step::pick(const Why& why, std::vector<UnitId> units) const {
    const UnitId first = units[0];
    if (units.size() == 1) return first;
    return UnitId(
        players_.ask(why, {.kind = Ask::Kind::unit, .units = std::move(units), .advised = {first.value}}).values[0]);
}

std::optional<UnitId> Step::pick_or_decline(const Why& why, std::vector<UnitId> units, std::any at_stake) const {
    if (units.empty()) return std::nullopt;
    const Reply reply = players_.ask(
        why,
        {.kind = Ask::Kind::unit, .units = std::move(units), .may_decline = true, .at_stake = std::move(at_stake)});
    return reply.values.empty() ? std::nullopt : std::optional(UnitId(reply.values[0]));
}

std::vector<UnitId> Step::enlist(const Why& why, std::vector<UnitId> among, std::span<const UnitId> advised) const {
    if (among.empty() && !narrator_) return among;
    Ask question{.kind = Ask::Kind::units, .units = std::move(among), .may_decline = true};
    // With nobody free to join there is nothing to ask, though the table may know better.
    if (question.units.empty()) question.presumed = 'J';
    for (const UnitId id : advised) question.advised.push_back(id.value);
    return units_in(players_.ask(why, question));
}

int Step::count(const Why& why, int likely, int most, Known known) const {
    if (!narrator_) return likely;
    Ask question = fact(Ask::Kind::number, known);
    question.most = std::max(most, likely);
    question.advised = {likely};
    return players_.ask(why, question).values[0];
}

int Step::observe(const Why& why, std::span<const Option> options, int likely, Known known) const {
    if (!narrator_ || options.size() == 1) return likely;
    Ask question = fact(Ask::Kind::choice, known);
    question.options.assign(options.begin(), options.end());
    question.advised = {likely};
    return players_.ask(why, question).values[0];
}

bool Step::observe(const Why& why, bool likely, Known known) const {
    return narrator_ ? observe(why, yes_or_no(), likely ? 1 : 0, known) == 1 : likely;
}

Length Step::measure(const Why& why, Length likely, Known known, std::vector<Option> bands) const {
    if (!narrator_) return likely;
    Ask question = fact(Ask::Kind::length, known);
    question.options = std::move(bands);
    question.most = inches(2 * limits::table_inches).hundredths;
    question.advised = {likely.hundredths};
    return {players_.ask(why, question).values[0]};
}

std::vector<UnitId> Step::gather(const Why& why, std::vector<UnitId> among, std::vector<UnitId> likely,
                                 Known known) const {
    if (!narrator_ || among.empty()) return likely;
    Ask question = fact(Ask::Kind::units, known);
    question.units = std::move(among);
    for (const UnitId id : likely) question.advised.push_back(id.value);
    return units_in(players_.ask(why, question));
}

std::optional<std::vector<UnitId>> Step::joined(const Why& why, std::vector<UnitId> among, const char* in_detail,
                                                bool on_map) const {
    if (!narrator_) return std::nullopt;
    const Reply reply = players_.ask(why, {.kind = Ask::Kind::units,
                                           .nature = Ask::Nature::result,
                                           .units = std::move(among),
                                           .presumed = on_map ? 'J' : '\0',
                                           .in_detail = in_detail});
    return reply.in_detail ? std::nullopt : std::optional(units_in(reply));
}

int Step::worked_out(const Why& why, int value, int most) const {
    if (!narrator_) return value;
    const Ask question{
        .kind = Ask::Kind::number, .nature = Ask::Nature::assumed, .most = std::max(most, value), .advised = {value}};
    return players_.ask(why, question).values[0];
}

}  // namespace adjutant
