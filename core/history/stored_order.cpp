// An order as stored JSON.
#include "core/history/changes.h"
#include "core/history/json_values.h"

namespace adjutant {

template <>
struct stored::Codec<Placement> : AsList<Placement, &Placement::unit, &Placement::to> {};

namespace {

template <class AnyOrder, class Visit>
void each_argument(AnyOrder& order, Visit visit) {
    visit("unit", order.unit);
    visit("target", order.target);
    visit("to", order.to);
    visit("value", order.value);
    visit("forced", order.forced);
    visit("others", order.others);
    visit("numbers", order.numbers);
    visit("settings", order.settings);
    visit("ahead", order.ahead);
    visit("turn", order.turn);
    visit("catches_up", order.catches_up);
}

}  // namespace

std::string order_text(const Order& order, const Declaration& names) {
    stored::Json json{{"action", names.actions[order.action].key}};
    each_argument(order, [&]<class T>(const char* name, const T& value) {
        if (value != T{}) json[name] = stored::write(value);
    });
    return stored::text_of(json);
}

ActionId action_of(std::string_view text, const Declaration& names) try {
    const auto action = names.action(stored::parsed(text).at("action").get<std::string>());
    stored::require(action.has_value(), "it gives an order that these rules do not have");
    return *action;
} catch (const stored::Json::exception&) {
    throw InputError("its order cannot be read");
}

Order read_order(std::string_view text, const Battle& battle, const Declaration& names) try {
    const stored::Json json = stored::parsed(text);
    Order order{action_of(text, names)};
    each_argument(order, [&]<class T>(const char* name, T& value) {
        if (json.contains(name)) value = stored::read<T>(json[name]);
    });
    const auto check = [&](std::optional<UnitId> id) {
        stored::require(!id || battle.units.has(*id), "it orders a unit that does not exist");
    };
    check(order.unit);
    check(order.target);
    for (const Placement& other : order.others) check(other.unit);
    return order;
} catch (const stored::Json::exception&) {
    throw InputError("its order cannot be read");
}

}  // namespace adjutant
