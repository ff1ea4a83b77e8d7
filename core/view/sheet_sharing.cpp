// What data sheets have alike, and what tells one printing of a sheet from the next.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/text/wording.h"
#include "core/view/sheet.h"

namespace adjutant {
namespace {

std::string likeness(const std::string& note) {
    return note;
}

/// Tables of one row are alike if their headings are, since they can be stacked.
std::string likeness(const Grid& grid) {
    std::string text = fmt::format("{}|{}", grid.title, fmt::join(grid.columns, "|"));
    for (const auto& row : std::span(grid.rows).first(grid.rows.size() > 1 ? grid.rows.size() : 0))
        text += fmt::format("\n{}", fmt::join(row, "|"));
    return text;
}

void merge(std::string& /*shared*/, const std::string& /*alike*/) {}

void merge(Grid& shared, const Grid& alike) {
    for (const auto& row : alike.rows) {
        if (std::ranges::count(shared.rows, row) == 0) shared.rows.push_back(row);
    }
    for (const Grid::Cell cell : alike.lit) {
        if (std::ranges::count(shared.lit, cell) == 0) shared.lit.push_back(cell);
    }
}

void name_owners(std::string& note, const std::string& numbers) {
    note = numbers + ": " + note;
}

void name_owners(Grid& grid, const std::string& numbers) {
    grid.title += " (" + numbers + ')';
}

/// Takes from each owner the parts that at least `least` owners have, and returns one of each.
template <class Owner, class Part>
std::vector<Part> take_alike(const std::vector<Owner*>& owners, std::vector<Part> Owner::* parts, int least) {
    std::map<std::string, int> counts;
    for (const Owner* owner : owners) {
        for (const Part& part : owner->*parts) ++counts[likeness(part)];
    }
    std::vector<Part> shared;
    std::vector<std::vector<UnitNumber>> numbers;
    std::map<std::string, std::size_t> places;
    for (Owner* owner : owners) {
        for (Part& part : std::exchange(owner->*parts, {})) {
            const std::string key = likeness(part);
            if (counts[key] < least) {
                (owner->*parts).push_back(std::move(part));
                continue;
            }
            const auto [place, fresh] = places.try_emplace(key, shared.size());
            fresh ? shared.push_back(std::move(part)) : merge(shared[place->second], part);
            numbers.resize(shared.size());
            if constexpr (std::is_same_v<Owner, UnitSheet>) numbers[place->second].push_back(owner->number);
        }
    }
    for (std::size_t i = 0; i < shared.size(); ++i) {
        if (!numbers[i].empty() && numbers[i].size() < owners.size()) name_owners(shared[i], number_runs(numbers[i]));
    }
    return shared;
}

template <class Part>
void append(std::vector<Part>& parts, const std::vector<Part>& more) {
    parts.insert(parts.end(), more.begin(), more.end());
}

std::vector<UnitSheet*> units_of(std::span<BrigadeSheet> sheets) {
    std::vector<UnitSheet*> units;
    for (BrigadeSheet& sheet : sheets) {
        for (UnitSheet& unit : sheet.units) units.push_back(&unit);
    }
    return units;
}

/// Which cell is lit is left out: it follows from the rest.
std::string gist_of(std::span<const Track> tracks, const std::optional<Dial>& dial, const std::vector<Grid>& grids,
                    const std::vector<std::string>& notes) {
    std::string text = dial ? dial->values[static_cast<std::size_t>(dial->at)] : "";
    for (const Track& track : tracks)
        text += fmt::format("\n{}|{}|{}|{}", track.label, track.boxes, track.crossed, fmt::join(track.under, "|"));
    for (const Grid& grid : grids) {
        for (const auto& row : grid.rows) text += fmt::format("\n{}", fmt::join(row, "|"));
    }
    return text + joined(notes, "\n");
}

}  // namespace

std::string number_runs(std::vector<UnitNumber> numbers) {
    std::ranges::sort(numbers);
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1].value == numbers[last].value + 1) ++last;
        runs.push_back(std::to_string(numbers[first].value) +
                       (last > first ? "–" + std::to_string(numbers[last].value) : ""));
    }
    return joined(runs, ", ");
}

std::string full_summary(const UnitSheet& sheet) {
    std::vector<std::string> parts{sheet.summary};
    for (const auto& [label, value] : sheet.particulars)
        parts.push_back(fmt::format("{}{} {}", label, label.find(':') == std::string::npos ? ':' : ',', value));
    return joined(parts, " · ");
}

void share_within(BrigadeSheet& sheet, bool common_only) {
    const std::vector<UnitSheet*> units = units_of({&sheet, 1});
    const auto is_common = [](const UnitSheet* unit) { return std::ranges::any_of(unit->grids, &Grid::common); };
    if (std::ranges::any_of(units, is_common)) {
        append(sheet.grids, take_alike(units, &UnitSheet::grids, 1));
    } else if (!common_only) {
        append(sheet.grids, take_alike(units, &UnitSheet::grids, 2));
    }
    append(sheet.notes, take_alike(units, &UnitSheet::notes, 2));
}

SharedParts share_between(std::span<BrigadeSheet> sheets) {
    const std::vector<UnitSheet*> units = units_of(sheets);
    for (UnitSheet* unit : units) {
        unit->notes.insert(unit->notes.begin(), full_summary(*unit) + '.');
        unit->notes = {joined(unit->notes, " ")};
    }
    SharedParts shared{take_alike(units, &UnitSheet::grids, 1), take_alike(units, &UnitSheet::notes, 1)};
    std::vector<BrigadeSheet*> brigades;
    for (BrigadeSheet& sheet : sheets) brigades.push_back(&sheet);
    append(shared.grids, take_alike(brigades, &BrigadeSheet::grids, 1));
    append(shared.notes, take_alike(brigades, &BrigadeSheet::notes, 2));
    for (Grid& grid : shared.grids) grid.lit.clear();
    return shared;
}

std::string gist_of(const UnitSheet& sheet) {
    return fmt::format("{}|{}|{}|{}", sheet.name, full_summary(sheet), sheet.now,
                       gist_of(sheet.tracks, sheet.formation, sheet.grids, sheet.notes));
}

std::string gist_of(const BrigadeSheet& sheet) {
    const std::span<const Track> track = sheet.track ? std::span(&*sheet.track, 1) : std::span<const Track>();
    return fmt::format("{}|{}|{}|{}", sheet.title, sheet.commanders, sheet.player,
                       gist_of(track, sheet.pool, sheet.grids, sheet.notes));
}

}  // namespace adjutant
