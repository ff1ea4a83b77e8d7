#include "ui/editor/book/odds_panel.h"

#include <QAreaSeries>
#include <QChartView>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineSeries>
#include <QScrollArea>
#include <QSpinBox>
#include <QValueAxis>
#include <algorithm>

#include "core/book/book_file.h"
#include "core/book/scope.h"
#include "core/engine/rule_set.h"
#include "core/model/limits.h"
#include "core/opponent/simulate/book_trial.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"
#include "ui/review/charts.h"

namespace adjutant::ui::editor {
namespace {

QColor result_color(const std::string& result, std::size_t place) {
    constexpr std::array<QRgb, 7> colors{0x2b6cb0, 0xd08a1d, 0xb5402f, 0x3f8f5b, 0x7a4fa3, 0x1f9aa5, 0x8a6d4b};
    return result == "no effect" ? theme().muted : legible(colors[place % colors.size()], theme());
}

/// The name as the other side of an opposed throw would be known by.
std::string other_sides(const std::string& name) {
    if (name.starts_with("unit.")) return "target" + name.substr(name.find('.'));
    if (name.starts_with("target.")) return "unit" + name.substr(name.find('.'));
    if (name == "cover") return "unit.cover";
    return name == "distance" || name == "bound" || name == "flank" || name == "active" ? name : "target." + name;
}

}  // namespace

OddsPanel::OddsPanel(const BookDraft& draft)
    : draft_(draft),
      chart_(make_chart_view("Odds chart")),
      shares_(new QLabel),
      note_(warning_label()),
      controls_(new QScrollArea) {
    name_widget(this, "Odds");
    name_widget(shares_, "Chances");
    shares_->setTextFormat(Qt::RichText);
    shares_->setWordWrap(true);
    chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    chart_->setFixedHeight(qRound(190 * look().text_scale));
    controls_->setWidgetResizable(true);
    controls_->setFrameShape(QFrame::NoFrame);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{chart_, shares_, note_}) column->addWidget(part);
    column->addWidget(controls_, 1);
}

std::vector<OddsPanel::Lever> OddsPanel::levers() const {
    const book::Book& rules = draft_.book();
    const std::vector<std::string> stats = stats_of(rules);
    std::vector<Lever> levers;
    const auto add = [&](const std::string& name) {
        const std::string word = name.substr(name.find('.') + 1);
        const bool of_a_unit = word != name;
        const bool by_type =
            of_a_unit && (std::ranges::count(stats, word) > 0 || word.starts_with("is_") || word == "move");
        if (by_type || std::ranges::count(levers, name, &Lever::name) > 0) return;
        const auto track = std::ranges::find(rules.tracks, word, &book::Track::key);
        levers.push_back(of_a_unit && track != rules.tracks.end() ? Lever{name, track->most, track->start}
                         : word == "stands"                       ? Lever{name, limits::stands, -1}
                         : word == "lost" || word == "in_zone"    ? Lever{name, limits::stands}
                         : name == "distance" ? Lever{name, book::most::inches, action().reach == "0" ? 0 : 6}
                         : name == "bound"    ? Lever{name, limits::bounds, 1}
                                              : Lever{name});
    };
    const auto add_all = [&](const std::string& formula, bool both) {
        for (const std::string& name :
             formula.empty() ? std::vector<std::string>() : book::Expression(formula).names()) {
            add(name);
            if (both) add(other_sides(name));
        }
    };
    each_number(
        action().kind,
        [&](const char* /*key*/, bool /*required*/, const std::string& formula) {
            add_all(formula, action().kind == book::ThrowKind::opposed);
        },
        action().numbers);
    for (const book::Row& row : action().result) {
        add_all(row.from, false);
        add_all(row.to, false);
    }
    return levers;
}

void OddsPanel::refresh() {
    const bool of_action = draft_.selected().part == book::Part::action;
    setVisible(of_action);
    if (!of_action) return charted_.reset();
    const bool sound = draft_.problems().empty();
    const bool another = charted_ != draft_.selected().index;
    controls_->setEnabled(sound);
    if (!sound) {
        // The last chart stays while a formula is half typed.
        if (another) chart({});
        note_->setText("The odds will follow once the problems below are mended.");
        note_->show();
        return;
    }
    QStringList names;
    for (const book::Type& type : draft_.book().types) names << key_as_words(type.key);
    if (another || names != type_names_) {
        charted_ = draft_.selected().index;
        chosen_.clear();
        // The first type that can take the action is the likeliest to be meant.
        const Position trial = muster(trial_scenario(write_book(draft_.book())));
        const auto id = ActionId(trial.rules->declaration().actions.size() - draft_.book().actions.size() + *charted_);
        Battle battle = trial.battle;
        battle.phase = trial.rules->declaration().phase(book::key_from(action().phase)).value_or(battle.phase);
        const auto can = std::ranges::find_if(
            battle.units, [&](const Unit& unit) { return !trial.rules->check(battle, {id, unit.id}); });
        types_ = {can == battle.units.end() ? 0 : can->id.value % count_of(names), 0};
    }
    if (another || names != type_names_ || levers() != levers_ || has_target_ == action().reach.empty()) {
        type_names_ = names;
        lay_out_levers();
    }
    show_odds();
}

void OddsPanel::lay_out_levers() {
    levers_ = levers();
    has_target_ = !action().reach.empty();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 6, 0);
    form->setVerticalSpacing(3);
    form->addRow(heading_label("Supposing"));
    for (const Side party : both_sides) {
        const QString name = party == Side::first ? "Unit" : "Target";
        if (party == Side::second && !has_target_) continue;
        form->addRow(plain_label(name),
                     choice_box("Odds: " + name, type_names_, types_[party], [this, party](int type) {
                         types_[party] = type;
                         show_odds();
                     }));
    }
    for (const Lever& lever : levers_) {
        const QString name = qs(lever.name);
        const int value = chosen_.contains(lever.name) ? chosen_.at(lever.name) : lever.usual;
        const auto choose = [this, key = lever.name](int chosen) {
            chosen_[key] = chosen;
            show_odds();
        };
        if (lever.most == 1) {
            form->addRow(plain_label(name), tick_box("Odds: " + name, "", value != 0, choose));
            continue;
        }
        QSpinBox* box = number_box("Odds: " + name, value, std::min(lever.usual, 0), lever.most, choose);
        if (lever.usual < 0) box->setSpecialValueText("all");
        form->addRow(plain_label(name), box);
    }
    replace_page(controls_, page);
}

void OddsPanel::show_odds() try {
    const Position trial = muster(trial_scenario(write_book(draft_.book())));
    const List<UnitId, Unit>& units = trial.battle.units;
    OddsQuery query{.kind = OddsKind::action, .units = {units[UnitId(types_.first)].number}, .action = action().name};
    if (has_target_) query.targets = {units[UnitId(count_of(units) / 2 + types_.second)].number};
    for (const Lever& lever : levers_) {
        const int value = chosen_.contains(lever.name) ? chosen_.at(lever.name) : lever.usual;
        if (value >= 0) query.given.push_back({lever.name, static_cast<double>(value)});
    }
    chart(exact_odds(trial, query).scores);
    note_->hide();
} catch (const InputError& error) {
    chart({});
    note_->setText(qs(error.what()));
    note_->show();
}

void OddsPanel::chart(const std::vector<ScoreChance>& scores) {
    constexpr double too_small_to_see = 0.0005;
    constexpr double half_a_bar = 0.42;
    struct Result {
        std::string name;
        double chance = 0;
        QList<QPointF> outline;
    };
    std::vector<Result> results;
    std::vector<int> seen;
    double tallest = 0;
    for (const ScoreChance& each : scores) {
        auto result = std::ranges::find(results, each.result, &Result::name);
        if (result == results.end()) result = results.insert(result, {each.result});
        result->chance += each.chance;
        if (each.chance < too_small_to_see) continue;
        const double left = each.score - half_a_bar;
        const double right = each.score + half_a_bar;
        result->outline << QPointF(left, 0) << QPointF(left, each.chance * 100) << QPointF(right, each.chance * 100)
                        << QPointF(right, 0);
        seen.push_back(each.score);
        tallest = std::max(tallest, each.chance * 100);
    }
    std::unique_ptr<QChart> bars = blank_chart("Chance of each score, in percent", theme());
    QValueAxis* up = count_axis(tallest * 1.05, theme(), 4);
    QValueAxis* across = count_axis(seen.empty() ? 1 : seen.back() - seen.front(), theme(), 8);
    if (!seen.empty()) across->setRange(seen.front() - 0.6, seen.back() + 0.6);
    across->setGridLineVisible(false);
    bars->addAxis(up, Qt::AlignLeft);
    bars->addAxis(across, Qt::AlignBottom);
    QString rows;
    for (std::size_t place = 0; const Result& result : results) {
        const QColor color = result_color(result.name, place);
        place += result.name == "no effect" ? 0U : 1U;
        rows += "<tr><td style='color:" + color.name() + "'>■</td><td align=right><b>" +
                percent(result.chance).toHtmlEscaped() + "</b></td><td>" +
                qs(capitalized(result.name)).toHtmlEscaped() + "</td></tr>";
        if (result.outline.isEmpty()) continue;
        auto* area = new QAreaSeries;
        auto* top = new QLineSeries(area);
        top->append(result.outline);
        area->setUpperSeries(top);
        bars->addSeries(area);
        area->setPen(Qt::NoPen);
        area->setBrush(color);
        area->attachAxis(up);
        area->attachAxis(across);
    }
    show_chart(*chart_, std::move(bars));
    shares_->setText("<table cellspacing=0 cellpadding=2>" + rows + "</table>");
}

}  // namespace adjutant::ui::editor
