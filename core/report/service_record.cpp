#include "core/report/service_record.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/history/session.h"
#include "core/report/prose.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// `fight` is the last in which the unit was harmed, which may be the one that cost the officer.
std::string occasion_of(const Event& event, std::optional<UnitId> unit, const BattleEvent* fight, const Prose& prose) {
    if (!unit || event.cause == "correction") return "Taken off by the game master";
    const std::string foe = fight ? prose.unit(fight->lead(enemy_of(event.side))) : "";
    std::string what = event.cause == "lost melee" ? "lost a melee" : "failed a test";
    if (fight)
        what += event.cause == "lost melee" ? " to " + foe
                                            : (fight->winner ? " after a melee with " : " after fire from ") + foe;
    return capitalized(joined(std::array{prose.unit(*unit), what, fight ? fight->place.where : ""}, " "));
}

/// The best that can be said of each unit, and how it ended.
std::map<UnitNumber, std::string> deeds_in(std::span<const BattleEvent> all, const Battle& battle, const Prose& prose) {
    struct Record {
        int weight = 0;
        std::string best;
        std::string end;
    };
    std::map<UnitId, Record> records;
    for (const BattleEvent& facts : all) {
        const std::string when = fmt::format(" in bound {}", facts.bound);
        const auto note = [&](UnitId id, int weight, const std::string& deed) {
            if (Record& record = records[id]; weight >= record.weight)
                std::tie(record.weight, record.best) = std::pair(weight, deed);
        };
        for (const UnitId id : facts.driven) note(id, 1, "fell back" + when);
        for (const UnitId id : facts.gone) records[id].end = "gone" + when;
        if (facts.kind == BattleEvent::Kind::capture) {
            for (const UnitId id : facts.units[facts.side]) note(id, 6, "took " + facts.place.name + when);
        } else if (facts.told) {
            note(facts.lead(facts.side), 3, "hit " + prose.unit(facts.lead(enemy_of(facts.side))) + when);
        } else if (facts.winner) {
            const Side loser = enemy_of(*facts.winner);
            const std::string beaten = prose.unit(facts.lead(loser)) + when;
            for (const UnitId id : facts.units[*facts.winner]) note(id, 4, "helped to beat " + beaten);
            for (const UnitId id : facts.units[loser])
                note(id, 2, "beaten by " + prose.unit(facts.lead(*facts.winner)) + when);
            note(facts.lead(*facts.winner), facts.stormed() ? 7 : 5,
                 facts.stormed() ? "stormed " + facts.defences + when
                                 : (loser == facts.side ? "repulsed " : "beat ") + beaten);
        }
    }
    std::map<UnitNumber, std::string> deeds;
    for (const auto& [id, record] : records) {
        const std::string end = battle[id].presence == Presence::marched_off ? "marched off" : record.end;
        deeds[battle[id].number] = capitalized(joined(std::array{record.best, battle[id].has_left() ? end : ""}, "; "));
    }
    return deeds;
}

}  // namespace

std::vector<OfficerChange> officer_changes(const Session& session, std::span<const BattleEvent> all) {
    const Battle& battle = session.battle();
    const Describer& describer = session.rules().describer();
    const Prose prose(battle, session.rules().declaration());
    std::map<UnitNumber, std::optional<UnitId>> numbered;
    for (const Unit& unit : battle.units) numbered[unit.number] = unit.id;
    std::map<std::optional<UnitId>, const BattleEvent*> last_fights;
    std::vector<OfficerChange> changes;
    for (const BattleEvent& facts : all) {
        for (const Side side : both_sides) {
            if (!facts.winner && (!facts.told || side == facts.side)) continue;
            for (const UnitId id : facts.units[side]) last_fights[id] = &facts;
        }
        for (const Event& event : facts.events) {
            if (event.kind != "officer" || !event.brigade) continue;
            const std::optional<UnitId> unit = event.unit ? numbered[*event.unit] : std::nullopt;
            const BattleEvent* fight = last_fights[unit];
            // Its markers came off when its side's half-bound began, so an older fight had no part in it.
            const bool recent = fight != nullptr && ((fight->bound == facts.bound && fight->active == facts.active) ||
                                                     (fight->active == event.side && facts.active != event.side &&
                                                      facts.bound - fight->bound == static_cast<int>(event.side)));
            changes.insert(changes.end(), static_cast<std::size_t>(std::abs(event.change)),
                           {facts.bound, event.side, *event.brigade, event.change < 0, 0,
                            event.change < 0 ? occasion_of(event, unit, recent ? fight : nullptr, prose) : ""});
        }
    }
    std::map<BrigadeId, int> staffs;
    for (OfficerChange& change : std::views::reverse(changes)) {
        int& staff =
            staffs.try_emplace(change.brigade, describer.standing(battle, battle[change.brigade])).first->second;
        change.staff = std::exchange(staff, staff + (change.lost ? 1 : -1));
        change.cost = (change.staff > 0 ? fmt::format("{} left: ", change.staff) : "spent: ") +
                      describer.staff_worth(change.staff);
    }
    return changes;
}

void add_service(std::span<BrigadeSheet> sheets, const Session& session, Viewer viewer) {
    const std::vector<BattleEvent> all = battle_events_of(session, viewer);
    std::map<UnitNumber, std::string> deeds =
        deeds_in(all, session.battle(), Prose(session.battle(), session.rules().declaration()));
    std::map<std::optional<BrigadeId>, BrigadeSheet*> by_brigade;
    for (BrigadeSheet& sheet : sheets) {
        by_brigade[sheet.brigade] = &sheet;
        for (UnitSheet& unit : sheet.units) {
            if (const std::string& own = deeds[unit.number]; !own.empty())
                (unit.has_left ? unit.now : unit.deeds) = own;
        }
    }
    for (const BattleEvent& facts : all) {
        for (const BrigadeId id : facts.left) {
            if (BrigadeSheet* sheet = by_brigade[id]; sheet != nullptr && !sheet->left.empty())
                sheet->left = fmt::format("Left the field in bound {}", facts.bound);
        }
    }
    for (const OfficerChange& change : officer_changes(session, all)) {
        BrigadeSheet* sheet = by_brigade[change.brigade];
        if (sheet == nullptr || !sheet->track) continue;
        // The boxes are crossed off from the left.
        const int box = sheet->track->boxes - change.staff - (change.lost ? 1 : 0);
        if (box < 0 || box >= sheet->track->boxes) continue;
        sheet->track->fates.resize(static_cast<std::size_t>(sheet->track->boxes));
        sheet->track->fates[static_cast<std::size_t>(box)] =
            fmt::format("{}: bound {}", change.lost ? "lost" : "joined", change.bound);
    }
}

}  // namespace adjutant
