#include "core/play/attempt.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/engine/dice.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/model/limits.h"
#include "core/play/step_recorder.h"

namespace adjutant {
namespace {

/// The answers have run out. It is thrown by Replay and caught by attempt(), and nowhere else.
struct NeedAnswer {};

/// Gives a rule the answers so far. They are found by fingerprint and not by position, so that one can be changed, or
/// the battle corrected, and all the others that still apply are kept.
class Replay final : public Chance, public Players {
public:
    Replay(const Session& session, Attempt& attempt, StepRecorder& recorder, Pilot pilot)
        : session_(session), attempt_(attempt), battle_(attempt.battle), recorder_(recorder), pilot_(pilot) {}

    Outcome resolve(const Why& why, const Throw& what) override {
        Question question = in_words(why);
        question.dice = as_overruled(question, what);
        const Throw& dice = *question.dice;
        if (const auto* table = std::get_if<Bands>(&dice)) {
            for (const Band& band : table->bands) question.labels.push_back(render(band.label, battle_));
        } else if (const auto* pile = std::get_if<Pile>(&dice)) {
            for (const Phrase& name : pile->names) question.labels.push_back(render(name, battle_));
        }
        if (const auto certain = foregone(dice)) {
            recorder_.thrown(question, *certain, nullptr);
            return *certain;
        }
        question.fingerprint = fingerprint(question, numbers_of(dice));
        const Answer* answer =
            find(question.fingerprint, [&](const Answer& each) { return outcome_of(dice, each).has_value(); });
        if (answer == nullptr) {
            if (!throws_unasked(question)) stop_at(std::move(question));
            Answer thrown = app_throw(session_, question, attempt_.record);
            if (is_computers_secret(question)) thrown.source = sources::computer;
            answer = add(std::move(thrown));
        }
        const Outcome outcome = *outcome_of(dice, *answer);
        recorder_.thrown(question, outcome, answer);
        close_offers();
        std::string result = result_in_words(question, outcome, {}, battle_);
        attempt_.settled.push_back({std::move(question), std::move(result)});
        return outcome;
    }

    Reply ask(const Why& why, const Ask& ask) override {
        Question question = in_words(why);
        question.ask = ask;
        for (const Option& option : ask.options) question.labels.push_back(render(option.label, battle_));
        return reply_to(std::move(question));
    }

    bool offer(char key, const char* label) override {
        // The computer's choice would show in the working before a person had made his own.
        if (pilot_ == Pilot::everything || computer_plays(battle_)) return true;
        const std::string print = fingerprint({.what = label}, "offer");
        if (find(print, [](const Answer& /*any*/) { return true; }) != nullptr) return true;
        attempt_.offers.push_back({key, label, print});
        return false;
    }

    void list_used_answers() {
        for (std::size_t i = 0; i < used_.size(); ++i) {
            if (used_[i]) attempt_.record.answers.push_back(attempt_.answers[i]);
        }
    }

private:
    Question in_words(const Why& why) const {
        return {.side = why.side,
                .secret_of = why.secret ? why.side : gives_away(why.what, battle_),
                .unit = why.unit,
                .what = render(why.what, battle_),
                .detail = why.detail};
    }

    std::string fingerprint(const Question& question, std::string_view numbers) {
        const std::string print =
            fmt::format("{} | side {} | {}", question.what, static_cast<int>(question.side) + 1, numbers);
        const int times = ++asked_[print];
        return times == 1 ? print : fmt::format("{} | {}", print, times);
    }

    template <class Fits>
    const Answer* find(const std::string& print, Fits fits) {
        used_.resize(attempt_.answers.size());
        for (std::size_t i = attempt_.answers.size(); i-- > 0;) {
            if (attempt_.answers[i].fingerprint != print || !fits(attempt_.answers[i])) continue;
            used_[i] = true;
            return &attempt_.answers[i];
        }
        return nullptr;
    }

    const Answer* add(Answer answer) {
        attempt_.answers.push_back(std::move(answer));
        used_.push_back(true);
        return &attempt_.answers.back();
    }

    [[noreturn]] void stop_at(Question question) {
        attempt_.question = std::move(question);
        throw NeedAnswer{};
    }

    void close_offers() {
        for (Offer& each : attempt_.offers) each.open = false;
    }

    bool computer_answers(const Question& question) const {
        const bool own_unit = question.unit && battle_[*question.unit].side == question.side;
        return own_unit ? computer_commands(battle_, battle_[*question.unit]) : battle_[question.side].computer;
    }

    bool is_computers_secret(const Question& question) const {
        return question.secret_of && battle_[*question.secret_of].computer;
    }

    bool throws_unasked(const Question& question) const {
        if (pilot_ >= Pilot::all_dice || is_computers_secret(question)) return true;
        if (pilot_ == Pilot::nothing || std::ranges::any_of(attempt_.offers, &Offer::open)) return false;
        const Throw& dice = *question.dice;
        const bool both_throw = std::holds_alternative<Contest>(dice) || std::holds_alternative<HitDice>(dice) ||
                                std::holds_alternative<Pairing>(dice);
        return battle_[question.side].app_dice && (!both_throw || battle_[enemy_of(question.side)].app_dice);
    }

    Reply reply_to(Question question) {
        const Ask& ask = question.ask;
        const bool assumed = ask.nature == Ask::Nature::assumed;
        // A fact that was typed beats the map whatever the map now says. A figure is only overruled as it was seen.
        const bool is_figure = assumed && ask.kind == Ask::Kind::number;
        question.fingerprint = fingerprint(question, is_figure ? fmt::format("from {}", ask.advised[0])
                                                               : fmt::format("ask {}", static_cast<int>(ask.kind)));
        const Answer* answer = find(question.fingerprint, [&](const Answer& each) { return fits(ask, each, battle_); });
        if (answer == nullptr && !assumed) {
            const bool decides = ask.nature == Ask::Nature::decision && computer_answers(question);
            if (!decides && pilot_ != Pilot::everything) stop_at(std::move(question));
            answer = add({question.fingerprint, std::string(sources::computer), ask.advised});
        }
        Reply reply = answer == nullptr ? Reply{ask.advised} : Reply{answer->values, answer->text};
        if (pilot_ == Pilot::everything && answer == nullptr) return reply;
        std::string value = ask.kind == Ask::Kind::text ? reply.text : reply_in_words(question, reply.values, battle_);
        if (assumed && answer != nullptr) {
            attempt_.record.story.push_back(
                {fmt::format("Overruled: {} ({})", question.what, value), question.secret_of});
        }
        if (ask.nature == Ask::Nature::decision) close_offers();
        if (answer == nullptr || answer->source != sources::computer)
            attempt_.settled.push_back({std::move(question), std::move(value), assumed});
        return reply;
    }

    /// The throw, with whichever of its numbers the game master has changed.
    Throw as_overruled(const Question& thrown, Throw what) {
        const auto figure = [&](const std::string& label, int& value, int least, int most) {
            Question question = thrown;
            question.what = fmt::format("{}: {}", thrown.what, label);
            question.detail.clear();
            question.ask = {.kind = Ask::Kind::number,
                            .nature = Ask::Nature::assumed,
                            .least = least,
                            .most = most,
                            .advised = {value}};
            value = reply_to(std::move(question)).values[0];
        };
        const auto each_side = [&](const char* label, int& first, int& second, int least, int most) {
            figure(fmt::format("{}, {}", battle_[thrown.side].name, label), first, least, most);
            figure(fmt::format("{}, {}", battle_[enemy_of(thrown.side)].name, label), second, least, most);
        };
        std::visit(Overloaded{
                       [&](Test& test) { figure("number needed", test.level, 0, 100); },
                       [&](Pool& pool) {
                           figure("number of dice", pool.dice, 0, limits::dice);
                           figure("highest face that hits", pool.hits_on, 0, pool.sides);
                       },
                       [&](Contest& contest) { each_side("factor", contest.first, contest.second, 1, 999); },
                       [&](HitDice& dice) { each_side("dice", dice.first, dice.second, 0, 99); },
                       [&](Pairing& pairing) {
                           PerSide<int> extra;
                           each_side("added to every die", extra.first, extra.second, 0, 3);
                           for (int& modifier : pairing.first) modifier += extra.first;
                           for (int& modifier : pairing.second) modifier += extra.second;
                       },
                       [](auto& /*has no numbers*/) {},
                   },
                   what);
        return what;
    }

    const Session& session_;
    Attempt& attempt_;
    const Battle& battle_;
    StepRecorder& recorder_;
    Pilot pilot_;
    std::vector<bool> used_;
    std::map<std::string, int> asked_;
};

}  // namespace

Attempt attempt(const Session& session, const Order& order, std::vector<Answer> answers, Pilot pilot) {
    const Battle& battle = session.battle();
    const Declaration& names = session.rules().declaration();
    Attempt result{
        .battle = battle,
        .record = {battle.bound, std::string(names.phases[battle.phase].key), battle.active, order_text(order, names)},
        .answers = std::move(answers)};
    StepRecorder recorder(result);
    Replay replay(session, result, recorder, pilot);
    Step step(result.battle, replay, replay, &recorder);
    try {
        carry_out(step, session.rules(), order);
    } catch (const NeedAnswer&) {  // NOLINT(bugprone-empty-catch): the question is already in the result.
    }
    replay.list_used_answers();
    return result;
}

Answer app_throw(const Session& session, const Question& question, const StepRecord& so_far) {
    constexpr unsigned bits_for_throws = 24;
    Dice dice(session.saved().seed,
              static_cast<std::uint64_t>(session.head()) << bits_for_throws | so_far.throws.size());
    dice.resolve({}, *question.dice);
    return {question.fingerprint, std::string(sources::app), dice.faces()};
}

bool is_overrule(ActionId action) {
    return action != actions::next && action.value < actions::first_own;
}

}  // namespace adjutant
