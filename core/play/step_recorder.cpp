#include "core/play/step_recorder.h"

#include <fmt/format.h>

#include "core/text/wording.h"

namespace adjutant {
namespace {

ThrowRecord throw_record(const Question& question, Outcome outcome, std::span<const int> faces, bool by_app) {
    constexpr std::array<const char*, std::variant_size_v<Throw>> kinds{"test", "hits",  "contest", "bands",
                                                                        "draw", "pairs", "pairs"};
    const Throw& dice = *question.dice;
    ThrowRecord record{
        kinds[dice.index()],           question.what, question.side, fmt::format("{}", fmt::join(faces, " ")), by_app,
        question.secret_of.has_value()};
    if (std::holds_alternative<Bands>(dice) || std::holds_alternative<Pile>(dice)) return record;
    const auto* test = std::get_if<Test>(&dice);
    const auto score = [&](Outcome each) { return test && !test->wanted ? 1 - each.first : each.first - each.second; };
    std::vector<Branch> branches;
    list_branches(dice, branches);
    record.score = score(outcome);
    for (const Branch& branch : branches) record.expected += branch.chance * score(branch.outcome);
    for (const Branch& branch : branches) {
        const double off = score(branch.outcome) - record.expected;
        record.variance += branch.chance * off * off;
    }
    return record;
}

/// A unit's throw that names neither it nor its side would be nobody's in the log.
std::string with_owner(const Question& question, const Battle& battle) {
    const std::string& side = battle[question.side].name;
    const auto names = [&](const std::string& word) {
        const std::size_t at = question.what.find(word);
        return at != std::string::npos && question.what[at + word.size()] != '%';
    };
    const bool plain = !question.unit || names(side) || names(std::to_string(battle[*question.unit].number.value));
    return plain ? question.what : side + ", " + question.what;
}

}  // namespace

void StepRecorder::begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved) {
    const Battle& battle = attempt_.battle;
    attempt_.page = {topic, render(heading, battle), gives_away(heading, battle), {involved.begin(), involved.end()}};
}

void StepRecorder::work(const Phrase& label, const Phrase& value, bool total) {
    if (const auto keeper = gives_away(label, attempt_.battle)) attempt_.page.secret_of = keeper;
    attempt_.page.working.push_back(
        {capitalized(render(label, attempt_.battle)), render(value, attempt_.battle), total});
}

void StepRecorder::forecast(Forecast forecast) {
    attempt_.page.forecast = std::move(forecast);
    attempt_.page.since_forecast.clear();
}

void StepRecorder::tell(const Phrase& line, std::optional<Side> secret_of) {
    attempt_.record.story.push_back(
        {capitalized(render(line, attempt_.battle)), secret_of ? secret_of : gives_away(line, attempt_.battle)});
}

void StepRecorder::move(UnitId unit, const Phrase& how) {
    if (!attempt_.battle[unit].hidden)
        attempt_.record.moves.push_back({attempt_.battle[unit].number, render(how, attempt_.battle)});
}

void StepRecorder::record(const Happening& happening) {
    const Unit* unit = happening.unit ? &attempt_.battle[*happening.unit] : nullptr;
    attempt_.record.events.push_back({happening.kind, happening.side, happening.brigade,
                                      unit ? std::optional(unit->number) : std::nullopt, happening.change,
                                      happening.cause, happening.by_last_throw ? needed_ : "",
                                      happening.by_last_throw ? thrown_ : "", unit != nullptr && unit->hidden});
}

void StepRecorder::thrown(const Question& question, Outcome outcome, const Answer* answer) {
    const Throw& dice = *question.dice;
    attempt_.page.since_forecast.push_back(outcome);
    const bool has_faces =
        answer != nullptr && answer->source != sources::outcome && !std::holds_alternative<Pile>(dice);
    const std::span<const int> faces = has_faces ? std::span<const int>(answer->values) : std::span<const int>();
    if (answer != nullptr)
        attempt_.record.throws.push_back(throw_record(
            question, outcome, faces, answer->source == sources::app || answer->source == sources::computer));

    if (const auto* test = std::get_if<Test>(&dice)) {
        needed_ = std::to_string(test->level);
        thrown_ = has_faces ? std::to_string(faces[0]) : "";
    } else if (const auto* contest = std::get_if<Contest>(&dice)) {
        // From the loser's side, since it is his loss that the review explains.
        const std::array factors{contest->first, contest->second};
        const auto loser = static_cast<std::size_t>(outcome.first);
        needed_ = has_faces ? fmt::format("to beat {}", faces[1 - loser] * factors[1 - loser])
                            : fmt::format("×{} against ×{}", factors[loser], factors[1 - loser]);
        thrown_ =
            has_faces ? fmt::format("{} × {} = {}", faces[loser], factors[loser], faces[loser] * factors[loser]) : "";
    } else if (answer == nullptr) {
        return;
    } else if (!std::holds_alternative<Pile>(dice)) {
        needed_.clear();
        thrown_.clear();
    }

    std::vector<StoryLine>& story = attempt_.record.story;
    const StoryLine said{capitalized(with_owner(question, attempt_.battle)), question.secret_of};
    if (story.empty() || story.back() != said) story.push_back(said);
    story.back().text += ": " + result_in_words(question, outcome, faces, attempt_.battle);
}

}  // namespace adjutant
