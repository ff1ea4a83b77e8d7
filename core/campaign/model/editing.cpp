#include "core/campaign/model/editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace adjutant::campaign {
namespace {

void extend_course(Path& course, Square to, bool diagonals) {
    const Square from = course.back();
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const int steps = diagonals ? std::max(across, down) : across + down;
    for (int step = 1; step <= steps; ++step) {
        const int east = (across * step + steps / 2) / steps;
        const int south = diagonals ? (down * step + steps / 2) / steps : step - east;
        course.push_back({from.x + (to.x > from.x ? east : -east), from.y + (to.y > from.y ? south : -south)});
    }
}

}  // namespace

void resize_map(Theatre& theatre, int width, int height) {
    Country& country = theatre.country;
    country.width = width;
    country.height = height;
    const auto is_off = [&](Square square) { return !country.holds(square); };
    std::erase_if(country.woods, is_off);
    std::erase_if(country.hills, is_off);
    for (std::vector<Site>* sites : {&country.towns, &country.depots})
        std::erase_if(*sites, [&](const Site& site) { return is_off(site.at); });
    country.cut_courses(is_off);
    for (const Side side : both_sides) {
        for (Square& start : theatre.starts[side])
            start = {std::min(start.x, width - 1), std::min(start.y, height - 1)};
    }
    country.survey();
}

void toggle_square(Path& ground, Square square) {
    if (std::erase(ground, square) == 0) ground.push_back(square);
}

void lay_road(Country& country, Square from, Square to) {
    if (from == to) return;
    if (country.roads.empty() || country.roads.back().back() != from) country.roads.push_back({from});
    extend_course(country.roads.back(), to, true);
    country.survey();
}

void lay_river(Country& country, Square from, Square to) {
    if (from == to) return;
    if (country.rivers.empty() || country.rivers.back().squares.back() != from) country.rivers.push_back({"", {from}});
    extend_course(country.rivers.back().squares, to, false);
    country.survey();
}

void add_site(std::vector<Site>& sites, std::string_view kind, Square square) {
    if (!site_at(sites, square)) sites.push_back({fmt::format("{} {}", kind, name_of(square)), square});
}

void erase_at(Country& country, Square square) {
    for (std::vector<Site>* sites : {&country.depots, &country.towns}) {
        if (std::erase_if(*sites, [&](const Site& site) { return site.at == square; }) > 0) return;
    }
    const bool road = std::ranges::any_of(country.roads, [&](const Path& course) { return among(course, square); });
    if (!road && country.river_at(square) == nullptr) {
        std::erase(country.woods, square);
        std::erase(country.hills, square);
        return;
    }
    const std::vector<River> rivers = country.rivers;
    country.cut_courses([&](Square each) { return each == square; });
    if (road) country.rivers = rivers;
    country.survey();
}

View opening_view(const Theatre& theatre) {
    View view{.viewer = Viewer::umpire(),
              .towns = std::vector(theatre.country.towns.size(), defender),
              .burnt = std::vector(theatre.country.depots.size(), false)};
    const List<ForceId, Force> forces = forces_of(theatre);
    for (const ForceId id : ids_of(forces)) {
        const Force& force = forces[id];
        view.sides[force.side].forces.push_back(
            {.id = id, .number = force.number, .name = force.name, .at = force.at, .stands = force.strength()});
    }
    return view;
}

}  // namespace adjutant::campaign
