#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/declaration.h"
#include "core/model/ids.h"
#include "core/model/length.h"

// Data sheets, as boxes and grids that a screen or a page can lay out without knowing the rules.
namespace adjutant {

/// A row of boxes to cross off with a pencil, from the left.
struct Track {
    std::string label;
    int boxes = 0;
    int crossed = 0;
    std::vector<std::string> inside;  ///< Small print in each box, or nothing.
    std::vector<std::string> under;   ///< Small print under each box, or nothing.
    int group = 0;                    ///< A gap after every so many boxes, or 0.
    bool officers = false;            ///< Each box is a staff officer.
    std::vector<std::string> fates;   ///< Of each officer, or nothing: "lost: bound 2".

    bool operator==(const Track&) const = default;
};

/// A small table. The first cell of each row heads it, and `columns` has a heading for that cell too.
struct Grid {
    struct Cell {
        int row = 0;
        int column = 0;

        bool operator==(const Cell&) const = default;
    };

    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    std::vector<Cell> lit;  ///< The cells in use now.
    bool common = false;    ///< A unit's table that its brigade's page always prints once, at the head.

    bool operator==(const Grid&) const = default;
};

/// A few values in a row, of which the present one is ringed.
struct Dial {
    std::string label;
    std::vector<std::string> values;
    int at = 0;

    bool operator==(const Dial&) const = default;
};

/// "Moves", and "4 × 6″".
struct Particular {
    std::string label;
    std::string value;

    bool operator==(const Particular&) const = default;
};

struct UnitSheet {
    UnitNumber number;
    std::string name;
    std::string summary;  ///< Its type and strength, parted by " · ".
    std::string now;      ///< Its present state. Empty on a fresh sheet.
    std::optional<Dial> formation;
    std::string tracks_title;
    std::vector<Track> tracks;
    std::vector<Grid> grids;
    std::vector<std::string> notes;
    std::vector<Particular> particulars;  ///< Its move, and the dice that it throws.
    Symbol symbol = Symbol::foot;
    bool has_left = false;
    std::string deeds;  ///< "Beat the 7th Fusiliers in bound 2".

    bool operator==(const UnitSheet&) const = default;
};

/// What the period's officers wear, in their portraits.
enum class Hat : std::uint8_t { none, helm, tricorne, bicorne, kepi, peaked };

struct BrigadeSheet {
    Side side = Side::first;
    std::optional<BrigadeId> brigade;  ///< None for a side's unattached units.
    std::string title;
    std::string side_name;
    std::string commanders;  ///< Its own, and its division's with his rating.
    std::string player;
    std::string when;  ///< "Puerco Gordo, bound 3".
    int bound = 1;
    std::optional<Dial> pool;    ///< Its division's reserve officers.
    std::optional<Track> track;  ///< Staff officers, or 40 boxes of Efficiency Points.
    std::vector<Grid> grids;
    std::vector<std::string> notes;
    std::vector<UnitSheet> units;
    bool heading_wanted = true;  ///< False where only some of its units' cards are to be printed again.
    Hat hat = Hat::none;
    std::vector<Particular> leaders;  ///< Each one's post and name.
    std::string left;                 ///< "Left the field in bound 3", once all its units have.

    bool operator==(const BrigadeSheet&) const = default;
};

struct ReferenceSection {
    std::string title;
    std::vector<std::string> lines;
    std::vector<Grid> grids;
    bool thrown = false;  ///< It says how to throw for something, so the data sheets repeat it.
};

/// Something that the rules draw on the map.
struct Overlay {
    enum class Shape {
        reach,   ///< Everything within `radius` of the polygon `points`, or of its single point.
        route,   ///< A line through `points`, with a commander's flag at its end.
        flag,    ///< A small pennant at the one point.
        link,    ///< A line between two units that are to fight.
        march,   ///< A broad arrow from the first point to the second.
        attack,  ///< A bold one.
        volley,  ///< A thin, broken one.
        gate,    ///< As a march, where troops are to come on or to leave.
    };

    Shape shape = Shape::reach;
    Side side = Side::first;
    std::vector<Point> points;
    Length radius;
    std::string label;

    bool operator==(const Overlay&) const = default;
};

}  // namespace adjutant
