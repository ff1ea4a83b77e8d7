#include "core/rules/common/judgement.h"

#include <fmt/core.h>

#include <limits>
#include <map>
#include <mutex>
#include <numeric>

#include "core/model/resources.h"
#include "core/toml/toml_reader.h"

namespace adjutant {
namespace {

thread_local Tutor* tutor = nullptr;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

template <class Items, class Read>
void read_all(const TomlValue& list, Items& items, Read read) {
    const std::vector<TomlValue> values = list.list(count_of(items), "[1, 2]");
    if (values.size() != items.size()) list.must_be(fmt::format("a list of {}", items.size()));
    for (std::size_t place = 0; place < items.size(); ++place) read(values[place], items[place]);
}

Judgement read_judgement(std::string_view rules_key) {
    const std::string path = fmt::format("judgement/{}.toml", rules_key);
    const toml::table file = parse_toml(resource(path).value(), path);
    const TomlValue top(file, "", path);
    const auto weight = [](const TomlValue& value, std::int16_t& into) {
        into = static_cast<std::int16_t>(value.number(-30'000, 30'000));
    };
    Judgement judgement;
    read_all(top["plain"], judgement.plain, weight);
    read_all(top["shares"], judgement.shares, weight);
    read_all(top["patterns"], judgement.patterns,
             [&](const TomlValue& row, Judgement::Weights& into) { read_all(row, into, weight); });
    return judgement;
}

}  // namespace

int Judgement::worth_of(const Outlook& outlook) const {
    const auto sum = [&](const Weights& weights) -> std::int64_t {
        return std::inner_product(weights.begin(), weights.end(), outlook.signs.begin(), 0);
    };
    std::int64_t worth = sum(plain) * one;
    for (std::size_t each = 0; each < pattern_count; ++each)
        worth += std::max<std::int64_t>(0, sum(patterns[each])) * shares[each];
    return static_cast<int>(worth / one / one);
}

std::size_t Judgement::first_choice(std::span<const Idea> ideas) const {
    std::size_t best = 0;
    int most = std::numeric_limits<int>::min();
    for (std::size_t place = 0; place < ideas.size(); ++place) {
        if (const int worth = worth_of(ideas[place].outlook); worth > most) {
            most = worth;
            best = place;
        }
    }
    return best;
}

const Judgement& judgement_for(std::string_view rules_key) {
    static std::mutex reading;
    static std::map<std::string, Judgement, std::less<>> known;
    const std::scoped_lock lock(reading);
    const auto found = known.find(rules_key);
    return (found != known.end() ? found : known.emplace(rules_key, read_judgement(rules_key)).first)->second;
}

Move choose(const Judgement& judgement, const Unit& unit, std::span<const Idea> ideas) {
    return ideas[tutor != nullptr ? tutor->choose(judgement, unit, ideas) : judgement.first_choice(ideas)].move;
}

bool Tutor::is_present() {
    return tutor != nullptr;
}

Tutor::Tutor() {
    tutor = this;
}

Tutor::~Tutor() {
    tutor = nullptr;
}

}  // namespace adjutant
