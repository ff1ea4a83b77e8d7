#include "core/desk/guide.h"

#include "core/model/resources.h"
#include "core/toml/toml_reader.h"

namespace adjutant {

std::string_view Guide::scenario_text() {
    return resource("guide/battle.toml").value();
}

Guide::Guide() {
    constexpr int most_tips = 100;
    const toml::table document = parse_toml(resource("guide/tips.toml").value(), "the guide");
    const TomlValue top(document, "guide", "the guide");
    for (const TomlValue& tip : top.list_at("tip", most_tips, "[[tip]]"))
        entries_.push_back({tip.name_at("phase"), tip.name_at("word"), {tip["title"].name(), tip["text"].prose()}});
    last_ = {top["last"]["title"].name(), top["last"]["text"].prose(), true};
}

std::optional<Guide::Tip> Guide::tip_for(const Prompt& prompt, const Battle& battle, const Declaration& rules) const {
    if ((battle.bound > 1 || battle.verdict) && !prompt.result) return last_;
    for (const Entry& entry : entries_) {
        if ((entry.phase.empty() || entry.phase == rules.phases[battle.phase].key) &&
            (entry.word.empty() || entry.word == prompt.word))
            return entry.tip;
    }
    return std::nullopt;
}

}  // namespace adjutant
