#include "ui/editor/campaign/campaign_window.h"

#include <fmt/format.h>

#include <QScrollArea>

#include "core/campaign/opponent/simulation.h"
#include "core/text/errors.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/host.h"

namespace adjutant::ui::editor {
namespace {

ProblemList::Lines try_campaign(const std::string& text, const std::atomic<bool>& stale) {
    constexpr int trials = 100;
    const campaign::Theatre theatre = campaign::read_theatre(text, "The campaign");
    const campaign::Balance balance = campaign::simulate_campaigns(text, "The campaign", 1, trials, [&](int /*done*/) {
        if (stale) throw InputError("The campaign has changed.");
    });
    return {{fmt::format(
        "It can be played. In {} campaigns by the computer, {} won {} and {} won {}, with {} drawn. They averaged "
        "{:.1f} battles and a score of {:.1f}, where a win needs {}.{}",
        balance.campaigns, theatre.name(campaign::invader), balance.wins.first, theatre.name(campaign::defender),
        balance.wins.second, balance.draws(), balance.mean(balance.battles), balance.mean(balance.score),
        theatre.rules.win,
        std::min(balance.wins.first, balance.wins.second) * 5 < balance.campaigns
            ? " That is one-sided: change the scores under House rules, End."
            : "")}};
}

}  // namespace

CampaignWindow::CampaignWindow(Host& host, Start start)
    : EditorShell(host.widget(), {"Campaign editor", "campaign", FileKind::theatre, "Campaign maps (*.toml)",
                                  "Start the campaign", "campaign.md"}),
      host_(host),
      start_(std::move(start)),
      draft_(campaign::read_theatre(campaign::shipped_campaign(), "Our campaign")),
      map_(new DrawingView("Campaign map", &Theme::ground, {4, 4, 4, 4}, this)) {
    add_tools();
    form()->setFixedWidth(qRound(330 * look().text_scale));
    auto* across = new QHBoxLayout;
    across->addLayout(map_panel(), 1);
    across->addWidget(form());
    auto* panels = new QVBoxLayout;
    panels->addLayout(across, 1);
    panels->addWidget(problems());
    assemble(draft_, panels, {1200, 820});
}

void CampaignWindow::load(const std::string& text, const std::filesystem::path& file) {
    const campaign::Theatre theatre = campaign::read_theatre(text, path_text(file));
    draft_.start_over(theatre);
    tell_encoding(this, theatre.book_note);
}

void CampaignWindow::refresh(News news) {
    map_->refresh();
    if (news == News::selected) return;
    const std::string text = file_text();
    faults_ = campaign::faults_in(text, "");
    ProblemList::Lines lines;
    // The lines of a file that the user never sees would mean nothing to him.
    for (std::string& fault : faults_) lines.push_back({fault.erase(0, fault.find(": ") + 2), true});
    if (!lines.empty()) return problems()->show_lines(std::move(lines));
    problems()->show_lines({{"It can be played. Playing some trial campaigns…"}},
                           [text](const std::atomic<bool>& stale) { return try_campaign(text, stale); });
}

void CampaignWindow::require_playable() {
    if (!faults_.empty()) throw InputError(faults_.front());
}

void CampaignWindow::use() {
    if (!save_for_play(host_)) return;
    start_(file_text());
    close();
}

}  // namespace adjutant::ui::editor
