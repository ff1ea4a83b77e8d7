#include "core/play/questions/throw_form.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant {
namespace {

std::string modifiers_text(const std::vector<int>& modifiers) {
    const std::string dice = counted(count_of(modifiers), "die", "dice");
    if (std::ranges::count(modifiers, modifiers[0]) != count_of(modifiers))
        return fmt::format("{} at {:+}", dice, fmt::join(modifiers, ", "));
    return modifiers[0] == 0 ? dice : fmt::format("{} at {:+}", dice, modifiers[0]);
}

struct ThrowWording {
    const Request& request;
    const std::string& first;
    const std::string& second;
    ThrowForm& form;

    void offer(char key, const std::string& label, int result) const {
        form.results.push_back({result, label, {}, key});
    }

    void tally() const {
        const Outcome most = most_of(request);
        form.detail = capitalized(request.detail) + '.';
        form.entry_label = request.both_score ? fmt::format("Hits by {}, then {}", first, second) : "Hits";
        form.counts = request.both_score ? std::vector{most.first, most.second} : std::vector{most.first};
        if (form.counts != std::vector{1}) return;
        offer('P', "hits", 1);
        offer('F', "misses", 0);
    }

    void operator()(const Test& test) const {
        form.detail = fmt::format("Throw d100. It needs {} or lower.", test.level);
        form.entry_label = "d100";
        offer('P', test.passed, 1);
        offer('F', test.failed, 0);
    }
    void operator()(const Pool& pool) const {
        form.title = "throw " + counted(pool.dice, "die", "dice");
        const std::string sides = pool.sides == 10 ? "Ten" : pool.sides == 6 ? "Six" : std::to_string(pool.sides);
        const int least = pool.high ? pool.hits_on : 1;
        const int most = pool.high ? pool.sides : pool.hits_on;
        form.detail = fmt::format("{}-sided. Each {}{} is a {}.", sides, least,
                                  most == least ? "" : fmt::format(" to {}", most), pool.noun());
        form.entry_label = pool.saves ? "Saves" : "Hits";
        form.noun = pool.noun();
        form.counts = {pool.dice};
    }
    void operator()(const Contest& contest) const {
        form.detail = fmt::format("A d10 each: {} ×{}, and then {} ×{}.", first, contest.first, second, contest.second);
        form.entry_label = "Both dice";
        offer('A', "Won by " + side_subject(first), 1);
        offer('D', "Won by " + side_subject(second), 0);
    }
    void operator()(const Bands& table) const {
        form.detail = "Throw d100.";
        form.entry_label = "d100";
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
        form.detail = "Say which it was, or let the app draw.";
        for (const Choice& card : request.choices) {
            if (pile.weights[static_cast<std::size_t>(card.value)] > 0)
                offer(card.key != 0 ? card.key : static_cast<char>('1' + card.value), card.label, card.value);
        }
    }

    void operator()(const Sum& sum) const {
        constexpr std::string_view keys = "ABEGHJ";
        form.detail = sum.enemy ? fmt::format("{} {}, against {} {}.", first, hand_in_words(sum.own), second,
                                              hand_in_words(*sum.enemy))
                                : fmt::format("Throw {}.", hand_in_words(sum.own));
        form.noun = "";
        if (sum.own.dice > 1 || (sum.enemy && sum.enemy->dice > 1)) {
            form.entry_label =
                sum.enemy ? fmt::format("Dice of {} added up, then {}", first, second) : "The dice added up";
            form.counts = {sum.own.dice * sum.own.sides};
            if (sum.enemy) form.counts.push_back(sum.enemy->dice * sum.enemy->sides);
        } else {
            form.entry_label =
                sum.enemy ? fmt::format("Both dice, {} first", first) : fmt::format("d{}", sum.own.sides);
        }
        // A long table is quicker to throw for than to choose from.
        const std::vector<double> chances = line_chances(sum);
        for (std::size_t line = 0; sum.lines.size() <= keys.size() && line < chances.size(); ++line) {
            if (chances[line] > 0 && sum.lines[line].callable)
                offer(keys[line], request.choices[line].label, request.choices[line].value);
        }
    }
    void operator()(const HitDice& dice) const {
        form.detail = fmt::format("{}: {}. {}: {}. Throw a pair at a time, and the higher scores.", first,
                                  counted(dice.first, "d10"), second, counted(dice.second, "d10"));
        if (dice.first != dice.second) {
            form.detail += fmt::format(" {} then blocks {}, each of which scores unless the block is higher.",
                                       dice.first < dice.second ? first : second,
                                       counted(std::abs(dice.first - dice.second), "die", "dice"));
        }
        form.entry_label = fmt::format("Hits by {}, then {}", first, second);
        form.counts = {dice.first, dice.second};
    }
    void operator()(const Pairing& pairing) const {
        const int pairs = std::min(count_of(pairing.first), count_of(pairing.second));
        form.detail = fmt::format("{} of d10: {} {}, {} {}.", counted(pairs, "pair"), first,
                                  modifiers_text(pairing.first), second, modifiers_text(pairing.second));
        if (pairing.first.size() != pairing.second.size())
            form.detail += " Spare dice go round the pairs, and the best counts.";
        form.entry_label = fmt::format("Pairs won by {}, then {}", first, second);
        form.counts = {pairs, pairs};
    }
};

}  // namespace

ThrowForm throw_form(const Request& request, const Battle& battle) {
    ThrowForm form{request.what};
    const ThrowWording wording{request, battle[request.side].name, battle[enemy_of(request.side)].name, form};
    if (request.form == Request::Form::tally) {
        wording.tally();
        return form;
    }
    std::visit(wording, request.dice);
    if (!request.detail.empty()) form.detail = request.detail + ' ' + form.detail;
    if (!std::holds_alternative<Pile>(request.dice)) form.faces = dice_for(request.dice);
    return form;
}

}  // namespace adjutant
