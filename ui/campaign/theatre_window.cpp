#include "ui/campaign/theatre_window.h"

#include <fmt/core.h>

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "ui/editor/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/host.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr const char* unsaved_theatre_key = "unsaved_campaign";
constexpr const char* theatre_caption = "Campaign editor";

std::string balance_in_words(const campaign::Theatre& theatre, const campaign::Balance& balance) {
    return fmt::format(
        "In {} campaigns by the computer, {} won {} and {} won {}, with {} drawn. They averaged {:.1f} battles and a "
        "score of {:.1f}, where a win needs {}.{}",
        balance.campaigns, theatre.name(campaign::invader), balance.wins.first, theatre.name(campaign::defender),
        balance.wins.second, balance.draws(), balance.mean(balance.battles), balance.mean(balance.score),
        theatre.rules.win,
        std::min(balance.wins.first, balance.wins.second) * 5 < balance.campaigns
            ? " That is one-sided: change the scores under House rules, End."
            : "");
}

}  // namespace

TheatreWindow::TheatreWindow(Host& host, const std::optional<std::filesystem::path>& file, Start start)
    : QWidget(host.widget(), Qt::Window),
      host_(host),
      start_(std::move(start)),
      map_(new DrawingView("Campaign map", &Theme::ground, {4, 4, 4, 4}, this)),
      form_(new QScrollArea(this)),
      problems_(new QListWidget(this)),
      status_(editor::muted_label()) {
    editor::name_widget(this, theatre_caption);
    setAttribute(Qt::WA_DeleteOnClose);
    form_->setWidgetResizable(true);
    form_->setBackgroundRole(QPalette::Base);
    form_->setFixedWidth(qRound(330 * look().text_scale));
    editor::name_widget(problems_, "Problems");
    problems_->setWordWrap(true);
    problems_->setFixedHeight(qRound(60 * look().text_scale));
    auto* layout = new QVBoxLayout(this);
    auto* panels = new QHBoxLayout;
    layout->addLayout(tool_row());
    layout->addLayout(panels, 1);
    layout->addWidget(problems_);
    panels->addLayout(map_panel(), 1);
    panels->addWidget(form_);
    editor::size_window(this, {1200, 820});
    connect(&trial_timer_, &QTimer::timeout, this, [this] { follow_trial(); });
    const std::string unsaved = QSettings().value(unsaved_theatre_key).toString().toStdString();
    begin(file);
    if (file || unsaved.empty() || !campaign::faults_in(unsaved, "").empty()) return;
    edit([&](campaign::Theatre& edited) { edited = campaign::read_theatre(unsaved, ""); });
    status_->setText("Recovered your unsaved work");
}

void TheatreWindow::begin(const std::optional<std::filesystem::path>& file) {
    const Decoded read = file ? read_text(*file) : Decoded{std::string(campaign::shipped_campaign())};
    campaign::Theatre fresh = campaign::read_theatre(read.text, file ? path_text(*file) : "Our campaign");
    if (!settle_unsaved()) return;
    tell_encoding(this, read.note);
    kept_ = write_theatre(fresh);
    versions_ = {std::move(fresh)};
    now_ = 0;
    file_ = file;
    travel(0);
}

void TheatreWindow::edit(const Change& change, const QString& field) {
    constexpr std::size_t most_versions = 100;
    campaign::Theatre edited = theatre();
    change(edited);
    const bool typing_on = std::exchange(typing_, field) == field && !field.isEmpty();
    if (write_theatre(edited) != text_) {
        versions_.resize(typing_on && now_ > 0 ? now_ : now_ + 1);
        if (versions_.size() == most_versions) versions_.erase(versions_.begin());
        now_ = versions_.size();
        versions_.push_back(std::move(edited));
    } else if (!typing_on) {
        typing_.clear();
    }
    refresh(field.isEmpty());
}

void TheatreWindow::travel(int steps) {
    now_ += static_cast<std::size_t>(steps);
    typing_.clear();
    chosen_.reset();
    square_.reset();
    refresh(true);
}

void TheatreWindow::refresh(bool with_form) {
    text_ = write_theatre(theatre());
    faults_ = campaign::faults_in(text_, "");
    // The lines of a file that the user never sees would mean nothing to him.
    for (std::string& fault : faults_) fault.erase(0, fault.find(": ") + 2);
    if (with_form) editor::replace_page(form_, form());
    map_->refresh();
    undo_->setEnabled(now_ > 0);
    redo_->setEnabled(now_ + 1 < versions_.size());
    setWindowTitle(qs(theatre().title) + " – " + theatre_caption);
    status_->setText(text_ != kept_ ? "Not saved yet" : file_ ? "Saved as " + from_path(file_->filename()) : "");
    if (text_ != kept_ && faults_.empty()) QSettings().setValue(unsaved_theatre_key, qs(text_));
    if (tried_ != text_) stale_ = true;
    show_problems();
    constexpr int pause_in_editing = 600;
    trial_timer_.start(pause_in_editing);
}

void TheatreWindow::show_problems() {
    problems_->clear();
    for (const std::string& fault : faults_)
        (new QListWidgetItem(qs(fault), problems_))->setForeground(theme().warning);
    if (!faults_.empty()) return;
    problems_->addItem("It can be played. " + (balance_ && tried_ == text_ ? qs(balance_in_words(theatre(), *balance_))
                                                                           : "Playing some trial campaigns…"));
}

/// The trial campaigns are played on other threads, for one version at a time.
void TheatreWindow::follow_trial() {
    if (trying_.valid()) {
        if (trying_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        try {
            balance_ = trying_.get();
        } catch (const InputError& error) {
            stale_ ? tried_.clear() : faults_.push_back(error.what());
        }
        show_problems();
    }
    if (tried_ == text_ || !faults_.empty()) return trial_timer_.stop();
    tried_ = text_;
    balance_.reset();
    stale_ = false;
    trying_ = std::async(std::launch::async, [text = text_, &stale = stale_] {
        constexpr int trials = 100;
        return campaign::simulate_campaigns(text, "The campaign", 1, trials, [&](int /*done*/) {
            if (stale) throw InputError("The campaign has changed.");
        });
    });
}

bool TheatreWindow::settle_unsaved() {
    if (text_ == kept_) return true;
    if (!settle_changes(this, theatre_caption, "Save the changes to this campaign?", [this] { return save(false); }))
        return false;
    QSettings().remove(unsaved_theatre_key);
    return true;
}

void TheatreWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(settle_unsaved());
    if (event->isAccepted() && versions_.size() > 1) QSettings().remove(unsaved_theatre_key);
}

bool TheatreWindow::save(bool ask_where) {
    attempt(this, "Not saved", [&] {
        if (!faults_.empty()) throw InputError(faults_.front());
        const auto file = file_ && !ask_where
                              ? file_
                              : ask_where_to_save(this, "Save the map and forces",
                                                  file_stem(theatre().title) + ".campaign", "Campaign maps (*.toml)");
        if (!file) return;
        require_replaceable(*file, FileKind::theatre);
        write_file(*file, QByteArray::fromStdString(text_));
        QSettings().remove(unsaved_theatre_key);
        file_ = file;
        kept_ = text_;
        refresh(false);
    });
    return kept_ == text_;
}

void TheatreWindow::start() {
    attempt(this, "Not ready", [this] {
        if (!faults_.empty()) throw InputError(faults_.front());
        if (text_ != kept_) {
            if (!file_) file_ = host_.new_file(theatre().title, std::string(usual_ending(FileKind::theatre)));
            if (!save(false)) return;
        }
        start_(text_);
        close();
    });
}

}  // namespace adjutant::ui
