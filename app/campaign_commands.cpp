// The `campaign` commands.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <iterator>
#include <ranges>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "app/terminal.h"
#include "core/campaign/campaign.h"
#include "core/campaign/lines/order_form.h"
#include "core/campaign/opponent/simulation.h"
#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"
#include "core/model/limits.h"
#include "core/play/questions/controls.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "db/campaign_files.h"

namespace adjutant::app {
namespace {

using campaign::Campaign;
using campaign::Theatre;

constexpr int most_campaign_steps = 1'000'000;

struct CampaignArguments {
    std::string file;
    std::optional<std::string> from;
    std::optional<std::uint64_t> seed;
    std::optional<int> count;
    std::optional<std::string> side;
    std::vector<std::string> lines;
    bool json = false;
    bool dry_run = false;
};

std::string toml_of(const CampaignArguments& given) {
    if (!given.from) return std::string(campaign::shipped_campaign());
    Decoded map = read_text(path_from(*given.from));
    say_note(map.note);
    say_note(campaign::read_theatre(map.text, *given.from).book_note);
    return std::move(map.text);
}

std::string source_of(const CampaignArguments& given) {
    return given.from.value_or("The campaign");
}

void say_text(const std::string& text) {
    for (const auto line : std::views::split(text, '\n')) say(std::string(line.begin(), line.end()));
}

campaign::View view_for(const Campaign& played, const CampaignArguments& given) {
    return view_of(played, viewer_named(played.theatre().named(), given.side));
}

Campaign campaign_in(const CampaignArguments& given) {
    db::SqliteCampaignFiles files;
    return open_campaign(files, path_from(given.file));
}

void say_progress(const Campaign& played, const std::string& done) {
    const campaign::View view = view_of(played, Viewer::everyone());
    say(fmt::format("{}. The campaign stands at turn {} of {}, after {}.", done, view.turn,
                    played.theatre().rules.turns, counted(view.battles_fought(), "battle")));
    if (!view.verdict.empty()) say(view.verdict);
}

void new_campaign(const CampaignArguments& given) {
    const campaign::SavedCampaign saved =
        campaign::begin_campaign(toml_of(given), source_of(given), given.seed ? *given.seed : random_seed());
    db::SqliteCampaignFiles().create(path_from(given.file), saved);
    say(fmt::format("Started {} in {}, with seed {}.", Campaign(saved).theatre().title, given.file, saved.log.seed));
}

void play_campaign(const CampaignArguments& given) {
    Campaign played = campaign_in(given);
    const int before = played.state().turns_done();
    const auto turns = [&] { return played.state().turns_done() - before; };
    for (Progress progress; turns() < given.count.value_or(most_campaign_steps) && played.play_step();)
        progress.show(fmt::format("Turn {} of {}", played.state().turn, played.theatre().rules.turns));
    say_progress(played, "Played " + counted(turns(), "turn"));
}

template <int Direction>
void travel_in_campaign(const CampaignArguments& given) {
    Campaign played = campaign_in(given);
    const int before = played.head();
    played.go_to(before + Direction * given.count.value_or(1));
    say_progress(played,
                 (Direction < 0 ? "Took back " : "Restored ") + counted(std::abs(played.head() - before), "step"));
}

Json force_json(const campaign::ForceView& force) {
    Json json{
        {"name", force.name}, {"stands", force.stands}, {"square", force.on_map() ? Json(name_of(force.at)) : Json()}};
    if (force.seen_in) {
        json["seen_in_turn"] = *force.seen_in;
        return json;
    }
    json["state"] = key_of(campaign::fate_keys, force.fate);
    const campaign::Force& whole = *force.whole;
    json["full_strength"] = whole.full_strength();
    json["stands_lost"] = whole.total(&campaign::Regiment::lost);
    json["stands_regained"] = whole.total(&campaign::Regiment::regained);
    json["stands_ruled"] = whole.total(&campaign::Regiment::ruled);
    json["number"] = force.number;
    json["regiments"] = Json::array();
    for (const campaign::Regiment& each : whole.regiments) {
        const campaign::Staff* staff = whole.staff(each.brigade);
        json["regiments"].push_back({{"number", each.number.value},
                                     {"name", each.name},
                                     {"brigade", each.brigade},
                                     {"stands", each.stands.total()},
                                     {"officers", staff == nullptr ? Json() : Json(staff->officers)}});
    }
    return json;
}

Json campaign_json(const Theatre& theatre, const campaign::View& view) {
    Json json{{"title", theatre.title},
              {"turn", view.turn},
              {"finished", view.stage == campaign::Stage::finished},
              {"winner", view.winner ? Json(theatre.name(*view.winner)) : Json()},
              {"battles_fought", view.battles_fought()},
              {"score", view.score},
              {"sides", Json::array()},
              {"depots", Json::array()},
              {"towns", Json::array()},
              {"dispatch", dispatch_lines(theatre, view, view.dispatch_turn())}};
    for (const Side side : both_sides) {
        Json forces = Json::array();
        for (const campaign::ForceView& force : view.sides[side].forces) forces.push_back(force_json(force));
        json["sides"].push_back({{"name", theatre.name(side)}, {"forces", forces}});
    }
    for (std::size_t i = 0; const bool burnt : view.burnt)
        json["depots"].push_back({{"name", theatre.country.depots[i++].name}, {"destroyed", burnt}});
    for (std::size_t i = 0; const Side holder : view.towns)
        json["towns"].push_back({{"name", theatre.country.towns[i++].name}, {"held_by", theatre.name(holder)}});
    return json;
}

void show_campaign(const CampaignArguments& given) {
    const Campaign played = campaign_in(given);
    const campaign::View view = view_for(played, given);
    given.json ? say_json(campaign_json(played.theatre(), view)) : say_text(dispatch_text(played.theatre(), view));
}

/// A file, standard input for "-", or else the letter itself, which has more lines than any file's name.
std::string letter_from(const std::string& from) {
    const std::string given = from == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {}) : from;
    const bool is_file = from != "-" && from.find('\n') == std::string::npos;
    const Decoded letter = is_file ? read_text(path_from(from)) : decoded(given, "The letter");
    say_note(letter.note);
    return letter.text;
}

void take_orders(const CampaignArguments& given) {
    Campaign played = campaign_in(given);
    const Theatre& theatre = played.theatre();
    const Side side = side_named(theatre.named(), *given.side);
    if (!given.from) {
        const std::string form = order_form(theatre, view_of(played, Viewer::of(side)));
        if (!form.empty()) return say_text(form);
        throw InputError(played.state().stage == campaign::Stage::finished
                             ? "The campaign is over, so no orders are wanted."
                             : "Forces have met. Settle their battles, and then orders are wanted.");
    }
    const campaign::PostedOrders posted = read_order_form(letter_from(*given.from), played, side);
    const campaign::instructions::Give orders = posted.orders();
    say(fmt::format("The {} orders for turn {}, as they were understood:", theatre.name(side), played.state().turn));
    for (const std::string& line : posted.understood()) say("  " + line);
    if (given.dry_run) return say("Nothing has been sealed.");
    played.enter(line_of(theatre, played.state(), orders), side_seat(side));
    say(played.ready() ? "They are sealed, and the turn can be carried out." : "They are sealed.");
}

void enter_campaign_lines(const CampaignArguments& given) {
    Campaign played = campaign_in(given);
    const Seat seat = given.side ? side_seat(side_named(played.theatre().named(), *given.side)) : umpire_seat();
    for (const std::string& line : given.lines) {
        const int head = played.head();
        try {
            played.enter(line, seat);
        } catch (const InputError& error) {
            throw InputError(fmt::format("\"{}\": {}", excerpt(line), error.what()));
        }
        const std::span<const StepRecord> taken = played.steps();
        for (const StoryLine& told : taken.back().story) {
            if (played.head() > head && seat.viewer.may_see(told.secret_of)) say(told.text);
        }
    }
    if (const std::optional<Request> asked = played.question(); asked && seat.is_umpire()) {
        const Controls form = controls_for(*asked, played.theatre().named());
        return say(fmt::format("Waiting for a throw. {}: {}. {}", asked->what,
                               counted(dice_for(asked->dice).dice, "die", "dice"), form.detail));
    }
    say_progress(played, "Entered " + counted(count_of(given.lines), "line"));
}

void show_campaign_log(const CampaignArguments& given) {
    const Campaign played = campaign_in(given);
    for (const campaign::LogEntry& entry : log_of(played, view_for(played, given).viewer)) {
        say(fmt::format("Turn {}: {}", entry.turn, entry.line));
        for (int place = 0; const std::string& thrown : entry.throws) say(fmt::format("  {}. {}", ++place, thrown));
    }
}

void show_history(const CampaignArguments& given) {
    const Campaign played = campaign_in(given);
    say_text(sections_text(history_of(played.theatre(), view_for(played, given))).substr(1));
}

void check_balance(const CampaignArguments& given) {
    const int count = given.count.value_or(100);
    const std::uint64_t first = given.seed.value_or(1);
    const std::string text = toml_of(given);
    const Theatre theatre = campaign::read_theatre(text, source_of(given));
    const campaign::Balance balance = [&] {
        Progress progress;
        return campaign::simulate_campaigns(text, source_of(given), first, count, [&](int done) {
            progress.show(fmt::format("Campaign {} of {}", done, count));
        });
    }();
    if (given.json) {
        Json wins;
        for (const Side side : both_sides) wins[theatre.name(side)] = balance.wins[side];
        return say_json({{"campaigns", count},
                         {"wins", wins},
                         {"draws", balance.draws()},
                         {"mean_battles", balance.mean(balance.battles)},
                         {"mean_routs", balance.mean(balance.routs)},
                         {"mean_refused", balance.mean(balance.refused)},
                         {"mean_overrun", balance.mean(balance.overrun)},
                         {"mean_score", balance.mean(balance.score)}});
    }
    const auto row = [&](const std::string& name, int won) {
        return std::vector{name, std::to_string(won), fmt::format("{:.1f}%", 100.0 * won / count)};
    };
    say(fmt::format("{}: {} of computer play, from seed {}", theatre.title, counted(count, "campaign"), first));
    say_table({row(theatre.name(Side::first), balance.wins.first), row(theatre.name(Side::second), balance.wins.second),
               row("Drawn", balance.draws())},
              "  ");
    say(fmt::format("On average they had {:.1f} battles and a score of {:.1f}.", balance.mean(balance.battles),
                    balance.mean(balance.score)));
    say(fmt::format("Of the battles, {:.1f} were routs. Besides them, {:.1f} were refused and {:.1f} were overruns.",
                    balance.mean(balance.routs), balance.mean(balance.refused), balance.mean(balance.overrun)));
}

}  // namespace

void add_campaign_commands(CLI::App& program) {
    CLI::App& group = *program.add_subcommand("campaign", "Umpire a campaign")->require_subcommand(1);
    const auto on_file = [&](const char* name, const char* help, void (*run)(const CampaignArguments&)) {
        const auto added = add_command(group, name, help, run);
        add_operand(added.first, "FILE", added.second.file, "A campaign file");
        return added;
    };
    const auto from_toml = [&](const char* name, const char* help, void (*run)(const CampaignArguments&)) {
        const auto added = add_command(group, name, help, run);
        add_text(added.first, "--from", added.second.from, "TOML", "Your own map and forces (default: Easton)");
        return added;
    };

    const auto fresh = from_toml("new", "Start a campaign in a new file", new_campaign);
    add_output(fresh.first, fresh.second.file, "The campaign file to make. It must not exist");
    add_seed(fresh.first, fresh.second.seed, "Fixes the app's dice (default: at random)");

    const auto play = on_file("play", "Let the computer play both sides, saving each step", play_campaign);
    add_count(play.first, "--turns", play.second.count, 0, most_campaign_steps,
              "Stop after so many turns (default: at the verdict)");

    const auto show = on_file("show", "The latest dispatch, the forces and the score", show_campaign);
    add_as_side(show.first, show.second.side);
    show.first.add_flag("--json", show.second.json, "Write JSON");

    const auto orders =
        on_file("orders", "Print a side's order form, or read it back filled in and seal it", take_orders);
    add_text(orders.first, "--as", orders.second.side, "SIDE", "Whose orders")->required();
    add_text(orders.first, "--from", orders.second.from, "TEXT",
             "The file that holds the reply, or - for standard input");
    orders.first.add_flag("--dry-run", orders.second.dry_run, "Only show what was understood");

    const auto enter =
        on_file("enter", "Carry out each line as a step: orders, the turn, a result or a ruling", enter_campaign_lines);
    enter.first.add_option("LINE", enter.second.lines, "Such as \"Union 1 to D4 attack\" or \"next\"")->required();
    add_text(enter.first, "--as", enter.second.side, "SIDE", "From this side's seat (default: the umpire's)");

    for (const auto& reading :
         {on_file("log", "Every step, with its throws", show_campaign_log),
          on_file("history", "The story so far, and each commander's and regiment's record", show_history)})
        add_as_side(reading.first, reading.second.side);

    for (const auto& travel : {on_file("undo", "Take steps back", travel_in_campaign<-1>),
                               on_file("redo", "Restore steps that were taken back", travel_in_campaign<1>)}) {
        add_count(travel.first, "--steps", travel.second.count, 0, most_campaign_steps, "How many (default: 1)");
    }

    const auto many = from_toml("simulate", "Play many campaigns to check the balance", check_balance);
    add_count(many.first, "--campaigns", many.second.count, 1, most_campaign_steps, "How many (default: 100)");
    add_seed(many.first, many.second.seed, "The first campaign's seed. Each next one adds 1 (default: 1)");
    many.first.add_flag("--json", many.second.json, "Write JSON");
}

}  // namespace adjutant::app
