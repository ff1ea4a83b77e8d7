#include "core/play/game/stored_answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/engine/dice/dice.h"
#include "core/model/limits.h"
#include "core/odds/enumerate.h"
#include "core/opponent/commander.h"
#include "core/play/game/authority.h"
#include "core/play/game/receipt.h"
#include "core/play/lines/clauses.h"

namespace adjutant {
namespace {

std::string subject_key(Subject subject, const Battle& battle) {
    constexpr std::array<std::string_view, 6> kinds{"", " ", " side ", " brigade ", " division ", " terrain "};
    if (subject.kind == Subject::Kind::nothing) return {};
    const int number =
        subject.kind == Subject::Kind::unit ? battle[UnitId(subject.index)].number.value : subject.index + 1;
    return fmt::format("{}{}", kinds[static_cast<std::size_t>(subject.kind)], number);
}

/// FNV-1a, since std::hash differs between machines.
std::uint64_t stream_of(StepId step, std::string_view key) {
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    for (const char letter : fmt::format("{} {}", step.value, key))
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100'0000'01B3;
    return hash;
}

std::vector<Branch> branches_of(const Chance::Throws& throws, bool both_score) {
    constexpr int budget = 20'000;
    const int base = both_score ? limits::paired_dice + 100 : 1;
    const Distribution sums = enumerate(
        [&](Chance& chance) {
            const Outcome sum = throws(chance);
            return sum.first * base + std::min(sum.second, base - 1);
        },
        budget);
    std::vector<Branch> branches;
    for (int sum = 0; sum < count_of(sums.chance); ++sum) {
        if (sums.of(sum) > 0) branches.push_back({{sum / base, sum % base}, sums.of(sum)});
    }
    return branches;
}

std::vector<int> numbers_of_units(std::span<const int> ids, const Battle& battle) {
    std::vector<int> numbers;
    for (const int id : ids) numbers.push_back(battle[UnitId(id)].number.value);
    return numbers;
}

}  // namespace

StoredAnswers::StoredAnswers(const RuleSet& rules, std::uint64_t seed, const Run& run, Attempt& attempt,
                             StepRecorder& recorder)
    : rules_(rules),
      seed_(seed),
      run_(run),
      attempt_(attempt),
      battle_(attempt.battle),
      recorder_(recorder),
      old_(run.answers, run.order) {
    std::ranges::remove_copy_if(run.answers, std::back_inserter(attempt_.answers), is_from_format_1);
    used_.resize(attempt_.answers.size());
}

Request StoredAnswers::request_for(const Why& why) {
    Request request{.key = why.topic.word + subject_key(why.topic.subject, battle_),
                    .word = why.topic.word,
                    .side = why.side,
                    .secret_of = why.secret ? why.side : gives_away(why.what, battle_),
                    .what = render(why.what, battle_),
                    .detail = why.detail};
    if (const int times = ++times_asked_[request.key]; times > 1) request.key += fmt::format(" #{}", times);
    if (why.topic.subject.kind == Subject::Kind::unit) request.about = battle_[UnitId(why.topic.subject.index)].number;
    request.measure = battle_.measure;
    if (why.unit) request.unit = battle_[*why.unit].number;
    for (const UnitId id : attempt_.units) {
        if (std::ranges::count(request.concerns, battle_[id].number) == 0)
            request.concerns.push_back(battle_[id].number);
    }
    return request;
}

Outcome StoredAnswers::resolve(const Why& why, const Throw& what) {
    Request request = request_for(why);
    request.dice = as_overruled(request, what);
    request.form = Request::Form::dice;
    request.both_score = std::holds_alternative<HitDice>(what) || std::holds_alternative<Pairing>(what);
    if (const auto* table = std::get_if<Bands>(&what)) {
        for (const Band& band : table->bands)
            request.choices.push_back({count_of(request.choices), render(band.label, battle_)});
    } else if (const auto* sum = std::get_if<Sum>(&what)) {
        for (const Sum::Line& line : sum->lines)
            request.choices.push_back({called(count_of(request.choices)).first, std::string(line.label), line.word});
    } else if (const auto* pile = std::get_if<Pile>(&what)) {
        for (std::size_t i = 0; i < pile->names.size(); ++i)
            request.choices.push_back({static_cast<int>(i),
                                       render(pile->names[i], battle_),
                                       {},
                                       i < pile->keys.size() ? pile->keys[i] : '\0'});
    }

    std::optional<Answer> answer = given(request);
    if (!answer && why.if_given) return {not_given};
    const std::optional<Outcome> certain =
        answer && answer->source == Source::insisted ? std::nullopt : foregone(request.dice);
    if (!answer && !certain) {
        const std::optional<Source> source = why.unasked ? Source::computer : thrown_unasked(request);
        if (!source || is_held(request)) wait_for(std::move(request));
        answer = app_throw(request);
        answer->source = *source;
        add(*answer, request);
    }
    const Outcome outcome = certain ? *certain : *outcome_of(request, *answer);
    recorder_.thrown(request, why.what, outcome, certain ? nullptr : &*answer);
    std::string value = result_in_words(request, outcome, {}, battle_);
    settle(std::move(request), std::move(value), std::move(answer), outcome);
    return outcome;
}

Outcome StoredAnswers::add_up(const Why& why, const Tally& what, const Throws& throws) {
    Request request = request_for(why);
    request.form = Request::Form::tally;
    request.both_score = what.of == Tally::Of::both_hits;
    request.detail = render(what.dice, battle_);
    request.branches = branches_of(throws, request.both_score);
    recorder_.to_throw(request);

    std::optional<Answer> answer = given(request);
    if (!answer && (request.branches.size() > 1 || presuming_)) {
        const std::optional<Source> source = thrown_unasked(request);
        if ((!source && !run_.seat.throw_by_throw) || is_held(request)) wait_for(std::move(request));
        answer = Answer{request.key, source.value_or(Source::detail), {}, {}, run_.seat.name};
        add(*answer, request);
    }
    if (answer && !goes_into_detail(request, *answer)) {
        const Outcome outcome = *outcome_of(request, *answer);
        recorder_.thrown(request, why.what, outcome, &*answer);
        std::string value = result_in_words(request, outcome, {}, battle_);
        settle(std::move(request), std::move(value), std::move(answer), outcome);
        return outcome;
    }
    const std::size_t place = settle(std::move(request), {}, std::move(answer));
    attempt_.settled[place].says_all = what.says_all;
    within_ = place;
    try {
        const Outcome outcome = throws(*this);
        within_.reset();
        Settled& tally = attempt_.settled[place];
        tally.outcome = outcome;
        tally.value = result_in_words(tally.request, outcome, {}, battle_);
        return outcome;
    } catch (const Unanswered&) {
        within_.reset();
        throw;
    }
}

Reply StoredAnswers::ask(const Why& why, const Ask& ask) {
    Request request = request_for(why);
    const bool of_units = ask.kind == Ask::Kind::unit || ask.kind == Ask::Kind::units;
    request.form = static_cast<Request::Form>(ask.kind);
    request.nature = ask.nature;
    for (const Option& option : ask.options)
        request.choices.push_back({option.value, render(option.label, battle_), std::string(option.word), option.key});
    for (const UnitId id : ask.units) request.units.push_back(battle_[id].number);
    if (ask.kind == Ask::Kind::unit) request.units_of = battle_[ask.units.front()].side;
    if (ask.kind == Ask::Kind::units && request.about) request.units_of = why.side;
    request.may_decline = ask.may_decline;
    request.least = ask.least;
    request.most = ask.most;
    request.multiple = ask.multiple;
    request.nudges = ask.nudges;
    const Decision advice = computer_answer(battle_, rules_, why, ask);
    request.advised = of_units ? numbers_of_units(advice.values, battle_) : advice.values;
    request.reason = advice.reason;
    request.in_detail = ask.in_detail;
    // With nobody free to join there is nothing to ask, though the table may know better.
    request.presumed = request.has_detail() && ask.units.empty() ? 'J' : ask.presumed;
    if (ask.usual) {
        request.likely = {{*ask.usual}};
    } else if (ask.may_decline) {
        request.likely.emplace();
    } else if (ask.nature != Ask::Nature::decision && (of_units || !ask.advised.empty())) {
        request.likely = request.advised;
    }

    const std::optional<Answer> answer = reply_to(request);
    Reply reply{answer ? answer->values : *request.likely, answer ? answer->text : ""};
    reply.in_detail = answer ? goes_into_detail(request, *answer) : request.has_detail() && !request.units.empty();
    settle(request, request.form == Request::Form::text ? reply.text : reply_in_words(request, reply.values), answer);
    if (!of_units) return reply;
    for (int& unit : reply.values) unit = find_unit(battle_, UnitNumber(unit))->value;
    // A lead unit is in its fight already.
    if (ask.kind == Ask::Kind::units)
        std::erase_if(reply.values,
                      [&](int id) { return UnitId(id) == run_.order.unit || UnitId(id) == run_.order.target; });
    return reply;
}

std::optional<Answer> StoredAnswers::reply_to(const Request& request) {
    using Nature = Ask::Nature;
    std::optional<Answer> answer = given(request);
    if (request.nature == Nature::assumed) {
        if (!answer || answer->values == request.likely) return std::nullopt;
        recorder_.overruled(request, reply_in_words(request, answer->values));
    }
    presuming_ = presuming_ || (request.presumed != 0 && request.nature == Nature::fact);
    if (answer) return answer;

    const bool chooses = request.nature == Nature::decision || request.has_detail();
    const auto automatic = [&](std::vector<int> values) {
        return add({request.key, Source::computer, std::move(values), {}, run_.seat.name}, request);
    };
    if (is_held(request) && request.presumed == 0) wait_for(request);
    if (chooses && (is_computers(request) || run_.pilot.decides == Pilot::Decides::as_advised))
        return automatic(request.advised);
    // A question with one answer is put only so that nobody can tell that it had no other.
    const bool for_show = request.form == Request::Form::choice && request.choices.size() == 1;
    if (request.presumed != 0) return std::nullopt;
    if (for_show && run_.seat.viewer == Viewer::umpire() && !run_.asks_for_show)
        return automatic({request.choices[0].value});
    if (request.has_detail() && run_.seat.throw_by_throw) return automatic({});
    if (request.nature == Nature::ruling ||
        (run_.pilot.decides == Pilot::Decides::nothing && !old_.passed_over(request)))
        wait_for(request);
    if (!chooses || is_asked(run_.seat, request, battle_) || !run_.seat.is_player())
        return automatic(request.likely.value_or(request.advised));
    // It is another's to decide. The line looks past it for its own side's decisions, and nothing is stored for this
    // one.
    if (request.secret_of || !request.likely) wait_for(request);
    attempt_.ran_ahead = true;
    return Answer{request.key, Source::computer, *request.likely};
}

bool StoredAnswers::is_held(const Request& request) const {
    return (attempt_.ran_ahead && request.is_throw()) ||
           (run_.stops_when_sealed && attempt_.sealed && !request.secret_of);
}

std::optional<Answer> StoredAnswers::given(const Request& request) {
    const auto stored = std::find_if(attempt_.answers.rbegin(), attempt_.answers.rend(), [&](const Answer& answer) {
        return answer.key == request.key && fits(request, answer, battle_);
    });
    const bool is_stored = stored != attempt_.answers.rend();
    const bool may_say = run_.clauses != nullptr && may_report(run_.seat, request, battle_) && !is_held(request);
    if (std::optional<Answer> said = may_say ? run_.clauses->take(request, battle_, !catching_up) : std::nullopt) {
        if (run_.seat.is_umpire() || !(is_stored || run_.fixed.contains(request.key)))
            return add(vetted(request, std::move(*said), battle_, run_.seat, run_.clauses->insists()), request);
        // A player's line never replaces an answer.
        if (!said->values.empty() && said->values != (is_stored ? stored->values : request.likely))
            throw Rejection(Receipt::Status::stale, fmt::format("That has been settled already: {}", request.what));
    }
    if (is_stored) {
        used_[static_cast<std::size_t>(attempt_.answers.rend() - stored) - 1] = true;
        return *stored;
    }
    std::optional<Answer> old = old_.take(request, battle_);
    return old && fits(request, *old, battle_) ? std::optional(add(std::move(*old), request)) : std::nullopt;
}

Answer StoredAnswers::add(Answer answer, const Request& request) {
    attempt_.sealed = attempt_.sealed || request.secret_of.has_value();
    attempt_.answers.push_back(answer);
    used_.push_back(true);
    return answer;
}

Answer StoredAnswers::app_throw(const Request& request) const {
    Dice dice(seed_, stream_of(run_.id, request.key));
    Outcome outcome = dice.resolve({}, request.dice);
    // Paired dice decide the winner, so a line that names only him gets dice that agree with it.
    const auto lead = [&] { return outcome.first - outcome.second; };
    const bool decides = run_.clauses != nullptr && std::holds_alternative<Pairing>(request.dice);
    const std::optional<bool> first_wins = decides ? run_.clauses->attacker_won() : std::nullopt;
    for (int tries = 0; first_wins && (*first_wins ? lead() <= 0 : lead() >= 0) && tries < 1'000; ++tries)
        outcome = dice.resolve({}, request.dice);
    const bool card = std::holds_alternative<Pile>(request.dice);
    return {request.key, Source::app, card ? std::vector{outcome.first, 0} : dice.faces(), {}, run_.seat.name};
}

std::optional<Source> StoredAnswers::thrown_unasked(const Request& request) const {
    const std::optional<Answer>& whole = within_ ? attempt_.settled[*within_].answer : std::nullopt;
    if ((whole && is_apps(*whole)) || (request.secret_of && battle_[*request.secret_of].computer))
        return Source::computer;
    // The app was asked for it, or threw it before its numbers changed.
    const auto earlier =
        std::ranges::find(attempt_.answers.rbegin(), attempt_.answers.rend(), request.key, &Answer::key);
    if (earlier != attempt_.answers.rend() && is_apps(*earlier)) return earlier->source;
    if (run_.pilot.throws != Pilot::Throws::own)
        return run_.pilot.throws == Pilot::Throws::all ? std::optional(Source::app) : std::nullopt;

    if (is_of_cards(request) && battle_.app_cards) return Source::computer;
    const bool left_to_app =
        battle_[request.side].app_dice && (!request.is_shared() || battle_[enemy_of(request.side)].app_dice);
    return left_to_app && !presuming_ ? std::optional(Source::app) : std::nullopt;
}

bool StoredAnswers::is_computers(const Request& request) const {
    const auto id = request.unit ? find_unit(battle_, *request.unit) : std::nullopt;
    return id && battle_[*id].side == request.side ? computer_commands(battle_, battle_[*id])
                                                   : battle_[request.side].computer;
}

std::size_t StoredAnswers::settle(Request request, std::string value, std::optional<Answer> answer,
                                  std::optional<Outcome> outcome) {
    if (request.is_throw() && answer) presuming_ = false;
    attempt_.settled.push_back(
        {std::move(request), std::move(value), std::move(answer), outcome, within_, true, catching_up});
    return attempt_.settled.size() - 1;
}

void StoredAnswers::wait_for(Request request) {
    attempt_.waiting.push_back(recorder_.waiting_for(std::move(request)));
    throw Unanswered{};
}

Throw StoredAnswers::as_overruled(const Request& thrown, Throw what) {
    const auto number = [&](const char* word, const std::string& label, int& value, int least, int most) {
        Request request = thrown;
        request.word += word;
        request.key.insert(thrown.word.size(), word);
        request.what = fmt::format("{}: {}", thrown.what, label);
        request.detail.clear();
        request.form = Request::Form::number;
        request.nature = Ask::Nature::assumed;
        request.least = std::min(least, value);
        request.most = std::max(most, value);
        request.likely = request.advised = {value};
        std::optional<Answer> answer = reply_to(request);
        if (answer) value = answer->values[0];
        settle(std::move(request), std::to_string(value), std::move(answer));
    };
    const auto each_side = [&](const char* label, int& first, int& second, int least, int most) {
        number("-own", fmt::format("{}, {}", battle_[thrown.side].name, label), first, least, most);
        number("-enemy", fmt::format("{}, {}", battle_[enemy_of(thrown.side)].name, label), second, least, most);
    };
    std::visit(Overloaded{
                   [&](Test& test) { number("-needs", "number needed", test.level, 0, 100); },
                   [&](Pool& pool) {
                       number("-count", "number of dice", pool.dice, 0,
                              pool.is_plain() ? limits::dice : limits::noted_dice);
                       number("-on", pool.high ? "lowest face that counts" : "highest face that hits", pool.hits_on, 0,
                              pool.sides);
                   },
                   [&](Sum& sum) { number("-add", "what is added", sum.own.add, -999, 999); },
                   [&](Contest& contest) { each_side("factor", contest.first, contest.second, 1, 999); },
                   [&](HitDice& dice) { each_side("dice", dice.first, dice.second, 0, 99); },
                   [&](Pairing& pairing) {
                       PerSide<int> extra;
                       each_side("a further bonus on every die", extra.first, extra.second, 0, 3);
                       for (int& modifier : pairing.first) modifier += extra.first;
                       for (int& modifier : pairing.second) modifier += extra.second;
                   },
                   [](auto& /*has no numbers*/) {},
               },
               what);
    return what;
}

void StoredAnswers::list_used_answers() {
    for (std::size_t i = 0; i < used_.size(); ++i) {
        if (used_[i]) attempt_.record.answers.push_back(attempt_.answers[i]);
    }
}

}  // namespace adjutant
