#include "ui/editor/entry_points.h"

#include "core/book/book_file.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/file_kind.h"
#include "ui/editor/book/book_window.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

using editor::BookWindow;
using editor::ScenarioWindow;

ScenarioWindow& show_editor(Host& host, Scenario scenario) {
    auto* window = new ScenarioWindow(host, std::move(scenario));
    window->show();
    return *window;
}

void edit_copy(Host& host) {
    show_editor(host, read_draft(host.session()->saved().scenario, "The battle's scenario"));
}

void show_book(Host& host, const std::optional<std::filesystem::path>& file) {
    auto window = std::make_unique<BookWindow>(
        host.widget(), [&host](const std::string& text) { show_editor(host, blank_scenario(text)); });
    file ? window->open(*file) : window->recover();
    window.release()->show();
}

}  // namespace

std::vector<Entry> editor_entries() {
    return {
        {"Scenario editor", [](Host& host) { show_editor(host, blank_scenario(rule_set_keys().front())).recover(); }},
        {"Edit a copy of this scenario", edit_copy, true},
        {"New scenario from the survivors",
         [](Host& host) {
             show_editor(host, survivors_of(host.session()->position(), host.session()->saved().scenario));
         },
         true}};
}

void plug_in_rule_books(Plugins& plugins) {
    plugins.entries.push_back({"Write a rule book", [](Host& host) { show_book(host, {}); }});
    plugins.openers.push_back({std::string(usual_ending(FileKind::rule_book)), show_book});
}

void edit_rule_book(QWidget* parent, const std::string& book_text, const std::string& caption,
                    std::function<void(const std::string& book_text)> take) {
    (new BookWindow(parent, book::read_book(book_text, "The rule book"), qs(caption), std::move(take)))->show();
}

}  // namespace adjutant::ui
