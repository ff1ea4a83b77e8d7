#include <QApplication>
#include <QImage>
#include <QLabel>
#include <QProcess>
#include <QSvgRenderer>
#include <QTreeWidget>
#include <QXmlStreamReader>

#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/look/text.h"
#include "ui/print/pages.h"
#include "ui/print/print_dialog.h"
#include "ui/review/picture.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

QString unspaced(const QString& text) {
    return text.simplified().remove(' ');
}

/// A PDF as a reader finds it.
struct ReadBack {
    std::vector<QSizeF> pages;  ///< In points.
    QString text;               ///< Without spaces, so that a name is found however it was wrapped.
    QStringList outside;        ///< The words that stray into a margin of 10 mm.

    bool has(const std::string& words) const { return text.contains(unspaced(qs(words))); }
};

QByteArray pdf_to_text(const std::filesystem::path& file, const QString& mode) {
    QProcess reader;
    reader.start("pdftotext", {mode, from_path(file), "-"});
    if (!reader.waitForFinished(120'000) || reader.exitCode() != 0)
        throw std::runtime_error("pdftotext, from poppler-utils, failed.");
    return reader.readAllStandardOutput();
}

ReadBack printed(const Session& session, const PrintRequest& request) {
    constexpr double margin = 10 * 72 / 25.4 - 1;
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "søn.pdf";
    print_file(session, request, file);
    ReadBack read{.text = unspaced(pdf_to_text(file, "-raw"))};
    QXmlStreamReader xml(pdf_to_text(file, "-bbox"));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) continue;
        const auto number = [&xml](const char* name) { return xml.attributes().value(name).toDouble(); };
        if (xml.name() == u"page") read.pages.emplace_back(number("width"), number("height"));
        if (xml.name() != u"word") continue;
        const QRectF box(QPointF(number("xMin"), number("yMin")), QPointF(number("xMax"), number("yMax")));
        if (!QRectF({}, read.pages.back()).adjusted(margin, margin, -margin, -margin).contains(box))
            read.outside << xml.readElementText();
    }
    EXPECT_FALSE(xml.hasError());
    return read;
}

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

TEST_P(Printing, AnOrdinaryBrigadeHasOnePageAndTheRulesOneLeaf) {
    const Session session = played(scenario_of(GetParam()), 0);
    const std::size_t sheets = sheets_of(session.battle(), session.rules(), Viewer::umpire()).size();
    for (const Paper paper : {Paper::a4, Paper::letter}) {
        EXPECT_EQ(pages_of(session, {Printout::sheets, paper}).size(), sheets);
        EXPECT_LE(pages_of(session, {Printout::rules, paper}).size(), 2U);
    }
    EXPECT_TRUE(printed(session, {Printout::rules}).has("Wally Simon"));
}

TEST(Printouts, EveryCardOfEveryDeckIsPrinted) {
    const Session session = played(scenario_of("puerco-gordo-club"), 0);
    const ReadBack read = printed(session, {Printout::cards});
    EXPECT_EQ(read.text.count("FIREDECK"), 13);
    EXPECT_EQ(read.text.count("STATUSDECK"), 12);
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
        return part_of<QLabel>(dialog, "Pages").text().toStdString();
    };
    EXPECT_EQ(count(), "2 pages");
    dialog.findChild<QTreeWidget*>()->topLevelItem(0)->setCheckState(0, Qt::Unchecked);
    EXPECT_EQ(count(), "1 page");
    const ReadBack read = printed(evening.session, dialog.request());
    EXPECT_TRUE(read.has("24th Foot"));
    EXPECT_FALSE(read.has("Hussars"));
    dialog.findChild<QTreeWidget*>()->topLevelItem(1)->setCheckState(0, Qt::Unchecked);
    EXPECT_THAT(count(), HasSubstr("no unit to print"));
}

}  // namespace
}  // namespace adjutant::ui
