// Tonight's game: what the club has for the evening, and three generated battles to suit it.
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSettings>
#include <QSpinBox>
#include <QTimer>

#include "core/book/book_file.h"
#include "core/generator/forces.h"
#include "core/generator/generator.h"
#include "core/rules/catalogue.h"
#include "core/scenario/problems.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/saving.h"
#include "core/text/sentences.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "ui/club/club.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/background_task.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/own_files.h"
#include "ui/look/text.h"
#include "ui/map/map_painter.h"
#include "ui/print/print_file.h"

namespace adjutant::ui {
namespace {

constexpr int offer_count = 3;

/// "line × 8, cavalry × 3 and artillery × 1".
QString tally_of(const std::vector<std::string>& words) {
    std::vector<std::string> parts;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (std::find(words.begin(), word, *word) == word)
            parts.push_back(*word + " × " + std::to_string(std::ranges::count(words, *word)));
    }
    return qs(in_series(parts));
}

Drawing offer_drawing(const generator::Generated& made, const BattleView& view, double width) {
    const Theme& colors = theme();
    Drawing drawing(width);
    const double shape = std::min(0.8, view.table.depth.in_inches() / view.table.width.in_inches());
    drawing.painting({0, 0, width, width * shape}, [view](QPainter& painter, const QRectF& area) {
        paint_map(painter, area, view, {.colors = screen_colors(), .type_size = 9});
    });
    drawing.add(qs(view.title), Type{18, colors.ink, true}.fitted(qs(view.title), width), 8);
    drawing.add(shown(view.briefing).section("\n\n", 0, 0), {13, colors.ink}, 4);
    PerSide<std::vector<std::string>> types;
    for_each_unit(made.scenario,
                  [&](const Place& place, const UnitPlan& unit) { types[*place.side].push_back(unit.type); });
    for (const Side side : both_sides) {
        const SidePlan& plan = made.scenario.sides[side];
        drawing.add(qs(plan.name + ": " + counted(count_of(types[side]), "unit") + " in " +
                       counted(count_of(plan.brigades), "command")),
                    {13, legible(side_color(side, plan.color), colors), true}, 8);
        drawing.add(tally_of(types[side]), {12, colors.ink});
    }
    drawing.add(qs(counted(view.last_bound, "bound") + ". " + made.balance_in_words()),
                {12, made.is_balanced() ? colors.muted : colors.warning}, 10);
    for (const std::string& note : made.notes) drawing.add(qs(note), {12, colors.warning}, 2);
    return drawing;
}

/// One battle on offer, or the room for one.
class OfferCard : public QWidget {
public:
    OfferCard(Host& host, QLabel& status, int number)
        : view_(new DrawingView("Battle " + QString::number(number), &Theme::panel, {12, 12, 12, 10})),
          buttons_(new QWidget) {
        auto* row = new QHBoxLayout(buttons_);
        row->setContentsMargins({});
        const auto add = [&](const QString& caption, const std::function<void()>& click) {
            QPushButton* button = add_button(row, caption, [this, click] { attempt(this, "Tonight's game", click); });
            button->setObjectName(caption + ' ' + QString::number(number));
            return button;
        };
        editor::make_primary(add("Play", [this, &host] {
            leave_screen(host, [&host, scenario = scenario_] { host.start_battle(scenario); });
        }));
        add("Edit or save…", [this, &host] { (new editor::ScenarioWindow(host, scenario_))->show(); });
        add("Print…", [this, &host, &status] {
            const std::string text = write_scenario(scenario_);
            // Its sheets are of no use on the night without it.
            if (!kept_) write_bytes(host.new_file(scenario_.title, ".toml"), text);
            kept_ = true;
            status.setText(qs(scenario_.title) + " is kept, and is now on the start screen.");
            offer_printing(this, begin_battle(scenario_, text, 0), Printout::pack, true);
        });
        view_->set_zoom(look().text_scale);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(view_, 1);
        column->addWidget(buttons_);
    }

    void clear() {
        buttons_->setEnabled(false);
        view_->set_layout([](QSizeF room) { return Drawing(room.width()); });
    }

    void offer(const generator::Generated& made) {
        scenario_ = made.scenario;
        kept_ = false;
        scenario_.measure = look().measure;
        const Position position = muster(scenario_);
        view_->set_layout([made, view = view_of(position.battle, *position.rules, Viewer::umpire())](QSizeF room) {
            return offer_drawing(made, view, room.width());
        });
        buttons_->setEnabled(true);
    }

private:
    DrawingView* view_;
    QWidget* buttons_;
    Scenario scenario_;
    bool kept_ = false;
};

class TonightScreen : public QWidget {
public:
    explicit TonightScreen(Host& host)
        : rules_(new QComboBox), kind_(new QComboBox), status_(plain_label({}, true)), progress_(new QProgressBar) {
        QBoxLayout* head = head_screen(*this, host, "Tonight's game");
        status_->setObjectName("Status");
        progress_->setAccessibleName("Battles made");
        progress_->setTextVisible(false);
        progress_->setMaximumWidth(200);
        head->addWidget(status_, 1);
        head->addWidget(progress_);
        add_button(head, "Three more", [this] { start_again(); });
        auto* column = static_cast<QBoxLayout*>(layout());
        column->addLayout(make_form(host));
        auto* offers = new QHBoxLayout;
        offers->setSpacing(14);
        for (int number = 0; OfferCard * &card : cards_)
            offers->addWidget(card = new OfferCard(host, *status_, ++number), 1);
        column->addLayout(offers, 1);
        settle_.setSingleShot(true);
        connect(&settle_, &QTimer::timeout, this, [this] { make_offers(); });
        start_again();
    }

private:
    QLayout* make_form(Host& host) {
        auto* form = new QGridLayout;
        form->setVerticalSpacing(2);
        int columns = 0;
        const auto add = [&](const QString& name, QWidget* control, int stretch = 0) {
            control->setAccessibleName(name);
            control->setObjectName(name);
            form->addWidget(plain_label(name), 0, columns);
            form->addWidget(control, 1, columns);
            form->setColumnStretch(columns++, stretch);
        };
        const auto add_number = [&](const QString& name, int usual, int least, int most, const QString& suffix = {}) {
            auto* box = new QSpinBox;
            box->setRange(least, most);
            box->setSuffix(suffix);
            const QString key = "tonight/" + name + suffix;
            box->setValue(QSettings().value(key, usual).toInt());
            connect(box, &QSpinBox::valueChanged, this, [this, key](int value) {
                QSettings().setValue(key, value);
                start_again(400);
            });
            add(name, box);
            return box;
        };
        const auto add_length = [&](const QString& name, Length usual) {
            const Measure measure = look().measure;
            return add_number(name, qRound(measure.of(usual)), qRound(measure.of(generator::least_table.width)),
                              qRound(measure.of(generator::largest_table.width)), qs(measure.mark()));
        };
        list_rules(host);
        add("Rules", rules_, 2);
        const generator::Wishes usual;
        width_ = add_length("Table width", usual.table.width);
        depth_ = add_length("Table depth", usual.table.depth);
        players_ = add_number("Players", usual.players, 1, generator::most_players);
        hours_ = add_number("Hours", usual.hours, 1, generator::most_hours);
        kind_->addItems({"Any", "A meeting", "A defence", "A river crossing", "A rearguard", "A break-out"});
        connect(kind_, &QComboBox::activated, this, [this] { start_again(); });
        add("Kind of battle", kind_, 1);
        figures_ = new QComboBox;
        figures_->addItems({"Whatever the battle needs", "Our own, from a list or a scenario…"});
        connect(figures_, &QComboBox::activated, this, [this](int row) { choose_figures(row); });
        add("Figures", figures_, 2);
        for (QComboBox* box : {rules_, figures_})
            box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        return form;
    }

    /// Makes it the choice.
    void add_rules(const std::string& rules) {
        if (rules_->findData(qs(rules)) < 0)
            rules_->insertItem(rules_->count() - 1, qs(declaration_of(*make_rules(rules)).name), qs(rules));
        rules_->setCurrentIndex(chosen_rules_ = rules_->findData(qs(rules)));
    }

    void list_rules(Host& host) {
        rules_->addItem("A rule book from a file…");
        for (const std::string_view key : rule_set_keys()) add_rules(std::string(key));
        for (const std::string_view key : book::built_in_books()) add_rules(book::load_book_text(key));
        for (const std::filesystem::path& file : own_files(host.documents())) {
            try {
                if (kind_of(file) == FileKind::rule_book) add_rules(read_text(file).text);
            } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): choosing the file will say what is wrong.
            }
        }
        rules_->setCurrentIndex(chosen_rules_ =
                                    std::max(0, rules_->findText(QSettings().value("tonight/rules").toString())));
        connect(rules_, &QComboBox::activated, this, [this](int row) { choose_rules(row); });
    }

    void choose_rules(int row) {
        if (row + 1 < rules_->count()) chosen_rules_ = row;
        rules_->setCurrentIndex(chosen_rules_);
        if (row != chosen_rules_) {
            const auto file = ask_what_to_open(this, "A rule book", "Rule books (*.toml)");
            if (!file || !attempt(this, "That rule book cannot be used", [&] {
                    const Decoded read = read_text(*file);
                    book::read_book(read.text, path_text(*file));
                    tell_encoding(this, read.note);
                    add_rules(read.text);
                    remember_own_file(*file);
                }))
                return;
        }
        QSettings().setValue("tonight/rules", rules_->currentText());
        start_again();
    }

    /// The rows are none, the way to choose a file, and then the files that have been chosen.
    void choose_figures(int row) {
        if (row == chosen_figures_) return;
        if (row == 1) {
            const auto file = ask_what_to_open(this, "Your own figures",
                                               "Scenarios and army lists (*.toml *.csv *.xlsx *.ods *.txt)");
            figures_->setCurrentIndex(chosen_figures_);
            if (!file || !attempt(this, "Those figures cannot be used", [&] {
                    if (kind_to_open(*file) == FileKind::scenario) add_rules(load_scenario(*file).scenario.rules);
                }))
                return;
            figures_->addItem(from_path(file->filename()), from_path(*file));
            figures_->setCurrentIndex(figures_->count() - 1);
        }
        chosen_figures_ = figures_->currentIndex();
        start_again();
    }

    /// What is on offer no longer suits. Work in hand is dropped.
    void start_again(int after_milliseconds = 0) {
        ++round_;
        task_.cancel();
        for (OfferCard* card : cards_) card->clear();
        status_->setText("Making up battles, and trying each out…");
        progress_->setValue(0);
        progress_->show();
        settle_.start(after_milliseconds);
    }

    void make_offers() {
        if (task_.running()) return settle_.start(20);
        const generator::Wishes wishes{
            .rules = rules_->currentData().toString().toStdString(),
            .seed = QRandomGenerator::global()->generate(),
            .kind = kind_->currentIndex() > 0 ? std::optional(static_cast<generator::Kind>(kind_->currentIndex() - 1))
                                              : std::nullopt,
            .table = {look().measure.length(width_->value()), look().measure.length(depth_->value())},
            .players = players_->value(),
            .hours = hours_->value()};
        progress_->setMaximum(offer_count * wishes.most_trials);
        task_.start([this, wishes, figures = figures_->currentData().toString(),
                     round = round_] { return generate_all(wishes, figures, round); },
                    [this, round = round_](const auto& result) {
                        if (round != round_) return;
                        progress_->hide();
                        try {
                            status_->setText(qs(result.get()));
                        } catch (const std::exception& error) {
                            status_->setText(qs(error.what()));
                        }
                    });
    }

    /// On the other thread. Returns what there is to say of them all.
    std::string generate_all(generator::Wishes wishes, const QString& figures, int round) {
        std::vector<std::string> notes;
        if (!figures.isEmpty()) {
            generator::OwnForces own = generator::load_forces(to_path(figures), wishes.rules);
            wishes.forces = std::move(own.scenario);
            notes = std::move(own.notes);
        }
        const auto show = [this, round](const std::function<void()>& change) {
            task_.post([this, round, change] {
                if (round == round_) change();
            });
        };
        const bool any_kind = !wishes.kind;
        for (int number = 0; number < offer_count && !task_.cancelled(); ++number) {
            ++wishes.seed;
            if (any_kind) wishes.kind = static_cast<generator::Kind>(wishes.seed * 2 % generator::kind_keys.size());
            const generator::Generated made = generator::generate(wishes, [&](int trials) {
                if (trials % 8 == 0)
                    show([this, done = number * wishes.most_trials + trials] { progress_->setValue(done); });
                return !task_.cancelled();
            });
            show([this, number, made] { cards_[static_cast<std::size_t>(number)]->offer(made); });
        }
        constexpr std::size_t most_notes = 2;
        if (notes.size() > most_notes)
            return notes[0] + " Import the list in the scenario editor to see " +
                   counted(count_of(notes) - 1, "more note") + '.';
        return notes.empty() ? "Choose one, or change what you have for the evening." : joined(notes, " ");
    }

    QComboBox* rules_;
    QComboBox* kind_;
    QComboBox* figures_ = nullptr;
    QSpinBox* width_ = nullptr;
    QSpinBox* depth_ = nullptr;
    QSpinBox* players_ = nullptr;
    QSpinBox* hours_ = nullptr;
    QLabel* status_;
    QProgressBar* progress_;
    std::array<OfferCard*, offer_count> cards_{};
    int chosen_rules_ = 0;
    int chosen_figures_ = 0;
    int round_ = 0;
    QTimer settle_;
    BackgroundTask task_;
};

}  // namespace

std::unique_ptr<QWidget> tonight_screen(Host& host) {
    return std::make_unique<TonightScreen>(host);
}

}  // namespace adjutant::ui
