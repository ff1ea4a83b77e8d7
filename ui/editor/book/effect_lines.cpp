// The lines of a rule book's form that say what a result does.
#include <QLabel>
#include <algorithm>

#include "core/text/wording.h"
#include "ui/editor/book/book_page.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

struct KindOfEffect {
    book::Amount usual;
    QString caption;
    std::optional<std::size_t> state{};
};

std::vector<KindOfEffect> kinds_of_effect(const book::Book& rules) {
    std::vector<KindOfEffect> kinds;
    kinds.reserve(rules.tracks.size());
    for (const book::Track& track : rules.tracks) kinds.push_back({{track.key, "1"}, qs(label_of(track)) + ", + or −"});
    for (std::size_t index = 0; const book::State& state : rules.states)
        kinds.push_back({{state.key, state.values.empty() ? "" : state.values.back()},
                         key_as_words(state.key) + " becomes",
                         index++});
    kinds.insert(kinds.end(), {{{"stands", "-1"}, "Stands, + or −"},
                               {{"fall_back", "6"}, "Falls back, in inches"},
                               {{"advance", "2"}, "Advances, in inches"},
                               {{"move", "unit.move"}, "May move, in inches"},
                               {{"spent", "1"}, "Does no more this phase"}});
    if (!rules.zone.empty())
        kinds.insert(kinds.end(),
                     {{{"to_zone", "1"}, "Stands to the zone"}, {{"from_zone", "1"}, "Stands from the zone"}});
    return kinds;
}

}  // namespace

void list_effects(BookPage& page, const EffectsPlace& place) {
    const auto line = [&](const QString& what, QWidget* control, const std::function<void(book::Effects&)>& remove) {
        page.row("", {narrow(muted_label(place.label), 5), narrow(plain_label(what), 19), control,
                      page.button("Remove " + place.name.toLower() + ": " + what, "×",
                                  [find = place.find, remove](book::Book& book) { remove(find(book)); })});
    };
    const book::Effects effects = place.find(page.book());
    const std::vector<KindOfEffect> kinds = kinds_of_effect(page.book());
    for (std::size_t index = 0; index < effects.amounts.size(); ++index) {
        const std::string& of = effects.amounts[index].of;
        const auto kind = std::ranges::find(kinds, book::word_for(of),
                                            [](const KindOfEffect& each) { return book::word_for(each.usual.of); });
        const std::optional<std::size_t> state = kind != kinds.end() ? kind->state : std::nullopt;
        const QString name = place.name + ' ' + qs(of);
        const std::string path = place.path + '.' + of;
        const BookPage::Field amount =
            member_of(item_of(member_of(place.find, &book::Effects::amounts), index), &book::Amount::formula);
        const bool is_flag = kind != kinds.end() && kind->usual.of == "spent" && !kind->caption.endsWith("−");
        line(kind != kinds.end() ? kind->caption : qs(of),
             state ? page.one_of(
                         name, path, [state](const book::Book& book) { return book.states[*state].values; }, amount)
             : is_flag ? nullptr
                       : page.amount(name, path, amount),
             [index](book::Effects& own) { erase_at(own.amounts, index); });
    }
    if (effects.leaves) line("Leaves the field", nullptr, [](book::Effects& own) { own.leaves = false; });
    if (effects.then.empty()) return;
    line("Then takes",
         page.one_of(place.name + " then", place.path + ".then", action_names,
                     member_of(place.find, &book::Effects::then)),
         [](book::Effects& own) { own.then.clear(); });
}

QWidget* effect_adder(BookPage& page, const EffectsPlace& place, const QString& caption) {
    return page.adder("Add to " + place.name.toLower(), caption, [&page, find = place.find] {
        const book::Effects& effects = find(page.book());
        std::vector<BookPage::Offer> offers;
        for (const KindOfEffect& kind : kinds_of_effect(page.book())) {
            if (std::ranges::count(effects.amounts, kind.usual.of, &book::Amount::of) == 0)
                offers.push_back({kind.caption, [find, usual = kind.usual](book::Book& book) {
                                      find(book).amounts.push_back(usual);
                                  }});
        }
        if (!effects.leaves)
            offers.push_back({"Leaves the field", [find](book::Book& book) { find(book).leaves = true; }});
        for (const std::string& name : effects.then.empty() ? action_names(page.book()) : std::vector<std::string>())
            offers.push_back({"Then " + qs(name), [find, name](book::Book& book) { find(book).then = name; }});
        return offers;
    });
}

}  // namespace adjutant::ui::editor
