#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace adjutant {

/// A distance on the table in whole hundredths of an inch, so that every machine measures alike.
struct Length {
    int hundredths = 0;

    constexpr auto operator<=>(const Length&) const = default;
    constexpr double in_inches() const { return hundredths / 100.0; }
    constexpr int whole_inches() const { return hundredths / 100; }
    constexpr Length operator-() const { return {-hundredths}; }
    constexpr Length operator+(Length other) const { return {hundredths + other.hundredths}; }
    constexpr Length operator-(Length other) const { return {hundredths - other.hundredths}; }
    constexpr Length operator*(int factor) const { return {hundredths * factor}; }
    constexpr Length operator/(int divisor) const { return {hundredths / divisor}; }
};

constexpr Length inches(int whole) {
    return {whole * 100};
}

/// To the nearest hundredth.
constexpr Length inches(double measured) {
    return {static_cast<int>(measured * 100 + (measured < 0 ? -0.5 : 0.5))};
}

struct Point {
    Length x;  ///< East of the west edge.
    Length y;  ///< South of the north edge.

    bool operator==(const Point&) const = default;
};

struct Size {
    Length width;
    Length depth;

    bool operator==(const Size&) const = default;
};

/// Whole degrees clockwise from north, from 0 to 359.
class Facing {
public:
    constexpr Facing() = default;
    constexpr explicit Facing(int degrees) : degrees_((degrees % 360 + 360) % 360) {}
    constexpr int degrees() const { return degrees_; }
    constexpr Facing turned(int clockwise) const { return Facing(degrees_ + clockwise); }
    /// The shorter turn to `other`: from -179 to 180, and positive to the right.
    constexpr int turn_to(Facing other) const { return 180 - Facing(180 - other.degrees_ + degrees_).degrees_; }
    bool operator==(const Facing&) const = default;

private:
    int degrees_ = 0;
};

/// Where a unit's centre is, and which way it faces.
struct Pose {
    Point at;
    Facing facing;

    bool operator==(const Pose&) const = default;
};

/// What an inch of the rules is on this table. Whatever people read or type is in its unit.
struct Measure {
    int thousandths = 1'000;  ///< Of that unit.
    bool metric = false;

    constexpr double of(Length length) const { return length.hundredths * (thousandths / 100'000.0); }
    constexpr Length length(double measured) const { return inches(measured * 1'000 / thousandths); }
    constexpr std::string_view mark() const { return metric ? " cm" : "″"; }
    bool operator==(const Measure&) const = default;
};

inline constexpr Measure in_centimetres{2'500, true};
inline constexpr std::string_view measure_wanted = R"(a length from 0.1 to 25, in cm or in, such as "2.5 cm")";

/// "2.5 cm", "2,5cm" or "0.5 in".
std::optional<Measure> read_measure(std::string_view text);
std::string to_text(Measure measure);

/// "10″" or "7.5″". All stored text writes lengths this way, in the rules' inches: to a tenth, or to a hundredth where
/// it is to be read in another measure.
std::string to_text(Length length, Measure read_in = {});

/// The shortest number that gives the length again.
std::string number_in(Length length, Measure measure);

/// `text` with each length that to_text() wrote given in `measure`. Wherever one of `names` occurs it is left as it is.
std::string in_measure(std::string_view text, Measure measure, std::span<const std::string> names = {});

/// Whether in_measure() would take part of this name for a length.
bool looks_measured(std::string_view name);

}  // namespace adjutant
