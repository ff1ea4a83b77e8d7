#include "ui/campaign/letter_window.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

#include "core/campaign/lines/vocabulary.h"
#include "core/text/wording.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

class LetterWindow final : public QDialog {
public:
    LetterWindow(QWidget* parent, const campaign::Theatre& theatre, campaign::State state,
                 campaign::PostedOrders posted, std::function<QString(const campaign::PostedOrders&)> seal)
        : QDialog(parent), theatre_(theatre), state_(std::move(state)), posted_(std::move(posted)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setObjectName("Letter");
        setWindowTitle(qs("The " + theatre.name(posted_.side) + " orders for turn ") + QString::number(posted_.turn));
        auto* sheet = new QWidget;
        auto* column = new QVBoxLayout(sheet);
        for (const std::string& stray : posted_.strays) add_stray(*column, stray);
        if (!posted_.asides.empty()) {
            column->addWidget(heading_label("Outside the form, and not obeyed"));
            column->addWidget(plain_label(qs(joined(posted_.asides, "\n")), true));
            column->addSpacing(8);
        }
        auto* grid = new QGridLayout;
        column->addLayout(grid);
        column->addStretch();
        grid->setHorizontalSpacing(18);
        for (int i = 0; const char* title : {"Force", "Written", "Order", "Understood"}) {
            grid->addWidget(heading_label(title), 0, i);
            grid->setColumnStretch(i, i < 2 ? 2 : 3);
            ++i;
        }
        for (campaign::PostedOrder& order : posted_.forces) add_force(*grid, order);
        auto* scroll = new QScrollArea;
        scroll->setWidgetResizable(true);
        scroll->setWidget(sheet);

        auto* buttons = new QHBoxLayout;
        buttons->addWidget(status_, 1);
        add_button(buttons, "Cancel", [this] { reject(); });
        seal_ = add_button(buttons, "Seal the orders", [this, seal = std::move(seal)] {
            const QString trouble = seal(posted_);
            trouble.isEmpty() ? accept() : tell(this, "The orders were not sealed", trouble);
        });
        auto* whole = new QVBoxLayout(this);
        whole->addWidget(scroll, 1);
        whole->addLayout(buttons);
        editor::make_primary(seal_);
        editor::size_window(this, {1080, std::min(sheet->heightForWidth(1040) + 110, 680)});
        show_status();
    }

private:
    void add_stray(QVBoxLayout& column, const std::string& stray) {
        auto* row = new QHBoxLayout;
        QLabel* label = editor::warning_label();
        label->setText(qs(stray));
        row->addWidget(label, 1);
        row->addWidget(editor::tick_box("Pass over", "Pass it over", false, [this, stray](bool ticked) {
            ticked ? void(posted_.strays.erase(std::ranges::find(posted_.strays, stray)))
                   : posted_.strays.push_back(stray);
            show_status();
        }));
        column.addLayout(row);
    }

    void add_force(QGridLayout& grid, campaign::PostedOrder& order) {
        const QString name = qs(order.name);
        QLabel* understood = plain_label({}, true);
        auto* field = new QLineEdit(order.written.empty() ? "" : qs(order.written.front()));
        editor::name_widget(field, "Order for " + name);
        field->setPlaceholderText("as before");
        field->setCursorPosition(0);
        auto* offers = new QWidget;
        auto* offered = new QVBoxLayout(offers);
        offered->setContentsMargins({});
        const auto show_order = [&order, understood, offers] {
            understood->setText(qs(order.fault + order.understood));
            understood->setStyleSheet(order.fault.empty() ? QString() : "color: " + theme().warning.name());
            offers->setHidden(order.fault.empty());
        };
        const auto take = [=, this, &order](const std::string& text) {
            if (field->text() != qs(text)) field->setText(qs(text));
            order = read_order(on_one_line(text), theatre_, state_, order.force);
            show_order();
            show_status();
        };
        connect(field, &QLineEdit::textEdited, this, [take](const QString& text) { take(text.toStdString()); });
        for (const std::string& offer : order.offers)
            add_button(offered, "Take “" + abridged(offer, 40) + "”", [take, offer] { take(offer); });
        auto* entry = new QHBoxLayout;
        entry->addWidget(field, 1);
        QMenu* menu = editor::add_menu_button(entry, "Choose");
        editor::name_widget(menu, "Choices for " + name);
        connect(menu, &QMenu::aboutToShow, this, [=, this, &order] { fill_menu(*menu, order, take); });
        auto* mending = new QVBoxLayout;
        mending->setSpacing(6);
        mending->addLayout(entry);
        mending->addWidget(offers);

        std::vector<std::string> written = order.written;
        for (const std::string& older : order.outranked) written.push_back("in place of the quoted “" + older + "”");
        const int row = grid.rowCount() + 1;
        auto* rule = new QFrame;
        rule->setFixedHeight(1);
        rule->setStyleSheet("background: " + theme().rule.name());
        grid.addWidget(rule, row - 1, 0, 1, 4);
        grid.addWidget(plain_label(name + "\nat " + qs(theatre_.country.place(state_.forces[order.force].at)), true),
                       row, 0);
        grid.addWidget(written.empty() ? editor::muted_label("Nothing") : plain_label(qs(joined(written, "\n")), true),
                       row, 1);
        grid.addLayout(mending, row, 2);
        grid.addWidget(understood, row, 3);
        show_order();
    }

    /// Each choice changes one part of the order, and keeps the rest.
    void fill_menu(QMenu& menu, const campaign::PostedOrder& order,
                   const std::function<void(const std::string&)>& take) {
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu.clear();
        const campaign::March now = order.march.value_or(state_.forces[order.force].orders);
        const auto offer = [&](QMenu* in, const std::string& caption, const std::string& change) {
            campaign::Words words(change);
            campaign::March changed = read_march(words, theatre_, now);
            if (change == "hold") changed = {now.to, now.leaves, now.supports, now.via, changed.stance};
            in->addAction(as_caption(qs(caption)), this, [take, text = march_words(theatre_, changed)] { take(text); });
        };
        menu.addAction("As before", this, [take] { take("as before"); });
        offer(&menu, "Stay", "stay");
        if (posted_.side == campaign::invader) offer(&menu, "Off the south edge", "leave");
        const campaign::Country& country = theatre_.country;
        QMenu* places = menu.addMenu("To a town or depot");
        QMenu* squares = menu.addMenu("To a square");
        for (campaign::Square at; at.x < country.width; ++at.x) {
            QMenu* file = squares->addMenu(qs(name_of(at).substr(0, 1)));
            for (at.y = 0; at.y < country.height; ++at.y) {
                offer(file, country.place(at), name_of(at));
                if (site_at(country.towns, at) || site_at(country.depots, at))
                    offer(places, country.place(at), name_of(at));
            }
        }
        menu.addSeparator();
        for (const std::string_view stance : campaign::stance_keys) {
            if (theatre_.rules.has_stances()) offer(&menu, capitalized(stance), std::string(stance));
        }
        offer(&menu, now.supports ? "Keep out of battles nearby" : "Join battles nearby",
              now.supports ? "alone" : "support");
    }

    void show_status() {
        const int faults =
            count_of(posted_.strays) +
            static_cast<int>(std::ranges::count_if(
                posted_.forces, [](const campaign::PostedOrder& order) { return !order.fault.empty(); }));
        const bool filled =
            std::ranges::any_of(posted_.forces, [](const auto& order) { return order.march.has_value(); });
        seal_->setEnabled(faults == 0 && filled);
        status_->setText(faults > 0 ? qs(counted(faults, "thing") + " to put right first.")
                         : !filled  ? "No orders are filled in. If all carry on, choose “As before” for one."
                         : state_.sealed[posted_.side] ? "These replace the orders that are sealed."
                                                       : "Nothing is sealed yet.");
    }

    const campaign::Theatre& theatre_;
    campaign::State state_;
    campaign::PostedOrders posted_;
    QLabel* status_ = plain_label({}, true);
    QPushButton* seal_ = nullptr;
};

}  // namespace

void open_letter(QWidget* parent, const campaign::Theatre& theatre, const campaign::State& state,
                 campaign::PostedOrders posted, std::function<QString(const campaign::PostedOrders&)> seal) {
    (new LetterWindow(parent, theatre, state, std::move(posted), std::move(seal)))->open();
}

}  // namespace adjutant::ui
