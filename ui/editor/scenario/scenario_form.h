#pragma once

#include <QStringList>
#include <QWidget>
#include <span>

#include "ui/editor/scenario/scenario_draft.h"

class QFormLayout;

namespace adjutant::ui::editor {

/// A page of labelled controls, each of which changes the draft at once.
class Form final : public QWidget {
public:
    template <class T>
    using Setter = std::function<void(Scenario&, T)>;

    explicit Form(ScenarioDraft& draft);

    void heading(const QString& text);
    void help(const QString& text);
    void name(const QString& label, const std::string& value, const Setter<std::string>& set);
    void prose(const QString& label, const std::string& value, const Setter<std::string>& set);
    void count(const QString& label, int value, int least, int most, const Setter<int>& set);
    /// One below `least` reads as `unset`, and leaves the value to the rules.
    void optional_count(const QString& label, std::optional<int> value, int least, int most, const QString& unset,
                        const Setter<std::optional<int>>& set);
    void length(const QString& label, Length value, Length least, Length most, const Setter<Length>& set);
    // These three may change what else the form should offer, so each lays it out again.
    void choice(const QString& label, const QStringList& choices, std::size_t chosen, const Setter<std::size_t>& set);
    void tick(const QString& caption, bool value, const Setter<bool>& set);
    void button(const QString& caption, const std::function<void(Scenario&)>& change);
    /// A button that chooses a flag or a photograph, or removes the one that there is.
    void flag(const std::string& value, const Setter<std::string>& set);

private:
    void reshape(const QString& label, const std::function<void(Scenario&)>& change);
    void row(const QString& label, QWidget* control);

    ScenarioDraft& draft_;
    QFormLayout* layout_;
};

/// Makes setters for the members of one part of a scenario, which `find` picks out.
template <class Find>
auto setters_for(Find find) {
    return [find](auto member) {
        return [find, member](Scenario& scenario, auto value) { find(scenario).*member = std::move(value); };
    };
}

/// The choice that stands for `value`, where the first choice is "none".
template <class Enum>
std::size_t choice_of(std::optional<Enum> value) {
    return value ? static_cast<std::size_t>(*value) + 1 : 0;
}

template <class Enum>
std::optional<Enum> chosen_by(std::size_t choice) {
    return choice == 0 ? std::nullopt : std::optional(static_cast<Enum>(choice - 1));
}

/// Keys such as "town" as choices such as "Town", after `first` if that is given.
QStringList choices_from(std::span<const std::string_view> keys, const QString& first = {});

/// The form for whatever is selected.
Form* form_for(ScenarioDraft& draft);
void fill_unit_form(Form& form, ScenarioDraft& draft);
void fill_script_form(Form& form, ScenarioDraft& draft);
void add_choice_of_rules(Form& form, ScenarioDraft& draft);

}  // namespace adjutant::ui::editor
