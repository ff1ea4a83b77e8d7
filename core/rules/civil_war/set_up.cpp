// The throw for set-up: late brigades and hidden regiments.
#include "core/engine/sequence.h"
#include "core/rules/civil_war/rules.h"

namespace adjutant::civil_war {
namespace {

/// The unit's own place if that is in cover, or else a free one in the nearest cover that is no nearer the enemy.
std::optional<Pose> hiding_place(const Battle& battle, const Unit& unit, std::span<const Point> hidden_friends) {
    if (ground_of(battle, unit).has_any(cover_ground)) return unit.pose;
    const Unit* nearest = nearest_enemy(battle, unit.side, unit.pose.at);
    // Cover beyond the enemy is no place to hide, so there is no need to look at it.
    const Length furthest =
        nearest != nullptr ? distance(unit.pose.at, nearest->pose.at) : battle.table.width + battle.table.depth;
    std::optional<Pose> best;
    each_feature_near(battle, Box{unit.pose.at, unit.pose.at}.grown(furthest), [&](TerrainId id) {
        const Pose pose{battle.terrain_boxes[id].centre(), unit.pose.facing};
        const long long own = remoteness(unit.pose.at, pose.at);
        if (!cover_ground.has(battle.terrain[id].kind) || (best && own >= remoteness(unit.pose.at, best->at)) ||
            !lies_in(battle, id, pose.at) || !on_the_table(battle, pose.at) ||
            std::ranges::count(hidden_friends, pose.at) > 0)
            return;
        const Unit* enemy = nearest_enemy(battle, unit.side, pose.at);
        if ((enemy == nullptr || remoteness(enemy->pose.at, pose.at) >= own) && !crowds(battle, unit, pose))
            best = pose;
    });
    return best;
}

void hide_regiments(Step& step, const Rules& rules, const Division& division) {
    Battle& battle = step.battle();
    int hidden_already = 0;
    std::vector<Point> taken;
    for (const Unit& unit : battle.units) {
        if (!unit.hidden || !unit.on_table() || unit.side != division.side) continue;
        taken.push_back(unit.pose.at);
        if (division_of(battle, unit) == division.id) ++hidden_already;
    }
    for (int count = hidden_already; count < rules.set_up.hidden; ++count) {
        std::vector<UnitId> free = units_where(battle, [&](const Unit& unit) {
            return unit.in_view() && division_of(battle, unit) == division.id && rules.is_regiment(unit) &&
                   (!mapped(battle, unit) || hiding_place(battle, unit, taken));
        });
        const std::optional<UnitId> chosen = who_hides(step, rules, division.side, std::move(free), count);
        if (!chosen) return;
        Unit& unit = battle[*chosen];
        if (mapped(battle, unit)) place(step.battle(), unit, hiding_place(battle, unit, taken).value_or(unit.pose));
        unit.hidden = true;
        taken.push_back(unit.pose.at);
        step.tell({"{} is hidden", unit.id});
    }
}

void make_late(Step& step, const Division& division, int brigades) {
    Battle& battle = step.battle();
    for (int count = 0; count < brigades; ++count) {
        List<BrigadeId, int> stands(battle.brigades.size());
        for (const Unit& unit : battle.units) {
            if (unit.brigade && unit.in_view()) stands[*unit.brigade] += unit.stands.total();
        }
        std::vector<Option> present;
        for (const Brigade& brigade : battle.brigades) {
            if (brigade.division == division.id && stands[brigade.id] > 0)
                present.push_back({brigade.id.value, {"{}", brigade.id}});
        }
        if (present.size() < 2) return;
        const BrigadeId late(
            step.choose({{"late", division.side}, division.side, "which brigade is late?"}, std::move(present)));
        const std::vector<UnitId> units =
            units_where(battle, [&](const Unit& unit) { return unit.brigade == late && unit.in_view(); });
        for (const UnitId id : units) battle[id].presence = Presence::reserve;
        step.tell({"Late: {}, with {}", late, std::span<const UnitId>(units)});
    }
}

}  // namespace

void throw_for_set_up(Step& step, const Rules& rules, Division& division) {
    const int rating = division.rating;
    division[set_up_done] = 1;
    step.begin("Set-up", {"{}", division.id});
    step.total("Rating", rating);
    const std::size_t band =
        step.chance().band({{"set-up", division.id}, division.side, {"the set-up throw of {}", division.id}},
                           {{rating / 2, {"all present, and up to {} hidden", rules.set_up.hidden}},
                            {rating, "all present"},
                            {rating + rules.set_up.one_late, "one brigade late"},
                            {100, "two brigades late"}});
    if (band == 0) division[may_be_hidden] = rules.set_up.hidden;
    if (band == 0) hide_regiments(step, rules, division);
    if (band > 1) make_late(step, division, static_cast<int>(band) - 1);
}

void test_arrival(Step& step, Brigade& brigade) {
    Battle& battle = step.battle();
    const int rating = battle[brigade.division].rating;
    brigade[arrival_due] = 0;
    step.begin("Set-up", {"Late: {}", brigade.id});
    step.total("Its division commander's rating", rating);
    if (!step.chance().test({{"arrive", brigade.id}, brigade.side, {"the test for {} to arrive", brigade.id}},
                            {rating, "arrives", "still late"}))
        return;
    for (Unit& unit : battle.units) {
        if (unit.brigade == brigade.id && unit.presence == Presence::reserve) come_on(step, unit);
    }
}

void reveal(Step& step, Unit& unit) {
    if (!unit.hidden) return;
    unit.hidden = false;
    spend(step.battle()[division_of(step.battle(), unit)][may_be_hidden]);
    step.tell({"{} shows itself", Named{unit.id}});
    make_room(step, unit);
}

void reveal_the_near(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    for (Unit& unit : battle.units) {
        if (unit.hidden && unit.on_table() && believed(battle, unit) &&
            enemy_near(battle, unit, unit.pose, rules.set_up.show_within + slack) != nullptr)
            reveal(step, unit);
    }
}

}  // namespace adjutant::civil_war
