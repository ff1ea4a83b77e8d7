#include "ui/editor/scenario/scenario_draft.h"

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"

namespace adjutant::ui::editor {

const Declaration& ScenarioDraft::rules() const {
    return declaration_of(*position_.rules);
}

const Unit& ScenarioDraft::mustered(const Place& unit) const {
    UnitId found;
    for_each_unit(scenario(), [&, next = 0](const Place& place, const UnitPlan& /*plan*/) mutable {
        if (place == unit) found = UnitId(next);
        ++next;
    });
    return battle()[found];
}

Place ScenarioDraft::place_of(UnitNumber number) const {
    Place found;
    for_each_unit(scenario(), [&, next = battle().units.begin()](const Place& place, const UnitPlan& /*plan*/) mutable {
        if (next++->number == number) found = place;
    });
    return found;
}

BattleView ScenarioDraft::view() const {
    return view_of(battle(), *position_.rules, Viewer::umpire());
}

std::string ScenarioDraft::write(const Scenario& scenario) const {
    return write_scenario(scenario);
}

Scenario ScenarioDraft::read(const std::string& text) const {
    Scenario scenario = read_draft(text, "Unsaved work");
    muster_draft(scenario);
    return scenario;
}

}  // namespace adjutant::ui::editor
