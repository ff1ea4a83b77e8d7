#include <QSpinBox>
#include <QTimer>

#include "core/rules/catalogue.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/editor/house_rules_dialog.h"

namespace adjutant::ui::editor {
namespace {

using HouseRuleForm = Editor;

TEST_F(HouseRuleForm, AHouseRuleShowsItsOriginAndCanBeReset) {
    open_from_start_screen();
    click("House rules…");
    type("Search", "marker_penalty");
    EXPECT_EQ(the<QLabel>("Origin of morale.marker_penalty").text(), "Our ruling");
    type("morale.marker_penalty", "9");
    EXPECT_EQ(the<QLabel>("Origin of morale.marker_penalty").text(), "House rule\nOur ruling: 5");
    click("Reset morale.marker_penalty");
    EXPECT_EQ(the<QSpinBox>("morale.marker_penalty").value(), 5);
    type("morale.marker_penalty", "10");
    type("New type", "Old Guard");
    click("Add type");
    click("Use these rules");
    const std::vector<RuleSetting> expected{{"morale.marker_penalty", 10},
                                            {"types.old-guard.like", std::string("line")}};
    EXPECT_EQ(scenario().house_rules, expected);
}

TEST_F(HouseRuleForm, EveryValueOfEveryRuleSetHasAControl) {
    for (const std::string_view key : rule_set_keys()) {
        QDialog* dialog = open_house_rules(&window, std::string(key), {}, {});
        auto& sections = the<QListWidget>("Sections");
        QStringList names;
        for (int row = 0; row < sections.count(); ++row) {
            sections.setCurrentRow(row);
            for (const QWidget* control : dialog->findChildren<QWidget*>()) names << control->objectName();
        }
        const auto rules = make_rules(key);
        for (const Rule& rule : values_of(*rules).rules()) EXPECT_TRUE(names.contains(qs(rule.key))) << rule.key;
        delete dialog;
    }
}

TEST_F(HouseRuleForm, SavingOverAHandWrittenSetKeepsIt) {
    const std::string by_hand = "# Agreed in May\nrules = \"napoleonic\"\n[house_rules]\nmorale.marker_penalty = 9\n";
    write_bytes(folder / "club.toml", by_hand);
    open_house_rules(&window, "napoleonic", {}, {});
    answer_next_save(folder / "club.toml");
    click("Load a club's set…");
    // The file dialog asks whether to replace it.
    QTimer agree;
    QObject::connect(&agree, &QTimer::timeout, [] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
            box->button(QMessageBox::Yes)->click();
    });
    agree.start(10);
    answer_next_save(folder / "club.toml");
    click("Save this set…");
    EXPECT_EQ(bytes_of(folder / "club (replaced).toml"), by_hand);
    EXPECT_EQ(bytes_of(folder / "club.toml"), write_house_rules(read_house_rules(by_hand, "")));
}

}  // namespace
}  // namespace adjutant::ui::editor
