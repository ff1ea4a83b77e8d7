#include "core/play/game/book_change.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/book/book_file.h"
#include "core/engine/counter_access.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/rule_set.h"
#include "core/history/changes.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// The names of the parts that differ.
std::string what_differs(book::Book old, book::Book now) {
    std::vector<std::string> names;
    const auto compare = [&]<class T>(std::vector<T>& was, std::vector<T>& is, std::string T::* name) {
        for (const T& part : is) {
            if (std::ranges::count(was, part) == 0) names.push_back(part.*name);
        }
        was = is = {};
    };
    compare(old.tracks, now.tracks, &book::Track::key);
    compare(old.types, now.types, &book::Type::key);
    compare(old.actions, now.actions, &book::Action::name);
    compare(old.decks, now.decks, &book::Deck::name);
    if (old != now) names.emplace_back("its first page");
    return joined(names, ", ");
}

[[noreturn]] void refuse_book(const std::string& why) {
    throw InputError(
        fmt::format("This battle cannot take that rule book: {}. Keep that change for a new battle.", why));
}

}  // namespace

Order rule_book_order(const Position& position, const std::string& book_text) {
    const Battle& battle = position.battle;
    if (!book::is_rule_book(battle.rules))
        throw InputError(
            "This battle is played by one of the built-in rule sets, and has no rule book. Change its house rules.");
    const book::Book now = book::read_book(book_text, "The rule book");
    const std::string text = book::is_rule_book(book_text) ? book_text : book_text + '\n';
    std::vector<RuleSetting> house;
    std::ranges::copy_if(battle.settings, std::back_inserter(house), &RuleSetting::house);
    const auto rules = make_rules(text, house);
    const Declaration& from = position.rules->declaration();
    const Declaration& to = rules->declaration();
    if (const std::string why = why_cannot_follow(from, to); !why.empty()) refuse_book(why);
    for (const Unit& unit : battle.units) {
        if (to.type(unit.type) == nullptr)
            refuse_book(fmt::format("it has no type \"{}\", which unit {} is", unit.type, unit.number.value));
    }
    for (const CounterSpec& spec : to.counters) {
        for (int index = 0; !spec.label.empty() && index < owners_in(battle, spec.owner); ++index) {
            if (counter_of(battle, spec, index) > spec.most)
                refuse_book(fmt::format("{} already stands above {} somewhere", spec.label, spec.most));
        }
    }
    Order order = setting_order(Setting::rule_book, {});
    order.settings = rules->values().settings();
    order.settings.insert(order.settings.begin(),
                          {what_differs(book::read_book(battle.rules, "The rule book"), now), text});
    return order;
}

}  // namespace adjutant
