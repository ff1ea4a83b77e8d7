#include "core/play/game/last_result.h"

#include <algorithm>
#include <ranges>

#include "core/engine/rule_set.h"
#include "core/history/changes.h"
#include "core/play/game/seat.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// The card that the step turned face up, if it did.
const CardSpec* card_of(const StepRecord& step, const Declaration& rules) {
    const auto drawn = std::ranges::find_if(step.changes, [](const Change& change) {
        return change.part == "deck" && change.field == "drawn" && change.after.size() > change.before.size();
    });
    if (drawn == step.changes.end() || rules.decks[DeckId(drawn->index)].secret) return nullptr;
    // It is the last of a JSON list.
    const CardId card(std::stoi(drawn->after.substr(drawn->after.find_last_of("[,") + 1)));
    const DeckSpec& deck = rules.decks[DeckId(drawn->index)];
    return deck.cards.has(card) ? &deck.cards[card] : nullptr;
}

}  // namespace

std::optional<FightResult> fight_result(const StepRecord& step, const Session& session, Viewer viewer) {
    const auto won = std::ranges::find(step.events, "melee_won", &Event::kind);
    const bool both_threw = std::ranges::any_of(
        step.throws, [](const ThrowRecord& each) { return each.kind == "pairs" || each.kind == "contest"; });
    FightResult result{.step = step.id, .headline = "Neither side wins", .lines = story_of(step, viewer)};
    if ((won == step.events.end() && !both_threw) || result.lines.empty() || step.amends_after) return std::nullopt;
    if (won != step.events.end()) {
        const Battle& battle = session.battle();
        const std::optional<UnitId> unit = won->unit && !won->secret ? find_unit(battle, *won->unit) : std::nullopt;
        result.winner = won->side;
        result.headline =
            render(unit ? Phrase{"Won by {}", Named{*unit}} : Phrase{"Won by {}", The{won->side}}, battle);
    }
    return result;
}

std::vector<CardTurned> cards_turned(const Session& session) {
    constexpr std::size_t furthest = 100;
    const Battle& battle = session.battle();
    const Declaration& rules = session.rules().declaration();
    std::vector<CardTurned> cards;
    bool is_fresh = true;  // Nobody has entered anything since.
    bool was_used = true;
    for (const StepRecord& step : session.steps() | std::views::reverse | std::views::take(furthest)) {
        const bool is_now =
            step.bound == battle.bound && step.active == battle.active && step.phase == rules.phases[battle.phase].key;
        if (!is_fresh && (!is_now || !cards.empty())) break;
        const CardSpec* card = card_of(step, rules);
        if (card != nullptr) {
            const std::string whose = card->side ? battle[*card->side].name + ": " : "";
            const bool is_idle =
                !was_used && card->face != "End" && step.changes.size() <= 3 && (card->side || step.story.size() == 1);
            cards.insert(cards.begin(),
                         {whose + card->title,
                          joined(std::array{card->face.empty() ? capitalized(card->effect) + '.' : "",
                                            std::string(is_idle ? "No unit is left for it to act on." : "")},
                                 " ")});
        }
        was_used = card == nullptr && action_of(step.order, rules) != actions::next;
        is_fresh = is_fresh && step.seat == automatic_seat().name;
    }
    return cards;
}

std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back) {
    std::vector<std::string> since;
    for (const StepRecord& step : std::views::reverse(session.steps())) {
        if (steps_back <= 0) break;
        std::vector<std::string> lines = story_of(step, viewer);
        std::erase_if(lines, [&](const std::string& line) { return is_phase_heading(step, line); });
        if (step.seat == automatic_seat().name) {
            if (since.empty()) since = std::move(lines);
            continue;
        }
        --steps_back;
        if (lines.empty()) continue;
        if (const auto fight = fight_result(step, session, viewer)) lines.insert(lines.begin(), fight->headline);
        if (!since.empty()) lines.push_back(since.front());
        return lines;
    }
    return since;
}

}  // namespace adjutant
