#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>
#include <random>

#include "core/book/book_file.h"
#include "core/campaign/model/theatre.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/look/own_files.h"

namespace adjutant::ui::editor {
namespace {

using testing::HasSubstr;

struct EditorKind {
    const char* label;
    const char* entry;
    const char* name;
    const char* release_1_key;
    std::string (*text)();
};

void PrintTo(const EditorKind& kind, std::ostream* out) {
    *out << kind.label;
}

struct EveryEditor : EditorDriver, testing::WithParamInterface<EditorKind> {
    EditorShell& shell() const { return the<EditorShell>(GetParam().name); }
    void open_file(const std::string& bytes) {
        write_bytes(file, bytes);
        click(GetParam().entry);
        shell().open(file);
        settle();
    }
    void crash_and_come_back() const {
        delete &shell();
        click(GetParam().entry);
    }
    std::string title() const { return the<QLineEdit>("Title").text().toStdString(); }
    std::string status() const { return the<QLabel>("Status").text().toStdString(); }
    static QDir drafts() {
        return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts"};
    }

    const std::filesystem::path file = folder / "ours.toml";
    const std::filesystem::path kept = folder / "ours (replaced).toml";
    const std::string by_hand = "# Agreed in May\n" + GetParam().text();
};

TEST_P(EveryEditor, AHandWrittenFileIsKeptOnceAndItsOwnWritingNever) {
    open_file(by_hand);
    type("Title", "A");
    click("Save");
    EXPECT_EQ(bytes_of(kept), by_hand);
    EXPECT_THAT(status(), HasSubstr("kept as ours (replaced).toml"));
    EXPECT_THAT(own_files(folder.path()), testing::Not(testing::Contains(kept)));
    type("Title", "B");
    click("Save");
    shell().open(file);
    settle();
    type("Title", "C");
    click("Save");
    EXPECT_EQ(status(), "Saved as ours.toml");
    EXPECT_THAT(bytes_of(file), HasSubstr("title = \"C\""));
    EXPECT_FALSE(exists(folder / "ours (replaced 2).toml"));
}

TEST_P(EveryEditor, AFileThatChangedOnDiskIsAskedAboutAndKeptEvenAfterACrash) {
    open_file(by_hand);
    click("Save");
    remove(kept);
    type("Title", "A");
    const std::string theirs = bytes_of(file) + "# from the other laptop\n";
    write_bytes(file, theirs);
    answer_next_box(QMessageBox::Cancel);
    click("Save");
    EXPECT_EQ(bytes_of(file), theirs);
    EXPECT_EQ(status(), "Not saved yet");
    crash_and_come_back();
    answer_next_box(QMessageBox::Yes);
    click("Save");
    EXPECT_EQ(bytes_of(kept), theirs);
    EXPECT_THAT(bytes_of(file), HasSubstr("title = \"A\""));
}

TEST_P(EveryEditor, UndoAndRedoOutliveACrash) {
    open_file(by_hand);
    const std::string original = title();
    for (const char* next : {"Aa", "Ab", "Ac"}) {
        type("Title", next);
        click("Undo");
        click("Redo");
    }
    click("Undo");
    crash_and_come_back();
    crash_and_come_back();
    EXPECT_EQ(status(), "Recovered your unsaved work");
    EXPECT_EQ(title(), "Ab");
    click("Redo");
    EXPECT_EQ(title(), "Ac");
    for (const std::string& before : {std::string("Ab"), std::string("Aa"), original}) {
        click("Undo");
        EXPECT_EQ(title(), before);
    }
    EXPECT_FALSE(the<QPushButton>("Undo").isEnabled());
    EXPECT_EQ(status(), "Saved as ours.toml");
    EXPECT_TRUE(drafts().isEmpty());
}

TEST_P(EveryEditor, WhatRelease1LeftUnsavedIsOffered) {
    const QString text =
        qs(GetParam().text()).replace(QRegularExpression("(^|\n)title = .*"), "\\1title = \"Left behind\"");
    if (const char* key = GetParam().release_1_key) {
        QSettings().setValue(key, text);
    } else {
        drafts().mkpath(".");
        write_bytes(to_path(drafts().filePath("0123.toml")),
                    "# " + QUrl::toPercentEncoding(from_path(file), "/").toStdString() + '\n' + text.toStdString());
    }
    write_bytes(file, by_hand);
    click(GetParam().entry);
    EXPECT_EQ(title(), "Left behind");
    crash_and_come_back();
    EXPECT_EQ(title(), "Left behind");
    if (GetParam().release_1_key != nullptr) answer_next_save(folder / "new.toml");
    click("Save");
    EXPECT_THAT(status(),
                HasSubstr(GetParam().release_1_key != nullptr ? "Saved as new.toml" : "kept as ours (replaced)"));
    crash_and_come_back();
    EXPECT_NE(title(), "Left behind");
}

INSTANTIATE_TEST_SUITE_P(
    Editors, EveryEditor,
    testing::Values(EditorKind{"Scenario", "Scenario editor", "Scenario editor", nullptr,
                               [] { return load_scenario("crumpton").text; }},
                    EditorKind{"Book", "Write a rule book", "Rule book", "unsaved_rule_book",
                               [] { return book::load_book_text(book::built_in_books().front()); }},
                    EditorKind{"Campaign", "Your own campaign", "Campaign editor", "unsaved_campaign",
                               [] { return std::string(campaign::shipped_campaign()); }}),
    testing::PrintToStringParamName());

using Recovery = Editor;

TEST_F(Recovery, ADamagedFileIsLeftWhereItIsAndNeverTakenUp) {
    open_from_start_screen();
    type("Title", "A");
    delete &editor();
    const std::filesystem::path left = to_path(EveryEditor::drafts().entryInfoList(QDir::Files).at(0).filePath());
    const std::string whole = bytes_of(left);
    const auto versions_recovered = [] {
        std::size_t count = 0;
        RecoveryFile("scenario").recover([&](const RecoveryFile::Work& work) { count = work.texts.size(); });
        return count;
    };
    EXPECT_EQ(versions_recovered(), 2U);
    std::mt19937 random(1);
    for (int trial = 0; trial < 40; ++trial) {
        std::string damaged = whole;
        const std::size_t at = random() % whole.size();
        trial % 2 == 0 ? damaged.resize(at) : void(++damaged[at]);
        write_bytes(left, damaged);
        EXPECT_EQ(versions_recovered(), 0U) << trial;
        EXPECT_EQ(bytes_of(left), damaged);
    }
}

}  // namespace
}  // namespace adjutant::ui::editor
