#include "core/engine/phrase.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant {
namespace {

struct Speller {
    const Battle& battle;
    std::vector<UnitId>* introduced = nullptr;

    std::string operator()(std::monostate /*nothing*/) const { return {}; }
    std::string operator()(int number) const { return with_commas(number); }
    std::string operator()(UnitId id) const {
        const bool is_new = introduced != nullptr && std::ranges::count(*introduced, id) == 0;
        return is_new ? (*this)(Named{id}) : std::to_string(battle[id].number.value);
    }
    std::string operator()(Named named) const {
        if (introduced != nullptr) introduced->push_back(named.unit);
        return numbered_name(battle[named.unit].number.value, battle[named.unit].name);
    }
    std::string operator()(std::span<const UnitId> ids) const {
        std::vector<std::string> numbers;
        for (const UnitId id : ids) numbers.push_back((*this)(id));
        return joined(numbers, ", ");
    }
    std::string operator()(BrigadeId id) const {
        const Brigade& brigade = battle[id];
        const auto is_namesake = [&](const Brigade& other) {
            return other.side != brigade.side && other.name == brigade.name;
        };
        return std::ranges::any_of(battle.brigades, is_namesake) ? battle[brigade.side].name + ' ' + brigade.name
                                                                 : brigade.name;
    }
    std::string operator()(DivisionId id) const {
        const Division& division = battle[id];
        if (!division.commander.empty()) return division.commander;
        return "the commander of " + (division.name.empty() ? (*this)(The{division.side}) : division.name);
    }
    std::string operator()(TerrainId id) const { return terrain_name(battle, id); }
    std::string operator()(Side side) const { return battle[side].name; }
    std::string operator()(The the) const { return side_subject(battle[the.side].name); }
    std::string operator()(Length length) const { return to_text(length, battle.measure); }
    std::string operator()(Count count) const { return counted(count.count, count.singular, count.plural); }
    std::string operator()(Ordinal place) const { return ordinal(place.number); }
    std::string operator()(std::string_view text) const { return std::string(text); }
};

std::string spelled(const Phrase& phrase, const Speller& speller) {
    std::array<std::string, 5> words;
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = std::visit(speller, phrase.words[i]);
    return fmt::format(fmt::runtime(phrase.pattern), words[0], words[1], words[2], words[3], words[4]);
}

}  // namespace

std::string render(const Phrase& phrase, const Battle& battle) {
    return spelled(phrase, {battle});
}

std::string render(const Phrase& phrase, const Battle& battle, std::vector<UnitId>& introduced) {
    return spelled(phrase, {battle, &introduced});
}

std::optional<Side> gives_away(const Phrase& phrase, const Battle& battle) {
    for (const Word& word : phrase.words) {
        if (const auto* brigade = std::get_if<BrigadeId>(&word); brigade != nullptr && is_hidden(battle, *brigade))
            return battle[*brigade].side;
        std::span<const UnitId> named;
        if (const auto* id = std::get_if<UnitId>(&word)) named = {id, 1};
        if (const auto* full = std::get_if<Named>(&word)) named = {&full->unit, 1};
        if (const auto* ids = std::get_if<std::span<const UnitId>>(&word)) named = *ids;
        for (const UnitId id : named) {
            if (battle[id].hidden) return battle[id].side;
        }
    }
    return std::nullopt;
}

std::string terrain_name(const Battle& battle, TerrainId feature) {
    const Terrain& terrain = battle.terrain[feature];
    if (!terrain.name.empty()) return terrain.name;
    const auto ninth_of = [&](const Terrain& each) {
        const Point centre = centre_of(each.outline);
        const auto third = [](Length at, Length whole) { return at * 3 < whole ? 0U : at * 3 < whole * 2 ? 1U : 2U; };
        return third(centre.y, battle.table.depth) * 3 + third(centre.x, battle.table.width);
    };
    constexpr std::array<std::string_view, 9> ninths{"north-west", "north",      "north-east", "west",      "centre",
                                                     "east",       "south-west", "south",      "south-east"};
    const auto alike =
        std::ranges::count_if(std::span(battle.terrain).first(feature.index()), [&](const Terrain& other) {
            return other.name.empty() && other.kind == terrain.kind && ninth_of(other) == ninth_of(terrain);
        });
    return fmt::format("the {}{} in the {}", alike > 0 ? ordinal(static_cast<int>(alike) + 1) + ' ' : "",
                       key_of(terrain_keys, terrain.kind), ninths[ninth_of(terrain)]);
}

}  // namespace adjutant
