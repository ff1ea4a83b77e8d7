#include "core/history/former_rulings.h"

#include <algorithm>

#include "core/history/json_values.h"
#include "core/rules/catalogue.h"

namespace adjutant {
namespace {

using Rulings = std::span<const RuleSetting>;

/// What cannot be read is left for the session to refuse.
void add_rulings(std::string& text, const char* within, Rulings rulings) try {
    stored::Json whole = stored::parsed(text);
    stored::Json& settings = within != nullptr ? whole.at(within) : whole;
    if (settings.empty()) return;
    const auto stated = stored::read<std::vector<RuleSetting>>(settings);
    for (const RuleSetting& ruling : rulings) {
        if (std::ranges::count(stated, ruling.key, &RuleSetting::key) == 0) settings.push_back(stored::write(ruling));
    }
    text = stored::text_of(whole);
} catch (const stored::Json::exception&) {
    return;
}

void add_rulings(std::vector<Change>& changes, Rulings rulings) {
    for (Change& change : changes) {
        if (change.field != "settings") continue;
        add_rulings(change.before, nullptr, rulings);
        add_rulings(change.after, nullptr, rulings);
    }
}

void add_rulings(std::vector<StepRecord>& steps, Rulings rulings) {
    for (StepRecord& step : steps) {
        add_rulings(step.changes, rulings);
        if (step.order.find(R"("settings")") != std::string::npos) add_rulings(step.order, "settings", rulings);
        add_rulings(step.retold, rulings);
    }
}

}  // namespace

std::vector<RuleSetting> former_rulings() {
    return {{"ground.stop_at_edge", false, true}, {"staff.spent_brigade_leaves", true, true}};
}

SavedBattle with_former_rulings(SavedBattle saved) {
    if (std::ranges::count(saved.opening, "stops_at_edge", &Change::field) > 0) return saved;
    std::vector<RuleSetting> rulings = former_rulings();
    const std::shared_ptr<const RuleSet> rules = make_rules(saved.rules);
    std::erase_if(rulings, [&](const RuleSetting& ruling) { return values_of(*rules).find(ruling.key) == nullptr; });
    add_rulings(saved.opening, rulings);
    add_rulings(saved.steps, rulings);
    return saved;
}

}  // namespace adjutant
