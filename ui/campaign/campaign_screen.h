#pragma once

#include <QWidget>

#include "core/campaign/desk/desk.h"
#include "core/view/battle_view.h"
#include "ui/campaign/situation_pages.h"

class QMenu;
class QStackedLayout;
class QTabBar;

namespace adjutant::ui {

class DeskPanel;
class DrawingView;
class Host;
class PhoneServer;

/// Umpires one campaign. It opens on what both sides may see, and returns there whenever a side seals its orders.
class CampaignScreen : public QWidget {
public:
    /// `host` and `files` must outlive it.
    CampaignScreen(Host& host, campaign::CampaignFiles& files, campaign::Campaign played);
    ~CampaignScreen() override;

    const campaign::Campaign& played() const { return campaign_; }
    /// Writes the campaign and its battles to a new file. With `go_on_there`, that is its file from now on.
    void save_as(const std::filesystem::path& file, bool go_on_there);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum Tab : std::uint8_t { map_tab, dispatches_tab, rosters_tab, battles_tab, charts_tab, log_tab };
    /// Something that the window does, and not the desk. Its key is Ctrl with `letter`.
    struct Chord {
        char letter = 0;
        std::string caption;
        std::function<void()> run;
    };

    const campaign::View& view() const { return desk_.view(); }
    Situation situation() const { return {campaign_.theatre(), view()}; }
    /// Runs something that may write to the campaign, and shows the outcome. Returns false if it failed.
    bool act(const std::function<void()>& work);
    void refresh();
    void announce(const QString& notice);
    void travel(int steps);
    void lay_out();
    void rescale();
    void make_menu();
    void open_phones();
    /// Returns whether another program had written to the campaign's file, which is now shown.
    bool follow_file();
    /// Returns whether it was saved.
    bool offer_save_as(bool go_on_there);
    Drawing ribbon(QSizeF room);
    Drawing page(QSizeF room);

    // In campaign_desk.cpp.
    void wire_desk();
    void fill_desk();
    std::vector<Chord> chords();
    /// Returns whether it took the key.
    bool offer_key(const QKeyEvent& event);
    Pointing pointing();
    void save_dispatch();
    void save_history();

    // In campaign_battles.cpp.
    Drawing battles_page(double width);
    /// Asks first, if undoing the last step would take back a battle that has been played in.
    bool may_take_back_battle();
    void type_result(campaign::MeetingId id);
    void edit_table(campaign::MeetingId id);
    void open_battle(campaign::MeetingId id);
    void close_battle();

    Host& host_;
    campaign::CampaignFiles& files_;
    campaign::Campaign campaign_;
    campaign::Desk desk_;
    BattleView liveries_;  ///< Only the sides' colours, for the desk's panel.
    QString trouble_;      ///< What went wrong outside the desk.
    bool unsaved_ = false;

    QStackedLayout* stack_;
    DrawingView* ribbon_;
    DrawingView* forces_;
    QTabBar* tabs_;
    DrawingView* page_;
    DeskPanel* panel_;
    QMenu* menu_;
    std::unique_ptr<Session> replay_;  ///< A copy of a settled battle, to look through.
    std::unique_ptr<QWidget> battle_;
    int battle_head_ = 0;  ///< Where the campaign stood when `battle_` was opened.
    std::unique_ptr<PhoneServer> phones_;
};

}  // namespace adjutant::ui
