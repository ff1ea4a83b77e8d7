#pragma once

#include "core/campaign/model/editing.h"
#include "ui/editor/shell/draft.h"

namespace adjutant::ui::editor {

struct CampaignSelection {
    std::optional<campaign::ForceId> force;  ///< Waiting to be told where it starts.
    std::optional<campaign::Square> square;  ///< The last that was clicked.

    bool operator==(const CampaignSelection&) const = default;
};

/// The map and forces being edited. Its text is JSON, as the TOML of a campaign with faults does not read back.
class CampaignDraft final : public Draft<campaign::Theatre, CampaignSelection> {
public:
    explicit CampaignDraft(campaign::Theatre theatre) { start_over(std::move(theatre)); }

private:
    std::string write(const campaign::Theatre& theatre) const override;
    campaign::Theatre read(const std::string& text) const override;
};

/// Throws InputError for numbers that cannot be played.
void set_house_rules(campaign::Theatre& theatre, campaign::RuleNumbers house);

}  // namespace adjutant::ui::editor
