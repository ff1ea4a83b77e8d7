#include "ui/editor/editor.h"

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "ui/editor/editor_window.h"

namespace adjutant::ui {
namespace {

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

}  // namespace

std::vector<Entry> editor_entries() {
    return {{"Scenario editor", resume_editor},
            {"Edit a copy of this scenario", edit_copy, true},
            {"New scenario from the survivors",
             [](Host& host) { show_editor(host, survivors_of(host.session()->position())); }, true}};
}

}  // namespace adjutant::ui
