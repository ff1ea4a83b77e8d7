#include "core/play/game/step_recorder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/play/game/authority.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

ThrowRecord throw_record(const Request& request, Outcome outcome, std::span<const int> faces, bool by_app) {
    constexpr std::array<const char*, std::variant_size_v<Throw>> kinds{"test", "hits",  "contest", "bands",
                                                                        "draw", "pairs", "pairs",   "test"};
    const Throw& dice = request.dice;
    const bool tally = request.form == Request::Form::tally;
    ThrowRecord record{tally ? (request.both_score ? "pairs" : "hits") : kinds[dice.index()],
                       request.what,
                       request.side,
                       fmt::format("{}", fmt::join(faces, " ")),
                       by_app,
                       request.secret_of.has_value()};
    if (std::holds_alternative<Bands>(dice) || std::holds_alternative<Pile>(dice)) return record;
    const auto* test = std::get_if<Test>(&dice);
    const auto* sum = std::get_if<Sum>(&dice);
    const auto* pool = std::get_if<Pool>(&dice);
    if (sum != nullptr && sum->enemy) record.kind = "pairs";
    if (test != nullptr && test->counts) record.kind = "hits";
    if (pool != nullptr && pool->counts == Pool::Counts::saves) record.kind = "saves";
    const auto score = [&](Outcome each) {
        if (sum != nullptr && sum->enemy) return std::clamp(score_of(*sum, each), -1, 1);
        if (sum != nullptr) return request.choices[line_of(*sum, each)].word == "pass" ? 1 : 0;
        if (notes_faces(request)) return each.first;
        return test && !test->wanted ? 1 - each.first : each.first - each.second;
    };
    std::vector<Branch> branches = request.branches;
    if (!tally) list_branches(dice, branches);
    record.score = score(outcome);
    for (const Branch& branch : branches) record.expected += branch.chance * score(branch.outcome);
    for (const Branch& branch : branches) {
        const double off = score(branch.outcome) - record.expected;
        record.variance += branch.chance * off * off;
    }
    return record;
}

/// A unit's throw that names neither it nor its side would be nobody's in the log.
std::string with_owner(const Request& request, const Battle& battle) {
    const std::string& side = battle[request.side].name;
    const auto names = [&](const std::string& word) {
        const std::size_t at = request.what.find(word);
        return at != std::string::npos && request.what[at + word.size()] != '%';
    };
    const bool plain = !request.unit || names(side) || names(std::to_string(request.unit->value));
    return plain ? request.what : side + ", " + request.what;
}

/// Each factor, where it came from, and the products.
void add_contest(std::vector<WorkingLine>& lines, const Request& request, const Contest& contest,
                 std::span<const int> faces, const Battle& battle) {
    for (const Side party : both_sides) {
        const bool first = party == Side::first;
        const std::string& side = battle[first ? request.side : enemy_of(request.side)].name;
        const int factor = first ? contest.first : contest.second;
        lines.push_back({side + ": stands", std::to_string(contest.stands[party])});
        lines.push_back({contest.rest, fmt::format("{:+}", factor - contest.stands[party])});
        lines.push_back({side + ": factor", fmt::format("×{}", factor), true});
        if (const int face = faces.empty() ? 0 : faces[first ? 0 : 1]; face > 0)
            lines.push_back({side + ": product", fmt::format("{} × {} = {}", face, factor, face * factor), true});
    }
}

}  // namespace

void StepRecorder::begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved) {
    const Battle& battle = attempt_.battle;
    close_page(false);
    page_ = {topic, capitalized(render(heading, battle)), gives_away(heading, battle)};
    forecast_.reset();
    for (const UnitId id : involved) {
        if (!battle[id].hidden) page_.involved.push_back(battle[id].number);
        attempt_.units.push_back(id);
    }
}

void StepRecorder::close_page(bool last) {
    std::vector<WorkingLine>& kept = attempt_.record.working;
    // Sums that were only a guide to a decision are left out.
    const bool final = (last || !throws_.empty()) && (!forecast_ || forecast_->under_way);
    if (final && !kept.empty() && !page_.heading.empty() && !page_.working.empty())
        kept.push_back({page_.heading, "", true, page_.secret_of});
    if (final) throws_.insert(throws_.begin(), page_.working.begin(), page_.working.end());
    for (WorkingLine& line : throws_) {
        if (!line.secret_of) line.secret_of = page_.secret_of;
        kept.push_back(std::move(line));
    }
    throws_.clear();
}

void StepRecorder::work(const Phrase& label, const Phrase& value, bool total) {
    if (const auto keeper = gives_away(label, attempt_.battle)) page_.secret_of = keeper;
    page_.working.push_back({capitalized(render(label, attempt_.battle)), render(value, attempt_.battle), total});
}

void StepRecorder::forecast(Forecast forecast) {
    forecast_ = std::move(forecast);
    forecast_from_ = attempt_.settled.size();
}

void StepRecorder::to_throw(const Request& tally) {
    throws_.push_back({capitalized(tally.what), tally.detail, false, tally.secret_of});
}

void StepRecorder::overruled(const Request& request, const std::string& value) {
    attempt_.record.story.push_back({fmt::format("Overruled: {} ({})", request.what, value), request.secret_of});
    last_said_.clear();
}

void StepRecorder::add_line(const Phrase& line, std::optional<Side> secret_of) {
    // The enemy has not read a secret line, so it introduces nobody.
    std::vector<UnitId> in_secret = secret_of ? introduced_ : std::vector<UnitId>();
    attempt_.record.story.push_back(
        {capitalized(render(line, attempt_.battle, secret_of ? in_secret : introduced_)), secret_of});
    last_said_ = render(line, attempt_.battle);
}

void StepRecorder::tell(const Phrase& line, std::optional<Side> secret_of) {
    add_line(line, secret_of ? secret_of : gives_away(line, attempt_.battle));
}

void StepRecorder::move(std::optional<UnitId> unit, const Phrase& how) {
    if (unit && attempt_.battle[*unit].hidden) return;
    attempt_.record.moves.push_back(
        {unit ? attempt_.battle[*unit].number : UnitNumber(), render(how, attempt_.battle)});
}

void StepRecorder::record(const Happening& happening) {
    const Unit* unit = happening.unit ? &attempt_.battle[*happening.unit] : nullptr;
    attempt_.record.events.push_back({happening.kind, happening.side, happening.brigade,
                                      unit ? std::optional(unit->number) : std::nullopt, happening.change,
                                      happening.cause, happening.by_last_throw ? needed_ : "",
                                      happening.by_last_throw ? thrown_ : "", unit != nullptr && unit->hidden});
}

void StepRecorder::thrown(const Request& request, const Phrase& what, Outcome outcome, const Answer* answer) {
    const Throw& dice = request.dice;
    const bool tally = request.form == Request::Form::tally;
    const std::span<const int> faces =
        answer != nullptr && !std::holds_alternative<Pile>(dice) ? faces_of(request, *answer) : std::span<const int>();
    const bool has_faces = !faces.empty();
    if (answer != nullptr) attempt_.record.throws.push_back(throw_record(request, outcome, faces, is_apps(*answer)));

    if (const auto* test = tally ? nullptr : std::get_if<Test>(&dice)) {
        needed_ = std::to_string(test->level);
        thrown_ = has_faces ? std::to_string(faces[0]) : "";
    } else if (const auto* contest = std::get_if<Contest>(&dice)) {
        add_contest(throws_, request, *contest, faces, attempt_.battle);
        // From the loser's side, since it is his loss that the review explains.
        const std::array factors{contest->first, contest->second};
        const auto loser = static_cast<std::size_t>(outcome.first);
        needed_ = has_faces ? fmt::format("to beat {}", faces[1 - loser] * factors[1 - loser])
                            : fmt::format("×{} against ×{}", factors[loser], factors[1 - loser]);
        thrown_ =
            has_faces ? fmt::format("{} × {} = {}", faces[loser], factors[loser], faces[loser] * factors[loser]) : "";
    } else if (const auto* sum = std::get_if<Sum>(&dice)) {
        needed_.clear();
        thrown_ = outcome.first < 0 ? "" : std::to_string(score_of(*sum, outcome));
    } else if (answer == nullptr) {
        return;
    } else if (!std::holds_alternative<Pile>(dice)) {
        needed_.clear();
        thrown_.clear();
    }

    std::vector<StoryLine>& story = attempt_.record.story;
    const std::string said = capitalized(with_owner(request, attempt_.battle));
    if (story.empty() || last_said_ != request.what || story.back().secret_of != request.secret_of) {
        add_line(what, request.secret_of);
        if (said != capitalized(request.what)) story.back().text = said;
    }
    last_said_.clear();
    const std::string result =
        result_in_words(request, outcome, faces, attempt_.battle) +
        (answer != nullptr && answer->source == Source::insisted ? ", as it was on the table" : "");
    story.back().text += ": " + result;
    throws_.push_back({tally ? "Result" : said, result, false, request.secret_of});
}

}  // namespace adjutant
