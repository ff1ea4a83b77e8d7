#include <QAbstractButton>
#include <QApplication>
#include <QBuffer>
#include <QDir>
#include <QImage>
#include <QLabel>
#include <QPainter>
#include <QPrintEngine>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QTextDocument>
#include <QTreeWidget>

#include "core/book/book_file.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/editing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "tests/ui/print/read_back.h"
#include "ui/print/document.h"
#include "ui/print/page_preview.h"
#include "ui/print/print_dialog.h"
#include "ui/review/picture.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

std::string sixty_letters(const std::string& start) {
    return (start + " Royal and Ancient Regiment of the Northumberland Borderers").substr(0, 60);
}

/// Every name is 60 characters long, and the first brigade has 12 units.
Scenario overgrown(Scenario scenario) {
    scenario.title = sixty_letters("The battle");
    std::vector<UnitPlan>& first = scenario.sides.first.brigades.front().units;
    while (first.size() < 12) {
        first.push_back(first.front());
        first.back().number.reset();
    }
    int count = 0;
    for (const Side side : both_sides) {
        scenario.sides[side].name = sixty_letters("Side " + std::to_string(++count));
        for (BrigadePlan& brigade : scenario.sides[side].brigades) {
            brigade.name = sixty_letters("Brigade " + std::to_string(++count));
            for (UnitPlan& unit : brigade.units) unit.name = sixty_letters("Unit " + std::to_string(++count));
        }
    }
    first.back().name = std::string(60, 'W');
    return scenario;
}

Scenario with_hostile_names() {
    Scenario scenario = cavalry_charge();
    scenario.title = scenario.sides.first.name = hostile_name;
    scenario.sides.first.brigades[0].name = "=2+5";
    scenario.sides.first.brigades[0].units[0].name = hostile_name;
    scenario.sides.first.brigades[0].units[1].name = "Лейб-гвардии Ελλάς";
    return scenario;
}

class Printing : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(EachSet, Printing, each_set(), scenario_test_name);

TEST_P(Printing, LongNamesAndABigBrigadeAreWholeAndWithinTheMargins) {
    const Session session = played(overgrown(scenario_of(GetParam())), 70);
    for (const auto& [what, paper] : {std::pair{Printout::sheets, Paper::a4},
                                      {Printout::pack, Paper::letter},
                                      {Printout::state, Paper::a4},
                                      {Printout::report, Paper::letter}}) {
        SCOPED_TRACE(key_of(printout_keys, what));
        const ReadBack read = printed(session, {what, paper});
        EXPECT_EQ(read.outside.join(' ').toStdString(), "");
        EXPECT_EQ(read.pages.front().toSize(), paper == Paper::a4 ? QSize(595, 842) : QSize(612, 792));
        for (const Unit& unit : session.battle().units) EXPECT_TRUE(read.has(unit.name)) << unit.name;
    }
}

TEST_P(Printing, LongNamesAreWholeOnASidesPageAndOnCards) {
    const Session session = played(overgrown(scenario_of(GetParam())), 70);
    for (const SheetSize size : {SheetSize::side, SheetSize::card}) {
        const ReadBack read = printed(session, {.paper = Paper::letter, .size = size});
        EXPECT_EQ(read.outside.join(' ').toStdString(), "");
        for (const Unit& unit : session.battle().units) EXPECT_TRUE(read.has(unit.name)) << unit.name;
    }
}

TEST_P(Printing, EachSizeOfSheetHasEveryUnitAndItsPlayer) {
    Scenario scenario = scenario_of(GetParam());
    scenario.sides.second.brigades[0].player = "Bartholomew";
    const Session session = played(scenario, 0);
    for (const SheetSize size : {SheetSize::brigade, SheetSize::side, SheetSize::card}) {
        const ReadBack read = printed(session, {.size = size});
        EXPECT_TRUE(read.has("Bartholomew"));
        EXPECT_NE(read.has("column"), book::is_rule_book(scenario.rules));
        for (const Unit& unit : session.battle().units) EXPECT_TRUE(read.has(unit.name)) << unit.name;
    }
    for (const Paper paper : {Paper::a4, Paper::letter})
        EXPECT_EQ(pages_in(session, {.paper = paper, .size = SheetSize::side, .one_sided = true}), 2);
}

TEST(Sheets, TheMoraleTableIsPrintedOnceToAPageWithItsAxesAndARowForNoOfficers) {
    const Session session = played(scenario_of("puerco-gordo"), 0);
    for (const auto& [size, tables] :
         {std::pair{SheetSize::brigade, 14}, {SheetSize::side, 2}, {SheetSize::card, 56}}) {
        const ReadBack read = printed(session, {.size = size});
        EXPECT_EQ(read.count("Markers on the unit"), tables);
        EXPECT_EQ(read.count("0 officers: spent 40 35 30"), tables);
        EXPECT_EQ(read.count(size == SheetSize::side ? "In reserve" : "Reserve officers"), 14);
    }
}

TEST(Sheets, OnlyThoseThatChangedSinceTheyWerePrinted) {
    Evening evening(Session(begin_battle(cavalry_charge(), "never printed before", 1)));
    const auto changed = [](SheetSize size) {
        return PrintRequest{.size = size, .only_changed = true, .one_sided = true};
    };
    EXPECT_EQ(printed(evening.session, changed(SheetSize::brigade)).pages.size(), 2U);
    evening.nod_to_phase("move");
    printed(evening.session, {});
    EXPECT_THAT(message_of<InputError>([&] { pages_in(evening.session, changed(SheetSize::brigade)); }),
                HasSubstr("has changed"));

    evening.type("g11");
    evening.finish_step();
    ASSERT_NE(evening.unit(11).formation, evening.unit(12).formation);
    EXPECT_EQ(pages_in(evening.session, changed(SheetSize::brigade)), 1);
    EXPECT_EQ(pages_in(evening.session, changed(SheetSize::side)), 1);
    const ReadBack cards = printed(evening.session, changed(SheetSize::card));
    EXPECT_TRUE(cards.has(evening.unit(11).name));
    EXPECT_FALSE(cards.has(evening.unit(12).name) || cards.has("Staff officers"));
    EXPECT_THROW(pages_in(evening.session, changed(SheetSize::card)), InputError);
}

TEST_P(Printing, AnOrdinaryBrigadeHasOnePageAndTheRulesOneLeaf) {
    const Session session = played(scenario_of(GetParam()), 0);
    const int sheets = count_of(sheets_of(session.battle(), session.rules(), Viewer::umpire()));
    for (const Paper paper : {Paper::a4, Paper::letter}) {
        EXPECT_EQ(pages_in(session, {.paper = paper, .one_sided = true}), sheets);
        EXPECT_LE(pages_in(session, {Printout::rules, paper}), 2);
    }
    EXPECT_NE(printed(session, {Printout::rules}).has("Wally Simon"), book::is_rule_book(session.battle().rules));
}

TEST(Printouts, EveryCardOfEveryDeckIsPrinted) {
    const Session session = played(scenario_of("puerco-gordo-club"), 0);
    const ReadBack read = printed(session, {Printout::cards});
    EXPECT_EQ(read.text.count("FIREDECK"), 13);
    EXPECT_EQ(read.text.count("STATUSDECK"), 12);
    EXPECT_EQ(read.text.count("STATUSDECK·KEY"), 12);
}

TEST(Printouts, ASidesCopyHasNeitherTheEnemysHiddenRegimentNorHisBriefing) {
    Scenario scenario = ambush();
    scenario.sides.second.briefing = "Strike at dawn.";
    const Session session = played(scenario, 3);
    const ReadBack own = printed(session, {.what = Printout::pack, .viewer = Viewer::of(Side::second)});
    EXPECT_TRUE(own.has("Lurking Rifles") && own.has("Strike at dawn"));
    for (const Printout what : {Printout::pack, Printout::state, Printout::report}) {
        const ReadBack enemys = printed(session, {.what = what, .viewer = Viewer::of(Side::first), .fresh = true});
        EXPECT_FALSE(enemys.has("Lurking") || enemys.has("Strike at dawn")) << key_of(printout_keys, what);
    }
}

TEST(Printouts, NamesStayPlainTextOnPaperInAnyAlphabet) {
    const Session session = played(with_hostile_names(), 40);
    for (const Printout what : {Printout::sheets, Printout::state, Printout::report}) {
        const ReadBack read = printed(session, {what});
        for (const char* name : {hostile_name, "=2+5", "Лейб-гвардии Ελλάς"}) EXPECT_TRUE(read.has(name)) << name;
    }
}

TEST(Printouts, TheWebPageEscapesNamesAndNeedsNoOtherFile) {
    Session session = played(with_hostile_names(), 40);
    session.put_note({.text = "<i>a note</i>"});
    const ScratchFolder folder;
    print_file(session, {Printout::report}, folder / "report.html");
    const QString html = qs(bytes_of(folder / "report.html"));
    EXPECT_TRUE(html.contains("O'Neil &amp; &quot;Søn&quot; &lt;b&gt;1/95th&lt;/b&gt; %1"));
    EXPECT_FALSE(html.contains("<b>") || html.contains("<i>") || html.contains("href="));
    ASSERT_GT(html.count("src="), 3);
    EXPECT_EQ(html.count("src="), html.count("src=\"data:image/"));
    for (const QString& image : html.split("svg+xml;base64,").mid(1)) {
        EXPECT_TRUE(QSvgRenderer(QByteArray::fromBase64(image.section('"', 0, 0).toLatin1())).isValid());
    }
}

TEST(Printouts, WhatCannotBeWrittenIsRefusedAndLeavesNoFile) {
    const Session session = played(cavalry_charge(), 0);
    const ScratchFolder folder;
    EXPECT_THAT(message_of<InputError>([&] { print_file(session, {Printout::cards}, folder / "cards.html"); }),
                HasSubstr(".pdf"));
    EXPECT_THAT(message_of<StorageError>([&] { print_file(session, {}, folder / "missing" / "sheets.pdf"); }),
                HasSubstr("sheets.pdf"));
    EXPECT_EQ(folder.file_count(), 0);
}

TEST(Printouts, AMapSavesAsPngAndAsSvgWithItsTextAsText) {
    const Session session = played(cavalry_charge(), 0);
    const Drawing map = map_picture(view_of(session.battle(), session.rules(), Viewer::umpire()), 600);
    const ScratchFolder folder;
    save_picture(map, folder / "map.png");
    save_picture(map, folder / "map.svg");
    EXPECT_EQ(QImage(from_path(folder / "map.png")).width(), 1800);
    EXPECT_THAT(bytes_of(folder / "map.svg"), HasSubstr("Puerco Gordo</text>"));
}

TEST(Printouts, ThePreviewFollowsTheBrigadesThatAreTicked) {
    Evening evening(cavalry_charge());
    evening.press(Qt::Key_P, Qt::ControlModifier);
    auto& dialog = dynamic_cast<PrintDialog&>(*evening.screen.findChild<QDialog*>());
    const auto count = [&dialog] {
        QApplication::processEvents();
        EXPECT_TRUE(
            QTest::qWaitFor([&dialog] { return part_of<QAbstractButton>(dialog, "Stop").isHidden(); }, 300'000));
        return part_of<QLabel>(dialog, "Pages").text().toStdString();
    };
    EXPECT_EQ(count(), "3 pages");
    dialog.findChild<QTreeWidget*>()->topLevelItem(0)->setCheckState(0, Qt::Unchecked);
    EXPECT_EQ(count(), "1 page");
    const ReadBack read = printed(evening.session, dialog.request());
    EXPECT_TRUE(read.has("24th Foot"));
    EXPECT_FALSE(read.has("Hussars"));
    dialog.findChild<QTreeWidget*>()->topLevelItem(1)->setCheckState(0, Qt::Unchecked);
    EXPECT_THAT(count(), HasSubstr("no unit to print"));
}

TEST(Printouts, ThePreviewDrawsOnlyThePagesInView) {
    const Session session = played(scenario_of("puerco-gordo"), 0);
    PrintJob job(session, {Printout::sheets});
    job.lay_out_piece();
    job.lay_out_piece();
    EXPECT_EQ(job.page_count(), 2) << "The first brigade's page, and its blank back.";
    job.lay_out_rest();
    PagePreview preview;
    preview.show_job(&job);
    bring_up(preview, {700, 600});
    for (const int place : {0, preview.verticalScrollBar()->maximum() / 2}) {
        preview.verticalScrollBar()->setValue(place);
        preview.viewport()->repaint();
        EXPECT_THAT(preview.pages_drawn(), testing::AnyOf(1, 2));
    }
}

TEST(Printouts, ACancelledFileIsNotWritten) {
    const Session session = played(scenario_of("puerco-gordo-club"), 0);
    const ScratchFolder folder;
    for (const double stop_at : {0.2, 0.7})
        EXPECT_FALSE(
            PrintJob(session, {}).save(folder / "sheets.pdf", [stop_at](double done) { return done < stop_at; }));
    EXPECT_EQ(folder.file_count(), 0);
}

/// Keeps whatever it is told, as the engine for CUPS does.
struct ObligingPrinter : QPrinter, QPrintEngine {
    ObligingPrinter() { setEngines(this, nullptr); }
    void setProperty(PrintEnginePropertyKey key, const QVariant& value) override { properties[key] = value; }
    QVariant property(PrintEnginePropertyKey key) const override { return properties.value(key); }
    bool newPage() override { return true; }
    bool abort() override { return true; }
    int metric(QPaintDevice::PaintDeviceMetric /*metric*/) const override { return 0; }
    QPrinter::PrinterState printerState() const override { return QPrinter::Idle; }

    QMap<int, QVariant> properties;
};

TEST(Printouts, ChosenPagesAreCutOnceAndCanBeReversed) {
    constexpr auto cups_options = static_cast<QPrintEngine::PrintEnginePropertyKey>(0xfe00);
    ObligingPrinter printer;
    EXPECT_THAT(take_page_choice(printer, 3), testing::ElementsAre(1, 2, 3));
    printer.setPageRanges(QPageRanges::fromString("3,5,9"));
    printer.setPageOrder(QPrinter::LastPageFirst);
    printer.setProperty(cups_options, QStringList{"number-up", "2", "page-ranges", "3,5,9", "job-priority", "50"});
    EXPECT_THAT(take_page_choice(printer, 6), testing::ElementsAre(5, 3));
    EXPECT_EQ(printer.property(cups_options).toStringList().join(' ').toStdString(), "number-up 2 job-priority 50");
}

TEST(Printouts, MarkdownKeepsNamesAsTextAndItsPicturesBesideIt) {
    Scenario scenario = with_hostile_names();
    scenario.sides.second.brigades[0].name = "*Ridge* | [x](y) `z`";
    Session session = played(scenario, 40);
    session.put_note({.text = "1. first\n- second\n# third"});
    const ScratchFolder folder;
    print_file(session, {.what = Printout::report, .date = "3 May 2026"}, folder / "our day.md");
    const QString markdown = qs(bytes_of(folder / "our day.md"));
    QTextDocument read;
    read.setMarkdown(markdown);
    for (const char* words :
         {hostile_name, "*Ridge* | [x](y) `z`", "1. first", "- second", "# third", "Played on 3 May 2026"})
        EXPECT_THAT(read.toPlainText().toStdString(), HasSubstr(words));
    const QStringList pictures = markdown.split("](our%20day-pictures/").mid(1);
    EXPECT_GE(pictures.size(), 2);
    for (const QString& picture : pictures)
        EXPECT_FALSE(QImage(from_path(folder / "our day-pictures") + '/' + picture.section(')', 0, 0)).isNull());
}

TEST(Printouts, EachReprintedReportKeepsItsOwnPicturesAndLeavesNoneBehind) {
    const ScratchFolder folder;
    const auto report_with = [](const std::vector<std::string>& photographs, const QString& words) {
        Document report;
        report.say(words);
        for (const std::string& each : photographs)
            report.blocks.emplace_back(Document::Photograph{[each] { return QByteArray::fromStdString(each); }});
        return report;
    };
    const auto pictures_of = [&](const std::string& report) {
        std::vector<std::string> found;
        for (const QString& link : qs(bytes_of(folder / report)).split("](").mid(1))
            found.push_back(
                bytes_of(folder / QUrl::fromPercentEncoding(link.section(')', 0, 0).toUtf8()).toStdString()));
        return found;
    };
    const std::vector<std::string> umpires{"the ambush", "the reserves"};
    const std::filesystem::path file = folder / "St. Jean.md";
    EXPECT_FALSE(write_markdown(report_with(umpires, "First"), file));
    EXPECT_FALSE(write_markdown(report_with(umpires, "First"), file));
    EXPECT_EQ(write_markdown(report_with(umpires, "Second"), file), folder / "St. Jean (replaced).md");
    EXPECT_EQ(write_markdown(report_with({"our line"}, "Second"), file), folder / "St. Jean (replaced 2).md");
    EXPECT_THAT(pictures_of("St. Jean.md"), testing::ElementsAre("our line"));
    EXPECT_EQ(QDir(from_path(folder / "St. Jean-pictures")).entryList(QDir::Files).size(), 1);
    EXPECT_EQ(write_markdown(report_with({}, "Third"), file), folder / "St. Jean (replaced 3).md");
    EXPECT_FALSE(exists(folder / "St. Jean-pictures"));
    EXPECT_EQ(pictures_of("St. Jean (replaced).md"), umpires);
    EXPECT_EQ(pictures_of("St. Jean (replaced 2).md"), umpires);
    EXPECT_THAT(pictures_of("St. Jean (replaced 3).md"), testing::ElementsAre("our line"));
    EXPECT_EQ(folder.file_count(), 6);
}

TEST(Printouts, TheReportSaysThatTheComputerPlayedAndGivesTheScoreAndLeavesOutTheBriefingAndFlatCharts) {
    Scenario scenario = scenario_of("puerco-gordo-club");
    scenario.sides.first.brigades[0].player = "Annabel";
    const ReadBack read = printed(played(scenario, 60), {Printout::report});
    EXPECT_FALSE(read.has("Annabel"));
    EXPECT_TRUE(read.has("the computer") && read.has("The score so far") && read.has("Bound 1: "));
    EXPECT_FALSE(read.has("best first battle"));
    EXPECT_EQ(read.count("Stands"), 0);
}

TEST(Printouts, ABrigadeThatLeftIsOneLineOfTheLosses) {
    const Session session = played(scenario_of("abbey-of-puy"), 100'000);
    const BattleView view = view_of(session.battle(), session.rules(), Viewer::umpire());
    int gone = 0;
    for (const Side side : both_sides) {
        for (const BrigadeView& division : view.sides[side].brigades) gone += division.gauge->value == 0 ? 1 : 0;
    }
    ASSERT_GT(gone, 0);
    EXPECT_EQ(printed(session, {Printout::report}).count("gone from the field, with its"), gone);
}

TEST_P(Printing, TheMapAndTheOwnersBriefingSayWhoArrivesWhenAndWhere) {
    Scenario scenario = scenario_of(GetParam());
    BrigadePlan& late = scenario.sides.first.brigades.back();
    late.name = "Tardy Column";
    late.late = true;
    late.arrives = 4;
    for (UnitPlan& unit : late.units) unit.at.reset();
    const Session session = played(scenario, 0);
    const ReadBack read = printed(session, {.what = Printout::map, .viewer = Viewer::of(Side::first)});
    EXPECT_TRUE(read.has("Tardy Column, bound 4"));
    EXPECT_TRUE(read.has("from bound 4"));
    EXPECT_TRUE(
        read.has("the " + std::string(key_of(edge_keys, session.battle().sides.first.baseline)) + " edge, about"));
}

TEST(Printouts, TheEmptyPartsOfAGreatTableAreLeftOut) {
    Scenario scenario = cavalry_charge();
    scenario.table = Size{inches(2400), inches(2400)};
    EXPECT_LE(pages_in(played(scenario, 0), {.what = Printout::map, .one_sided = true}), 4);
}

TEST(Printouts, HouseRulesAreStatedInWords) {
    Scenario scenario = scenario_of("crumpton");
    scenario.house_rules = {
        {"types.veteran.like", std::string("infantry")}, {"rally.ladder", 15}, {"end.last_bound", 8}};
    const ReadBack read = printed(played(scenario, 0), {Printout::rules});
    EXPECT_TRUE(read.has("Veteran is a type of the club's own, which starts out like infantry."));
    EXPECT_TRUE(read.has("Rally ladder: 15, in place of"));
    EXPECT_FALSE(read.has("in place of 8"));
    EXPECT_FALSE(read.has("types.") || read.has("="));
}

TEST(Printouts, NoLeafOfThePackIsForTwoReaders) {
    Scenario scenario = scenario_of("easton");
    scenario.sides.first.briefing = "Hold the crossroads.";
    scenario.sides.second.briefing = "Strike at dawn.";
    scenario.sides.first.brigades[0].player = "Annabel";
    scenario.sides.first.brigades[1].player = "Bartholomew";
    const Session session = played(scenario, 0);
    for (const auto& [paper, size] : {std::pair{Paper::a4, SheetSize::brigade}, {Paper::letter, SheetSize::card}}) {
        const QStringList pages = printed(session, {.what = Printout::pack, .paper = paper, .size = size}).by_page;
        std::set<qsizetype> leaves{0};  // The game master's map.
        for (const char* words : {"Hold the crossroads", "Strike at dawn", "quick reference", "Annabel", "Bartholomew",
                                  "4th Georgia", "A label for each"}) {
            const auto page =
                std::ranges::find_if(pages, [&](const QString& text) { return text.contains(unspaced(words)); });
            ASSERT_NE(page, pages.end()) << words;
            EXPECT_TRUE(leaves.insert((page - pages.begin()) / 2).second) << words;
        }
    }
}

/// How many of a page's pixels are coloured, and how many are this very colour.
std::pair<int, int> colour_on(const Drawing& page, QRgb wanted = 0) {
    const QImage image = QImage::fromData(png_of(scaled(page, 0.2)));
    std::pair<int, int> counts;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            counts.first += qIsGray(image.pixel(x, y)) ? 0 : 1;
            counts.second += image.pixel(x, y) == wanted ? 1 : 0;
        }
    }
    return counts;
}

TEST(Printouts, PlainHasNoColourAndTheUsersFlagsComeFromTheBattlesOwnScenario) {
    constexpr QRgb green = 0xff00c800;
    QImage flag(30, 20, QImage::Format_RGB32);
    flag.fill(green);
    QBuffer png;
    flag.save(&png, "PNG");
    Scenario scenario = cavalry_charge();
    scenario.sides.first.flag = scenario.sides.second.brigades[0].units[1].flag = png.data().toBase64().toStdString();
    const std::string text = write_scenario(scenario);
    ASSERT_EQ(read_scenario(text, "flags.toml"), scenario);
    Session session(begin_battle(scenario, text, 1));
    for (int step = 0; step < 40; ++step) play_step(session);
    for (const Printout what : {Printout::pack, Printout::report}) {
        PrintJob plain(session, {.what = what, .style = PrintStyle::plain, .one_sided = true});
        plain.lay_out_rest();
        for (int page = 1; page <= plain.page_count(); ++page) EXPECT_EQ(colour_on(plain.page(page)).first, 0) << page;
    }
    PrintJob sheets(session, {.one_sided = true});
    sheets.lay_out_rest();
    for (const int page : {1, 2}) EXPECT_GT(colour_on(sheets.page(page), green).second, 100) << page;
    EXPECT_EQ(survivors_of(session.position(), text).sides.first.flag, scenario.sides.first.flag);

    scenario.sides.first.flag = "tricolour.png";
    EXPECT_THAT(message_of<InputError>([&] { read_scenario(write_scenario(scenario), "flags.toml"); }),
                HasSubstr("JPEG or PNG"));
}

TEST_P(Printing, EverySizeOfSheetNamesTheDice) {
    const Session session = played(scenario_of(GetParam()), 0);
    for (const SheetSize size : {SheetSize::brigade, SheetSize::side, SheetSize::card}) {
        const ReadBack read = printed(session, {.units = {session.battle().units.front().number}, .size = size});
        EXPECT_TRUE(read.text.contains(QRegularExpression("d(6|10|100)"))) << key_of(sheet_size_keys, size);
    }
}

TEST(Sheets, SayWhatHappenedAndGiveABrigadeThatLeftOneLine) {
    const Session session = played(scenario_of("puerco-gordo-club"), 100'000);
    const std::vector<BrigadeSheet> sheets = sheets_of(session.battle(), session.rules(), Viewer::umpire());
    const auto left = std::ranges::find_if(sheets, [](const BrigadeSheet& sheet) { return !sheet.left.empty(); });
    ASSERT_NE(left, sheets.end());
    for (const SheetSize size : {SheetSize::brigade, SheetSize::side, SheetSize::card}) {
        const ReadBack read = printed(session, {.size = size});
        EXPECT_EQ(read.count(left->title), 1);
        EXPECT_TRUE(read.has("Left the field in bound"));
        EXPECT_TRUE(read.has(size == SheetSize::side ? "b. " : "lost: bound"));
        for (const QString& page : size == SheetSize::card ? read.by_page : QStringList())
            EXPECT_LE(page.count("STAFFOFFICERS"), 1);
    }
    const QString first = printed(session, {.what = Printout::review, .paper = Paper::letter}).by_page.front();
    EXPECT_EQ(first.count("officerslost"), 2);
    EXPECT_TRUE(first.contains("Spent:morale40"));
}

TEST(Printouts, AParagraphLeavesNoSingleLineOnEitherPage) {
    const Type type{14};
    for (int room = 1; room <= 4; ++room) {
        Pager pager(Paper::a4, {});
        Drawing filler(pager.width());
        filler.skip(pager.height() - (room + 0.5) * type.line_height());
        pager.add(filler);
        pager.add("one\ntwo\nthree\nfour\nfive", type);
        const qsizetype carried = pager.page(2, {}, {}).words().split(' ').size();
        EXPECT_EQ(carried, room == 1 ? 5 : std::max(2, 5 - room));
    }
}

TEST(Printouts, ABriefingThatNearlyFitsOnePageHasItsMapMadeSmaller) {
    // On A4, a map of 200 mm leaves room for fewer than 12 lines.
    for (const auto& [lines, pages] : {std::pair(14, 1), std::pair(30, 2)}) {
        Drawing map(Document::width);
        map.skip(mm(200));
        Document paper;
        paper.heading("Briefing", 1);
        paper.pictures({map}, "The table");
        paper.say(QString("Hold the ridge.\n").repeated(lines).trimmed());
        Pager pager(Paper::a4, {});
        Pieces pieces;
        plan_document(pieces, paper, pager.width());
        for (const auto& piece : pieces) piece(pager);
        EXPECT_EQ(pager.pages_begun(), pages) << lines;
    }
}

TEST(Printouts, ACounterThatMayBeOutOfPlaceIsExplainedAndHasNoQuestionMark) {
    const Session session = played(cavalry_charge(), 0);
    BattleView view = view_of(session.battle(), session.rules(), Viewer::umpire());
    view.sides.second.brigades[0].units[0].stale = true;
    EXPECT_FALSE(svg_of(map_picture(view, 600)).contains("?</text>"));
    EXPECT_THAT(marks_key({&view, 1}, 600, true).words().toStdString(), HasSubstr("last known"));
}

}  // namespace
}  // namespace adjutant::ui
