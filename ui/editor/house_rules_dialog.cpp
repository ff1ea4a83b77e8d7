#include "ui/editor/house_rules_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <algorithm>
#include <utility>

#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "ui/editor/shell/controls.h"
#include "ui/editor/shell/edited_file.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

/// The start of a key that names its page: "morale", or "types.line".
std::string section_of(const std::string& key) {
    const std::size_t dot = key.find('.');
    return key.substr(0, key.starts_with("types.") ? key.find('.', dot + 1) : dot);
}

class HouseRulesDialog final : public QDialog {
public:
    /// `rules` is empty if the values are no rule set's.
    HouseRulesDialog(QWidget* parent, std::string rules, RuleForm form, std::span<const RuleSetting> settings)
        : QDialog(parent), rules_(std::move(rules)), form_(std::move(form)) {
        setAttribute(Qt::WA_DeleteOnClose);
        std::ranges::copy_if(settings, std::back_inserter(house_), &RuleSetting::house);
        name_widget(this, "House rules");
        setWindowTitle("House rules: " + qs(form_.title));
        size_window(this, {980, 640});
        auto* layout = new QGridLayout(this);
        search_ = name_box("Search", {}, [this](const std::string& /*text*/) { show_page(); });
        search_->setPlaceholderText("Search the rules");
        name_widget(sections_, "Sections");
        connect(sections_, &QListWidget::currentRowChanged, this, [this] {
            search_->clear();
            show_page();
        });
        page_->setWidgetResizable(true);
        page_->setBackgroundRole(QPalette::Base);
        layout->addWidget(search_, 0, 0);
        layout->addWidget(sections_, 1, 0);
        if (!rules_.empty()) layout->addLayout(type_adder(), 0, 1);
        layout->addWidget(page_, 1, 1);
        layout->addWidget(warning_, 2, 0, 1, 2);
        layout->addLayout(buttons(), 3, 0, 1, 2);
        layout->setColumnStretch(0, 1);
        layout->setColumnStretch(1, 4);
        reload();
    }

protected:
    /// Enter after a search or a new type's name must not close the form.
    void keyPressEvent(QKeyEvent* event) override {
        const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (!enter || qobject_cast<QLineEdit*>(focusWidget()) == nullptr) QDialog::keyPressEvent(event);
    }

private:
    QLayout* type_adder() {
        auto* row = new QHBoxLayout;
        QLineEdit* name = name_box("New type", {}, [](const std::string& /*text*/) {});
        name->setPlaceholderText("its name");
        name->setMaximumWidth(180);
        like_ = choice_box("Like", {}, -1, [](int /*index*/) {});
        like_->setMinimumContentsLength(14);
        row->addStretch();
        row->addWidget(plain_label("A new unit type"));
        row->addWidget(name);
        row->addWidget(plain_label("like"));
        row->addWidget(like_);
        QPushButton* add = add_button(row, "Add type", [this, name] {
            if (add_type(name->text())) name->clear();
        });
        connect(name, &QLineEdit::returnPressed, add, &QPushButton::click);
        return row;
    }

    QLayout* buttons() {
        auto* row = new QHBoxLayout;
        if (!rules_.empty()) {
            add_button(row, "Load a club's set…", [this] { load(); });
            add_button(row, "Save this set…", [this] { save(); });
        }
        add_button(row, "Reset all", [this] { take({}); });
        row->addWidget(count_, 1);
        add_button(row, "Cancel", [this] { reject(); });
        use_ = add_button(row, "Use these rules", [this] {
            if (warn_unless([this] { form_.apply(house_); })) accept();
        });
        make_primary(use_);
        return row;
    }

    bool warn_unless(const std::function<void()>& work) {
        try {
            work();
            warning_->clear();
        } catch (const std::exception& error) {
            warning_->setText(qs(error.what()));
        }
        warning_->setHidden(warning_->text().isEmpty());
        return warning_->isHidden();
    }

    RuleValues values_with(std::span<const RuleSetting> settings) const {
        RuleValues values = form_.standard;
        values.lay_over(settings);
        return values;
    }

    /// The values may hold values that break play, on the way to others that do not.
    void check() {
        values_ = values_with(house_);
        use_->setEnabled(warn_unless([this] { form_.check(house_); }));
        count_->setText(house_.empty() ? "" : qs(counted(count_of(house_), "house rule")));
    }

    void reload(const std::string& section = {}) {
        check();
        const std::string wanted = section.empty() && sections_->currentRow() >= 0 ? present_section() : section;
        section_keys_ = {""};
        const QSignalBlocker quiet(sections_);
        sections_->clear();
        sections_->addItem("All that is changed");
        for (const Rule& rule : values_.rules()) {
            const std::string key = section_of(rule.key);
            if (std::ranges::count(section_keys_, key) > 0) continue;
            section_keys_.push_back(key);
            sections_->addItem(key.starts_with("types.") ? "Type: " + qs(key).mid(6) : key_as_words(key));
        }
        const auto found = std::ranges::find(section_keys_, wanted);
        const bool keep = found != section_keys_.end() && !(wanted.empty() && house_.empty());
        sections_->setCurrentRow(keep ? static_cast<int>(found - section_keys_.begin()) : 1);
        show_page();
        if (like_ == nullptr) return;
        like_->clear();
        for (const std::string& type : values_.names_under("types")) like_->addItem(qs(type));
    }

    const std::string& present_section() const {
        return section_keys_[static_cast<std::size_t>(sections_->currentRow())];
    }

    /// Moves to another whole set, unless the values refuse it.
    bool take(std::vector<RuleSetting> settings, const std::string& section = {}) {
        if (!warn_unless([&] { values_with(settings); })) return false;
        house_ = std::move(settings);
        reload(section);
        return true;
    }

    bool add_type(const QString& name) {
        const std::string key = name.simplified().toLower().replace(' ', '-').remove('.').toStdString();
        const auto require_fresh = [&] {
            if (key.empty() || like_->findText(qs(key)) >= 0)
                throw InputError("Give the new type a name that no other has.");
        };
        std::vector<RuleSetting> settings = house_;
        settings.push_back({"types." + key + ".like", like_->currentText().toStdString()});
        search_->clear();
        return warn_unless(require_fresh) && take(std::move(settings), "types." + key);
    }

    void remove_type(const std::string& section) {
        std::vector<RuleSetting> settings = house_;
        const std::string cell = ".strikes." + section.substr(section.find('.') + 1);
        std::erase_if(settings, [&](const RuleSetting& each) {
            return section_of(each.key) == section || each.key.ends_with(cell);
        });
        take(std::move(settings));
    }

    void set_value(const std::string& key, const RuleValue& value) {
        const auto found = std::ranges::find(house_, key, &RuleSetting::key);
        if (value == values_.find(key)->standard) {
            if (found != house_.end()) house_.erase(found);
        } else if (found == house_.end()) {
            house_.push_back({key, value});
        } else {
            found->value = value;
        }
        check();
    }

    static QWidget* control_for(const Rule& rule, const std::function<void(const RuleValue&)>& set) {
        const QString name = qs(rule.key);
        if (const int* number = std::get_if<int>(&rule.value))
            return number_box(name, *number, rule.least, rule.most, set);
        if (const bool* flag = std::get_if<bool>(&rule.value)) return tick_box(name, "Yes", *flag, set);
        if (const auto* length = std::get_if<Length>(&rule.value)) {
            return length_box(name, *length, inches(rule.least), inches(rule.most), set);
        }
        const QString word = qs(std::get<std::string>(rule.value));
        if (rule.choices.empty()) return name_box(name, word, set);
        QStringList words;
        for (const std::string& choice : rule.choices) words << qs(choice);
        return choice_box(name, words, static_cast<int>(words.indexOf(word)),
                          [set, words](int index) { set(words[index].toStdString()); });
    }

    void add_row(QGridLayout* grid, const Rule& rule, bool whole_key) {
        const int row = grid->rowCount();
        const std::string key = rule.key;
        const bool adds_type = key == section_of(key) + ".like";
        auto* words = new QVBoxLayout;
        words->setSpacing(0);
        const bool is_short = whole_key || key == section_of(key);
        words->addWidget(heading_label(key_as_words(is_short ? key : key.substr(section_of(key).size() + 1))));
        const bool has_floor = std::holds_alternative<int>(rule.value) && rule.least > 0;
        words->addWidget(
            muted_label(qs(rule.help) + (has_floor ? " At least " + QString::number(rule.least) + '.' : "")));
        grid->addLayout(words, row, 0);
        QLabel* origin = plain_label();
        name_widget(origin, "Origin of " + qs(key));
        auto* last = new QHBoxLayout;
        QPushButton* reset = add_button(last, adds_type ? "Remove" : "Reset", [this, key, adds_type] {
            if (adds_type) return remove_type(section_of(key));
            set_value(key, RuleValue(values_.find(key)->standard));
            show_page(true);
        });
        name_widget(reset, "Reset " + qs(key));
        const auto show_origin = [this, key, origin, reset, adds_type] {
            Rule now = *values_.find(key);
            reset->setEnabled(now.house);
            QString text = qs(capitalized(origin_text(now)));
            if (std::exchange(now.house, false) && !adds_type) {
                text += '\n' + qs(capitalized(origin_text(now))) + ": " + shown(to_text(now.standard));
            }
            origin->setText(text);
        };
        show_origin();
        QWidget* control = control_for(rule, [this, key, show_origin](const RuleValue& value) {
            set_value(key, value);
            show_origin();
        });
        grid->addWidget(control, row, 1);
        grid->addWidget(origin, row, 2);
        grid->addLayout(last, row, 3);
    }

    void show_page(bool keep_scroll = false) {
        const int scrolled = keep_scroll ? page_->verticalScrollBar()->value() : 0;
        const QString sought = search_->text().trimmed();
        const std::string& section = present_section();
        auto* page = new QWidget;
        auto* grid = new QGridLayout(page);
        grid->setSpacing(12);
        grid->setColumnStretch(0, 1);
        grid->setColumnMinimumWidth(1, 110);
        grid->setColumnMinimumWidth(2, 140);
        for (const Rule& rule : values_.rules()) {
            const QString words = key_as_words(rule.key) + ' ' + qs(rule.key + ' ' + rule.help);
            const bool wanted = !sought.isEmpty() ? words.contains(sought, Qt::CaseInsensitive)
                                : section.empty() ? rule.house
                                                  : section_of(rule.key) == section;
            if (wanted) add_row(grid, rule, !sought.isEmpty() || section.empty());
        }
        if (grid->count() == 0)
            grid->addWidget(muted_label(sought.isEmpty() ? "Nothing is changed yet." : "No rule has those words."));
        grid->setRowStretch(grid->rowCount(), 1);
        replace_page(page_, page);
        page_->verticalScrollBar()->setValue(scrolled);
    }

    void load() {
        const auto file = ask_what_to_open(this, "Load house rules", "House rules or a scenario (*.toml)");
        if (!file) return;
        attempt(this, "House rules", [&] {
            const Decoded saved = file_.read(*file);
            tell_encoding(this, saved.note);
            HouseRules loaded = read_house_rules(saved.text, path_text(*file));
            if (rules_key(loaded.rules) != rules_key(rules_)) {
                throw InputError(path_text(*file) + " is for the " + std::string(rules_key(loaded.rules)) +
                                 " rules. Choose a set for " + std::string(rules_key(rules_)) + '.');
            }
            take(std::move(loaded.settings));
        });
    }

    void save() {
        if (!warn_unless([this] { form_.check(house_); })) return;
        const auto file = ask_where_to_save(this, "Save house rules", file_stem(form_.title) + " house rules",
                                            "House rules (*.toml)");
        if (!file) return;
        attempt(this, "House rules", [&] {
            if (const auto done = file_.write(this, *file, write_house_rules({rules_, house_}))) count_->setText(*done);
        });
    }

    std::string rules_;
    RuleForm form_;
    EditedFile file_;
    std::vector<RuleSetting> house_;
    RuleValues values_;
    std::vector<std::string> section_keys_;  ///< The first, which is empty, gathers the house rules.
    QListWidget* sections_ = new QListWidget;
    QScrollArea* page_ = new QScrollArea;
    QLabel* warning_ = warning_label();
    QLabel* count_ = muted_label();
    QLineEdit* search_ = nullptr;
    QComboBox* like_ = nullptr;
    QPushButton* use_ = nullptr;
};

}  // namespace
}  // namespace adjutant::ui::editor

namespace adjutant::ui {

QDialog* open_house_rules(QWidget* parent, const std::string& rules, std::span<const RuleSetting> settings,
                          HouseRulesHandler apply) {
    const std::shared_ptr<const RuleSet> standard = make_rules(rules);
    const auto check = [rules](const std::vector<RuleSetting>& house) { make_rules(rules, house); };
    auto* dialog = new editor::HouseRulesDialog(
        parent, rules, {std::string(declaration_of(*standard).name), values_of(*standard), check, std::move(apply)},
        settings);
    dialog->open();
    return dialog;
}

void open_rule_form(QWidget* parent, RuleForm form, std::span<const RuleSetting> settings) {
    (new editor::HouseRulesDialog(parent, {}, std::move(form), settings))->open();
}

}  // namespace adjutant::ui
