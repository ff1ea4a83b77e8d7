#pragma once

#include <tuple>

#include "core/campaign/model/state.h"
#include "core/history/json_values.h"

// These names are the file format. They lie in the namespace of their types, where the codecs find them.
namespace adjutant::campaign {

constexpr const auto& keys_for(Fate /*tag*/) {
    return fate_keys;
}
constexpr const auto& keys_for(Arrival /*tag*/) {
    return arrival_keys;
}
constexpr const auto& keys_for(Settled /*tag*/) {
    return settled_keys;
}
constexpr const auto& keys_for(Stage /*tag*/) {
    return stage_keys;
}
constexpr const auto& keys_for(Stance /*tag*/) {
    return stance_keys;
}

template <class Member>
constexpr std::pair<const char*, Member> field(const char* key, Member member) {
    return {key, member};
}

constexpr auto fields_of(const March* /*tag*/) {
    return std::tuple(field("to", &March::to), field("leaves", &March::leaves), field("supports", &March::supports),
                      field("via", &March::via), field("stance", &March::stance));
}
constexpr auto fields_of(const Sighting* /*tag*/) {
    return std::tuple(field("at", &Sighting::at), field("turn", &Sighting::turn), field("stands", &Sighting::stands));
}
constexpr auto fields_of(const Force* /*tag*/) {
    return std::tuple(field("side", &Force::side), field("number", &Force::number), field("name", &Force::name),
                      field("commander", &Force::commander), field("rating", &Force::rating), field("at", &Force::at),
                      field("fate", &Force::fate), field("regiments", &Force::regiments),
                      field("staffs", &Force::staffs), field("orders", &Force::orders), field("busy", &Force::busy),
                      field("seen", &Force::seen));
}
constexpr auto fields_of(const Contingent* /*tag*/) {
    return std::tuple(field("force", &Contingent::force), field("side", &Contingent::side),
                      field("name", &Contingent::name), field("commander", &Contingent::commander),
                      field("arrival", &Contingent::arrival), field("troops", &Contingent::troops),
                      field("staffs", &Contingent::staffs));
}
constexpr auto fields_of(const Meeting* /*tag*/) {
    return std::tuple(field("turn", &Meeting::turn), field("at", &Meeting::at), field("holder", &Meeting::holder),
                      field("contingents", &Meeting::contingents), field("table", &Meeting::table),
                      field("fight", &Meeting::fight), field("settled", &Meeting::settled),
                      field("winner", &Meeting::winner), field("broke", &Meeting::broke));
}
/// Its forces and its meetings are parts of their own.
constexpr auto fields_of(const State* /*tag*/) {
    return std::tuple(field("turn", &State::turn), field("stage", &State::stage), field("sealed", &State::sealed),
                      field("computer", &State::computer), field("real_dice", &State::real_dice),
                      field("towns", &State::towns), field("burnt", &State::burnt), field("score", &State::score),
                      field("winner", &State::winner));
}

}  // namespace adjutant::campaign

namespace adjutant::stored {

template <class T>
    requires requires(const T* tag) { fields_of(tag); }
struct Codec<T> {
    static Json write(const T& value) {
        Json json;
        std::apply([&](auto... each) { ((json[each.first] = stored::write(value.*each.second)), ...); },
                   fields_of(&value));
        return json;
    }
    static T read(const Json& json) {
        T value;
        const auto fill = [&]<class Member>(const char* key, Member& member) {
            member = stored::read<Member>(json.at(key));
        };
        std::apply([&](auto... each) { (fill(each.first, value.*each.second), ...); }, fields_of(&value));
        return value;
    }
};

template <>
struct Codec<campaign::Square> {
    static Json write(campaign::Square square) { return name_of(square); }
    static campaign::Square read(const Json& json) {
        const auto square = campaign::square_named(json.get<std::string>());
        require(square.has_value(), "a square has no such name");
        return *square;
    }
};

template <>
struct Codec<PerSide<bool>> : AsList<PerSide<bool>, &PerSide<bool>::first, &PerSide<bool>::second> {};
template <>
struct Codec<campaign::Regiment>
    : AsList<campaign::Regiment, &campaign::Regiment::number, &campaign::Regiment::name, &campaign::Regiment::type,
             &campaign::Regiment::brigade, &campaign::Regiment::full, &campaign::Regiment::stands,
             &campaign::Regiment::lost, &campaign::Regiment::regained, &campaign::Regiment::ruled> {};
template <>
struct Codec<campaign::Staff>
    : AsList<campaign::Staff, &campaign::Staff::brigade, &campaign::Staff::full, &campaign::Staff::officers> {};
template <>
struct Codec<campaign::Troop> : AsList<campaign::Troop, &campaign::Troop::regiment, &campaign::Troop::number,
                                       &campaign::Troop::name, &campaign::Troop::brigade, &campaign::Troop::stands,
                                       &campaign::Troop::lost, &campaign::Troop::returned, &campaign::Troop::fled> {};
template <>
struct Codec<campaign::StaffPart>
    : AsList<campaign::StaffPart, &campaign::StaffPart::brigade, &campaign::StaffPart::officers,
             &campaign::StaffPart::lost, &campaign::StaffPart::returned> {};

}  // namespace adjutant::stored
