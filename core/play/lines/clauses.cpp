#include "core/play/lines/clauses.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool takes_faces(const Request& request) {
    return request.form == Request::Form::dice && (is_counted(request) || std::holds_alternative<Sum>(request.dice));
}

}  // namespace

Clauses::Clauses(std::vector<LineWord> words, std::vector<UnitNumber> supports, bool insists, std::string verb)
    : words_(std::move(words)),
      uses_(words_.size()),
      supports_(std::move(supports)),
      verb_(std::move(verb)),
      names_supports_(!supports_.empty()),
      insists_(insists) {}

bool Clauses::says(std::string_view word) const {
    return std::ranges::any_of(words_, [&](const LineWord& each) { return !each.quoted && each.text == word; });
}

std::optional<bool> Clauses::attacker_won() const {
    const auto word = std::ranges::find(words_, "winner", &LineWord::text);
    if (words_.end() - word < 2 || (word[1].text != "attacker" && word[1].text != "defender")) return std::nullopt;
    return word[1].text == "attacker";
}

std::string Clauses::first_unused() const {
    const auto unused = std::ranges::find(uses_, false, &Use::done);
    return unused == uses_.end() ? "" : words_[static_cast<std::size_t>(unused - uses_.begin())].text;
}

std::optional<Answer> Clauses::take(const Request& request, const Battle& battle, bool may_be_bare) {
    asked_.push_back(request);
    const auto take_bare = [&] {
        const bool can = may_be_bare && request.presumed == 0 && request.nature != Ask::Nature::assumed;
        return can ? take_value(request, battle, 0, bare, false) : std::nullopt;
    };
    // Throws of one kind are given in the order that they are made, unless the line says whose they are.
    const bool adds_up = request.form == Request::Form::dice && std::holds_alternative<Sum>(request.dice);
    const bool is_pool = request.form == Request::Form::dice && request.word == "hits" && takes_faces(request);
    std::optional<Answer> answer = request.word == verb_ ? take_bare() : std::nullopt;
    if (!answer && (adds_up || is_pool)) answer = take_clause(request, battle, true);
    if (!answer && (adds_up || is_pool)) answer = take_bare();
    if (!answer) answer = take_clause(request, battle, false);
    if (answer) return answer;
    if (request.word == "with") return may_be_bare ? take_supports(request, battle) : std::nullopt;
    return take_bare();
}

std::optional<Answer> Clauses::take_supports(const Request& request, const Battle& battle) {
    const auto is_of_its_side = [&](UnitNumber number) {
        const Side side = battle[*find_unit(battle, number)].side;
        return side == request.units_of.value_or(side);
    };
    // One side may name its supports, and the other throw for them.
    if (std::ranges::none_of(supports_, is_of_its_side) && request.has_detail() && says(request.in_detail))
        return Answer{.source = Source::detail};
    // A line that gives a melee's result has said who was in it.
    if (!names_supports_ && !(request.has_detail() && (says("hits") || says("winner")))) return std::nullopt;
    Answer answer;
    std::erase_if(supports_, [&](UnitNumber number) {
        if (!is_of_its_side(number)) return false;
        answer.values.push_back(number.value);
        return true;
    });
    return answer;
}

std::optional<Answer> Clauses::take_clause(const Request& request, const Battle& battle, bool only_by_subject) {
    for (std::size_t at = 0; at + 1 < words_.size(); ++at) {
        Use& use = uses_[at];
        const bool as_faces = words_[at].text != request.word;
        if (as_faces && (words_[at].text != "dice" || !takes_faces(request))) continue;
        if (words_[at].quoted || use.clause.value_or(at) != at) continue;
        std::optional<int> subject = use.subject;
        if (!use.clause && request.about && words_[at + 1].numbers.size() == 1) {
            const auto number = whole_number_in(words_[at + 1].text);
            const bool answer_follows =
                read_value(request, battle, std::span(words_).subspan(at + 2), 0, as_faces).has_value();
            if (number && answer_follows && find_unit(battle, UnitNumber(*number))) subject = number;
        }
        if (subject ? UnitNumber(*subject) != request.about : only_by_subject) continue;
        std::optional<Answer> answer = take_value(request, battle, at + (subject ? 2 : 1), at, as_faces);
        if (!answer) continue;
        use = {at, 0, subject, true};
        if (subject) uses_[at + 1] = {.clause = at, .done = true};
        return answer;
    }
    return std::nullopt;
}

std::optional<Answer> Clauses::take_value(const Request& request, const Battle& battle, std::size_t from,
                                          std::size_t clause, bool as_faces) {
    while (from < words_.size() && uses_[from].done && uses_[from].clause == clause) ++from;
    if (from == words_.size() || uses_[from].clause.value_or(clause) != clause) return std::nullopt;
    // That begins the next clause of this kind, though "cost 2" would pass for "it costs 2".
    if (clause != bare && !words_[from].quoted && words_[from].text == words_[clause].text && from > clause + 1)
        return std::nullopt;
    // And "throw 52 4" is not the result "throws".
    if (clause == bare && !words_[from].quoted && words_[from].text == request.word && from + 1 < words_.size())
        return std::nullopt;
    std::size_t end = from + 1;
    while (end < words_.size() && !uses_[end].clause) ++end;
    std::optional<ValueRead> read =
        read_value(request, battle, std::span(words_).subspan(from, end - from), uses_[from].numbers, as_faces);
    if (!read) return std::nullopt;
    uses_[from].clause = clause;
    uses_[from].numbers += read->numbers;
    uses_[from].done = uses_[from].numbers == words_[from].numbers.size();
    for (std::size_t i = 0; i < read->words; ++i) uses_[from + i] = {.clause = clause, .done = true};
    return std::move(read->answer);
}

std::optional<Clauses::Leftover> Clauses::leftover(const Attempt& attempt, const Order& order) const {
    if (!supports_.empty() && attempt.finished())
        return Leftover{
            fmt::format("In these rules {} cannot join this. Give it a line of its own.", supports_[0].value)};
    for (std::size_t at = 0; at < words_.size(); ++at) {
        if (uses_[at].done) continue;
        const std::string& word = words_[at].text;
        if (!attempt.waiting.empty())
            return Leftover{
                fmt::format("Before “{}”, the line must say “{}”.", excerpt(word), attempt.waiting[0].request.word)};
        if (word == "winner" && order.unit && attacker_won()) {
            // The hits, or a side with no stands left, may have settled it.
            const auto won = std::ranges::find(attempt.record.events, "melee_won", &Event::kind);
            const bool attacker = won != attempt.record.events.end() && won->side == attempt.battle[*order.unit].side;
            if (won != attempt.record.events.end() && attacker == attacker_won() && ++at < words_.size()) continue;
            if (won != attempt.record.events.end())
                return Leftover{fmt::format("Those {} make the {} the winner.", says("hits") ? "hits" : "dice",
                                            attacker ? "attacker" : "defender")};
            if (std::ranges::count(asked_, word, &Request::word) == 0)
                return Leftover{"As that comes out, nobody is the winner."};
        }
        if (const auto asked = std::ranges::find(asked_, word, &Request::word); asked != asked_.end()) {
            const std::vector<std::string> allowed = value_words(*asked);
            const bool answered = at + 1 < words_.size() &&
                                  read_value(*asked, attempt.battle, std::span(words_).subspan(at + 1), 0, false);
            if (answered)
                return Leftover{fmt::format("This step has no use for “{}”.",
                                            excerpt(line_from(std::span(words_).subspan(at, 2))))};
            if (allowed.empty())
                return Leftover{fmt::format("“{}” wants {} after it.", word,
                                            asked->both_score     ? "two numbers, such as 3-1,"
                                            : notes_faces(*asked) ? "the dice, such as 6,4,1,"
                                                                  : "a number")};
            std::vector<LineWord> mended = words_;
            if (at + 1 == mended.size()) mended.emplace_back();
            mended[at + 1].typed = nearest_word(mended[at + 1].text, allowed);
            return Leftover{fmt::format("“{}” wants one of: {}.", word, joined(allowed, ", ")), line_from(mended)};
        }
        if (!words_[at].numbers.empty() || asked_.empty())
            return Leftover{fmt::format("This step has no use for “{}”.", excerpt(word))};
        // A word that no number or answer follows was itself meant as an answer.
        const bool ends = at + 1 == words_.size();
        std::vector<std::string> known;
        for (const Request& request : asked_) {
            if (!ends && request.word.find('-') == std::string::npos) known.push_back(request.word);
            if (ends && request.presumed == 0 && request.nature != Ask::Nature::assumed)
                std::ranges::copy(value_words(request), std::back_inserter(known));
        }
        std::vector<LineWord> mended = words_;
        mended[at].typed = nearest_word(word, known);
        return Leftover{fmt::format("This step has no use for “{}”.", excerpt(word)),
                        known.empty() ? std::nullopt : std::optional(line_from(mended))};
    }
    return std::nullopt;
}

}  // namespace adjutant
