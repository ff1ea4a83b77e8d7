#include "core/desk/desk.h"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "core/engine/rule_set.h"
#include "core/engine/script/events.h"
#include "core/history/changes.h"
#include "core/play/game/automatic_steps.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

std::vector<JobRow> jobs_for(const Session& session, Viewer viewer) {
    std::vector<Job> jobs = session.battle().verdict ? std::vector<Job>() : session.saved().jobs;
    std::erase_if(jobs, [&](const Job& job) { return job.secret && !viewer.knows(job.side); });
    return job_rows(jobs);
}

}  // namespace

Desk::Desk(Session& session) : game_(session) {
    refresh();
}

Prompt Desk::public_prompt() const {
    const Prompt& own = dialog_.prompt;
    Prompt shown{.section = own.section, .title = "In secret", .topic = "Secrets"};
    if (!dialog_.secret_of) {
        shown = {.section = own.section,
                 .heading = own.heading,
                 .working = own.working,
                 .charts = own.charts,
                 .odds = own.odds,
                 .side = own.side,
                 .title = own.title,
                 .detail = own.detail,
                 .list = own.list,
                 .involved = own.involved,
                 .overlays = own.overlays,
                 .topic = own.topic};
        const Question* question = detour_ ? nullptr : question_in_hand();
        for (const Question& seen : question != nullptr && !own.so_far.empty()
                                        ? game_.questions_for(umpire_seat(Viewer::everyone()))
                                        : std::vector<Question>()) {
            if (seen.step == question->step && seen.request.key == question->request.key) shown.so_far = seen.so_far;
        }
        std::erase(shown.so_far, shown.heading);
    }
    shown.on_the_table = jobs_for(session(), Viewer::everyone());
    shown.cards = own.cards;
    return shown;
}

void Desk::perform(const std::function<void()>& action) {
    suggesting_ = reading_back_ = false;
    const auto from = static_cast<std::size_t>(session().head());
    unseen_result_.reset();
    action();
    if (detour_ || !std::exchange(played_, false)) return;
    play_on();
    for (const StepRecord& step : session().steps().subspan(std::min(from, session().steps().size()))) {
        if (fight_result(step, session(), seat_.viewer)) unseen_result_ = step.id;
    }
}

/// Takes the steps that need nobody, and names any phase that went by unseen.
void Desk::play_on() {
    choose_levels();
    const auto from = static_cast<std::size_t>(session().head());
    move_on(game_);
    tell_dropped_orders();
    const Declaration& names = rules().declaration();
    const Moment asked = moment_of(battle());
    std::vector<std::string> passed;
    for (const StepRecord& step : session().steps().subspan(from)) {
        const PhaseSpec& phase = *std::ranges::find(names.phases, step.phase, &PhaseSpec::key);
        const bool was_seen = step.active == asked.active && phase.key == names.phases[asked.phase].key;
        if (!was_seen && step.order == order_text({actions::next}, names)) passed.emplace_back(phase.name);
    }
    if (!passed.empty() && note_.empty()) note_ = fmt::format("Nothing to enter for: {}.", joined(passed, ", "));
}

void Desk::afresh(const std::function<void()>& action) {
    reset();
    act(action);
}

void Desk::catch_up() {
    const Prompt was = dialog_.prompt;
    refresh();
    Prompt& now = dialog_.prompt;
    if (std::tie(now.title, now.heading) == std::tie(was.title, was.heading)) now.entry = was.entry;
}

void Desk::start_afresh() {
    afresh([this] { picked_.reset(); });
}

void Desk::order_now(const Order& order) {
    afresh([&] { give(order); });
}

bool Desk::submit_line(const std::string& line) {
    picked_.reset();
    submit({commands::Enter{line, {Pilot::Throws::own, Pilot::Decides::as_is_likely}}},
           [this, line] { submit_line(line + " anyway"); });
    return warning_.empty();
}

bool Desk::submit(const Command& command, const Dialog::Action& anyway) {
    const Receipt receipt = game_.submit(seat_, command);
    const bool plays = std::holds_alternative<commands::Begin>(command.what) ||
                       std::holds_alternative<commands::Continue>(command.what) ||
                       std::holds_alternative<commands::Enter>(command.what);
    if (receipt.accepted()) {
        played_ = plays;
    } else if (receipt.status != Receipt::Status::queried || !anyway) {
        warning_ = receipt.why;
    } else {
        // The reason may name a hidden unit.
        const auto hidden = std::ranges::find_if(battle().units, &Unit::hidden);
        detour([this, why = receipt.why, anyway, heading = dialog_.prompt.heading,
                keeper = hidden == battle().units.end() ? dialog_.secret_of : hidden->side] {
            dialog_.secret_of = keeper;
            dialog_.prompt.heading = heading;
            dialog_.prompt.title = "The rules say no";
            dialog_.prompt.detail = why;
            dialog_.choice('Y', "Do it anyway", [this, anyway] {
                reset();
                anyway();
            });
            dialog_.choice(keys::escape, "Leave it", [this] { reset(); });
            dialog_.quiet_key('N', [this] { reset(); });
        });
    }
    return receipt.accepted();
}

void Desk::pick_unit(UnitNumber unit) {
    // The only target was taken without asking, so the click that names it answers nothing.
    if (!unasked_targets_.empty() && unasked_targets_.front() == std::to_string(unit.value))
        return unasked_targets_.clear();
    const std::optional<UnitId> id = find_unit(battle(), unit);
    if (id && dialog_.lists_units) {
        // A second click takes it out again.
        std::vector<int> picked = dialog_.read({dialog_.prompt.entry + ','}).values;
        if (std::erase(picked, unit.value) == 0) picked.push_back(unit.value);
        dialog_.prompt.entry.clear();
        for (const int number : picked) dialog_.prompt.entry += std::to_string(number) + ',';
    } else if (dialog_.on_any_other_key) {
        act([] {});
    } else if (id && dialog_.on_unit) {
        act([on_unit = dialog_.on_unit, id] { on_unit(*id); });
    }
}

const Question* Desk::question_in_hand() const {
    const auto first = [&](const auto& wanted) {
        const auto found = std::ranges::find_if(questions_, wanted);
        return found == questions_.end() ? nullptr : &*found;
    };
    if (const Question* picked = first([&](const Question& each) { return each.order == picked_; })) return picked;
    for (const OpenStep& step : std::views::reverse(session().open())) {
        if (!step.set_aside && is_umpires(step.seat) && step.seat != umpires_phone_seat().name)
            return first([&](const Question& each) { return each.step == step.id; });
    }
    return first([](const Question& each) { return each.step == StepId(); });
}

const OpenStep* Desk::in_hand() const {
    const Question* question = question_in_hand();
    const auto step =
        std::ranges::find(session().open(), question != nullptr ? question->step : StepId(), &OpenStep::id);
    return step == session().open().end() ? nullptr : &*step;
}

void Desk::refresh() {
    follow_player_setup();
    build_dialog();
    if (must_hide_secrets()) {
        reset();
        seat_.viewer = Viewer::everyone();
        build_dialog();
    }
    show_handing_over();
    if (!detour_) common_keys();
    dialog_.finish_numbered();
    Prompt& prompt = dialog_.prompt;
    prompt.warning = warning_;
    if (!note_.empty()) prompt.notice = note_;
    prompt.notices = notices_of(battle(), rules().declaration());
    if (const auto card = card_in_hand(session()))
        prompt.notices.push_back(*card + " Carry that out before you go on, with “Correct a unit” if need be.");
    prompt.cards = cards_turned(session());
    prompt.under_way = detour_ || in_hand() != nullptr || picked_;
    prompt.on_the_table = jobs_for(session(), seat_.viewer);
    if (reading_back_) prompt.read_back = read_back(session().battle(), rules(), seat_.viewer);
}

void Desk::build_dialog() {
    const std::size_t units_known = known_.units.size();
    known_ = known_to(session().battle(), rules().declaration(), seat_.viewer);
    // Half an order names units by their places in the list.
    if (known_.units.size() != units_known) reset();
    questions_ = game_.questions_for(seat_);
    if (std::ranges::count(questions_, picked_, &Question::order) == 0) picked_.reset();

    if (std::ranges::none_of(questions_, [this](const Question& each) { return is_due_test(each); })) listed_.clear();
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
        return;
    }
    const Question* question = question_in_hand();
    if (question == nullptr) {
        battle().verdict ? show_verdict() : show_menu(rules().menu(battle()));
    } else if (is_due_test(*question) && !picked_ && !seat_.throw_by_throw) {
        show_tests();
    } else {
        show_step(*question);
    }
    const auto fought = unseen_result_ ? std::ranges::find(session().steps(), unseen_result_, &StepRecord::id)
                                       : session().steps().end();
    if (const auto result =
            fought != session().steps().end() ? fight_result(*fought, session(), seat_.viewer) : std::nullopt)
        return show_result(*result);
    offer_fights(question);
    if (question != nullptr && question->step == StepId() && question->kind != Question::Kind::veiled)
        offer_actions(rules().menu(battle()), false);
}

void Desk::show_result(FightResult result) {
    const Question* next = question_in_hand();
    const std::string coming = battle().verdict ? "the verdict"
                               : next != nullptr && next->order.target
                                   ? render({"{} against {}", *next->order.unit, *next->order.target}, battle())
                                   : std::string(rules().declaration().phases[battle().phase].name);
    const std::string topic = dialog_.prompt.topic;
    dialog_ = {};
    dialog_.prompt = {
        .side = result.winner, .title = result.headline, .result = std::move(result), .word = "result", .topic = topic};
    dialog_.choice(keys::enter, "Done. Next: " + coming, [this] { tick_all(); });
    dialog_.on_any_other_key = [] {};
}

void Desk::tick_all() {
    commands::Tick all;
    for (const JobRow& row : jobs_for(session(), seat_.viewer))
        std::ranges::copy(row.jobs, std::back_inserter(all.jobs));
    submit({all});
}

void Desk::common_keys() {
    const std::span<const StepRecord> steps = session().steps();
    const bool new_bound = std::ranges::any_of(steps | std::views::reverse | std::views::take(3),
                                               [&](const StepRecord& step) { return step.bound < battle().bound; });
    if (new_bound) dialog_.key('I', "read back the table", [this] { reading_back_ = true; });
    dialog_.quiet_key('I', [this] { reading_back_ = true; });
    if (new_bound && !battle().uses_map && !battle().terrain_index.objectives.empty())
        dialog_.prompt.keys.push_back({"O H", "Objective taken", "OH"});
    dialog_.quiet_key(keys::backspace, [this] { take_back(); });
    if (session().cursor() > 0 || undo_drops_step()) dialog_.key('U', "undo", [this] { step_back(); });
    if (session().cursor() < count_of(session().saved().steps) && in_hand() == nullptr)
        dialog_.key('Y', "redo", [this] { step_forward(); });
    dialog_.key('O', "overrule", [this] { detour([this] { show_overrules(); }); });
    dialog_.key('C', "correct a unit", [this] { compose({actions::correct}); });
    dialog_.key('L', "look up", [this] {
        detour([this] {
            dialog_.prompt.title = "Whose sheet?";
            ask_for_unit([this](UnitId unit) {
                looked_up_ = battle()[unit].number;
                reset();
            });
        });
    });
    if (!jobs_for(session(), seat_.viewer).empty()) dialog_.quiet_key('K', [this] { tick_all(); });

    const Side asked = dialog_.prompt.side.value_or(battle().active);
    const bool lent = seat_.viewer.side().has_value();
    const auto change_view = [this, asked, lent, secret = dialog_.secret_of.has_value()] {
        if (lent)
            return home_ ? pass_laptop(*home_)
                         : change_viewer(battle().umpired ? Viewer::umpire() : Viewer::everyone());
        const Viewer from = seat_.viewer;
        pass_laptop(Viewer::of(asked));
        if (secret) home_ = from;
    };
    if (lent || dialog_.secret_of)
        dialog_.key('V', lent ? "hand the laptop back" : "hand over to " + battle()[asked].name, change_view);
    dialog_.quiet_key('V', change_view);
}

void Desk::ask_for_unit(const std::function<void(UnitId)>& then) {
    std::vector<int> numbers;
    numbers.reserve(battle().units.size());
    for (const Unit& unit : battle().units) numbers.push_back(unit.number.value);
    dialog_.prompt.entry_label = "Unit";
    dialog_.prompt.wants_unit = true;
    dialog_.read = [numbers = std::move(numbers)](Typed typed) { return read_one_of(typed, numbers, "unit"); };
    dialog_.accept = [this, then](const std::vector<int>& values) {
        then(*find_unit(battle(), UnitNumber(values[0])));
    };
    dialog_.on_unit = then;
}

void Desk::list_units(const std::vector<UnitId>& units) {
    for (const UnitId id : units) dialog_.prompt.candidates.push_back(battle()[id].number);
}

}  // namespace adjutant
