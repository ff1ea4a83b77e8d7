// A ruling is asked for a part at a time, and then entered as the line that could have been typed.
#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/desk/desk.h"
#include "core/campaign/lines/vocabulary.h"
#include "core/rules/catalogue.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

bool any_force(const ForceView& /*force*/) {
    return true;
}

Grid numbers_of(const Force& force) {
    Grid grid{.columns = {"No.", "Regiment", "Brigade", "Stands"}};
    for (const Regiment& each : force.regiments)
        grid.rows.push_back(
            {std::to_string(each.number.value), each.name, each.brigade, std::to_string(each.stands.total())});
    return grid;
}

}  // namespace

void Desk::rule(const std::string& line) {
    enter(line);
    look_as(view_.viewer);
    const StepRecord& step = campaign_.steps().back();
    if (step.phase == ruling_phase && !step.story.empty()) note_ = step.story.front().text;
}

void Desk::ask_force(const std::string& title, const std::function<bool(const ForceView&)>& may_be,
                     const std::function<void(const ForceView&, Side)>& then) {
    asking_ = [=, this] {
        dialog_.prompt.title = title;
        std::vector<ForceId> offered;
        const auto take = [this, then](ForceId id) {
            const ForceView force = *view_.force(id);
            then(force, force.whole->side);
        };
        PerSide<std::vector<const ForceView*>> forces;
        for (const Side side : both_sides) {
            for (const ForceView& force : view_.sides[side].forces) {
                if (!force.on_map() || force.fighting || !may_be(force)) continue;
                offered.push_back(force.id);
                forces[side].push_back(&force);
            }
        }
        // The side comes first, so that each force is chosen by the number on its counter.
        for (const Side side : both_sides) {
            if (forces[enemy_of(side)].empty()) {
                for (const ForceView* force : forces[side])
                    dialog_.numbered(force->name, [take, id = force->id] { take(id); }, force->number);
            } else if (!forces[side].empty()) {
                dialog_.numbered(theatre().name(side), [=, this] {
                    ask_force(
                        title, [=](const ForceView& force) { return force.whole->side == side && may_be(force); },
                        then);
                });
            }
        }
        dialog_.finish_numbered();
        dialog_.prompt.detail =
            offered.empty() ? "There is none that could be." : "Choose it here, or click it on the map.";
        on_force_ = [take, offered](ForceId id) {
            if (among(offered, id)) take(id);
        };
    };
}

void Desk::ask_side(const std::string& title, bool or_both, const std::function<void(const std::string&)>& then) {
    asking_ = [=, this] {
        dialog_.prompt.title = title;
        for (const Side side : both_sides)
            dialog_.numbered(theatre().name(side), [this, then, side] { then(side_word(theatre(), side)); });
        if (or_both) dialog_.numbered("both", [then] { then("both"); });
        dialog_.finish_numbered();
    };
}

void Desk::ask_text(const std::string& title, const std::string& detail,
                    const std::function<void(const std::string&)>& then, const std::vector<Grid>& charts) {
    asking_ = [=, this] {
        Prompt& prompt = dialog_.prompt;
        prompt.title = title;
        prompt.detail = detail;
        prompt.charts = charts;
        prompt.wants_text = true;
        dialog_.on_text = [then](std::string_view text) { then(std::string(text)); };
    };
}

void Desk::ask_square(const std::string& title, const std::function<void(const std::string&)>& then) {
    ask_text(title, "Click a square, or type it and press Enter.", [this, then](const std::string& text) {
        Words words(text);
        const std::optional<Square> square = words.take_place(theatre().country);
        if (!square || !words.done()) words.refuse("a square, such as D4");
        then(name_of(*square));
    });
    asking_ = [this, then, typing = asking_] {
        typing();
        on_square_ = [then](Square square) { then(name_of(square)); };
    };
}

void Desk::ask_move() {
    ask_force("Which force is to move?", any_force, [this](const ForceView& force, Side side) {
        const std::string start = fmt::format("move {} {} ", side_word(theatre(), side), force.number);
        ask_square("Where is " + force.name + " to be?",
                   [this, start](const std::string& square) { rule(start + square); });
    });
}

void Desk::ask_strength(bool officers) {
    ask_force("In which force?", any_force, [this, officers](const ForceView& force, Side /*side*/) {
        const std::string verb = officers ? "officers" : "stands";
        ask_text(fmt::format("Which {}, and how many {}?", officers ? "brigade" : "regiment", verb),
                 fmt::format("Type {} number and then the {}, as \"{} 2\".", officers ? "any of its regiments'" : "its",
                             verb, force.whole->regiments.front().number.value),
                 [this, verb](const std::string& text) { rule(verb + ' ' + text); }, {numbers_of(*force.whole)});
    });
}

void Desk::ask_split() {
    ask_force("Which force is to be split?", any_force, [this](const ForceView& force, Side /*side*/) {
        ask_text("What is the new force called?", "It leaves " + force.name + ", and starts in the same square.",
                 [this, force](const std::string& name) {
                     ask_text(
                         "Which regiments go with it?", "Type their numbers.",
                         [this, name](const std::string& numbers) { rule("split " + numbers + ' ' + in_quotes(name)); },
                         {numbers_of(*force.whole)});
                 });
    });
}

void Desk::ask_join() {
    ask_force("Which force is to join another?", any_force, [this](const ForceView& force, Side side) {
        ask_force(
            "Which, in its square, does it join?",
            [force, side](const ForceView& other) {
                return other.id != force.id && other.at == force.at && other.whole->side == side;
            },
            [this, number = force.number](const ForceView& into, Side of) {
                rule(fmt::format("join {} {} {}", side_word(theatre(), of), number, into.number));
            });
    });
}

void Desk::ask_reinforcements() {
    std::vector<std::string> types;
    const auto rules = make_rules(theatre().armies.rules, theatre().armies.house_rules);
    for (const TypeSpec& type : declaration_of(*rules).types) types.push_back(type.key);
    const std::string help = fmt::format("Count its regiments by type, as \"3 {} 1 {}\". The types are {}.",
                                         types.front(), types.back(), joined(types, ", "));
    ask_side("Whose reinforcements?", false, [this, help](const std::string& side) {
        ask_square("Where do they come on?", [this, help, side](const std::string& square) {
            ask_text("What is the force called?", "", [this, help, side, square](const std::string& name) {
                const std::string start = fmt::format("reinforce {} {} {} ", side, square, in_quotes(name));
                ask_text("What is it made of?", help,
                         [this, start](const std::string& troops) { rule(start + troops); });
            });
        });
    });
}

void Desk::ask_overrule() {
    asking_ = [this] {
        const std::span<const StepRecord> taken = campaign_.steps();
        const std::vector<WorkingLine>& thrown = taken.back().working;
        dialog_.prompt.title = "Which throw is to be overruled?";
        dialog_.prompt.detail = thrown.empty() ? "The last step threw no dice. Undo to the one that did."
                                               : "These are the last step's. The others keep their dice.";
        for (int place = 0; const WorkingLine& line : thrown)
            dialog_.numbered(line.label + ": " + line.value,
                             [this, which = ++place] { rule(fmt::format("overrule {}", which)); });
        dialog_.finish_numbered();
    };
}

void Desk::ask_ruling() {
    asking_ = [this] {
        dialog_.prompt.title = "What is the ruling?";
        dialog_.prompt.detail = "Each is a step in the log, and only the side that it concerns is told.";
        dialog_.choice('M', "move a force", [this] { ask_move(); });
        dialog_.choice('S', "change a regiment's stands", [this] { ask_strength(false); });
        if (std::ranges::any_of(campaign_.state().forces, [](const Force& force) { return !force.staffs.empty(); }))
            dialog_.choice('B', "change a brigade's officers", [this] { ask_strength(true); });
        dialog_.choice('P', "split a force", [this] { ask_split(); });
        dialog_.choice('J', "join two forces", [this] { ask_join(); });
        dialog_.choice('R', "bring on reinforcements", [this] { ask_reinforcements(); });
        dialog_.choice('W', "write a line into a dispatch", [this] {
            ask_side("Into whose dispatch?", true, [this](const std::string& whose) {
                ask_text("What is it to say?",
                         "It goes into the latest dispatch, and is told again after the next march.",
                         [this, whose](const std::string& text) { rule("tell " + whose + ' ' + in_quotes(text)); });
            });
        });
        dialog_.choice('T', "overrule a throw", [this] { ask_overrule(); });
        dialog_.choice('D', view_.real_dice ? "let the app throw the dice" : "throw real dice from now on",
                       [this] { rule(view_.real_dice ? "dice app" : "dice real"); });
    };
}

}  // namespace adjutant::campaign
