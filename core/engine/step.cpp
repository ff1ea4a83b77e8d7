#include "core/engine/step.h"

#include <algorithm>

#include "core/model/limits.h"

namespace adjutant {
namespace {

Ask::Nature fact_nature(bool from_map) {
    return from_map ? Ask::Nature::assumed : Ask::Nature::fact;
}

std::vector<Option> yes_or_no() {
    return {{1, "Yes", 'Y'}, {0, "No", 'N'}};
}

}  // namespace

int Step::choose(const Why& why, std::vector<Option> options, int advised, const char* reason) const {
    if (options.size() == 1) return options[0].value;
    return players_.ask(why, {.options = std::move(options), .advised = {advised}, .reason = reason}).values[0];
}

bool Step::agree(const Why& why, bool advised, const char* reason) const {
    return choose(why, yes_or_no(), advised ? 1 : 0, reason) == 1;
}

UnitId Step::pick(const Why& why, std::vector<UnitId> units, UnitId advised, const char* reason) const {
    if (units.size() == 1) return units[0];
    const Ask question{
        .kind = Ask::Kind::unit, .units = std::move(units), .advised = {advised.value}, .reason = reason};
    return UnitId(players_.ask(why, question).values[0]);
}

std::optional<UnitId> Step::pick_or_decline(const Why& why, std::vector<UnitId> units, std::optional<UnitId> advised,
                                            const char* reason) const {
    if (units.empty()) return std::nullopt;
    Ask question{.kind = Ask::Kind::unit, .units = std::move(units), .may_decline = true, .reason = reason};
    if (advised) question.advised = {advised->value};
    const Reply reply = players_.ask(why, question);
    return reply.values.empty() ? std::nullopt : std::optional(UnitId(reply.values[0]));
}

int Step::observe(const Why& why, std::span<const Option> options, int likely, bool from_map) const {
    if (!narrator_ || options.size() == 1) return likely;
    const Ask question{
        .nature = fact_nature(from_map), .options = {options.begin(), options.end()}, .advised = {likely}};
    return players_.ask(why, question).values[0];
}

bool Step::observe(const Why& why, bool likely, bool from_map) const {
    return narrator_ ? observe(why, yes_or_no(), likely ? 1 : 0, from_map) == 1 : likely;
}

Length Step::measure(const Why& why, Length likely, bool from_map) const {
    if (!narrator_) return likely;
    const Ask question{.kind = Ask::Kind::length,
                       .nature = fact_nature(from_map),
                       .most = inches(2 * limits::table_inches).hundredths,
                       .advised = {likely.hundredths}};
    return {players_.ask(why, question).values[0]};
}

std::vector<UnitId> Step::gather(const Why& why, std::vector<UnitId> among, std::vector<UnitId> likely,
                                 bool from_map) const {
    if (!narrator_ || among.empty()) return likely;
    Ask question{.kind = Ask::Kind::units, .nature = fact_nature(from_map), .units = std::move(among)};
    for (const UnitId id : likely) question.advised.push_back(id.value);
    std::vector<UnitId> gathered;
    for (const int id : players_.ask(why, question).values) gathered.emplace_back(id);
    return gathered;
}

int Step::worked_out(const Why& why, int value, int most) const {
    if (!narrator_) return value;
    const Ask question{
        .kind = Ask::Kind::number, .nature = Ask::Nature::assumed, .most = std::max(most, value), .advised = {value}};
    return players_.ask(why, question).values[0];
}

}  // namespace adjutant
