// The club's record, on the screen and on paper.
#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include "core/club/record.h"
#include "core/text/sentences.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/club/club.h"
#include "ui/desk/ribbon.h"
#include "ui/look/background_task.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/text.h"
#include "ui/map/map_painter.h"
#include "ui/print/document.h"
#include "ui/print/page_run.h"
#include "ui/print/print_dialog.h"

namespace adjutant::ui {
namespace {

constexpr const char* record_title = "The club's record";

/// Its map at the left, `height` high, and how it went at the right.
Drawing past_battle_drawing(const PastBattle& battle, double width, double height, const Theme& colors, MapColors map) {
    const BattleView& view = battle.view;
    const double map_width = std::min(width * 0.6, height * 1.5);
    Drawing words(width - map_width - 14);
    words.add(qs(view.title), {16, colors.ink, true});
    words.add(qs(view.rules_name + (battle.date.empty() ? "" : " · " + battle.date)), {12, colors.muted}, 2);
    words.add(standing_text(view), {13, colors.ink, true}, 8);
    if (view.verdict) words.add(qs(view.verdict->reason), {13, colors.ink}, 2);
    for (const Side side : both_sides) {
        if (!battle.players[side].empty())
            words.add(qs(view.sides[side].name + ": " + in_series(battle.players[side])), {13, colors.ink}, 6);
    }
    words.add(from_path(battle.file.filename()), {11, colors.muted}, 8);
    Drawing drawing(width);
    drawing.painting({0, 0, map_width, std::min(height, map_width / 1.5)},
                     [view, map](QPainter& painter, const QRectF& area) {
                         paint_map(painter, area, view, {.colors = map, .type_size = area.width() > 360 ? 9.0 : 0});
                     });
    drawing.place(words, {map_width + 14, 0});
    return drawing;
}

Document record_paper(const ClubRecord& record) {
    Document paper;
    paper.heading(record_title, 1);
    for (const std::string& why : record.unread) paper.say("Left out: " + qs(why), Voice::quiet);
    for (const auto& [heading, table] :
         {std::pair("Players", record.player_table()), {"Brigades", record.brigade_table()}}) {
        if (table.rows.empty()) continue;
        paper.heading(heading);
        paper.table(table);
    }
    paper.heading("Battles");
    for (const PastBattle& battle : record.battles)
        paper.pictures({past_battle_drawing(battle, Document::width, mm(52), paper_theme(), MapColors::day)},
                       qs(battle.view.title));
    return paper;
}

QTreeWidget* record_list(const QString& name) {
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setAlternatingRowColors(true);
    return list;
}

void fill_list(QTreeWidget& list, const Grid& table) {
    constexpr int widest = 260;
    const auto texts = [](const std::vector<std::string>& cells) {
        QStringList all;
        for (const std::string& cell : cells) all << qs(cell);
        return all;
    };
    list.clear();
    list.setHeaderLabels(texts(table.columns));
    for (const std::vector<std::string>& row : table.rows) {
        auto* item = new QTreeWidgetItem(&list, texts(row));
        for (const int column : {0, count_of(row) - 1}) item->setToolTip(column, as_tooltip(item->text(column)));
    }
    for (int column = 0; column + 1 < list.columnCount(); ++column) {
        list.resizeColumnToContents(column);
        list.setColumnWidth(column, std::min(list.columnWidth(column) + 8, qRound(widest * look().text_scale)));
    }
}

class RecordScreen : public QWidget {
public:
    explicit RecordScreen(Host& host)
        : host_(host),
          status_(plain_label({}, true)),
          unread_(record_list("Left out")),
          battles_(record_list("Battles")),
          players_(record_list("Players")),
          brigades_(record_list("Brigades")),
          chosen_(new DrawingView("The chosen battle", &Theme::panel, {12, 12, 12, 12})) {
        QBoxLayout* head = head_screen(*this, host, record_title);
        status_->setObjectName("Status");
        head->addWidget(status_, 1);
        another_ = add_button(head, "Another folder…", [this] {
            const QString folder = QFileDialog::getExistingDirectory(this, "A folder of battles", from_path(folder_));
            if (!folder.isEmpty()) read(to_path(folder));
        });
        printing_ = {add_button(head, "Save as a PDF…", [this] { save(); }), add_button(head, "Print…", [this] {
                         open_paper_preview(this, record_paper(record_), record_title);
                     })};
        auto* buttons = new QHBoxLayout;
        buttons->addStretch();
        for_battle_ = {add_button(buttons, "Its report…", [this] { show_report(); }),
                       add_button(buttons, "Open the battle", [this] {
                           leave_screen(host_, [&host = host_, file = chosen()->file] { host.open(file); });
                       })};
        chosen_->set_zoom(look().text_scale);
        auto* grid = new QGridLayout;
        grid->addWidget(battles_, 0, 0, 2, 2);
        grid->addWidget(chosen_, 0, 2);
        grid->addLayout(buttons, 1, 2);
        grid->addWidget(players_, 2, 0);
        grid->addWidget(brigades_, 2, 1, 1, 2);
        grid->addWidget(unread_, 3, 0, 1, 3);
        for (int column = 0; const int share : {6, 4, 11}) grid->setColumnStretch(column++, share);
        grid->setRowStretch(0, 6);
        grid->setRowStretch(2, 5);
        unread_->setMaximumHeight(qRound(90 * look().text_scale));
        static_cast<QBoxLayout*>(layout())->addLayout(grid, 1);
        connect(battles_, &QTreeWidget::currentItemChanged, this, [this] { show_chosen(); });
        read(host.documents());
    }

private:
    const PastBattle* chosen() const {
        const int row = battles_->currentIndex().row();
        return row < 0 || row >= count_of(record_.battles) ? nullptr : &record_.battles[static_cast<std::size_t>(row)];
    }

    void read(const std::filesystem::path& folder) {
        folder_ = folder;
        show_record({});
        another_->setEnabled(false);
        const auto progress = [this](int done, int all) {
            task_.post([=, this] { status_->setText(QString("Reading battle %1 of %2…").arg(done + 1).arg(all)); });
            return !task_.cancelled();
        };
        task_.start(
            [folder, progress, &files = host_.files()] {
                return exists(folder) ? read_club_record(folder, files, progress) : ClubRecord();
            },
            [this](const auto& result) {
                another_->setEnabled(true);
                attempt(this, "The record cannot be read", [&] { show_record(result.get()); });
            });
    }

    void show_record(ClubRecord record) {
        battles_->clear();
        record_ = std::move(record);
        status_->setText(qs(counted(count_of(record_.battles), "battle")) + " in " + from_path(folder_) +
                         ". Finished battles count for the players and the brigades.");
        fill_list(*battles_, record_.battle_table());
        fill_list(*players_, record_.player_table());
        fill_list(*brigades_, record_.brigade_table());
        Grid unread{.columns = {"Left out, because it cannot be read"}};
        for (const std::string& why : record_.unread) unread.rows.push_back({why});
        fill_list(*unread_, unread);
        unread_->setVisible(!unread.rows.empty());
        for (QPushButton* button : printing_) button->setEnabled(!record_.battles.empty());
        battles_->setCurrentItem(battles_->topLevelItem(0));
        show_chosen();
    }

    void show_chosen() {
        const PastBattle* battle = chosen();
        for (QPushButton* button : for_battle_) button->setEnabled(battle != nullptr);
        chosen_->set_layout([shown = battle != nullptr ? std::optional(*battle) : std::nullopt](QSizeF room) {
            return shown ? past_battle_drawing(*shown, room.width(), room.height(), theme(), screen_colors())
                         : Drawing(room.width());
        });
    }

    void show_report() {
        attempt(this, "The report cannot be made", [this] {
            SavedBattle saved = host_.files().open(chosen()->file).saved;
            // It may have been taken up again since the record was read.
            const bool is_over = Session(saved).battle().verdict.has_value();
            offer_printing(this, std::move(saved), Printout::report, is_over);
        });
    }

    void save() {
        const auto file = ask_where_to_save(this, "Save the record", "Club record", "PDF (*.pdf)");
        if (!file) return;
        attempt(this, "The record was not saved", [&] {
            PageRun pages(chosen_paper(), QString(record_title) + " · Adjutant");
            plan_document(pages.pieces(), record_paper(record_), pages.width());
            pages.save_pdf(*file, record_title);
            status_->setText(saved_as(*file, pages.kept()));
        });
    }

    Host& host_;
    std::filesystem::path folder_;
    ClubRecord record_;
    QLabel* status_;
    QTreeWidget* unread_;
    QTreeWidget* battles_;
    QTreeWidget* players_;
    QTreeWidget* brigades_;
    DrawingView* chosen_;
    QPushButton* another_ = nullptr;
    std::array<QPushButton*, 2> printing_{};
    std::array<QPushButton*, 2> for_battle_{};
    BackgroundTask task_;
};

}  // namespace

std::unique_ptr<QWidget> record_screen(Host& host) {
    return std::make_unique<RecordScreen>(host);
}

}  // namespace adjutant::ui
