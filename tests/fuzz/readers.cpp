#include <zip.h>

#include <cstdlib>
#include <map>
#include <sstream>
#include <stdexcept>

#include "core/army/army_list.h"
#include "core/book/book_file.h"
#include "core/campaign/campaign.h"
#include "core/campaign/lines/order_form.h"
#include "core/campaign/reports/papers.h"
#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/history/session.h"
#include "core/opponent/simulate/book_trial.h"
#include "core/opponent/simulate/simulate.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/game/game.h"
#include "core/play/lines/completion.h"
#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/saving.h"
#include "core/text/text_file.h"
#include "core/view/battle_view.h"
#include "core/view/review.h"
#include "db/battle_files.h"
#include "db/campaign_files.h"

// A reader may refuse its input with an InputError. Anything else that stops it is a fault.
namespace adjutant {
namespace {

void require_round_trip(const Scenario& scenario) {
    try {
        if (read_scenario(write_scenario(scenario), "written") == scenario) return;
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
    throw std::logic_error("A scenario changed on being saved.");
}

void fuzz_scenario(std::string_view bytes) {
    const Scenario scenario = read_scenario(decoded(bytes, "input").text, "input");
    require_round_trip(scenario);
    Session session(begin_battle(scenario, {}, 1));
    view_of(session.battle(), session.rules(), Viewer::umpire());
    for (int steps = 0; steps < 3; ++steps) play_step(session);
}

/// A sound book may go wild in play, which is refused like any bad input.
void fuzz_rule_book(std::string_view bytes) {
    const std::string text = decoded(bytes, "input").text;
    const book::Reading reading = book::read_leniently(text, "input");
    if (!reading.faults.empty()) return;
    if (book::read_leniently(book::write_book(reading.book), "written").book != reading.book)
        throw std::logic_error("A rule book changed on being saved.");
    Position position = muster(trial_scenario(text));
    position.battle.last_bound = 3;
    position.rules->describer().reference();
    play_out(position.battle, *position.rules, 1, Side::first);
    view_of(position.battle, *position.rules, Viewer::umpire());
}

void fuzz_army_list(std::string_view bytes) {
    const army::Workbook book = army::read_workbook(bytes, "input");
    const std::string rules(rule_set_keys()[bytes.size() % rule_set_keys().size()]);
    const army::Layout layout = army::find_layout(book, {.rules = rules});
    // Now and then the user has said what one of the first rows is.
    army::ImportOptions options{.rules = rules};
    if (bytes.size() % 2 == 0) options.rows[1 + bytes.size() % 3] = static_cast<army::RowKind>(bytes.size() % 7);
    army::ImportedList list = army::import_list(book, layout, options);
    std::set<std::size_t> accounted;
    for (const army::RowReading& row : list.rows) {
        if (row.as() != "left out" || !row.why.empty()) accounted.insert(row.row);
    }
    const army::Sheet& sheet = book.sheets[layout.sheet];
    for (std::size_t row = 1; row <= sheet.rows.size(); ++row) {
        const bool blank = layout.as_text ? on_one_line(sheet.lines[row - 1]).empty() : sheet.rows[row - 1].empty();
        if (blank == accounted.contains(row)) throw std::logic_error("A row is not accounted for.");
    }
    if (!list.unclear.empty()) return;
    list.scenario.title = "List";
    require_round_trip(list.scenario);
}

const std::filesystem::path& file_of(std::string_view bytes) {
    static const std::filesystem::path file =
        scratch_beside(std::filesystem::temp_directory_path() / "fuzzed").replace_extension();
    write_bytes(file, bytes);
    return file;
}

/// A checksum would stop nearly every changed zip file, so the input is XML, and is zipped as each part of a workbook.
void fuzz_workbook(std::string_view xml) {
    const std::filesystem::path& file = file_of("");
    zip_t* archive = zip_open(path_text(file).c_str(), ZIP_TRUNCATE, nullptr);
    for (const char* part : {"content.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}) {
        const zip_int64_t index = zip_file_add(archive, part, zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
        zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
    }
    zip_close(archive);
    fuzz_army_list(read_bytes(file, limits::text_bytes));
}

void fuzz_battle(std::string_view bytes) {
    Session session(db::SqliteBattleFiles().open(file_of(bytes)).saved);
    view_of(session.battle(), session.rules(), Viewer::umpire());
    review_of(session, Viewer::umpire());
    play_step(session);
    Game(session).go_to(0);
}

/// Each line of the input is entered in turn, and the last then amends the first step.
void fuzz_lines(std::string_view bytes) {
    static const std::array keys{"puerco-gordo-club", "easton",       "crumpton",     "abbey-of-puy",
                                 "simgrad",           "harnby-moor",  "kassar-wells", "plain-of-lykos",
                                 "essen-mill",        "ferme-du-bois"};
    Session session(begin_battle(load_scenario(keys.at(bytes.size() % keys.size())).scenario, {}, 1));
    std::string line;
    for (std::istringstream lines{std::string(bytes)}; std::getline(lines, line) && !lines.eof();) {
        completions(session, umpire_seat(), line);
        Game(session).submit(umpire_seat(), {commands::Enter{line}});
    }
    Game(session).submit(umpire_seat(), {Amendment{Amendment::Kind::insert_before, StepId(1), line}});
}

/// A campaign that was accepted must go on, and open again, without another refusal. Its battles are begun and then
/// drawn, since playing them would leave little time for the reader.
void require_playable(campaign::Campaign& played) {
    try {
        if (!played.open().empty()) played.go_to(played.head());
        for (int steps = 0; steps < 4; ++steps) {
            for (const Viewer viewer : {Viewer::umpire(), Viewer::of(campaign::invader)})
                dispatch_text(played.theatre(), view_of(played, viewer));
            if (const auto meeting = played.next_meeting()) {
                played.fight(*meeting);
                played.enter(line_of(played.theatre(), played.state(), campaign::instructions::Settle{*meeting}));
            } else {
                played.play_step();
            }
        }
        const campaign::Campaign reopened(played.whole());
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
}

void fuzz_theatre(std::string_view bytes) {
    campaign::Campaign played(campaign::begin_campaign(decoded(bytes, "input").text, "input", 1));
    require_playable(played);
}

/// The input is read as a letter, and then each of its lines is entered in turn.
void fuzz_post(std::string_view bytes) {
    static const campaign::SavedCampaign begun = campaign::begin_campaign(campaign::shipped_campaign(), "shipped", 1);
    campaign::Campaign played(begun);
    std::istringstream lines{std::string(bytes)};
    for (std::string line; played.head() < 12 && std::getline(lines, line);)
        played.submit(umpire_seat(), {commands::Enter{line}});
    campaign::Campaign reopened = [&] {
        try {
            return campaign::Campaign(played.whole());
        } catch (const InputError& error) {
            throw std::logic_error(error.what());
        }
    }();
    const campaign::PostedOrders posted = read_order_form(bytes, reopened, {});
    reopened.enter(line_of(reopened.theatre(), reopened.state(), posted.orders()));
}

/// The input is a letter. Unless it has a form of its own, its parts between tildes are written above, into and below
/// one.
void fuzz_letter(std::string_view bytes) {
    static const campaign::Campaign played(campaign::begin_campaign(campaign::shipped_campaign(), "shipped", 1));
    static const std::string form = order_form(played.theatre(), view_of(played, Viewer::of(campaign::invader)));
    std::string letter(bytes);
    if (letter.find("BEGIN ORDERS") == std::string::npos) {
        letter.clear();
        std::istringstream parts{std::string(bytes)};
        std::size_t at = 0;
        for (std::string part; std::getline(parts, part, '~');) {
            const std::size_t blank = form.find("Orders: ", at);
            const std::size_t next = blank == std::string::npos ? form.size() : blank + 8;
            letter += part + '\n' + form.substr(at, next - at);
            at = next;
        }
        letter += form.substr(at);
    }
    const campaign::PostedOrders posted = read_order_form(letter, played, {});
    const std::string line = line_of(played.theatre(), played.state(), posted.orders());
    if (!campaign::Campaign(played.whole()).submit(umpire_seat(), {commands::Enter{line}}).accepted())
        throw std::logic_error("Orders that were understood cannot be sealed: " + line);
}

void fuzz_campaign(std::string_view bytes) {
    campaign::Campaign played(db::SqliteCampaignFiles().open(file_of(bytes)).saved);
    require_playable(played);
}

}  // namespace
}  // namespace adjutant

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace adjutant;
    static const char* const chosen = std::getenv("READER");
    static const std::map<std::string_view, void (*)(std::string_view)> readers{
        {"scenario", fuzz_scenario}, {"army", fuzz_army_list},  {"workbook", fuzz_workbook}, {"battle", fuzz_battle},
        {"lines", fuzz_lines},       {"theatre", fuzz_theatre}, {"campaign", fuzz_campaign}, {"book", fuzz_rule_book},
        {"post", fuzz_post},         {"letter", fuzz_letter}};
    const auto read = readers.at(chosen != nullptr ? chosen : "scenario");
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
