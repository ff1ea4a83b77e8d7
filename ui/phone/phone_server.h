#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QTcpServer>
#include <deque>

#include "ui/phone/connection.h"
#include "ui/print/print_file.h"

namespace adjutant::ui {

inline constexpr quint16 usual_port = 8047;

/// 128 bits from the system's random source.
std::string random_token();

/// Serves the phones of one battle or campaign from the thread that plays it, so the game needs no lock.
class PhoneServer : public QObject {
public:
    /// Throws InputError if it cannot listen there, and StorageError.
    PhoneServer(std::unique_ptr<phone::Site> site, const QHostAddress& address, quint16 port);

    /// A phone has changed the game or the lobby.
    std::function<void()> on_played;
    /// Something else has.
    void changed();

    phone::Seating& lobby() { return site_->seating(); }
    QHostAddress address() const { return listener_.serverAddress(); }
    QString url_of(const phone::Invitation& invitation) const;
    /// The players' own, to print on their briefings.
    std::vector<SeatCode> codes();

    /// Throws StorageError.
    void revoke(const std::string& seat);
    bool has_been_reached() const { return reached_; }
    /// Whether a page with this seat has been heard from lately.
    bool is_connected(const std::string& seat) const;

private:
    struct Waiter {
        QPointer<Connection> connection;
        phone::Visit visit;
    };

    void admit();
    bool is_too_eager(const QString& peer);
    void serve(Connection& connection, const phone::Visit& visit, bool may_wait);
    void wake_one();

    std::unique_ptr<phone::Site> site_;
    QTcpServer listener_;
    std::deque<Waiter> waiting_;
    std::deque<Waiter> to_wake_;
    QTimer waker_;
    QElapsedTimer second_;
    std::map<QString, int> requests_;
    std::map<std::string, QElapsedTimer> last_heard_;
    int connections_ = 0;
    bool reached_ = false;
    bool played_ = false;
    QObject clients_;  ///< Last, so that the connections go before what they call.
};

}  // namespace adjutant::ui
