#include "core/campaign/model/country.h"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

constexpr int no_way = -1;

int crow_flight(Square a, Square b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

}  // namespace

std::string name_of(Square square) {
    return static_cast<char>('A' + square.x) + std::to_string(square.y + 1);
}

std::optional<Square> square_named(std::string_view name) {
    const std::string text = lowered(name);
    if (text.size() < 2 || text.size() > 3 || text[0] < 'a' || text[0] > 'z') return std::nullopt;
    int row = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, row).ptr != end || row < 1) return std::nullopt;
    return Square{text[0] - 'a', row - 1};
}

int squares_between(Square a, Square b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

std::optional<std::size_t> site_at(const std::vector<Site>& sites, Square square) {
    const auto found = std::ranges::find(sites, square, &Site::at);
    if (found == sites.end()) return std::nullopt;
    return static_cast<std::size_t>(found - sites.begin());
}

std::size_t Country::index(Square square) const {
    const int position = square.y * width + square.x;
    return static_cast<std::size_t>(position);
}

const River* Country::river_at(Square square) const {
    const auto found = std::ranges::find_if(rivers, [&](const River& river) { return among(river.squares, square); });
    return found == rivers.end() ? nullptr : &*found;
}

bool Country::road_joins(Square a, Square b) const {
    return among(by_road_[index(a)], b);
}

void Country::survey() {
    Path all;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) all.push_back({x, y});
    }
    by_road_.assign(all.size(), {});
    steps_.assign(all.size(), {});
    marches_.assign(all.size(), {});
    turns_.assign(all.size(), std::vector(all.size(), no_way));
    for (const Path& road : roads) {
        for (std::size_t i = 1; i < road.size(); ++i) {
            if (road_joins(road[i], road[i - 1])) continue;
            by_road_[index(road[i])].push_back(road[i - 1]);
            by_road_[index(road[i - 1])].push_back(road[i]);
        }
    }
    for (const Square from : all) {
        for (const Square to : all) {
            if (squares_between(from, to) != 1) continue;
            const bool road = road_joins(from, to);
            if (!road && (river_at(from) != nullptr || river_at(to) != nullptr)) continue;
            steps_[index(from)].push_back(to);
            marches_[index(from)].push_back({to});
            for (const Square beyond : by_road_[index(to)]) {
                if (road && beyond != from) marches_[index(from)].push_back({to, beyond});
            }
        }
    }
    for (const Square from : all) measure_from(from);
}

void Country::cut_courses(const std::function<bool(Square)>& is_cut) {
    const auto pieces_of = [&](const Path& course) {
        std::vector<Path> pieces(1);
        for (const Square square : course) {
            if (is_cut(square)) {
                pieces.emplace_back();
            } else {
                pieces.back().push_back(square);
            }
        }
        std::erase_if(pieces, [](const Path& piece) { return piece.size() < 2; });
        return pieces;
    };
    for (const Path& road : std::exchange(roads, {})) {
        for (Path& piece : pieces_of(road)) roads.push_back(std::move(piece));
    }
    for (const River& river : std::exchange(rivers, {})) {
        for (Path& piece : pieces_of(river.squares)) rivers.push_back({river.name, std::move(piece)});
    }
}

void Country::measure_from(Square origin) {
    std::vector<int>& turns = turns_[index(origin)];
    turns[index(origin)] = 0;
    Path reached{origin};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::size_t from = index(reached[next]);
        for (const Path& march : marches_[from]) {
            int& known = turns[index(march.back())];
            if (known != no_way) continue;
            known = turns[from] + 1;
            reached.push_back(march.back());
        }
    }
}

std::optional<int> Country::turns_between(Square from, Square to) const {
    const int turns = turns_[index(from)][index(to)];
    return turns == no_way ? std::nullopt : std::optional(turns);
}

Path Country::first_march(Square from, Square to) const {
    if (turns_between(from, to).value_or(0) == 0) return {};
    return std::ranges::min(marches_[index(from)], {}, [&](const Path& march) {
        return std::tuple(turns_between(march.back(), to), crow_flight(march.back(), to), march.size());
    });
}

std::optional<Square> Country::way_south(Square from) const {
    std::optional<Square> best;
    const auto effort = [&](Square to) { return std::pair(turns_between(from, to), crow_flight(from, to)); };
    for (Square edge{0, height - 1}; edge.x < width; ++edge.x) {
        if (turns_between(from, edge) && (!best || effort(edge) < effort(*best))) best = edge;
    }
    return best;
}

std::string Country::place(Square square) const {
    for (const std::vector<Site>* sites : {&towns, &depots}) {
        if (const auto site = site_at(*sites, square)) return (*sites)[*site].name + " (" + name_of(square) + ')';
    }
    return river_at(square) != nullptr ? "the bridge (" + name_of(square) + ')' : name_of(square);
}

}  // namespace adjutant::campaign
