#include <QLineEdit>
#include <QSpinBox>

#include "tests/ui/editor/editor_driver.h"
#include "ui/editor/campaign/campaign_window.h"

namespace adjutant::ui::editor {
namespace {

using testing::HasSubstr;

struct CampaignEditor : EditorDriver {
    CampaignEditor() { push("Your own campaign"); }

    CampaignWindow& editor() const { return part_of<CampaignWindow>(window, "Campaign editor"); }
    void push(const QString& name) const {
        part_of<QAbstractButton>(window, name).click();
        settle();
    }
    void push(std::initializer_list<const char*> names) const {
        for (const char* name : names) push(name);
    }
};

TEST_F(CampaignEditor, AMapIsDrawnForNapoleonicArmiesAndPlayed) {
    from_menu("New", "Empty map");
    from_menu("Armies", "Napoleonic");
    push({"River", "A4", "E4", "Road", "C1", "C5", "E7", "Woods", "A2", "B2", "A2", "Town", "E7"});
    QTest::keyClicks(&part_of<QLineEdit>(editor(), "Town's name"), "\b\b\b\b\b\b\bUpton");
    push({"Depot", "E7", "Erase", "E7", "Undo", "Select"});
    push({editor().theatre().armies.sides.first.divisions.front().name.c_str(), "B4"});
    EXPECT_EQ(first_problem(), "B4 is in a river, with no road. Choose another square for the force there.");
    push({editor().theatre().armies.sides.first.divisions.front().name.c_str(), "C4"});
    EXPECT_THAT(first_problem(), HasSubstr("It can be played"));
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
    from_menu("New", "Empty map");
    push("Start the campaign");
    EXPECT_EQ(read_text(folder / "ours.toml").text, campaign::shipped_campaign());
}

TEST_F(CampaignEditor, UnsavedWorkOutlivesACrashEvenWithAFaultInIt) {
    part_of<QSpinBox>(editor(), "Width").setValue(20);
    type("Title", " ");
    push({"Town", "T1", "Woods", "T2"});
    const std::string fault = first_problem();
    EXPECT_THAT(fault, testing::Not(HasSubstr("can be played")));
    const std::string unsaved = write_theatre(editor().theatre());
    delete &editor();
    push("Your own campaign");
    EXPECT_EQ(editor().theatre().country.width, 20);
    EXPECT_EQ(write_theatre(editor().theatre()), unsaved);
    EXPECT_EQ(first_problem(), fault);
}

}  // namespace
}  // namespace adjutant::ui::editor
