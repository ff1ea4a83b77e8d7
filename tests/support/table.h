#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/desk/desk.h"
#include "core/engine/counter_access.h"
#include "core/engine/rule_set.h"
#include "core/odds/query.h"
#include "core/play/game/game.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant::testing {

/// A unit for skirmish(). `extra` is more of its TOML.
inline std::string unit(int number, std::string_view type, std::string_view extra = {}) {
    return fmt::format("[[side.brigade.unit]]\nnumber = {0}\nname = \"Unit {0}\"\ntype = \"{1}\"\n{2}\n", number, type,
                       extra);
}

inline std::string at(double x, double y, int facing) {
    return fmt::format("at = [{}, {}]\nfacing = {}\n", x, y, facing);
}

/// Blue and Red, a brigade each, with commanders rated 70 where the rules have ratings.
inline std::string skirmish(std::string_view rules, std::string_view blue, std::string_view red,
                            std::string_view top = {}) {
    const std::string_view rating = rules == "napoleonic" || rules == "civil-war" ? "rating = 70" : "";
    return fmt::format(
        "title = \"Skirmish\"\nrules = \"{0}\"\n{1}\n"
        "[[side]]\nname = \"Blue\"\n{2}\n[[side.brigade]]\nname = \"Blue Brigade\"\n{3}\n"
        "[[side]]\nname = \"Red\"\n{2}\n[[side.brigade]]\nname = \"Red Brigade\"\n{4}\n",
        rules, top, rating, blue, red);
}

inline std::string terrain(std::string_view kind, int west, int north, int east, int south,
                           std::string_view extra = {}) {
    return fmt::format("[[terrain]]\nkind = \"{0}\"\noutline = [[{1}, {2}], [{3}, {2}], [{3}, {4}], [{1}, {4}]]\n{5}\n",
                       kind, west, north, east, south, extra);
}

inline OddsQuery query(OddsKind kind, std::initializer_list<int> units, std::initializer_list<int> targets = {}) {
    OddsQuery made{kind};
    for (const int number : units) made.units.emplace_back(number);
    for (const int number : targets) made.targets.emplace_back(number);
    return made;
}

/// A battle in memory, played by lines or by keys as a game master would.
class Table {
public:
    explicit Table(const Scenario& scenario, std::uint64_t seed = 1)
        : session(begin_battle(scenario, "", seed)), desk(session) {}
    explicit Table(const std::string& toml) : Table(read_scenario(toml, "test")) {}

    /// Carries out each line, with the app throwing whatever it leaves out.
    template <class... Lines>
    Table& enter(const Lines&... lines) {
        const auto one = [&](const std::string& line) {
            EXPECT_EQ(Game(session).submit(umpire_seat(), {commands::Enter{line}}).why, "") << line;
        };
        (one(std::string(lines)), ...);
        desk.catch_up();
        return *this;
    }

    /// Why the line is not accepted. It must change nothing.
    std::string refusal(const std::string& line, const Seat& seat = umpire_seat()) {
        const SavedBattle before = session.saved();
        const Receipt receipt = Game(session).submit(seat, {commands::Enter{line}});
        EXPECT_TRUE(!receipt.accepted() && session.saved() == before) << line;
        return receipt.why;
    }

    /// What the desk would ask next, throw by throw, after so much of a line. The battle is left as it is.
    Prompt after(const std::string& line, Pilot::Decides decides = Pilot::Decides::as_is_likely) const {
        Session copy(session.saved());
        Seat seat = umpire_seat();
        seat.throw_by_throw = true;
        EXPECT_EQ(Game(copy).submit(seat, {commands::Enter{line, {Pilot::Throws::none, decides}}}).why, "") << line;
        Desk other(copy);
        other.set_throws_one_by_one(true);
        return other.prompt();
    }

    std::string asks(const std::string& line) const { return text_of(after(line)); }

    /// Presses each key. '_' is there for the reader, and presses nothing.
    Table& keys(std::string_view pressed) {
        for (const char key : pressed) {
            if (key == '_') continue;
            desk.press(key);
            EXPECT_EQ(prompt().warning, "") << "after '" << key << "' of " << pressed;
        }
        return *this;
    }

    /// Starts the phase of this name through the game master's own overrule.
    Table& skip_to(std::string_view phase) { return enter("overrule phase " + std::string(phase)); }

    /// Takes the first answer whose label has these words.
    Table& choose(std::string_view words) {
        for (const KeyHint& hint : prompt().choices) {
            if (hint.label.find(words) != std::string::npos) return keys(std::string(hint.presses));
        }
        ADD_FAILURE() << "no answer \"" << words << "\" to \"" << prompt().title << '"';
        return *this;
    }

    const Prompt& prompt() const { return desk.prompt(); }
    const Battle& battle() const { return session.battle(); }
    const Unit& operator[](int number) const { return battle()[find_unit(battle(), UnitNumber(number)).value()]; }

    int counter(Owner owner, std::string_view key, int index = 0) const {
        return counter_of(battle(), *session.rules().declaration().counter(owner, key), index);
    }

    std::optional<int> morale(int number) const {
        return find_unit(view_of(battle(), session.rules(), Viewer::umpire()), UnitNumber(number))->morale;
    }

    /// The question, its detail and its working, as one text to search.
    static std::string text_of(const Prompt& prompt) {
        std::string text = prompt.title + '\n' + prompt.detail;
        for (const WorkingLine& line : prompt.working) text += fmt::format("\n{} = {}", line.label, line.value);
        return text;
    }
    std::string asked() const { return text_of(prompt()); }

    int officers_of(int number) const { return counter(Owner::brigade, "officers", (*this)[number].brigade->value); }

    /// What is to be done to the figures, since this was last asked.
    std::vector<std::string> jobs() {
        std::vector<std::string> texts;
        for (const JobRow& row : std::vector(prompt().on_the_table)) {
            texts.push_back(row.whole());
            desk.tick(row);
        }
        return texts;
    }

    std::string log(Viewer viewer = Viewer::umpire()) const {
        std::string text;
        for (const StepRecord& step : session.steps()) {
            for (const std::string& line : story_of(step, viewer)) text += line + '\n';
        }
        return text;
    }

    Session session;
    Desk desk;
};

}  // namespace adjutant::testing
