#include "ui/phone/connection.h"

#include <fmt/core.h>

#include <QTcpSocket>
#include <QUrl>
#include <QUrlQuery>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>

namespace adjutant::ui {
namespace {

namespace http = boost::beast::http;

constexpr std::string_view fixed_headers =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n";

phone::Visit visit_of(http::request<http::string_body> request) {
    const QUrl url = QUrl::fromEncoded(QByteArray::fromStdString(std::string(request.target())));
    phone::Visit visit{std::string(request.method_string()), url.path().toStdString(), {}, std::move(request.body())};
    for (const auto& [name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded))
        visit.query[name.toStdString()] = value.toStdString();
    return visit;
}

}  // namespace

struct Connection::Parser : http::request_parser<http::string_body> {
    Parser() {
        header_limit(phone_limits::header_bytes);
        body_limit(std::uint64_t{phone_limits::body_bytes});
    }
};

Connection::Connection(QTcpSocket* socket, QObject* parent) : QObject(parent), socket_(socket) {
    socket_->setParent(this);
    socket_->setReadBufferSize(phone_limits::body_bytes);
    socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    limit_.setSingleShot(true);
    connect(&limit_, &QTimer::timeout, this, [this] { stage_ == Stage::answering ? on_overdue() : deleteLater(); });
    connect(socket_, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    connect(socket_, &QTcpSocket::readyRead, this, [this] { read(); });
    connect(socket_, &QTcpSocket::bytesWritten, this, [this] {
        if (stage_ != Stage::writing || socket_->bytesToWrite() > 0) return;
        keeps_alive_ ? read_next() : socket_->disconnectFromHost();
    });
    read_next();
}

Connection::~Connection() {
    socket_->disconnect(this);
}

QString Connection::peer() const {
    return socket_->peerAddress().toString();
}

void Connection::read_next() {
    stage_ = Stage::reading;
    parser_ = std::make_unique<Parser>();
    limit_.start(phone_limits::to_send_a_request);
    QTimer::singleShot(0, this, [this] { read(); });
}

void Connection::read() {
    if (stage_ == Stage::closing) socket_->readAll();
    if (stage_ != Stage::reading) return;
    unread_ += socket_->readAll();
    boost::beast::error_code error;
    while (!error && !unread_.isEmpty() && !parser_->is_done()) {
        const boost::asio::const_buffer bytes(unread_.constData(), static_cast<std::size_t>(unread_.size()));
        unread_.remove(0, static_cast<qsizetype>(parser_->put(bytes, error)));
    }
    if (error == http::error::body_limit) return refuse(phone::refusal(413, "The body is over 16 KB."));
    // The parser has no limit of its own for the lines between chunks.
    if (error == http::error::header_limit ||
        (error == http::error::need_more && unread_.size() > phone_limits::header_bytes))
        return refuse(phone::refusal(431, "The headers are over 8 KB."));
    if (error && error != http::error::need_more) return refuse(phone::refusal(400, "That is not HTTP."));
    if (!parser_->is_done()) return;
    stage_ = Stage::answering;
    keeps_alive_ = parser_->keep_alive();
    limit_.start(phone_limits::waiting_for_a_change);
    on_visit(visit_of(parser_->release()));
}

void Connection::send(const phone::Reply& reply) {
    const std::string head = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n{}\r\n", reply.status,
        std::string(http::obsolete_reason(http::int_to_status(static_cast<unsigned>(reply.status)))), reply.type,
        reply.body.size(), keeps_alive_ ? "keep-alive" : "close", fixed_headers);
    if (stage_ != Stage::closing) stage_ = Stage::writing;
    limit_.start(phone_limits::to_take_a_reply);
    socket_->write(QByteArray::fromStdString(head + reply.body));
    socket_->flush();
}

void Connection::refuse(const phone::Reply& reply) {
    keeps_alive_ = false;
    stage_ = Stage::closing;
    send(reply);
    // Closing on bytes that are still coming would reset the connection, and lose the reply.
    limit_.start(std::chrono::seconds(1));
}

}  // namespace adjutant::ui
