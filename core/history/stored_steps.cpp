// The steps that an amendment retells, as stored JSON.
#include "core/history/changes.h"
#include "core/history/json_values.h"

namespace adjutant {

template <>
struct stored::Codec<Change>
    : AsList<Change, &Change::part, &Change::index, &Change::field, &Change::before, &Change::after> {};
template <>
struct stored::Codec<StoryLine> : AsList<StoryLine, &StoryLine::text, &StoryLine::secret_of> {};
template <>
struct stored::Codec<WorkingLine>
    : AsList<WorkingLine, &WorkingLine::label, &WorkingLine::value, &WorkingLine::total, &WorkingLine::secret_of> {};
template <>
struct stored::Codec<ThrowRecord> : AsList<ThrowRecord, &ThrowRecord::kind, &ThrowRecord::what, &ThrowRecord::side,
                                           &ThrowRecord::faces, &ThrowRecord::by_app, &ThrowRecord::secret,
                                           &ThrowRecord::score, &ThrowRecord::expected, &ThrowRecord::variance> {};
template <>
struct stored::Codec<Event> : AsList<Event, &Event::kind, &Event::side, &Event::brigade, &Event::unit, &Event::change,
                                     &Event::cause, &Event::needed, &Event::thrown, &Event::secret> {};
template <>
struct stored::Codec<TableMove> : AsList<TableMove, &TableMove::unit, &TableMove::text> {};
template <>
struct stored::Codec<Answer>
    : AsList<Answer, &Answer::key, &Answer::source, &Answer::values, &Answer::text, &Answer::seat> {};
template <>
struct stored::Codec<StepRecord> {
    using Whole =
        AsList<StepRecord, &StepRecord::bound, &StepRecord::phase, &StepRecord::active, &StepRecord::order,
               &StepRecord::id, &StepRecord::seat, &StepRecord::line, &StepRecord::working, &StepRecord::answers,
               &StepRecord::story, &StepRecord::throws, &StepRecord::events, &StepRecord::moves, &StepRecord::changes>;

    static Json write(const StepRecord& step) {
        return step.stands_as_it_was() ? stored::write(step.id) : Whole::write(step);
    }
    static StepRecord read(const Json& json) {
        return json.is_array() ? Whole::read(json) : StepRecord{.id = stored::read<StepId>(json)};
    }
};

std::string steps_text(const std::vector<StepRecord>& steps) {
    return stored::text_of(stored::write(steps));
}

std::vector<StepRecord> read_steps(std::string_view text) try {
    return stored::read<std::vector<StepRecord>>(stored::parsed(text));
} catch (const stored::Json::exception&) {
    throw InputError("an amendment cannot be read");
}

}  // namespace adjutant
