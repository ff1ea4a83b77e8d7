#pragma once

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

#include "core/scenario/scenario_file.h"
#include "core/text/saving.h"
#include "db/campaign_files.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/campaign/campaigns.h"
#include "ui/club/club.h"
#include "ui/editor/entry_points.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/look/text.h"
#include "ui/window/main_window.h"

namespace adjutant::ui::editor {

/// Drives the real controls of a main window and of whatever editor it has opened.
struct EditorDriver : testing::Test {
    EditorDriver() {
        qputenv("XDG_DATA_HOME", from_path(folder / "data").toUtf8());
        window.show();
    }

    Plugins plugins() {
        Plugins all{.entries = editor_entries()};
        plug_in_rule_books(all);
        plug_in_campaigns(all, campaigns);
        plug_in_club(all);
        return all;
    }
    static void settle() {
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// The newest that is showing.
    template <class Control>
    Control& the(const QString& name) const {
        QList<QWidget*> all = window.findChildren<QWidget*>(name);
        std::ranges::reverse(all);
        for (QWidget* widget : all) {
            if (auto* control = dynamic_cast<Control*>(widget); control != nullptr && control->isVisible())
                return *control;
        }
        throw std::logic_error("No control is showing as " + name.toStdString());
    }

    void click(const QString& name) const {
        QTest::mouseClick(&the<QAbstractButton>(name), Qt::LeftButton, {}, {8, 8});
        settle();
    }
    void from_menu(const QString& button, const QString& start) const {
        for (QAction* action : the<QPushButton>(button).menu()->actions()) {
            if (!action->text().startsWith(start)) continue;
            action->trigger();
            return settle();
        }
        FAIL() << start.toStdString();
    }
    void type(const QString& name, const QString& text) const {
        QTest::keySequence(&the<QWidget>(name), QKeySequence::SelectAll);
        QTest::keyClicks(&the<QWidget>(name), text);
        settle();
    }
    void choose(const QString& name, const QString& text) const {
        auto& box = the<QComboBox>(name);
        ASSERT_GE(box.findText(text), 0) << text.toStdString();
        box.setCurrentText(text);
        settle();
    }
    std::string first_problem() const { return the<QListWidget>("Problems").item(0)->text().toStdString(); }

    ScratchFolder folder;
    db::SqliteBattleFiles files;
    db::SqliteCampaignFiles campaigns;
    MainWindow window{files, plugins(), folder.path()};
};

/// The same, for the scenario editor.
struct Editor : EditorDriver {
    void open(const Scenario& scenario, const std::optional<std::filesystem::path>& file = {}) {
        auto* opened = new ScenarioWindow(window, scenario);
        if (file) {
            write_bytes(*file, write_scenario(scenario));
            opened->open(*file);
        }
        opened->show();
        settle();
    }
    void open_from_start_screen() {
        editor_entries().front().run(window);
        settle();
    }
    ScenarioWindow& editor() const { return the<ScenarioWindow>("Scenario editor"); }
    const Scenario& scenario() const { return editor().scenario(); }
    QWidget* tree() const { return the<QTreeWidget>("Outline").viewport(); }
    QPoint line(const QString& text) const {
        auto& outline = the<QTreeWidget>("Outline");
        QTreeWidgetItem* item = outline.findItems(text, Qt::MatchEndsWith | Qt::MatchRecursive).at(0);
        outline.scrollToItem(item);
        return outline.visualItemRect(item).center();
    }
    void select(const QString& text) const {
        QTest::mouseClick(tree(), Qt::LeftButton, {}, line(text));
        settle();
    }
};

}  // namespace adjutant::ui::editor
