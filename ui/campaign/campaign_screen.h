#pragma once

#include <QWidget>

#include "core/campaign/campaign.h"
#include "ui/campaign/situation.h"

class QMenu;
class QScrollArea;
class QStackedLayout;
class QTabBar;

namespace adjutant::ui {

class Column;
class DrawingView;
class Host;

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
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum Tab : std::uint8_t { map_tab, dispatches_tab, rosters_tab, battles_tab, charts_tab };
    /// Something that can be done now, by its key or by a click.
    struct Command {
        QKeyCombination key;
        QString caption;
        std::function<void()> run;
    };
    /// The one next question.
    struct Card {
        QString title;
        QString text;
        std::vector<Command> commands;
        std::vector<Command> lesser_commands;
    };

    Situation situation() const { return {campaign_.theatre(), view_}; }
    /// Runs something that may write to the campaign, and shows the outcome. Returns false if it failed.
    bool act(const std::function<void()>& work);
    void refresh();
    void turn_to(Viewer viewer);
    bool may_travel(int steps) const;
    void travel(int steps);
    void lay_out();
    void rescale();
    void make_menu();
    /// Returns whether it was saved.
    bool offer_save_as(bool go_on_there);
    Drawing ribbon(QSizeF room);
    Drawing page(QSizeF room);

    // In campaign_desk.cpp.
    static void add_commands(Column& column, const std::vector<Command>& commands, double gap);
    void fill_desk();
    Card card();
    Card waiting_card();
    std::vector<Command> view_commands();
    std::vector<Command> standing_commands();
    void announce(const QString& notice);

    // In campaign_orders.cpp.
    /// The side whose orders are being given.
    std::optional<Side> ordering() const;
    const campaign::ForceView* chosen() const;
    Pointing pointing();
    Card orders_card(Side side);
    void choose(campaign::ForceId force);
    void choose_next(int step);
    void order(campaign::March march);
    bool take_order_key(const QKeyEvent& event);
    bool take_square_key(QChar key);

    // In campaign_battles.cpp.
    /// The one that the desk asks about, while any is still to be settled.
    std::optional<campaign::MeetingId> meeting() const;
    void turn_to_meeting(campaign::MeetingId id);
    Card meeting_card(campaign::MeetingId id);
    Drawing battles_page(double width);
    /// Asks first, if undoing the last step would take back a battle that has been played in.
    bool may_take_back_battle();
    void edit_table(campaign::MeetingId id);
    void open_battle(campaign::MeetingId id);
    void close_battle();

    Host& host_;
    campaign::CampaignFiles& files_;
    campaign::Campaign campaign_;
    campaign::View view_;
    QString trouble_;
    QString notice_;
    bool unsaved_ = false;
    std::optional<campaign::ForceId> chosen_;
    std::optional<campaign::MeetingId> meeting_;
    std::optional<campaign::Square> cursor_;
    QString typed_;  ///< The start of a square's name.

    QStackedLayout* stack_;
    DrawingView* ribbon_;
    DrawingView* forces_;
    QTabBar* tabs_;
    DrawingView* page_;
    QScrollArea* desk_;
    Column* desk_body_;
    Column* desk_card_;
    QMenu* menu_;
    std::unique_ptr<Session> replay_;  ///< A copy of a settled battle, to look through.
    std::unique_ptr<QWidget> battle_;
};

}  // namespace adjutant::ui
