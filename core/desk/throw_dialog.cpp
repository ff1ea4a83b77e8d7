#include <fmt/format.h>

#include <algorithm>

#include "core/desk/conversation.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string modifiers_text(const std::vector<int>& modifiers) {
    const std::string dice = counted(count_of(modifiers), "die", "dice");
    if (std::ranges::count(modifiers, modifiers[0]) != count_of(modifiers))
        return fmt::format("{} at {:+}", dice, fmt::join(modifiers, ", "));
    return modifiers[0] == 0 ? dice : fmt::format("{} at {:+}", dice, modifiers[0]);
}

/// Words one throw, and says which outcomes can be given in place of its dice.
struct ThrowWording {
    const Request& request;
    const std::string& first;
    const std::string& second;
    Dialog& dialog;
    std::function<void(Outcome)> outcome;
    std::vector<int>& counts;  ///< The limits of the counts that stand for the dice, where a count will do.

    void offer(char key, const std::string& label, int result) const {
        dialog.choice(key, label, [give = outcome, result] { give({result}); });
    }

    void tally() const {
        const Outcome most = most_of(request);
        dialog.prompt.detail = capitalized(request.detail) + '.';
        dialog.prompt.entry_label = request.both_score ? fmt::format("Hits by {}, then {}", first, second) : "Hits";
        counts = request.both_score ? std::vector{most.first, most.second} : std::vector{most.first};
        if (counts != std::vector{1}) return;
        offer('P', "hits", 1);
        offer('F', "misses", 0);
    }

    void operator()(const Test& test) const {
        dialog.prompt.detail = fmt::format("Throw d100. It needs {} or lower.", test.level);
        dialog.prompt.entry_label = "d100";
        offer('P', test.passed, 1);
        offer('F', test.failed, 0);
    }
    void operator()(const Pool& pool) const {
        dialog.prompt.title = "throw " + counted(pool.dice, "die", "dice");
        const std::string sides = pool.sides == 10 ? "Ten" : pool.sides == 6 ? "Six" : std::to_string(pool.sides);
        dialog.prompt.detail = fmt::format("{}-sided. Each 1{} is a hit.", sides,
                                           pool.hits_on == 1 ? "" : fmt::format(" to {}", pool.hits_on));
        dialog.prompt.entry_label = "Hits";
        counts = {pool.dice};
    }
    void operator()(const Contest& contest) const {
        dialog.prompt.detail =
            fmt::format("A d10 each: {} ×{}, and then {} ×{}.", first, contest.first, second, contest.second);
        dialog.prompt.entry_label = "Both dice";
        offer('A', "Won by " + side_subject(first), 1);
        offer('D', "Won by " + side_subject(second), 0);
    }
    void operator()(const Bands& table) const {
        dialog.prompt.detail = "Throw d100.";
        dialog.prompt.entry_label = "d100";
        int below = 0;
        for (std::size_t i = 0; i < table.bands.size(); ++i) {
            const int top = i + 1 == table.bands.size() ? 100 : std::min(100, table.bands[i].up_to);
            if (top <= below) continue;
            offer(static_cast<char>('A' + i), fmt::format("{} ({} to {})", request.choices[i].label, below + 1, top),
                  static_cast<int>(i));
            below = top;
        }
    }
    void operator()(const Pile& pile) const {
        dialog.prompt.detail = "Say which it was, or let the app draw.";
        for (const Choice& card : request.choices) {
            if (pile.weights[static_cast<std::size_t>(card.value)] > 0)
                offer(card.key != 0 ? card.key : static_cast<char>('1' + card.value), card.label, card.value);
        }
    }

    void operator()(const HitDice& dice) const {
        dialog.prompt.detail = fmt::format("{}: {}. {}: {}. Throw a pair at a time, and the higher scores.", first,
                                           counted(dice.first, "d10"), second, counted(dice.second, "d10"));
        if (dice.first != dice.second) {
            dialog.prompt.detail += fmt::format(" {} then blocks {}, each of which scores unless the block is higher.",
                                                dice.first < dice.second ? first : second,
                                                counted(std::abs(dice.first - dice.second), "die", "dice"));
        }
        dialog.prompt.entry_label = fmt::format("Hits by {}, then {}", first, second);
        counts = {dice.first, dice.second};
    }
    void operator()(const Pairing& pairing) const {
        const int pairs = std::min(count_of(pairing.first), count_of(pairing.second));
        dialog.prompt.detail = fmt::format("{} of d10: {} {}, {} {}.", counted(pairs, "pair"), first,
                                           modifiers_text(pairing.first), second, modifiers_text(pairing.second));
        if (pairing.first.size() != pairing.second.size())
            dialog.prompt.detail += " Spare dice go round the pairs, and the best counts.";
        dialog.prompt.entry_label = fmt::format("Pairs won by {}, then {}", first, second);
        counts = {pairs, pairs};
    }
};

}  // namespace

void Desk::Conversation::show_throw(const Request& request, const Reply& reply) {
    const Throw& dice = request.dice;
    Prompt& prompt = dialog_.prompt;
    const std::string& first = battle()[request.side].name;
    const std::string& second = battle()[enemy_of(request.side)].name;
    const auto give = [reply](Source source, std::vector<int> values) {
        reply({.source = source, .values = std::move(values)});
    };
    std::vector<int> counts;
    const ThrowWording wording{request,
                               first,
                               second,
                               dialog_,
                               [give](Outcome outcome) { give(Source::outcome, {outcome.first, outcome.second}); },
                               counts};
    prompt.title = request.what;
    const bool tally = request.form == Request::Form::tally;
    tally ? wording.tally() : std::visit(wording, dice);
    if (!tally && !request.detail.empty()) prompt.detail = request.detail + ' ' + prompt.detail;
    if (!tally && std::holds_alternative<Pile>(dice)) return;

    if (!counts.empty() && !typing_faces_) {
        dialog_.read = [counts](Typed typed) { return read_counts(typed, counts); };
        dialog_.accept = [give](const std::vector<int>& values) {
            give(Source::outcome, {values[0], values.size() > 1 ? values[1] : 0});
        };
        constexpr int most_buttons = 7;
        for (int hits = 0; counts.size() == 1 && counts[0] > 1 && counts[0] <= most_buttons && hits <= counts[0];
             ++hits)
            prompt.counts.push_back({std::to_string(hits), counted(hits, "hit"), std::to_string(hits)});
        if (!tally) dialog_.choice('D', "type each die", [this] { typing_faces_ = true; });
        return;
    }
    const Handful handful = dice_for(dice);
    if (!counts.empty()) {
        prompt.entry_label = counts.size() > 1 ? fmt::format("All {} dice, {} first", handful.dice, first)
                                               : fmt::format("All {} dice", handful.dice);
        dialog_.choice('D', "type the count", [] {});
    }
    dialog_.read = [handful](Typed typed) { return read_faces(typed, handful.dice, handful.sides); };
    dialog_.accept = [give](const std::vector<int>& faces) { give(Source::dice, faces); };
}

}  // namespace adjutant
