#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

#include "tests/ui/evening.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

/// The window, serving the phones on loopback, with the British seat's code in sight.
class Phones : public testing::Test {
protected:
    void SetUp() override {
        network.setProxy(QNetworkProxy::NoProxy);
        evening.enter({"overrule phase fire", "cards 01 01", "card british all"});
        evening.press(Qt::Key_J, Qt::ControlModifier);
        dialog = &part_of<QDialog>(evening.screen, "Players' phones");
        ASSERT_EQ(url(), "");
        auto& networks = part_of<QComboBox>(*dialog, "Network");
        networks.setCurrentIndex(networks.findData("127.0.0.1"));
        ASSERT_EQ(networks.currentData(), "127.0.0.1");
        part_of<QAbstractButton>(*dialog, "Start").click();
        seats().setCurrentRow(1);
    }

    QListWidget& seats() const { return part_of<QListWidget>(*dialog, "Seats"); }
    QString url() const { return part_of<QLabel>(*dialog, "Address").text(); }
    int post(const QString& address, const QByteArray& body) {
        QNetworkRequest request{QUrl(address)};
        request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
        const std::unique_ptr<QNetworkReply> reply(network.post(request, body));
        EXPECT_TRUE(QTest::qWaitFor([&] { return reply->isFinished(); }));
        return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    }
    bool shows(const char* panel, const char* text) {
        return QTest::qWaitFor([&] { return evening.words(panel).find(text) != std::string::npos; });
    }

    Evening evening{cavalry_charge()};
    QNetworkAccessManager network;
    QDialog* dialog = nullptr;
};

TEST_F(Phones, SayWhatToTryUntilOneGetsThroughAndThenWhoIsConnected) {
    EXPECT_THAT(words_in(*dialog), testing::AllOf(HasSubstr("VPN"), HasSubstr("hotspot"), HasSubstr("firewall")));
    EXPECT_THAT(words_in(*dialog), HasSubstr("only for a browser on this laptop"));
    EXPECT_EQ(post(url() + "call", R"({"id": "a"})"), 200);
    EXPECT_TRUE(shows("Players' phones", "Phones are getting through"));
    EXPECT_THAT(seats().item(1)->text().toStdString(), HasSubstr("connected"));
    EXPECT_THAT(seats().item(0)->text().toStdString(), testing::Not(HasSubstr("connected")));
    EXPECT_TRUE(shows("Notice", "Asking for you: British"));
}

TEST_F(Phones, ARevokedSeatIsShutOutAndHasANewCode) {
    const QString old = url();
    EXPECT_EQ(post(old + "call", R"({"id": "a"})"), 200);
    part_of<QAbstractButton>(*dialog, "Revoke this seat").click();
    EXPECT_THAT(seats().item(1)->text().toStdString(), testing::Not(HasSubstr("connected")));
    EXPECT_EQ(post(old + "call", R"({"id": "a"})"), 404);
    EXPECT_EQ(post(url() + "call", R"({"id": "a"})"), 200);
}

TEST_F(Phones, PlayWithoutDisturbingWhatTheGameMasterIsTypingAndHeCanAnswerForThem) {
    const QString british = url();
    dialog->accept();
    bring_up(evening.screen);
    evening.type("5");
    EXPECT_EQ(
        post(british + "begin", R"({"id": "a", "moment": "1.0.3.0", "action": "fire", "unit": 52, "target": 12})"),
        200);
    ASSERT_TRUE(shows("Desk", "52 fires on 12, begun"));
    EXPECT_EQ(evening.prompt().entry, "5");
    evening.type("1112z1");
    EXPECT_EQ(std::pair(evening.unit(11).markers, evening.unit(12).markers), std::pair(2, 1));
}

}  // namespace
}  // namespace adjutant::ui
