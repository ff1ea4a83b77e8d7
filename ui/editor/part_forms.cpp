#include <QColorDialog>
#include <algorithm>

#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "ui/editor/controls.h"
#include "ui/editor/form.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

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

void add_size(Form& form, const QString& what, std::optional<Size> Scenario::* member, Size now, Length least,
              Length most) {
    for (const auto& [word, side] : {std::pair{" width", &Size::width}, {" depth", &Size::depth}}) {
        form.length(what + word, now.*side, least, most, [member, now, side = side](Scenario& scenario, Length length) {
            Size size = (scenario.*member).value_or(now);
            size.*side = length;
            scenario.*member = size;
        });
    }
}

void fill_scenario_form(Form& form, const Draft& draft) {
    const Scenario& now = draft.scenario();
    const auto set = setters_for([](Scenario& scenario) -> Scenario& { return scenario; });
    form.heading("Scenario");
    form.name("Title", now.title, set(&Scenario::title));
    static const QStringList rule_names = [] {
        QStringList names;
        for (const std::string_view key : rule_set_keys()) names << qs(declaration_of(*make_rules(key)).name);
        return names;
    }();
    const auto chosen = std::ranges::find(rule_set_keys(), now.rules) - rule_set_keys().begin();
    form.choice("Rules", rule_names, static_cast<std::size_t>(chosen),
                [](Scenario& scenario, std::size_t index) { change_rules(scenario, rule_set_keys()[index]); });
    add_size(form, "Table", &Scenario::table, draft.battle().table, inches(6), inches(limits::table_inches));
    add_size(form, "Base", &Scenario::base, draft.battle().base, inches(0.1), inches(limits::base_inches));
    form.prose("Briefing", now.briefing, set(&Scenario::briefing));
    form.prose("Victory terms", now.victory, set(&Scenario::victory));
    if (!now.backdrop.empty()) {
        form.button("Remove the picture", [](Scenario& scenario) { scenario.backdrop.clear(); });
        return;
    }
    form.button("Draw over a picture…", [&form](Scenario& scenario) {
        const auto file =
            ask_what_to_open(&form, "A photograph or map of the table", "Pictures (*.png *.jpg *.jpeg *.bmp)");
        if (file) scenario.backdrop = path_text(*file);
    });
}

void fill_terrain_form(Form& form, const Draft& draft, std::size_t index) {
    const Scenario& whole = draft.scenario();
    const Terrain& now = whole.terrain[index];
    const auto find = [index](Scenario& scenario) -> Terrain& { return scenario.terrain[index]; };
    const auto set = setters_for(find);
    form.heading("Terrain");
    form.name("Name", now.name, set(&Terrain::name));
    form.choice("Kind", choices_from(terrain_keys), static_cast<std::size_t>(now.kind),
                [find](Scenario& scenario, std::size_t kind) { find(scenario).kind = static_cast<TerrainKind>(kind); });
    form.tick("An objective", now.objective, set(&Terrain::objective));
    if (now.objective || now.held_by) {
        form.choice("Held by", {"Nobody", qs(whole.sides.first.name), qs(whole.sides.second.name)},
                    choice_of(now.held_by),
                    [find](Scenario& scenario, std::size_t side) { find(scenario).held_by = chosen_by<Side>(side); });
    }
    if (now.kind == TerrainKind::town) {
        form.optional_count("Room for units", now.holds, 1, limits::units, "as the rules say", set(&Terrain::holds));
    }
    form.help("Drag a corner to reshape it, or an edge to make a new corner. Right-click a corner to remove it.");
}

void add_rating(Form& form, const Declaration& rules, std::optional<int> rating,
                const Form::Setter<std::optional<int>>& set) {
    if (!rules.rating_word.empty())
        form.optional_count(qs(capitalized(rules.rating_word)), rating, 1, 100, "diced at the start", set);
}

void fill_side_form(Form& form, const Draft& draft, Side side) {
    const SidePlan& now = draft.scenario().sides[side];
    const auto set = setters_for([side](Scenario& scenario) -> SidePlan& { return scenario.sides[side]; });
    form.heading(side == Side::first ? "The side that moves first" : "The side that moves second");
    form.name("Name", now.name, set(&SidePlan::name));
    form.name("Commander", now.commander, set(&SidePlan::commander));
    add_rating(form, draft.rules(), now.rating, set(&SidePlan::rating));
    form.choice(
        "Baseline", choices_from(edge_keys, "Behind its units"), choice_of(now.baseline),
        [side](Scenario& scenario, std::size_t edge) { scenario.sides[side].baseline = chosen_by<Edge>(edge); });
    form.prose("Briefing", now.briefing, set(&SidePlan::briefing));
    form.button("Choose its colour…", [&form, side, color = side_color(side, now.color)](Scenario& scenario) {
        const QColor chosen = QColorDialog::getColor(color, &form);
        if (chosen.isValid()) scenario.sides[side].color = chosen.name().toStdString();
    });
    form.button("Deploy along the baseline", [side, edge = draft.battle()[side].baseline](Scenario& scenario) {
        scenario.sides[side].baseline = scenario.sides[side].baseline.value_or(edge);
        take_off_map(scenario, side);
        deploy_unplaced(scenario, side);
    });
    form.button("Take off the map", [side](Scenario& scenario) { take_off_map(scenario, side); });
}

void fill_division_form(Form& form, const Draft& draft, const Place& place) {
    const auto find = [place](auto& scenario) -> auto& {
        return scenario.sides[*place.side].divisions[*place.division];
    };
    const auto set = setters_for(find);
    const DivisionPlan& now = find(draft.scenario());
    form.heading("Division");
    form.name("Name", now.name, [place](Scenario& scenario, const std::string& name) {
        // Brigades know their division by name, so a blank or a repeat on the way to a new name would lose them.
        const std::vector<DivisionPlan>& all = scenario.sides[*place.side].divisions;
        if (!name.empty() && std::ranges::count(all, name, &DivisionPlan::name) == 0)
            rename_division(scenario, place, name);
    });
    form.name("Commander", now.commander, set(&DivisionPlan::commander));
    add_rating(form, draft.rules(), now.rating, set(&DivisionPlan::rating));
    form.help("Drag a brigade onto it in the list.");
}

void fill_brigade_form(Form& form, const Draft& draft, const Place& place) {
    const auto find = [place](auto& scenario) -> auto& { return scenario.sides[*place.side].brigades[*place.brigade]; };
    const auto set = setters_for(find);
    const BrigadePlan& now = find(draft.scenario());
    form.heading(qs(capitalized(draft.rules().brigade_word)));
    form.name("Name", now.name, set(&BrigadePlan::name));
    form.name("Commander", now.commander, set(&BrigadePlan::commander));
    form.name("Player", now.player, set(&BrigadePlan::player));
    QStringList divisions{""};
    for (const DivisionPlan& division : draft.scenario().sides[*place.side].divisions) divisions << qs(division.name);
    if (divisions.size() > 1) {
        form.choice("Division", QStringList("None") + divisions.mid(1),
                    static_cast<std::size_t>(divisions.indexOf(qs(now.division))),
                    [find, divisions](Scenario& scenario, std::size_t index) {
                        find(scenario).division = divisions[static_cast<qsizetype>(index)].toStdString();
                    });
    }
    for (const auto& [key, member] :
         {std::pair{"officers", &BrigadePlan::officers}, {"efficiency", &BrigadePlan::efficiency}}) {
        if (const CounterSpec* counter = draft.rules().counter(Owner::brigade, key)) {
            form.optional_count(qs(capitalized(counter->label)), now.*member, 1, counter->most, "as the rules say",
                                set(member));
        }
    }
    form.tick("Late: it starts off the table", now.late, set(&BrigadePlan::late));
    if (now.late) {
        form.optional_count("From bound", now.arrives, 1, limits::bounds, "as the rules say",
                            set(&BrigadePlan::arrives));
    } else {
        form.help("On the map, drag any of its units to move them all.");
    }
}

}  // namespace

Form* form_for(Draft& draft) {
    auto* form = new Form(draft);
    const Place place = draft.selected();
    if (place.terrain) {
        fill_terrain_form(*form, draft, *place.terrain);
    } else if (place.unit) {
        fill_unit_form(*form, draft);
    } else if (place.brigade) {
        fill_brigade_form(*form, draft, place);
    } else if (place.division) {
        fill_division_form(*form, draft, place);
    } else if (place.side) {
        fill_side_form(*form, draft, *place.side);
    } else {
        fill_scenario_form(*form, draft);
    }
    return form;
}

}  // namespace adjutant::ui::editor
