#include "ui/phone/phones_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QNetworkInterface>
#include <QPushButton>
#include <QSettings>
#include <algorithm>

#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/qr_drawing.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr const char* laptop_only =
    "This address is only for a browser on this laptop. For phones, press Stop first.\n";
constexpr const char* what_to_try =
    "No phone has got through yet. If one will not connect:\n"
    "• Put it on the same Wi-Fi as this laptop, and choose that network above.\n"
    "• Guest Wi-Fi usually keeps its users apart. Use the laptop's hotspot, or a phone's: no internet is needed.\n"
    "• Turn off any VPN, on the phone and on the laptop.\n"
    "• Let Adjutant through the laptop's firewall.";

}  // namespace

PhonesDialog::PhonesDialog(MakeSite make_site, std::unique_ptr<PhoneServer>& server, Viewer viewer, QWidget* parent)
    : QDialog(parent),
      make_site_(std::move(make_site)),
      server_(server),
      viewer_(viewer),
      network_(new QComboBox),
      seats_(new QListWidget),
      code_(new DrawingView("Code", &Theme::ground, {})),
      url_(plain_label()),
      status_(plain_label({}, true)) {
    setWindowTitle("Players' phones");
    setObjectName(windowTitle());
    setAttribute(Qt::WA_DeleteOnClose);
    network_->setObjectName("Network");
    network_->setAccessibleName(network_->objectName());
    seats_->setObjectName("Seats");
    seats_->setAccessibleName(seats_->objectName());
    url_->setObjectName("Address");
    url_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    code_->setFixedSize(300, 300);
    code_->set_layout(
        [this](QSizeF room) { return url_->text().isEmpty() ? Drawing() : qr_drawing(url_->text(), room.width()); });
    list_networks();

    auto* top = new QHBoxLayout;
    top->addWidget(plain_label("Network"));
    top->addWidget(network_, 1);
    switch_ = add_button(top, "Start", [this] { toggle(); });
    auto* middle = new QHBoxLayout;
    middle->addWidget(seats_, 1);
    middle->addWidget(code_);
    auto* buttons = new QHBoxLayout;
    revoke_ = add_button(buttons, "Revoke this seat", [this] { revoke(); });
    print_ = add_button(buttons, "Print the codes on the briefings…", [this] { on_print(); });
    buttons->addStretch();
    add_button(buttons, "Close", [this] { accept(); });
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(top);
#ifdef Q_OS_WIN
    whole->addWidget(plain_label(
        "The first time, Windows asks whether Adjutant may use the network. Allow it, for private and public "
        "networks, or no phone can join. That may take an administrator's password.",
        true));
#endif
    whole->addLayout(middle);
    whole->addWidget(url_, 0, Qt::AlignRight);
    whole->addWidget(status_, 1, Qt::AlignTop);
    whole->addLayout(buttons);
    resize(720, 560);

    connect(seats_, &QListWidget::currentRowChanged, this, [this] { refresh(); });
    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, [this] { refresh(); });
    watch->start(std::chrono::seconds(1));
    refresh();
    server_ ? seats_->setFocus() : switch_->setFocus();
    switch_->setDefault(!server_);
}

/// Wi-Fi first, and this laptop alone last.
void PhonesDialog::list_networks() {
    for (const QNetworkInterface& network : QNetworkInterface::allInterfaces()) {
        if (!network.flags().testFlag(QNetworkInterface::IsRunning) ||
            network.flags().testFlag(QNetworkInterface::IsLoopBack))
            continue;
        const bool wifi = network.type() == QNetworkInterface::Wifi;
        for (const QNetworkAddressEntry& entry : network.addressEntries()) {
            if (entry.ip().protocol() != QAbstractSocket::IPv4Protocol) continue;
            const QString address = entry.ip().toString();
            network_->insertItem(wifi ? 0 : network_->count(),
                                 (wifi ? "Wi-Fi, " : "") + network.humanReadableName() + ": " + address, address);
        }
    }
    network_->addItem("This laptop only, to try the page", QHostAddress(QHostAddress::LocalHost).toString());
    const QVariant wanted = server_ ? server_->address().toString() : QSettings().value("phones/address");
    network_->setCurrentIndex(std::max(0, network_->findData(wanted)));
}

void PhonesDialog::toggle() {
    if (server_) {
        server_.reset();
        return refresh();
    }
    const QHostAddress address(network_->currentData().toString());
    QSettings().setValue("phones/address", address.toString());
    attempt(this, "The phones cannot be served", [&] {
        try {
            server_ = std::make_unique<PhoneServer>(make_site_(), address, usual_port);
        } catch (const InputError&) {
            // Another program has the usual port, and any other serves as well.
            server_ = std::make_unique<PhoneServer>(make_site_(), address, 0);
        }
        on_started();
    });
    switch_->setDefault(false);
    refresh();
    seats_->setFocus();
}

std::optional<phone::Invitation> PhonesDialog::chosen() const {
    const int row = seats_->currentRow();
    return row >= 0 && row < count_of(invitations_) ? std::optional(invitations_[static_cast<std::size_t>(row)])
                                                    : std::nullopt;
}

void PhonesDialog::revoke() {
    attempt(this, "The seat was not revoked", [this] { server_->revoke(chosen().value().seat.name); });
    refresh();
}

void PhonesDialog::refresh() {
    const QSignalBlocker quiet(seats_);
    try {
        invitations_ = server_ ? server_->lobby().invitations() : std::vector<phone::Invitation>();
    } catch (const StorageError& error) {
        return status_->setText(qs(error.what()));
    }
    // The umpire's code shows every secret, so it comes last, and only to him.
    if (!invitations_.empty()) std::ranges::rotate(invitations_, invitations_.begin() + 1);
    std::erase_if(invitations_, [this](const phone::Invitation& each) {
        const std::optional<Side> side = each.seat.viewer.side();
        return each.seat.is_umpire() ? viewer_ != Viewer::umpire() : side && side != viewer_.side().value_or(*side);
    });
    while (seats_->count() > count_of(invitations_)) delete seats_->takeItem(0);
    int connected = 0;
    for (int row = 0; const phone::Invitation& each : invitations_) {
        if (row == seats_->count()) seats_->addItem(QString());
        const std::optional<Side> side = each.seat.viewer.side();
        const bool is_on = server_->is_connected(each.seat.name);
        connected += is_on ? 1 : 0;
        const QString name = each.seat.brigades      ? qs(each.name + ", " + each.side)
                             : side                  ? qs(each.name) + ", the whole side"
                             : each.seat.is_umpire() ? "The game master: it shows every secret"
                                                     : "A spectator, or a television";
        seats_->item(row++)->setText((is_on ? "● " : "○ ") + name + (is_on ? " – connected" : ""));
    }
    if (seats_->currentRow() < 0) seats_->setCurrentRow(0);
    const QString url = chosen() ? server_->url_of(*chosen()) : QString();
    if (url != url_->text()) {
        url_->setText(url);
        code_->refresh();
    }
    network_->setEnabled(!server_);
    switch_->setText(server_ ? "Stop" : "Start");
    for (QPushButton* button : {revoke_, print_}) button->setEnabled(server_ != nullptr);
    print_->setVisible(server_ && on_print);
    status_->setText(
        !server_ ? "Each player scans a code, and enters his own orders and results in his phone's browser. Nothing is "
                   "installed, and no internet is needed. Choose the network that the phones are on."
        : !server_->change_of_address().empty() && connected == 0 ? qs(server_->change_of_address())
        : !server_->has_been_reached() ? (server_->address().isLoopback() ? laptop_only : "") + QString(what_to_try)
        : connected == 0               ? "A phone has got through, but no seat is taken now."
                                       : "Phones are getting through. You can close this: they go on being served.");
}

}  // namespace adjutant::ui
