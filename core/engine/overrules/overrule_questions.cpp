// The questions that the game master's overrules ask.
#include <algorithm>

#include "core/engine/overrules/overrules.h"

namespace adjutant {

int ask_which(Step& step, const Phrase& what, std::vector<Option> options, std::optional<Side> secret_of) {
    if (options.size() == 1) return options[0].value;
    const Why why{.topic = {"which"},
                  .side = secret_of.value_or(step.battle().active),
                  .what = what,
                  .secret = secret_of.has_value()};
    return step.players().ask(why, {.nature = Ask::Nature::ruling, .options = std::move(options)}).values[0];
}

int ask_number(Step& step, const Why& why, int now, int least, int most, int multiple) {
    const Ask question{.kind = Ask::Kind::number,
                       .nature = Ask::Nature::ruling,
                       .least = std::min(least, now),
                       .most = std::max(most, now),
                       .multiple = multiple,
                       .nudges = true,
                       .advised = {now}};
    return step.players().ask(why, question).values[0];
}

std::string ask_text(Step& step, const Phrase& what) {
    return step.players()
        .ask({{"text"}, step.battle().active, what}, {.kind = Ask::Kind::text, .nature = Ask::Nature::ruling})
        .text;
}

Side ask_side(Step& step, const Phrase& what) {
    return static_cast<Side>(ask_which(step, what, {{0, {"{}", Side::first}}, {1, {"{}", Side::second}}}));
}

std::optional<BrigadeId> ask_brigade(Step& step, Side side, const char* or_none) {
    std::vector<Option> options{{-1, or_none, 'A'}};
    for (const Brigade& brigade : step.battle().brigades) {
        if (brigade.side == side) options.push_back({brigade.id.value, {"{}", brigade.id}});
    }
    const int chosen = ask_which(step, "Which brigade?", std::move(options));
    return chosen < 0 ? std::nullopt : std::optional(BrigadeId(chosen));
}

std::optional<Side> ask_holder(Step& step, TerrainId objective, std::optional<Side> likely, bool from_map) {
    constexpr int nobody = 2;
    const std::array<Option, 3> options{{{0, {"{}", Side::first}}, {1, {"{}", Side::second}}, {nobody, "Nobody"}}};
    const Why why{{"holder", objective},
                  step.battle().active,
                  {"Who holds {}?", objective},
                  {},
                  "The last side that had a unit in it with no enemy there."};
    const int holder = step.observe(why, options, likely ? static_cast<int>(*likely) : nobody, {from_map});
    return holder == nobody ? std::nullopt : std::optional(static_cast<Side>(holder));
}

void set_holder(Step& step, TerrainId objective, std::optional<Side> holder) {
    Terrain& feature = step.battle().terrain[objective];
    if (feature.held_by == holder) return;
    feature.held_by = holder;
    step.tell(holder ? Phrase{"Taken by {}: {}", The{*holder}, objective} : Phrase{"Nobody holds {}", objective});
    if (holder && step.narrator()) {
        const std::string name = terrain_name(step.battle(), objective);
        step.narrator()->record({.kind = "objective", .side = *holder, .change = 1, .cause = name.c_str()});
    }
}

}  // namespace adjutant
