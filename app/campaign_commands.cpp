#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ranges>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "app/terminal.h"
#include "core/campaign/campaign.h"
#include "core/campaign/wording.h"
#include "core/model/limits.h"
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
    bool json = false;
};

campaign::SavedCampaign begun_from(const CampaignArguments& given, std::uint64_t seed) {
    if (!given.from) return campaign::begin_campaign(campaign::shipped_campaign(), "The campaign", seed);
    const Decoded map = read_text(path_from(*given.from));
    say_note(map.note);
    return campaign::begin_campaign(map.text, *given.from, seed);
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
    const campaign::SavedCampaign saved = begun_from(given, given.seed ? *given.seed : random_seed());
    db::SqliteCampaignFiles().create(path_from(given.file), saved);
    say(fmt::format("Started {} in {}, with seed {}.", Campaign(saved).theatre().title, given.file, saved.seed));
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

Json force_json(const Theatre& theatre, const campaign::ForceView& force) {
    Json json{
        {"name", force.name}, {"stands", force.stands}, {"square", force.on_map() ? Json(name_of(force.at)) : Json()}};
    if (force.seen_in) {
        json["seen_in_turn"] = *force.seen_in;
        return json;
    }
    json["state"] = key_of(campaign::fate_keys, force.fate);
    json["full_strength"] = theatre.forces[force.id].full_strength();
    json["stands_lost"] = force.lost;
    json["stands_regained"] = force.regained;
    return json;
}

Json campaign_json(const Theatre& theatre, const campaign::View& view) {
    Json json{{"title", theatre.title},
              {"turn", view.turn},
              {"finished", view.stage == campaign::Stage::finished},
              {"winner", view.winner ? Json(theatre.names[*view.winner]) : Json()},
              {"battles_fought", view.battles_fought()},
              {"score", view.score},
              {"sides", Json::array()},
              {"depots", Json::array()},
              {"towns", Json::array()},
              {"dispatch", dispatch_lines(theatre, view, view.dispatch_turn())}};
    for (const Side side : both_sides) {
        Json forces = Json::array();
        for (const campaign::ForceView& force : view.sides[side].forces) forces.push_back(force_json(theatre, force));
        json["sides"].push_back({{"name", theatre.names[side]}, {"forces", forces}});
    }
    for (std::size_t i = 0; const bool burnt : view.burnt)
        json["depots"].push_back({{"name", theatre.country.depots[i++].name}, {"destroyed", burnt}});
    for (std::size_t i = 0; const Side holder : view.towns)
        json["towns"].push_back({{"name", theatre.country.towns[i++].name}, {"held_by", theatre.names[holder]}});
    return json;
}

void show_campaign(const CampaignArguments& given) {
    const Campaign played = campaign_in(given);
    const Theatre& theatre = played.theatre();
    const Battle named{.sides = {{.name = theatre.names.first}, {.name = theatre.names.second}}};
    const campaign::View view = view_of(played, viewer_named(named, given.side));
    if (given.json) return say_json(campaign_json(theatre, view));
    const std::string text = dispatch_text(theatre, view);
    for (const auto line : std::views::split(text, '\n')) say(std::string(line.begin(), line.end()));
}

void simulate_campaigns(const CampaignArguments& given) {
    const int count = given.count.value_or(100);
    const std::uint64_t first = given.seed.value_or(1);
    const Theatre theatre = Campaign(begun_from(given, first)).theatre();
    PerSide<int> wins;
    double battles = 0;
    double score = 0;
    for (int done = 0; done < count; ++done) {
        Progress progress;
        progress.show(fmt::format("Campaign {} of {}", done + 1, count));
        Campaign played(begun_from(given, first + static_cast<std::uint64_t>(done)));
        while (played.play_step()) continue;
        if (const std::optional<Side> winner = played.state().winner) ++wins[*winner];
        battles += count_of(played.state().meetings);
        score += played.state().score;
    }
    const auto row = [&](const std::string& name, int won) {
        return std::vector{name, std::to_string(won), fmt::format("{:.1f}%", 100.0 * won / count)};
    };
    say(fmt::format("{}: {} of computer play, from seed {}", theatre.title, counted(count, "campaign"), first));
    say_table({row(theatre.names.first, wins.first), row(theatre.names.second, wins.second),
               row("Drawn", count - wins.first - wins.second)},
              "  ");
    say(fmt::format("On average they had {:.1f} battles and a score of {:.1f}.", battles / count, score / count));
}

}  // namespace

void add_campaign_commands(CLI::App& program) {
    CLI::App& group = *program.add_subcommand("campaign", "Umpire the Civil War campaign")->require_subcommand(1);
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

    for (const auto& travel : {on_file("undo", "Take steps back", travel_in_campaign<-1>),
                               on_file("redo", "Restore steps that were taken back", travel_in_campaign<1>)}) {
        add_count(travel.first, "--steps", travel.second.count, 0, most_campaign_steps, "How many (default: 1)");
    }

    const auto many = from_toml("simulate", "Play many campaigns to check the balance", simulate_campaigns);
    add_count(many.first, "--campaigns", many.second.count, 1, most_campaign_steps, "How many (default: 100)");
    add_seed(many.first, many.second.seed, "The first campaign's seed. Each next one adds 1 (default: 1)");
}

}  // namespace adjutant::app
