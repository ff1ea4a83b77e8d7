#pragma once

#include <set>

#include "core/engine/describer.h"
#include "core/model/limits.h"
#include "core/rules/common/numbers.h"
#include "core/rules/common/reading.h"

// Pieces of sheets and reviews that several rule sets show alike.
namespace adjutant {

/// A heading and then the numbers from `first` to `last`, which may run downward.
std::vector<std::string> numbered_columns(std::string heading, int first, int last);

/// A heading and then `value(n)` for each n from `first` to `last`.
template <class Value>
std::vector<std::string> grid_row(std::string heading, int first, int last, Value value) {
    std::vector<std::string> row{std::move(heading)};
    const int stride = first <= last ? 1 : -1;
    for (int n = first; n != last + stride; n += stride) row.push_back(std::to_string(value(n)));
    return row;
}

/// Lights a cell, if the grid has it and the battle has begun.
void light(Grid& grid, const Battle& battle, int row, int column);

std::vector<ReferenceSection> marked_as_thrown(std::vector<ReferenceSection> sections, std::set<std::string> titles);

/// "Heavy cavalry" for "heavy-cavalry".
std::string type_name(std::string_view key);

/// "by a d100 of up to 33, up to 66, or more".
std::string thirds_text(const Common& common);

/// "30 within 20″", "60 within 20″, 30 within 40″", or "none".
std::string firepower_text(const Firepower& fire);

/// Notes what the unit's grade adds. `to_what` finishes "Veteran: +10 …".
void note_grade(UnitSheet& sheet, const Common& common, const Unit& unit, std::string_view to_what);

/// The sum of the changes of the events of this kind, and of this cause unless it is empty.
int total_change(std::span<const Event> events, std::string_view kind, std::string_view cause = {});

/// A brigade's stands, by where they are.
struct StandCount {
    int present = 0;
    int waiting = 0;
    int lost = 0;
    int fled = 0;

    int missing() const { return waiting + lost + fled; }
};

StandCount count_stands(const Battle& battle, const Brigade& brigade);

/// For a side in a scenario where no army breaks.
inline constexpr Margin out_of_danger{limits::units * limits::stands, "stand"};

/// For a side that breaks once `percent` of its `all` are `out`, or when it has no unit left.
Margin margin_by_share(const Battle& battle, Side side, int out, int all, int percent, const char* noun);

/// The objective in which the unit stands for its side, as the map or else the game master has it.
std::optional<TerrainId> objective_held_by(const Battle& battle, const Unit& unit);

/// The chance that at least `needed` of the tests at these levels are passed.
double chance_of_passing(int needed, std::span<const int> levels);

/// The chance that a test at this level is failed.
double chance_of_failing(int level);

/// A stake for each of the side's brigades that is still in the fight. The needier has lost more of its stands.
Triage triage_by_stands(const Battle& battle, Side side);

/// Which of the units that wait for a stand should have one back first: the weakest on the table. There must be one.
const Unit& weakest_of(const Battle& battle, std::span<const UnitId> waiting);

/// Ranks the brigades as weakest_of() ranks their units, and returns each one's first.
std::vector<const Unit*> rank_waiting(Triage& triage, const Battle& battle, std::span<const UnitId> waiting);

/// The review of rules whose losses are stands that go to a zone.
class ZoneDescriber : public Describer {
public:
    ReviewSpec review() const override;
    int standing(const Battle& battle, const Brigade& brigade) const override {
        return count_stands(battle, brigade).present;
    }
    int losses(const Battle& battle, const Brigade& brigade) const override {
        return count_stands(battle, brigade).missing();
    }
    std::vector<std::string> review_cells(const Battle& battle, const Brigade& brigade,
                                          std::span<const Event> events) const override;

protected:
    /// "Rallied" or "Repaired".
    explicit ZoneDescriber(std::string_view returned) : returned_(returned) {}

private:
    std::string_view returned_;
};

/// A line between each pair of units that `foe` links.
std::vector<Overlay> links_between(const Battle& battle, Counter<Unit> foe);

}  // namespace adjutant
