#include "core/play/questions/controls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant {
namespace {

using Role = Button::Role;

/// A longer run of numbers is only typed.
constexpr int most_count_buttons = 25;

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
    Controls& form;

    void offer(char key, const std::string& label, int result) const {
        form.buttons.push_back({label, key, Source::outcome, {result, 0}});
    }
    /// Takes what the dice came to, for one side or for both. Without a noun those are totals of the faces.
    void count(std::string label, std::vector<int> most, std::string_view noun = "hit") const {
        Entry& entry = form.entries.emplace_back(Entry{Entry::Kind::counts, std::move(label)});
        for (std::size_t i = 0; i < most.size(); ++i)
            entry.ranges.push_back({most.size() == 1 ? entry.label : i == 0 ? first : second, 0, most[i]});
        if (noun.empty() || most.size() > 1 || most[0] >= most_count_buttons || !form.buttons.empty()) return;
        form.counted = fmt::format("How many {}s?", noun);
        for (int hits = 0; hits <= most[0]; ++hits)
            form.buttons.push_back(
                {std::to_string(hits), 0, Source::outcome, {hits, 0}, Role::count, counted(hits, std::string(noun))});
    }
    /// Takes the faces themselves.
    void faces(std::string label = {}) const {
        const Handful dice = dice_for(request.dice);
        if (label.empty())
            label =
                fmt::format("All {} dice{}", dice.dice, request.is_shared() ? fmt::format(", {} first", first) : "");
        form.entries.push_back({.kind = Entry::Kind::dice, .label = std::move(label), .dice = dice});
    }

    void tally() const {
        const Outcome most = most_of(request);
        form.detail = capitalized(request.detail) + '.';
        if (request.both_score)
            return count(fmt::format("Hits by {}, then {}", first, second), {most.first, most.second});
        if (most.first == 1) {
            offer('P', "hits", 1);
            offer('F', "misses", 0);
        }
        count("Hits", {most.first});
    }

    void operator()(const Test& test) const {
        form.detail = fmt::format("Throw d100. It needs {} or lower.", test.level);
        faces("d100");
        offer('P', test.passed, 1);
        offer('F', test.failed, 0);
    }
    void operator()(const Pool& pool) const {
        form.title = fmt::format("throw {} d{}", pool.dice, pool.sides);
        const int least = pool.high ? pool.hits_on : 1;
        const int most = pool.high ? pool.sides : pool.hits_on;
        form.detail = least > most ? "No face hits."
                                   : fmt::format("Each {}{} is a {}.", least,
                                                 most == least ? "" : fmt::format(" to {}", most), pool.noun());
        if (pool.extra_on > 0)
            form.detail +=
                fmt::format(" Each {}{} is one more.", pool.extra_on, pool.extra_on < pool.sides ? " or over" : "");
        if (pool.reroll != Reroll::none)
            form.detail += fmt::format(" Throw each {} once more, and give them as they then lie.",
                                       pool.reroll == Reroll::ones ? "1" : "miss");
        const int hits = pool.extra_on > 0 ? 2 * pool.dice : pool.dice;
        if (pool.notes == Pool::Notes::nothing) {
            count(capitalized(pool.noun()) + 's', {hits}, pool.noun());
        } else if (pool.notes != Pool::Notes::both) {
            const std::string noted = fmt::format("{}s", pool.notes == Pool::Notes::tops ? pool.sides : 1);
            form.entries.push_back(
                {Entry::Kind::counts, "Hits, then how many are " + noted, {{"Hits", 0, hits}, {noted, 0, pool.dice}}});
        }
        faces();
    }
    void operator()(const Contest& contest) const {
        form.detail = fmt::format("A d10 each: {} ×{}, and then {} ×{}.", first, contest.first, second, contest.second);
        faces("Both dice");
        offer('A', "Won by " + side_subject(first), 1);
        offer('D', "Won by " + side_subject(second), 0);
    }
    void operator()(const Bands& table) const {
        form.detail = "Throw d100.";
        faces("d100");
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
        if (sum.own.dice > 1 || (sum.enemy && sum.enemy->dice > 1)) {
            std::vector most{sum.own.dice * sum.own.sides};
            if (sum.enemy) most.push_back(sum.enemy->dice * sum.enemy->sides);
            count(sum.enemy ? fmt::format("Dice of {} added up, then {}", first, second) : "The dice added up", most,
                  "");
            faces();
        } else {
            faces(sum.enemy ? fmt::format("Both dice, {} first", first) : fmt::format("d{}", sum.own.sides));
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
        count(fmt::format("Hits by {}, then {}", first, second), {dice.first, dice.second});
        faces();
    }
    void operator()(const Pairing& pairing) const {
        const int pairs = std::min(count_of(pairing.first), count_of(pairing.second));
        form.detail = fmt::format("{} of d10: {} {}, {} {}.", counted(pairs, "pair"), first,
                                  modifiers_text(pairing.first), second, modifiers_text(pairing.second));
        if (pairing.first.size() != pairing.second.size())
            form.detail += " Spare dice go round the pairs, and the best counts.";
        count(fmt::format("Pairs won by {}, then {}", first, second), {pairs, pairs});
        faces();
    }
};

void add_throw(Controls& form, const Request& request, const Battle& known) {
    const ThrowWording wording{request, known[request.side].name, known[enemy_of(request.side)].name, form};
    const bool tally = request.form == Request::Form::tally;
    tally ? wording.tally() : std::visit(wording, request.dice);
    if (!tally && !request.detail.empty()) form.detail = request.detail + ' ' + form.detail;
    const bool card = !tally && std::holds_alternative<Pile>(request.dice);
    form.buttons.push_back({card ? "Draw for me" : "Throw for me", ' ', Source::app, {}, Role::helper});
}

void add_number(Controls& form, const Request& request) {
    const int start = request.likely ? request.likely->front() : request.least;
    form.entries.push_back(
        {Entry::Kind::number, "Number", {{"", request.least, request.most, request.multiple, start}}});
    if (form.detail.empty() && request.nature == Ask::Nature::decision)
        form.detail = fmt::format("From {} to {}{}.", request.least, with_commas(request.most),
                                  request.multiple == 100 ? ", in hundreds" : "");
    const bool few = (request.most - request.least) / request.multiple < most_count_buttons;
    for (int value = request.least; few && value <= request.most; value += request.multiple)
        form.buttons.push_back({std::to_string(value), 0, Source::player, {value}, Role::count, with_commas(value)});
    for (const int change : {request.multiple, -request.multiple}) {
        const int value = request.nudges ? request.advised[0] + change : -1;
        if (value >= request.least && value <= request.most)
            form.buttons.push_back({"Make it " + with_commas(value), change > 0 ? '+' : '-', Source::player, {value}});
    }
}

void add_ask(Controls& form, const Request& request) {
    using Kind = Entry::Kind;
    form.detail = request.detail;
    if (request.nature != Ask::Nature::decision && !request.has_detail()) form.title = capitalized(form.title);
    const bool of_units = request.form == Request::Form::unit || request.form == Request::Form::units;
    switch (request.form) {
    case Request::Form::choice: break;
    case Request::Form::unit:
        form.entries.push_back({.kind = Kind::unit, .label = "Unit", .units = request.units});
        break;
    case Request::Form::units:
        form.entries.push_back({.kind = Kind::units, .label = "Units", .units = request.units});
        if (request.may_decline && !request.units.empty()) {
            Button& all = form.buttons.emplace_back(Button{"All of them", 'A'});
            for (const UnitNumber unit : request.units) all.values.push_back(unit.value);
        } else if (!request.advised.empty()) {
            form.buttons.push_back({"None", '-'});
        }
        break;
    case Request::Form::number: add_number(form, request); break;
    case Request::Form::length:
        form.entries.push_back(
            {Kind::length,
             "Distance",
             {{"", 0, request.most, inches(1).hundredths, request.likely ? request.likely->front() : 0}}});
        break;
    default: form.entries.push_back({Kind::text, "Name"}); return;
    }
    for (const Choice& choice : request.choices)
        form.buttons.push_back({choice.label, choice.key, Source::player, {choice.value}});
    if (request.likely)
        form.buttons.push_back(
            {of_units && request.likely->empty() ? "nobody" : reply_in_words(request, *request.likely), '\n',
             Source::player, *request.likely, Role::likely});
}

}  // namespace

Answer Entry::answer(std::vector<int> values) const {
    // What the dice came to is always a pair.
    if (kind == Kind::counts) values.resize(2);
    std::vector<int> each_once;
    for (const int number : kind == Kind::units ? values : std::vector<int>()) {
        if (std::ranges::count(each_once, number) == 0) each_once.push_back(number);
    }
    return {.source = kind == Kind::counts ? Source::outcome
                      : kind == Kind::dice ? Source::dice
                                           : Source::player,
            .values = kind == Kind::units ? std::move(each_once) : std::move(values)};
}

Controls controls_for(const Request& request, const Battle& known) {
    Controls form{request.what};
    request.is_throw() ? add_throw(form, request, known) : add_ask(form, request);
    if (request.has_detail()) form.buttons.push_back({"Throw by throw", 'D', Source::detail, {}, Role::helper});
    return form;
}

Reading read_entry(const Entry& entry, Typed typed, const Battle& known) {
    std::vector<int> numbers;
    switch (entry.kind) {
    case Entry::Kind::counts:
        for (const Entry::Range& range : entry.ranges) numbers.push_back(range.most);
        return read_counts(typed, numbers);
    case Entry::Kind::dice: return read_faces(typed, entry.dice.dice, entry.dice.sides);
    case Entry::Kind::number:
        return read_amount(typed, entry.ranges[0].least, entry.ranges[0].most, entry.ranges[0].step);
    case Entry::Kind::length: return read_length(typed, known.measure, Length{entry.ranges[0].most});
    default:
        for (const Unit& unit : known.units) numbers.push_back(unit.number.value);
        return (entry.kind == Entry::Kind::unit ? read_one_of : read_some_of)(typed, numbers, "unit");
    }
}

}  // namespace adjutant
