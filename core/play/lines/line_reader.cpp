// Reads the order at the start of a line.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/model/obstacles.h"
#include "core/play/game/receipt.h"
#include "core/play/lines/line.h"
#include "core/play/lines/order_words.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

[[noreturn]] void reject_line(const std::string& why, const std::string& nearest) {
    throw Rejection(Receipt::Status::malformed, fmt::format("{} Try “{}”.", why, nearest));
}

class LineReader {
public:
    LineReader(std::string_view text, const Battle& battle, const RuleSet& rules)
        : words_(words_of(text)), battle_(battle), rules_(rules) {}

    Line read() {
        const bool insists =
            std::erase_if(words_, [](const LineWord& word) { return !word.quoted && word.text == "anyway"; }) > 0;
        if (words_.empty()) reject_line("The line is empty.", "next");
        const std::vector<int> places = read_final_places();
        units_ = unit_list();
        read_verb();
        if (order_.action == actions::setting) {
            const std::size_t count = setting_length(rest());
            order_ = read_setting(rest().first(count), battle_);
            at_ += count;
            if (!places.empty()) reject_line("A setting moves no unit.", line_from(words_));
        } else {
            order_.numbers = places;
        }
        if (units_.empty() != (spec().needs == Needs::nothing))
            reject_line(fmt::format(fmt::runtime(units_.empty() ? "“{}” wants a unit's number before it."
                                                                : "“{}” is not for one unit."),
                                    verb_of(spec())),
                        example());
        if (!units_.empty()) order_.unit = units_[0];
        if (spec().needs == Needs::unit_and_target) {
            read_targets();
        } else if (spec().needs == Needs::unit_and_place) {
            read_places();
        } else if (units_.size() > 1) {
            reject_line("Give each unit a line of its own.", example());
        }
        read_value_of_order();
        take_the_one_allowed();
        order_.forced = insists;
        return {order_,
                line_from(std::span(words_).first(at_)),
                {{rest().begin(), rest().end()}, std::move(supports_), insists, verb_of(spec())}};
    }

private:
    const ActionSpec& spec() const { return rules_.declaration().actions[order_.action]; }
    std::span<const LineWord> rest() const { return std::span(words_).subspan(at_); }
    bool skip(std::string_view word) {
        if (at_ == words_.size() || words_[at_].text != word) return false;
        ++at_;
        return true;
    }

    std::string with_word(const std::string& word) const {
        std::vector<LineWord> mended = words_;
        mended[at_].typed = word;
        return line_from(mended);
    }

    /// A whole line for this action, with the units that were typed if there were any.
    std::string example() const {
        const auto first_of = [&](Side side) {
            const auto unit = std::ranges::find_if(
                battle_.units, [&](const Unit& each) { return each.side == side && each.on_table(); });
            return unit == battle_.units.end() ? std::string("11") : std::to_string(unit->number.value);
        };
        const Side side = units_.empty() ? battle_.active : battle_[units_[0]].side;
        const std::array parts{spec().needs == Needs::nothing ? ""
                               : units_.empty()               ? first_of(side)
                                                              : std::to_string(battle_[units_[0]].number.value),
                               verb_of(spec()), spec().needs == Needs::unit_and_target ? first_of(enemy_of(side)) : "",
                               std::string(spec().line.example)};
        return joined(parts, " ");
    }

    std::vector<UnitId> unit_list() {
        std::vector<UnitId> units;
        if (at_ == words_.size()) return units;
        for (const std::string& digits : words_[at_].numbers) {
            const auto id = find_unit(battle_, UnitNumber(whole_number_in(digits).value_or(0)));
            if (!id) {
                std::vector<std::string> numbers;
                numbers.reserve(battle_.units.size());
                for (const Unit& unit : battle_.units) numbers.push_back(std::to_string(unit.number.value));
                std::vector<std::string> mended = words_[at_].numbers;
                mended[units.size()] = nearest_word(digits, numbers);
                reject_line(fmt::format("There is no unit {}.", excerpt(digits)), with_word(joined(mended, ",")));
            }
            if (std::ranges::count(units, *id) > 0)
                reject_line(fmt::format("{} is named twice.", digits), with_word(digits));
            units.push_back(*id);
        }
        if (!units.empty()) ++at_;
        return units;
    }

    /// A club's action may have several words to its name: "push of pike".
    bool read_long_verb() {
        constexpr std::size_t most_words = 12;
        const bool is_quoted = rest().front().quoted;
        for (std::size_t count = std::min(rest().size(), most_words); count > (is_quoted ? 0U : 1U); --count) {
            std::vector<std::string> parts;
            for (const LineWord& word : rest().first(count)) parts.push_back(word.text);
            std::string key = joined(parts, "-");
            std::ranges::replace(key, ' ', '-');
            const std::optional<ActionId> action = rules_.declaration().action(key);
            if (!action) continue;
            order_.action = *action;
            at_ += count;
            return true;
        }
        return false;
    }

    /// Where several actions answer to a verb such as "fire", the unit and its target say which is meant.
    void take_the_one_allowed() {
        if (verb_.empty() || spec().line.also != verb_ || !judge(battle_, rules_, order_)) return;
        for (Order other = order_; rules_.declaration().actions.has(other.action); ++other.action.value) {
            const ActionSpec& each = rules_.declaration().actions[other.action];
            if (each.line.also != verb_ || each.needs != spec().needs || judge(battle_, rules_, other)) continue;
            order_ = other;
            return;
        }
    }

    void read_verb() {
        if (at_ == words_.size()) words_.emplace_back();
        if (read_long_verb()) return;
        const std::string& verb = verb_ = words_[at_].text;
        std::optional<ActionId> action = action_called(verb, battle_, rules_);
        if (!action && verb.ends_with('s')) action = action_called(verb.substr(0, verb.size() - 1), battle_, rules_);
        if (action) {
            order_.action = *action;
            ++at_;
            return;
        }
        std::vector<std::string> verbs;
        for (const ActionSpec& each : rules_.declaration().actions) {
            if ((each.needs == Needs::nothing) == units_.empty() && each.key != "amend") verbs.push_back(verb_of(each));
        }
        if (verb.empty() || !words_[at_].numbers.empty()) {
            order_.action = rules_.declaration().fire_action;
            reject_line("The line does not say what is done.", example());
        }
        const std::string nearest = nearest_word(verb, verbs);
        order_.action = *action_called(nearest, battle_, rules_);
        reject_line(fmt::format("These rules have no action “{}”.", excerpt(verb)),
                    at_ + 1 < words_.size() ? with_word(nearest) : example());
    }

    void read_targets() {
        for (const std::string_view word : {"on", "at", "with"}) skip(word);
        const std::vector<UnitId> targets = unit_list();
        if (targets.empty())
            reject_line(fmt::format("“{}” wants the enemy's number after it.", verb_of(spec())), example());
        order_.target = targets[0];
        for (const std::vector<UnitId>& party : {units_, targets}) {
            for (const UnitId id : std::span(party).subspan(1)) {
                if (battle_[id].side != battle_[party[0]].side)
                    reject_line(render({"{} and {} are on different sides.", party[0], id}, battle_), example());
                supports_.push_back(battle_[id].number);
            }
        }
    }

    int degrees() {
        const auto number = at_ < words_.size() ? whole_number_in(words_[at_++].text) : std::nullopt;
        if (!number || std::abs(*number) > 360) reject_line("A turn or a facing is in whole degrees.", example());
        return *number;
    }

    std::optional<Pose> place_for(const Unit& unit) {
        if (!skip("to")) return std::nullopt;
        const bool is_pair = at_ < words_.size() && words_[at_].numbers.size() == 2;
        const auto x = is_pair ? length_in(words_[at_].numbers[0], battle_.measure) : std::nullopt;
        const auto y = is_pair ? length_in(words_[at_].numbers[1], battle_.measure) : std::nullopt;
        if (!x || !y)
            reject_line("A place is the distance from the west edge, and from the north.",
                        fmt::format("{} {} to 40,25 facing 180", unit.number.value, verb_of(spec())));
        ++at_;
        return Pose{{*x, *y}, skip("facing") ? Facing(degrees()) : unit.pose.facing};
    }

    /// On the map: to the edge that is named, straight ahead if the rules allow that, and else by the shortest way.
    void read_way_off() {
        const Unit& unit = battle_[units_[0]];
        const std::string head = fmt::format("{} {} off ", unit.number.value, verb_of(spec()));
        const auto edge = at_ < words_.size() ? from_key<Edge>(edge_keys, words_[at_].text) : std::nullopt;
        if (!edge) reject_line("“off” wants the edge: north, east, south or west.", head + "south");
        const std::string& named = words_[at_++].text;
        if (order_.to) {
            if (distance_to_edge(battle_, order_.to->at, *edge) <= slack) return;
            reject_line(fmt::format("On the map that move ends short of the {} edge.", named), head + named);
        }
        const Facing outward = facing_from(*edge).turned(180);
        const Length square = distance_to_edge(battle_, unit.pose.at, *edge) + leeway;
        const Length gain = relative_to({{}, outward}, advanced({}, unit.pose.facing, inches(10))).y;
        if (gain >= inches(5)) {
            order_.to = {advanced(unit.pose.at, unit.pose.facing, square * 1'000 / gain.hundredths), unit.pose.facing};
            if (!judge_action(battle_, rules_, order_)) return;
        }
        order_.to = {advanced(unit.pose.at, outward, square), outward};
    }

    /// Takes each "place 31 to 40,22 facing 180" off the end of the line. See final_places().
    std::vector<int> read_final_places() {
        constexpr std::size_t length = 6;
        std::vector<int> numbers;
        for (; words_.size() > length; words_.resize(words_.size() - length)) {
            at_ = words_.size() - length;
            if (words_[at_].quoted || !skip("place") || words_[at_].numbers.size() != 1 ||
                words_[at_ + 1].text != "to" || words_[at_ + 3].text != "facing")
                break;
            const Unit& unit = battle_[unit_list()[0]];
            const Pose pose = place_for(unit).value();
            if (!on_the_table(battle_, pose.at)) throw Rejection(Receipt::Status::refused, "That is off the table.");
            numbers.insert(numbers.begin(),
                           {unit.number.value, pose.at.x.hundredths, pose.at.y.hundredths, pose.facing.degrees()});
        }
        at_ = 0;
        return numbers;
    }

    void read_places() {
        order_.to = place_for(battle_[units_[0]]);
        if (!order_.to) {
            const int way = skip("back") ? -1 : 1;
            order_.ahead = at_ < words_.size() ? length_in(words_[at_].text, battle_.measure) : std::nullopt;
            if (order_.ahead) {
                const std::string& number = words_[at_++].text;
                const char* unit = skip("cm") ? "cm" : skip("in") || skip("inches") ? "in" : "";
                order_.ahead = length_in(number + unit, battle_.measure).value_or(*order_.ahead);
                order_.ahead = *order_.ahead * way;
            }
            for (const std::string_view word : {"inches", "in", "ahead"}) skip(word);
            const bool turns = skip("turn");
            order_.turn = skip("left") ? -degrees() : skip("right") || turns ? degrees() : 0;
            if (order_.turn != 0 && !order_.ahead) order_.ahead.emplace();
            order_ = aimed(order_, battle_);
        }
        if (mapped(battle_, battle_[units_[0]]) && units_.size() == 1 && skip("off")) read_way_off();
        if (!order_.to && (mapped(battle_, battle_[units_[0]]) || order_.action == actions::place))
            reject_line("The line does not say how far, or where to.", example());
        for (const UnitId id : std::span(units_).subspan(1)) {
            const std::optional<Pose> to =
                order_.ahead ? aimed({.unit = id, .ahead = order_.ahead, .turn = order_.turn}, battle_).to
                             : place_for(battle_[id]);
            if (!to) reject_line("Give each unit a line of its own.", example());
            order_.others.push_back({id, *to});
        }
        if (order_.others.empty()) return;
        order_.ahead.reset();
        order_.turn = 0;
    }

    void read_value_of_order() {
        const std::vector<Choice> choices = value_choices(order_.action, battle_, rules_.declaration());
        if (choices.empty()) return;
        const Names names = spec().line.value;
        const bool named_after_for = names == Names::side || names == Names::division || names == Names::brigade;
        order_.value = usual_value(order_.action, battle_, rules_);
        if (named_after_for && !skip("for")) return;
        if (const std::optional<Match> match = match_choice(
                rest().first(named_after_for ? rest().size() : std::min<std::size_t>(rest().size(), 1)), choices)) {
            order_.value = match->value;
            at_ += match->words;
            const bool has_it = names != Names::formation ||
                                std::ranges::count(rules_.declaration().type(battle_[units_[0]].type)->formations,
                                                   static_cast<Formation>(match->value - 1)) > 0;
            if (!has_it)
                throw Rejection(Receipt::Status::refused,
                                render({"{} cannot take that formation.", units_[0]}, battle_));
        } else if (named_after_for || order_.action == actions::overrule) {
            std::vector<std::string> words;
            words.reserve(choices.size());
            for (const Choice& choice : choices) words.push_back(word_for(choice.value, choices));
            if (at_ == words_.size()) words_.emplace_back();
            reject_line(fmt::format("“{}” wants one of: {}.", words_[at_ - 1].text, joined(words, ", ")),
                        with_word(nearest_word(words_[at_].text, words)));
        }
    }

    std::vector<LineWord> words_;
    const Battle& battle_;
    const RuleSet& rules_;
    std::size_t at_ = 0;
    std::string verb_;
    std::vector<UnitId> units_;
    std::vector<UnitNumber> supports_;
    Order order_;
};

}  // namespace

Line read_line(std::string_view text, const Battle& known, const RuleSet& rules) {
    return LineReader(text, known, rules).read();
}

void require_all_used(const Line& line, const Attempt& attempt, const Order& order, const Declaration& rules) {
    const std::optional<Clauses::Leftover> leftover = line.clauses.leftover(attempt, order);
    if (!leftover) return;
    const ActionSpec& spec = rules.actions[order.action];
    const bool example_is_in_head = spec.needs == Needs::unit_and_place || order.value != 0;
    reject_line(leftover->why,
                joined(std::array{line.head,
                                  leftover->mended.value_or(example_is_in_head ? "" : std::string(spec.line.example))},
                       " "));
}

}  // namespace adjutant
