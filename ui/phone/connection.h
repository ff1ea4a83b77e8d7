#pragma once

#include <QTimer>
#include <chrono>
#include <functional>
#include <memory>

#include "core/phone/site.h"

class QTcpSocket;

namespace adjutant::ui {

namespace phone_limits {
inline constexpr int header_bytes = 8 * 1024;
inline constexpr int body_bytes = 16 * 1024;
inline constexpr int connections = 128;
inline constexpr int requests_a_second = 1'000;  ///< From one address.
inline constexpr std::chrono::seconds to_send_a_request{10};
inline constexpr std::chrono::seconds to_take_a_reply{10};
inline constexpr std::chrono::seconds waiting_for_a_change{20};
}  // namespace phone_limits

/// One HTTP connection, which never blocks. It reads a request only once the last has been answered, and deletes
/// itself when it closes or outstays a limit.
class Connection : public QObject {
public:
    Connection(QTcpSocket* socket, QObject* parent);
    ~Connection() override;

    /// The owner answers with send(), now or later.
    std::function<void(const phone::Visit&)> on_visit;
    /// The request has waited as long as it may.
    std::function<void()> on_overdue;

    QString peer() const;
    void send(const phone::Reply& reply);
    /// Sends the reply, and ignores whatever else comes.
    void refuse(const phone::Reply& reply);

private:
    struct Parser;
    enum class Stage : std::uint8_t { reading, answering, writing, closing };

    void read();
    void read_next();

    QTcpSocket* socket_;
    std::unique_ptr<Parser> parser_;
    QByteArray unread_;
    QTimer limit_;
    Stage stage_ = Stage::reading;
    bool keeps_alive_ = false;
    bool wants_head_only_ = false;
    bool is_expectation_met_ = false;
};

}  // namespace adjutant::ui
