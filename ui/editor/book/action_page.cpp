// The page of a rule book's action: its throw, its results and their effects.

#include <fmt/core.h>

#include <QAbstractItemView>
#include <QComboBox>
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

QString amount_caption(const Book& book, const std::string& of) {
    static const std::map<std::string, QString> captions{{"stands", "Stands, + or −"},
                                                         {"to_zone", "Stands to the zone"},
                                                         {"from_zone", "Stands from the zone"},
                                                         {"fall_back", "Falls back, in inches"}};
    const auto track = std::ranges::find(book.tracks, of, &book::Track::key);
    return captions.contains(of)        ? captions.at(of)
           : track != book.tracks.end() ? qs(label_of(*track)) + ", + or −"
                                        : qs(of);
}

class ActionPageFiller {
public:
    ActionPageFiller(BookPage& page, std::size_t index) : page_(page), find_{index}, now_(page.book().actions[index]) {}

    void fill() {
        add_terms();
        add_throw();
        add_rows();
        add_facts();
        page_.heading("What a formula may name", qs(joined(names_in_scope(page_.book(), &now_), ", ")));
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
        page_.row("Phase", {page_.one_of("Phase", "phase", page_.book().phases, now_.phase, set(&Action::phase)),
                            choice("Taken by",
                                   {"By the active side", "By the other side", "By both sides", "Only when called for"},
                                   &Action::by),
                            page_.tick("Compulsory", "Compulsory", now_.must, set(&Action::must))});
        page_.field("Reach", page_.text("Reach", "reach", now_.reach, set(&Action::reach),
                                        "No target. Or inches to an enemy: 0 for contact"));
        page_.field("Only when", page_.text("Only when", "when", now_.when, set(&Action::when),
                                            "Always. Or a test such as unit.stands > 1"));
        page_.field("In words", page_.text("In words", "", now_.text, set(&Action::text),
                                           "Anything that the desk should say with it"));
    }

    void add_throw() {
        static const std::map<std::string_view, std::pair<const char*, const char*>> captions{
            {"dice", {"Dice", "How many"}},
            {"sides", {"Sides", "Of each die"}},
            {"hit_on", {"Hits on", "This or more"}},
            {"save_on", {"Saved on", "Nothing is saved"}},
            {"times", {"Times", "1"}},
            {"add", {"Add", "0"}}};
        page_.heading("Throw");
        page_.field(
            "Kind",
            page_.choice("Kind of throw",
                         {"A pool: count the hits", "A sum: add the dice up", "Opposed: its total less the enemy's"},
                         static_cast<std::size_t>(now_.kind), [find = find_](Book& book, std::size_t kind) {
                             Action& action = find(book);
                             action.kind = static_cast<book::ThrowKind>(kind);
                             const bool pool = action.kind == book::ThrowKind::pool;
                             action.numbers = {.dice = action.numbers.dice,
                                               .sides = action.numbers.sides,
                                               .hit_on = pool ? "4" : "",
                                               .add = pool ? "" : action.numbers.add};
                             if (action.kind == book::ThrowKind::opposed && action.reach.empty()) action.reach = "0";
                         }));
        const auto add = [&](const char* key, bool /*required*/, const std::string& value) {
            const auto [caption, hint] = captions.at(key);
            const auto set = [find = find_, key](Book& book, const std::string& typed) {
                const auto assign = [&](std::string_view each, bool /*required*/, std::string& number) {
                    if (each == key) number = typed;
                };
                each_number(find(book).kind, assign, find(book).numbers);
            };
            page_.field(caption, page_.text(caption, fmt::format("{}.{}", key_of(book::throw_keys, now_.kind), key),
                                            value, set, hint));
        };
        each_number(now_.kind, add, now_.numbers);
    }

    void add_rows() {
        page_.heading("Results");
        for (std::size_t place = 0; place < now_.result.size(); ++place) {
            const book::Row& row = now_.result[place];
            const QString name = "Row " + QString::number(place + 1);
            const std::string path = fmt::format("result[{}]", place);
            const auto find = [action = find_, place](Book& book) -> book::Row& { return action(book).result[place]; };
            const auto set = members_of(find);
            const auto bound = [&](const char* key, const std::string& value,
                                   const BookPage::Setter<std::string>& setter) {
                constexpr std::size_t short_number = 5;
                QWidget* box = page_.text(name + ' ' + key, path + '.' + key, value, setter, "any");
                return value.size() > short_number ? box : narrow(box, short_number);
            };
            const EffectsPlace own{name + " unit", "Unit", path + ".unit",
                                   [find](Book& book) -> book::Effects& { return find(book).unit; }};
            const EffectsPlace theirs{name + " target", "Target", path + ".target",
                                      [find](Book& book) -> book::Effects& { return find(book).target; }};
            page_.row(name, {bound("from", row.from, set(&book::Row::from)), plain_label("to"),
                             bound("to", row.to, set(&book::Row::to)),
                             page_.text(name + " says", path, row.say, set(&book::Row::say), "What it is called"),
                             narrow(effect_adder(page_, own, row.unit, "+ unit"), 9),
                             narrow(effect_adder(page_, theirs, row.target, "+ target"), 10),
                             page_.button("Remove " + name.toLower(), "×", [action = find_, place](Book& book) {
                                 erase_at(action(book).result, place);
                             })});
            list_effects(page_, own, row.unit);
            list_effects(page_, theirs, row.target);
        }
        page_.field("", page_.button("Add a row", "Add a row", [find = find_](Book& book) { add_row(find(book)); }));
    }

    void add_facts() {
        page_.heading("Questions",
                      "What only the table knows. A formula takes the name as 1 for yes, and as 0 unless it is said.");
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

void list_effects(BookPage& page, const EffectsPlace& place, const book::Effects& effects) {
    const auto line = [&](const QString& what, QWidget* control, const std::function<void(book::Effects&)>& remove) {
        page.row("", {narrow(muted_label(place.label), 4), narrow(plain_label(what), 17), control,
                      page.button("Remove " + place.name.toLower() + ": " + what, "×",
                                  [find = place.find, remove](Book& book) { remove(find(book)); })});
    };
    for (std::size_t index = 0; index < effects.amounts.size(); ++index) {
        const book::Amount& amount = effects.amounts[index];
        line(amount_caption(page.book(), amount.of),
             page.text(place.name + ' ' + qs(amount.of), place.path + '.' + amount.of, amount.formula,
                       [find = place.find, index](Book& book, const std::string& typed) {
                           find(book).amounts[index].formula = typed;
                       }),
             [index](book::Effects& own) { erase_at(own.amounts, index); });
    }
    if (effects.leaves) line("Leaves the field", nullptr, [](book::Effects& own) { own.leaves = false; });
    if (effects.then.empty()) return;
    line("Then takes",
         page.one_of(place.name + " then", place.path + ".then", action_names(page.book()), effects.then,
                     members_of(place.find)(&book::Effects::then)),
         [](book::Effects& own) { own.then.clear(); });
}

QWidget* effect_adder(BookPage& page, const EffectsPlace& place, const book::Effects& effects, const QString& caption) {
    const Book& now = page.book();
    QStringList captions{caption};
    std::vector<std::function<void(Book&)>> adders{[](Book& /*book*/) {}};
    const auto offer = [&](const QString& text, std::function<void(Book&)> add) {
        captions << text;
        adders.push_back(std::move(add));
    };
    const auto has = [&](const std::string& of) {
        return std::ranges::count(effects.amounts, of, &book::Amount::of) > 0;
    };
    for (std::size_t track = 0; track < now.tracks.size(); ++track) {
        if (has(now.tracks[track].key)) continue;
        offer(amount_caption(now, now.tracks[track].key),
              [find = place.find, track](Book& book) { find(book).amounts.push_back({book.tracks[track].key, "1"}); });
    }
    for (const book::Amount& usual :
         {book::Amount{"stands", "-1"}, {"fall_back", "6"}, {"to_zone", "1"}, {"from_zone", "1"}}) {
        if (has(usual.of) || (usual.of.ends_with("zone") && now.zone.empty())) continue;
        offer(amount_caption(now, usual.of),
              [find = place.find, usual](Book& book) { find(book).amounts.push_back(usual); });
    }
    if (!effects.leaves) offer("Leaves the field", [find = place.find](Book& book) { find(book).leaves = true; });
    for (std::size_t action = 0; action < now.actions.size() && effects.then.empty(); ++action)
        offer("Then " + qs(now.actions[action].name),
              [find = place.find, action](Book& book) { find(book).then = book.actions[action].name; });
    auto* box = static_cast<QComboBox*>(page.choice("Add to " + place.name.toLower(), captions, 0,
                                                    [adders](Book& book, std::size_t index) { adders[index](book); }));
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
    return box;
}

void fill_action_page(BookPage& page, std::size_t index) {
    ActionPageFiller(page, index).fill();
}

}  // namespace adjutant::ui::editor
