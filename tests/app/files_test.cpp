#include "tests/app/program.h"

namespace adjutant {
namespace {

using testing::HasSubstr;

struct Files : Program {
    Files() { write_bytes(folder / "list.csv", "Side,Brigade,Name,Type\nBlue,A,Zouaves,line\nRed,C,Guard,line\n"); }

    static Words import_to(const std::string& file) {
        return {"import", "list.csv", "--rules", "napoleonic", "-o", file};
    }
    static Words export_to(const std::string& file) { return {"export", "crumpton", "-o", file}; }
    static Words print_to(const std::string& file) { return {"print", "crumpton", "rules", "-o", file}; }

    void expect_refused(const Words& words, const std::string& cause) const {
        const Finished outcome = run(words);
        EXPECT_EQ(outcome.status, 2) << words.back();
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
};

TEST_F(Files, ImportAndExportKeepWhatTheyReplaceAndSaySo) {
    for (const auto& [words, kept] :
         {std::pair{import_to("ford.toml"), "ford (replaced).toml"},
          {import_to("ford.toml"), "ford (replaced 2).toml"},
          {export_to("club.csv"), "club (replaced).csv"},
          {export_to("club"), "club (replaced)"},
          {Words{"print", "crumpton", "report", "-o", "notes.md"}, "notes (replaced).md"}}) {
        say(words);
        const std::string fresh = bytes_of(folder / words.back());
        EXPECT_THAT(say(words), testing::Not(HasSubstr("kept")));
        write_bytes(folder / words.back(), fresh + "# by hand\n");
        EXPECT_THAT(say(words), HasSubstr(kept));
        EXPECT_EQ(bytes_of(folder / kept), fresh + "# by hand\n");
        EXPECT_EQ(bytes_of(folder / words.back()), fresh);
    }
}

TEST_F(Files, PrintReplacesItsOwnPdfAndKeepsAnyOther) {
    say({"print", "crumpton", "labels", "-o", "rules.pdf"});
    EXPECT_THAT(say(print_to("rules.pdf")), testing::Not(HasSubstr("kept")));
    EXPECT_EQ(folder.file_count(), 2);
    const std::string annotated = bytes_of(folder / "rules.pdf") + "9 0 obj (A note) endobj\nstartxref\n9\n%%EOF\n";
    for (const std::string& theirs : {std::string("%PDF-1.4\n/Title (Adjutant)\nstartxref\n"), annotated}) {
        write_bytes(folder / "rules.pdf", theirs);
        EXPECT_THAT(say(print_to("rules.pdf")), HasSubstr("kept as rules (replaced).pdf"));
        EXPECT_EQ(bytes_of(folder / "rules (replaced).pdf"), theirs);
        EXPECT_NE(bytes_of(folder / "rules.pdf"), theirs);
        remove(folder / "rules (replaced).pdf");
    }
}

TEST_F(Files, ANameOverTheLimitIsRefusedAndOneAtItIsKeptWhole) {
    say({"new", "crumpton", "-o", "a.battle"});
    const std::string number = json({"show", "a.battle"})["sides"][0]["brigades"][0]["units"][0]["number"].dump();
    const auto rename_as = [&](const std::string& name) {
        return Words{"enter", "a.battle", number + " correct name \"" + name + '"'};
    };
    const std::string longest = std::string(998, 'x') + "é";
    say(rename_as(longest));
    expect_refused(rename_as('y' + longest), "1,000 bytes at most, and that one is 1,001");
    EXPECT_EQ(json({"show", "a.battle"})["sides"][0]["brigades"][0]["units"][0]["name"], longest);
}

TEST_F(Files, AReadOnlyFileIsRefused) {
    for (const Words& words : {import_to("ford.toml"), export_to("club.csv"), print_to("rules.pdf")}) {
        say(words);
        std::filesystem::permissions(folder / words.back(), std::filesystem::perms::owner_read);
        expect_refused(words, "read-only");
    }
    EXPECT_EQ(folder.file_count(), 4);
}

TEST_F(Files, ANameOfAnotherKindIsRefused) {
    expect_refused(export_to("club.XLSX"), "End it in .csv");
    expect_refused(import_to("ford.csv"), "End it in .toml");
    expect_refused(print_to("ford.toml"), "End it in .pdf");
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(Files, AFileOfAnotherKindIsRefusedWhateverItIsCalled) {
    say(import_to("ford"));
    write_bytes(folder / "book.csv", "PK\x03\x04 a workbook");
    write_bytes(folder / "house.toml", "rules = \"ww2\"\n[settings]\n");
    write_bytes(folder / "notes.txt", "Bring dice, and a ruler.\n");
    for (const Words& words : {print_to("ford"), export_to("ford"), export_to("book.csv"), import_to("house.toml"),
                               export_to("notes.txt")}) {
        const std::string before = bytes_of(folder / words.back());
        expect_refused(words, "would destroy it");
        EXPECT_EQ(bytes_of(folder / words.back()), before);
    }
}

TEST_F(Files, ABattleOpensByWhatItHolds) {
    say({"new", "crumpton", "-o", "Mont St. Jean"});
    std::filesystem::copy_file(folder / "Mont St. Jean", folder / "copy.toml");
    for (const std::string name : {"Mont St. Jean", "copy.toml"}) {
        say({"play", name, "--steps", "2"});
        EXPECT_EQ(json({"show", name})["steps"], 2);
    }
}

TEST_F(Files, WhatAKillLeftIsClearedAwayButNotWhatAnotherWriterIsMaking) {
    const std::filesystem::path left = folder / ".adjutant-0123456789abcdef.part";
    write_bytes(folder / "film.part", "the user's own");
    {
        const ScratchFile draft(folder / "a.battle");
        std::filesystem::copy_file(folder / "list.csv", draft.path());
        say(export_to("club.csv"));
        EXPECT_TRUE(exists(draft.path()));
    }
    std::filesystem::copy_file(folder / "list.csv", left);
    if (on_windows) last_write_time(left, last_write_time(left) - std::chrono::hours(25));
    say({"new", "crumpton", "-o", "a.battle"});
    EXPECT_FALSE(exists(left));
    EXPECT_EQ(folder.file_count(), 4);
}

TEST_F(Files, OnAFullDiskPrintSaysSoAndKeepsTheOldPages) {
    if (!can_fill_the_disk) GTEST_SKIP();
    write_bytes(folder / "rules.pdf", "%PDF old");
    const Finished outcome = Process(folder, print_to("rules.pdf"), 2'000).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the disk is full"));
    EXPECT_EQ(bytes_of(folder / "rules.pdf"), "%PDF old");
    EXPECT_EQ(folder.file_count(), 2);
}

}  // namespace
}  // namespace adjutant
