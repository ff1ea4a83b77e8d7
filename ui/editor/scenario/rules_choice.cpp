// The part of the scenario's form that chooses its rules or its rule book.

#include <algorithm>

#include "core/book/book_file.h"
#include "core/rules/catalogue.h"
#include "core/text/text_file.h"
#include "ui/editor/entry_points.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

struct RulesOnOffer {
    std::vector<std::string> rules;
    QStringList names;

    void add(std::string each) {
        names << qs(declaration_of(*make_rules(each)).name);
        rules.push_back(std::move(each));
    }
};

const RulesOnOffer& built_in_rules() {
    static const RulesOnOffer offer = [] {
        RulesOnOffer all;
        for (const std::string_view key : rule_set_keys()) all.add(std::string(key));
        for (const std::string_view key : book::built_in_books()) all.add(book::load_book_text(key));
        return all;
    }();
    return offer;
}

}  // namespace

void add_choice_of_rules(Form& form, ScenarioDraft& draft) {
    const std::string& now = draft.scenario().rules;
    RulesOnOffer offer = built_in_rules();
    if (std::ranges::count(offer.rules, now) == 0) {
        offer.add(now);
        offer.names.back() += " (its own)";
    }
    const auto chosen = static_cast<std::size_t>(std::ranges::find(offer.rules, now) - offer.rules.begin());
    form.choice("Rules", offer.names, chosen,
                [rules = offer.rules](Scenario& scenario, std::size_t index) { change_rules(scenario, rules[index]); });
    form.button("Use a rule book from a file…", [&form](Scenario& scenario) {
        const auto file = ask_what_to_open(&form, "A rule book", "Rule books (*.toml)");
        if (!file) return;
        const Decoded read = read_text(*file);
        book::read_book(read.text, path_text(*file));
        tell_encoding(form.window(), read.note);
        change_rules(scenario, read.text);
    });
    if (!book::is_rule_book(now)) return;
    form.button("Edit the rule book…", [&form, &draft](const Scenario& scenario) {
        edit_rule_book(form.window(), scenario.rules, "Use in this scenario", [&draft](const std::string& text) {
            draft.adjust([&](Scenario& edited) { change_rules(edited, text); });
        });
    });
}

}  // namespace adjutant::ui::editor
