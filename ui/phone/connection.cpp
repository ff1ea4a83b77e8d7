#include "ui/phone/connection.h"

#include <QDateTime>
#include <QLocale>
#include <QTcpSocket>
#include <QUrl>
#include <QUrlQuery>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>
#include <utility>

namespace adjutant::ui {
namespace {

namespace http = boost::beast::http;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";
constexpr unsigned http_1_1 = 11;

QByteArray head_of(const http::response_header<>& header) {
    std::ostringstream text;
    text << header;
    return QByteArray::fromStdString(text.str());
}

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
    wants_head_only_ = is_expectation_met_ = false;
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
    wants_head_only_ = parser_->is_header_done() && parser_->get().method() == http::verb::head;
    if (error == http::error::body_limit) return refuse(phone::refusal(413, "The body is over 16 KB."));
    // The parser has no limit of its own for the lines between chunks.
    if (error == http::error::header_limit ||
        (error == http::error::need_more && unread_.size() > phone_limits::header_bytes))
        return refuse(phone::refusal(431, "The headers are over 8 KB."));
    if (error && error != http::error::need_more) return refuse(phone::refusal(400, "That is not HTTP."));
    const auto expected =
        parser_->is_header_done() && parser_->get().version() >= http_1_1 ? parser_->get()[http::field::expect] : "";
    if (!expected.empty() && !boost::beast::iequals(expected, "100-continue"))
        return refuse(phone::refusal(417, "Only 100-continue can be expected."));
    if (!expected.empty() && !parser_->is_done() && !std::exchange(is_expectation_met_, true))
        socket_->write(head_of(http::response<http::string_body>(http::status::continue_, http_1_1)));
    if (!parser_->is_done()) return;
    stage_ = Stage::answering;
    keeps_alive_ = parser_->keep_alive();
    limit_.start(phone_limits::waiting_for_a_change);
    on_visit(visit_of(parser_->release()));
}

void Connection::send(const phone::Reply& reply) {
    http::response<http::string_body> response(static_cast<http::status>(reply.status), http_1_1);
    response.set(
        http::field::date,
        QLocale::c().toString(QDateTime::currentDateTimeUtc(), "ddd, dd MMM yyyy hh:mm:ss 'GMT'").toStdString());
    response.set(http::field::content_type, std::string(reply.type));
    response.set(http::field::cache_control, "no-store");
    response.set("Content-Security-Policy", content_policy);
    response.set("Referrer-Policy", "no-referrer");
    response.set("X-Content-Type-Options", "nosniff");
    if (!reply.location.empty()) response.set(http::field::location, reply.location);
    if (response.result() == http::status::method_not_allowed) response.set(http::field::allow, "GET, HEAD, POST");
    response.content_length(reply.body.size());
    response.keep_alive(keeps_alive_);
    if (stage_ != Stage::closing) stage_ = Stage::writing;
    limit_.start(phone_limits::to_take_a_reply);
    socket_->write(head_of(response) + QByteArray::fromStdString(wants_head_only_ ? "" : reply.body));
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
