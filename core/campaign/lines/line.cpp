#include "core/campaign/lines/line.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/lines/vocabulary.h"
#include "core/model/limits.h"
#include "core/play/game/receipt.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr int most_reinforcements = 24;
constexpr std::array<std::string_view, 17> verbs{"next", "battle", "move", "stands",   "officers", "split",
                                                 "join", "tell",   "dice", "throw",    "overrule", "reinforce",
                                                 "seal", "both",   "lost", "computer", "suggest"};

class DeedReader {
public:
    DeedReader(std::string_view line, const Theatre& theatre, const State& state, const Seat& seat)
        : words_(line), theatre_(theatre), state_(state), seat_(seat) {}

    Instruction whole() {
        Instruction instruction = read();
        if (!words_.done()) {
            words_.refuse(std::holds_alternative<instructions::Give>(instruction)
                              ? "a square, \"via\", \"stay\", \"leave\", \"attack\", \"hold\" or \"withdraw\""
                              : "nothing more");
        }
        return instruction;
    }

private:
    Instruction read() {
        if (takes_umpires("next")) return instructions::Next{words_.take("anyway")};
        if (takes_umpires("battle")) return settling();
        if (takes_umpires("dice")) return instructions::UseDice{either("real", "app")};
        if (takes_ruling("move")) return moving();
        if (takes_ruling("stands")) return strength(false);
        if (takes_ruling("officers")) return strength(true);
        if (takes_ruling("split")) return splitting();
        if (takes_ruling("join")) return joining();
        if (takes_ruling("reinforce")) return reinforcing();
        if (takes_ruling("tell")) return telling();
        std::optional<Side> whose = words_.at_number() ? std::nullopt : named_side();
        if (!whose) whose = seat_.viewer.side();
        if (!whose) words_.refuse("a side and its orders, \"next\", \"battle\", or one of the umpire's rulings");
        if (takes_umpires("computer")) return instructions::Delegate{*whose, either("on", "off")};
        if (!seat_.viewer.knows(*whose))
            throw Rejection(Receipt::Status::forbidden, "Only that side, or the umpire, may give its orders.");
        return giving(*whose);
    }

    bool takes_umpires(std::string_view verb) {
        if (!words_.take(verb)) return false;
        if (!seat_.is_umpire()) throw Rejection(Receipt::Status::forbidden, "Only the umpire may do that.");
        return true;
    }

    /// Even the refusal of a ruling may give a secret away.
    bool takes_ruling(std::string_view verb) {
        if (!takes_umpires(verb)) return false;
        if (seat_.viewer != Viewer::umpire())
            throw Rejection(Receipt::Status::forbidden, "Turn to the umpire's view for that.");
        return true;
    }

    bool either(std::string_view yes, std::string_view no) {
        if (words_.take(yes)) return true;
        if (!words_.take(no)) words_.refuse(fmt::format("\"{}\" or \"{}\"", yes, no));
        return false;
    }

    std::optional<Side> named_side() {
        const auto found = words_.take_name(std::array{theatre_.name(invader), theatre_.name(defender)});
        return found ? std::optional(static_cast<Side>(*found)) : std::nullopt;
    }

    Side side() {
        const std::optional<Side> named = named_side();
        if (!named) words_.refuse(theatre_.name(invader) + " or " + theatre_.name(defender));
        return *named;
    }

    int number(std::string_view what) {
        const std::optional<int> given = words_.take_number();
        if (!given) words_.refuse(what);
        return *given;
    }

    ForceId force(Side of) {
        const int given = number("a force's number");
        const std::optional<ForceId> id = state_.force_numbered(of, given);
        if (!id) throw InputError(fmt::format("The {} side has no force {}.", theatre_.name(of), given));
        return *id;
    }

    Square place() {
        const std::optional<Square> square = words_.take_place(theatre_.country);
        if (!square) words_.refuse("a square, such as D4");
        return *square;
    }

    std::string text(std::string_view what, bool needed = true) {
        const std::string given = on_one_line(words_.take_quoted().value_or(""));
        if (given.empty() && needed) words_.refuse(fmt::format("{}, in quotes", what));
        // Room is left for what a brigade's or a regiment's name adds to it.
        if (given.size() > limits::name_bytes - 100 ||
            std::ranges::any_of(given, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }))
            throw InputError("That text is too long, or is not plain text. Shorten it, or type it afresh.");
        return given;
    }

    instructions::Give giving(Side whose) {
        instructions::Give given{whose};
        while (words_.at_number()) {
            const ForceId id = force(whose);
            given.marches[id] = read_march(words_, theatre_, state_.forces[id].orders);
        }
        given.suggests = words_.take("suggest");
        given.seals = words_.take("seal");
        if (given.marches.empty() && !given.suggests && !given.seals)
            words_.refuse("a force's number and its orders, \"suggest\" or \"seal\"");
        return given;
    }

    std::map<UnitNumber, int> losses(std::string_view word) {
        std::map<UnitNumber, int> lost;
        for (const bool given = words_.take(word); given && words_.at_number();) {
            const UnitNumber regiment(number("a regiment"));
            lost[regiment] = number("how many it lost");
        }
        return lost;
    }

    instructions::Settle settling() {
        const Square at = place();
        const auto found =
            std::ranges::find_if(state_.meetings, [&](const Meeting& met) { return met.open() && met.at == at; });
        if (found == state_.meetings.end())
            throw InputError("No battle is waiting at " + name_of(at) + ". Undo to change a result.");
        instructions::Settle settle{MeetingId(static_cast<int>(found - state_.meetings.begin()))};
        if (words_.take("carry")) return {settle.meeting, Settled::on_table};
        if (words_.take("computer")) return {settle.meeting, Settled::by_computer};
        if (words_.take("winner")) {
            settle.typed.winner = side();
            settle.typed.broke = words_.take("rout");
        } else if (!words_.take("drawn")) {
            words_.refuse("\"carry\", \"computer\", \"drawn\", or \"winner\" and a side");
        }
        settle.typed.lost = losses("lost");
        settle.typed.officers = losses("officers");
        return settle;
    }

    instructions::Move moving() {
        const ForceId id = force(side());
        words_.take("to");
        return {id, place()};
    }

    instructions::Strength strength(bool officers) {
        const UnitNumber regiment(number("a regiment's number"));
        return {regiment, number("how many it is to have"), officers};
    }

    instructions::Split splitting() {
        instructions::Split split;
        while (words_.at_number()) split.regiments.emplace_back(number("a regiment's number"));
        split.name = text("the regiments' numbers, and then the new force's name");
        split.commander = text("its commander", false);
        return split;
    }

    instructions::Join joining() {
        const Side of = side();
        const ForceId id = force(of);
        words_.take_any({"to", "into"});
        return {id, force(of)};
    }

    instructions::Reinforce reinforcing() {
        instructions::Reinforce coming{{.side = side()}};
        coming.fresh.at = place();
        coming.fresh.name = text("the force's name");
        coming.fresh.commander = text("its commander", false);
        std::vector<std::string> types;
        const auto rules = make_rules(theatre_.armies.rules, theatre_.armies.house_rules);
        for (const TypeSpec& type : declaration_of(*rules).types) types.push_back(type.key);
        do {
            const int count = number(fmt::format("how many regiments of each type, as in \"3 {}\"", types.front()));
            const std::optional<std::size_t> type = words_.take_name(types);
            if (!type) words_.refuse("one of these types: " + joined(types, ", "));
            if (count < 1 || count + count_of(coming.types) > most_reinforcements)
                throw InputError(fmt::format("Bring on from 1 to {} regiments at a time.", most_reinforcements));
            coming.types.insert(coming.types.end(), static_cast<std::size_t>(count), types[*type]);
            words_.take("and");
        } while (!words_.done());
        return coming;
    }

    instructions::Tell telling() {
        const std::optional<Side> whom = words_.take("both") ? std::nullopt : std::optional(side());
        return {whom, text("what the dispatch is to say")};
    }

    Words words_;
    const Theatre& theatre_;
    const State& state_;
    const Seat& seat_;
};

std::string losses_words(std::string_view word, const std::map<UnitNumber, int>& lost) {
    std::string text;
    for (const auto& [regiment, count] : lost) {
        if (count != 0) text += fmt::format(" {} {}", regiment.value, count);
    }
    return text.empty() ? text : fmt::format(" {}{}", word, text);
}

}  // namespace

Instruction read_line(std::string_view line, const Theatre& theatre, const State& state, const Seat& seat) {
    return DeedReader(line, theatre, state, seat).whole();
}

std::string side_word(const Theatre& theatre, Side side) {
    const std::string word = lowered(theatre.name(side));
    const bool plain = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
                       !among(verbs, word) && !folded(theatre.name(enemy_of(side))).starts_with(word);
    return plain ? theatre.name(side) : in_quotes(theatre.name(side));
}

std::string line_of(const Theatre& theatre, const State& state, const instructions::Give& orders) {
    std::vector<std::string> parts;
    parts.reserve(orders.marches.size() + 2);
    for (const auto& [id, march] : orders.marches)
        parts.push_back(fmt::format("{} {}", state.forces[id].number, march_words(theatre, march)));
    if (orders.suggests) parts.emplace_back("suggest");
    if (orders.seals) parts.emplace_back("seal");
    return side_word(theatre, orders.side) + ' ' + joined(parts, "; ");
}

std::string line_of(const Theatre& theatre, const State& state, const instructions::Settle& settling) {
    const std::string start = "battle " + name_of(state.meetings[settling.meeting].at);
    if (settling.how != Settled::typed) return start + (settling.how == Settled::on_table ? " carry" : " computer");
    const Result& result = settling.typed;
    return start + (result.winner ? " winner " + side_word(theatre, *result.winner) : " drawn") +
           (result.winner && result.broke ? " rout" : "") + losses_words("lost", result.lost) +
           losses_words("officers", result.officers);
}

}  // namespace adjutant::campaign
