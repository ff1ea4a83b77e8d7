#pragma once

#include "ui/editor/campaign/campaign_draft.h"
#include "ui/editor/shell/editor_shell.h"

namespace adjutant::ui {
class DrawingView;
}

namespace adjutant::ui::editor {

/// The editor of a campaign's map and forces. It starts on a copy of our campaign.
class CampaignWindow final : public EditorShell {
public:
    using Start = std::function<void(const std::string& toml_text)>;

    CampaignWindow(Host& host, Start start);

    const campaign::Theatre& theatre() const { return draft_.document(); }

private:
    enum class Pen : std::uint8_t { select, woods, hills, road, river, town, depot, erase };

    // In campaign_panels.cpp.
    void add_tools();
    QLayout* map_panel();
    void add_map_keys();
    QWidget* make_form() override;
    void add_names(QLayout* column, campaign::Square square);
    void click_square(campaign::Square square);
    /// Throws InputError if they could not take the field.
    void use_armies(const Scenario& armies);
    void edit_numbers();

    std::string title() const override { return theatre().title; }
    void load(const std::string& text, const std::filesystem::path& file) override;
    std::string file_text() const override { return write_theatre(theatre()); }
    void prepare_to_save() override { require_playable(); }
    void require_playable() override;
    void use() override;
    void refresh(News news) override;

    Host& host_;
    Start start_;
    CampaignDraft draft_;
    std::vector<std::string> faults_;
    Pen pen_ = Pen::select;
    std::optional<campaign::Square> cursor_;  ///< The keyboard's.
    DrawingView* map_;
};

}  // namespace adjutant::ui::editor
