#include "core/generator/country.h"

#include <algorithm>

#include "core/model/geometry.h"

namespace adjutant::generator {
namespace {

using Outline = std::vector<Point>;

/// In percent of the table's width or depth.
struct Band {
    int least = 0;
    int most = 0;
};

/// How far from the attacker's baseline the town and the heights lie, and the village, for each Kind.
constexpr std::array<std::pair<Band, Band>, kind_keys.size()> depths{
    {{{47, 53}, {46, 54}}, {{64, 72}, {38, 76}}, {{70, 75}, {64, 80}}, {{48, 56}, {30, 72}}, {{56, 66}, {34, 76}}}};

/// A Catmull-Rom curve, which passes through every point.
Outline curve_through(const Outline& points) {
    Outline curve;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const std::array<Point, 4> near{points[i == 0 ? 0 : i - 1], points[i], points[i + 1],
                                        points[std::min(i + 2, points.size() - 1)]};
        // In 54ths, at each third of the way.
        for (const auto& weights : {std::array{0, 54, 0, 0}, std::array{-4, 42, 18, -2}, std::array{-2, 18, 42, -4}}) {
            Point sum;
            for (std::size_t k = 0; k < near.size(); ++k)
                sum = {sum.x + near[k].x * weights[k], sum.y + near[k].y * weights[k]};
            curve.push_back({sum.x / 54, sum.y / 54});
        }
    }
    curve.push_back(points.back());
    return curve;
}

/// Where a line that runs from west to east passes `x`, and which way it is then going.
Pose course_at(const Outline& line, Length x) {
    const auto next = std::find_if(line.begin() + 1, line.end() - 1, [&](Point point) { return point.x > x; });
    const Point last = *(next - 1);
    return {along(last, *next, x - last.x, next->x - last.x), bearing(last, *next)};
}

class Surveyor {
public:
    Surveyor(Size size, Kind kind, const Period& period, Dice& dice)
        : country_{size},
          kind_(kind),
          period_(period),
          dice_(dice),
          scale_(std::clamp(std::min(size.width, size.depth).hundredths / 48, 60, 115)),
          starts_(period.starts) {
        shuffle_by(dice, starts_);
    }

    Country lay() {
        const auto [main_depth, village_depth] = depths[static_cast<std::size_t>(kind_)];
        // The town is in the centre, or else on a flank, with the road from it passing in front of the heights.
        const bool on_flank = one_in(dice_, 3) && kind_ != Kind::meeting && kind_ != Kind::crossing;
        const Point town = any_point(on_flank                 ? Band{24, 32}
                                     : kind_ == Kind::meeting ? Band{47, 53}
                                                              : Band{42, 58},
                                     main_depth);
        Point village = town;
        for (int attempt = 0; attempt < 12 && within(town, village, piece(20)); ++attempt)
            village = any_point({77, 83}, on_flank ? Band{28, 34} : village_depth);
        country_.town = add_town(town, {piece(5), piece(7) / 2});
        country_.village = add_town(village, {piece(7) / 2, piece(5) / 2});
        if (kind_ == Kind::crossing) add_river();
        add_roads(town, village);
        country_.heights = *add_patch(TerrainKind::ridge, {piece(8), piece(9) / 2},
                                      on_flank ? Band{58, 72} : Band{16, 23}, main_depth, true);
        country_.terrain[country_.heights].name = any_name(period_.heights);
        if (kind_ != Kind::crossing && one_in(dice_, 2)) add_stream();
        if (one_in(dice_, 2)) add_lane(town);
        if (kind_ != Kind::meeting) add_defences(town);
        add_scenery();
        return finished();
    }

private:
    Length piece(int usual_inches) const { return Length{usual_inches * scale_}; }
    Length across(int percent) const { return country_.size.width * percent / 100; }
    Length down(int percent) const { return country_.size.depth * percent / 100; }
    Length wobble(int most_inches) { return Length{between(dice_, -most_inches * scale_, most_inches * scale_)}; }

    Point any_point(Band x, Band y) {
        const Length east{between(dice_, across(x.least).hundredths, across(x.most).hundredths)};
        return {east, Length{between(dice_, down(y.least).hundredths, down(y.most).hundredths)}};
    }

    const std::string& any_word(const std::vector<std::string>& words) { return words[dice_.any_of(words.size())]; }

    /// "Kings" and "stead" make "Kingstead".
    std::string any_name(const std::vector<std::string>& endings) {
        const std::string& start = starts_[names_++ % starts_.size()];
        const std::string& end = any_word(endings);
        return start + end.substr(start.back() == end.front() ? 1 : 0);
    }

    std::size_t add(TerrainKind kind, Outline outline, std::string name = {}) {
        country_.terrain.push_back({kind, std::move(name), std::move(outline)});
        return country_.terrain.size() - 1;
    }

    std::size_t add_town(Point middle, Size half) {
        static constexpr auto corners = std::to_array<std::pair<int, int>>(
            {{-75, -100}, {75, -100}, {100, -65}, {100, 65}, {75, 100}, {-75, 100}, {-100, 65}, {-100, -65}});
        Outline outline;
        for (const auto& [east, south] : corners) {
            const int size = between(dice_, 94, 106);
            outline.push_back(
                {middle.x + half.width * east / 100 * size / 100, middle.y + half.depth * south / 100 * size / 100});
        }
        return add(TerrainKind::town, std::move(outline), any_name(period_.ends));
    }

    void add_river() {
        const int bends = std::max(3, across(100).whole_inches() / 14);
        const int slope = between(dice_, -4, 4);
        Outline points;
        for (int bend = 0; bend <= bends; ++bend)
            points.push_back({across(100) * bend / bends, down(43 + slope * (2 * bend - bends) / bends) + wobble(2)});
        river_ = curve_through(points);
        country_.river = any_word(period_.rivers);
        add(TerrainKind::river, river_, country_.river);
        const Length ford = any_point({14, 26}, {}).x;
        add_crossing(TerrainKind::ford, ford, "The Ford");
    }

    /// Returns the way over it, from the north bank to the south.
    Outline add_crossing(TerrainKind kind, Length x, std::string name) {
        const Pose river = course_at(river_, x);
        const Facing over = river.facing.turned(90);
        const Footprint deck = footprint({river.at, over}, {inches(kind == TerrainKind::ford ? 9 : 5), inches(9) / 2});
        add(kind, {deck.begin(), deck.end()}, std::move(name));
        return {advanced(river.at, over, -piece(4)), advanced(river.at, over, piece(4))};
    }

    /// With a bend halfway along each long stretch.
    Outline winding(const Outline& stops) {
        Outline points{stops[0]};
        for (const Point stop : std::span(stops).subspan(1)) {
            const Point last = points.back();
            if (!within(last, stop, inches(15)))
                points.push_back(advanced(box_round(last, stop).centre(), bearing(last, stop).turned(90), wobble(2)));
            points.push_back(stop);
        }
        return curve_through(points);
    }

    Outline road_from_north(std::size_t place, Length stray) {
        const Point middle = country_.middle_of(place);
        Outline stops{{middle.x + stray, {}}};
        if (!river_.empty()) {
            for (const Point bank :
                 add_crossing(TerrainKind::bridge, middle.x + stray / 2, country_.terrain[place].name + " Bridge"))
                stops.push_back(bank);
        }
        stops.push_back(middle);
        return stops;
    }

    void add_roads(Point town, Point village) {
        Outline high_road = road_from_north(country_.town, wobble(6));
        high_road.push_back({town.x + wobble(7), down(100)});
        country_.road_ends = {high_road.front(), high_road.back()};
        add(TerrainKind::road, winding(high_road));
        country_.side_road_end = {across(100), village.y + wobble(3)};
        add(TerrainKind::road, winding({town, village, country_.side_road_end}));
        if (!river_.empty() || one_in(dice_, 3))
            add(TerrainKind::road, winding(road_from_north(country_.village, wobble(3))));
    }

    /// Whether it keeps `margin` from all that is there, other than what `overlooked` is true of.
    template <class Overlooked>
    bool is_clear(const Terrain& wanted, Length margin, Overlooked overlooked) const {
        const auto nears = [&](const Terrain& one, const Terrain& other) {
            const Outline& line = one.outline;
            for (std::size_t i = one.is_path() ? 1 : 0; i < line.size(); ++i) {
                const Point last = line[(i + line.size() - 1) % line.size()];
                for (std::size_t k = 0; k < other.outline.size(); ++k) {
                    if (distance_to_segment(other.outline[k], last, line[i]) < margin ||
                        (k > 0 && crosses(last, line[i], other.outline[k - 1], other.outline[k])))
                        return true;
                }
            }
            return !one.is_path() && contains(line, other.outline[0]);
        };
        const Box box = box_round(wanted.outline).grown(margin);
        return std::ranges::none_of(country_.terrain, [&](const Terrain& there) {
            return box.meets(box_round(there.outline)) && !overlooked(there) &&
                   (nears(there, wanted) || nears(wanted, there));
        });
    }

    bool is_clear(const Terrain& wanted, Length margin) const {
        return is_clear(wanted, margin, [](const Terrain& /*there*/) { return false; });
    }

    /// From the town to the west edge, if there is a way past the heights.
    void add_lane(Point town) {
        for (int attempt = 0; attempt < 6; ++attempt) {
            const Terrain lane{TerrainKind::road, "", winding({town, any_point({}, {12, 96})})};
            if (!is_clear(lane, inches(2), [&](const Terrain& there) {
                    return there.kind == TerrainKind::road || &there == &country_.terrain[country_.town];
                }))
                continue;
            country_.terrain.push_back(lane);
            return;
        }
    }

    /// Across a corner, where no road has to cross it.
    void add_stream() {
        for (int attempt = 0; attempt < 8; ++attempt) {
            const bool is_west = one_in(dice_, 2);
            const Point from = any_point(is_west ? Band{0, 0} : Band{100, 100}, {55, 80});
            const Point to = any_point(is_west ? Band{18, 36} : Band{64, 82}, {100, 100});
            const Point bend = along(box_round(from, to).centre(), {to.x, from.y}, Length{1}, Length{3});
            const Terrain stream{TerrainKind::stream, "", winding({from, bend, to})};
            if (!is_clear(stream, inches(3))) continue;
            country_.terrain.push_back(stream);
            return;
        }
    }

    Outline blob(Point middle, Size half) {
        constexpr int corners = 18;
        const Facing tilt(between(dice_, -22, 22));
        const int lobe = between(dice_, 0, 359);
        const int dent = between(dice_, 0, 359);
        const auto wave = [](int degrees, int most) {
            return advanced({}, Facing(degrees), Length{most}).x.hundredths;
        };
        Outline outline;
        for (int degrees = 0; degrees < 360; degrees += 360 / corners) {
            const Point round =
                advanced({}, Facing(degrees), Length{100 + wave(2 * degrees + lobe, 8) + wave(3 * degrees + dent, 9)});
            outline.push_back(advanced(advanced(middle, tilt, half.depth * round.y.hundredths / 100), tilt.turned(90),
                                       half.width * round.x.hundredths / 100));
        }
        return outline;
    }

    /// The longer that it looks for room, the smaller it makes it.
    std::optional<std::size_t> add_patch(TerrainKind kind, Size half, Band x, Band y, bool must = false) {
        constexpr int attempts = 40;
        const Box table{{}, {across(100), down(100)}};
        for (int attempt = 0; attempt < attempts; ++attempt) {
            const int size = 100 - attempt * (must ? 60 : 30) / attempts;
            const Point middle = any_point(x, y);
            Terrain patch{kind, "", blob(middle, {half.width * size / 100, half.depth * size / 100})};
            const bool fits = std::ranges::all_of(patch.outline, [&](Point point) { return table.holds(point); });
            if ((fits && is_clear(patch, piece(3))) || (must && attempt == attempts - 1))
                return add(kind, std::move(patch.outline));
        }
        return std::nullopt;
    }

    void add_defences(Point town) {
        if (const Box box = box_round(country_.terrain[country_.heights].outline);
            kind_ == Kind::defence && one_in(dice_, 2)) {
            const Length width = box.south_east.x - box.north_west.x;
            const Footprint works = footprint({box.centre(), Facing()}, {width * 11 / 20, piece(5) / 2});
            add(TerrainKind::works, {works.begin(), works.end()});
        }
        for (int attempt = 0; attempt < 30 && !country_.wall; ++attempt) {
            const Length east = town.x + wobble(26);
            const Point start{east, town.y - piece(between(dice_, 0, 6))};
            const Facing run(between(dice_, 87, 93));
            const Point end = advanced(start, run, piece(between(dice_, 10, 14)));
            Terrain wall{TerrainKind::wall, "", {start, end}};
            if (one_in(dice_, 2)) wall.outline.push_back(advanced(end, run.turned(90), piece(4)));
            if (start.x < inches(1) || end.x > across(98) || !is_clear(wall, inches(2))) continue;
            country_.wall = add(wall.kind, std::move(wall.outline));
        }
    }

    /// About one piece to four square feet.
    void add_scenery() {
        static constexpr std::array kinds{TerrainKind::woods, TerrainKind::woods, TerrainKind::rough,
                                          TerrainKind::ridge, TerrainKind::woods};
        const int room = across(100).whole_inches() * down(100).whole_inches();
        const int pieces = std::clamp(room / 900, 2, 12) + between(dice_, 0, 1);
        for (int count = 0; count < pieces; ++count) {
            const TerrainKind kind = kinds[static_cast<std::size_t>(count) % kinds.size()];
            const Length width = piece(between(dice_, 10, count == 0 ? 17 : 13)) / 2;
            const Size half{width, width * between(dice_, 55, 85) / 100};
            const Band y = kind_ == Kind::meeting ? Band{24, 76} : count % 2 == 0 ? Band{26, 55} : Band{40, 92};
            const auto patch = add_patch(kind, half, {5, 95}, y);
            if (patch && count == 0) country_.terrain[*patch].name = any_name(period_.woods);
        }
    }

    /// To a tenth of an inch, and half the time as in a mirror.
    Country finished() {
        const bool mirrored = one_in(dice_, 2);
        const auto settle = [&](Point& point) {
            const auto tidy = [](Length length, Length most) {
                return std::clamp((length + Length{5}) / 10 * 10, Length{}, most);
            };
            point = {tidy(mirrored ? across(100) - point.x : point.x, across(100)), tidy(point.y, down(100))};
        };
        for (Terrain& feature : country_.terrain) std::ranges::for_each(feature.outline, settle);
        for (Point* point : {&country_.road_ends.first, &country_.road_ends.second, &country_.side_road_end})
            settle(*point);
        return std::move(country_);
    }

    Country country_;
    Kind kind_;
    const Period& period_;
    Dice& dice_;
    int scale_;  ///< Of the pieces, in percent of those for a table four feet deep.
    std::vector<std::string> starts_;
    std::size_t names_ = 0;
    Outline river_;
};

}  // namespace

Point Country::middle_of(std::size_t feature) const {
    return centre_of(terrain[feature].outline);
}

Country lay_country(Size size, Kind kind, const Period& period, Dice& dice) {
    return Surveyor(size, kind, period, dice).lay();
}

}  // namespace adjutant::generator
