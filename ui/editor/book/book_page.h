#pragma once

#include <QStringList>
#include <QWidget>

#include "core/book/scope.h"
#include "ui/editor/book/book_draft.h"

class QFormLayout;
class QLineEdit;

namespace adjutant::ui::editor {

/// The controls for one part of a rule book, each of which changes the draft at once. A control's `path` is that of
/// the problems which are its fault.
class BookPage final : public QWidget {
public:
    template <class T>
    using Setter = std::function<void(book::Book&, T)>;

    using Change = std::function<void(book::Book&)>;
    /// Finds a name or a formula in the book.
    using Field = std::function<std::string&(book::Book&)>;
    using Line = std::vector<QWidget*>;

    struct Offer {
        QString caption;
        Change take;
        bool chosen = false;
    };
    /// It is asked again after every change, so that a menu always has the names as they now are.
    using Offers = std::function<std::vector<Offer>()>;

    /// For whatever is selected.
    explicit BookPage(BookDraft& draft);

    /// Brings the names in its menus up to date, and rings each control that is at fault.
    void follow_draft();

    /// A copy, in which a Field may be looked up.
    book::Book& book() { return shown_; }
    /// What the formulas of this page may name.
    const book::Scope& scope() const { return *scope_; }

    void heading(const QString& text, const QString& help = {});
    /// The controls side by side. Text boxes share the room that is left.
    void row(const QString& label, const Line& controls);
    void field(const QString& label, QWidget* control) { row(label, {control}); }
    /// Throws whatever `change` does. Unless `anew`, the page is left as it is laid out.
    void change(const Change& change, bool anew = true);

    QWidget* text(const QString& name, const std::string& path, const std::string& value,
                  const Setter<std::string>& set, const QString& hint = {});
    /// A number that is typed, or else something that is picked from the box's own menu, or else a formula.
    QWidget* amount(const QString& name, const std::string& path, const Field& field, const QString& hint = {});
    QWidget* amount(const QString& name, const std::string& path, const std::function<std::string()>& value,
                    const Setter<std::string>& set, const QString& hint = {});
    QWidget* prose(const QString& name, const std::string& value, const Setter<std::string>& set);
    QWidget* count(const QString& name, const std::string& path, int value, int least, int most,
                   const Setter<int>& set);
    QWidget* length(const QString& name, Length value, const Setter<Length>& set);
    // These may change what else the page should offer, so each lays it out again.
    QWidget* choice(const QString& name, const QStringList& choices, std::size_t chosen,
                    const Setter<std::size_t>& set);
    QWidget* menu(const QString& name, const std::string& path, const Offers& offers);
    /// It always shows its caption.
    QWidget* adder(const QString& name, const QString& caption, const Offers& offers);
    /// One of `names`, or with `none` no name at all.
    QWidget* one_of(const QString& name, const std::string& path,
                    const std::function<std::vector<std::string>(const book::Book&)>& names, const Field& field,
                    const QString& none = {});
    QWidget* tick(const QString& name, const QString& caption, bool value, const Setter<bool>& set);
    QWidget* button(const QString& name, const QString& caption, const Change& change);

private:
    QWidget* blamed_for(const std::string& path, QWidget* control);

    BookDraft& draft_;
    book::Book shown_;
    std::optional<book::Scope> scope_;
    QFormLayout* layout_;
    std::vector<std::function<void()>> followers_;
    std::vector<std::pair<std::string, QWidget*>> paths_;
};

/// Makes setters for the members of whatever `find` returns.
template <class Find>
auto members_of(const Find& find) {
    return [find]<class Part, class T>(T Part::* member) -> BookPage::Setter<T> {
        return [find, member](book::Book& book, T value) { find(book).*member = std::move(value); };
    };
}

template <class Find, class Part, class T>
std::function<T&(book::Book&)> member_of(const Find& find, T Part::* member) {
    return [find, member](book::Book& book) -> T& { return find(book).*member; };
}

template <class Find>
auto item_of(const Find& list, std::size_t index) {
    return [list, index](book::Book& book) -> auto& { return list(book)[index]; };
}

template <class T>
void erase_at(std::vector<T>& list, std::size_t index) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
}

/// No wider than a short number needs.
QWidget* narrow(QWidget* control, int letters = 6);

std::vector<std::string> action_names(const book::Book& book);
std::vector<std::string> phase_names(const book::Book& book);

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
void fill_state_page(BookPage& page, std::size_t index);
void fill_chart_page(BookPage& page, std::size_t index);
void fill_action_page(BookPage& page, std::size_t index);

// effect_lines.cpp
void list_effects(BookPage& page, const EffectsPlace& place);
/// The list from which another is added.
QWidget* effect_adder(BookPage& page, const EffectsPlace& place, const QString& caption);

// condition_lines.cpp
/// A line of pickers for each clause of a test. `none` is what no test at all is called.
void list_condition(BookPage& page, const QString& name, const QString& label, const std::string& path,
                    const BookPage::Field& test, const QString& none);
/// Those of an action, or without one those of a move.
void list_modifiers(BookPage& page, const std::function<std::vector<book::Modifier>&(book::Book&)>& list,
                    const book::Action* action);

}  // namespace adjutant::ui::editor
