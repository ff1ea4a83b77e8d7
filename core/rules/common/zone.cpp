#include "core/rules/common/zone.h"

#include "core/rules/common/moving.h"

namespace adjutant {
namespace {

/// The one kind that it must be, if there is no choice.
std::optional<StandKind> only_kind(const Stands& stands, bool all_go) {
    for (const StandKind kind : stand_kinds) {
        if (stands[kind] > 0 && (all_go || stands[kind] == stands.total())) return kind;
    }
    return std::nullopt;
}

StandKind pick_stand(Step& step, const Unit& unit) {
    Pile pile;
    for (const StandKind kind : stand_kinds) {
        pile.weights.push_back(unit.stands[kind]);
        pile.names.emplace_back("{}", key_of(stand_keys, kind));
    }
    return static_cast<StandKind>(
        step.chance()
            .draw({{"stand", unit.id}, unit.side, {"the stand that {} loses, at random", unit.id}, unit.id},
                  std::move(pile))
            .value);
}

}  // namespace

int send_to_zone(Step& step, Unit& unit, int count, const char* cause, bool by_last_throw) {
    count = std::min(count, unit.stands.total());
    if (count == 0) return 0;
    step.record("stand_to_zone", unit, -count, cause, by_last_throw);
    const bool all_go = count == unit.stands.total();
    for (int sent = 0; sent < count; ++sent) {
        const std::optional<StandKind> certain = only_kind(unit.stands, all_go);
        const StandKind kind = certain ? *certain : pick_stand(step, unit);
        --unit.stands[kind];
        ++unit.in_zone[kind];
    }
    step.tell({"{} sends {} to the zone ({})", unit.id, Count{count, "stand"}, std::string_view(cause)});
    return count;
}

void lift_if_empty(Step& step, Unit& unit) {
    if (!unit.on_table() || unit.stands.total() > 0) return;
    unit.presence = unit.in_zone.total() > 0 ? Presence::emptied : Presence::gone;
    step.tell({"{} has no stands left on the table", unit.id});
}

void return_from_zone(Step& step, Unit& unit, StandKind kind, const char* cause, bool in_place) {
    --unit.in_zone[kind];
    ++unit.stands[kind];
    step.record("stand_returned", unit, 1, cause);
    if (unit.presence != Presence::emptied) return;
    if (in_place) {
        unit.presence = Presence::on_table;
    } else {
        come_on(step, unit);
    }
}

Wastage wastage_of(const Battle& battle, Side side) {
    Wastage wastage;
    for (const Unit& unit : battle.units) {
        if (unit.side != side) continue;
        wastage.out += unit.in_zone.total() + (unit.presence == Presence::gone ? unit.stands.total() : 0);
        wastage.dead += unit.lost.total();
        wastage.all += unit.full_strength();
    }
    return wastage;
}

}  // namespace adjutant
