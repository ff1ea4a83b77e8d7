#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QTcpServer>
#include <deque>

#include "ui/phone/connection.h"
#include "ui/phone/seat_codes.h"
#include "ui/phone/stay_awake.h"
#include "ui/print/print_file.h"

namespace adjutant::ui {

inline constexpr quint16 usual_port = 8047;

/// Serves the phones of one battle or campaign from the thread that plays it, so the game needs no lock.
class PhoneServer : public QObject {
public:
    /// Throws InputError if it cannot listen there, and StorageError.
    PhoneServer(std::unique_ptr<phone::Site> site, const QHostAddress& address, quint16 port);

    /// A phone has changed the game or the lobby.
    std::function<void()> on_played;
    /// Something else has.
    void changed();
    /// Asked before each post, and twice a second. Returns whether the game has been read again from its file.
    std::function<bool()> follow_file;
    /// Something that the game master must put right.
    std::function<void(const std::string&)> on_trouble;
    /// Says so if the codes that were last given out lead elsewhere. Empty otherwise.
    const std::string& change_of_address() const { return change_of_address_; }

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
    void catch_up_with_file();
    void watch_address();
    void report(const std::string& trouble);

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
    bool played_ = true;  ///< The computer may have the first move.
    std::string change_of_address_;
    std::string last_trouble_;
    StayAwake awake_;
    QObject clients_;  ///< Last, so that the connections go before what they call.
};

}  // namespace adjutant::ui
