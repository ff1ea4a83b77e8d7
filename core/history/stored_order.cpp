// An order as stored JSON.
#include "core/engine/overrules/overrules.h"
#include "core/history/changes.h"
#include "core/history/json_values.h"
#include "core/history/plan_numbers.h"

namespace adjutant {

template <>
struct stored::Codec<Placement> : AsList<Placement, &Placement::unit, &Placement::to> {};

template <>
struct stored::Codec<Assignment> {
    template <class Given, class Visit>
    static void each_field(Given& given, Visit visit) {
        visit("unit", given.unit);
        visit("duty", given.task.duty);
        visit("post", given.task.post);
        visit("ground", given.task.ground);
        visit("presses_in", given.task.presses_in);
        visit("intent", given.task.intent);
    }
    static Json write(const Assignment& given) {
        Json json;
        each_field(given, [&](const char* name, const auto& value) { json[name] = stored::write(value); });
        return json;
    }
    static Assignment read(const Json& json) {
        Assignment given;
        each_field(given, [&]<class T>(const char* name, T& value) { value = stored::read<T>(json.at(name)); });
        return given;
    }
};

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
    visit("plan", order.plan);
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
    if (order.action == actions::setting && order.value == static_cast<int>(Setting::plan)) read_plan_numbers(order);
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
