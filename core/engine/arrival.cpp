#include "core/engine/arrival.h"

#include <utility>

#include "core/model/nearby.h"
#include "core/model/placement.h"

namespace adjutant {

void come_on(Step& step, Unit& unit) {
    Battle& battle = step.battle();
    const std::optional<Pose> entry = std::exchange(unit.enters, std::nullopt);
    if (battle.uses_map)
        place(battle, unit, entry ? nearest_free_pose(battle, unit, *entry) : baseline_pose(battle, unit));
    unit.presence = Presence::on_table;
    unit.stale = false;
    unit.hidden = false;
    const Point at = battle.uses_map || !entry ? unit.pose.at : entry->at;
    step.tell(entry ? Phrase{"{} comes on, {} from the west edge and {} from the north", unit.id, at.x, at.y}
                    : Phrase{"{} comes on at its baseline", unit.id});
}

void march_off(Step& step, Unit& unit, Edge edge) {
    unit.presence = Presence::marched_off;
    unit.left_by = edge;
    step.tell({"{} marches off the table by the {} edge", unit.id, key_of(edge_keys, edge)});
}

}  // namespace adjutant
