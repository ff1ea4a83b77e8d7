#include <fmt/core.h>

#include <algorithm>

#include "core/desk/conversation.h"
#include "core/desk/odds_view.h"
#include "core/engine/rule_set.h"
#include "core/model/limits.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// The brigade's player if it has one, and else the side.
std::string person_asked(const Question& question, const Battle& battle) {
    const Unit* unit = question.unit ? &battle[*question.unit] : nullptr;
    if (unit != nullptr && unit->side == question.side && unit->brigade && !battle[*unit->brigade].player.empty())
        return battle[*unit->brigade].player;
    return battle[question.side].name;
}

/// A name without control characters, cut between letters if it is too long.
std::string tidy_name(std::string_view text) {
    std::string name;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (name.size() + 4 > limits::name_bytes && (code & 0xC0U) != 0x80U) break;
        name += code < 0x20U ? ' ' : byte;
    }
    name.erase(0, name.find_first_not_of(' '));
    name.erase(name.find_last_not_of(' ') + 1);
    return name;
}

bool has_dice(const std::vector<Answer>& answers) {
    return std::ranges::any_of(answers, [](const Answer& answer) {
        return answer.source == sources::dice || answer.source == sources::outcome || answer.source == sources::app;
    });
}

}  // namespace

void Desk::Conversation::show_page(const Attempt& so_far) {
    Prompt& prompt = dialog_.prompt;
    const Page& page = so_far.page;
    if (!page.topic.empty()) prompt.topic = prompt.section = page.topic;
    prompt.heading = capitalized(page.heading);
    prompt.working = page.working;
    prompt.charts = page.charts;
    if (battle().uses_map) prompt.overlays = page.overlays;
    prompt.odds = odds_view(so_far);
    prompt.so_far = story_of(so_far.record, viewer);
    dialog_.public_story = story_of(so_far.record, Viewer::everyone());
    // The heading has said it already.
    for (std::vector<std::string>* story : {&prompt.so_far, &dialog_.public_story}) std::erase(*story, prompt.heading);
    dialog_.secret_of = so_far.question->secret_of ? so_far.question->secret_of : page.secret_of;
    for (const UnitId id : page.involved) {
        if (!so_far.battle[id].hidden) prompt.involved.push_back(so_far.battle[id].number);
    }
}

void Desk::Conversation::show_step(const InHand& step, bool begun) {
    const auto so_far =
        std::make_shared<const Attempt>(attempt(clerk.session(), step.order, step.answers, Pilot::nothing));
    Prompt& prompt = dialog_.prompt;
    const InHand reached{step.order, so_far->answers};
    if (!so_far->question) {
        prompt.title = order_in_words(step.order, battle(), rules().declaration());
        if (step.order.unit && battle()[*step.order.unit].hidden) dialog_.secret_of = battle()[*step.order.unit].side;
        prompt.detail = "Nobody needs to throw or decide anything for this.";
        dialog_.choice(keys::space, "Carry on", [this, reached] { clerk.carry_on(reached); });
        for (const char key : {keys::enter, 'P', 'F'})
            dialog_.quiet_key(key, [this, reached] { clerk.carry_on(reached); });
    } else {
        const Question& question = *so_far->question;
        const auto answer = [this, reached](Answer given) {
            InHand next = reached;
            next.answers.push_back(std::move(given));
            clerk.carry_on(std::move(next));
        };
        show_page(*so_far);
        if (question.dice) {
            show_throw(question, answer);
            const bool card = std::holds_alternative<Pile>(*question.dice);
            dialog_.key(keys::space, card ? "draw for me" : "throw for me", [this, so_far, answer] {
                answer(app_throw(clerk.session(), *so_far->question, so_far->record));
            });
            const auto throw_rest = [this, reached] { clerk.carry_on(reached, Pilot::all_dice); };
            if (battle().phase == set_up_phase) dialog_.key('/', "throw all of set-up", throw_rest);
            if (begun) dialog_.key('/', "throw the rest", throw_rest);
            dialog_.quiet_key('/', throw_rest);
        } else {
            show_ask(question, so_far->battle, answer);
        }
        if (question.dice || question.ask.nature == Ask::Nature::decision) {
            prompt.side = question.side;
            const std::string person = person_asked(question, so_far->battle);
            const bool says_whose = prompt.title.ends_with(' ' + person);
            prompt.title = says_whose ? capitalized(prompt.title) : fmt::format("{}: {}", person, prompt.title);
        }
        for (const Offer& offer : so_far->offers) {
            if (offer.open)
                dialog_.choice(offer.key, offer.label,
                               [answer, offer] { answer({offer.fingerprint, std::string(sources::player)}); });
        }
    }
    if (begun) dialog_.key(keys::backspace, "take back", [this] { clerk.take_back(); });
    if (begun && !has_dice(step.answers)) dialog_.key(keys::escape, "cancel", [this] { clerk.drop(); });
    if (is_overrule(step.order.action)) return;
    dialog_.key('O', "overrule", [this, reached, so_far] {
        detour([this, reached, so_far] { show_step_overrules(reached, *so_far); });
    });
    if (step.order.unit && step.order.target && (begun || clerk.set_aside().empty()))
        dialog_.key('Z', "set aside", [this, reached] { clerk.put_aside(reached); });
}

void Desk::Conversation::show_ask(const Question& question, const Battle& as_it_stands,
                                  const std::function<void(Answer)>& answer) {
    const Ask& ask = question.ask;
    Prompt& prompt = dialog_.prompt;
    const bool decision = ask.nature == Ask::Nature::decision;
    prompt.title = decision ? question.what : capitalized(question.what);
    prompt.detail = question.detail;
    const Answer blank{question.fingerprint,
                       std::string(ask.nature == Ask::Nature::assumed ? sources::overruled : sources::player)};
    const auto reply = [answer, blank](std::vector<int> values) {
        answer({blank.fingerprint, blank.source, std::move(values)});
    };
    const auto advised_text = [&] { return reply_in_words(question, ask.advised, as_it_stands); };
    const auto secret = [&](int id) { return !knows_of(viewer, as_it_stands[UnitId(id)]); };

    switch (ask.kind) {
    case Ask::Kind::choice:
        for (std::size_t i = 0; i < ask.options.size(); ++i) {
            const auto choose = [reply, value = ask.options[i].value] { reply({value}); };
            if (ask.options[i].key != 0) {
                dialog_.choice(ask.options[i].key, question.labels[i], choose);
            } else {
                dialog_.numbered(question.labels[i], choose);
            }
        }
        break;
    case Ask::Kind::unit:
    case Ask::Kind::units: show_unit_ask(question, as_it_stands, reply); break;
    case Ask::Kind::number:
        prompt.entry_label = "Number";
        if (prompt.detail.empty() && decision)
            prompt.detail = fmt::format("From {} to {}{}.", ask.least, with_commas(ask.most),
                                        ask.multiple == 100 ? ", in hundreds: 5 and Enter is 500" : "");
        dialog_.read = [least = ask.least, most = ask.most, multiple = ask.multiple](Typed typed) {
            return read_amount(typed, least, most, multiple);
        };
        dialog_.accept = reply;
        for (const int change : {ask.multiple, -ask.multiple}) {
            const int value = ask.advised[0] + change;
            if (!ask.nudges || value < ask.least || value > ask.most) continue;
            dialog_.choice(change > 0 ? '+' : '-', "Make it " + with_commas(value), [reply, value] { reply({value}); });
        }
        if (decision && !ask.advice_is_likely)
            dialog_.choice(keys::enter, with_commas(ask.least), [reply, least = ask.least] { reply({least}); });
        break;
    case Ask::Kind::length:
        prompt.entry_label = "Distance";
        dialog_.read = [this, most = Length{ask.most}](Typed typed) { return read_length(typed, measure, most); };
        dialog_.accept = reply;
        break;
    case Ask::Kind::text:
        prompt.entry_label = "Name";
        prompt.wants_text = true;
        dialog_.on_text = [answer, blank](std::string_view text) {
            answer({blank.fingerprint, blank.source, {}, tidy_name(text)});
        };
        return;
    }

    const auto take_advice = [reply, advised = ask.advised] { reply(advised); };
    if (decision && !ask.advice_is_likely) {
        if (suggesting_) {
            prompt.advice =
                fmt::format("Suggested: {}{}{}.", advised_text(), *ask.reason == '\0' ? "" : ": ", ask.reason);
            dialog_.choice(keys::space, "Take the suggestion", take_advice);
        } else if (viewer.knows(question.side)) {
            dialog_.key('?', "suggest", [this] { suggesting_ = true; });
            dialog_.key(keys::space, "decide for me", take_advice);
        }
    } else if (!ask.advised.empty() || ask.kind == Ask::Kind::units) {
        const bool names_secret = ask.kind == Ask::Kind::units && std::ranges::any_of(ask.advised, secret);
        prompt.placeholder = names_secret ? "as the map has it" : advised_text();
        dialog_.choice(keys::enter, prompt.placeholder, take_advice);
        dialog_.quiet_key(keys::space, take_advice);
    }
}

void Desk::Conversation::show_unit_ask(const Question& question, const Battle& as_it_stands,
                                       const std::function<void(std::vector<int>)>& reply) {
    const Ask& ask = question.ask;
    list_units(ask.units);
    if (ask.kind == Ask::Kind::units) {
        std::vector<int> numbers;
        numbers.reserve(dialog_.prompt.candidates.size());
        for (const UnitNumber number : dialog_.prompt.candidates) numbers.push_back(number.value);
        dialog_.prompt.entry_label = "Units";
        if (!ask.advised.empty()) dialog_.choice('-', "None", [reply] { reply({}); });
        dialog_.read = [numbers](Typed typed) { return read_some_of(typed, numbers, "unit that can join numbered"); };
        dialog_.accept = [this, reply](const std::vector<int>& typed) {
            std::vector<int> ids;
            for (const int number : typed) {
                const int id = find_unit(battle(), UnitNumber(number))->value;
                if (std::ranges::count(ids, id) == 0) ids.push_back(id);
            }
            reply(ids);
        };
        return;
    }
    if (ask.may_decline) dialog_.choice(keys::enter, "Nobody", [reply] { reply({}); });
    const Side side = as_it_stands[ask.units.front()].side;
    const std::vector<UnitId> tolerable =
        units_where(as_it_stands, [&](const Unit& unit) { return unit.side == side && unit.on_table(); });
    ask_for_unit([this, reply, side, tolerable, legal = ask.units](UnitId unit) {
        if (std::ranges::count(legal, unit) != 0) {
            reply({unit.value});
        } else if (std::ranges::count(tolerable, unit) == 0) {
            warning_ = render({"It must be a unit of {} that is on the table.", side}, battle());
        } else {
            detour([this, reply, unit] {
                if (battle()[unit].hidden) dialog_.secret_of = battle()[unit].side;
                show_refusal(render({"{} is not one of the units that the rules allow here.", unit}, battle()),
                             [this, reply, unit] {
                                 reset();
                                 reply({unit.value});
                             });
            });
        }
    });
}

}  // namespace adjutant
