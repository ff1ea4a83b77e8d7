#include "ui/club/club.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTimer>

#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/print/print_dialog.h"

namespace adjutant::ui {

void plug_in_club(Plugins& plugins) {
    plugins.entries.push_back({"Tonight's game", [](Host& host) { host.show_screen(tonight_screen(host)); }, false,
                               "Three new battles, to suit your table and your players."});
    plugins.entries.push_back({"The club's record", [](Host& host) { host.show_screen(record_screen(host)); }});
}

QBoxLayout* head_screen(QWidget& screen, Host& host, const QString& title) {
    screen.setWindowTitle(title);
    screen.setObjectName(title);
    auto* row = new QHBoxLayout;
    add_button(row, "Back", [&host] { leave_screen(host, [&host] { host.show_start(); }); });
    QLabel* heading = plain_label(title);
    heading->setFont(typeface(22 * look().text_scale, true));
    row->addSpacing(10);
    row->addWidget(heading);
    row->addSpacing(10);
    auto* column = new QVBoxLayout(&screen);
    column->setContentsMargins(18, 12, 18, 14);
    column->setSpacing(10);
    column->addLayout(row);
    return row;
}

void leave_screen(Host& host, std::function<void()> work) {
    QTimer::singleShot(0, host.widget(), std::move(work));
}

void offer_printing(QWidget* parent, SavedBattle saved, Printout what, bool with_secrets) {
    const auto session = std::make_shared<const Session>(std::move(saved));
    auto* dialog = new PrintDialog(*session, with_secrets ? Viewer::umpire() : Viewer::everyone(), what, parent);
    // The connection keeps the session for as long as the dialog lasts.
    QObject::connect(dialog, &QObject::destroyed, [session] {});
    dialog->open();
}

}  // namespace adjutant::ui
