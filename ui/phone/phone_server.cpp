#include "ui/phone/phone_server.h"

#include <QNetworkInterface>
#include <QSettings>
#include <QTcpSocket>
#include <QUrl>
#include <algorithm>
#include <utility>

namespace adjutant::ui {
namespace {

using namespace std::chrono_literals;

/// Long enough for the window to be redrawn, and for a burst of steps to be told as one.
constexpr auto before_waking = 40ms;

}  // namespace

PhoneServer::PhoneServer(std::unique_ptr<phone::Site> site, const QHostAddress& address, quint16 port)
    : site_(std::move(site)) {
    if (!listener_.listen(address, port)) {
        throw InputError(QString("Phones cannot be served on %1, port %2: %3.")
                             .arg(address.toString(), QString::number(port), listener_.errorString().toLower())
                             .toStdString());
    }
    lobby().invitations();
    second_.start();
    waker_.setSingleShot(true);
    connect(&listener_, &QTcpServer::newConnection, this, [this] { admit(); });
    connect(&waker_, &QTimer::timeout, this, [this] { wake_one(); });
    waker_.start(0ms);
    const auto every = [this](std::chrono::milliseconds time, void (PhoneServer::*check)()) {
        auto* timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, check);
        timer->start(time);
    };
    every(500ms, &PhoneServer::catch_up_with_file);
    if (address.isLoopback()) return;
    every(5s, &PhoneServer::watch_address);
    QSettings settings("Adjutant", "Phones");
    const QString now = QString("%1, port %2").arg(address.toString()).arg(listener_.serverPort());
    if (const QString last = settings.value("served_at", now).toString(); last != now)
        change_of_address_ = QString("The laptop was at %1, and is now at %2. Every phone must scan its code again.")
                                 .arg(last, now)
                                 .toStdString();
    settings.setValue("served_at", now);
}

void PhoneServer::report(const std::string& trouble) {
    if (std::exchange(last_trouble_, trouble) != trouble && !trouble.empty() && on_trouble) on_trouble(trouble);
}

void PhoneServer::watch_address() {
    const bool is_any = address() == QHostAddress::AnyIPv4 || address() == QHostAddress::AnyIPv6;
    if (!is_any && !QNetworkInterface::allAddresses().contains(address()))
        report("This laptop no longer has the address " + address().toString().toStdString() +
               ", so no phone can reach it. Join that network again, or serve the phones afresh.");
}

void PhoneServer::catch_up_with_file() try {
    if (!follow_file || !follow_file()) return;
    played_ = true;
    changed();
} catch (const InputError& error) {
    report(error.what());
}

QString PhoneServer::url_of(const phone::Invitation& invitation) const {
    QUrl url;
    url.setScheme("http");
    url.setHost(address().toString());
    url.setPort(listener_.serverPort());
    url.setPath(QString::fromStdString('/' + invitation.token + '/'));
    return url.toString();
}

std::vector<SeatCode> PhoneServer::codes() {
    std::vector<SeatCode> codes;
    for (const phone::Invitation& each : lobby().invitations()) {
        if (const std::optional<Side> side = each.seat.viewer.side())
            codes.push_back({*side, each.name, url_of(each).toStdString()});
    }
    return codes;
}

void PhoneServer::revoke(const std::string& seat) {
    lobby().revoke(seat);
    last_heard_.erase(seat);
    changed();
}

bool PhoneServer::is_connected(const std::string& seat) const {
    const auto heard = last_heard_.find(seat);
    return heard != last_heard_.end() &&
           std::chrono::milliseconds(heard->second.elapsed()) < phone_limits::waiting_for_a_change + 5s;
}

void PhoneServer::admit() {
    while (QTcpSocket* socket = listener_.nextPendingConnection()) {
        reached_ = true;
        if (connections_ >= 2 * phone_limits::connections) {
            delete socket;
            continue;
        }
        auto* connection = new Connection(socket, &clients_);
        connect(connection, &QObject::destroyed, this, [this] { --connections_; });
        if (++connections_ > phone_limits::connections)
            connection->refuse(phone::refusal(503, "Too many phones are connected."));
        connection->on_visit = [this, connection](const phone::Visit& visit) {
            if (is_too_eager(connection->peer())) return connection->refuse(phone::refusal(429, "Too many requests."));
            serve(*connection, visit, true);
        };
    }
}

bool PhoneServer::is_too_eager(const QString& peer) {
    if (std::chrono::milliseconds(second_.elapsed()) >= 1s) {
        second_.restart();
        requests_.clear();
    }
    return ++requests_[peer] > phone_limits::requests_a_second;
}

void PhoneServer::serve(Connection& connection, const phone::Visit& visit, bool may_wait) {
    const auto is_over = [&](const Waiter& each) {
        return each.connection == nullptr || each.connection == &connection;
    };
    std::erase_if(waiting_, is_over);
    std::erase_if(to_wake_, is_over);
    phone::Reply reply;
    try {
        if (visit.method == "POST") catch_up_with_file();
        reply = site_->answer(visit);
    } catch (const std::exception&) {
        reply = phone::refusal(500, "The laptop could not do that. Nothing has changed.");
    }
    if (!reply.seat.empty()) last_heard_[reply.seat].start();
    if (reply.unchanged && may_wait) {
        waiting_.push_back({&connection, visit});
        connection.on_overdue = [this, &connection, visit] { serve(connection, visit, false); };
        return;
    }
    connection.send(reply);
    if (reply.played || !reply.trouble.empty()) report(reply.trouble);
    if (!reply.played) return;
    played_ = true;
    changed();
}

void PhoneServer::changed() {
    site_->forget_states();
    std::ranges::move(std::exchange(waiting_, {}), std::back_inserter(to_wake_));
    if (!waker_.isActive()) waker_.start(before_waking);
}

/// One phone to a turn of the event loop, so that a key never waits for them all.
void PhoneServer::wake_one() {
    if (std::exchange(played_, false)) {
        try {
            played_ = site_->play_on();
        } catch (const StorageError& error) {
            report(error.what());
        }
        if (on_played) on_played();
        changed();
        return waker_.start(0ms);
    }
    if (to_wake_.empty()) return;
    const Waiter next = to_wake_.front();
    to_wake_.pop_front();
    if (next.connection != nullptr) serve(*next.connection, next.visit, true);
    waker_.start(1ms);
}

}  // namespace adjutant::ui
