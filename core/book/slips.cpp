#include "core/book/slips.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "core/book/book_file.h"
#include "core/book/bound_book.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

bool is_below_zero(const Formula& formula) {
    if (formula.names.empty()) return formula.constant() < 0;
    return !formula.mentions(Name::Is::score) && !formula.mentions(Name::Is::grade) &&
           std::ranges::all_of(formula.terms, [](const Phrasing& term) { return term.sign < 0; });
}

/// Whether it has the other's letters in any order, but for one or two.
bool is_slip_for(std::string_view typed, std::string_view meant) {
    std::array letters{lowered(typed), lowered(meant)};
    for (std::string& each : letters) std::ranges::sort(each);
    std::string odd;
    std::ranges::set_symmetric_difference(letters[0], letters[1], std::back_inserter(odd));
    return odd.size() <= (meant.size() > 3 ? 2U : 1U);
}

class Proofreader {
public:
    explicit Proofreader(const BoundBook& bound) : bound_(bound), book_(bound.book) {}

    Slips read() {
        read_count("Move", bound_.move);
        for (std::size_t track = 0; track < bound_.tracks.size(); ++track) {
            read_effects(fmt::format("Track \"{}\", full", book_.tracks[track].key), bound_.tracks[track].full);
            read_effects(fmt::format("Track \"{}\", empty", book_.tracks[track].key), bound_.tracks[track].empty);
        }
        for (std::size_t i = 0; i < bound_.actions.size(); ++i) read_action(book_.actions[i], bound_.actions[i]);
        for (std::size_t deck = 0; deck < bound_.decks.size(); ++deck) {
            for (int place = 0; const BoundCard& card : bound_.decks[deck].cards)
                read_formula(fmt::format("Deck \"{}\", card {}, who", book_.decks[deck].name, ++place), card.who);
        }
        for (const Type& type : book_.types) read_stats(type);
        return std::move(slips_);
    }

private:
    void read_formula(const std::string& where, const std::optional<Formula>& formula) {
        if (!formula) return;
        for (const Name& name : formula->names) {
            if (name.is == Name::Is::stat) named_.push_back(bound_.stats[name.index]);
        }
        if (formula->expression.mixes_comparisons())
            slips_.warnings.push_back(where +
                                      ": Each comparison of a run is between its two neighbours, and all must hold. If "
                                      "that is not meant, use brackets.");
    }

    /// A number of inches or of stands.
    void read_count(const std::string& where, const std::optional<Formula>& formula) {
        read_formula(where, formula);
        if (!formula) return;
        if (is_below_zero(*formula)) {
            slips_.faults.push_back(where + ": Less than 0 counts as 0 here. Take off the minus sign.");
        } else if (const std::optional<int> whole = formula->constant();
                   whole && rounded_down(-formula->expression.value({}).value_or(0)) != -*whole) {
            slips_.warnings.push_back(fmt::format("{}: It is rounded down to {}.", where, *whole));
        }
    }

    void read_effects(const std::string& where, const BoundEffects& effects) {
        for (const BoundAmount& amount : effects.amounts) {
            const bool of_track = amount.does == Does::track;
            const std::string own = fmt::format(
                "{}, {}", where, of_track ? book_.tracks[amount.track].key : key_of(amount_keys, amount.does));
            of_track || amount.does == Does::stands ? read_formula(own, amount.formula)
                                                    : read_count(own, amount.formula);
        }
    }

    void read_action(const Action& written, const BoundAction& action) {
        const std::string where = fmt::format("Action \"{}\", ", written.name);
        read_count(where + "reach", action.reach);
        read_formula(where + "when", action.when);
        each_number(
            written.kind,
            [&](const char* key, bool /*required*/, const auto& number) { read_formula(where + key, number); },
            action.numbers);
        for (int place = 0; const BoundRow& row : action.rows) {
            const std::string own = fmt::format("{}row {}, ", where, ++place);
            read_formula(own + "from", row.from);
            read_formula(own + "to", row.to);
            read_effects(own + "unit", row.unit);
            read_effects(own + "target", row.target);
        }
    }

    /// One that no formula names may be only for the data sheet, unless it is much like one that the type lacks.
    void read_stats(const Type& type) {
        std::vector<std::string> lacking = named_;
        std::erase_if(lacking,
                      [&](const std::string& name) { return std::ranges::count(type.stats, name, &Stat::name) > 0; });
        for (const Stat& stat : type.stats) {
            if (std::ranges::count(named_, stat.name) > 0) continue;
            const std::string unused = fmt::format("Type \"{}\", stats, {}: No formula names it", type.key, stat.name);
            const auto meant =
                std::ranges::find_if(lacking, [&](const std::string& name) { return is_slip_for(stat.name, name); });
            if (meant != lacking.end()) {
                slips_.faults.push_back(
                    fmt::format("{0}, and the type has no \"{1}\", which so counts as 0. Did you "
                                "mean \"{1}\"? If not, add {1} = 0.",
                                unused, *meant));
            } else {
                slips_.warnings.push_back(unused + ", so it does nothing.");
            }
        }
    }

    const BoundBook& bound_;
    const Book& book_;
    std::vector<std::string> named_;
    Slips slips_;
};

}  // namespace

Slips slips_in(std::string_view book_text) {
    std::vector<Problem> none;
    const BoundBook bound = bind_book(read_book(book_text, "The rule book"), none);
    return Proofreader(bound).read();
}

}  // namespace adjutant::book
