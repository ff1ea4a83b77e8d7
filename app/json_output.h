#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "app/terminal.h"

namespace adjutant::app {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

inline void say_json(const Json& json) {
    say(json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace adjutant::app
