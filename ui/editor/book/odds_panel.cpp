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
#include <set>

#include "core/book/book_file.h"
#include "core/engine/activation.h"
#include "core/engine/describer.h"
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

/// All that bears on the action: what it names, what it changes, and the same of whatever it calls for.
void gather_names(const book::BoundBook& bound, std::size_t which, bool turned, std::set<std::size_t>& followed,
                  std::vector<book::Name>& names) {
    using Is = book::Name::Is;
    const bool is_first = followed.empty();
    if (!followed.insert(which).second) return;
    const auto add = [&](book::Name name) {
        if (name.is == Is::in_state) name = {Is::state, name.party, name.index};
        if (turned) name = name.turned();
        if ((is_first || name.is != Is::fact) && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    std::ranges::for_each(bound.actions[which].names, add);
    for (const book::BoundRow& row : bound.actions[which].rows) {
        row.each_consequence([&](const book::BoundConsequence& each) {
            for (const book::Party party : {book::Party::unit, book::Party::target}) {
                for (const book::BoundAmount& amount : each.on(party).amounts) {
                    if (amount.does == book::Does::track) add({Is::track, party, amount.track});
                    if (amount.does == book::Does::stands || amount.does == book::Does::to_zone)
                        add({Is::stands, party});
                }
                if (const auto then = each.on(party).then)
                    gather_names(bound, *then, turned != (party == book::Party::target), followed, names);
            }
        });
    }
}

int usual_distance(const book::Action& action) {
    return printed_number(action.reach) == 0 ? 0 : 6;
}

/// The likeliest few, each with a bar.
QString fates_table(const QString& title, OddsReport odds) {
    constexpr std::size_t most_shown = 6;
    std::vector<ScoreChance>& fates = odds.scores;
    std::ranges::stable_sort(fates, std::greater(), &ScoreChance::chance);
    for (; fates.size() > most_shown; fates.pop_back())
        fates[most_shown - 1] = {0, fates[most_shown - 1].chance + fates.back().chance, "something else"};
    QString rows;
    for (const ScoreChance& each : fates) {
        constexpr int spaces_in_all = 18;
        rows +=
            "<tr><td><span style='background:" + result_color(each.result == "nothing" ? "no effect" : "", 2).name() +
            "'>" + QString("&nbsp;").repeated(std::max(1, qRound(each.chance * spaces_in_all))) +
            "</span></td><td align=right><b>" + percent(each.chance).toHtmlEscaped() + "</b></td><td>" +
            qs(capitalized(each.result)).toHtmlEscaped() + "</td></tr>";
    }
    return "<b>" + title + (odds.estimate ? ", roughly" : "") + "</b><table cellspacing=0 cellpadding=2>" + rows +
           "</table>";
}

}  // namespace

OddsPanel::OddsPanel(const BookDraft& draft)
    : draft_(draft),
      chart_(make_chart_view("Odds chart")),
      shares_(new QLabel),
      fates_(new QLabel),
      note_(warning_label()),
      controls_(new QScrollArea) {
    name_widget(this, "Odds");
    name_widget(shares_, "Chances");
    name_widget(fates_, "What happens");
    for (QLabel* label : {shares_, fates_}) {
        label->setTextFormat(Qt::RichText);
        label->setWordWrap(true);
    }
    chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    chart_->setFixedHeight(qRound(140 * look().text_scale));
    controls_->setWidgetResizable(true);
    controls_->setFrameShape(QFrame::NoFrame);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{fates_, chart_, shares_, note_}) column->addWidget(part);
    column->addWidget(controls_, 1);
}

std::optional<OddsPanel::Lever> OddsPanel::lever_for(const book::Name& name, const book::Scope& scope) const {
    using Is = book::Name::Is;
    const book::Book& rules = draft_.book();
    const bool own = name.party == book::Party::unit;
    if (name.is == Is::state) {
        const book::State& state = rules.states[name.index];
        return Lever{.name = own ? "unit." : "target.",
                     .caption = (own ? "its " : "the target's ") + state.key,
                     .values = state.values};
    }
    auto entry = std::ranges::find(scope.entries(), name, &book::Scope::Entry::name);
    const bool turned = entry == scope.entries().end();
    if (turned) entry = std::ranges::find(scope.entries(), name.turned(), &book::Scope::Entry::name);
    const bool by_type = !name.all && (name.is == Is::stat || name.is == Is::of_type || name.is == Is::move);
    if (entry == scope.entries().end() || by_type || name.is_thrown() ||
        (turned && (name.is != Is::fact || !action().is_two_sided())))
        return std::nullopt;
    Lever lever{(turned ? "target." : "") + entry->text, (turned ? "for the target, " : "") + entry->caption, 0,
                entry->is_flag ? 1 : limits::stands};
    if (name.all || name.is == Is::stands) {
        lever.usual.reset();
    } else if (name.is == Is::track) {
        std::tie(lever.most, lever.usual) = std::tie(rules.tracks[name.index].most, rules.tracks[name.index].start);
    }
    if (name.is == Is::fact) lever.most = action().ask[name.index].most;
    if (name.is == Is::grade) std::tie(lever.least, lever.most) = std::pair(-1, 2);
    if (name.is == Is::bound) lever.usual = lever.least = 1;
    if (name.is == Is::distance) lever.usual = usual_distance(action());
    return lever;
}

std::vector<OddsPanel::Lever> OddsPanel::levers() const {
    std::vector<book::Problem> none;
    const book::BoundBook bound = bind_book(draft_.book(), none);
    const book::Scope scope(draft_.book(), &action());
    std::set<std::size_t> followed;
    std::vector<book::Name> names;
    gather_names(bound, draft_.selected().index, false, followed, names);
    std::vector<Lever> levers;
    for (const book::Name& name : names) {
        const bool has_party = name.party == book::Party::unit || !action().reach.empty();
        if (std::optional<Lever> lever = has_party ? lever_for(name, scope) : std::nullopt)
            levers.push_back(std::move(*lever));
    }
    return levers;
}

std::optional<int> OddsPanel::value_of(const Lever& lever) const {
    const auto chosen = chosen_.find(lever.caption);
    if (chosen == chosen_.end() || chosen->second >= (lever.values.empty() ? lever.most + 1 : count_of(lever.values)))
        return lever.usual;
    return chosen->second < lever.least ? std::nullopt : std::optional(chosen->second);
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
        if (another) fates_->clear();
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
        battle[activation::whose] = 1;
        const auto can = std::ranges::find_if(battle.units, [&](const Unit& unit) {
            return !trial.rules->check(battle, {id, unit.id}) &&
                   (action().role != book::Role::fire ||
                    trial.rules->describer().profile(battle, unit).range > Length{});
        });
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
        const QString name = "Odds: " + qs(lever.caption);
        const QString caption = qs(capitalized(lever.caption));
        const int value = value_of(lever).value_or(-1);
        const auto choose = [this, key = lever.caption](int chosen) {
            chosen_[key] = chosen;
            show_odds();
        };
        if (!lever.values.empty()) {
            QStringList values;
            for (const std::string& each : lever.values) values << qs(each);
            form->addRow(plain_label(caption), choice_box(name, values, value, choose));
        } else if (lever.most == 1) {
            form->addRow(tick_box(name, caption, value != 0, choose));
        } else {
            QSpinBox* box = number_box(name, value, lever.usual ? lever.least : -1, lever.most, choose);
            if (!lever.usual) box->setSpecialValueText("usual");
            form->addRow(plain_label(caption), box);
        }
    }
    replace_page(controls_, page);
}

void OddsPanel::show_odds() try {
    const Position trial = muster(trial_scenario(write_book(draft_.book())));
    const List<UnitId, Unit>& units = trial.battle.units;
    OddsQuery query{.kind = OddsKind::action, .units = {units[UnitId(types_.first)].number}, .action = action().name};
    if (has_target_) query.targets = {units[UnitId(count_of(units) / 2 + types_.second)].number};
    for (const Lever& lever : levers_) {
        const std::optional<int> value = value_of(lever);
        if (!lever.values.empty()) {
            query.given.push_back({lever.name + book::is_type_name(lever.values[static_cast<std::size_t>(*value)]), 1});
        } else if (value) {
            query.given.push_back({lever.name, static_cast<double>(*value)});
        }
    }
    if (has_target_) query.distance = inches(usual_distance(action()));
    // It follows every key, so a long chain is only sampled.
    query.budget = 10'000;
    chart(exact_odds(trial, query).scores);
    query.told = has_target_ ? Told::target : Told::unit;
    fates_->setText(
        fates_table(has_target_ ? "What happens to the target" : "What happens to the unit", exact_odds(trial, query)));
    note_->hide();
} catch (const InputError& error) {
    chart({});
    fates_->clear();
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
        QList<QPointF> underside;
    };
    std::vector<Result> results;
    std::vector<int> seen;
    std::map<int, double> heights;  // One score may have several results, which are stacked.
    double tallest = 0;
    for (const ScoreChance& each : scores) {
        auto result = std::ranges::find(results, each.result, &Result::name);
        if (result == results.end()) result = results.insert(result, {each.result});
        result->chance += each.chance;
        if (each.chance < too_small_to_see) continue;
        const double left = each.score - half_a_bar;
        const double right = each.score + half_a_bar;
        const double top = heights[each.score] += each.chance * 100;
        const double foot = top - each.chance * 100;
        result->outline << QPointF(left, foot) << QPointF(left, top) << QPointF(right, top) << QPointF(right, foot);
        result->underside << QPointF(left, foot) << QPointF(right, foot);
        seen.push_back(each.score);
        tallest = std::max(tallest, top);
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
        auto* foot = new QLineSeries(area);
        foot->append(result.underside);
        area->setUpperSeries(top);
        area->setLowerSeries(foot);
        bars->addSeries(area);
        area->setPen(Qt::NoPen);
        area->setBrush(color);
        area->attachAxis(up);
        area->attachAxis(across);
    }
    show_chart(*chart_, std::move(bars));
    chart_->setVisible(action().kind != book::ThrowKind::none);
    shares_->setText("<table cellspacing=0 cellpadding=2>" + rows + "</table>");
}

}  // namespace adjutant::ui::editor
