// The command that serves the phones with no window.
#include <CLI/App.hpp>
#include <QCoreApplication>
#include <array>
#include <cstdio>
#include <utility>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "core/campaign/desk/phone_site.h"
#include "core/phone/battle_site.h"
#include "core/text/text_file.h"
#include "db/battle_files.h"
#include "db/campaign_files.h"
#include "ui/phone/phone_server.h"

namespace adjutant::app {
namespace {

struct ServeArguments {
    std::string file;
    std::optional<std::string> host;
    std::optional<int> port;
};

void serve_phones(const ServeArguments& given) {
    const std::string host = given.host.value_or("localhost");
    const QHostAddress address =
        host == "localhost" ? QHostAddress::LocalHost : QHostAddress(QString::fromStdString(host));
    if (address.isNull()) throw InputError("--host must be one of this machine's addresses, such as 192.168.1.20.");
    std::optional<Session> battle;
    std::optional<campaign::Campaign> played;
    db::SqliteBattleFiles battle_files;
    db::SqliteCampaignFiles campaign_files;
    if (kind_of(path_from(given.file)) == FileKind::campaign) {
        played.emplace(open_campaign(campaign_files, path_from(given.file)));
    } else {
        battle.emplace(open_battle(given.file));
    }
    int count = 1;
    std::string name = "adjutant";
    std::array<char*, 2> arguments{name.data(), nullptr};
    const QCoreApplication application(count, arguments.data());
    ui::PhoneServer server(played ? campaign_site(*played, ui::laptop_codes())
                                  : phone::battle_site(*battle, ui::laptop_codes(), phone::ComputerRuns::by_itself),
                           address, static_cast<quint16>(given.port.value_or(ui::usual_port)));

    Json seats = Json::array();
    for (const phone::Invitation& each : server.lobby().invitations()) {
        seats.push_back({{"name", each.name},
                         {"side", each.side.empty() ? Json() : Json(each.side)},
                         {"url", server.url_of(each).toStdString()}});
    }
    say(Json{{"seats", std::move(seats)}}.dump(-1, ' ', false, Json::error_handler_t::replace));
    std::fflush(stdout);
    if (!server.change_of_address().empty()) say_note(server.change_of_address());
    server.follow_file = [&] {
        return played ? follow_file(*played, campaign_files) : follow_file(*battle, battle_files);
    };
    server.on_trouble = [](const std::string& trouble) { say_note(trouble); };
    server.on_played = [&server] {
        for (const std::string& caller : std::exchange(server.lobby().calling, {}))
            say_note(caller + " asks for the game master.");
    };
    QCoreApplication::exec();
}

}  // namespace

void add_serve_command(CLI::App& program) {
    auto [serve, given] = add_command(program, "serve", "Serve the players' phones, with no window", serve_phones);
    add_operand(serve, "FILE", given.file, "A battle or campaign file");
    add_text(serve, "--host", given.host, "ADDRESS",
             "This machine's address on the phones' network (default 127.0.0.1)");
    add_count(serve, "--port", given.port, 0, 65'535, "The port, or 0 for any that is free (default 8047)");
}

}  // namespace adjutant::app
