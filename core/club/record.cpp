#include "core/club/record.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/engine/counter_access.h"
#include "core/engine/phrase.h"
#include "core/history/session.h"
#include "core/model/field.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/sentences.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

/// Without the copies that are kept when a file's format is upgraded.
std::vector<fs::path> battle_files_in(const fs::path& folder) try {
    std::vector<fs::path> found;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        const std::string stem = path_text(file.stem());
        const std::size_t remark = stem.rfind(" (format ");
        const bool is_backup = remark != std::string::npos && stem.find(" backup", remark) != std::string::npos;
        if (!is_backup && kind_by_name(file) == FileKind::battle) found.push_back(file);
    }
    std::ranges::sort(found);
    return found;
} catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("The folder {} cannot be read: {}.", path_text(folder), error.code().message()));
}

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, folded(name), folded) == 0) names.push_back(name);
}

PerSide<std::vector<std::string>> players_in(const Battle& battle) {
    PerSide<std::vector<std::string>> players;
    for (const Unit& unit : battle.units) {
        const std::string name = on_one_line(unit.brigade ? battle[*unit.brigade].player : unit.player);
        if (!name.empty() && !computer_commands(battle, unit)) add_once(players[unit.side], name);
    }
    return players;
}

/// Each brigade's part in one finished battle.
List<BrigadeId, BrigadeRecord> parts_in(const Session& session) {
    const Battle& battle = session.battle();
    const CounterSpec* officers = declaration_of(session.rules()).counter(Owner::brigade, "officers_lost");
    List<BrigadeId, BrigadeRecord> parts;
    for (const Brigade& brigade : battle.brigades) {
        parts.push_back({brigade.name, battle[brigade.side].name, 1, battle.verdict->winner == brigade.side ? 1 : 0,
                         officers != nullptr ? counter_of(battle, *officers, brigade.id.value) : 0});
    }
    std::vector<std::string> taken;
    for (const StepRecord& step : session.steps()) {
        for (const Event& event : step.events) {
            if (event.kind == "melee_won" && event.brigade && parts.has(*event.brigade))
                ++parts[*event.brigade].melees_won;
            if (event.kind == "objective") taken.push_back(event.cause);
        }
    }
    for (const Unit& unit : battle.units) {
        if (!unit.brigade || !unit.on_table() || !believed(battle, unit)) continue;
        for (const TerrainId id : battle.terrain_index.objectives) {
            const std::string& place = battle.terrain[id].name;
            if (place.empty() || battle.terrain[id].held_by != unit.side || !lies_in(battle, id, unit.pose.at))
                continue;
            const bool was_taken = std::ranges::count(taken, terrain_name(battle, id)) > 0;
            add_once(parts[*unit.brigade].honours, (was_taken ? "Took " : "Held ") + place_name(place));
        }
    }
    return parts;
}

struct Reading {
    PastBattle battle;
    List<BrigadeId, BrigadeRecord> parts;
    std::string fingerprint;  ///< The same for each copy of a battle.
};

Reading read_past_battle(const fs::path& file, BattleFiles& files) {
    // Opening it would have SQLite undo the half-written step.
    if (std::error_code error; fs::exists(fs::path(file).concat("-journal"), error))
        throw InputError("It was interrupted while being written. Open it once, which mends it.");
    const Session session(files.open(file).saved);
    const Battle& battle = session.battle();
    std::string story = std::to_string(session.saved().seed);
    for (const StepRecord& step : session.steps()) story += step.order;
    return {{file, session.saved().played_on, view_of(battle, session.rules(), Viewer::everyone()),
             players_in(known_to(battle, declaration_of(session.rules()),
                                 battle.verdict ? Viewer::umpire() : Viewer::everyone()))},
            battle.verdict ? parts_in(session) : List<BrigadeId, BrigadeRecord>(),
            fmt::format("{} {} {}", std::hash<std::string>()(story), session.saved().played_on, battle.title)};
}

void count_players(const PastBattle& battle, std::map<std::string, PlayerRecord>& players) {
    const std::optional<Side> winner = battle.view.verdict->winner;
    for (const Side side : both_sides) {
        for (const std::string& name : battle.players[side]) {
            // One who played both sides neither won nor lost.
            if (std::ranges::count(battle.players[enemy_of(side)], folded(name), folded) > 0) continue;
            PlayerRecord& player = players.try_emplace(folded(name), PlayerRecord{name}).first->second;
            ++(!winner ? player.drawn : winner == side ? player.won : player.lost);
        }
    }
}

void add_part(BrigadeRecord& brigade, const BrigadeRecord& part) {
    brigade.battles += part.battles;
    brigade.victories += part.victories;
    brigade.officers_lost += part.officers_lost;
    brigade.melees_won += part.melees_won;
    for (const std::string& honour : part.honours) {
        if (std::ranges::count(brigade.honours, honour) == 0) brigade.honours.push_back(honour);
    }
}

}  // namespace

std::optional<std::string> PastBattle::winner() const {
    return view.verdict && view.verdict->winner ? std::optional(view.sides[*view.verdict->winner].name) : std::nullopt;
}

Grid ClubRecord::battle_table() const {
    Grid table{.columns = {"Battle", "Date", "Rules", "Result"}};
    for (const PastBattle& battle : battles) {
        table.rows.push_back({battle.view.title, battle.date, battle.view.rules_name,
                              !battle.view.verdict ? "Unfinished"
                              : battle.is_copy     ? "A copy, not counted"
                              : battle.winner()    ? "Won by " + side_subject(*battle.winner())
                                                   : "Drawn"});
    }
    return table;
}

Grid ClubRecord::player_table() const {
    Grid table{.columns = {"Player", "Played", "Won", "Drawn", "Lost"}};
    for (const PlayerRecord& each : players) {
        table.rows.push_back({each.name, std::to_string(each.played()), std::to_string(each.won),
                              std::to_string(each.drawn), std::to_string(each.lost)});
    }
    return table;
}

Grid ClubRecord::brigade_table() const {
    Grid table{.columns = {"Brigade", "Side", "Battles", "Won", "Officers lost", "Melees won", "Honours"}};
    for (const BrigadeRecord& each : brigades) {
        table.rows.push_back({each.name, each.side, std::to_string(each.battles), std::to_string(each.victories),
                              std::to_string(each.officers_lost), std::to_string(each.melees_won),
                              joined(each.honours, "; ")});
    }
    return table;
}

ClubRecord read_club_record(const fs::path& folder, BattleFiles& files, const RecordProgress& progress) {
    const std::vector<fs::path> all = battle_files_in(folder);
    ClubRecord record;
    std::vector<Reading> readings;
    for (int done = 0; const fs::path& file : all) {
        if (progress && !progress(done++, count_of(all))) break;
        try {
            readings.push_back(read_past_battle(file, files));
        } catch (const std::runtime_error& error) {
            std::string_view why = error.what();
            why = why.substr(0, why.find(" Choose another"));
            const bool names_it = why.find(path_text(file.filename())) != std::string_view::npos;
            record.unread.push_back(names_it ? std::string(why) : fmt::format("{}: {}", path_text(file), why));
        }
    }
    std::ranges::stable_sort(readings, {}, [](const Reading& each) -> const std::string& { return each.battle.date; });
    std::map<std::string, PlayerRecord> players;
    std::map<std::pair<std::string, std::string>, BrigadeRecord> brigades;
    std::set<std::string> counted_already;
    for (Reading& reading : readings) {
        PastBattle& past = reading.battle;
        past.is_copy = past.view.verdict &&
                       !counted_already
                            .insert(fmt::format("{} {} / {}", reading.fingerprint, fmt::join(past.players.first, ","),
                                                fmt::join(past.players.second, ",")))
                            .second;
        if (past.is_copy) reading.parts = {};
        if (past.view.verdict && !past.is_copy) count_players(reading.battle, players);
        for (const BrigadeRecord& part : reading.parts) {
            const std::pair key(folded(part.side), folded(part.name));
            add_part(brigades.try_emplace(key, BrigadeRecord{part.name, part.side}).first->second, part);
        }
        record.battles.push_back(std::move(reading.battle));
    }
    std::ranges::reverse(record.battles);
    std::ranges::move(players | std::views::values, std::back_inserter(record.players));
    std::ranges::stable_sort(record.players, {},
                             [](const PlayerRecord& each) { return std::pair(-each.won, each.lost); });
    std::ranges::move(brigades | std::views::values, std::back_inserter(record.brigades));
    return record;
}

}  // namespace adjutant
