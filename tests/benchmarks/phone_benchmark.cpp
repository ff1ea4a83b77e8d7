#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QTcpSocket>
#include <QTest>
#include <QUrl>
#include <list>

#include "core/phone/battle_site.h"
#include "tests/benchmarks/battle_window.h"
#include "ui/phone/phone_server.h"

namespace adjutant::benchmarks {
namespace {

/// Keeps one connection, and reads whole replies.
class Phone {
public:
    explicit Phone(const QUrl& seat) : path_(seat.path().toStdString()) {
        socket_.connectToHost(seat.host(), static_cast<quint16>(seat.port()));
        socket_.waitForConnected();
        socket_.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }

    void send(std::string_view route, std::string_view body = {}) {
        reply_.clear();
        socket_.write(fmt::format("{} {}{} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}", body.empty() ? "GET" : "POST",
                                  path_, route, body.size(), body)
                          .c_str());
        socket_.flush();
    }
    QByteArray await() {
        while (!(reply_ += socket_.readAll()).endsWith('}'))
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (!reply_.startsWith("HTTP/1.1 200")) throw std::runtime_error(reply_.toStdString());
        return reply_;
    }
    /// Takes the state that it is waiting for, and waits for the next.
    void wait_again() {
        const QByteArray rest = await().split('\n').back();
        const qsizetype at = rest.indexOf("\"revision\":") + 11;
        send("state?after=" + rest.mid(at, rest.indexOf(',', at) - at).toStdString());
    }

private:
    std::string path_;
    QTcpSocket socket_;
    QByteArray reply_;
};

void tap_acknowledged(benchmark::State& state) {
    BattleFile battle(1, 100, 100);
    OpenedBattle opened = battle.files.open(battle.path);
    Session session(std::move(opened.saved), std::move(opened.journal));
    ui::PhoneServer server(phone::battle_site(session, ui::laptop_codes()), QHostAddress::LocalHost, 0);
    Phone phone(server.url_of(server.lobby().invitations().front()));
    for (int taps = 0; [[maybe_unused]] auto iteration : state) {
        phone.send("enter", fmt::format(R"({{"id": "{}", "line": "31 fire 73 hits 0 anyway"}})", ++taps));
        phone.await();
        state.PauseTiming();
        Game(session).go_to(100);
        state.ResumeTiming();
    }
}
BENCHMARK(tap_acknowledged)->Iterations(200)->UseRealTime()->Unit(benchmark::kMillisecond);

void bare_round_trip_and_commit(benchmark::State& state) {
    const QTemporaryDir folder;
    SQLite::Database bare(folder.filePath("bare.db").toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    bare.exec("CREATE TABLE answer (value INTEGER)");
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    Phone phone(QUrl(QString("http://127.0.0.1:%1/").arg(server.serverPort())));
    server.waitForNewConnection(1'000);
    QTcpSocket* socket = server.nextPendingConnection();
    QObject::connect(socket, &QTcpSocket::readyRead, [&] {
        socket->readAll();
        SQLite::Transaction transaction(bare);
        bare.exec("INSERT INTO answer VALUES (1)");
        transaction.commit();
        socket->write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}");
        socket->flush();
    });
    for ([[maybe_unused]] auto iteration : state) {
        phone.send("enter", "{}");
        phone.await();
    }
}
BENCHMARK(bare_round_trip_and_commit)->Iterations(200)->UseRealTime()->Unit(benchmark::kMillisecond);

/// As key_at_step. The phones are told between keys, and "telling_ms" is how long the last of them waits.
void key_with_phones(benchmark::State& state) {
    BattleFile battle(1, 100, 100);
    ui::MainWindow window(battle.files);
    window.open(battle.path);
    show(window);
    QTest::keyClick(window.focusWidget(), Qt::Key_J, Qt::ControlModifier);
    auto* dialog = window.findChild<QDialog*>("Players' phones");
    auto* networks = dialog->findChild<QComboBox*>();
    networks->setCurrentIndex(networks->findData("127.0.0.1"));
    dialog->findChild<QPushButton*>("Start")->click();
    std::list<Phone> phones;
    for (auto* seats = dialog->findChild<QListWidget*>(); std::ssize(phones) < state.range(0);) {
        seats->setCurrentRow(static_cast<int>(phones.size()) % seats->count());
        phones.emplace_back(dialog->findChild<QLabel*>("Address")->text()).send("state");
    }
    dialog->accept();
    QElapsedTimer telling;
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        telling.start();
        for (Phone& phone : phones) phone.wait_again();
        state.counters["telling_ms"] = static_cast<double>(telling.elapsed());
        const int head = window.session()->head();
        press(window, "c11m");
        state.ResumeTiming();
        press(window, head % 2 == 0 ? "+" : "0");
        if (window.session()->head() != head + 1) state.SkipWithError("The key did not finish a step.");
    }
}
BENCHMARK(key_with_phones)->Arg(0)->Arg(12)->Iterations(100)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace adjutant::benchmarks
