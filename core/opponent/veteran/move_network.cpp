#include "core/opponent/veteran/move_network.h"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <mutex>
#include <numeric>

#include "core/model/resources.h"
#include "core/toml/toml_reader.h"

namespace adjutant {
namespace {

template <class Items, class Read>
void read_all(const TomlValue& list, Items& items, Read read) {
    const std::vector<TomlValue> values = list.list(count_of(items), "[1, 2]");
    if (values.size() != items.size()) list.must_be(fmt::format("a list of {}", items.size()));
    for (std::size_t place = 0; place < items.size(); ++place) read(values[place], items[place]);
}

}  // namespace

MoveNetwork read_network(std::string_view toml_text, std::string_view path) {
    const toml::table file = parse_toml(toml_text, path);
    const TomlValue top(file, "", path);
    const auto weight = [](const TomlValue& value, std::int16_t& into) {
        into = static_cast<std::int16_t>(value.number(-30'000, 30'000));
    };
    MoveNetwork network;
    read_all(top["plain"], network.plain, weight);
    read_all(top["shares"], network.shares, weight);
    read_all(top["patterns"], network.patterns,
             [&](const TomlValue& row, MoveNetwork::Weights& into) { read_all(row, into, weight); });
    return network;
}

int MoveNetwork::worth_of(const MoveFeatures& features) const {
    const auto sum = [&](const Weights& weights) -> std::int64_t {
        return std::inner_product(weights.begin(), weights.end(), features.signs.begin(), 0);
    };
    std::int64_t worth = sum(plain) * one;
    for (std::size_t each = 0; each < pattern_count; ++each)
        worth += std::max<std::int64_t>(0, sum(patterns[each])) * shares[each];
    return static_cast<int>(worth / one / one);
}

std::size_t MoveNetwork::first_choice(std::span<const Idea> ideas) const {
    std::size_t best = 0;
    int most = std::numeric_limits<int>::min();
    for (std::size_t place = 0; place < ideas.size(); ++place) {
        if (const int worth = worth_of(ideas[place].features); worth > most) {
            most = worth;
            best = place;
        }
    }
    return best;
}

const MoveNetwork& network_for(std::string_view rules_key) {
    static std::mutex reading;
    static std::map<std::string, MoveNetwork, std::less<>> known;
    const std::scoped_lock lock(reading);
    if (const auto found = known.find(rules_key); found != known.end()) return found->second;
    const std::string path = fmt::format("move_networks/{}.toml", rules_key);
    return known.emplace(rules_key, read_network(resource(path).value(), path)).first->second;
}

}  // namespace adjutant
