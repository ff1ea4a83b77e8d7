#pragma once

#include "core/scenario/editing.h"
#include "core/view/battle_view.h"
#include "ui/editor/shell/draft.h"

namespace adjutant::ui::editor {

/// The scenario being edited, and the battle that it would muster.
class ScenarioDraft final : public Draft<Scenario, Place> {
public:
    explicit ScenarioDraft(Scenario scenario) { start_over(std::move(scenario)); }

    const Scenario& scenario() const { return document(); }
    const Declaration& rules() const;
    /// As it would be mustered, for the values that the scenario leaves to the rules.
    const Battle& battle() const { return position_.battle; }
    const Unit& mustered(const Place& unit) const;
    Place place_of(UnitNumber number) const;
    BattleView view() const;

private:
    std::string write(const Scenario& scenario) const override;
    Scenario read(const std::string& text) const override;
    void prepare(const Scenario& scenario) override { position_ = muster_draft(scenario); }

    Position position_;
};

}  // namespace adjutant::ui::editor
