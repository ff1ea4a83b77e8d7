// The desk's dialog for a step that is under way.
#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/desk/conversation.h"
#include "core/desk/melee_form.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// The brigade's player if it has one, and else the side.
std::string person_asked(const Request& request, const Battle& battle) {
    const auto id = request.unit ? find_unit(battle, *request.unit) : std::nullopt;
    const Unit* unit = id ? &battle[*id] : nullptr;
    if (unit != nullptr && unit->side == request.side && unit->brigade && !battle[*unit->brigade].player.empty())
        return battle[*unit->brigade].player;
    return battle[request.side].name;
}

bool has_dice(const Question& question) {
    return std::ranges::any_of(
        question.settled, [](const Settled& each) { return each.request.is_throw() && each.answer && each.outcome; });
}

}  // namespace

void Desk::Conversation::answer(const Question& question, std::vector<Answer> answers, Pilot pilot, bool insists) {
    reset();
    const auto anyway = [this, question, answers, pilot] { answer(question, answers, pilot, true); };
    const Command command =
        question.step == StepId()
            ? Command{commands::Begin{question.order, std::move(answers), pilot, question.occurrence, insists}}
            : Command{commands::Continue{question.step, std::move(answers), pilot, insists}};
    const int cursor = session().cursor();
    if (!submit(command, anyway) || session().cursor() == cursor) return;
    picked_.reset();
    while (pilot == pilots::all_dice && session().battle().phase == set_up_phase && session().open().empty()) {
        const std::vector<Question> due = game.questions_for(seat);
        if (due.empty() || !submit({commands::Begin{due[0].order, {}, pilot}})) return;
    }
}

void Desk::Conversation::show_step(const Question& question) {
    Prompt& prompt = dialog_.prompt;
    dialog_.secret_of = question.request.secret_of;
    if (question.kind == Question::Kind::veiled) return;
    const bool begun = question.step != StepId();
    const auto drop = [this, step = question.step] {
        picked_.reset();
        submit({commands::Drop{step}});
    };
    if (question.kind == Question::Kind::request) {
        show_request(question);
    } else if (question.kind == Question::Kind::blocked) {
        prompt.heading = order_in_words(question.order, battle(), rules().declaration());
        prompt.title = "This cannot go on";
        prompt.detail = question.request.detail + " It keeps its dice until it is dropped.";
        dialog_.choice(keys::enter, "Drop it", drop);
    } else {
        prompt.title = order_in_words(question.order, battle(), rules().declaration());
        prompt.detail = "Nobody needs to throw or decide anything for this.";
        dialog_.choice(keys::space, "Carry on", [this, question] { answer(question, {}); });
        for (const char key : {keys::enter, 'P', 'F'})
            dialog_.quiet_key(key, [this, question] { answer(question, {}); });
    }

    const OpenStep* step = in_hand();
    const bool own = step != nullptr && is_umpires(step->seat);
    if (begun) dialog_.key(keys::backspace, "take back", [this] { take_back(); });
    if (own && !has_dice(question)) {
        dialog_.key(keys::escape, "cancel", drop);
    } else if (own && question.order.target) {
        dialog_.key(keys::escape, "set aside", [this, id = question.step] {
            picked_.reset();
            submit({commands::SetAside{id}});
        });
    } else if (picked_) {
        dialog_.key(keys::escape, "back", [this] { picked_.reset(); });
    }
    if (is_overrule(question.order.action) || question.kind != Question::Kind::request) return;
    dialog_.key('O', "overrule", [this, question] { detour([this, question] { show_step_overrules(question); }); });
}

void Desk::Conversation::show_request(const Question& question) {
    Prompt& prompt = dialog_.prompt;
    const Page& page = question.page;
    const Request& request = question.request;
    if (!page.topic.empty()) prompt.topic = prompt.section = page.topic;
    prompt.heading = page.heading;
    prompt.working = page.working;
    prompt.charts = page.charts;
    prompt.involved = page.involved;
    if (battle().uses_map) prompt.overlays = page.overlays;
    prompt.odds = question.odds();
    prompt.so_far = question.so_far;
    // The heading has said it already.
    std::erase(prompt.so_far, prompt.heading);
    prompt.form = melee_form(question, battle(), rules().declaration());
    prompt.notice = question.notice;

    const auto reply = [this, question](Answer given) {
        given.key = question.request.key;
        answer(question, {std::move(given)});
    };
    if (request.is_throw()) {
        show_throw(request, battle(), reply);
        const bool card = request.form == Request::Form::dice && std::holds_alternative<Pile>(request.dice);
        dialog_.key(keys::space, card ? "draw for me" : "throw for me", [reply] { reply({.source = Source::app}); });
        const auto throw_rest = [this, question] { answer(question, {}, pilots::all_dice); };
        if (battle().phase == set_up_phase) dialog_.key('/', "throw all of set-up", throw_rest);
        if (question.step != StepId()) dialog_.key('/', "throw the rest", throw_rest);
        dialog_.quiet_key('/', throw_rest);
    } else {
        show_ask(request, reply);
    }
    if (request.has_detail()) dialog_.key('D', "throw by throw", [reply] { reply({.source = Source::detail}); });
    if (request.nature == Ask::Nature::result || request.nature == Ask::Nature::decision) {
        prompt.side = request.side;
        const std::string person = person_asked(request, battle());
        const bool says_whose = prompt.title.find(person) != std::string::npos || request.is_shared();
        prompt.title = says_whose ? capitalized(prompt.title) : fmt::format("{}: {}", person, prompt.title);
    }
    if (request.has_detail() && request.about == battle()[*question.order.unit].number && !request.is_throw() &&
        request.form == Request::Form::units && question.order.target)
        show_supports(question);
    offer_facts(question);
}

/// The rules ask each side in turn who came up, and one list answers for both.
void Desk::Conversation::show_supports(const Question& question) {
    const Unit& defender = battle()[*question.order.target];
    if (computer_commands(battle(), defender)) return;
    Prompt& prompt = dialog_.prompt;
    prompt.side.reset();
    prompt.title = "Who came up in support?";
    prompt.detail = "Type units of either side, and then Enter.";
    prompt.candidates.clear();
    dialog_.accept = [this, question, side = defender.side](const std::vector<int>& typed) {
        PerSide<std::vector<int>> named;
        for (const int number : typed) {
            std::vector<int>& list = named[battle()[*find_unit(battle(), UnitNumber(number))].side];
            if (std::ranges::count(list, number) == 0) list.push_back(number);
        }
        answer(question, {{question.request.key, Source::player, named[enemy_of(side)]}}, pilots::nothing);
        for (const Question& next : detour_ ? std::vector<Question>() : game.questions_for(seat)) {
            if (next.order == question.order && next.request.word == question.request.word && next.request.side == side)
                return answer(next, {{next.request.key, Source::player, named[side]}});
        }
    };
    for (const char key : {keys::enter, keys::space}) dialog_.rebind(key, [accept = dialog_.accept] { accept({}); });
}

void Desk::Conversation::offer_facts(const Question& question) {
    for (const Settled& settled : std::views::reverse(question.settled)) {
        const Request& request = settled.request;
        if (request.is_throw() && settled.outcome && settled.answer) break;
        const bool for_all_to_see = !request.secret_of || request.secret_of == question.request.secret_of;
        if (request.presumed == 0 || !for_all_to_see || (request.has_detail() && request.units.empty())) continue;
        if (request.about && request.secret_of && request.about != question.request.about) continue;
        const std::string label =
            request.has_detail() ? "Say who is in it" : fmt::format("{}: {}", request.what, settled.value);
        if (request.choices.empty()) {
            dialog_.fact(request.presumed, label, [this, question, request] { change_settled(question, request); });
            continue;
        }
        const auto now = std::ranges::find(request.choices, settled.values()[0], &Choice::value);
        const int next = (request.choices.end() - now > 1 ? now[1] : request.choices.front()).value;
        dialog_.fact(request.presumed, label,
                     [this, question, key = request.key, next] { answer(question, {{key, Source::player, {next}}}); });
    }
    std::ranges::reverse(dialog_.prompt.facts);
}

void Desk::Conversation::change_settled(const Question& question, const Request& request) {
    detour([this, question, request] {
        dialog_.secret_of = request.secret_of;
        dialog_.prompt.heading = question.page.heading;
        show_ask(request, [this, question, key = request.key](Answer given) {
            given.key = key;
            answer(question, {std::move(given)}, pilots::nothing);
        });
    });
}

}  // namespace adjutant
