// The desk's dialog for a step that is under way.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/desk/desk.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

bool has_dice(const Question& question) {
    return std::ranges::any_of(
        question.settled, [](const Settled& each) { return each.request.is_throw() && each.answer && each.outcome; });
}

}  // namespace

void Desk::answer(const Question& question, std::vector<Answer> answers, Pilot pilot, bool insists) {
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
        const std::vector<Question> due = game_.questions_for(seat_);
        if (due.empty() || !submit({commands::Begin{due[0].order, {}, pilot}})) return;
    }
}

void Desk::show_step(const Question& question) {
    dialog_.secret_of = question.request.secret_of;
    if (question.kind == Question::Kind::veiled) return;
    const bool begun = question.step != StepId();
    const auto drop = [this, step = question.step] {
        picked_.reset();
        submit({commands::Drop{step}});
    };
    show_form(question, form_for(question, battle(), rules().declaration(), seat_));
    if (question.kind == Question::Kind::request) offer_shortcuts(question);
    if (question.kind == Question::Kind::blocked) dialog_.choice(keys::enter, "Drop it", drop);
    if (question.kind == Question::Kind::ready) {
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

void Desk::show_form(const Question& question, QuestionForm form) {
    Prompt& prompt = dialog_.prompt;
    if (!form.page.topic.empty()) prompt.topic = prompt.section = form.page.topic;
    prompt.heading = form.page.heading;
    prompt.working = std::move(form.page.working);
    prompt.charts = std::move(form.page.charts);
    prompt.involved = std::move(form.page.involved);
    if (battle().uses_map) prompt.overlays = std::move(form.page.overlays);
    prompt.odds = std::move(form.odds);
    prompt.so_far = std::move(form.so_far);
    prompt.form = std::move(form.parts);
    prompt.notice = std::move(form.notice);
    prompt.side = form.side;
    prompt.word = question.request.word;
    show_controls(form.controls, battle(), [this, question](Answer given) {
        given.key = question.request.key;
        answer(question,
               question.kind == Question::Kind::ready ? std::vector<Answer>() : std::vector{std::move(given)});
    });
    for (const Presumed& fact : form.facts)
        dialog_.fact(fact.hotkey, fact.label, [this, question, fact] { change_fact(question, fact); });
}

/// What only the game master's desk has: the app's advice, and one key for all the throws that are left.
void Desk::offer_shortcuts(const Question& question) {
    const Request& request = question.request;
    if (request.is_throw()) {
        const auto throw_rest = [this, question] { answer(question, {}, pilots::all_dice); };
        if (battle().phase == set_up_phase) dialog_.key('/', "throw all of set-up", throw_rest);
        if (question.step != StepId()) dialog_.key('/', "throw the rest", throw_rest);
        return dialog_.quiet_key('/', throw_rest);
    }
    const auto giving = [&](const std::vector<int>& values) {
        return [this, question, values] { answer(question, {{question.request.key, Source::player, values}}); };
    };
    if (request.nature != Ask::Nature::decision) {
        if (request.likely && request.form != Request::Form::text)
            dialog_.quiet_key(keys::space, giving(*request.likely));
    } else if (seat_.viewer.knows(request.side) && suggesting_) {
        dialog_.prompt.advice = fmt::format("Suggested: {}{}{}.", reply_in_words(request, request.advised),
                                            request.reason.empty() ? "" : ": ", request.reason);
        dialog_.choice(keys::space, "Take the suggestion", giving(request.advised));
    } else if (seat_.viewer.knows(request.side)) {
        dialog_.key('?', "suggest", [this] { suggesting_ = true; });
        dialog_.key(keys::space, "decide for me", giving(request.advised));
    }
    if (request.has_detail() && request.form == Request::Form::units && question.order.target &&
        request.about == battle()[*question.order.unit].number)
        show_supports(question);
}

/// The rules ask each side in turn who came up, and one list answers for both.
void Desk::show_supports(const Question& question) {
    const Unit& defender = battle()[*question.order.target];
    if (computer_commands(battle(), defender)) return;
    Prompt& prompt = dialog_.prompt;
    prompt.side.reset();
    prompt.title = "Who came up in support?";
    prompt.detail = "Click any of either side, on the map or in the roster, or type their numbers.";
    prompt.candidates.clear();
    dialog_.accept = [this, question, side = defender.side](const std::vector<int>& typed) {
        PerSide<std::vector<int>> named;
        for (const int number : typed) {
            std::vector<int>& list = named[battle()[*find_unit(battle(), UnitNumber(number))].side];
            if (std::ranges::count(list, number) == 0) list.push_back(number);
        }
        answer(question, {{question.request.key, Source::player, named[enemy_of(side)]}}, pilots::nothing);
        for (const Question& next : detour_ ? std::vector<Question>() : game_.questions_for(seat_)) {
            if (next.order == question.order && next.request.word == question.request.word && next.request.side == side)
                return answer(next, {{next.request.key, Source::player, named[side]}});
        }
    };
    for (const char key : {keys::enter, keys::space}) dialog_.rebind(key, [accept = dialog_.accept] { accept({}); });
}

/// One that is chosen from a few goes on to the next of them. Any other is asked.
void Desk::change_fact(const Question& question, const Presumed& fact) {
    std::vector<Button> choices = fact.controls.buttons;
    std::erase_if(choices, [](const Button& button) { return button.role != Button::Role::answer; });
    const auto now = std::ranges::find(choices, fact.values, &Button::values);
    if (now == choices.end() || fact.values.empty())
        return ask_again(question, fact.key, fact.secret_of, fact.controls);
    answer(question, {{fact.key, Source::player, (choices.end() - now > 1 ? now[1] : choices.front()).values}});
}

void Desk::ask_again(const Question& question, const std::string& key, std::optional<Side> secret_of,
                     const Controls& controls) {
    detour([this, question, key, secret_of, controls] {
        dialog_.secret_of = secret_of;
        dialog_.prompt.heading = question.page.heading;
        show_controls(controls, battle(), [this, question, key](Answer given) {
            given.key = key;
            answer(question, {std::move(given)}, pilots::nothing);
        });
    });
}

}  // namespace adjutant
