// How each number of an action's throw came about.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/rules/club/throwing.h"

namespace adjutant::club {
namespace {

std::string figure(double value) {
    return fmt::format("{}{:g}", value < 0 ? "−" : "", std::abs(std::round(value * 100) / 100));
}

/// "stands 3 × fire 2".
std::string with_values(const Scene& scene, const book::Phrasing& term) {
    if (term.expression.is_one_name()) return term.words[0];
    if (term.names.empty()) return "Base";
    std::vector<std::string> words = term.words;
    for (std::size_t i = 0; i < words.size(); ++i)
        words[i] += ' ' + figure(term.value_at(i, [&](const Name& name) { return scene.value(name); }).value_or(0));
    return term.expression.in_words(words);
}

void show_formula(Narrator& narrator, const Scene& scene, const Formula& formula, const std::string& title) {
    const auto show = [&](std::string_view label, std::string_view value, bool total) {
        narrator.work({"{}", label}, {"{}", value}, total);
    };
    const std::string total = figure(scene.sure(formula));
    if (formula.names.empty()) return show(title, total, true);
    if (formula.expression.is_one_name()) return show(fmt::format("{} ({})", title, formula.words[0]), total, true);
    for (bool first = true; const book::Phrasing& term : formula.terms) {
        const double value = term.sign * scene.exact(term).value_or(0);
        if (value != 0 || first) show(with_values(scene, term), (first || value < 0 ? "" : "+") + figure(value), false);
        first = false;
    }
    show(title, total, true);
}

void show_modifiers(Narrator& narrator, const Scene& scene, BookAction which, const std::string& whose) {
    for (const book::BoundModifier& modifier : scene.rules.actions[which].modifiers) {
        const std::optional<Adjustment> made = scene.adjustment(modifier);
        if (!made) continue;
        const int count = scene.sure(modifier.per, 1);
        const std::string label = whose + modifier.label + (modifier.per ? fmt::format(" ({})", count) : "");
        const std::string amount =
            made->how == Adjustment::How::add ? (made->by > 0 ? "+" : "") + figure(made->by) : "×" + figure(made->by);
        const std::string change = change_in_words(scene.rules.book.actions[which].kind, modifier, amount);
        narrator.work({"{}", std::string_view(label)}, {"{}", std::string_view(change)}, false);
    }
}

}  // namespace

void show_working(Step& step, const Scene& scene, BookAction which) {
    static const std::map<std::string_view, const char*> titles{
        {"dice", "dice"},          {"sides", "sides"},      {"hit_on", "hits on"},   {"extra_on", "one more on"},
        {"wound_on", "wounds on"}, {"save_on", "saves on"}, {"times", "multiplier"}, {"add", "added"}};
    const book::Action& written = scene.rules.book.actions[which];
    const BoundAction& action = scene.rules.actions[which];
    const auto show_side = [&](const Scene& side, const std::string& whose) {
        const auto show = [&](const char* key, bool /*required*/, const std::optional<Formula>& formula) {
            if (formula &&
                (!formula->names.empty() || (!action.modifiers.empty() && &formula != &action.numbers.sides &&
                                             written.kind == book::ThrowKind::pool)))
                show_formula(*step.narrator(), side, *formula, whose + titles.at(key));
        };
        book::each_number(written.kind, show, action.numbers);
        show_modifiers(*step.narrator(), side, which, whose);
        if (written.kind != book::ThrowKind::pool || std::ranges::any_of(action.numbers.dice->needs, &Name::all))
            return;
        for (const UnitId id : side.friends())
            step.narrator()->work({"{} joins", id},
                                  {"+{}", Count{volley_of(side, which, scene.battle[id]).pool.dice, "die", "dice"}},
                                  false);
    };
    if (!written.is_two_sided()) return show_side(scene, "");
    show_side(scene, scene.battle[scene.unit.side].name + ": ");
    show_side(scene.turned_round(), scene.battle[scene.target->side].name + ": ");
}

}  // namespace adjutant::club
