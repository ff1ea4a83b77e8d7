#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "core/army/vocabulary.h"
#include "core/text/text_file.h"
#include "tests/core/army/reading.h"

namespace adjutant::army {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

ImportedList sample(const char* name) {
    return imported(read_bytes(path_from(ADJUTANT_SOURCE_DIR) / "tests/core/army/lists" / name, limits::text_bytes));
}

/// "1 heading, 1 unit, 2 left out".
std::string account_of(const ImportedList& list) {
    std::vector<std::string> rows;
    rows.reserve(list.rows.size());
    for (const RowReading& row : list.rows) rows.push_back(fmt::format("{} {}", row.row, row.as()));
    return joined(rows, ", ");
}

std::set<std::size_t> rows_not_accounted_for(const std::string& text, const ImportedList& list) {
    std::set<std::size_t> rows;
    std::istringstream lines(text);
    std::string line;
    for (std::size_t row = 1; std::getline(lines, line); ++row) {
        if (!words_of(line).empty()) rows.insert(row);
    }
    for (const RowReading& row : list.rows) rows.erase(row.row);
    return rows;
}

std::string grades_of(const ImportedList& list) {
    std::vector<std::string> grades;
    for (const Unit& unit : muster(list.scenario).battle.units) grades.emplace_back(key_of(grade_keys, unit.grade));
    return joined(grades, " ");
}

/// Of a list with one brigade.
std::string units_of(const std::string& lines) {
    const std::string reading = reading_of(imported("Hale's Brigade\n" + lines));
    return reading.substr(reading.find(": ") + 2);
}

TEST(TextList, AFormationMayShareALineWithItsFirstUnit) {
    const ImportedList list = sample("two-columns.txt");
    EXPECT_EQ(reading_of(list),
              "First side/1st Division: Alder Foot line 2, Birch Foot line 2, Cedar Foot line 2\n"
              "First side/2nd Division: Damson Foot line 2, Elder Foot line 2\n");
    EXPECT_EQ(account_of(list), "1 heading, 1 unit, 2 unit, 3 unit, 4 heading, 4 unit, 5 unit");
    EXPECT_EQ(list.scenario.sides.first.brigades.at(1).commander, "Vane");
    EXPECT_EQ(
        reading_of(imported("Hale's Brigade: 1st Foot, 2nd Battalion, 9th Foot, Royals\nLeft wing: Greys (900)\n")),
        "First side/Hale's Brigade: 1st Foot line 2, 2nd Battalion, 9th Foot line 2, Royals line 2\n"
        "First side/Left wing: Greys line 3\n");
    EXPECT_EQ(account_of(imported("1st Division - Hale (900 men)\nRoyals (600)\nGreys (300)\n")),
              "1 heading, 2 unit, 3 unit");
    EXPECT_EQ(account_of(imported("1st Brigade: Brig. Gen. Archer\n1st Foot\nTotal 90 points\n")),
              "1 heading, 2 unit, 3 left out");
}

TEST(TextList, AUnitAsStrongAsTheRestIsStillAUnit) {
    EXPECT_EQ(account_of(imported("Hale's Brigade: Royals (900)\nBuffs (600)\nGreys (300)\n")),
              "1 heading, 1 unit, 2 unit, 3 unit");
}

TEST(TextList, IndentationIsOnlyAHint) {
    EXPECT_EQ(account_of(imported(" Hale's Brigade\n1st Foot (600)\n")), "1 heading, 2 unit");
    EXPECT_EQ(reading_of(sample("flat-text.txt")),
              "First side/Orrin's Brigade: 1st Alder Foot line 2, 2nd Alder Foot line 2\n"
              "First side/Vane's Brigade: Alder Hussars cavalry 1, Alder Battery artillery 2\n");
    EXPECT_EQ(reading_of(sample("stray-space.txt")),
              "First side/Orrin's Brigade: 1st Alder Foot line 2, 2nd Alder Foot line 2\n"
              "First side/Vane's Brigade: 3rd Alder Foot line 2, 4th Alder Foot line 2\n");
    EXPECT_EQ(account_of(sample("unit-as-comment.txt")), "1 heading, 2 unit, 3 unit, 4 unit, 5 unit");
    EXPECT_EQ(units_of("Royals\n Greys\nBlues\n"), "Royals line 2, Greys line 2, Blues line 2\n");
    EXPECT_EQ(units_of("  1st Foot\n  Rifle Brigade\n  Garde du Corps\n"),
              "1st Foot line 2, Rifle Brigade light 2, Garde du Corps cavalry 2\n");
}

TEST(TextList, ASizeInWordsLeavesTheName) {
    const ImportedList list = sample("size-in-words.txt");
    EXPECT_EQ(reading_of(list), "First side/Orrin's Brigade: Alder Grenadiers line 6, Alder Militia line 3\n");
    EXPECT_EQ(grades_of(list), "elite raw");
    EXPECT_EQ(units_of("1st Foot, stands: 4\n5 bases of Militia\n"), "1st Foot line 4, Militia line 5\n");
    const std::string figures = "Hale's Brigade\n1st Foot, 24 figures\n2nd Foot 48figs\n3rd Foot (24 figures)\n";
    EXPECT_EQ(imported(figures).rows.at(2).made, "2nd Foot: line, 2 stands, 48 figures, in Hale's Brigade");
    // Where the rules count no figures, they give the stands.
    const auto stands = [&](std::size_t unit) {
        return muster(imported(figures, {}, {.rules = "civil-war"}).scenario)
            .battle.units.begin()[static_cast<int>(unit)]
            .stands.total();
    };
    EXPECT_EQ(stands(1), 2 * stands(0));
    EXPECT_EQ(
        units_of("Green Howards\nHussars Nr. 207\n6 Gun Battery\nArtillery (6 pdr)\nRoss's Troop (6 guns)\n"),
        "Green Howards line 2, Hussars Nr. 207 cavalry 2, 6 Gun Battery artillery 2, Artillery (6 pdr) artillery 2, "
        "Ross's Troop artillery 2\n");
    EXPECT_THAT(imported("2 x Militia (3 stands)\n").rows.at(0).why, HasSubstr("Read as one unit"));
}

TEST(TextList, MarksAreNoPartOfAName) {
    EXPECT_EQ(reading_of(sample("markup.md")),
              "Birch Army/Quill's Brigade: 1st Birch Foot line 2, 2nd Birch Foot line 2\n"
              "Birch Army/Sorrel's Brigade: Birch Lancers cavalry 1\n");
    EXPECT_EQ(units_of("* [[Royal Scots|1st Foot]]\n* [2nd Foot](https://example.org/2)\n* _3rd Foot_\n*4th Foot\n"),
              "1st Foot line 2, 2nd Foot line 2, 3rd Foot line 2, 4th Foot line 2\n");
    EXPECT_EQ(units_of("1. Alder Foot\n2. Birch Foot\n"), "Alder Foot line 2, Birch Foot line 2\n");
    EXPECT_EQ(units_of("1. Husaren\n2. Husaren\n"), "1. Husaren cavalry 2, 2. Husaren cavalry 2\n");
    EXPECT_EQ(reading_of(imported("| Brigade | Name |\n|---|---|\n| **Hale** | *Royals* |\n")),
              "First side/Hale: Royals line 2\n");
}

TEST(TextList, WhatIsLeftOutHasItsReason) {
    const ImportedList list = imported(
        "Battle of Alder, 1809\n\nHale's Brigade\n-----\nCommander: Lord Avon\nInfantry:\n1st Foot (600)\nRoyals "
        "(300)\n"
        "Total: 900 men\nThe cavalry come on in the third bound.\n");
    EXPECT_EQ(account_of(list),
              "1 left out, 3 heading, 4 left out, 5 commander, 6 left out, 7 unit, 8 unit, 9 left out, 10 left out");
    EXPECT_EQ(list.rows.at(0).why, "Left out as a title.");
    EXPECT_EQ(list.rows.at(5).made, "1st Foot: line, 2 stands, in Hale's Brigade");
    EXPECT_EQ(list.scenario.sides.first.brigades.at(0).commander, "Lord Avon");
    const ImportedList table = imported("Alder\nBrigade,Name\nA,Gen. One\nA,Gen. Two\nA,1st\nBrigade,Name\nB\nC,2nd\n",
                                        {}, {.rules = "napoleonic", .left_out = {1}});
    EXPECT_EQ(account_of(table),
              "1 left out, 2 header, 3 commander, 4 left out, 5 unit, 6 header, 7 left out, 8 left out");
    EXPECT_THAT(table.rows.at(3).why, HasSubstr("already has a commander"));
    EXPECT_THAT(table.rows.at(7).why, HasSubstr("not chosen"));
}

TEST(TextList, TheUserSaysWhatAnyLineIs) {
    const RowKinds said{
        {1, RowKind::side}, {2, RowKind::brigade}, {3, RowKind::commander}, {4, RowKind::unit}, {5, RowKind::none}};
    const ImportedList list =
        imported("Red\nThe Van\nHale\nVane's Brigade\n1st Foot\n", {}, {.rules = "napoleonic", .rows = said});
    EXPECT_EQ(reading_of(list), "Red/The Van: Vane's Brigade line 2\n");
    EXPECT_EQ(account_of(list), "1 heading, 2 heading, 3 commander, 4 unit, 5 left out");
    EXPECT_EQ(
        reading_of(imported("Royals, 900\nGreys, 300\n", {.columns = {{Role::name, "A"}, {Role::strength, "B"}}})),
        "First side/1st Brigade: Royals line 3, Greys line 1\n");
}

TEST(TextList, WhatMakesNoSenseAsTroopsIsRefusedWithNoAdvice) {
    for (const auto& [header, line] :
         {std::pair{"", "It was late in the evening when the line of carts reached the town."},
          {"", "def f():\n    total = total + 1"},
          {"", "2024-03-01 12:00:01 started worker 300"},
          {"", "milk"},
          {"Name,Email,Phone\n", "Avon,avon@example.org,555"},
          {"date,amount\n", "2024-03-01,17"}}) {
        std::string text = header;
        for (int copy = 0; copy < 30; ++copy) text += line + std::string("\n");
        EXPECT_THAT(imported(text).unclear, AllOf(HasSubstr("makes no sense as troops"), Not(HasSubstr("--")))) << line;
    }
}

TEST(TextList, EveryLineOfAnyJumbleIsAccountedFor) {
    const std::array pieces{"\n",    "\n",      "\n",   "\n  ", " ",       "\t",    ": ",   ", ",  " - ", "(",
                            ")",     "**",      "#",    "== ",  "[[",      "]]",    "](",   "1. ", "600", "6 bases",
                            "elite", "Brigade", "Army", "Foot", "General", "Total", "Hale", "é"};
    for (unsigned seed = 1; seed <= 300; ++seed) {
        std::mt19937 random(seed);
        std::string text = "1st Foot (600)\n";
        for (int count = 0; count < 30; ++count)
            text += pieces.at(random() % pieces.size()) + std::string(random() % 2, ' ');
        const Workbook book = read_workbook(text, "list");
        const RowKinds said{{1 + random() % 8, static_cast<RowKind>(random() % row_kind_keys.size())}};
        const ImportedList list = import_list(book, find_layout(book), {.rules = "napoleonic", .rows = said});
        EXPECT_THAT(rows_not_accounted_for(text, list), testing::IsEmpty()) << text;
        for (const RowReading& row : list.rows)
            EXPECT_TRUE(said.contains(row.row) || row.why != "Left out, as you said.") << text;
    }
}

TEST(Tables, AreReadAsTheyAreMeant) {
    EXPECT_EQ(account_of(sample("generals-fight.csv")), "1 header, 2 unit, 3 commander, 4 unit, 5 commander");
    EXPECT_EQ(account_of(imported("Name,Type\nHale,Generals\nVane,commanders\n1st,Lines\n")),
              "1 header, 2 commander, 3 left out, 4 unit");
    EXPECT_EQ(reading_of(sample("no-name-column.csv")),
              "First side/Orrin's Column: Orrin's Column Infantry line 7, Orrin's Column Cavalry cavalry 2\n"
              "First side/Vane's Column: Vane's Column Infantry line 5\n");
    EXPECT_EQ(reading_of(imported("Brigade,Type,Notes\nHale,Line,new\n,Line,old\n")),
              "First side/Hale: Hale Line line 2, Hale Line 2 line 2\n");
    EXPECT_EQ(account_of(sample("named-total.csv")), "1 header, 2 unit, 3 unit, 4 unit, 5 unit");
    EXPECT_EQ(account_of(imported("Name,Men\n1st Foot,600\n\nAlder Hussars\n")), "1 header, 2 unit, 4 unit");
    EXPECT_EQ(reading_of(imported("Brigade   Name        Men\nHale      42nd Foot   600\n          Royals      300\n")),
              "First side/Hale: 42nd Foot line 2, Royals line 1\n");
    const ImportedList merged = sample("merged-cells.xlsx");
    EXPECT_EQ(reading_of(merged),
              "First side/Heavy: Royals cavalry 1, Scots Greys cavalry 1, Inniskillings cavalry 1\n"
              "First side/Foot: 42nd line 2, 92nd line 2\n");
    EXPECT_EQ(grades_of(merged), "elite elite elite regular regular");
}

/// Makes up an army, and writes it out in a layout of its own choosing.
class Poster {
public:
    explicit Poster(unsigned seed) : random_(seed) {}

    std::string text;
    std::string reading;  ///< As reading_of() should give it.
    std::vector<std::string> grades;

    void post() {
        const Style layout = pick(layouts);
        const std::string size = pick(sizes);
        const std::string led = pick(leaders);
        const bool has_sides = chance(2);
        const bool has_gaps = chance(2);
        if (chance(3)) text += pick(std::array{"Battle of Alder\n\n", "Order of battle, 1809\n\n"});
        for (int side = 0, brigade = 0; side < (has_sides ? 2 : 1); ++side) {
            const std::string army = !has_sides ? "First side" : side == 0 ? "Red Army" : "Armée du Nord";
            if (has_sides) text += filled(layout.side, army) + '\n';
            for (unsigned left = 1 + roll(3); left > 0; --left) {
                const std::string general = generals.at(static_cast<std::size_t>(brigade++));
                const std::string name = filled(pick(std::array{"{}'s Brigade", "Brigade {}", "{} Bde"}), general);
                text += stray() + filled(layout.brigade, name + filled(led, general));
                reading += fmt::format("{}/{}: ", army, name);
                post_units(layout, size);
                text += has_gaps ? "\n\n" : "\n";
            }
        }
        if (chance(4)) text += "All of these are painted by the club.\n";
        if (chance(3)) text = everywhere(text, "\n", " \r\n");
    }

private:
    struct Style {
        const char* side;
        const char* brigade;  ///< With what comes before its first unit.
        const char* between;
    };
    static constexpr auto layouts = std::to_array<Style>({
        {"{}", "{}\n", "\n"},
        {"{}", "{}\n  ", "\n  "},
        {"{}", "  {}\n    ", "\n    "},
        {"{}", "\t{}\n\t\t", "\n\t\t"},
        {"{}:", "{}:\n- ", "\n- "},
        {"# {}", "## {}\n\n* ", "\n* "},
        {"== {} ==", "=== {} ===\n* ", "\n* "},
        {"* {}", "** {}\n*** ", "\n*** "},
        {"**{}**", "**{}**\n• ", "\n• "},
        {"[b]{}[/b]", "[b]{}[/b]\n[*]", "\n[*]"},
        {"{}\n======", "{}\n------\n", "\n"},
        {"{}", "{}\t", "\n\t"},
        {"{}", "{}      ", "\n                    "},
        {"{}", "{}: ", "\n"},
        {"{}", "{}: ", ", "},
        {"{}", "{}: ", "; "},
    });
    // The name, the stands, the men and the grade.
    static constexpr std::array sizes{"{0} ({2}){3}",       "{0} ({2} men{3})",    "{0}, {2} men{3}",
                                      "{0} - {1} bases{3}", "{0} ({1} stands){3}", "{0}: {1} bases{3}",
                                      "{0} {1} stands{3}",  "{0} [{1} bases{3}]",  "{0} – {2}{3}"};
    static constexpr std::array leaders{"", "", " (General {})", " - Col. {}"};
    static constexpr std::array generals{"Orrin", "Vane", "Quill", "Sorrel", "Hale", "d'Érlon"};
    static constexpr auto troops = std::to_array<std::pair<const char*, const char*>>({
        {"1st Alder Foot", "line"},
        {"17e Léger", "light"},
        {"2/95th Rifles", "light"},
        {"Royals", "line"},
        {"Green Howards", "line"},
        {"Kürassiere Nr. 7", "cavalry"},
        {"Húsares de Pavía", "cavalry"},
        {"Alder Veterans", "line"},
        {"King's Own (Light) Dragoons", "cavalry"},
        {"Total Wreckers", "line"},
        {"Garde du Corps", "cavalry"},
        {"Battery", "artillery"},
        {"Colonel Tarn's Lancers", "cavalry"},
        {"Regiment", "line"},
    });

    unsigned roll(std::size_t faces) { return static_cast<unsigned>(random_() % faces); }
    bool chance(unsigned one_in) { return roll(one_in) == 0; }
    template <class Choices>
    typename Choices::value_type pick(const Choices& choices) {
        return choices.at(roll(choices.size()));
    }
    static std::string filled(const std::string& form, const std::string& word) { return everywhere(form, "{}", word); }
    std::string stray() { return chance(8) && !std::exchange(has_strayed_, true) ? " " : ""; }

    void post_units(const Style& layout, const std::string& size) {
        std::vector<std::string> written;
        std::vector<std::string> read;
        for (unsigned left = 1 + roll(4); left > 0; --left) {
            const auto [name, type] = pick(troops);
            const unsigned stands = 2 + roll(5);
            const std::string grade = pick(std::array{"", "", "elite", "raw", "veteran"});
            const std::string men = chance(2) ? with_commas(300LL * stands) : std::to_string(300 * stands);
            const std::string graded = grade.empty() ? "" : pick(std::array{" ", ", "}) + grade;
            written.push_back(stray() + fmt::format(fmt::runtime(size), name, stands, men, graded));
            read.push_back(fmt::format("{} {} {}", name, type, stands));
            grades.push_back(grade.empty() ? "regular" : grade);
        }
        text += joined(written, layout.between);
        reading += joined(read, ", ") + '\n';
    }

    std::mt19937 random_;
    bool has_strayed_ = false;
};

TEST(TextList, AKnownArmyInAnyLayoutIsReadRightOrRefusedWithItsCause) {
    constexpr unsigned armies = 300;
    unsigned refused = 0;
    for (unsigned seed = 1; seed <= armies; ++seed) {
        Poster poster(seed);
        poster.post();
        SCOPED_TRACE(poster.text);
        const ImportedList list = imported(poster.text);
        if (!list.unclear.empty()) {
            ++refused;
            continue;
        }
        EXPECT_EQ(reading_of(list), poster.reading);
        EXPECT_EQ(grades_of(list), joined(poster.grades, " "));
        EXPECT_THAT(rows_not_accounted_for(poster.text, list), testing::IsEmpty());
    }
    EXPECT_EQ(refused, 0) << "Each of these layouts is plain enough to be read.";
}

TEST(TextList, ANationAloneHeadsASide) {
    EXPECT_EQ(reading_of(imported("FRENCH\n1st Brigade\n9th Line\n\nBritish\n2nd Brigade\n88th Foot\n")),
              "FRENCH/1st Brigade: 9th Line line 2\nBritish/2nd Brigade: 88th Foot line 2\n");
}

}  // namespace
}  // namespace adjutant::army
