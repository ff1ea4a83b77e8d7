#include "ui/editor/editor.h"

#include "core/book/book_file.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/file_kind.h"
#include "ui/editor/book/book_window.h"
#include "ui/editor/editor_window.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

using editor::BookWindow;
using editor::EditorWindow;
using editor::SafeCopy;

void show_editor(Host& host, Scenario scenario) {
    (new EditorWindow(host, {std::move(scenario), {}}))->show();
}

/// With the work that a crash interrupted, or else blank.
void resume_editor(Host& host) {
    auto safe_copy = std::make_unique<SafeCopy>();
    std::optional<SafeCopy::Work> work = safe_copy->recover();
    if (!work) return show_editor(host, blank_scenario(rule_set_keys().front()));
    (new EditorWindow(host, std::move(*work), std::move(safe_copy)))->show();
}

void edit_copy(Host& host) {
    show_editor(host, read_draft(host.session()->saved().scenario, "The battle's scenario"));
}

BookWindow& show_book(Host& host, book::Book book, std::optional<std::filesystem::path> file = {}) {
    const auto make_scenario = [&host](const std::string& text) { show_editor(host, blank_scenario(text)); };
    auto* window = new BookWindow(host.widget(), std::move(book), {"Make a scenario", make_scenario}, std::move(file));
    window->show();
    return *window;
}

}  // namespace

std::vector<Entry> editor_entries() {
    return {{"Scenario editor", resume_editor},
            {"Edit a copy of this scenario", edit_copy, true},
            {"New scenario from the survivors",
             [](Host& host) { show_editor(host, survivors_of(host.session()->position())); }, true}};
}

void plug_in_rule_books(Plugins& plugins) {
    plugins.entries.push_back({"Write a rule book", [](Host& host) {
                                   show_book(host, BookWindow::read(book::built_in_books().front())).recover();
                               }});
    plugins.openers.push_back(
        {std::string(usual_ending(FileKind::rule_book)),
         [](Host& host, const std::filesystem::path& file) { show_book(host, BookWindow::read(file), file); }});
}

void edit_rule_book(QWidget* parent, const std::string& book_text, const std::string& caption,
                    std::function<void(const std::string& book_text)> take) {
    (new BookWindow(parent, book::read_book(book_text, "The rule book"), {qs(caption), std::move(take), true}))->show();
}

}  // namespace adjutant::ui
