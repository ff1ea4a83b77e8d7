#pragma once

#include <QStringList>
#include <QWidget>
#include <initializer_list>

#include "ui/editor/book/book_draft.h"

class QFormLayout;

namespace adjutant::ui::editor {

/// The controls for one part of a rule book, each of which changes the draft at once. A control's `path` is that of
/// the problems which are its fault.
class BookPage final : public QWidget {
public:
    template <class T>
    using Setter = std::function<void(book::Book&, T)>;

    /// For whatever is selected.
    explicit BookPage(BookDraft& draft);

    /// Rings each control that is at fault.
    void mark_problems();

    const book::Book& book() const { return draft_.book(); }

    void heading(const QString& text, const QString& help = {});
    /// The controls side by side. Text boxes share the room that is left.
    void row(const QString& label, std::initializer_list<QWidget*> controls);
    void field(const QString& label, QWidget* control) { row(label, {control}); }

    QWidget* text(const QString& name, const std::string& path, const std::string& value,
                  const Setter<std::string>& set, const QString& hint = {});
    QWidget* prose(const QString& name, const std::string& value, const Setter<std::string>& set);
    QWidget* count(const QString& name, const std::string& path, int value, int least, int most,
                   const Setter<int>& set);
    QWidget* length(const QString& name, Length value, const Setter<Length>& set);
    // These may change what else the page should offer, so each lays it out again.
    QWidget* choice(const QString& name, const QStringList& choices, std::size_t chosen,
                    const Setter<std::size_t>& set);
    /// One of `names`, or with `none` no name at all.
    QWidget* one_of(const QString& name, const std::string& path, std::vector<std::string> names,
                    const std::string& value, const Setter<std::string>& set, const QString& none = {});
    QWidget* tick(const QString& name, const QString& caption, bool value, const Setter<bool>& set);
    QWidget* button(const QString& name, const QString& caption, const std::function<void(book::Book&)>& change);

private:
    QWidget* blamed_for(const std::string& path, QWidget* control);

    BookDraft& draft_;
    QFormLayout* layout_;
    std::vector<std::pair<std::string, QWidget*>> paths_;
};

/// Makes setters for the members of whatever `find` returns.
template <class Find>
auto members_of(const Find& find) {
    return [find]<class Part, class T>(T Part::* member) -> BookPage::Setter<T> {
        return [find, member](book::Book& book, T value) { find(book).*member = std::move(value); };
    };
}

template <class T>
void erase_at(std::vector<T>& list, std::size_t index) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
}

/// No wider than a short number needs.
QWidget* narrow(QWidget* control, int letters = 6);

std::vector<std::string> action_names(const book::Book& book);

/// Where a list of effects is, and what it is called.
struct EffectsPlace {
    QString name;
    QString label;
    std::string path;
    std::function<book::Effects&(book::Book&)> find;
};

void fill_first_page(BookPage& page);
void fill_track_page(BookPage& page, std::size_t index);
void fill_type_page(BookPage& page, std::size_t index);
void fill_deck_page(BookPage& page, std::size_t index);
void fill_action_page(BookPage& page, std::size_t index);
/// A line for each effect.
void list_effects(BookPage& page, const EffectsPlace& place, const book::Effects& effects);
/// The list from which another is added.
QWidget* effect_adder(BookPage& page, const EffectsPlace& place, const book::Effects& effects, const QString& caption);

}  // namespace adjutant::ui::editor
