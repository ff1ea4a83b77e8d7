#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "core/rules/catalogue.h"
#include "tests/support/scratch_folder.h"

namespace adjutant {
namespace {

namespace fs = std::filesystem;

/// "napoleonic" for core/rules/napoleonic/fire.h, and nothing for what is in no rule set's folder.
std::string rule_set_folder(std::string_view path) {
    constexpr std::string_view rules = "core/rules/";
    const std::size_t end = path.find('/', rules.size());
    if (!path.starts_with(rules) || end == std::string_view::npos) return {};
    const std::string_view folder = path.substr(rules.size(), end - rules.size());
    return folder == "common" ? "" : std::string(folder);
}

/// A folder includes only those before it, so there can be no cycle.
const std::vector<std::string_view> folder_order{
    "core/text",     "core/model",   "core/engine", "core/toml",     "core/book",     "core/rules",
    "core/scenario", "core/history", "core/view",   "core/odds",     "core/opponent", "core/play",
    "core/desk",     "core/phone",   "core/report", "core/campaign", "core/army",     "core/generator",
    "core/club",     "ui/look",      "ui/map",      "ui/desk",       "ui/review",     "ui/print",
    "ui/editor",     "ui/phone",     "ui/window",   "ui/campaign",   "ui/club"};

auto place_of(std::string_view path) {
    return std::ranges::find(folder_order, path.substr(0, path.find('/', path.find('/') + 1)));
}

/// Why `file` may not include `header`, or nothing.
std::string breach(std::string_view file, std::string_view header) {
    const auto layer_of = [](std::string_view path) { return path.substr(0, path.find('/')); };
    const std::string_view layer = layer_of(file);
    const std::string_view used = layer_of(header);
    if (header.starts_with("..") || used == "tests") return "reaches outside the layers";
    if (header.starts_with('Q') && layer != "ui" && layer != "app") return "only ui and app use Qt";
    if ((header.starts_with("sqlite") || used == "SQLiteCpp") && layer != "db") return "only db uses SQL";
    if ((used == "app" || used == "ui" || used == "db") && used != layer && layer != "app") return "crosses layers";
    if (layer == "core" || layer == "ui") {
        if (place_of(file) == folder_order.end()) return "its folder has no place in the order";
        if (used == layer && place_of(header) > place_of(file)) return "includes a later folder";
    }
    constexpr std::string_view shell = "ui/editor/shell/";
    if (file.starts_with(shell) && header.starts_with("ui/editor/") && !header.starts_with(shell))
        return "the shell knows no editor";
    const std::string set = rule_set_folder(header);
    const bool may_name = set == rule_set_folder(file) || file == "core/rules/catalogue.cpp" ||
                          file.starts_with("core/opponent/sets/" + set);
    return set.empty() || may_name ? "" : "only the catalogue and its own tactics name a rule set";
}

template <class Visit>
void for_each_source_line(std::initializer_list<const char*> layers, Visit visit) {
    const fs::path root = path_from(ADJUTANT_SOURCE_DIR);
    for (const char* layer : layers) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / layer)) {
            if (entry.path().extension() != ".cpp" && entry.path().extension() != ".h") continue;
            const std::string file = entry.path().lexically_relative(root).generic_string();
            std::istringstream text(bytes_of(entry.path()));
            for (std::string line; std::getline(text, line);) visit(file, line);
        }
    }
}

TEST(Layers, EachKindOfBreachIsRecognised) {
    EXPECT_NE(breach("core/model/unit.h", "QString"), "");
    EXPECT_NE(breach("ui/map/map.cpp", "db/database.h"), "");
    EXPECT_NE(breach("db/row.cpp", "ui/look/text.h"), "");
    EXPECT_NE(breach("core/desk/desk.cpp", "sqlite3.h"), "");
    EXPECT_NE(breach("core/rules/ww2/fire.cpp", "core/rules/medieval/melee.h"), "");
    EXPECT_NE(breach("core/rules/common/move.cpp", "core/rules/ww2/fire.h"), "");
    EXPECT_EQ(breach("core/rules/ww2/fire.cpp", "core/rules/common/move.h"), "");
    EXPECT_NE(breach("core/engine/step.h", "core/history/record.h"), "");
    EXPECT_NE(breach("ui/editor/entry_points.h", "ui/window/launch.h"), "");
    EXPECT_NE(breach("ui/editor/shell/draft.h", "ui/editor/book/book_draft.h"), "");
    EXPECT_NE(breach("core/unlisted/file.cpp", "core/model/unit.h"), "");
    EXPECT_EQ(breach("core/history/record.h", "core/engine/step.h"), "");
    EXPECT_NE(breach("core/rules/ww2/fire.cpp", "core/opponent/tactics.h"), "");
    EXPECT_NE(breach("core/opponent/sets/ww2.cpp", "core/rules/medieval/rules.h"), "");
    EXPECT_NE(breach("core/opponent/veteran/rollouts.cpp", "core/rules/ww2/rules.h"), "");
    EXPECT_EQ(breach("core/opponent/sets/ww2.cpp", "core/rules/ww2/rules.h"), "");
    EXPECT_EQ(breach("app/main.cpp", "db/database.h"), "");
}

TEST(Layers, EveryIncludeKeepsToTheDesign) {
    std::set<std::string> files;
    for_each_source_line({"app", "core", "db", "ui"}, [&](const std::string& file, const std::string& line) {
        if (!line.starts_with("#include ")) return;
        const std::size_t start = line.find_first_of("<\"") + 1;
        EXPECT_EQ(breach(file, line.substr(start, line.find_first_of(">\"", start) - start)), "")
            << file << ": " << line;
        files.insert(file);
    });
    EXPECT_THAT(files, testing::IsSupersetOf({"app/main.cpp", "core/rules/catalogue.cpp"}));
}

TEST(Layers, NeitherTheWindowNorTheStoreNamesARuleSet) {
    for_each_source_line({"db", "ui"}, [](const std::string& file, const std::string& line) {
        for (const std::string_view key : rule_set_keys()) {
            EXPECT_EQ(line.find('"' + std::string(key) + '"'), std::string::npos) << file << ": " << line;
        }
    });
}

TEST(Layers, TheRulesKnowNothingOfHowTheComputerPlays) {
    for_each_source_line({"core/rules"}, [](const std::string& file, const std::string& line) {
        for (const std::string_view word : {"is_veteran", "Temper", ".task", "Advice"})
            EXPECT_EQ(line.find(word), std::string::npos) << file << ": " << line;
    });
}

TEST(Layers, EverySourceFileHasAHeaderOfItsNameOrSaysWhatItIsFor) {
    std::set<std::string> begun;
    for_each_source_line({"app", "core", "db", "ui"}, [&](const std::string& file, const std::string& line) {
        if (!file.ends_with(".cpp") || !begun.insert(file).second) return;
        const fs::path header = (path_from(ADJUTANT_SOURCE_DIR) / file).replace_extension(".h");
        EXPECT_TRUE(fs::exists(header) || line.starts_with("// ")) << file;
    });
}

}  // namespace
}  // namespace adjutant
