#include "core/opponent/common/mapless.h"

#include <algorithm>
#include <utility>

#include "core/engine/overrules/computer_settings.h"
#include "core/engine/sequence.h"

namespace adjutant {
namespace {

/// A bare table, on which one unit at a time is stood facing one enemy, so that the usual tactics can judge it.
class BareTable {
public:
    BareTable(const Battle& battle, const RuleSet& rules, Scope scope)
        : real_(battle), rules_(rules), scope_(scope), drawn_(battle) {
        drawn_.uses_map = true;
        drawn_.table = {middle.x * 2, middle.y * 2};
        drawn_.terrain_index = {};
        drawn_.ranks.reset();
        drawn_.goals.clear();
        // A veteran's judgement is of real ground.
        for (const Side side : both_sides) drawn_[side].level = Level::recruit;
        for (Unit& unit : drawn_.units) {
            unit.placed = unit.stale = false;
            unit.task.reset();
        }
        const std::vector<TerrainId>& objectives = battle.terrain_index.objectives;
        const auto wanted =
            std::ranges::find_if(objectives, [&](TerrainId id) { return battle.terrain[id].held_by != scope.side; });
        const auto is_exit = [&](const Goal& goal) { return goal.kind == GoalKind::exit && goal.side == scope.side; };
        defends_ = !objectives.empty() && wanted == objectives.end() && std::ranges::none_of(battle.goals, is_exit);
        if (wanted != objectives.end()) draw_objective(*wanted);
    }

    /// For the orders that need no geometry.
    std::optional<Advice> general_advice() const {
        std::optional<Advice> advice = tactics_for(rules_).advise(drawn_, rules_, scope_, nullptr);
        return advice && !judge(real_, rules_, advice->order) ? advice : std::nullopt;
    }

    std::optional<Advice> advice_for(const Unit& unit, const Unit& enemy, Length range) {
        Unit& own = drawn_[unit.id];
        Unit& other = drawn_[enemy.id];
        const Length apart = range + (size_of(real_, unit).depth + size_of(real_, enemy).depth) / 2;
        const Pose from = own.pose = {{middle.x, middle.y + apart}, Facing(0)};
        other.pose = {middle, Facing(180)};
        own.placed = other.placed = true;
        std::optional<Advice> advice = tactics_for(rules_).advise(drawn_, rules_, scope_, nullptr);
        own.placed = other.placed = false;
        if (!advice || advice->order.unit != unit.id) return attack_in_contact(unit, enemy, range);
        if (const std::optional<Pose> to = std::exchange(advice->order.to, std::nullopt)) {
            const Length ahead = from.at.y - to->at.y;
            // A defender leaves his ground only to strike.
            const bool strays = defends_ && ahead > Length{} && range - ahead > inches(4);
            if (strays || within(from.at, to->at, slack)) return std::nullopt;
            advice->order.ahead = range - ahead <= slack ? range : ahead;
        }
        return judge(real_, rules_, advice->order) ? std::nullopt : advice;
    }

private:
    /// An attacker takes its nearest enemy to be in its way to the objective.
    void draw_objective(TerrainId id) {
        const Box box = Box{middle, middle}.grown(inches(1));
        drawn_.terrain[id].kind = TerrainKind::ridge;
        drawn_.terrain[id].outline = {
            box.north_west, {box.south_east.x, box.north_west.y}, box.south_east, {box.north_west.x, box.south_east.y}};
        drawn_.terrain_boxes[id] = box;
        drawn_.terrain_index = {
            .in_squares = {id}, .square_starts = {0, 1}, .objectives = {id}, .objectives_from_west = {id}};
    }

    /// Where the map would call for the melee, the computer has to declare it.
    std::optional<Advice> attack_in_contact(const Unit& unit, const Unit& enemy, Length range) const {
        const std::optional<ActionId> melee = rules_.declaration().action("melee");
        if (!melee || range > slack || !unit.glance || !unit.glance->charged) return std::nullopt;
        const Order order{*melee, unit.id, enemy.id};
        return judge(real_, rules_, order) ? std::nullopt : std::optional(Advice{order, "it has moved into contact"});
    }

    static constexpr Point middle{inches(400), inches(400)};

    const Battle& real_;
    const RuleSet& rules_;
    Scope scope_;
    Battle drawn_;
    bool defends_ = false;
};

}  // namespace

std::optional<Advice> advise_without_map(const Battle& battle, const RuleSet& rules, Scope scope) {
    BareTable table(battle, rules, scope);
    const auto is_enemy = [&](const Unit& unit) { return unit.side != scope.side && unit.in_view(); };
    const auto commands = [&](const Unit& unit) { return unit.on_table() && scope.includes(battle, unit); };
    const auto any_enemy = std::ranges::find_if(battle.units, is_enemy);
    for (const Unit& unit : battle.units) {
        if (!commands(unit) || any_enemy == battle.units.end()) continue;
        const std::optional<Glance>& glance = unit.glance;
        if (glance && glance->half_bound == half_bound_of(battle) && is_enemy(battle[glance->nearest])) {
            if (auto advice = table.advice_for(unit, battle[glance->nearest], glance->range)) return advice;
            continue;
        }
        // Asking about a hidden unit would give it away.
        const bool matters =
            !unit.hidden && std::ranges::any_of(std::array{inches(2), inches(8), inches(36)}, [&](Length range) {
                return table.advice_for(unit, *any_enemy, range).has_value();
            });
        if (!matters) continue;
        const std::vector<UnitId> brigade = units_where(battle, [&](const Unit& each) {
            return each.id == unit.id || (unit.brigade && each.brigade == unit.brigade && each.in_view());
        });
        return Advice{glance_order(brigade), {}};
    }
    return table.general_advice();
}

}  // namespace adjutant
