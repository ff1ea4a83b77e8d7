// Each limit of docs/limits.md, from both sides.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>

#include "core/army/formats.h"
#include "core/history/session.h"
#include "core/rules/common/throwing.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/toml/toml_reader.h"
#include "db/battle_files.h"
#include "tests/support/scratch_folder.h"

namespace adjutant {
namespace {

/// `read` takes the limit, and refuses one `step` past it with a message that has `cause`.
void expect_limit(int limit, const char* cause, const std::function<void(int)>& read, int step = 1) {
    SCOPED_TRACE(cause);
    EXPECT_NO_THROW(read(limit));
    EXPECT_THAT(message_of<InputError>([&] { read(limit + step); }), testing::HasSubstr(cause));
}

std::string filled(const char* pattern, int number) {
    return fmt::format(fmt::runtime(pattern), number);
}

/// The pattern with each number from 0, so many times.
std::string times(int count, const char* pattern) {
    std::string text;
    for (int each = 0; each < count; ++each) text += filled(pattern, each);
    return text;
}

/// `top` goes among the scenario's first keys, and `rest` after the name of its second side.
void read_with(const std::string& top, const std::string& rest = {}) {
    read_scenario("title = 'T'\nrules = 'napoleonic'\n" + top + "\n[[side]]\nname = 'A'\n[[side]]\nname = 'B'\n" + rest,
                  "");
}

TEST(Limits, OfText) {
    expect_limit(16 << 20, "16 MB",
                 [](int bytes) { decoded(std::string(static_cast<std::size_t>(bytes), '#'), "", "UTF-8"); });
    expect_limit(600'000, "600,000", [](int values) { parse_toml("a = [" + times(values - 2, "1,") + "]", ""); });
    expect_limit(16, "16 deep", [](int depth) { parse_toml("a = " + times(depth, "[") + times(depth, "]"), ""); });
    expect_limit(1'000, "1,000 bytes", [](int bytes) { read_with("", "commander = '" + times(bytes, "x") + "'"); });
}

TEST(Limits, OfForces) {
    expect_limit(10'000, "10,000", [](int count) {
        read_with("",
                  times(count, "[[side.brigade]]\nname = 'B{}'\n[[side.brigade.unit]]\nname = 'U'\ntype = 'line'\n"));
    });
    expect_limit(10'000, "10,000", [](int count) {
        read_with("", times(count - 1, "[[side.unit]]\nname = 'U'\ntype = 'line'\n") +
                          "[[side.brigade]]\nname = 'B'\n[[side.brigade.unit]]\nname = 'U'\ntype = 'line'\n");
    });
    for (const auto& [line, limit] : {std::pair{"number = {}", 99'999},
                                      {"stands = {}", 99},
                                      {"figures = {}", 999},
                                      {"markers = {}", 999},
                                      {"reserves.woods = {}", 20'000}}) {
        expect_limit(limit, std::to_string(limit).c_str(), [pattern = line](int value) {
            read_with("", "[[side.unit]]\nname = 'U'\ntype = 'line'\n" + filled(pattern, value));
        });
    }
}

TEST(Limits, OfTheTableAndItsTerrain) {
    expect_limit(2'400, "2400", [](int inches) { read_with(filled("table.width = {}", inches)); });
    expect_limit(6, "from 6", [](int inches) { read_with(filled("table.depth = {}", inches)); }, -1);
    expect_limit(12, "to 12", [](int inches) { read_with(filled("base.width = {}", inches)); });
    const auto terrain = [](int features, int points) {
        const std::string wood =
            "[[terrain]]\nkind = 'woods'\noutline = [" + times(points - 1, "[1.5, 2.{0}1], ") + "[9.5, 9.5]]\n";
        read_with("", times(features, wood.c_str()));
    };
    expect_limit(2'000, "2,000", [&](int features) { terrain(features, 3); });
    expect_limit(1'000, "1,000", [&](int points) { terrain(1, points); });
    expect_limit(119, "600,000", [&](int features) { terrain(features, 1'000); });
}

TEST(Limits, OfHouseRules) {
    expect_limit(99, "99", [](int bound) { read_with(filled("house_rules.end.last_bound = {}", bound)); });
    expect_limit(40, "40 unit types",
                 [](int types) { read_with(times(types, "house_rules.types.t{}.like = 'line'\n")); });
}

TEST(Limits, OfAnArmyList) {
    const auto fill = [](int sheets, int rows, int columns, const std::string& cell = "x") {
        army::WorkbookBuilder builder("");
        for (int sheet = 0; sheet < sheets; ++sheet) builder.begin_sheet("");
        for (int row = 0; row < rows; ++row)
            builder.put(static_cast<std::size_t>(row), static_cast<std::size_t>(columns - 1), cell);
    };
    expect_limit(100'000, "100,000 rows", [&](int rows) { fill(1, 1 + rows, 1); });
    expect_limit(1'000, "1,000 columns", [&](int columns) { fill(1, 1, columns); });
    expect_limit(1'000, "1,000 sheets", [&](int sheets) { fill(sheets, 1, 1); });
    // Each row counts as one more cell.
    expect_limit(3'000, "3,000,000 cells", [&](int rows) { fill(1, rows, 999); });
}

TEST(Limits, OfFiles) {
    const ScratchFolder folder;
    db::SqliteBattleFiles files;
    files.create(folder / "a.battle", begin_battle(load_scenario("easton").scenario, {}, 1));
    expect_limit(1 << 30, "1 GB", [&](int bytes) {
        std::filesystem::resize_file(folder / "a.battle", static_cast<std::uintmax_t>(bytes));
        files.open(folder / "a.battle");
    });
    std::filesystem::copy_file(path_from(ADJUTANT_SOURCE_DIR) / "tests/core/army/lists/zip64.xlsx", folder / "a.xlsx");
    // Zeros after its end spoil a zip file, which is found out only once its size has been allowed.
    for (const auto& [bytes, cause] : {std::pair{64U << 20U, "damaged"}, {(64U << 20U) + 1, "64 MB"}}) {
        std::filesystem::resize_file(folder / "a.xlsx", bytes);
        EXPECT_THAT(message_of<InputError>([&] { army::load_workbook(folder / "a.xlsx"); }), testing::HasSubstr(cause));
    }
}

TEST(Limits, OfAThrow) {
    EXPECT_EQ(Blocks(4'999 * 100, 100).whole, 4'999);
    EXPECT_EQ(Blocks(5'001 * 100, 100).whole, 5'000);
}

}  // namespace
}  // namespace adjutant
