#pragma once

#include <nlohmann/json.hpp>

#include "app/terminal.h"

namespace adjutant::app {

using Json = nlohmann::ordered_json;

inline void say_json(const Json& json) {
    say(json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace adjutant::app
