#include "core/campaign/desk/desk.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/reports/wording.h"
#include "core/play/game/game.h"
#include "core/text/wording.h"

namespace adjutant::campaign {

Desk::Desk(Campaign& campaign, Errands errands) : campaign_(campaign), errands_(std::move(errands)) {
    refresh();
}

void Desk::perform(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        warning_ = error.what();
    }
}

Seat Desk::seat() const {
    const std::optional<Side> side = view_.viewer.side();
    return side ? side_seat(*side) : umpire_seat(view_.viewer);
}

void Desk::look_as(Viewer viewer) {
    view_.viewer = viewer;
    asking_ = {};
    choose({});
}

void Desk::set_viewer(Viewer viewer) {
    act([&] { look_as(viewer); });
}

void Desk::announce(const std::string& note) {
    act([&] { note_ = note; });
}

bool Desk::enter_line(std::string_view line) {
    act([&] {
        enter(std::string(line));
        asking_ = {};
    });
    return warning_.empty();
}

std::optional<PostedOrders> Desk::paste(std::string_view letter) {
    std::optional<PostedOrders> posted;
    act([&] {
        if (view_.viewer == Viewer::everyone())
            throw InputError("A form holds secrets. Turn to the umpire's view, or to its side's, and paste it there.");
        posted = read_order_form(letter, campaign_, view_.viewer.side());
    });
    return posted;
}

void Desk::seal(const PostedOrders& posted) {
    act([&] {
        if (posted.turn != campaign_.state().turn) throw InputError("The turn has changed since that form was read.");
        campaign_.enter(line_of(theatre(), campaign_.state(), posted.orders()), seat());
        look_as(view_.viewer.side() ? Viewer::everyone() : view_.viewer);
        note_ = fmt::format("The posted {} orders are sealed.", theatre().name(posted.side));
    });
}

bool Desk::may_travel(int steps) const {
    return campaign_.may_go_to(seat(), campaign_.head() + steps);
}

void Desk::travel(int steps) {
    act([&] {
        asking_ = {};
        if (steps < 0 && view_.throwing)
            return static_cast<void>(accepted(campaign_.submit(seat(), {commands::Drop{campaign_.open().front().id}})));
        const auto last_step = [this] {
            const std::span<const State> states = campaign_.states();
            return step_text(theatre(), campaign_.steps().back(), states[states.size() - 2], states.back());
        };
        const std::string undone = campaign_.head() > 0 ? last_step() : "";
        accepted(campaign_.submit(seat(), {commands::GoTo{campaign_.head() + steps}}));
        note_ = steps > 0 ? "Restored " + last_step() + '.'
                          : "Took back " + undone + ". Redo restores it, until you do something else.";
    });
}

std::optional<MeetingId> Desk::meeting() const {
    return meeting_ && among(campaign_.open_meetings(), *meeting_) ? meeting_ : campaign_.next_meeting();
}

std::optional<Square> Desk::cursor() const {
    const std::optional<MeetingId> id = meeting();
    return id ? view_.meetings[*id].at : cursor_;
}

void Desk::turn_to(MeetingId meeting) {
    act([&] { meeting_ = meeting; });
}

void Desk::pick_force(ForceId force) {
    if (on_force_) act([force, picked = on_force_] { picked(force); });
}

void Desk::pick_square(Square square) {
    if (on_square_) act([square, picked = on_square_] { picked(square); });
}

void Desk::refresh() {
    view_ = view_of(campaign_, view_.viewer);
    dialog_ = {};
    on_force_ = {};
    on_square_ = {};
    Prompt& prompt = dialog_.prompt;
    if (asking_ && !view_.throwing) asking_();
    if (!prompt.title.empty()) {
        dialog_.key(keys::escape, "leave it", [this] { look_as(view_.viewer); });
    } else {
        asking_ = {};
        const std::optional<Side> side = view_.viewer.side();
        if (view_.throwing) {
            show_throws();
        } else if (view_.stage == Stage::orders) {
            side ? show_orders(*side) : show_waiting();
        } else if (const std::optional<MeetingId> id = meeting()) {
            show_meeting(*id);
        } else {
            prompt.title = "The campaign is over";
            prompt.detail = view_.verdict;
        }
        if (view_.viewer == Viewer::umpire() && !view_.throwing)
            dialog_.choice('O', "make a ruling", [this] { ask_ruling(); });
        offer_views(false);
    }
    prompt.warning = warning_;
    prompt.notice = note_;
}

void Desk::offer_views(bool as_answers) {
    const auto offer = [&](char key, const std::string& label, Viewer viewer) {
        const Dialog::Action turn = [this, viewer] { look_as(viewer); };
        as_answers ? dialog_.choice(key, label, turn) : dialog_.key(key, label, turn);
    };
    for (const Side side : both_sides) {
        // A digit may be a die.
        if (view_.viewer.side() || dialog_.read) break;
        const SideView& known = view_.sides[side];
        const bool awaited = view_.stage == Stage::orders && !known.sealed && !known.computer && !view_.throwing;
        offer(side == Side::first ? '1' : '2',
              awaited ? "give the " + theatre().name(side) + " orders" : theatre().name(side) + " view",
              Viewer::of(side));
    }
    if (view_.viewer == Viewer::everyone()) {
        offer('0', "umpire's view", Viewer::umpire());
    } else {
        offer(keys::escape, "hide the secrets", Viewer::everyone());
    }
}

void Desk::show_waiting() {
    const bool ready = campaign_.ready();
    Prompt& prompt = dialog_.prompt;
    prompt.title = fmt::format("Turn {}: {}", view_.turn, ready ? "the orders are in" : "waiting for orders");
    std::vector<std::string> lines;
    if (!ready) lines.emplace_back("Each side gives its orders while the other looks away, or sends them in.");
    if (ready) dialog_.choice(keys::enter, "carry out the turn's orders", [this] { enter("next"); });
    offer_views(true);
    for (const Side side : both_sides) {
        const SideView& known = view_.sides[side];
        const std::string& name = theatre().name(side);
        if (known.sealed) {
            lines.push_back("The " + name + " orders are sealed.");
            continue;
        }
        if (known.computer) lines.push_back("The computer commands the " + name + " side.");
        dialog_.key(side == Side::first ? '3' : '4',
                    fmt::format("{} takes the {} side", known.computer ? "a player" : "the computer", name),
                    [this, side, on = !known.computer] {
                        enter(side_word(theatre(), side) + (on ? " computer on" : " computer off"));
                    });
    }
    prompt.detail = joined(lines, "\n");
}

void Desk::show_meeting(MeetingId id) {
    const Meeting& met = view_.meetings[id];
    const Session* session = campaign_.battle_of(id);
    Prompt& prompt = dialog_.prompt;
    prompt.heading = "The battle at " + theatre().country.place(met.at);
    for (const Contingent& part : met.contingents) {
        const std::string when = part.arrival == Arrival::present ? ""
                                 : part.arrival == Arrival::late
                                     ? ", late"
                                     : fmt::format(", from bound {}", theatre().rules.neighbour_bound);
        prompt.working.push_back({part.name + when, counted(part.total(&Troop::stands), "stand")});
        if (&part == &met.contingents.back() || (&part + 1)->side != part.side)
            prompt.working.push_back(
                {theatre().name(part.side), counted(met.total(part.side, &Troop::stands), "stand"), true});
    }
    const auto settle = [this, id](Settled how) {
        enter(line_of(theatre(), campaign_.state(), {id, how}));
        if (campaign_.open().empty()) note_ = campaign_.steps().back().story.front().text;
    };
    const bool over = session != nullptr && session->battle().verdict;
    prompt.title = over ? "The battle is over" : "How is it to be settled?";
    prompt.detail = over                                           ? session->battle().verdict->reason
                    : campaign_.state().meetings[id].table.empty() ? ""
                                                                   : "Its table has been edited.";
    if (over) dialog_.choice(keys::enter, "carry the result back", [settle] { settle(Settled::on_table); });
    dialog_.choice('T', session != nullptr ? "back to the table" : "fight it on the table", [this, id] {
        meeting_ = id;
        errands_.fight(id);
    });
    if (!over) {
        dialog_.choice('C', session != nullptr ? "let the computer finish it" : "let the computer play it",
                       [settle] { settle(Settled::by_computer); });
        dialog_.choice('R', "type in its result", [this, id] { errands_.type_result(id); });
    }
    if (session == nullptr) dialog_.choice('E', "edit its table first", [this, id] { errands_.edit_table(id); });
    const std::vector<MeetingId> open = campaign_.open_meetings();
    if (open.size() == 1) return;
    const auto later = std::ranges::upper_bound(open, id);
    const MeetingId next = later == open.end() ? open.front() : *later;
    prompt.detail =
        on_one_line(fmt::format("{} battles are to be settled, in any order. {}", open.size(), prompt.detail));
    dialog_.choice('.', "turn to the one at " + theatre().country.place(view_.meetings[next].at),
                   [this, next] { meeting_ = next; });
}

void Desk::show_throws() {
    Prompt& prompt = dialog_.prompt;
    if (view_.viewer != Viewer::umpire()) {
        prompt.title = "The umpire has dice to throw";
        prompt.detail = "Who is thrown for is a secret, so both sides look away.";
        return offer_views(true);
    }
    const OpenStep& step = campaign_.open().front();
    const auto submit = [this](const Command& command) { accepted(campaign_.submit(umpire_seat(), command)); };
    prompt.title = "The step is ready to go on";
    if (const std::optional<Request> request = campaign_.question()) {
        const Reply reply = [submit, id = step.id, key = request->key](Answer answer) {
            answer.key = key;
            submit({commands::Continue{id, {std::move(answer)}}});
        };
        show_controls(controls_for(*request, named_), named_, reply);
        if (prompt.title != request->what) prompt.heading = request->what;
        prompt.title = capitalized(prompt.title);
        prompt.side = request->side;
    }
    dialog_.choice('A', "the app throws all the rest", [submit, id = step.id] { submit({commands::Continue{id}}); });
    if (view_.real_dice && !step.answers.empty())
        dialog_.key(keys::backspace, "take back a throw", [submit, id = step.id] { submit({commands::TakeBack{id}}); });
    dialog_.key('X', "give it up", [submit, id = step.id] { submit({commands::Drop{id}}); });
}

}  // namespace adjutant::campaign
