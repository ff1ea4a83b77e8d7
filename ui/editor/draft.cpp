#include <utility>

#include "ui/editor/draft.h"

#include "core/rules/catalogue.h"

namespace adjutant::ui::editor {

Draft::Draft(Scenario scenario) : now_{std::move(scenario), {}}, position_(muster_draft(now_.scenario)) {}

const Declaration& Draft::rules() const {
    return declaration_of(*position_.rules);
}

const Unit& Draft::mustered(const Place& unit) const {
    UnitId found;
    for_each_unit(scenario(), [&, next = 0](const Place& place, const UnitPlan& /*plan*/) mutable {
        if (place == unit) found = UnitId(next);
        ++next;
    });
    return battle()[found];
}

Place Draft::place_of(UnitNumber number) const {
    Place found;
    for_each_unit(scenario(), [&, next = battle().units.begin()](const Place& place, const UnitPlan& /*plan*/) mutable {
        if (next++->number == number) found = place;
    });
    return found;
}

BattleView Draft::view() const {
    return view_of(battle(), *position_.rules, Viewer::umpire());
}

void Draft::select(const Place& place) {
    if (place == now_.selected) return;
    now_.selected = place;
    last_key_.clear();
    announce(News::selected);
}

void Draft::start_over(Scenario scenario) {
    position_ = muster_draft(scenario);
    now_ = {std::move(scenario), {}};
    past_.clear();
    future_.clear();
    last_key_.clear();
    announce(News::changed);
}

void Draft::edit(const std::function<Place(Scenario&)>& change) {
    State next = now_;
    next.selected = change(next.scenario);
    commit(std::move(next), {}, News::changed);
}

void Draft::adjust(const std::string& key, News news, const std::function<void(Scenario&)>& change) {
    State next = now_;
    change(next.scenario);
    commit(std::move(next), key, news);
}

void Draft::commit(State next, const std::string& key, News news) {
    // Each step is a whole copy, so the largest scenarios keep fewer.
    constexpr std::size_t most_units_kept = 500'000;
    if (next.scenario == now_.scenario) {
        select(next.selected);
        return;
    }
    position_ = muster_draft(next.scenario);
    if (key.empty() || key != last_key_) past_.push_back(std::move(now_));
    if (past_.size() * battle().units.size() > most_units_kept) past_.pop_front();
    future_.clear();
    now_ = std::move(next);
    last_key_ = key;
    announce(news);
}

void Draft::travel(std::deque<State>& from, std::deque<State>& to) {
    if (from.empty()) return;
    position_ = muster_draft(from.back().scenario);
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    last_key_.clear();
    announce(News::changed);
}

void Draft::announce(News news) {
    for (const auto& listener : listeners_) listener(news);
}

}  // namespace adjutant::ui::editor
