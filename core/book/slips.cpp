#include "core/book/slips.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "core/book/book_file.h"
#include "core/book/scope.h"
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
        for (const std::string& where : bound_.runs)
            slips_.warnings.push_back(where +
                                      ": Each comparison of a run is between its two neighbours, and all must hold. If "
                                      "that is not meant, use brackets.");
        read_count("Move", bound_.move);
        for (std::size_t track = 0; track < bound_.tracks.size(); ++track) {
            read_effects(fmt::format("Track \"{}\", full", book_.tracks[track].key), bound_.tracks[track].full);
            read_effects(fmt::format("Track \"{}\", empty", book_.tracks[track].key), bound_.tracks[track].empty);
        }
        for (std::size_t i = 0; i < bound_.actions.size(); ++i) read_action(book_.actions[i], bound_.actions[i]);
        for (const Type& type : book_.types) read_stats(type);
        for (const Chart& chart : book_.charts) read_chart(chart);
        for (std::size_t state = 0; state < book_.states.size(); ++state) {
            if (!changed_states_.contains(state))
                slips_.warnings.push_back(fmt::format(
                    "State \"{}\": Nothing changes it. For a unit to do so, add an action whose result sets it.",
                    book_.states[state].key));
        }
        if (bound_.activation_phase > 0U && book_.activation.order != TurnOrder::until_fail)
            slips_.warnings.push_back(fmt::format(
                "Who acts: {} comes once a bound, in its first half, so the second side has {} only afterwards.",
                book_.activation.phase, book_.phases[0]));
        return std::move(slips_);
    }

private:
    void read_chart(const Chart& chart) {
        if (std::ranges::count(bound_.named, "chart." + chart.key) == 0)
            slips_.warnings.push_back(fmt::format("Chart \"{}\": No action reads it, so it does nothing.", chart.key));
        for (const Chart::Axis* axis : {&chart.rows, &chart.columns}) {
            std::vector<std::string> lacking = named_headings(book_, axis->by);
            std::erase_if(lacking, [&](const std::string& name) {
                return std::ranges::count(axis->headings, key_from(name), key_from) > 0;
            });
            if (!lacking.empty())
                slips_.warnings.push_back(fmt::format("Chart \"{}\": It has no {} for {}, so it gives 0 there.",
                                                      chart.key, axis == &chart.rows ? "row" : "column",
                                                      joined(lacking, " or ")));
        }
    }

    /// A number of inches or of stands.
    void read_count(const std::string& where, const std::optional<Formula>& formula) {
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
            if (amount.does == Does::state) changed_states_.insert(amount.track);
            if (amount.does != Does::track && amount.does != Does::state && amount.does != Does::stands)
                read_count(fmt::format("{}, {}", where, key_of(amount_keys, amount.does)), amount.formula);
        }
    }

    void read_action(const Action& written, const BoundAction& action) {
        const std::string where = fmt::format("Action \"{}\", ", written.name);
        read_count(where + "reach", action.reach);
        for (int place = 0; const BoundRow& row : action.rows) {
            const std::string own = fmt::format("{}row {}, ", where, ++place);
            row.each_consequence([&](const BoundConsequence& each) {
                read_effects(own + "unit", each.unit);
                read_effects(own + "target", each.target);
            });
        }
    }

    /// One that no formula names may be only for the data sheet, unless it is much like one that the type lacks.
    void read_stats(const Type& type) {
        std::vector<std::string> lacking = bound_.named;
        std::erase_if(lacking,
                      [&](const std::string& name) { return std::ranges::count(type.stats, name, &Stat::name) > 0; });
        for (const Stat& stat : type.stats) {
            if (std::ranges::count(bound_.named, stat.name) > 0) continue;
            const std::string unused =
                fmt::format("Type \"{}\", stats, {}: Nothing in the book uses it", type.key, stat.name);
            const auto meant =
                std::ranges::find_if(lacking, [&](const std::string& name) { return is_slip_for(stat.name, name); });
            if (meant != lacking.end()) {
                slips_.faults.push_back(
                    fmt::format("{0}, and the type has no \"{1}\", which so counts as 0. Did you "
                                "mean \"{1}\"? If not, add {1} = 0.",
                                unused, *meant));
            } else if (idle_stats_.insert(stat.name).second) {
                slips_.warnings.push_back(unused + ".");
            }
        }
    }

    const BoundBook& bound_;
    const Book& book_;
    Slips slips_;
    std::set<std::size_t> changed_states_;
    std::set<std::string> idle_stats_;
};

}  // namespace

Slips slips_in(std::string_view book_text) {
    std::vector<Problem> none;
    const BoundBook bound = bind_book(read_book(book_text, "The rule book"), none);
    return Proofreader(bound).read();
}

}  // namespace adjutant::book
