#include "core/army/text_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <ranges>

#include "core/army/row_kinds.h"
#include "core/army/text_line.h"
#include "core/army/vocabulary.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr int lowest = static_cast<int>(RowKind::brigade);

/// A line, or one of the things that share it.
struct Entry : TextLine {
    std::size_t row = 0;
    bool after_gap = false;
    UnitRow unit = {};
    std::optional<int> named = {};  ///< The level of the formation that it is named as.
    std::optional<int> level = {};  ///< If it is a heading. Below 0 it is above a side.
    bool nested = false;            ///< Indentation or marks show what is below it.
    bool shares = false;            ///< It follows a heading on its line.
};

/// "1st Division: General Hale" and "1st Division (Hale)" each give a name and a commander.
std::pair<std::string, std::string> heading_parts(const std::string& text) {
    for (const std::string_view mark : {"\t", ":", " - ", " – ", " — ", ", ", " ("}) {
        const std::size_t at = text.find(mark);
        if (at == std::string::npos || at == 0 || (mark == " (" && !text.ends_with(')'))) continue;
        const std::string name = on_one_line(text.substr(0, at));
        std::string commander = on_one_line(text.substr(at + mark.size()));
        if (mark == " (") commander.pop_back();
        if (commander.empty() || words_of(name).size() > 1 || !level_named(name)) return {name, commander};
        return {commander.substr(commander.rfind(' ') + 1) + "'s " + name, commander};
    }
    return {text, {}};
}

bool is_troops(const UnitRow& unit) {
    return unit.is_sized() || !unit.grade.empty() || looks_like_troops(unit.name);
}

/// After a formation's name, even General Archer is a man.
bool is_officer(const UnitRow& unit) {
    return is_commander(unit) ||
           (!unit.is_sized() && begins_with("words.ranks", unit.name) && !says("words.fillers", unit.name));
}

/// "3 x Militia" or "9th Light, 3 battalions".
bool is_several(const std::string& name) {
    const std::vector<std::string> words = words_of(name);
    const auto multiplies = [](const std::string& count, const std::string& word) {
        return count_in(count.substr(0, 1)) &&
               (count.ends_with('x') || (count_in(count) && among(word, "x battalions squadrons units")));
    };
    return std::ranges::adjacent_find(words, multiplies) != words.end();
}

/// "Total cavalry", but not the Total Wreckers.
bool is_plain_total(const std::string& name) {
    return is_total(name) && std::ranges::all_of(words_of(name), [](const std::string& word) {
               return !lists_with(word).empty() || among(word, "sum grand points pts") || count_in(word);
           });
}

/// "Cavalry" or "Light infantry".
bool is_arm_alone(const std::string& text) {
    const auto is_arm = [](const std::string& word) { return names_an_arm(word) || among(word, "heavy medium"); };
    return std::ranges::all_of(words_of(text), is_arm);
}

bool is_prose(const std::string& name) {
    if (count_in(name.substr(0, 1)) && looks_like_troops(name)) return false;
    const auto spaces = std::ranges::count(name, ' ');
    const std::string last = name.substr(name.rfind(' ') + 1);
    const bool sentence = last.size() > 1 && last.find_last_of(".!?") == last.size() - 1 && last == lowered(last);
    return spaces > 13 || name.find("://") != std::string::npos ||
           (spaces > 3 && (sentence || (last == lowered(last) && !looks_like_troops(name) && !level_named(name))));
}

/// Reads upwards to find the headings, since a heading is known by what follows it, and then downwards for the paths.
class TextListReader {
public:
    TextListReader(const RowKinds& said, RowNotes& notes) : said_(said), notes_(notes) {}

    TextList read(std::span<const std::string> raw) {
        std::vector<Entry> lines = lines_of(raw);
        measure_margins(lines);
        for (Entry& line : std::views::reverse(lines)) add_line(std::move(line));
        align_levels();
        for (std::size_t i = 0; i < entries_.size(); ++i) place(i);
        if (senseless_.size() > sensible_.size()) {
            const std::size_t row = *senseless_.begin();
            list_.unclear = fmt::format(
                "Most of it makes no sense as troops, such as row {}, \"{}\". Check that it is the right file. A list "
                "has a unit to a line, as \"1st Foot (620)\", or a header with \"Name\" in it.",
                row, excerpt(on_one_line(raw[row - 1])));
        }
        return std::move(list_);
    }

private:
    std::vector<Entry> lines_of(std::span<const std::string> raw) {
        std::vector<Entry> lines;
        bool gap = true;
        for (std::size_t row = 1; row <= raw.size(); ++row) {
            const std::string whole = on_one_line(raw[row - 1]);
            const bool after_gap = std::exchange(gap, whole.empty());
            if (whole.empty()) continue;
            if (raw[row - 1].size() > longest_line) {
                leave_out_remark(row);
            } else if (TextLine line = text_line(raw[row - 1]); !words_of(line.text).empty()) {
                lines.push_back({std::move(line), row, after_gap});
            } else {
                notes_.add(row, "left out as a ruled line.");
                const bool underlines = !lines.empty() && lines.back().row + 1 == row && lines.back().after_gap;
                (underlines ? lines.back().stressed : gap) = true;
            }
        }
        return lines;
    }

    /// One space is a step only in a list that is indented by ones, and gaps say nothing if every line has one.
    void measure_margins(std::vector<Entry>& lines) {
        if (lines.empty()) return;
        const auto [least, most] = std::ranges::minmax(lines | std::views::transform(&Entry::indent));
        deepest_ = most;
        const auto indented =
            std::ranges::count_if(lines, [margin = least](const Entry& line) { return line.indent > margin; });
        const auto wide = [](const Entry& above, const Entry& below) { return below.indent > above.indent + 1; };
        if (lines[0].indent == least && 2 * indented >= std::ssize(lines) &&
            std::ranges::adjacent_find(lines, wide) == lines.end())
            step_ = 1;
        if (!std::ranges::all_of(lines, &Entry::after_gap)) return;
        for (Entry& line : std::span(lines).subspan(1)) line.after_gap = false;
    }

    bool is_deeper(const Entry& below, const Entry& above) const { return below.indent >= above.indent + step_; }
    bool is_under(const Entry& below, const Entry& above) const {
        return above.rank > 0 ? below.rank == 0 || below.rank > above.rank : below.rank == 0 && is_deeper(below, above);
    }

    void leave_out_remark(std::size_t row) {
        notes_.add(row, "left out as a remark.");
        senseless_.insert(row);
    }

    static Entry part_of(Entry line, std::string text) {
        line.text = std::move(text);
        line.nested = false;
        line.unit = unit_in(line.text);
        const auto [first, second] = heading_parts(line.unit.name);
        const bool is_nation = line.indent == 0 && !line.shares && is_listed("words.nations", lowered(line.text));
        const std::optional<std::size_t> level = is_nation ? std::optional<std::size_t>(0) : level_named(first);
        // "Commander: Lord Avon" gives his post.
        const std::vector<std::string> words = words_of(first);
        if (!second.empty() && !words.empty() && !looks_like_troops(second) &&
            (is_listed("words.commander", words.back()) || is_listed("words.commander", joined(words, " ")))) {
            line.unit.name = second;
            line.unit.type = "commander";
        }
        // The Garde du Corps is a regiment.
        const bool is_formation = level && !is_commander(line.unit) && !says("words.units", first);
        line.named = is_formation ? std::optional(static_cast<int>(*level)) : std::nullopt;
        return line;
    }

    void add_line(Entry line) {
        line = part_of(line, line.text);
        line.nested = !line.shares && !entries_.empty() && is_under(entries_.front(), line);
        const std::string& name = line.unit.name;
        if (const auto said = said_.find(line.row); said != said_.end()) {
            if (said->second == RowKind::unit) return add_units(line);
            if (said->second < RowKind::unit) line.level = static_cast<int>(said->second);
            if (said->second != RowKind::none) entries_.push_front(std::move(line));
            return;
        }
        if (add_shared_line(line)) return;
        if (is_plain_total(name)) return notes_.add(line.row, "left out as a total.");
        if (!line.unit.is_sized() && !is_commander(line.unit) && is_prose(name) && !line.shares)
            return leave_out_remark(line.row);
        if (!line.unit.type.empty() && !line.nested) return entries_.push_front(std::move(line));
        is_heading(line) ? add_heading(line) : add_units(line);
    }

    void add_units(const Entry& line) {
        std::vector<UnitRow> units = units_in(line.text, line.shares);
        for (UnitRow& unit : std::views::reverse(units)) entries_.emplace_front(line).unit = std::move(unit);
    }

    /// "Hale's Brigade: 1st Foot (620)".
    bool add_shared_line(const Entry& line) {
        constexpr std::size_t longest_heading = 120;
        for (const std::string_view mark : {"\t", ": ", " - ", " – ", " — "}) {
            for (std::size_t at = 0; (at = line.text.find(mark, at + 1)) < longest_heading;) {
                const Entry heading = part_of(line, line.text.substr(0, at));
                const bool in_column = mark == "\t" && line.indent + step_ <= deepest_;
                if (!heading.named && !says("words.formations", heading.text) &&
                    (!in_column || is_troops(heading.unit)))
                    break;
                Entry rest = part_of(line, line.text.substr(at + mark.size()));
                const std::vector<UnitRow> units = units_in(rest.text, true);
                const UnitRow& first = units.front();
                const bool troops =
                    is_troops(first) || units.size() > 2 || (in_column && !heading_parts(heading.text).second.empty());
                if (!troops || (rest.named && !first.is_sized()) ||
                    is_officer(unit_in(heading_parts(rest.text).first)) ||
                    unit_in("x, " + heading_parts(rest.text).first).name == "x" ||
                    (!heading.named && is_arm_alone(first.name)) || is_prose(first.name))
                    continue;
                // "1st Division - Hale (1,200 men)" gives the strength of what follows.
                if (mark.starts_with(' ') && units.size() == 1 && first.grade.empty() &&
                    heading_parts(heading.text).second.empty() && !looks_like_troops(first.name) &&
                    sums_what_follows(heading, first))
                    return false;
                rest.shares = true;
                rest.rank = 0;
                add_line(std::move(rest));
                add_heading(heading);
                return true;
            }
        }
        return false;
    }

    bool sums_what_follows(const Entry& line, const UnitRow& size) const {
        long long men = 0;
        int parts = 0;
        for (const Entry& below : entries_) {
            if (below.level && below.level <= line.named.value_or(lowest)) break;
            if (parts > 500 || (line.nested && !is_under(below, line))) break;
            if (below.level) continue;
            men += count_in(below.unit.strength).value_or(0);
            ++parts;
        }
        return parts > 1 && count_in(size.strength) == men;
    }

    bool is_heading(const Entry& line) const {
        if (entries_.empty()) return false;
        const Entry& next = entries_.front();
        const bool troops = looks_like_troops(line.unit.name);
        if (line.named) {
            if (line.nested) return true;
            if (line.rank == 0 && next.rank == 0 && is_deeper(line, next)) return false;
            if (next.level > line.named) return true;
            if (next.level)
                return !line.unit.is_sized() && (line.named < lowest || (!next.named && next.level == lowest));
            if (next.named && next.named <= line.named) return false;
            return !line.unit.is_sized() || line.rank > 0 || sums_what_follows(line, line.unit);
        }
        if (line.unit.is_sized())
            return line.nested && line.rank == 0 && !troops &&
                   (!next.unit.is_sized() || sums_what_follows(line, line.unit));
        if (line.nested) return true;
        if (line.shares || line.rank > 0 || is_deeper(line, next)) return false;
        if (line.stressed) return next.level || !next.stressed;
        return line.after_gap && (!troops || says("words.formations", line.text)) && !is_commander(line.unit) &&
               (next.level || next.unit.is_sized());
    }

    /// One that does not name its level is just above the highest heading that is below it.
    void add_heading(Entry line) {
        int level = lowest;
        for (const Entry& below : entries_) {
            if (line.named || (line.nested ? !is_under(below, line) : &below != &entries_.front())) break;
            if (below.level) level = std::min(level, *below.level - 1);
        }
        line.level = line.named.value_or(level);
        entries_.push_front(std::move(line));
    }

    /// Headings with one margin or mark are of one level, though one may have fewer below it than another.
    void align_levels() {
        std::map<std::pair<std::size_t, std::size_t>, int> highest;
        for (const bool settling : {false, true}) {
            for (Entry& entry : entries_) {
                if (!entry.level || !entry.nested || entry.level == lowest || said_.contains(entry.row)) continue;
                int& level = highest.try_emplace({entry.indent, entry.rank}, lowest).first->second;
                level = std::min(level, std::max(*entry.level, 0));
                if (settling && !entry.named && entry.level > level) entry.level = level;
            }
        }
        for (const Entry& entry : entries_) {
            if (entry.level) ++headings_[*entry.level];
        }
    }

    bool shares_line(std::size_t i) const {
        return entries_[i].shares || (i + 1 < entries_.size() && entries_[i + 1].row == entries_[i].row);
    }

    bool is_title(std::size_t i) const {
        const Entry& entry = entries_[i];
        if (entry.level && entry.level < 0) return true;
        if (has_begun_ || entry.named || shares_line(i) || looks_like_troops(entry.unit.name)) return false;
        if (entry.level)
            return entry.level < lowest && (entry.rank > 0 || !entry.nested) && headings_.at(*entry.level) == 1;
        const std::optional<int> count = count_in(entry.unit.strength);
        const bool dated = entry.unit.strength.size() == 4 && count < 2000 && *count % 50 != 0;
        return (dated || !is_troops(entry.unit)) && !is_commander(entry.unit) &&
               (!headings_.empty() || (i + 1 < entries_.size() && entries_[i + 1].after_gap));
    }

    /// "Infantry:" or a regiment's name, above some of the units of a brigade.
    bool is_inside_brigade(std::size_t i) const {
        const Entry& entry = entries_[i];
        if (open_.empty() || entry.level != lowest || shares_line(i) || open_.back()->named != lowest) return false;
        const Entry& brigade = *open_.back();
        if (entry.named) return !entry.nested && brigade.rank == 0 && is_under(entry, brigade);
        return is_under(entry, brigade) || &entries_[i - 1] == &brigade || is_arm_alone(entry.text);
    }

    void place(std::size_t i) {
        Entry& entry = entries_[i];
        const bool guessed = !said_.contains(entry.row);
        if (guessed && is_title(i)) return notes_.add(entry.row, "left out as a title.", entry.unit.name);
        if (guessed && is_inside_brigade(i)) {
            if ((entry.stressed || entry.rank > 0 || is_arm_alone(entry.text)) && !is_commander(entry.unit))
                return notes_.add(entry.row, "left out, since it only groups the units of a brigade.", entry.text);
            entry.level.reset();
        }
        (!guessed || makes_sense(entry) ? sensible_ : senseless_).insert(entry.row);
        entry.level ? open_formation(entry) : add_unit(entry);
    }

    /// A plain name makes sense under a heading that is plainly one.
    bool makes_sense(const Entry& entry) {
        const std::string& name = entry.unit.name;
        const bool plain =
            name != lowered(name) && name.find_first_of("0123456789") == std::string::npos && words_of(name).size() < 6;
        const bool placed = entry.level || (!open_.empty() && (open_.back()->named || open_.back()->nested));
        const bool code = entry.text.find_first_of("={}<>_\\@$") != std::string::npos || entry.text.ends_with(';');
        return !code && !is_prose(name) &&
               (entry.named || looks_like_troops(name) || is_commander(entry.unit) ||
                !(entry.unit.stands + entry.unit.figures + entry.unit.guns).empty() ||
                (plain && (placed || entry.unit.is_sized())));
    }

    void open_formation(const Entry& entry) {
        const auto level = static_cast<std::size_t>(*entry.level);
        const auto [name, commander] = heading_parts(entry.unit.is_sized() ? entry.unit.name : entry.text);
        std::erase_if(open_, [&](const Entry* above) { return above->level >= entry.level; });
        open_.push_back(&entry);
        std::fill(path_.begin() + *entry.level, path_.end(), "");
        path_[level] = fitted_name(name, entry.row);
        if (entry.unit.is_sized() && !said_.contains(entry.row))
            notes_.add(entry.row, "read as a heading, with the size of the rows below. --row N=unit makes it a unit.");
        has_begun_ = true;
        if (!entry.named && !said_.contains(entry.row) && entry.level > 0 && (entry.level < lowest || !entry.nested))
            notes_.add(entry.row, "taken as a formation, since the name does not say. --row N=KIND says otherwise.");
        list_.rows.push_back({.row = entry.row,
                              .kind = static_cast<RowKind>(level),
                              .path = path_,
                              .commander = fitted_name(commander, entry.row)});
    }

    void add_unit(const Entry& entry) {
        // One that comes back to the margin of a heading is outside it.
        while (!open_.empty() && open_.back()->nested && open_.back()->rank == 0 &&
               entry.indent <= open_.back()->indent && open_.back()->indent + step_ <= last_indent_) {
            std::fill(path_.begin() + std::max(*open_.back()->level, 1), path_.end(), "");
            open_.pop_back();
        }
        last_indent_ = entry.indent;
        UnitRow& unit = list_.rows.emplace_back(entry.unit);
        unit.name = fitted_name(unit.name, entry.row);
        unit.row = entry.row;
        unit.path = path_;
        unit.lone = !unit.is_sized();
        if (is_several(unit.name))
            notes_.add(entry.row, "read as one unit. If it is several, give each a line.", unit.name);
        has_begun_ = has_begun_ || is_troops(unit);
        if (const auto said = said_.find(entry.row); said != said_.end()) {
            unit.kind = said->second;
        } else if (entry.named && unit.type.empty() && !is_commander(unit)) {
            notes_.add(entry.row, "read as a unit, though it is named as a formation. --row N=KIND says otherwise.",
                       unit.name);
        }
    }

    std::string fitted_name(const std::string& name, std::size_t row) {
        if (name.size() <= longest_cell) return on_one_line(name);
        notes_.add(row, "the name is very long, and was cut short.");
        return excerpt(name);
    }

    const RowKinds& said_;
    RowNotes& notes_;
    std::size_t step_ = 2;
    std::size_t deepest_ = 0;
    std::deque<Entry> entries_;
    std::map<int, int> headings_;  ///< How many of each level.
    std::vector<const Entry*> open_;
    std::size_t last_indent_ = 0;
    bool has_begun_ = false;
    Path path_;
    std::set<std::size_t> sensible_;
    std::set<std::size_t> senseless_;
    TextList list_;
};

/// As a spreadsheet writes them: with no space after the separator.
bool has_cells(std::string_view line) {
    if (line.find("\"\t\"") != std::string_view::npos) return true;
    for (std::size_t at = 0; (at = line.find_first_of(",;|", at)) < line.size() - 1; ++at) {
        const bool in_number = at > 0 && line[at] == ',' && at + 3 < line.size() && count_in(line.substr(at - 1, 5));
        if ((line[at + 1] != ' ' && !in_number && line.find("[[") == std::string_view::npos) || at == 0) return true;
    }
    return false;
}

}  // namespace

TextForm form_of(std::span<const std::string> lines) {
    std::size_t filled = 0;
    std::size_t with_cells = 0;
    bool has_troops = false;
    std::set<std::size_t> widths;
    for (const std::string& whole : lines.first(std::min(lines.size(), header_search_rows))) {
        const std::string line = whole.substr(0, longest_line);
        if (on_one_line(line).empty()) continue;
        Cells cells(1);
        for (const char letter : text_line(line).text) {
            if (std::string_view("\t,;|").find(letter) != std::string_view::npos) {
                cells.emplace_back();
            } else {
                cells.back() += letter;
            }
        }
        const bool tabbed =
            line.find('\t') != std::string::npos && !on_one_line(line.substr(0, line.find('\t'))).empty();
        const UnitRow unit = unit_in(line);
        const bool typed =
            line.ends_with(')') || !(unit.stands + unit.figures).empty() || line.find(": ") != std::string::npos;
        widths.insert(!typed && (cells.size() > 4 || (tabbed && !level_named(cells.front()))) ? cells.size() : 0);
        // "Regiment, 600 men" and a "Battery" among other troops are no headers.
        const int merit = unit.is_sized() ? 0 : header_merit(cells);
        if (merit > 5 || (merit > 3 && !(has_troops && looks_like_troops(line))))
            return cells.size() > 1 && line.find_first_of("\t,;|") == std::string::npos ? TextForm::aligned
                                                                                        : TextForm::table;
        has_troops = has_troops || looks_like_troops(line) || level_named(line);
        with_cells += has_cells(line) ? 1U : 0U;
        ++filled;
    }
    return 2 * with_cells < filled && (filled == 1 || widths.size() > 1 || widths.contains(0)) ? TextForm::list
                                                                                               : TextForm::table;
}

TextList read_text_list(std::span<const std::string> lines, const RowKinds& said, RowNotes& notes) {
    // A long file of something else is refused by its start.
    constexpr std::size_t sample = 1'000;
    RowNotes unused;
    const std::string unclear =
        lines.size() > sample ? TextListReader(said, unused).read(lines.first(sample)).unclear : "";
    if (unclear.empty()) return TextListReader(said, notes).read(lines);
    for (std::size_t row = 1; row <= lines.size(); ++row) notes.add(row, "left out, since the file is no army list.");
    return {.unclear = unclear};
}

}  // namespace adjutant::army
