#include "ui/window/reading.h"

#include <QDialog>

#include "core/rules/catalogue.h"
#include "ui/look/text.h"

namespace adjutant::ui {

QWidget* open_passages(QWidget* parent, const QString& title, const std::vector<Passage>& passages) {
    auto* view = new DrawingView(title, &Theme::panel, {20, 8, 20, 16});
    view->setFocusPolicy(Qt::StrongFocus);
    view->set_zoom(look().text_scale);
    view->set_layout([passages](QSizeF room) {
        Drawing drawing(room.width());
        for (const auto& [heading, text] : passages) {
            if (text.isEmpty()) continue;
            drawing.add(heading, {17, theme().ink, true}, 12);
            drawing.add(text.trimmed(), {14, theme().ink}, 5);
        }
        return drawing;
    });
    return reading_window(parent, title, view, {640, 540});
}

QWidget* open_about(QWidget* parent) {
    QStringList sources;
    for (const std::string_view key : rule_set_keys()) {
        const std::shared_ptr<const RuleSet> rules = make_rules(key);
        sources << qs(declaration_of(*rules).name) + ": " + qs(declaration_of(*rules).credit);
    }
    return open_passages(
        parent, "About Adjutant",
        {{"Adjutant " ADJUTANT_VERSION, "A game master's assistant for miniature wargames."},
         {"The rules are Wally Simon's",
          "He described them in battle reports in the PW Review. A report is not a rulebook, so the gaps are filled "
          "with rulings and defaults that are ours and not his. The rule pages and the house-rule form mark which is "
          "which."},
         {{}, sources.join('\n')},
         {"Licence",
          "Built with Qt " QT_VERSION_STR
          ". Qt Charts makes a distributed build GPL-3.0. The folder “licences” has the licence of each library, and "
          "says where its source is. It is beside the program on Windows, and in /usr/share/doc/adjutant on Debian."}});
}

}  // namespace adjutant::ui
