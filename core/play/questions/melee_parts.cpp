#include "core/play/questions/melee_parts.h"

#include <algorithm>

#include "core/play/lines/line.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// Empty for what is not worth a mention, such as a bid of nothing.
std::string in_brief(const Settled& settled, const Battle& battle) {
    const Request& request = settled.request;
    const std::string& side = battle[request.side].name;
    if (!request.is_throw()) {
        if (settled.values()[0] == 0) return {};
        return request.form == Request::Form::number ? std::to_string(request.about->value) + ": " + settled.value
                                                     : side + " plays";
    }
    if (!settled.outcome) return {};
    if (request.word == "winner") return settled.outcome->first == 1 ? "the attacker" : "the defender";
    return request.is_shared() ? settled.value : side + ' ' + std::to_string(settled.outcome->first);
}

}  // namespace

std::vector<MeleePart> melee_parts(const Question& question, const Battle& battle, const Declaration& rules) {
    if (verb_of(rules.actions[question.order.action]) != "melee" || !question.order.target) return {};
    const std::vector<MeleePartSpec>& specs = rules.melee_parts;
    const auto part_of = [&](const Request& request) {
        const auto has_it = [&](const MeleePartSpec& spec) { return std::ranges::count(spec.words, request.word) > 0; };
        return static_cast<std::size_t>(std::ranges::find_if(specs, has_it) - specs.begin());
    };
    std::vector<std::vector<std::string>> values(specs.size());
    std::vector<PerSide<bool>> seen(specs.size());
    std::size_t reached = 0;
    for (const Settled& settled : question.settled) {
        const std::size_t part = part_of(settled.request);
        if (part == specs.size()) continue;
        reached = std::max(reached, part + 1);
        if (settled.request.secret_of) seen[part][settled.request.side] = true;
        if (settled.request.word == specs[part].told_by) values[part].push_back(in_brief(settled, battle));
    }
    const std::size_t asked = part_of(question.request);
    std::vector<MeleePart> parts;
    for (std::size_t part = 0; part < specs.size(); ++part) {
        const bool done = part < (asked < specs.size() ? asked : reached);
        std::string value = part == 0 ? question.page.heading : joined(values[part], ", ");
        // The viewer may not have been shown the other side's.
        if (value.empty() && seen[part].first != seen[part].second)
            value = battle[seen[part].first ? Side::first : Side::second].name + " none";
        parts.push_back({std::string(specs[part].label), value.empty() && done ? "none" : value,
                         done            ? MeleePart::State::done
                         : part == asked ? MeleePart::State::asked
                                         : MeleePart::State::to_come});
    }
    return parts;
}

}  // namespace adjutant
