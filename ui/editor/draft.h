#pragma once

#include <deque>
#include <functional>

#include "core/scenario/editing.h"
#include "core/view/battle_view.h"

namespace adjutant::ui::editor {

/// The scenario being edited, with its selection and its undo. Every panel changes it only through here.
class Draft {
public:
    enum class News : std::uint8_t {
        selected,
        typed,  ///< A value changed in a form, which already shows it.
        changed,
    };

    explicit Draft(Scenario scenario);

    const Scenario& scenario() const { return now_.scenario; }
    const Place& selected() const { return now_.selected; }
    const Declaration& rules() const;
    /// As it would be mustered, for the values that the scenario leaves to the rules.
    const Battle& battle() const { return position_.battle; }
    const Unit& mustered(const Place& unit) const;
    Place place_of(UnitNumber number) const;
    BattleView view() const;

    void listen(std::function<void(News)> listener) { listeners_.push_back(std::move(listener)); }
    void select(const Place& place);
    /// Another scenario, with no history.
    void start_over(Scenario scenario);
    /// One step of undo. `change` returns what to select. If it throws, nothing has changed.
    void edit(const std::function<Place(Scenario&)>& change);
    /// Successive changes with one `key` are one step of undo.
    void adjust(const std::string& key, News news, const std::function<void(Scenario&)>& change);

    bool can_undo() const { return !past_.empty(); }
    bool can_redo() const { return !future_.empty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

private:
    struct State {
        Scenario scenario;
        Place selected;
    };

    void commit(State next, const std::string& key, News news);
    void travel(std::deque<State>& from, std::deque<State>& to);
    void announce(News news);

    State now_;
    Position position_;
    std::deque<State> past_;
    std::deque<State> future_;
    std::string last_key_;
    std::vector<std::function<void(News)>> listeners_;
};

}  // namespace adjutant::ui::editor
