// The form for one unit of a scenario.

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <cmath>
#include "core/book/book_file.h"
#include "core/model/limits.h"
#include "core/text/wording.h"
#include "ui/editor/scenario/scenario_form.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/text.h"

namespace adjutant::ui::editor {
namespace {

class UnitFormFiller {
public:
    UnitFormFiller(Form& form, ScenarioDraft& draft)
        : form_(form),
          draft_(draft),
          place_(draft.selected()),
          rules_(draft.rules()),
          plan_(units_at(draft.scenario(), place_)[*place_.unit]),
          unit_(draft.mustered(place_)) {}

    void fill() {
        form_.heading("Unit");
        form_.name("Name", plan_.name, set(&UnitPlan::name));
        form_.count(
            "Number", plan_.number.value_or(unit_.number).value, 1, limits::unit_number,
            [place = place_](Scenario& scenario, int number) { renumber(scenario, place, UnitNumber(number)); });
        if (!place_.brigade || !plan_.player.empty()) form_.name("Player", plan_.player, set(&UnitPlan::player));
        add_type();
        add_grade();
        add_strength();
        add_stats();
        add_start();
        add_reserves();
        form_.flag(plan_.flag, set(&UnitPlan::flag));
    }

private:
    /// A setter that hands `change` the unit's plan.
    template <class Change>
    auto with_plan(const Change& change) const {
        return [place = place_, change](Scenario& scenario, const auto& value) {
            change(units_at(scenario, place)[*place.unit], value);
        };
    }

    template <class T>
    Form::Setter<T> set(T UnitPlan::* member) const {
        return with_plan([member](UnitPlan& plan, const T& value) { plan.*member = value; });
    }

    static void renumber(Scenario& scenario, const Place& place, UnitNumber number) {
        const std::optional<UnitNumber> old = std::exchange(units_at(scenario, place)[*place.unit].number, number);
        if (!old || !place.brigade) return;
        std::optional<UnitNumber>& with = scenario.sides[*place.side].brigades[*place.brigade].commander_with;
        if (with == old) with = number;
    }

    void add_type() {
        std::vector<std::string> keys;
        QStringList names;
        for (const TypeSpec& type : rules_.types) {
            keys.push_back(type.key);
            names << key_as_words(type.key);
        }
        // A type that the rules no longer have shows as a blank.
        form_.choice("Type", names, static_cast<std::size_t>(std::ranges::find(keys, plan_.type) - keys.begin()),
                     with_plan([keys](UnitPlan& plan, std::size_t index) {
                         plan.type = keys[index];
                         plan.formation.reset();
                     }));
        for (const CounterSpec& state : rules_.counters) {
            if (state.values.empty()) continue;
            const std::vector<std::string> values(state.values.begin(), state.values.end());
            names.clear();
            for (const std::string& value : values) names << key_as_words(value);
            form_.choice(qs(state.label), names, static_cast<std::size_t>(unit_.counters.slots[state.slot]),
                         with_plan([values, key = std::string(state.key.substr(state_prefix.size()))](
                                       UnitPlan& plan, std::size_t index) {
                             plan.states[key] = values[index];
                             if (key == "formation") plan.formation.reset();
                         }));
        }
        const std::vector<Formation>& formations = rules_.type(unit_.type)->formations;
        if (formations.size() < 2) return;
        names.clear();
        for (const Formation formation : formations) names << key_as_words(key_of(formation_keys, formation));
        form_.choice(
            "Formation", names,
            static_cast<std::size_t>(std::ranges::find(formations, unit_.formation) - formations.begin()),
            with_plan([formations](UnitPlan& plan, std::size_t index) { plan.formation = formations[index]; }));
    }

    void add_grade() {
        form_.choice("Grade", choices_from(grade_keys), static_cast<std::size_t>(unit_.grade),
                     with_plan([](UnitPlan& plan, std::size_t index) {
                         plan.grade = static_cast<Grade>(index);
                         if (plan.grade == Grade::regular) plan.grade.reset();
                     }));
    }

    void add_strength() {
        if (rules_.mixed_stands) {
            for (const StandKind kind : stand_kinds) {
                form_.count(key_as_words(key_of(stand_keys, kind)) + " stands", unit_.stands[kind], 0,
                            limits::stands / 3,
                            with_plan([kind, &draft = draft_, place = place_](UnitPlan& plan, int count) {
                                Stands stands = draft.mustered(place).stands;
                                stands[kind] = count;
                                plan.stands = stands;
                            }));
            }
        } else {
            form_.count("Stands", unit_.stands.total(), 1, limits::stands,
                        with_plan([](UnitPlan& plan, int count) { plan.stands = count; }));
        }
        form_.count("Stands lost", unit_.lost.total(), 0, limits::stands,
                    with_plan([usual = unit_.stands.total()](UnitPlan& plan, int count) {
                        plan.stands = plan.stands.value_or(usual);
                        plan.stands_lost = count;
                    }));
        if (unit_.figures > 0)
            form_.optional_count("Figures", plan_.figures, 1, limits::figures, "by its stands",
                                 set(&UnitPlan::figures));
        if (rules_.uses_markers)
            form_.optional_count("Markers", plan_.markers, 1, limits::markers, "none", set(&UnitPlan::markers));
    }

    /// Each is captioned with its type's value, which a blank leaves it.
    void add_stats() {
        if (rules_.stats.empty()) return;
        const book::Book book = book::read_book(draft_.scenario().rules, "The rule book");
        const std::vector<Stat>& usual = std::ranges::find(book.types, unit_.type, &book::Type::key)->stats;
        const auto value_in = [](const std::vector<Stat>& stats, const std::string& name, const char* otherwise) {
            const auto stat = std::ranges::find(stats, name, &Stat::name);
            return stat == stats.end() ? otherwise : fmt::format("{}", stat->value);
        };
        form_.heading("Stats, where they are not its type's");
        for (const std::string& name : rules_.stats) {
            form_.name(key_as_words(name) + " (" + qs(value_in(usual, name, "0")) + ')',
                       value_in(plan_.stats, name, ""), with_plan([name](UnitPlan& plan, const std::string& typed) {
                           bool is_number = false;
                           const double value = qs(typed).replace(',', '.').toDouble(&is_number);
                           std::erase_if(plan.stats, [&](const Stat& stat) { return stat.name == name; });
                           if (is_number && std::abs(value) <= limits::stat_size) plan.stats.push_back({name, value});
                       }));
        }
    }

    void add_start() {
        form_.heading("At the start");
        form_.tick("In reserve, off the table", plan_.reserve, set(&UnitPlan::reserve));
        if (rules_.hides_units) form_.tick("Hidden", plan_.hidden, set(&UnitPlan::hidden));
        if (place_.brigade && rules_.counter(Owner::brigade, "commander_with") != nullptr) add_commander();
        const Size table = draft_.battle().table;
        form_.tick(unit_.presence == Presence::reserve ? "It comes on at a set place" : "On the map",
                   plan_.at.has_value(), with_plan([table](UnitPlan& plan, bool placed) {
                       plan.at = placed ? std::optional(Point{table.width / 2, table.depth / 2}) : std::nullopt;
                   }));
        if (!plan_.at) return;
        form_.length("From the west", plan_.at->x, {}, table.width,
                     with_plan([](UnitPlan& plan, Length x) { plan.at->x = x; }));
        form_.length("From the north", plan_.at->y, {}, table.depth,
                     with_plan([](UnitPlan& plan, Length y) { plan.at->y = y; }));
        form_.count("Facing", unit_.pose.facing.degrees(), 0, 359,
                    with_plan([](UnitPlan& plan, int degrees) { plan.facing = Facing(degrees); }));
    }

    void add_commander() {
        const std::optional<UnitNumber> with =
            draft_.scenario().sides[*place_.side].brigades[*place_.brigade].commander_with;
        form_.tick("The brigade commander is with it", with ? with == plan_.number : *place_.unit == 0,
                   [place = place_, given_out = unit_.number](Scenario& scenario, bool here) {
                       std::optional<UnitNumber>& number = units_at(scenario, place)[*place.unit].number;
                       number = number.value_or(given_out);
                       scenario.sides[*place.side].brigades[*place.brigade].commander_with =
                           here ? number : std::nullopt;
                   });
    }

    void add_reserves() {
        if (rules_.situations.empty()) return;
        form_.heading("Reserve points");
        QStringList others{"Add a situation…"};
        std::vector<std::string> other_keys{""};
        for (const SituationSpec& situation : rules_.situations) {
            const QString label = qs(capitalized(situation.label));
            const auto line = std::ranges::find(unit_.reserves, situation.key, &ReserveLine::situation);
            if (line == unit_.reserves.end()) {
                others << label;
                other_keys.emplace_back(situation.key);
                continue;
            }
            form_.count(label, line->points, 0, limits::reserve_points,
                        with_plan([key = line->situation, usual = unit_.reserves](UnitPlan& plan, int points) {
                            set_reserve(plan, usual, key, points);
                        }));
        }
        form_.choice("More", others, 0,
                     with_plan([other_keys, usual = unit_.reserves](UnitPlan& plan, std::size_t index) {
                         constexpr int first_offer = 500;
                         if (index > 0) set_reserve(plan, usual, other_keys[index], first_offer);
                     }));
        form_.button("Use its type's list",
                     [place = place_](Scenario& scenario) { units_at(scenario, place)[*place.unit].reserves.reset(); });
    }

    /// No points take the line off the list.
    static void set_reserve(UnitPlan& plan, const std::vector<ReserveLine>& usual, const std::string& key, int points) {
        if (!plan.reserves) plan.reserves = usual;
        auto line = std::ranges::find(*plan.reserves, key, &ReserveLine::situation);
        if (line == plan.reserves->end()) line = plan.reserves->insert(line, {key});
        line->points = points;
        if (points == 0) plan.reserves->erase(line);
    }

    Form& form_;
    ScenarioDraft& draft_;
    Place place_;
    const Declaration& rules_;
    const UnitPlan& plan_;
    const Unit& unit_;
};

}  // namespace

void fill_unit_form(Form& form, ScenarioDraft& draft) {
    UnitFormFiller(form, draft).fill();
}

}  // namespace adjutant::ui::editor
