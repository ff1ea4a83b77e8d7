// The page of a rule book's action: its throw, its results and their effects.

#include <fmt/format.h>

#include <QLabel>
#include <algorithm>
#include <map>

#include "core/book/editing.h"
#include "core/book/scope.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

using book::Action;
using book::Book;

class ActionPageFiller {
public:
    ActionPageFiller(BookPage& page, std::size_t index) : page_(page), find_{index}, now_(page.book().actions[index]) {}

    void fill() {
        add_terms();
        add_throw();
        if (now_.kind != book::ThrowKind::none || !now_.modifiers.empty()) {
            page_.heading("Modifiers", now_.is_two_sided() ? "They apply in order, to each side for itself."
                                                           : "They apply in order.");
            list_modifiers(page_, member_of(find_, &Action::modifiers), &now_);
        }
        page_.heading("Results", "The first row that holds is taken.");
        for (std::size_t place = 0; place < now_.result.size(); ++place) add_row_lines(place);
        page_.field("", page_.button("Add a row", "Add a row", [find = find_](Book& book) { add_row(find(book)); }));
        add_facts();
    }

private:
    struct Finder {
        std::size_t index;
        Action& operator()(Book& book) const { return book.actions[index]; }
    };

    template <class Enum>
    QWidget* choice(const QString& name, const QStringList& captions, Enum Action::* member) {
        return page_.choice(
            name, captions, static_cast<std::size_t>(now_.*member),
            [find = find_, member](Book& book, std::size_t chosen) { find(book).*member = static_cast<Enum>(chosen); });
    }

    void add_terms() {
        const auto set = members_of(find_);
        page_.heading("Action");
        page_.row("Name",
                  {page_.text("Name", "name", now_.name,
                              [index = find_.index](Book& book, const std::string& name) {
                                  rename_action(book, index, name);
                              }),
                   plain_label("It is"),
                   choice("Role", {"None of these", "Fire", "Melee", "A morale test", "A rally"}, &Action::role)});
        const bool reacts = now_.by == book::TakenBy::reaction;
        page_.row(
            "Taken",
            {choice(
                 "Taken by",
                 {"By the active side", "By the other side", "By both sides", "Only when called for", "As a reaction"},
                 &Action::by),
             reacts ? choice("Reacts to", {"when an enemy has moved", "when it is charged", "when it is fired on"},
                             &Action::on)
                    : nullptr,
             now_.is_ordered() ? plain_label("in") : nullptr,
             now_.is_ordered() || (!now_.phase.empty() && std::ranges::count(page_.book().phases, now_.phase) == 0)
                 ? page_.one_of("Phase", "phase", phase_names, member_of(find_, &Action::phase))
                 : nullptr,
             page_.tick("Compulsory", "Compulsory", now_.must, set(&Action::must))});
        page_.row(
            "Reach",
            {page_.amount("Reach", "reach", member_of(find_, &Action::reach), "No target. Or inches: 0 for contact"),
             plain_label("Friends join within"),
             narrow(page_.amount("Friends join within", "joins", member_of(find_, &Action::joins), "Never"), 10)});
        list_condition(page_, "Only when", "Allowed", "when", member_of(find_, &Action::when), "Always");
        page_.field("In words", page_.text("In words", "", now_.text, set(&Action::text),
                                           "Anything that the desk should say with it"));
    }

    void add_throw() {
        static const std::map<std::string_view, std::pair<const char*, const char*>> captions{
            {"dice", {"Dice", "How many"}},
            {"sides", {"Sides", "Of each die"}},
            {"hit_on", {"Hits on", "This or more"}},
            {"extra_on", {"One more on", "No face counts twice"}},
            {"wound_on", {"Wounds on", "Every hit wounds"}},
            {"save_on", {"Saved on", "Nothing is saved"}},
            {"times", {"Times", "1"}},
            {"add", {"Add", "0"}}};
        const auto set = members_of(find_);
        const bool pool = now_.kind == book::ThrowKind::pool;
        page_.heading("Throw");
        page_.row("Kind", {page_.choice("Kind of throw",
                                        {"A pool: count the hits", "A sum: add the dice up",
                                         "Opposed: its total less the enemy's", "No throw"},
                                        static_cast<std::size_t>(now_.kind),
                                        [find = find_](Book& book, std::size_t kind) {
                                            change_throw(find(book), static_cast<book::ThrowKind>(kind));
                                        }),
                           pool || now_.both
                               ? page_.tick("Both throw", "Both sides throw it at once", now_.both, set(&Action::both))
                               : nullptr});
        BookPage::Line line;
        QString label;
        const auto add = [&](const char* key, bool /*required*/, const std::string& /*value*/) {
            const auto [caption, hint] = captions.at(key);
            const auto field = [find = find_, key](Book& book) -> std::string& {
                std::string* found = &find(book).numbers.dice;
                each_number(
                    find(book).kind,
                    [&](std::string_view each, bool /*required*/, std::string& number) {
                        if (each == key) found = &number;
                    },
                    find(book).numbers);
                return *found;
            };
            if (line.empty()) label = caption;
            if (!line.empty()) line.push_back(narrow(plain_label(caption), 10));
            line.push_back(
                page_.amount(caption, fmt::format("{}.{}", key_of(book::throw_keys, now_.kind), key), field, hint));
            if (line.size() > 1) page_.row(label, std::exchange(line, {}));
        };
        each_number(now_.kind, add, now_.numbers);
        if (!line.empty()) page_.row(label, line);
        if (!pool) return;
        page_.row("", {choice("Re-roll", {"No re-roll", "Re-roll ones", "Re-roll misses"}, &Action::reroll),
                       page_.tick("Natural", "Top face hits, 1 misses", now_.natural, set(&Action::natural)),
                       page_.tick("Odd die", "A fraction is the chance of a die", now_.odd, set(&Action::odd))});
    }

    /// Adds what it does to the line, and gives each of its effects a line below.
    void add_consequence(const QString& name, const QString& label, const std::string& path,
                         const std::function<book::Consequence&(Book&)>& find, BookPage::Line line,
                         const BookPage::Line& end, const BookPage::Field& when = {}) {
        const EffectsPlace own{name + " unit", "Unit", path + ".unit", member_of(find, &book::Consequence::unit)};
        const EffectsPlace theirs{name + " target", "Target", path + ".target",
                                  member_of(find, &book::Consequence::target)};
        line.insert(line.end(), {page_.text(name + " says", path, find(page_.book()).say,
                                            members_of(find)(&book::Consequence::say), "What it is called"),
                                 effect_adder(page_, own, "+ unit"), effect_adder(page_, theirs, "+ target")});
        line.insert(line.end(), end.begin(), end.end());
        page_.row(label, line);
        if (when && !when(page_.book()).empty())
            list_condition(page_, name + " when", "", path + ".when", when, "Always");
        list_effects(page_, own);
        list_effects(page_, theirs);
    }

    void add_row_lines(std::size_t place) {
        using book::Row;
        const Row row = now_.result[place];
        const QString name = "Row " + QString::number(place + 1);
        const std::string path = fmt::format("result[{}]", place);
        const auto find = item_of(member_of(find_, &Action::result), place);
        const auto bound = [&](const char* key, std::string Row::* member) {
            constexpr std::size_t short_number = 4;
            QWidget* box = page_.amount(name + ' ' + key, path + '.' + key, member_of(find, member), "any");
            return (row.*member).size() > short_number ? box : narrow(box, 7);
        };
        const std::string test = now_.is_two_sided()                  ? "own >= 2 * theirs"
                                 : now_.kind == book::ThrowKind::pool ? "tops > 0"
                                                                      : "cover";
        const auto more = [find, test, row, place, action = find_] {
            std::vector<BookPage::Offer> offers{{"Its owner chooses between…", [find](Book& book) {
                                                     do
                                                         find(book).choose.push_back(
                                                             {fmt::format("Choice {}", find(book).choose.size() + 1)});
                                                     while (find(book).choose.size() < 2);
                                                 }}};
            if (row.when.empty()) offers.push_back({"Only if…", [find, test](Book& book) { find(book).when = test; }});
            if (!row.again) offers.push_back({"Throw again", [find](Book& book) { find(book).again = true; }});
            if (!row.ends_turn)
                offers.push_back({"Ends the turn", [find](Book& book) { find(book).ends_turn = true; }});
            if (place > 0)
                offers.push_back({"Move this row up", [action, place](Book& book) {
                                      std::swap(action(book).result[place - 1], action(book).result[place]);
                                  }});
            return offers;
        };
        const bool has_score = now_.kind != book::ThrowKind::none || !row.from.empty() || !row.to.empty();
        add_consequence(name, name, path, find,
                        has_score ? BookPage::Line{bound("from", &Row::from), plain_label("to"), bound("to", &Row::to)}
                                  : BookPage::Line{},
                        {page_.adder("More for " + name.toLower(), "more", more),
                         page_.button("Remove " + name.toLower(), "×",
                                      [action = find_, place](Book& book) { erase_at(action(book).result, place); })},
                        member_of(find, &Row::when));
        if (row.again)
            page_.field("", page_.tick(name + " again", "Then throw again", true, members_of(find)(&Row::again)));
        if (row.ends_turn)
            page_.field(
                "", page_.tick(name + " ends the turn", "It ends the turn", true, members_of(find)(&Row::ends_turn)));
        for (std::size_t index = 0; index < row.choose.size(); ++index) {
            const QString own = name + " choice " + QString::number(index + 1);
            add_consequence(own, "", fmt::format("{}.choose[{}]", path, index),
                            item_of(member_of(find, &Row::choose), index), {plain_label(index == 0 ? "Either" : "Or")},
                            {page_.button("Remove " + own.toLower(), "×",
                                          [find, index](Book& book) { erase_at(find(book).choose, index); })});
        }
    }

    void add_facts() {
        page_.heading("Questions",
                      "What only the table knows. Each can then be picked above by its name. The answer is no, or 0, "
                      "unless it is said.");
        for (std::size_t place = 0; place < now_.ask.size(); ++place) {
            const QString name = "Fact " + QString::number(place + 1);
            const auto set =
                members_of([find = find_, place](Book& book) -> book::Fact& { return find(book).ask[place]; });
            page_.row(name, {narrow(page_.text(name, "ask." + now_.ask[place].key, now_.ask[place].key,
                                               [find = find_, place](Book& book, const std::string& key) {
                                                   rename_fact(find(book), place, key);
                                               }),
                                    12),
                             page_.text(name + " question", "", now_.ask[place].question, set(&book::Fact::question)),
                             page_.choice(name + " is", {"Yes or no", "A count"}, now_.ask[place].most > 1 ? 1 : 0,
                                          [most = set(&book::Fact::most)](Book& book, std::size_t counts) {
                                              most(book, counts == 1 ? 6 : 1);
                                          }),
                             now_.ask[place].most > 1 ? page_.count(name + " at most", "", now_.ask[place].most, 2,
                                                                    book::most::boxes, set(&book::Fact::most))
                                                      : nullptr,
                             page_.button("Remove " + name.toLower(), "×",
                                          [find = find_, place](Book& book) { erase_at(find(book).ask, place); })});
        }
        page_.field(
            "", page_.button("Add a question", "Add a question", [find = find_](Book& book) { add_fact(find(book)); }));
    }

    BookPage& page_;
    Finder find_;
    const Action& now_;
};

}  // namespace

void fill_action_page(BookPage& page, std::size_t index) {
    ActionPageFiller(page, index).fill();
}

}  // namespace adjutant::ui::editor
