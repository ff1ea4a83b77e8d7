#include "ui/editor/campaign/campaign_draft.h"

#include <nlohmann/json.hpp>

#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"

namespace adjutant::campaign {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Square, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, name, at, table)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(River, name, squares)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Country, width, height, woods, hills, roads, rivers, towns, depots)

}  // namespace adjutant::campaign

namespace adjutant::ui::editor {

void set_house_rules(campaign::Theatre& theatre, campaign::RuleNumbers house) {
    theatre.numbers = campaign::numbers_for_new(house);
    theatre.rules = campaign::rules_from(theatre.numbers);
    theatre.house = std::move(house);
}

std::string CampaignDraft::write(const campaign::Theatre& theatre) const {
    const nlohmann::json all{{"title", theatre.title},
                             {"briefing", theatre.briefing},
                             {"country", theatre.country},
                             {"armies", write_scenario(theatre.armies)},
                             {"invader_starts", theatre.starts.first},
                             {"defender_starts", theatre.starts.second},
                             {"house", theatre.house}};
    return all.dump();
}

campaign::Theatre CampaignDraft::read(const std::string& text) const try {
    // Release 1 kept its unsaved work as TOML.
    if (!text.starts_with('{')) return campaign::read_theatre(text, "Unsaved work");
    const nlohmann::json all = nlohmann::json::parse(text);
    campaign::Theatre theatre;
    all.at("title").get_to(theatre.title);
    all.at("briefing").get_to(theatre.briefing);
    all.at("country").get_to(theatre.country).survey();
    theatre.armies = read_draft(all.at("armies").get<std::string>(), "Unsaved work");
    all.at("invader_starts").get_to(theatre.starts.first);
    all.at("defender_starts").get_to(theatre.starts.second);
    set_house_rules(theatre, all.at("house").get<campaign::RuleNumbers>());
    return theatre;
} catch (const nlohmann::json::exception& error) {
    throw InputError(error.what());
}

}  // namespace adjutant::ui::editor
