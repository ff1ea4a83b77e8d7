#pragma once

#include <algorithm>
#include <string>

#include "core/engine/declaration.h"
#include "core/engine/order.h"
#include "core/engine/rule_values.h"
#include "core/model/battle.h"

// Helps a rule set to read its file and to declare itself.
namespace adjutant {

/// The rules below one prefix, such as "types.line".
class Section {
public:
    Section(const RuleValues& values, std::string prefix) : values_(values), prefix_(std::move(prefix)) {}

    std::string key(std::string_view name) const { return prefix_ + '.' + std::string(name); }
    bool has(std::string_view name) const { return values_.find(key(name)) != nullptr; }
    int number(std::string_view name) const { return values_.number(key(name)); }
    bool flag(std::string_view name) const { return values_.flag(key(name)); }
    Length length(std::string_view name) const { return values_.length(key(name)); }
    template <class Enum, std::size_t N>
    Enum word(std::string_view name, const std::array<std::string_view, N>& words) const {
        return from_key<Enum>(words, values_.word(key(name))).value();
    }

private:
    const RuleValues& values_;
    std::string prefix_;
};

/// The values of `key.best`, `key.middle` and `key.worst`.
inline std::array<int, 3> three_results(const RuleValues& values, std::string key) {
    const Section results(values, std::move(key));
    return {results.number("best"), results.number("middle"), results.number("worst")};
}

/// What each stand or figure fires, where it may be less at long range.
struct Firepower {
    int close = 0;
    int distant = 0;
    Length short_range;
    Length range;

    int at(Length distance) const { return distance > range ? 0 : distance > short_range ? distant : close; }
    /// The far end of each band of range.
    std::vector<Length> bands() const {
        return range > short_range ? std::vector{short_range, range} : std::vector{range};
    }
};

/// From `fire` and `range`, with `long_fire` beyond `short_range` where the type has them.
inline Firepower read_firepower(const Section& type) {
    const bool two_bands = type.has("short_range");
    return {type.number("fire"), type.number(two_bands ? "long_fire" : "fire"),
            std::min(type.length(two_bands ? "short_range" : "range"), type.length("range")), type.length("range")};
}

/// The formations that a unit may take, starting with its usual one.
inline std::vector<Formation> formations_for(Symbol symbol) {
    if (symbol == Symbol::gun) return {Formation::unlimbered, Formation::limbered};
    if (symbol == Symbol::horse) return {Formation::mounted, Formation::line, Formation::column};
    return {Formation::line, Formation::column};
}

/// A rule set's own facts about each type of unit. `Type` has a `key`.
template <class Type>
struct Types : std::vector<Type> {
    /// A battle has no unit whose type its rules lack.
    const Type& of(const Unit& unit) const { return *std::ranges::find(*this, unit.type, &Type::key); }
};

template <class Type, class Read>
Types<Type> read_types(const RuleValues& values, Read read) {
    Types<Type> types;
    for (const std::string& key : values.names_under("types")) {
        types.push_back(read(Section(values, "types." + key)));
        types.back().key = key;
    }
    return types;
}

template <class Part>
constexpr Owner owner_kind() {
    return std::is_same_v<Part, Unit>       ? Owner::unit
           : std::is_same_v<Part, Brigade>  ? Owner::brigade
           : std::is_same_v<Part, Division> ? Owner::division
           : std::is_same_v<Part, Army>     ? Owner::side
                                            : Owner::battle;
}

template <class Part>
constexpr CounterSpec declared(Counter<Part> counter, CounterSpec spec) {
    spec.owner = owner_kind<Part>();
    spec.slot = counter.slot;
    return spec;
}

/// Throws InputError with `complaint` unless the house rules leave play possible.
void require_playable(bool playable, std::string_view complaint);

constexpr ActionId own_action(int place) {
    return ActionId(actions::first_own + place);
}

}  // namespace adjutant
