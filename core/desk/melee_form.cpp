#include "core/desk/melee_form.h"

#include <algorithm>

#include "core/play/lines/line.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

enum Part : std::uint8_t { who, bids, hits, winner, aftermath };

Part part_of(const Request& request) {
    const auto among = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, request.word) > 0;
    };
    if (among({"with", "support", "march", "touches", "again", "joins", "radius", "within"})) return who;
    if (among({"bid", "no-bid", "reserve", "play"})) return bids;
    if (among({"hits", "odd", "dice", "volley", "pairs", "shot"})) return hits;
    return request.word == "winner" ? winner : aftermath;
}

}  // namespace

std::vector<FormRow> melee_form(const Question& question, const Battle& battle, const Declaration& rules) {
    if (verb_of(rules.actions[question.order.action]) != "melee" || !question.order.target) return {};
    std::array<std::vector<std::string>, aftermath> values;
    PerSide<bool> bids_seen;
    for (const Settled& settled : question.settled) {
        const Request& request = settled.request;
        const std::string& side = battle[request.side].name;
        if (part_of(request) == bids) bids_seen[request.side] = true;
        if (request.word == "hits" && settled.outcome)
            values[hits].push_back(request.both_score ? settled.value
                                                      : side + ' ' + std::to_string(settled.outcome->first));
        if (request.word == "bid" && settled.value != "0")
            values[bids].push_back(std::to_string(request.about->value) + ": " + settled.value);
        if (request.word == "play" && settled.values()[0] == 1) values[bids].push_back(side + " plays");
        if (request.word == "winner")
            values[winner].push_back(settled.outcome->first == 1 ? "the attacker" : "the defender");
    }
    values[who] = {question.page.heading};

    const bool has_cards = std::ranges::any_of(rules.decks, &DeckSpec::secret);
    // The viewer has not been shown the other side's.
    for (const Side side : both_sides) {
        if (!has_cards && values[bids].empty() && bids_seen[side] && !bids_seen[enemy_of(side)])
            values[bids].push_back(battle[side].name + " none");
    }
    const std::array<const char*, aftermath> labels{"Who is in it", has_cards ? "Cards" : "Bids",
                                                    has_cards ? "Pairs won" : "Hits", "Winner"};
    const Part asked = part_of(question.request);
    std::vector<FormRow> form;
    for (const Part part : {who, bids, hits, winner}) {
        // Where pairs of dice are thrown, they decide the winner.
        if ((part == bids && !has_cards && rules.situations.empty()) || (part == winner && has_cards)) continue;
        const FormRow::State state = part < asked    ? FormRow::State::done
                                     : part == asked ? FormRow::State::asked
                                                     : FormRow::State::to_come;
        form.push_back({labels[part],
                        part < asked && values[part].empty() && !has_cards ? "none" : joined(values[part], ", "),
                        state});
    }
    return form;
}

}  // namespace adjutant
