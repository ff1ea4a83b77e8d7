#pragma once

#include <QPointer>
#include <QWidget>
#include <filesystem>
#include <memory>

#include "core/desk/desk.h"
#include "core/desk/guide.h"
#include "ui/desk/thinker.h"
#include "ui/look/drawing.h"
#include "ui/print/print_file.h"

class QMenu;
class QStackedWidget;
class QTabBar;

namespace adjutant::ui {

class DeskPanel;
class DrawingView;
class OfficerTab;
class PhoneServer;
class PlayersScreen;
class ReviewTab;
class Roster;
class SheetsView;
class TableTab;

/// Plays one battle: the ribbon, the order of battle, the tabs and the desk. It may be a window, or part of one.
class BattleScreen : public QWidget {
public:
    /// Both must outlive it. `files` is for saving a copy, and for saving elsewhere when the battle's own file fails.
    BattleScreen(Session& session, BattleFiles& files, QWidget* parent = nullptr);

    ~BattleScreen() override;

    /// After anything that may have changed the battle.
    std::function<void()> on_changed;
    /// The battle goes on in another file.
    std::function<void(const std::filesystem::path&)> on_moved;
    /// Set where the battle is kept in a larger file, to ask for a name and save that file. Returns whether it did.
    std::function<bool(bool go_on_there)> on_save_as;

    Desk& desk() { return desk_; }
    const BattleView& view() const { return view_; }
    /// The owner may add its own lines. One that destroys this screen must do so from the event loop.
    QMenu& menu() const { return *menu_; }

    /// Runs something that may write to the battle, and shows the outcome. Returns false if it failed.
    bool act(const std::function<void()>& work);

    /// Has a word of advice under each question, until the first bound is over.
    void start_guide();

    /// Asks who is playing, and returns at once.
    void ask_player_setup();

    /// Writes the battle to a new file. With `go_on_there`, that is its file from now on.
    /// Throws InputError if the file exists, and StorageError.
    void save_as(const std::filesystem::path& file, bool go_on_there);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum Tab : std::uint8_t { table_tab, sheets_tab, officers_tab, review_tab };
    enum class Span : std::uint8_t { phase, bound, battle };
    struct Trouble {
        QString text;
        bool of_file = false;
    };

    void lay_out();
    void wire();
    void rescale();
    void refresh();
    void refresh_tab();
    void follow_phones();
    /// Returns whether another program had written to the battle's file, which is now shown.
    bool follow_file();
    void open_tab(Tab tab);
    void pick(UnitNumber unit);
    void look_up(UnitNumber unit);
    void open_step(StepId step);
    /// Gives the open tab the keys that the desk has no use for. Returns whether it took this one.
    bool offer_key(const QKeyEvent& key);
    /// The keys of the window that are worth listing beside the desk's own.
    std::vector<KeyHint> window_keys() const;
    /// Back, Undo, Put right and The rule.
    std::vector<KeyHint> fixed_keys() const;
    void press(const std::string& keys);

    // In battle_strips.cpp.
    Drawing tools(QSizeF room);
    Drawing ribbon(QSizeF room);
    Drawing banner(double width);

    // In battle_menu.cpp.
    void make_menu();
    void make_view_menu(QMenu& menu);
    void list_sides(QMenu& menu);
    /// The computer plays for everyone until `span` is over, or it is stopped.
    void play_out(Span span);
    void open_menu();
    void open_print(Printout what);
    void edit_house_rules();
    void edit_book();
    void open_phones();
    void open_briefings();
    void open_read_back();
    void toggle_players_screen();
    void toggle_own_view();
    void show_other_side();
    /// Returns whether it was saved.
    bool offer_save_as(bool go_on_there);
    /// Closes the window when the laptop is turned to another viewer, as it may hold a secret.
    void keep_private(QWidget* window);

    Session& session_;
    BattleFiles& files_;
    Desk desk_;
    Thinker thinker_{session_, desk_};
    BattleView view_;
    Viewer viewer_ = Viewer::umpire();
    std::optional<Trouble> trouble_;
    QString notice_;
    double zoom_ = 0;

    DrawingView* ribbon_;
    DrawingView* banner_;
    DrawingView* score_;
    Roster* roster_;
    Roster* second_roster_;  ///< For the second side, on a screen that has room for one each.
    QTabBar* tabs_;
    DrawingView* tools_;
    QStackedWidget* pages_;
    DeskPanel* panel_;
    TableTab* table_;
    // Made when first opened, since most evenings never need their charts.
    SheetsView* sheets_ = nullptr;
    OfficerTab* officers_ = nullptr;
    ReviewTab* review_ = nullptr;
    std::optional<Guide> guide_;
    QMenu* menu_ = nullptr;
    QAction* tape_ = nullptr;
    std::unique_ptr<PhoneServer> phones_;
    QPointer<PlayersScreen> players_;
    std::vector<QPointer<QWidget>> private_windows_;
};

/// Adds the choices of theme, text size and measure.
void add_look_actions(QMenu& menu);

}  // namespace adjutant::ui
