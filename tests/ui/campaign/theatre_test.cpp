#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QSpinBox>

#include "core/text/saving.h"
#include "core/text/text_file.h"
#include "db/campaign_files.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/campaign/campaigns.h"
#include "ui/campaign/theatre_window.h"
#include "ui/look/text.h"
#include "ui/window/main_window.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

struct CampaignEditor : testing::Test {
    CampaignEditor() {
        qputenv("XDG_DATA_HOME", from_path(folder / "data").toUtf8());
        QSettings().remove("unsaved_campaign");
        window.show();
        push("Your own campaign");
    }

    Plugins plugins() {
        Plugins all;
        plug_in_campaigns(all, campaigns);
        return all;
    }
    TheatreWindow& editor() const { return part_of<TheatreWindow>(window, "Campaign editor"); }
    void push(const QString& name) const {
        part_of<QAbstractButton>(window, name).click();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    void push(std::initializer_list<const char*> names) const {
        for (const char* name : names) push(name);
    }
    void pick(const QString& words) const {
        for (QAction* action : editor().findChildren<QAction*>()) {
            if (action->text().startsWith(words)) return action->trigger();
        }
        FAIL() << words.toStdString();
    }
    std::string problem() const { return part_of<QListWidget>(editor(), "Problems").item(0)->text().toStdString(); }

    ScratchFolder folder;
    db::SqliteBattleFiles battles;
    db::SqliteCampaignFiles campaigns;
    MainWindow window{battles, plugins(), folder.path()};
};

TEST_F(CampaignEditor, AMapIsDrawnForNapoleonicArmiesAndPlayed) {
    pick("Empty map");
    pick("Napoleonic");
    push({"River", "A4", "E4", "Road", "C1", "C5", "E7", "Woods", "A2", "B2", "A2", "Town", "E7"});
    QTest::keyClicks(&part_of<QLineEdit>(editor(), "Town's name"), "\b\b\b\b\b\b\bUpton");
    push({"Depot", "E7", "Erase", "E7", "Undo", "Select"});
    push({editor().theatre().armies.sides.first.divisions.front().name.c_str(), "B4"});
    EXPECT_EQ(problem(), "B4 is in a river, with no road. Choose another square for the force there.");
    push({editor().theatre().armies.sides.first.divisions.front().name.c_str(), "C4"});
    EXPECT_THAT(problem(), HasSubstr("It can be played"));
    push("Start the campaign");

    std::map<std::string, std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        files[entry.path().extension().string()] = entry.path();
    const campaign::Theatre theatre = campaign::read_theatre(read_text(files.at(".toml")).text, "saved");
    EXPECT_EQ(theatre.armies.rules, "napoleonic");
    EXPECT_EQ(theatre.country.towns.at(0).name, "Upton");
    EXPECT_EQ(theatre.country.depots.size(), 1U);
    EXPECT_EQ(theatre.country.woods, campaign::Path{*campaign::square_named("B2")});
    EXPECT_EQ(theatre.country.roads.at(0).size(), 7U);
    EXPECT_EQ(name_of(theatre.starts.first.front()), "C4");
    EXPECT_TRUE(files.contains(".campaign"));
    window.open(files.at(".toml"));
    EXPECT_EQ(write_theatre(editor().theatre()), write_theatre(theatre));
}

TEST_F(CampaignEditor, ANewMapLeavesTheOpenFileAlone) {
    delete &editor();
    write_bytes(folder / "ours.toml", campaign::shipped_campaign());
    window.open(folder / "ours.toml");
    pick("Empty map");
    push("Start the campaign");
    EXPECT_EQ(read_text(folder / "ours.toml").text, campaign::shipped_campaign());
}

TEST_F(CampaignEditor, UnsavedWorkOutlivesACrash) {
    part_of<QSpinBox>(editor(), "Width").setValue(20);
    delete &editor();
    push("Your own campaign");
    EXPECT_EQ(editor().theatre().country.width, 20);
}

}  // namespace
}  // namespace adjutant::ui
