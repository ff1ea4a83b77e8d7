// The dispatch that tells a side what happened in a turn.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/campaign/lines/order_form.h"
#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr std::size_t mail_width = 72;

std::size_t letters_in(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

std::string wrapped(const std::string& paragraph) {
    std::string text;
    std::size_t column = 0;
    std::istringstream words(paragraph);
    for (std::string word; words >> word; column += letters_in(word) + 1) {
        if (column > 0 && column + letters_in(word) > mail_width) column = 0;
        text += (text.empty() ? "" : column == 0 ? "\n" : " ") + word;
    }
    return text + '\n';
}

std::string grid_text(const Grid& grid) {
    std::vector<std::vector<std::string>> rows{grid.columns};
    rows.insert(rows.end(), grid.rows.begin(), grid.rows.end());
    std::vector<std::size_t> widths(grid.columns.size());
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], letters_in(row[i]));
    }
    std::string text = grid.title.empty() ? "" : wrapped(grid.title);
    for (const std::vector<std::string>& row : rows) {
        std::string line = "  ";
        for (std::size_t i = 0; i < row.size(); ++i)
            line += row[i] + std::string(widths[i] - letters_in(row[i]) + 2, ' ');
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string squares_text(const Path& squares) {
    std::vector<std::string> names;
    names.reserve(squares.size());
    for (const Square square : squares) names.push_back(name_of(square));
    return joined(names, " ");
}

std::string sign_of(const Country& country, Square square) {
    const bool road = std::ranges::any_of(country.roads, [&](const Path& way) { return among(way, square); });
    std::string sign =
        std::string(site_at(country.towns, square) ? "T" : "") + (site_at(country.depots, square) ? "D" : "");
    if (!sign.empty()) return sign;
    if (country.river_at(square) != nullptr) return road ? "B" : "~";
    return road ? "+" : among(country.woods, square) ? "w" : among(country.hills, square) ? "^" : ".";
}

Section map_section(const Country& country) {
    Section section{
        "The map",
        {"North is at the top. T is a town, D a depot, + a road, ~ a river, B a bridge, w woods and ^ hills."}};
    for (const auto& [kind, sites] : {std::pair("Towns: ", &country.towns), std::pair("Depots: ", &country.depots)}) {
        std::vector<std::string> places;
        for (const Site& site : *sites) places.push_back(site.name + " (" + name_of(site.at) + ')');
        if (!places.empty()) section.paragraphs.push_back(kind + joined(places, ", ") + '.');
    }
    for (const River& river : country.rivers)
        section.paragraphs.push_back((river.name.empty() ? "River" : river.name) + ": " + squares_text(river.squares) +
                                     '.');
    for (const Path& road : country.roads) section.paragraphs.push_back("Road: " + squares_text(road) + '.');
    Grid& grid = section.grids.emplace_back(Grid{.columns = {""}});
    for (int x = 0; x < country.width; ++x) grid.columns.push_back(name_of({x, 0}).substr(0, 1));
    for (int y = 0; y < country.height; ++y) {
        grid.rows.push_back({std::to_string(y + 1)});
        for (int x = 0; x < country.width; ++x) grid.rows.back().push_back(sign_of(country, {x, y}));
    }
    return section;
}

}  // namespace

std::string sections_text(std::span<const Section> sections) {
    std::string text;
    for (const Section& section : sections) {
        text += fmt::format("\n{}\n{}\n", section.heading, std::string(letters_in(section.heading), '-'));
        for (const std::string& paragraph : section.paragraphs) text += wrapped(paragraph);
        for (const Grid& grid : section.grids) text += '\n' + grid_text(grid);
    }
    return text;
}

std::vector<Section> enclosures_of(const Theatre& theatre, const View& view) {
    if (view.dispatch_turn() > 0) return {};
    std::vector<Section> sections;
    for (const auto& [heading, text] : rules_text(theatre)) sections.push_back({heading, {text}});
    sections.push_back(map_section(theatre.country));
    for (const Side side : both_sides) {
        if (!view.viewer.knows(side)) continue;
        Section& roster = sections.emplace_back(Section{theatre.name(side) + " roster"});
        for (const ForceView& force : view.sides[side].forces) {
            if (force.on_map()) roster.grids.push_back(roster_of(view, *force.whole));
        }
    }
    return sections;
}

std::string force_line(const Theatre& theatre, const ForceView& force) {
    return fmt::format("{}{}, {}. {}.", force.name, force.on_map() ? " at " + theatre.country.place(force.at) : "",
                       counted(force.stands, "stand"), doing_text(theatre, force));
}

std::string dispatch_text(const Theatre& theatre, const View& view) {
    std::string text = fmt::format("{}\n{}\n\n", theatre.title, dispatch_title(theatre, view, view.dispatch_turn()));
    for (const std::string& line : dispatch_lines(theatre, view, view.dispatch_turn())) text += "- " + line + '\n';
    for (const Side side : both_sides) {
        if (!view.sides[side].forces.empty()) text += '\n' + forces_title(theatre, view, side) + '\n';
        for (const ForceView& force : view.sides[side].forces) text += "- " + force_line(theatre, force) + '\n';
    }
    text += '\n' + score_text(theatre, view) + '\n' + sections_text(enclosures_of(theatre, view));
    const std::string form = order_form(theatre, view);
    if (!form.empty()) return text + '\n' + form;
    text.pop_back();
    return text;
}

}  // namespace adjutant::campaign
