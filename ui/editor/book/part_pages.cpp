// The pages of a rule book, but for those of its actions.
#include <fmt/format.h>

#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <algorithm>

#include "core/book/editing.h"
#include "core/book/starter.h"
#include "core/model/limits.h"
#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {

using book::Book;

void fill_first_page(BookPage& page) {
    const Book& now = page.book();
    const auto set = members_of([](Book& book) -> Book& { return book; });
    if (const std::optional<book::StarterAnswers> answers = answers_behind(now)) {
        page.heading(
            "A new book",
            "These make a book that can be played at once. They go away when you change any other part of it.");
        for (std::size_t index = 0; const book::StarterQuestion& question : book::starter_questions()) {
            QStringList captions;
            for (const std::string& answer : question.answers) captions << qs(answer);
            page.field(qs(question.text), page.choice(qs(question.text), captions, (*answers)[index],
                                                      [now = *answers, index](Book& book, std::size_t answer) {
                                                          book::StarterAnswers changed = now;
                                                          changed[index] = answer;
                                                          const Book was =
                                                              std::exchange(book, book::starter_book(changed));
                                                          std::tie(book.title, book.credit, book.notes) =
                                                              std::tie(was.title, was.credit, was.notes);
                                                      }));
            ++index;
        }
    }
    page.heading("The rules");
    page.field("Title", page.text("Title", "title", now.title, set(&Book::title)));
    page.field("Credit", page.text("Credit", "", now.credit, set(&Book::credit), "Who wrote them"));
    page.field("Notes", page.prose("Notes", now.notes, set(&Book::notes)));

    page.heading("Phases", "Each side in turn goes through all of these.");
    for (std::size_t index = 0; index < now.phases.size(); ++index) {
        const QString name = "Phase " + QString::number(index + 1);
        QWidget* up = page.button("Move up " + name.toLower(), "↑",
                                  [index](Book& book) { std::swap(book.phases[index - 1], book.phases[index]); });
        up->setEnabled(index > 0);
        page.row(
            name,
            {page.text(name, "", now.phases[index],
                       [index](Book& book, const std::string& typed) { rename_phase(book, index, typed); }),
             up, page.button("Remove " + name.toLower(), "×", [index](Book& book) { erase_at(book.phases, index); })});
    }
    page.field("", page.button("Add a phase", "Add a phase", book::add_phase));

    const auto top = [](Book& book) -> Book& { return book; };
    const auto turns = member_of(top, &Book::activation);
    const bool activates = !now.activation.phase.empty();
    page.heading("Who acts");
    page.row(
        "Turns",
        {page.choice(
             "Turns",
             {"A whole side at a time", "The sides alternate", "By drawing a token", "A side goes on until it fails"},
             activates ? static_cast<std::size_t>(now.activation.order) + 1 : 0,
             [](Book& book, std::size_t order) {
                 const std::string first =
                     !book.move_phase.empty() || book.phases.empty() ? book.move_phase : book.phases[0];
                 book::Turns& own = book.activation;
                 own = order == 0 ? book::Turns{}
                                  : book::Turns{own.phase.empty() ? first : own.phase,
                                                static_cast<TurnOrder>(order - 1), own.by_brigade};
             }),
         activates ? page.choice("Turns are of", {"a unit at a time, in", "a brigade at a time, in"},
                                 now.activation.by_brigade ? 1 : 0,
                                 [](Book& book, std::size_t of) { book.activation.by_brigade = of == 1; })
                   : nullptr,
         activates ? page.one_of("Turns are in", "activation.phase", phase_names, member_of(turns, &book::Turns::phase))
                   : nullptr});

    page.heading("Moving");
    page.field("Units move in",
               page.one_of("Units move in", "move_phase", phase_names, member_of(top, &Book::move_phase),
                           activates ? "Their turns" : "The first phase"));
    page.field("Inches", page.amount("Inches moved", "move", member_of(top, &Book::move),
                                     "Its type's move. Or 0, to move only when a result allows"));
    list_modifiers(page, member_of(top, &Book::move_modifiers), nullptr);
    page.field("Supports within", page.length("Supports within", now.support_range, set(&Book::support_range)));

    page.heading("Losses and the end");
    page.field("Zone", page.text("Zone", "", now.zone, set(&Book::zone), "Where stands wait to come back, if they do"));
    page.field("Last bound", page.count("Last bound", "", now.last_bound, 1, limits::bounds, set(&Book::last_bound)));
    page.row("A side breaks at", {page.count("Break percent", "", now.break_percent, 1, 100, set(&Book::break_percent)),
                                  plain_label("% of its units gone")});
}

void fill_track_page(BookPage& page, std::size_t index) {
    const book::Track& now = page.book().tracks[index];
    const auto find = [index](Book& book) -> book::Track& { return book.tracks[index]; };
    const auto set = members_of(find);
    page.heading("Track", "A number that is kept in boxes on the sheet, such as hits, disorder or ammunition.");
    page.field("Name", page.text("Name", "name", now.key,
                                 [index](Book& book, const std::string& key) { rename_track(book, index, key); }));
    page.field("On the sheet", page.text("Label", "", now.label, set(&book::Track::label), "The same"));
    page.field("Kept by each", page.choice("Kept by", choices_from(book::keeper_keys), static_cast<std::size_t>(now.of),
                                           [find](Book& book, std::size_t keeper) {
                                               find(book).of = static_cast<book::Keeper>(keeper);
                                           }));
    page.field("Boxes", page.count("Boxes", "", now.most, 1, book::most::boxes, set(&book::Track::most)));
    page.field("Starts at",
               page.count("Starts at", "start", now.start, 0, book::most::boxes, set(&book::Track::start)));
    page.field("Is reset in",
               page.one_of("Is reset in", "clears", phase_names, member_of(find, &book::Track::clears), "No phase"));
    for (const auto& [key, member] : {std::pair{"full", &book::Track::full}, {"empty", &book::Track::empty}}) {
        const EffectsPlace place{"When " + qs(key), "Unit", key,
                                 [find, end = member](Book& book) -> book::Effects& { return find(book).*end; }};
        page.heading("When it becomes " + qs(key));
        list_effects(page, place);
        page.field("", effect_adder(page, place, "Add an effect…"));
    }
}

void fill_type_page(BookPage& page, std::size_t index) {
    const book::Type& now = page.book().types[index];
    const auto find = [index](Book& book) -> book::Type& { return book.types[index]; };
    const auto set = members_of(find);
    page.heading("Type of unit");
    page.field("Name", page.text("Name", "name", now.key,
                                 [index](Book& book, const std::string& key) { rename_type(book, index, key); }));
    page.field("Drawn as", page.choice("Drawn as", choices_from(book::symbol_keys),
                                       static_cast<std::size_t>(now.symbol), [find](Book& book, std::size_t symbol) {
                                           find(book).symbol = static_cast<Symbol>(symbol);
                                       }));
    page.field("Stands", page.count("Stands", "", now.stands, 1, limits::stands, set(&book::Type::stands)));
    page.field("Move", page.length("Move", now.move, set(&book::Type::move)));
    page.field("", page.tick("Leader", "It is a leader, for its friends' distance from one", now.leader,
                             set(&book::Type::leader)));

    page.heading("Stats", "Every type has the same stats, with its own values. An action can pick any of them.");
    for (std::size_t place = 0; const std::string& stat : stats_of(page.book())) {
        const QString name = "Stat " + QString::number(place + 1);
        // By its place, since it may be renamed while this line shows.
        const auto stat_in = [place](const Book& book) {
            const std::vector<std::string> stats = stats_of(book);
            return stats[std::min(place, stats.size() - 1)];
        };
        const auto own = std::ranges::find(now.stats, stat, &Stat::name);
        auto* value = static_cast<QLineEdit*>(
            page.text(name + " value", "", fmt::format("{}", own == now.stats.end() ? 0 : own->value),
                      [find, stat_in](Book& book, const std::string& typed) {
                          set_stat(find(book), stat_in(book), printed_number(typed).value_or(0));
                      }));
        value->setValidator(new QRegularExpressionValidator(
            QRegularExpression(R"re([-+−–]?\d{0,4}(\.\d{0,3}|,\d{0,2})?[+%"″”]?)re"), value));
        page.row(name, {narrow(page.text(name, "stats." + stat, stat,
                                         [stat_in](Book& book, const std::string& typed) {
                                             rename_stat(book, stat_in(book), typed);
                                         }),
                               18),
                        narrow(value),
                        page.button("Remove " + name.toLower() + " from every type", "×",
                                    [stat_in](Book& book) { remove_stat(book, stat_in(book)); })});
        ++place;
    }
    page.field("", page.button("Add a stat", "Add a stat", book::add_stat));
}

void fill_state_page(BookPage& page, std::size_t index) {
    const book::State& now = page.book().states[index];
    page.heading(
        "State",
        "Each unit is in one of its values, such as a formation. It starts in the first, and a result may change it.");
    page.field("Name", page.text("Name", "name", now.key,
                                 [index](Book& book, const std::string& key) { rename_state(book, index, key); }));
    for (std::size_t place = 0; place < now.values.size(); ++place) {
        const QString name = "Value " + QString::number(place + 1);
        page.row(name,
                 {page.text(name, "", now.values[place],
                            [=](Book& book, const std::string& typed) { rename_value(book, index, place, typed); }),
                  page.button("Remove " + name.toLower(), "×",
                              [=](Book& book) { erase_at(book.states[index].values, place); })});
    }
    page.field("", page.button("Add a value", "Add a value", [index](Book& book) {
        std::vector<std::string>& values = book.states[index].values;
        values.push_back(fmt::format("{} {}", book.states[index].key, values.size() + 1));
    }));
}

void fill_deck_page(BookPage& page, std::size_t index) {
    const book::Deck& now = page.book().decks[index];
    const auto find = [index](Book& book) -> book::Deck& { return book.decks[index]; };
    const auto set = members_of(find);
    page.heading("Deck",
                 "With a card that stops it, it is shuffled and drawn until that card comes up. Without one, one card "
                 "is drawn.");
    page.field("Name", page.text("Name", "name", now.name, set(&book::Deck::name)));
    page.field("Phase", page.one_of("Phase", "phase", phase_names, member_of(find, &book::Deck::phase)));
    for (std::size_t place = 0; place < now.cards.size(); ++place) {
        const book::Card& card = now.cards[place];
        const QString name = "Card " + QString::number(place + 1);
        const std::string path = fmt::format("cards[{}]", place);
        const auto of_card = members_of([find, place](Book& book) -> book::Card& { return find(book).cards[place]; });
        page.heading(name);
        page.row("Title",
                 {page.text(name + " title", path, card.title, of_card(&book::Card::title)), plain_label("copies"),
                  page.count(name + " copies", "", card.count, 1, book::most::copies, of_card(&book::Card::count)),
                  page.tick(name + " stops", "Stops the draw", card.stop, of_card(&book::Card::stop)),
                  page.button("Remove " + name.toLower(), "×",
                              [find, place](Book& book) { erase_at(find(book).cards, place); })});
        page.field("Text", page.text(name + " text", "", card.text, of_card(&book::Card::text)));
        const auto own = item_of(member_of(find, &book::Deck::cards), place);
        page.field("Calls for", page.one_of(name + " action", path + ".action", action_names,
                                            member_of(own, &book::Card::action), "No action"));
        if (!card.action.empty() || !card.who.empty())
            list_condition(page, name + " who", "From", path + ".who", member_of(own, &book::Card::who), "Every unit");
    }
    page.field("", page.button("Add a card", "Add a card",
                               [find](Book& book) { find(book).cards.push_back({.title = "New card"}); }));
}

}  // namespace adjutant::ui::editor
