#pragma once

#include <functional>

#include "core/history/journal.h"
#include "core/view/battle_view.h"

// What a club has played, read from its battle files. Nothing is stored, and no file is changed.
namespace adjutant {

struct PastBattle {
    std::filesystem::path file;
    std::string date;  ///< Of its last step, as "2026-03-14". Empty if there is none, or the file does not say.
    BattleView view;   ///< As everyone may know it.
    PerSide<std::vector<std::string>> players;
    bool is_copy = false;  ///< Another file holds the same finished battle.

    std::optional<std::string> winner() const;
};

struct PlayerRecord {
    std::string name;
    int won = 0;
    int drawn = 0;
    int lost = 0;

    int played() const { return won + drawn + lost; }
};

/// Of every brigade of this name on a side of this name.
struct BrigadeRecord {
    std::string name;
    std::string side;
    int battles = 0;
    int victories = 0;
    int officers_lost = 0;
    int melees_won = 0;
    std::vector<std::string> honours;  ///< "Took Puerco Gordo", once each and oldest first.
};

/// Only finished battles count for the players and the brigades.
struct ClubRecord {
    std::vector<PastBattle> battles;      ///< Newest first.
    std::vector<PlayerRecord> players;    ///< Most wins first.
    std::vector<BrigadeRecord> brigades;  ///< By side and name.
    std::vector<std::string> unread;      ///< For each file that could not be read, its name and why.

    Grid battle_table() const;
    Grid player_table() const;
    Grid brigade_table() const;
};

/// Told how many of the files have been read. It returns false to make do with those.
using RecordProgress = std::function<bool(int done, int all)>;

/// Throws InputError if the folder cannot be listed.
ClubRecord read_club_record(const std::filesystem::path& folder, BattleFiles& files,
                            const RecordProgress& progress = {});

}  // namespace adjutant
