// The lines of pickers in a rule book's form that say when something applies, and those of its modifiers.
#include <fmt/format.h>

#include <QLabel>
#include <algorithm>

#include "core/book/conditions.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

using Sign = book::Clause::Sign;
using OfferList = std::vector<BookPage::Offer>;

/// The pickers of one test. They read it afresh each time, since a name in it may be changed while they show.
struct Pickers {
    BookPage* page;
    QString name;
    std::string path;
    BookPage::Field test;
    QString none;
    OfferList others;  ///< More ways to begin, in place of a test.

    book::Condition now() const { return condition_in(test(page->book()), page->scope()).value_or(book::Condition{}); }
    book::Clause clause(std::size_t place) const {
        return place < now().clauses.size() ? now().clauses[place] : book::Clause{};
    }

    template <class Alter>
    BookPage::Change altered(Alter alter) const {
        book::Condition condition = now();
        alter(condition);
        return [field = test, text = formula_of(condition)](book::Book& book) { field(book) = text; };
    }

    book::Clause usual() const {
        const auto is_offered = [](const book::Scope::Entry& entry) { return entry.is_flag && entry.offered; };
        return {std::ranges::find_if(page->scope().entries(), is_offered)->text};
    }

    OfferList leads(std::size_t place) const {
        const book::Condition condition = now();
        const std::string text = test(page->book());
        const bool has_it = place < condition.clauses.size();
        OfferList offers{{place == 0 ? none : "Take it out", altered([&](book::Condition& all) {
                              if (has_it) erase_at(all.clauses, place);
                          }),
                          text.empty()}};
        for (const auto& [caption, any, denies] :
             place == 0 ? std::vector{std::tuple{"If", condition.any, false}, {"Unless", condition.any, true}}
                        : std::vector{std::tuple{"and", false, false},
                                      {"and not", false, true},
                                      {"or", true, false},
                                      {"or not", true, true}}) {
            const auto alter = [&, one = any, fails = denies](book::Condition& all) {
                if (!has_it) all.clauses.push_back(usual());
                Sign& sign = all.clauses[std::min(place, all.clauses.size() - 1)].sign;
                if (fails || sign == Sign::fails) sign = fails ? Sign::fails : Sign::holds;
                all.any = one;
            };
            offers.push_back(
                {caption, altered(alter),
                 has_it && any == condition.any && denies == (condition.clauses[place].sign == Sign::fails)});
        }
        if (place > 0) return offers;
        offers.insert(offers.end(), others.begin(), others.end());
        offers.push_back(
            {"By a formula",
             [field = test, text](book::Book& book) { field(book) = '(' + (text.empty() ? "1" : text) + ')'; },
             !has_it && !text.empty()});
        return offers;
    }

    OfferList subjects(std::size_t place) const {
        const book::Condition condition = now();
        OfferList offers;
        for (const bool flags : {true, false}) {
            for (const book::Scope::Entry& entry : page->scope().entries()) {
                if (!entry.offered || entry.is_flag != flags ||
                    (entry.name.is_thrown() && !path.starts_with("result")) || place >= condition.clauses.size())
                    continue;
                book::Condition other = condition;
                book::Clause& own = other.clauses[place];
                own = {entry.text,
                       own.sign == Sign::fails ? Sign::fails
                       : flags                 ? Sign::holds
                                               : Sign::over,
                       own.value.empty() ? "0" : own.value};
                offers.push_back({qs(entry.caption),
                                  [field = test, other](book::Book& book) { field(book) = formula_of(other); },
                                  entry.text == condition.clauses[place].name});
            }
        }
        return offers;
    }

    OfferList signs(std::size_t place) const {
        const book::Clause own = clause(place);
        OfferList offers;
        const auto offer = [&](const char* caption, Sign sign) {
            const auto alter = [&](book::Condition& all) {
                if (place < all.clauses.size())
                    all.clauses[place] = {own.name, sign, own.value.empty() ? "0" : own.value};
            };
            offers.push_back({caption, altered(alter), sign == own.sign});
        };
        offer("is not 0", own.sign == Sign::fails ? Sign::fails : Sign::holds);
        for (auto sign = static_cast<int>(Sign::at_least); const char* words : book::comparison_words)
            offer(words, static_cast<Sign>(sign++));
        return offers;
    }

    std::vector<BookPage::Line> lines() const {
        const book::Condition condition = now();
        std::vector<BookPage::Line> all(std::max<std::size_t>(1, condition.clauses.size()));
        for (std::size_t place = 0; place < all.size(); ++place) {
            const QString own = place == 0 ? name : name + ' ' + QString::number(place + 1);
            all[place].push_back(narrow(page->menu(own, "", [*this, place] { return leads(place); }), 11));
            if (condition.clauses.empty()) break;
            const book::Clause& each = condition.clauses[place];
            all[place].push_back(narrow(page->menu(own + " what", path, [*this, place] { return subjects(place); }),
                                        page->scope().find(each.name)->is_flag ? 33 : 20));
            if (page->scope().find(each.name)->is_flag) continue;
            all[place].push_back(page->menu(own + " is", "", [*this, place] { return signs(place); }));
            const auto set = [*this, place](book::Book& book, const std::string& typed) {
                book::Condition then = condition_in(test(book), page->scope()).value_or(now());
                if (place < then.clauses.size()) then.clauses[place].value = typed;
                test(book) = formula_of(then);
            };
            if (each.sign > Sign::fails)
                all[place].push_back(
                    page->amount(own + " value", path, [*this, place] { return clause(place).value; }, set));
        }
        if (!condition.clauses.empty()) {
            all.back().push_back(page->button("Add to " + name.toLower(), "+", [*this](book::Book& book) {
                altered([this](book::Condition& more) { more.clauses.push_back(usual()); })(book);
            }));
        } else if (const std::string text = test(page->book()); !text.empty()) {
            all[0].push_back(
                page->text(name + " formula", path, text,
                           [field = test](book::Book& book, const std::string& typed) { field(book) = typed; }));
        }
        return all;
    }
};

/// What a modifier may change in this action.
OfferList things_changed(const book::Action& action, const std::function<book::Modifier&(book::Book&)>& find,
                         book::Changes now) {
    using book::Changes;
    const bool pool = action.kind == book::ThrowKind::pool;
    OfferList offers;
    const auto offer = [&](bool has_it, Changes on, const char* caption) {
        if (has_it || on == now)
            offers.push_back({caption, [find, on](book::Book& book) { find(book).on = on; }, on == now});
    };
    offer(true, Changes::the_throw, pool ? "each die to hit" : "the total");
    offer(true, Changes::dice, "the number of dice");
    offer(!action.numbers.wound_on.empty(), Changes::wound, "each die to wound");
    offer(!action.numbers.save_on.empty(), Changes::save, "each die to save");
    offer(pool, Changes::score, pool ? "the hits scored" : "the total, last");
    return offers;
}

}  // namespace

void list_condition(BookPage& page, const QString& name, const QString& label, const std::string& path,
                    const BookPage::Field& test, const QString& none) {
    for (QString first = label; const BookPage::Line& line : Pickers{&page, name, path, test, none, {}}.lines())
        page.row(std::exchange(first, {}), line);
}

void list_modifiers(BookPage& page, const std::function<std::vector<book::Modifier>&(book::Book&)>& list,
                    const book::Action* action) {
    using book::Modifier;
    const std::vector<Modifier>& all = list(page.book());
    for (std::size_t place = 0; place < all.size(); ++place) {
        const Modifier& now = all[place];
        const QString name = "Modifier " + QString::number(place + 1);
        const std::string path = fmt::format("{}modifiers[{}]", action != nullptr ? "" : "move_", place);
        const auto find = item_of(list, place);
        const auto count_by = [find](const char* per) {
            return [find, per](book::Book& book) {
                find(book).per = per;
                find(book).when.clear();
            };
        };
        const bool is_pool = action != nullptr && action->kind == book::ThrowKind::pool;
        const auto change_how = [find, is_pool](book::Book& book, std::size_t how) {
            Modifier& own = find(book);
            own.how = static_cast<Adjustment::How>(how);
            // Rules double and halve a pool's dice, and hardly ever their faces.
            if (is_pool && own.how != Adjustment::How::add && own.on == book::Changes::the_throw)
                own.on = book::Changes::dice;
            own.by = own.halves() ? "" : own.how == Adjustment::How::times ? "2" : "1";
        };
        QWidget* up = page.button("Move up " + name.toLower(), "↑", [list, place](book::Book& book) {
            std::swap(list(book)[place - 1], list(book)[place]);
        });
        up->setEnabled(place > 0);
        page.row(name, {page.text(name + " says", "", now.say, members_of(find)(&Modifier::say), "What it is called"),
                        page.choice(name + " does", {"Add", "Multiply by", "Halve, up", "Halve, down"},
                                    static_cast<std::size_t>(now.how), change_how),
                        now.halves() ? nullptr
                                     : narrow(page.amount(name + " by",
                                                          path + (now.how == Adjustment::How::add ? ".add" : ".times"),
                                                          member_of(find, &Modifier::by)),
                                              now.by.size() > 4 ? 16 : 7),
                        action == nullptr ? nullptr
                                          : page.menu(name + " on", path,
                                                      [&page, find, index = action - page.book().actions.data()] {
                                                          return things_changed(
                                                              page.book().actions[static_cast<std::size_t>(index)],
                                                              find, find(page.book()).on);
                                                      }),
                        up, page.button("Remove " + name.toLower(), "×", [list, place](book::Book& book) {
                            erase_at(list(book), place);
                        })});
        if (!now.per.empty()) {
            page.row("", {narrow(page.menu(name + " when", "",
                                           [count_by] {
                                               return OfferList{{"For each of", [](book::Book& /*book*/) {}, true},
                                                                {"Only once", count_by("")}};
                                           }),
                                 11),
                          page.amount(name + " per", path + ".per", member_of(find, &Modifier::per))});
        }
        if (!now.per.empty() && now.when.empty()) continue;
        const Pickers when{&page,        name + " when",
                           path + ".if", member_of(find, &Modifier::when),
                           "Always",     {{"For each of", count_by("unit.stands")}}};
        for (const BookPage::Line& line : when.lines()) page.row("", line);
    }
    page.field("", page.button("Add a modifier", "Add a modifier",
                               [list, test = action != nullptr ? "cover" : "unit.engaged"](book::Book& book) {
                                   list(book).push_back({.when = test, .by = "-1"});
                               }));
}

}  // namespace adjutant::ui::editor
