#include "core/campaign/lines/order_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <tuple>

#include "core/campaign/lines/vocabulary.h"
#include "core/campaign/reports/wording.h"
#include "core/campaign/rules/turn.h"
#include "core/play/lines/tokenizer.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr std::size_t longest_letter = 1'000'000;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string replaced;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        replaced.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    text = replaced.append(text, done);
}

/// Without the signs that give a form its shape, or that mail adds to it.
std::string harmless(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return std::string_view("[]:>|=\"").find(letter) != std::string_view::npos; }, ' ');
    return on_one_line(text);
}

struct MailWord {
    std::string text;  ///< In lower case.
    int depth = 0;     ///< How often its line has been quoted.
};

/// Line ends mean nothing, since mail wraps lines where it likes.
std::vector<MailWord> mail_words(std::string_view letter) {
    std::string text(letter);
    std::erase(text, '\r');
    constexpr auto codes = std::to_array<std::pair<std::string_view, std::string_view>>({{"=\n", ""},
                                                                                         {"=20", " "},
                                                                                         {"=C2=A0", " "},
                                                                                         {"=A0", " "},
                                                                                         {"&gt;", ">"},
                                                                                         {"&nbsp;", " "},
                                                                                         {"\xC2\xA0", " "},
                                                                                         {"\xE2\x80\x8B", ""},
                                                                                         {"“", " "},
                                                                                         {"”", " "},
                                                                                         {"→", " "},
                                                                                         {"[", " ["},
                                                                                         {"]", "] "},
                                                                                         {":", ": "}});
    for (const auto& [code, plain] : codes) replace_all(text, code, plain);
    std::vector<MailWord> words;
    std::istringstream lines(lowered(text));
    for (std::string line; std::getline(lines, line);) {
        const std::string_view margin = std::string_view(line).substr(0, line.find_first_not_of(">| \t"));
        const auto depth = static_cast<int>(std::ranges::count(margin, '>') + std::ranges::count(margin, '|'));
        std::ranges::replace_if(line, [](char c) { return c == '>' || c == '|' || c == '"' || c == '*'; }, ' ');
        std::istringstream parts(line);
        for (std::string word; parts >> word;) words.push_back({word, depth});
    }
    return words;
}

/// One copy of a form, in a letter that may quote several.
struct Form {
    int depth = 0;
    std::string side;
    std::optional<int> turn;
    std::map<int, std::string> orders;  ///< By force.
    bool ended = false;

    bool is_filled() const {
        return std::ranges::any_of(orders, [](const auto& order) { return !order.second.empty(); });
    }
};

std::optional<int> force_mark(const std::string& word) {
    if (word.size() < 3 || word.front() != '[' || word.back() != ']') return std::nullopt;
    return whole_number_in(std::string_view(word).substr(1, word.size() - 2));
}

std::vector<Form> forms_in(const std::vector<MailWord>& words) {
    std::vector<Form> forms;
    const auto word = [&](std::size_t i) { return i < words.size() ? std::string_view(words[i].text) : ""; };
    std::optional<int> force;
    bool in_orders = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (word(i) == "begin" && word(i + 1) == "orders:") {
            Form& form = forms.emplace_back(Form{words[i].depth});
            for (i += 2; i < words.size() && word(i) != "turn:"; ++i) form.side += words[i].text + ' ';
            form.turn = whole_number_in(word(++i));
            force.reset();
            in_orders = false;
        } else if (forms.empty() || forms.back().ended) {
            continue;
        } else if (word(i) == "end" && word(i + 1) == "of" && word(i + 2).starts_with("orders")) {
            forms.back().ended = true;
        } else if (const std::optional<int> number = force_mark(words[i].text)) {
            force = number;
            in_orders = false;
        } else if (force && word(i) == "orders:") {
            // A player may write the word again, under the line that he has quoted.
            in_orders = true;
            forms.back().orders.try_emplace(*force);
        } else if (in_orders) {
            forms.back().orders[*force] += words[i].text + ' ';
        }
    }
    return forms;
}

/// The least quoted, unless that is blank and the letter has the same form filled in.
Form latest_form(std::string_view letter) {
    if (letter.size() > longest_letter || !is_utf8(letter))
        throw InputError("That is too long for a letter, or is not text. Give only the message with the form.");
    const std::vector<Form> forms = forms_in(mail_words(letter));
    if (forms.empty())
        throw InputError("There is no order form in that. It runs from \"BEGIN ORDERS\" to \"END OF ORDERS\".");
    const Form top =
        std::ranges::min(forms, {}, [](const Form& form) { return std::pair(form.depth, !form.is_filled()); });
    return std::ranges::min(forms, {}, [&](const Form& form) {
        return std::tuple(form.side != top.side || form.turn != top.turn, !form.is_filled(), form.depth);
    });
}

Side side_of_form(const Form& form, const Theatre& theatre) {
    const auto bare = [](const std::string& name) {
        std::string letters;
        for (const MailWord& word : mail_words(harmless(name))) letters += word.text;
        return folded(letters);
    };
    for (const Side side : both_sides) {
        if (bare(form.side) == bare(theatre.name(side) + ',')) return side;
    }
    throw InputError("That form is not for either side of this campaign. Check that it is the right one.");
}

March read_order(const std::string& text, const Theatre& theatre, const Force& force) {
    Words words(text);
    const March orders = read_march(words, theatre, force.orders);
    if (!words.done()) words.refuse("an order such as \"to D4 via C3, attack\", \"stay, hold\" or \"leave\"");
    return vetted(theatre, force, orders);
}

}  // namespace

std::string order_form(const Theatre& theatre, const View& view) {
    const std::optional<Side> side = view.viewer.side();
    if (!side || view.stage != Stage::orders) return {};
    const Country& country = theatre.country;
    const Square middle{country.width / 2, country.height / 2};
    std::string text = fmt::format(
        "BEGIN ORDERS: {}, TURN: {}\n"
        "Fill in each force's last line, and send all of this back. A force\n"
        "whose line you leave blank carries on. You may write\n"
        "  to {}   or   to {} via {}   or   stay{}\n",
        harmless(theatre.name(*side)), view.turn, name_of(middle), name_of(middle),
        name_of({middle.x - 1, middle.y - 1}), side == invader ? "   or   leave" : "");
    if (theatre.rules.has_stances()) text += "  and then   attack   or   hold   or   withdraw if outnumbered\n";
    text += "  and   alone   to keep out of battles nearby, or   supporting\n";
    for (const ForceView& force : view.sides[*side].forces) {
        if (!force.on_map()) continue;
        std::string now = doing_text(theatre, force);
        std::ranges::replace(now, ':', ',');
        text +=
            fmt::format("\n[{}] {}, at {}, with {}.\n    Now - {}.\n    Orders: \n", force.number, harmless(force.name),
                        harmless(country.place(force.at)), counted(force.stands, "stand"), harmless(now));
    }
    return text + "\nEND OF ORDERS";
}

PostedOrders read_order_form(std::string_view letter, const Theatre& theatre, const State& state,
                             std::optional<Side> from) {
    const Form form = latest_form(letter);
    if (!form.turn || !form.ended)
        throw InputError("That form is cut short. It must run from \"BEGIN ORDERS\" to \"END OF ORDERS\".");
    const Side side = side_of_form(form, theatre);
    if (from && side != from) {
        throw InputError(
            fmt::format("That is the {} side's form, and not the {} side's.", theatre.name(side), theatre.name(*from)));
    }
    if (form.turn != state.turn || state.stage != Stage::orders) {
        throw InputError(fmt::format("That form is for turn {}, and {}.", *form.turn,
                                     state.stage == Stage::finished ? "the campaign is over"
                                     : state.stage == Stage::battles
                                         ? fmt::format("turn {} has been marched", state.turn)
                                         : fmt::format("this is turn {}. Ask for this turn's", state.turn)));
    }
    PostedOrders posted{{.side = side, .seals = true}};
    if (!form.is_filled()) {
        throw InputError(
            "No orders are filled in. They go inside the form, after \"Orders:\". If every force is to carry on, write "
            "\"as before\" for one.");
    }
    std::vector<std::string> faults;
    for (const auto& [number, text] : form.orders) {
        const std::optional<ForceId> id = state.force_numbered(side, number);
        if (text.empty()) continue;
        if (!id) throw InputError(fmt::format("That form has orders for a force [{}], and there is none.", number));
        try {
            posted.orders.marches[*id] = read_order(text, theatre, state.forces[*id]);
        } catch (const InputError& error) {
            faults.push_back(fmt::format("The orders for [{}] {} are \"{}\". {}", number, state.forces[*id].name,
                                         excerpt(on_one_line(text)), error.what()));
        }
    }
    if (!faults.empty()) throw InputError(joined(faults, "\n"));
    for (const ForceId id : ids_of(state.forces)) {
        const Force& force = state.forces[id];
        if (force.side != side || !force.on_map()) continue;
        const bool fresh = posted.orders.marches.contains(id);
        ForceView ordered{.at = force.at, .orders = fresh ? posted.orders.marches[id] : force.orders};
        ordered.route = route_of(theatre.country, force.at, ordered.orders);
        posted.understood.push_back(fmt::format("[{}] {}{}: {}.", force.number, force.name, fresh ? "" : ", as before",
                                                doing_text(theatre, ordered)));
    }
    return posted;
}

}  // namespace adjutant::campaign
