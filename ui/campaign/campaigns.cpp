#include "ui/campaign/campaigns.h"

#include <QRandomGenerator>

#include "core/text/file_kind.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/editor/campaign/campaign_window.h"

namespace adjutant::ui {
namespace {

constexpr const char* campaign_ending = ".campaign";

void start_campaign(Host& host, campaign::CampaignFiles& files, std::string_view toml_text, std::string_view source) {
    const auto saved = campaign::begin_campaign(toml_text, source, QRandomGenerator::global()->generate());
    const std::filesystem::path file = host.new_file(campaign::Campaign(saved).theatre().title, campaign_ending);
    files.create(file, saved);
    // By way of the host, so that it joins the recent files.
    host.open(file);
}

}  // namespace

void plug_in_campaigns(Plugins& plugins, campaign::CampaignFiles& files) {
    const auto shipped = [&files](Host& host) {
        start_campaign(host, files, campaign::shipped_campaign(), "The campaign");
    };
    const auto edit = [&files](Host& host, const std::optional<std::filesystem::path>& file) {
        const auto start = [&](const std::string& text) { start_campaign(host, files, text, "The campaign"); };
        auto window = std::make_unique<editor::CampaignWindow>(host, start);
        file ? window->open(*file) : window->recover();
        window.release()->show();
    };
    const auto open = [&files](Host& host, const std::filesystem::path& file) {
        host.show_screen(std::make_unique<CampaignScreen>(host, files, open_campaign(files, file)));
    };
    plugins.entries.push_back({"New Civil War campaign", shipped});
    plugins.entries.push_back({"Your own campaign", [edit](Host& host) { edit(host, {}); }});
    plugins.openers.push_back({campaign_ending, open});
    plugins.openers.push_back({std::string(usual_ending(FileKind::theatre)), edit});
}

}  // namespace adjutant::ui
