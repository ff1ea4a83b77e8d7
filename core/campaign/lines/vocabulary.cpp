#include "core/campaign/lines/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/play/game/receipt.h"
#include "core/play/lines/tokenizer.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

std::vector<std::string> bare_words(std::string_view text) {
    return parts_of(folded(text), true);
}

/// The squares of one order, as they are named before and after "via".
struct Itinerary {
    Path goals;
    Path via;
    bool by_way_of = false;
    bool stays = false;
    bool leaves = false;

    bool is_empty() const { return goals.empty() && via.empty() && !stays && !leaves; }

    void lay_over(March& orders) const {
        if (is_empty()) return;
        // "Easton (F7)" names one square twice.
        Path all = via;
        all.insert(all.end(), goals.begin(), goals.end());
        all.erase(std::unique(all.begin(), all.end()), all.end());
        if (leaves || stays || !goals.empty()) orders = orders.halted();
        orders.leaves = orders.leaves || leaves;
        if (!orders.leaves && !all.empty() && (!goals.empty() || !orders.to)) {
            orders.to = all.back();
            all.pop_back();
        }
        orders.via = std::move(all);
    }
};

}  // namespace

Words::Words(std::string_view text) {
    for (const LineWord& word : words_of(text)) {
        if (word.quoted) {
            words_.push_back({word.typed, true});
            continue;
        }
        for (std::string& part : bare_words(word.typed)) words_.push_back({std::move(part)});
    }
}

bool Words::at_number() const {
    return !done() && !words_[next_].quoted && whole_number_in(words_[next_].text);
}

bool Words::comes_next(const std::vector<std::string>& parts) const {
    return !parts.empty() && parts.size() <= words_.size() - next_ &&
           std::ranges::equal(
               parts, std::span(words_).subspan(next_, parts.size()),
               [](const std::string& part, const Token& word) { return !word.quoted && word.text == part; });
}

bool Words::take(std::string_view phrase) {
    const std::vector<std::string> parts = bare_words(phrase);
    if (!comes_next(parts)) return false;
    next_ += parts.size();
    return true;
}

bool Words::take_any(std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [this](std::string_view phrase) { return take(phrase); });
}

std::optional<std::size_t> Words::take_name(std::span<const std::string> names) {
    std::optional<std::size_t> best;
    std::size_t longest = 0;
    for (std::size_t i = 0; i < names.size() && !done(); ++i) {
        const Token& word = words_[next_];
        const std::vector<std::string> parts = bare_words(names[i]);
        if (word.quoted && (word.text == names[i] || (!best && bare_words(word.text) == parts))) {
            best = i;
            longest = 1;
        } else if (parts.size() > longest && comes_next(parts)) {
            best = i;
            longest = parts.size();
        }
    }
    next_ += longest;
    return best;
}

std::optional<int> Words::take_number() {
    return at_number() ? whole_number_in(words_[next_++].text) : std::nullopt;
}

std::optional<std::string> Words::take_quoted() {
    return !done() && words_[next_].quoted ? std::optional(words_[next_++].text) : std::nullopt;
}

std::optional<Square> Words::take_place(const Country& country) {
    if (done()) return std::nullopt;
    if (const std::optional<Square> square = square_named(words_[next_].text)) {
        ++next_;
        return square;
    }
    std::vector<std::string> names;
    Path squares;
    for (const std::vector<Site>* sites : {&country.towns, &country.depots}) {
        for (const Site& site : *sites) {
            names.push_back(site.name);
            squares.push_back(site.at);
        }
    }
    const std::optional<std::size_t> named = take_name(names);
    return named ? std::optional(squares[*named]) : std::nullopt;
}

void Words::refuse(std::string_view wanted) const {
    throw Rejection(Receipt::Status::malformed,
                    done() ? fmt::format("That stops short. Add {}.", wanted)
                           : fmt::format("\"{}\" is not understood. Write {}.", excerpt(words_[next_].text), wanted));
}

std::string in_quotes(std::string_view text) {
    std::string plain = on_one_line(text);
    for (const std::string_view curly : {"“", "”"}) {
        for (std::size_t at = plain.find(curly); at != std::string::npos; at = plain.find(curly, at))
            plain.replace(at, curly.size(), "\"");
    }
    return line_from(std::array{LineWord{.typed = plain, .quoted = true}});
}

March read_march(Words& words, const Theatre& theatre, const March& standing) {
    constexpr const char* one_stance = "A force either attacks or holds. Say one of them.";
    March orders = standing;
    Itinerary way;
    std::optional<Stance> stance;
    while (!words.done() && !words.at_number()) {
        if (words.take_any({"via", "by way of", "through"})) {
            way.by_way_of = true;
        } else if (words.take_any({"to", "towards", "toward"})) {
            way.by_way_of = false;
        } else if (words.take_any({"stay", "stays", "halt", "rest", "remain"})) {
            way.stays = true;
        } else if (words.take_any({"leave", "exit", "off the south edge", "off the map", "south edge"})) {
            if (Words(words).take_place(theatre.country)) words.refuse("\"leave\" only to march off the south edge");
            way.leaves = true;
        } else if (words.take("attack")) {
            if (stance == Stance::hold) throw InputError(one_stance);
            // "Attack, but withdraw if outnumbered" is what the stance to withdraw means.
            stance = stance.value_or(Stance::attack);
        } else if (words.take_any({"hold", "defend"})) {
            if (stance == Stance::attack) throw InputError(one_stance);
            stance = stance == Stance::withdraw ? Stance::withdraw : Stance::hold;
            way.stays = true;
        } else if (words.take("withdraw")) {
            stance = Stance::withdraw;
        } else if (words.take("alone")) {
            orders.supports = false;
        } else if (words.take_any({"support", "supporting"})) {
            orders.supports = true;
        } else if (const std::optional<Square> place = words.take_place(theatre.country)) {
            (way.by_way_of ? way.via : way.goals).push_back(*place);
        } else if (!words.take_any({"march",  "move",     "go",        "advance",  "and",    "but",
                                    "then",   "at",       "on",        "in",       "the",    "map",
                                    "there",  "here",     "put",       "position", "stance", "if outnumbered",
                                    "please", "carry on", "as before", "no change"})) {
            break;
        }
    }
    way.lay_over(orders);
    // Where the rules have no stances, to hold is only to stay.
    if (stance && (stance != Stance::hold || theatre.rules.has_stances())) orders.stance = *stance;
    return orders;
}

std::string march_words(const Theatre& theatre, const March& orders) {
    std::string text = orders.leaves ? "leave" : orders.to ? "to " + name_of(*orders.to) : "stay";
    if (!orders.via.empty()) text += " via";
    for (const Square square : orders.via) text += ' ' + name_of(square);
    if (theatre.rules.has_stances() || orders.stance != Stance::attack)
        text += fmt::format(" {}", key_of(stance_keys, orders.stance));
    return text + (orders.supports ? " supporting" : " alone");
}

}  // namespace adjutant::campaign
