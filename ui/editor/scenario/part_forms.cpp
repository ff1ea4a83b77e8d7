// The forms for the scenario itself and for its terrain, sides, divisions and brigades.

#include <QColorDialog>
#include <algorithm>

#include "core/model/limits.h"
#include "core/model/placement.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"
#include "ui/editor/scenario/backdrop.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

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

void fill_scenario_form(Form& form, ScenarioDraft& draft) {
    const Scenario& now = draft.scenario();
    const auto set = setters_for([](Scenario& scenario) -> Scenario& { return scenario; });
    form.heading("Scenario");
    form.name("Title", now.title, set(&Scenario::title));
    add_choice_of_rules(form, draft);
    const std::vector<Measure> measures = measures_with(now.measure);
    form.choice("Measured in", measure_names(measures),
                static_cast<std::size_t>(std::ranges::find(measures, now.measure) - measures.begin()),
                [measures](Scenario& scenario, std::size_t chosen) { scenario.measure = measures[chosen]; });
    add_size(form, "Table", &Scenario::table, draft.battle().table, inches(6), inches(limits::table_inches));
    add_size(form, "Base", &Scenario::base, draft.battle().base, inches(0.1), inches(limits::base_inches));
    form.prose("Briefing", now.briefing, set(&Scenario::briefing));
    form.prose("Notes on victory", now.victory, set(&Scenario::victory));
    form.help("These are only words. To change how the battle is won, add goals.");
    form.tick("An army that breaks loses", now.armies_break, set(&Scenario::armies_break));
    if (!now.backdrop.empty() || !now.picture.empty()) {
        form.button("Remove the picture", [](Scenario& scenario) { scenario.backdrop = scenario.picture = ""; });
        return;
    }
    form.button("Draw over a picture…", [&form](Scenario& scenario) {
        const auto file =
            ask_what_to_open(&form, "A photograph or map of the table", "Pictures (*.png *.jpg *.jpeg *.bmp)");
        if (file) scenario.picture = packed_picture(read_backdrop(*file));
    });
}

void fill_terrain_form(Form& form, const ScenarioDraft& draft, std::size_t index) {
    const Scenario& whole = draft.scenario();
    const Terrain& now = whole.terrain[index];
    const auto find = [index](Scenario& scenario) -> Terrain& { return scenario.terrain[index]; };
    const auto set = setters_for(find);
    form.heading("Terrain");
    form.name("Name", now.name,
              [index](Scenario& scenario, const std::string& name) { rename_terrain(scenario, index, name); });
    form.choice("Kind", choices_from(terrain_keys), static_cast<std::size_t>(now.kind),
                [find](Scenario& scenario, std::size_t kind) { find(scenario).kind = static_cast<TerrainKind>(kind); });
    form.tick("An objective", now.objective, [find](Scenario& scenario, bool objective) {
        find(scenario).objective = objective;
        find(scenario).points = 0;
    });
    if (now.objective) {
        form.optional_count("Points", now.points > 0 ? std::optional(now.points) : std::nullopt, 1, limits::goal_points,
                            "as the rules say", [find](Scenario& scenario, std::optional<int> points) {
                                find(scenario).points = points.value_or(0);
                            });
    }
    if (draft.battle().terrain[TerrainId(index)].objective || now.held_by) {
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

void fill_side_form(Form& form, const ScenarioDraft& draft, Side side) {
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
    form.flag(now.flag, set(&SidePlan::flag));
    form.button("Deploy along the baseline", [side, edge = draft.battle()[side].baseline](Scenario& scenario) {
        scenario.sides[side].baseline = scenario.sides[side].baseline.value_or(edge);
        take_off_map(scenario, side);
        deploy_unplaced(scenario, side);
    });
    form.button("Take off the map", [side](Scenario& scenario) { take_off_map(scenario, side); });
}

void fill_division_form(Form& form, const ScenarioDraft& draft, const Place& place) {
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

void add_arrival(Form& form, const ScenarioDraft& draft, const Place& place) {
    const auto find = [place](auto& scenario) -> auto& { return scenario.sides[*place.side].brigades[*place.brigade]; };
    const auto set = setters_for(find);
    const BrigadePlan& now = find(draft.scenario());
    const Unit* first =
        now.units.empty() ? nullptr : &draft.mustered({.side = place.side, .brigade = place.brigade, .unit = 0});
    const bool awaits_event = first != nullptr && draft.battle()[*first->brigade].arrives == by_event;
    if (awaits_event) {
        form.help("An event brings it on.");
    } else {
        form.tick("Late: it starts off the table", now.late, set(&BrigadePlan::late));
        if (!now.late) return form.help("On the map, drag any of its units to move them all.");
        form.optional_count("From bound", now.arrives, 1, limits::bounds, "as the rules say",
                            set(&BrigadePlan::arrives));
    }
    if (first == nullptr) return;
    const Point at = now.enters.value_or(first->enters.value_or(baseline_pose(draft.battle(), *first)).at);
    const auto enter_at = [find](Scenario& scenario, std::optional<Point> point) {
        BrigadePlan& brigade = find(scenario);
        brigade.late = true;
        brigade.enters = point;
        for (UnitPlan& unit : brigade.units) unit.at.reset();
    };
    form.tick("It comes on at a set place", first->enters.has_value(),
              [=](Scenario& scenario, bool placed) { enter_at(scenario, placed ? std::optional(at) : std::nullopt); });
    if (!first->enters) return;
    form.length("From the west", at.x, {}, draft.battle().table.width, [=](Scenario& scenario, Length x) {
        enter_at(scenario, Point{x, find(scenario).enters.value_or(at).y});
    });
    form.length("From the north", at.y, {}, draft.battle().table.depth, [=](Scenario& scenario, Length y) {
        enter_at(scenario, Point{find(scenario).enters.value_or(at).x, y});
    });
    form.help("Or drag its arrow on the map.");
}

void fill_brigade_form(Form& form, const ScenarioDraft& draft, const Place& place) {
    const auto find = [place](auto& scenario) -> auto& { return scenario.sides[*place.side].brigades[*place.brigade]; };
    const auto set = setters_for(find);
    const BrigadePlan& now = find(draft.scenario());
    form.heading(qs(capitalized(draft.rules().brigade_word)));
    form.name("Name", now.name,
              [place](Scenario& scenario, const std::string& name) { rename_brigade(scenario, place, name); });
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
    add_arrival(form, draft, place);
}

}  // namespace

Form* form_for(ScenarioDraft& draft) {
    auto* form = new Form(draft);
    const Place place = draft.selected();
    if (place.terrain) {
        fill_terrain_form(*form, draft, *place.terrain);
    } else if (place.script) {
        fill_script_form(*form, draft);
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
