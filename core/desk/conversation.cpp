#include "core/desk/conversation.h"

#include <algorithm>
#include <utility>

#include "core/engine/sequence.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

bool is_typed(char key) {
    return (key >= '0' && key <= '9') || key == '.' || key == ',' || key == '-';
}

Prompt veiled(const Prompt& prompt, const Battle& battle, Side keeper) {
    return {
        .section = prompt.section, .side = keeper, .title = battle[keeper].name + ": in secret", .topic = "Secrets"};
}

}  // namespace

Desk::Conversation::Conversation(Session& session) : clerk(session) {
    refresh();
}

std::optional<UnitId> Desk::Conversation::known_unit(UnitNumber number) const {
    const auto id = find_unit(battle(), number);
    return id && knows_of(viewer, battle()[*id]) ? id : std::nullopt;
}

Prompt Desk::Conversation::public_prompt() const {
    const Prompt& own = dialog_.prompt;
    Prompt shown = dialog_.secret_of ? veiled(own, battle(), *dialog_.secret_of)
                                     : Prompt{.section = own.section,
                                              .heading = own.heading,
                                              .working = own.working,
                                              .charts = own.charts,
                                              .odds = own.odds,
                                              .so_far = dialog_.public_story,
                                              .side = own.side,
                                              .title = own.title,
                                              .detail = own.detail,
                                              .involved = own.involved,
                                              .overlays = own.overlays,
                                              .topic = own.topic};
    shown.on_the_table = clerk.table_jobs(Viewer::everyone());
    return shown;
}

void Desk::Conversation::act(const std::function<void()>& action) {
    warning_.clear();
    typing_faces_ = suggesting_ = reading_back_ = false;
    try {
        action();
    } catch (...) {
        refresh();
        throw;
    }
    refresh();
}

void Desk::Conversation::afresh(const std::function<void()>& action) {
    reset();
    act(action);
}

void Desk::Conversation::order_now(const Order& order) {
    afresh([&] { give(order); });
}

void Desk::Conversation::press(char key) {
    if (key >= 'a' && key <= 'z') key = static_cast<char>(key - 'a' + 'A');
    std::string& entry = dialog_.prompt.entry;
    const bool editing =
        !entry.empty() && (key == keys::enter || key == keys::backspace || key == keys::escape || is_typed(key));
    const Dialog::Action* bound = editing ? nullptr : dialog_.action_for(key);
    if (bound != nullptr) {
        // A copy, because the dialog that holds it is about to be replaced.
        act(Dialog::Action(*bound));
    } else if (dialog_.read && (editing || is_typed(key))) {
        type(key);
    } else if (key != keys::enter && key != keys::escape) {
        // Enter is often pressed from habit, after an entry that did not need it.
        dialog_.prompt.warning = "That key does nothing here.";
    }
}

void Desk::Conversation::type(char key) {
    Prompt& prompt = dialog_.prompt;
    prompt.warning.clear();
    if (key == keys::backspace) {
        prompt.entry.pop_back();
    } else if (key == keys::escape) {
        prompt.entry.clear();
    } else if (key != keys::enter) {
        prompt.entry += key;
    }
    const Reading reading = dialog_.read({prompt.entry, key == keys::enter});
    if (reading.state == Reading::State::complete) {
        act([accept = dialog_.accept, &reading] { accept(reading.values); });
        return;
    }
    if (reading.state == Reading::State::wrong) {
        prompt.warning = reading.why;
        prompt.entry.clear();
    }
    if (dialog_.preview) dialog_.preview(reading);
}

void Desk::Conversation::submit_text(std::string_view text) {
    if (dialog_.on_text) act([on_text = dialog_.on_text, text] { on_text(text); });
}

void Desk::Conversation::pick_unit(UnitId unit) {
    if (dialog_.on_unit) act([on_unit = dialog_.on_unit, unit] { on_unit(unit); });
}

void Desk::Conversation::detour(std::function<void()> build) {
    detour_ = std::move(build);
}

/// A person who plays against the computer should not see its secrets.
void Desk::Conversation::follow_computer() {
    const PerSide<bool> now{battle().sides.first.computer, battle().sides.second.computer};
    if (std::exchange(computer_sides_, now) == now) return;
    viewer = now.first == now.second ? Viewer::umpire() : Viewer::of(now.first ? Side::second : Side::first);
}

void Desk::Conversation::refresh() {
    follow_computer();
    dialog_ = {};
    const PhaseSpec& phase = rules().declaration().phases[battle().phase];
    dialog_.prompt.section = phase.name;
    dialog_.prompt.topic = phase.topic;
    if (detour_) {
        const std::function<void()> build = detour_;
        build();
        dialog_.key(keys::escape, "cancel", [this] { reset(); });
        dialog_.quiet_key(keys::backspace, [this] { reset(); });
        dialog_.quiet_key('U', [this] { reset(); });
    } else if (const auto step = clerk.in_hand()) {
        show_step(*step, true);
    } else if (battle().verdict) {
        show_verdict();
    } else {
        show_menu(rules().menu(battle()));
    }
    if (!viewer.may_see(dialog_.secret_of)) veil();
    if (!detour_) common_keys();
    dialog_.finish_numbered();
    dialog_.prompt.warning = warning_;
    dialog_.prompt.on_the_table = reading_back_ ? read_back(battle(), rules(), viewer) : clerk.table_jobs(viewer);
}

void Desk::Conversation::veil() {
    const Side keeper = *dialog_.secret_of;
    const Prompt prompt = veiled(dialog_.prompt, battle(), keeper);
    dialog_ = {};
    dialog_.prompt = prompt;
    dialog_.prompt.detail = "Hand the laptop over, and look away.";
    dialog_.secret_of = keeper;
    dialog_.choice('V', "Show the view of " + battle()[keeper].name, [this, keeper] { viewer = Viewer::of(keeper); });
    // Taking an answer back would show it.
    dialog_.quiet_key(keys::backspace, [] {});
}

void Desk::Conversation::common_keys() {
    const Session& session = clerk.session();
    if (clerk.bound_just_ended()) dialog_.key('I', "read back the table", [this] { reading_back_ = true; });
    dialog_.quiet_key('I', [this] { reading_back_ = true; });
    dialog_.quiet_key(keys::backspace, [this] { clerk.take_back(); });
    if (session.head() > 0 || clerk.in_hand()) dialog_.key('U', "undo", [this] { clerk.undo(); });
    if (session.head() < count_of(session.saved().steps) && !clerk.in_hand()) {
        dialog_.key('Y', "redo", [this] { clerk.go_to(clerk.session().head() + 1); });
    }
    dialog_.key('O', "overrule", [this] { detour([this] { show_overrules(); }); });
    dialog_.key('C', "correct", [this] { compose({actions::correct}); });
    dialog_.key('L', "look up", [this] {
        detour([this] {
            dialog_.prompt.title = "Whose sheet?";
            ask_for_unit([this](UnitId unit) {
                looked_up = battle()[unit].number;
                reset();
            });
        });
    });
    const Side asked = dialog_.prompt.side.value_or(battle().active);
    const Viewer next = viewer.side() ? Viewer::umpire() : Viewer::of(asked);
    const auto change_view = [this, next] { viewer = next; };
    if (viewer.side() || dialog_.secret_of)
        dialog_.key('V', viewer.side() ? "game master's view" : "view of " + battle()[asked].name, change_view);
    dialog_.quiet_key('V', change_view);
}

void Desk::Conversation::ask_for_unit(const std::function<void(UnitId)>& then) {
    std::vector<int> numbers;
    for (const Unit& unit : battle().units) {
        if (knows_of(viewer, unit)) numbers.push_back(unit.number.value);
    }
    dialog_.prompt.entry_label = "Unit";
    dialog_.prompt.wants_unit = true;
    dialog_.read = [numbers = std::move(numbers)](Typed typed) { return read_one_of(typed, numbers, "unit"); };
    dialog_.accept = [this, then](const std::vector<int>& values) {
        then(*find_unit(battle(), UnitNumber(values[0])));
    };
    dialog_.on_unit = then;
}

void Desk::Conversation::list_units(const std::vector<UnitId>& units) {
    for (const UnitId id : units) {
        if (knows_of(viewer, battle()[id])) dialog_.prompt.candidates.push_back(battle()[id].number);
    }
}

}  // namespace adjutant
