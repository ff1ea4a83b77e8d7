#pragma once

#include <nlohmann/json.hpp>

#include "core/history/record.h"
#include "core/model/battle.h"
#include "core/text/errors.h"

// How each kind of value is written in a battle file. Reading is strict, and throws on anything else.
namespace adjutant::stored {

using Json = nlohmann::json;

inline constexpr int largest_number = 1'000'000;
inline constexpr std::array<std::string_view, 2> side_keys{"first", "second"};

inline void require(bool holds, const char* what) {
    if (!holds) throw InputError(what);
}

/// Bad UTF-8 in a user's name is replaced, which is better than refusing to save.
inline std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline Json parsed(std::string_view text) {
    constexpr int deepest = 8;
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        require(depth <= deepest, "a value is nested too deeply");
        return true;
    });
}

constexpr const auto& keys_for(Side /*tag*/) {
    return side_keys;
}
constexpr const auto& keys_for(Source /*tag*/) {
    return source_keys;
}
constexpr const auto& keys_for(Edge /*tag*/) {
    return edge_keys;
}
constexpr const auto& keys_for(TerrainKind /*tag*/) {
    return terrain_keys;
}
constexpr const auto& keys_for(Formation /*tag*/) {
    return formation_keys;
}
constexpr const auto& keys_for(Presence /*tag*/) {
    return presence_keys;
}
constexpr const auto& keys_for(Level /*tag*/) {
    return level_keys;
}
constexpr const auto& keys_for(Temper /*tag*/) {
    return temper_keys;
}
constexpr const auto& keys_for(Duty /*tag*/) {
    return duty_keys;
}
constexpr const auto& keys_for(Grade /*tag*/) {
    return grade_keys;
}
constexpr const auto& keys_for(GoalKind /*tag*/) {
    return goal_keys;
}
constexpr const auto& keys_for(Testers /*tag*/) {
    return testers_keys;
}

template <class T>
struct Codec;

template <class T>
Json write(const T& value) {
    return Codec<T>::write(value);
}

template <class T>
T read(const Json& json) {
    return Codec<T>::read(json);
}

template <class T>
    requires std::is_same_v<T, bool> || std::is_same_v<T, std::string>
struct Codec<T> {
    static Json write(const T& value) { return value; }
    static T read(const Json& json) { return json.get<T>(); }
};

template <>
struct Codec<int> {
    static Json write(int value) { return value; }
    static int read(const Json& json) {
        require(json.is_number_integer() && std::abs(json.get<double>()) <= largest_number, "a number is out of range");
        return json.get<int>();
    }
};

template <>
struct Codec<double> {
    static Json write(double value) { return value; }
    static double read(const Json& json) {
        require(json.is_number() && std::abs(json.get<double>()) <= largest_number, "a number is out of range");
        return json.get<double>();
    }
};

template <class T>
    requires std::is_enum_v<T>
struct Codec<T> {
    static Json write(T value) { return key_of(keys_for(T{}), value); }
    static T read(const Json& json) {
        const auto value = from_key<T>(keys_for(T{}), json.get<std::string>());
        require(value.has_value(), "a word is not one of those allowed");
        return *value;
    }
};

template <class Tag>
struct Codec<Id<Tag>> {
    static Json write(Id<Tag> id) { return id.value; }
    static Id<Tag> read(const Json& json) { return Id<Tag>(stored::read<int>(json)); }
};

template <class T>
struct Codec<std::optional<T>> {
    static Json write(const std::optional<T>& value) { return value ? stored::write(*value) : Json(); }
    static std::optional<T> read(const Json& json) {
        return json.is_null() ? std::nullopt : std::optional(stored::read<T>(json));
    }
};

template <class T>
struct Codec<std::vector<T>> {
    static Json write(const std::vector<T>& values) {
        Json json = Json::array();
        for (const T& value : values) json.push_back(stored::write(value));
        return json;
    }
    static std::vector<T> read(const Json& json) {
        require(json.is_array(), "a list is not a list");
        std::vector<T> values;
        values.reserve(json.size());
        for (const Json& value : json) values.push_back(stored::read<T>(value));
        return values;
    }
};

template <>
struct Codec<Length> {
    static Json write(Length length) { return length.hundredths; }
    static Length read(const Json& json) { return {stored::read<int>(json)}; }
};

template <>
struct Codec<Facing> {
    static Json write(Facing facing) { return facing.degrees(); }
    static Facing read(const Json& json) { return Facing(stored::read<int>(json)); }
};

template <>
struct Codec<Stands> {
    static Json write(const Stands& stands) { return stands.of_kind; }
    static Stands read(const Json& json) {
        return {{stored::read<int>(json.at(0)), stored::read<int>(json.at(1)), stored::read<int>(json.at(2))}};
    }
};

template <>
struct Codec<RuleValue> {
    static Json write(const RuleValue& value) {
        if (const auto* length = std::get_if<Length>(&value)) return {{"hundredths", length->hundredths}};
        return std::visit([](const auto& plain) { return stored::write(plain); }, value);
    }
    static RuleValue read(const Json& json) {
        if (json.is_object()) return stored::read<Length>(json.at("hundredths"));
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_string()) return json.get<std::string>();
        return stored::read<int>(json);
    }
};

/// A small struct, as a list of these members.
template <class T, auto... Members>
struct AsList {
    static constexpr std::size_t size = sizeof...(Members);

    static Json write(const T& value) { return Json::array({stored::write(value.*Members)...}); }
    static T read(const Json& json) {
        T value{};
        std::size_t i = 0;
        ((value.*Members = stored::read<std::remove_reference_t<decltype(value.*Members)>>(json.at(i++))), ...);
        return value;
    }
};

/// A list that has gained members since it was first stored. They are written only if any of them is set.
template <class T, class First, auto... Later>
struct Extended {
    static Json write(const T& value) {
        Json json = First::write(value);
        if (((value.*Later != T{}.*Later) || ...)) (json.push_back(stored::write(value.*Later)), ...);
        return json;
    }
    static T read(const Json& json) {
        T value = First::read(json);
        if (std::size_t i = First::size; json.size() > i)
            ((value.*Later = stored::read<std::remove_reference_t<decltype(value.*Later)>>(json.at(i++))), ...);
        return value;
    }
};

template <>
struct Codec<Point> : AsList<Point, &Point::x, &Point::y> {};
template <>
struct Codec<Size> : AsList<Size, &Size::width, &Size::depth> {};
template <>
struct Codec<Measure> : AsList<Measure, &Measure::thousandths, &Measure::metric> {};
template <>
struct Codec<Pose> : AsList<Pose, &Pose::at, &Pose::facing> {};
template <>
struct Codec<Move> : AsList<Move, &Move::to, &Move::target> {};
template <>
struct Codec<Intent> : AsList<Intent, &Intent::half_bound, &Intent::from, &Intent::move> {};
template <>
struct Codec<Task>
    : Extended<Task, AsList<Task, &Task::duty, &Task::post, &Task::ground, &Task::presses_in>, &Task::intent> {};
template <>
struct Codec<Glance> : AsList<Glance, &Glance::nearest, &Glance::range, &Glance::half_bound, &Glance::charged> {};
template <>
struct Codec<ReserveLine> : AsList<ReserveLine, &ReserveLine::situation, &ReserveLine::points, &ReserveLine::spent> {};
template <>
struct Codec<Stat> : AsList<Stat, &Stat::name, &Stat::value> {};
template <>
struct Codec<Verdict> : AsList<Verdict, &Verdict::winner, &Verdict::reason, &Verdict::broke> {};
template <>
struct Codec<RuleSetting> : AsList<RuleSetting, &RuleSetting::key, &RuleSetting::value, &RuleSetting::house> {};
template <>
struct Codec<Goal> : AsList<Goal, &Goal::side, &Goal::kind, &Goal::text, &Goal::points, &Goal::wins, &Goal::terrain,
                            &Goal::bound, &Goal::edge, &Goal::units, &Goal::numbers, &Goal::settled> {};
template <>
struct Codec<ScriptEvent>
    : AsList<ScriptEvent, &ScriptEvent::bound, &ScriptEvent::text, &ScriptEvent::phase, &ScriptEvent::side,
             &ScriptEvent::chance, &ScriptEvent::until, &ScriptEvent::secret_of, &ScriptEvent::brings_on,
             &ScriptEvent::rules, &ScriptEvent::lasts, &ScriptEvent::ends_battle, &ScriptEvent::tried_in,
             &ScriptEvent::happened_in, &ScriptEvent::displaced> {};
template <>
struct Codec<Reminder> : AsList<Reminder, &Reminder::phase, &Reminder::text> {};
template <>
struct Codec<ClubCard>
    : Extended<ClubCard,
               AsList<ClubCard, &ClubCard::deck, &ClubCard::title, &ClubCard::text, &ClubCard::count, &ClubCard::tests,
                      &ClubCard::side, &ClubCard::type, &ClubCard::numbers, &ClubCard::drawn>,
               &ClubCard::markers, &ClubCard::stands_lost> {};

}  // namespace adjutant::stored
